"""Writes the type stubs of the installed `burnish`, from the signatures and docstrings of its binding."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import burnish

HEADER = """# Written by `./dev stubs` from python/src. Do not edit.
import builtins, collections.abc, enum, math, os, pathlib, types, typing
import numpy, numpy.typing, typing_extensions
from burnish import datasets as datasets, effects as effects, expr as expr, presets as presets
from burnish._files import render_files as render_files
from burnish._mujoco import from_mujoco as from_mujoco
from burnish._trimesh import from_trimesh as from_trimesh

_NodeT = typing.TypeVar("_NodeT", bound="Node")
_AttribT = typing.TypeVar("_AttribT", bound="RenderAttrib")
"""

MODULE_HEADER = """# Written by `./dev stubs` from python/src. Do not edit.
import typing
import numpy.typing
import burnish
"""

# What a C++ signature cannot say, and what the generator adds that is no part of the interface.
REWRITES = {
    r"\A.*?^(?=class |def )": "",
    r"def add\(self, child: Node\) -> Node": "def add(self, child: _NodeT) -> _NodeT",
    r"cls: type\[RenderAttrib\]\) -> RenderAttrib \| None": "cls: type[_AttribT]) -> _AttribT | None",
    r"def __copy__\(self\) -> \w+": "def __copy__(self) -> typing_extensions.Self",
    r"\*\*kwargs\)": "**parameters: typing.Any)",
    r"\*args\)": "*arguments: object)",
    r"^    (__array_ufunc__|_extras_text)[^\n]*\n": "",
    r"\n\s*\n *Type: [^\n]*": "",
    r"^def __(getattr|dir)__\(.*?(?=^\S)": "",
    r"\) -> Frame \| CudaFrame": ") -> typing.Any",
    r"PathLike(?!\[)": "PathLike[str]",
    r"\bellipsis\b": "types.EllipsisType",
    r'(:\n *""")\n *([^\n]*)\n *"""': r'\1\2"""',
    r"  # value = [^\n]*": "",
    r"^    (@\w+\n    )?def __(new|format|getstate|setstate|reduce|repr|str)__\(.*?(?=^ {0,4}\S)": "",
    r"^(__version__: str) = [^\n]*": r"\1",
    r"^(__all__|_LATER)[^\n]*\n": "",
    r"^class (\w+):": r"class \1(metaclass=_Bound):",
}


def rewrite_enum(match: re.Match[str]) -> str:
    """The generator writes an enum's members as variables, among the enum module's private ones."""
    members = "".join(f"    {member.name} = {member.value}\n" for member in getattr(burnish, match[2]))
    return f"{match[1]}\n{members}\n"


def ruff(text: str, *arguments: str) -> str:
    command = ["ruff", *arguments, "--quiet", "--stdin-filename", "__init__.pyi"]
    return subprocess.check_output(command, input=text, text=True, cwd=Path(__file__).parents[2])


def tidy(text: str, header: str) -> str:
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE | re.DOTALL)
    text = re.sub(
        r"^(class (\w+)\(enum\.IntEnum\):\n[^\n]*).*?(?=^\S)", rewrite_enum, text, flags=re.M | re.S
    )
    header += "class _Bound(type): ...\n" * ("_Bound" in text)  # It stands for pybind11's metaclass.
    return ruff(ruff(header + text, "check", "--fix-only"), "format")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["pybind11-stubgen", "burnish", "-o", folder], check=True, capture_output=True)
        for stub in (Path(folder) / "burnish").glob("*.pyi"):
            if stub.stem == "__init__" or not stub.stem.startswith("_"):
                header = HEADER if stub.stem == "__init__" else MODULE_HEADER
                (Path(sys.argv[1]) / stub.name).write_text(tidy(stub.read_text(), header))


if __name__ == "__main__":
    main()
