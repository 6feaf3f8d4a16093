"""Adds Debian's copyright file for each library in a repaired wheel: python bundle_licences.py WHEEL"""

import re
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from auditwheel.wheeltools import InWheel

# What is compiled in, and so is no file of the wheel.
BUILT_IN = [
    "libcli11-dev",
    "libdlpack-dev",
    "libfmt-dev",
    "libglm-dev",
    "libimgui-dev",
    "libstb-dev",
    "libxxhash-dev",
    "nlohmann-json3-dev",
    "python3-glad",
]


def package_of(library: Path) -> str:
    """auditwheel has put a hash into the file's name."""
    name = re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name)
    return subprocess.check_output(["dpkg-query", "--search", f"*/{name}"], text=True).partition(":")[0]


def main(wheel: Path) -> None:
    with InWheel(wheel, wheel) as root:
        packages = {*BUILT_IN, *map(package_of, root.glob("burnish.libs/*"))}
        texts = {name: Path("/usr/share/doc", name, "copyright").read_text() for name in packages}
        texts["pybind11"] = distribution("pybind11").read_text("licenses/LICENSE") or ""
        # Debian's files point to the long licences, and do not repeat them.
        for name in set(re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", "".join(texts.values()))):
            texts[name] = Path("/usr/share/common-licenses", name).read_text()
        folder = next(root.glob("*.dist-info")) / "licenses" / "bundled"
        folder.mkdir()
        for name, text in texts.items():
            (folder / f"{name}.txt").write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
