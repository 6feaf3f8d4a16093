"""Prints the type stubs of the installed `burnish`, from the signatures and docstrings of its binding."""

import re
import subprocess
import tempfile
from pathlib import Path

import burnish

HEADER = """# Written by `./dev stubs` from python/src. Do not edit.
import builtins, collections.abc, enum, os, types, typing
import numpy, numpy.typing, typing_extensions
from burnish._files import render_files as render_files

_NodeT = typing.TypeVar("_NodeT", bound="Node")
_AttribT = typing.TypeVar("_AttribT", bound="RenderAttrib")
"""

# What a C++ signature cannot say, and what the generator adds that is no part of the interface.
REWRITES = {
    r"\A.*?^(?=class )": "",
    r"def add\(self, child: Node\) -> Node": "def add(self, child: _NodeT) -> _NodeT",
    r"cls: type\[RenderAttrib\]\) -> RenderAttrib \| None": "cls: type[_AttribT]) -> _AttribT | None",
    r"def __copy__\(self\) -> \w+": "def __copy__(self) -> typing_extensions.Self",
    r"\*\*kwargs\)": "**parameters: typing.Any)",
    r"\*args\)": "*details: object)",
    r"typing\.SupportsFloat \| typing\.SupportsIndex": "float",
    r"typing\.SupportsInt \| typing\.SupportsIndex": "int",
    r"^def __getattr__\(.*?(?=^\S)": "",
    r"\) -> Frame \| CudaFrame": ") -> typing.Any",
    r"PathLike(?!\[)": "PathLike[str]",
    r"\bellipsis\b": "types.EllipsisType",
    r'(:\n *""")\n *([^\n]*)\n *"""': r'\1\2"""',
    r"  # value = [^\n]*": "",
    r"^    (@\w+\n    )?def __(new|format|getstate|setstate|reduce|repr|str)__\(.*?(?=^ {0,4}\S)": "",
    r"^(__version__: str) = [^\n]*": r"\1",
    r"^(__all__)[^\n]*\n": "",
}


def rewrite_enum(match: re.Match[str]) -> str:
    """The generator writes an enum's members as variables, among the enum module's private ones."""
    members = "".join(f"    {member.name} = {member.value}\n" for member in getattr(burnish, match[2]))
    return f"{match[1]}\n{members}\n"


def ruff(text: str, *arguments: str) -> str:
    command = ["ruff", *arguments, "--quiet", "--stdin-filename", "__init__.pyi"]
    return subprocess.check_output(command, input=text, text=True, cwd=Path(__file__).parents[2])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["pybind11-stubgen", "burnish", "-o", folder], check=True, capture_output=True)
        text = (Path(folder) / "burnish" / "__init__.pyi").read_text()
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE | re.DOTALL)
    text = re.sub(
        r"^(class (\w+)\(enum\.IntEnum\):\n[^\n]*).*?(?=^\S)", rewrite_enum, text, flags=re.M | re.S
    )
    print(ruff(ruff(HEADER + text, "check", "--fix-only"), "format"), end="")


if __name__ == "__main__":
    main()
