import multiprocessing
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from time import thread_time

import psutil
import pytest
from lab.brawls import BRAWL, brawl, figures

from tiltyard import lab
from tiltyard.encounter.encounter import build_encounter
from tiltyard.errors import InputError
from tiltyard.lab.runs import code, dispatch, pools
from tiltyard.lab.runs.dispatch import cores
from tiltyard.run_options import KEYWORDS
from tiltyard.systems import SystemSource
from tiltyard.systems.loading import load_system, source_of


@pytest.fixture
def eager(monkeypatch):
    """Workers are hired however small the run, and get small batches."""
    monkeypatch.setattr(dispatch, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(dispatch, "POOL_PAYS_SECONDS", 0)
    monkeypatch.setattr(dispatch, "LARGEST_BATCH", 50)


def children():
    return multiprocessing.active_children()


def test_a_seed_gives_one_result_on_any_number_of_workers(eager):
    before, seen = set(children()), set()
    options = {"precision": 0.025, "seed": 4, "count": ["B1"]}
    pooled = lab.simulate(brawl(), workers=2, progress=lambda *_: seen.update(children()), **options)
    assert len(seen - before) == 2
    assert set(children()) <= before
    assert figures(pooled) == figures(lab.simulate(brawl(), workers=1, **options))


def test_weighing_pairs_the_same_fights_in_workers(eager):
    options = {"only": ["choices"], "fights": 200, "round_limit": 5, "seed": 1}
    one, two = (lab.weigh(brawl({"wild": 2}, hp=5), workers=n, **options) for n in (1, 2))
    assert any(weight.effect for weight in one.weights)
    assert figures(one) == figures(two)


def test_experts_and_plans_give_one_result_on_any_number_of_workers(eager):
    encounter = brawl({"wild": 4}, {"wild": 2, "count": 5, "hp": 1, "needs": 17}, hp=6)
    encounter = encounter.with_plans([{"who": "blue", "orders": [{"swing": "wild"}]}])
    one, two = (lab.compare_skills(encounter, fights=3, seed=1, workers=n, skill="careless") for n in (1, 2))
    assert (figures(one), one.winners) == (figures(two), two.winners)


def test_a_killed_worker_loses_no_fight(eager):
    before, killed = set(children()), []

    def kill_one(done, total):
        if done > 200 and not killed:
            killed.append(next(child for child in children() if child not in before))
            psutil.Process(killed[0].pid).kill()

    result = lab.simulate(brawl(), fights=2000, seed=5, workers=2, progress=kill_one)
    assert killed
    assert result.tally == lab.simulate(brawl(), fights=2000, seed=5, workers=1).tally


def test_a_system_that_workers_cannot_import_is_played_here(eager):
    class Local(brawl().system):
        pass

    result = lab.simulate(build_encounter(Local, brawl().data()), fights=100, seed=1, workers=2)
    assert result.tally == lab.simulate(brawl(), fights=100, seed=1, workers=1).tally


def test_a_fault_in_the_rules_keeps_its_traceback(eager, tmp_path):
    faulty = tmp_path / "faulty.py"
    faulty.write_text(BRAWL.read_text().replace("attacker.grudge = 0", "attacker.grudge = 1 // 0"))
    encounter = build_encounter(load_system(str(faulty), trust=True), brawl().data())
    with pytest.raises(ZeroDivisionError) as raised:
        lab.simulate(encounter, workers=2)
    assert raised.traceback[-1].path == faulty


def test_a_small_run_starts_no_process(monkeypatch):
    monkeypatch.delattr(pools, "Pool")
    monkeypatch.setattr("tiltyard.lab.runs.batch.perf_counter", thread_time)
    assert lab.simulate(brawl(), fights=4, workers=2).fights == 4


def test_there_is_a_worker_for_each_core_unless_told_otherwise(monkeypatch):
    assert 1 <= cores() <= os.cpu_count()
    monkeypatch.setattr(dispatch, "cores", lambda: 3)
    assert dispatch.Dispatcher({keyword.name: keyword.default for keyword in KEYWORDS}).workers == 3


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from multiprocessing import active_children\n"
        "from tiltyard import files, lab\n"
        "lab.runs.dispatch.TRIAL_SECONDS = lab.runs.dispatch.POOL_PAYS_SECONDS = 0\n"
        "seen = set()\n"
        "print('once', flush=True)\n"
        "watch = lambda *_: seen.update(active_children())\n"
        "run = lab.simulate(files.load_encounter('ninja'), fights=20, workers=2, progress=watch)\n"
        "print(run.fights, len(seen))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["once", "20", "2"], "")


ENDLESS = """
import signal
# A shell starts its background jobs deaf to Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
from multiprocessing import active_children
import tiltyard
from tiltyard.lab.runs import dispatch
dispatch.TRIAL_SECONDS = dispatch.POOL_PAYS_SECONDS = 0
watch = lambda *_: active_children() and print(*(child.pid for child in active_children()), flush=True)
print(tiltyard.simulate(tiltyard.load("ninja"), fights=10**9, workers=2, progress=watch).partial)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("is_killed", [False, True])
def test_no_worker_outlives_ctrl_c_or_the_death_of_its_parent(is_killed):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], start_new_session=True, **pipes) as run:
        assert len(run.stdout.readline().split()) == 2
        run.kill() if is_killed else os.killpg(run.pid, signal.SIGINT)
        # The workers share these pipes, which end only when all of them have gone.
        said, complaints = run.communicate(timeout=60)
    assert is_killed or (said.split()[-1], complaints) == ("True", "")


def test_a_cluster_that_loses_a_worker_gives_the_result_of_one_core(eager, tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path),
    ) as cluster:
        victim = cluster.workers[0].process.process._process
        killed_at = []

        def kill_one(done, total):
            if done > 500 and not killed_at:
                killed_at.append(done)
                victim.kill()

        result = lab.simulate(
            brawl(), fights=3000, seed=6, scheduler=cluster.scheduler_address, progress=kill_one
        )
        assert cluster.scheduler.n_tasks >= 3000 / 50
    assert killed_at[0] < 3000
    assert figures(result) == figures(lab.simulate(brawl(), fights=3000, seed=6, workers=1))


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Cannot reach a Dask scheduler"):
            lab.simulate(brawl(), scheduler=f"tcp://127.0.0.1:{unheard.getsockname()[1]}")


class _Cluster:
    """Runs what it is sent here, after `prepare` has made this process like its one worker."""

    def __init__(self, prepare):
        self.prepare = prepare

    def run(self, function, *given):
        self.prepare()
        return {"tcp://worker": function(*given)}


@pytest.mark.parametrize(
    ("target", "stand_in", "words"),
    [
        ("importlib.util.find_spec", lambda name: None, "has no Tiltyard"),
        ("tiltyard.lab.runs.code._digest", lambda path: b"older", "has another version"),
    ],
)
def test_a_worker_with_other_code_is_refused_before_it_plays(monkeypatch, target, stand_in, words):
    sources = [source_of(load_system("rollunder"))]
    pools._compare_code(_Cluster(bool), sources)
    with pytest.raises(InputError, match=f"The worker at tcp://worker {words}"):
        pools._compare_code(_Cluster(lambda: monkeypatch.setattr(target, stand_in)), sources)
    with pytest.raises(InputError, match="other code"):
        code.with_this_code("another digest", sources, bool)


def test_two_threads_of_a_worker_load_one_rules_file_whole(tmp_path):
    text = "import time\n\ntime.sleep(0.2)\n\n\nclass Slow: ...\n"
    source = SystemSource("", "Slow", str(tmp_path / "slow.py"), text)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(SystemSource.load, [source, source])
    assert first is second
