"""Adds the system's Embree to a wheel that auditwheel has yet to repair: python bundle_embree.py WHEEL

Burnish opens Embree at run time by its soname, so auditwheel would miss it, and must not rename it. In
burnish.libs it is on the RPATH of the module and of the command, and the repair adds what it links.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from auditwheel.wheeltools import InWheel


def find_embree() -> Path:
    """The newest version whose headers are installed, which is the one that the build has used."""
    for version in 4, 3:
        if Path(f"/usr/include/embree{version}/rtcore.h").is_file():
            command = ["g++", f"-print-file-name=libembree{version}.so.{version}"]
            return Path(subprocess.check_output(command, text=True).strip())
    sys.exit("The wheel needs the package libembree-dev. Install it, or run ./dev setup.")


def main(wheel: Path) -> None:
    library = find_embree()
    with InWheel(wheel, wheel) as root:
        (root / "burnish.libs").mkdir(exist_ok=True)
        shutil.copy(library, root / "burnish.libs")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
