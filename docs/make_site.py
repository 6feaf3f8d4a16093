"""Builds the manual, the Python reference and the C++ reference into build/site.

It needs doxygen and the packages of requirements.txt. It reads the stubs and the headers, and so needs no
build of Burnish. The search needs the site to be served over HTTP.
"""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
STAGE = ROOT / "build" / "site-source"
PAGES = STAGE / "pages"
SITE = ROOT / "build" / "site"

RECIPES = ["product", "room", "landscape", "figure", "data-set", "simulator", "game"]
SECTIONS = {
    "Learn": ["tutorial", "cpp", "installing"],
    "Recipes": [f"recipes/{name}" for name in RECIPES],
    "Scenes and pictures": ["scenes", "materials", "effects", "rendering", "shadows", "path-tracing"],
    "Data and simulators": ["data-sets", "worlds", "mujoco"],
    "Files and tools": ["gltf", "formats", "command-line", "viewer", "embedding", "neighbours"],
    "The project": ["guarantees", "performance", "architecture"],
}
MODULES = ["datasets", "effects", "expr", "presets"]
# The reference has many short headings, which would otherwise come before the manual in every search.
LOW_SEARCH_RANK = "---\nsearch:\n  boost: 0.2\n---\n"
# Wide enough for 110 columns of code.
STYLE = ".md-grid { max-width: 78rem; }\n"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def stage_link_target(target: Path) -> Path:
    """Returns the target's place in the site. A source file or a folder of them becomes a page."""
    if target == ROOT / "README.md":
        return PAGES / "index.md"
    if target.is_relative_to(DOCS) and target.suffix in (".md", ".png", ".jpg", ".webp"):
        return PAGES / target.relative_to(DOCS)
    name = target.relative_to(ROOT)
    files = [target] if target.is_file() else sorted(target.rglob("*"))
    text = f"---\nsearch:\n  exclude: true\n---\n# {name}\n"
    for file in files:
        if file.is_file() and "__pycache__" not in file.parts:
            heading = "" if file == target else f"\n## {file.relative_to(target)}\n"
            text += f"{heading}\n````{file.suffix[1:] or 'text'}\n{file.read_text()}````\n"
    page = PAGES / "source" / f"{name}.md"
    write(page, text)
    return page


def stage_page(source: Path) -> None:
    page = stage_link_target(source)

    def relink(match: re.Match[str]) -> str:
        target = stage_link_target((source.parent / match[1]).resolve(strict=True))
        return f"]({os.path.relpath(target, page.parent)}"

    # The odd parts are blocks of code, in which a C++ lambda looks like a link.
    parts = re.split(r"(^```.*?^```)", source.read_text(), flags=re.M | re.S)
    parts[::2] = [re.sub(r"\]\((?!https?:)([^#)]+)", relink, prose) for prose in parts[::2]]
    write(page, "".join(parts))


def stage_manual() -> None:
    shutil.copytree(DOCS, PAGES, ignore=shutil.ignore_patterns("*.py", "*.txt", "__pycache__"))
    for source in (ROOT / "README.md", *DOCS.rglob("*.md")):
        stage_page(source)


def stage_python_reference() -> list[dict[str, str]]:
    """Writes a page for the functions, each module and each class, and returns them for the navigation."""
    package = shutil.copytree(ROOT / "python" / "burnish", STAGE / "burnish")
    for stub in package.glob("*.pyi"):
        stub.replace(stub.with_suffix(".py"))
    # An effect's docstring has a line for each parameter, which Markdown would join into one paragraph.
    effects = package / "effects.py"
    effects.write_text(re.sub(r"^    (\w+) (?=\(.*?\): )", r"    - `\1` ", effects.read_text(), flags=re.M))

    classes, functions = [], set()
    for node in ast.parse((package / "__init__.py").read_text()).body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            classes.append(node.name)
        elif isinstance(node, ast.FunctionDef):
            functions.add(node.name)
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("burnish._"):
            functions.update(alias.name for alias in node.names)

    pages = {"Functions": sorted(functions)} | {name: [name] for name in (*MODULES, *sorted(classes))}
    for title, names in pages.items():
        entries = "".join(f"\n::: burnish.{name}\n" for name in names)
        if title == "datasets":  # The writers get their methods from a private base class.
            entries += "    options:\n      inherited_members: true\n"
        write(PAGES / "python" / f"{title}.md", f"{LOW_SEARCH_RANK}# {title}\n{entries}")
    return [{title: f"python/{title}.md"} for title in pages]


