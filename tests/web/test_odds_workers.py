"""The processes that work out odds."""

import asyncio
import os
import time
from contextlib import closing

import pytest
from web.tabletop import encounter

import tiltyard
from tiltyard.errors import InputError
from tiltyard.web.server.workers import Moment, Workers


@pytest.fixture
def moments(tmp_path):
    paths = [tmp_path / f"{name}.fight" for name in ("huge", "small")]
    for path in paths:
        tiltyard.begin(tiltyard.load(encounter()), path, seed=1).close()
    with closing(tiltyard.play.resume(paths[0])) as live:
        return [Moment(path, False, "", live.revision) for path in paths]


def ask(workers, moment, job, attempt=0):
    return asyncio.ensure_future(workers.run(moment, lambda: moment.revision, job, attempt=attempt))


def test_one_fights_endless_work_holds_up_no_other(moments):
    async def both(workers):
        endless = ask(workers, moments[0], lambda live: time.sleep(3600))
        answer = await asyncio.wait_for(
            ask(workers, moments[1], lambda live: {"round": live.fight.round}), 120
        )
        assert (answer, endless.done()) == ({"round": 1}, False)

    with closing(Workers(patience=0.01)) as workers:
        asyncio.run(both(workers))


def test_a_worker_that_dies_is_replaced(moments):
    async def twice(workers):
        with pytest.raises(InputError, match="Ask again"):
            await ask(workers, moments[0], lambda live: os._exit(1))
        assert await ask(workers, moments[0], lambda live: {"alive": True}) == {"alive": True}

    with closing(Workers(patience=60)) as workers:
        asyncio.run(twice(workers))
