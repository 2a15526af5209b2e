"""Compiles the hot modules with mypyc. Without a C compiler, the package installs as plain Python.

TILTYARD_PURE=1 skips compiling, and TILTYARD_OPT=0 compiles quickly for a check.
"""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src", "tiltyard")
HOT = {
    "dice": "rng terms die group dice",
    "engine": "asks state fighter table rolling branching bands fight turns placing system hitpoints "
    "forecast tactics",
    "engine/hexes": "*",
    "systems/*": "*",
    "play": "retrace",
    "lab": "inner_*",
}
# A compiled pydantic model stops validating, so models live in modules named sheet*.
NEVER = ("__init__", "sheet", "rulebook")


def hot_modules() -> list[str]:
    return sorted(
        path.as_posix()
        for folder, names in HOT.items()
        for name in names.split()
        for path in PACKAGE.glob(f"{folder}/{name}.py")
        if not path.stem.startswith(NEVER)
    )


def extensions() -> list:
    if os.environ.get("TILTYARD_PURE") == "1":
        return []
    from mypyc.build import mypycify

    compiled = mypycify(
        ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", *hot_modules()],
        opt_level=os.environ.get("TILTYARD_OPT", "3"),
        debug_level="0",
        group_name="tiltyard._compiled",
    )
    for extension in compiled:
        extension.optional = True
        # A newer compiler's warning must not cost the user the compiled build.
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        if sys.platform == "linux":
            # A third of a simulation's time is spent in small calls into Python's own library.
            extension.extra_compile_args.append("-fno-plt")
    return compiled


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
