"""Adds Embree and assimp to a wheel that auditwheel has yet to repair: python bundle_libraries.py WHEEL

Burnish opens them at run time by their sonames, so auditwheel would miss them, and must not rename them. In
burnish.libs they are on the RPATH of the module and of the command, and the repair adds what they link.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from auditwheel.wheeltools import InWheel


def output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def sonames() -> list[str]:
    """Of the versions whose headers the build has used."""
    embree = 4 if Path("/usr/include/embree4/rtcore.h").is_file() else 3
    assimp = output_of("pkg-config", "--modversion", "assimp").partition(".")[0]
    return [f"libembree{embree}.so.{embree}", f"libassimp.so.{assimp}"]


def main(wheel: Path) -> None:
    with InWheel(wheel, wheel) as root:
        (root / "burnish.libs").mkdir(exist_ok=True)
        for name in sonames():
            shutil.copy(output_of("g++", f"-print-file-name={name}"), root / "burnish.libs")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
