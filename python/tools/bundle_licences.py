"""Adds the licence of each library in a repaired wheel: python bundle_licences.py WHEEL [PREFIX]

They are Debian's copyright files, or for the libraries of a conda environment those of its packages.
"""

import json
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


def original_name(library: Path) -> str:
    """auditwheel has put a hash into it."""
    return re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name).replace("libburnish-", "lib")


def debian_package_of(name: str) -> str:
    return subprocess.check_output(["dpkg-query", "--search", f"*/{name}"], text=True).partition(":")[0]


def debian_licences(packages: list[str]) -> dict[str, str]:
    return {name: Path("/usr/share/doc", name, "copyright").read_text() for name in packages}


def conda_licences(names: list[str], prefix: Path) -> dict[str, str]:
    texts = {}
    for package in (json.loads(path.read_text()) for path in prefix.glob("conda-meta/*.json")):
        if any(f"lib/{name}" in package["files"] for name in names):
            files = [*Path(package["extracted_package_dir"], "info/licenses").rglob("*")]
            # GCC's libraries install their exception to the GPL, and not the GPL itself.
            files += [prefix / name for name in package["files"] if name.startswith("share/licenses/")]
            if package["license"].startswith("GPL-3.0"):
                files.append(Path("/usr/share/common-licenses/GPL-3"))
            own = [path.read_text(errors="replace") for path in files if path.is_file()]
            if not own:
                raise FileNotFoundError(f"conda's package {package['name']} holds no licence")
            texts[package["name"]] = "\n".join(own)
    return texts


def main(wheel: Path, prefix: Path | None = None) -> None:
    with InWheel(wheel, wheel) as root:
        names = [original_name(library) for library in root.glob("burnish.libs/*")]
        if prefix:
            texts = debian_licences([*BUILT_IN, "libminizip-dev"]) | conda_licences(names, prefix)
        else:
            texts = debian_licences([*BUILT_IN, *map(debian_package_of, names)])
        texts["pybind11"] = distribution("pybind11").read_text("licenses/LICENSE") or ""
        # Debian's files point to the long licences, and do not repeat them.
        for name in set(re.findall(r"/usr/share/common-licenses/([\w.-]*\w)", "".join(texts.values()))):
            texts[name] = Path("/usr/share/common-licenses", name).read_text()
        folder = next(root.glob("*.dist-info")) / "licenses" / "bundled"
        folder.mkdir()
        for name, text in texts.items():
            (folder / f"{name}.txt").write_text(text)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
