"""Adds Embree and assimp to a wheel before auditwheel repairs it: python bundle_libraries.py WHEEL [PREFIX]

Burnish opens them at run time by their sonames, so auditwheel would miss them, and must not rename them. In
burnish.libs they are on the RPATH of the module and of the command, and the repair adds what they link.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from auditwheel.wheeltools import InWheel


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def main(wheel: Path, prefix: Path | None = None) -> None:
    """They come from the system, or from a conda environment."""
    with InWheel(wheel, wheel) as root:
        (root / "burnish.libs").mkdir(exist_ok=True)
        for stem in "libembree4", "libembree3", "libassimp":
            link = (
                prefix / f"lib/{stem}.so" if prefix else Path(output_of("g++", f"-print-file-name={stem}.so"))
            )
            if link.is_file():
                shutil.copy(link, root / "burnish.libs" / output_of("patchelf", "--print-soname", link))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
