"""Draws docs/pictures by running the code of the pages that show them.

A page that shows pictures/NAME.webp has code that saves NAME.png. The tests run the pages through the same
functions. Give the paths of some pages to draw only theirs. The C++ pages need `./dev build` first.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
PAGES = [DOCS / "tutorial.md", DOCS / "cpp.md", *sorted((DOCS / "recipes").glob("*.md"))]


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def picture_names(page: Path) -> list[str]:
    return re.findall(r"pictures/([\w-]+)\.webp\)", page.read_text())


def write_models(folder: Path) -> None:
    subprocess.run([sys.executable, ROOT / "samples/python/example_models.py"], cwd=folder, check=True)


def run_python(page: Path) -> None:
    """Runs the page's blocks as one script, in the working folder."""
    names = {"__name__": "__main__"}
    for number, block in enumerate(blocks(page, "python"), 1):
        exec(compile(block, f"{page.name}, block {number}", "exec"), names)


def cpp_program(page: Path) -> str:
    """Joins the page's blocks. Those that follow the one with `main` continue its body."""
    parts = blocks(page, "cpp")
    after_main = next(index for index, part in enumerate(parts) if "int main(" in part) + 1
    return "\n".join([*parts[: after_main - 1], parts[after_main - 1][:-2], *parts[after_main:], "}\n"])


def run_cpp(page: Path) -> None:
    """Builds the page's program as cpp.md says to, and runs it in the working folder with no window."""
    Path("main.cpp").write_text(cpp_program(page))
    Path("CMakeLists.txt").write_text(blocks(DOCS / "cpp.md", "cmake")[0])
    prefix = Path("prefix").resolve()
    for command in (
        ["cmake", "--install", f"{ROOT}/build/dev", "--component", "library", "--prefix", str(prefix)],
        ["cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", "--log-level=WARNING"],
        ["cmake", "--build", "build"],
        ["build/app", "--no-window"],
    ):
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            raise RuntimeError(f"{page.name}: {' '.join(command)} failed\n{result.stdout}{result.stderr}")


def run_page(page: Path) -> None:
    (run_cpp if blocks(page, "cpp") else run_python)(page)


def main() -> None:
    pages = [Path(name).resolve() for name in sys.argv[1:]] or PAGES
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_models(Path(folder))
        for page in pages:
            run_page(page)
            for name in picture_names(page):
                Image.open(f"{name}.png").save(DOCS / "pictures" / f"{name}.webp", quality=90)
                print(f"Wrote docs/pictures/{name}.webp")


if __name__ == "__main__":
    main()