def stage_cpp_reference() -> None:
    """Doxygen has a search box of its own. A page of the classes lets the site's search find them too."""
    headers = STAGE / "include"
    for folder in ROOT.glob("*/include"):
        shutil.copytree(folder, headers, ignore=shutil.ignore_patterns("detail"), dirs_exist_ok=True)
    for header in headers.rglob("*.hpp"):
        # Doxygen would give a header's opening comment to whatever follows it.
        header.write_text(re.sub(r"\A(#pragma once\n)?(?=///)", r"\1/// @file\n", header.read_text()))
    settings = f"""
        PROJECT_NAME = Burnish
        INPUT = "{headers}"
        STRIP_FROM_PATH = "{headers}"
        STRIP_FROM_INC_PATH = "{headers}"
        HTML_OUTPUT = "{PAGES / "cpp-reference"}"
        EXCLUDE_SYMBOLS = detail enum_names
        RECURSIVE = YES
        EXTRACT_ALL = YES
        JAVADOC_AUTOBRIEF = YES
        GENERATE_TREEVIEW = YES
        GENERATE_LATEX = NO
        HAVE_DOT = NO
        QUIET = YES
    """
    subprocess.run(["doxygen", "-"], input=settings, text=True, check=True)

    listing = (PAGES / "cpp-reference" / "annotated.html").read_text()
    classes = re.findall(r'href="((?:class|struct)burnish[^"]*)" target="_self">(\w+)<', listing)
    write(
        PAGES / "cpp-classes.md",
        "# C++ reference\n\nThe reference is made from the public headers, and has its own search box for "
        "members. Start at [the namespace](cpp-reference/namespaceburnish.html), which lists the functions "
        "and enums, at [the headers](cpp-reference/files.html), or at a class:\n\n"
        + "".join(f"- [{name}](cpp-reference/{link})\n" for link, name in classes),
    )


def build(python_pages: list[dict[str, str]]) -> None:
    python_options = {
        "show_root_heading": True,
        "show_source": False,
        "show_if_no_docstring": True,
        "show_signature_annotations": True,
        "separate_signature": True,
        "merge_init_into_class": True,
        "filters": ["!^_"],
    }
    configuration = {
        "site_name": "Burnish",
        "docs_dir": str(PAGES),
        "site_dir": str(SITE),
        "theme": {"name": "material", "font": False, "features": ["content.code.copy"]},
        "extra_css": ["style.css"],
        "use_directory_urls": False,
        "nav": [
            {"Overview": "index.md"},
            *({title: [f"{name}.md" for name in names]} for title, names in SECTIONS.items()),
            {"Python reference": python_pages},
            {"C++ reference": "cpp-classes.md"},
        ],
        "not_in_nav": "source/",
        "validation": {"anchors": "warn", "omitted_files": "warn"},
        "markdown_extensions": ["pymdownx.highlight", "pymdownx.superfences", {"toc": {"permalink": True}}],
        "plugins": [
            {"search": {"separator": r"[\s\-.,:()]+"}},
            {"mkdocstrings": {"handlers": {"python": {"paths": [str(STAGE)], "options": python_options}}}},
        ],
    }
    write(PAGES / "style.css", STYLE)
    write(STAGE / "mkdocs.yml", json.dumps(configuration, indent=2))  # JSON is valid YAML.
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=STAGE, check=True)


def main() -> None:
    shutil.rmtree(STAGE, ignore_errors=True)
    stage_manual()
    stage_cpp_reference()
    build(stage_python_reference())
    print("Wrote build/site. To read it, run: python3 -m http.server --bind 127.0.0.1 --directory build/site")


if __name__ == "__main__":
    main()
