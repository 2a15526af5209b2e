"""Compiles the hot modules with mypyc. Without a C compiler, the package installs as plain Python.

TILTYARD_PURE=1 skips compiling, and TILTYARD_OPT=0 compiles quickly for a check.
"""

import gc
import os
import runpy
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src", "tiltyard")
# Folders are compiled whole. A compiled pydantic model stops validating, so none may stand in these.
COMPILED = {
    "dice": "rng terms die group keeping dice",
    "space": "**/*",
    "engine": "questions state fighter knowledge fog outcome consequences fight positions turns system "
    "hitpoints carrying rounds/aftermath tables/* tactics/**/*",
    "systems/*": "system gm rules/**/* tactics/**/*",
    "lab/exact": "duel_states stepping",
    "lab/runs": "adventuring batch rewind watch",
}
# The types of other people's libraries change none of the C, and are slow to read.
MYPY_FLAGS = ["--config-file=", "--follow-imports=silent", "--no-site-packages", "--ignore-missing-imports"]
IDLE_PASSES = (
    "dse gcse ipa-icf ipa-modref rerun-cse-after-loop schedule-insns2 store-merging tree-loop-optimize "
    "tree-pta tree-reassoc tree-tail-merge tree-vectorize"
)
GCC_FLAGS = [
    # Link-time optimization is what lets one C file be compiled on all cores.
    "-flto=auto",
    "-fno-plt",
    # Short rules are inlined, and the slow paths that they hand on to are not.
    "--param=max-inline-insns-single=130",
    "-fno-inline-functions-called-once",
    # The rest only shorten the build. These passes find next to nothing in mypyc's C.
    *(f"-fno-{name}" for name in IDLE_PASSES.split()),
    "-ftrack-macro-expansion=0",
    "-Wno-all",
]


def compiled_modules() -> list[str]:
    return sorted(
        path.as_posix()
        for folder, names in COMPILED.items()
        for name in names.split()
        for path in PACKAGE.glob(f"{folder}/{name}.py")
        if path.stem != "__init__"
    )


def extensions() -> list:
    # pip runs this file three times, and two of them only ask for the package's name and needs.
    if os.environ.get("TILTYARD_PURE") == "1" or {"egg_info", "dist_info", "sdist"} & set(sys.argv):
        return []
    compiler = compiler_version()
    # Only setuptools can tell whether Windows has a compiler.
    if not (compiler or sys.platform == "win32"):
        return []
    from mypyc.build import mypycify

    # mypyc leaves millions of objects, and the collector would spend longer on them than it does.
    gc.disable()
    compiled = mypycify(
        [*MYPY_FLAGS, *compiled_modules()],
        opt_level=os.environ.get("TILTYARD_OPT", "2"),
        debug_level="0",
        group_name="tiltyard._compiled",
    )
    gc.freeze()
    for extension in compiled:
        extension.optional = True
        # A newer compiler's warning must not cost the user the compiled build.
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
    is_gcc = b"Free Software Foundation" in compiler
    has_gil = not sysconfig.get_config_var("Py_GIL_DISABLED")
    if sys.platform != "win32" and has_gil and (is_gcc or b"clang" in compiler):
        tune(compiled[0])
    if sys.platform == "linux" and is_gcc:
        compiled[0].extra_compile_args += GCC_FLAGS
        compiled[0].extra_link_args += ["-g0", "-flto=auto", "--param=lto-partitions=24"]
    return compiled


def compiler_version() -> bytes:
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    try:
        return subprocess.check_output([*command, "--version"])
    except (OSError, subprocess.CalledProcessError):
        return b""


def tune(library) -> None:
    """Rewrite the one library's C, and compile it with hints."""
    source = Path(library.sources[0])
    rewritten = runpy.run_path("tuning/rewrite.py")["rewritten"]
    source.write_text(rewritten(source.read_text("utf-8")), "utf-8")
    library.include_dirs.append("tuning")
    library.depends.append("tuning/hints.h")


class AllOrNothing(build_ext):
    """Each module is a stub that loads one shared library, so without that library none may stay."""

    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        super().run()
        built = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
