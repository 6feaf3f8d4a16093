"""What was released keeps working. Run this file as a script to add new names to the list."""

import ast
import re

from helpers import ROOT, run

import burnish as bn

LIST = ROOT / "tests" / "data" / "interface.txt"


def parameters_of(function):
    arguments = function.args
    positional = [
        argument.arg for argument in arguments.posonlyargs + arguments.args if argument.arg != "self"
    ]
    yield from (f"{name} at {i}" for i, name in enumerate(positional))
    yield from (argument.arg for argument in arguments.kwonlyargs)
    yield from (
        f"{name} optional" for name in (positional[-len(arguments.defaults) :] if arguments.defaults else [])
    )


def names_in(body, prefix):
    for item in body:
        if isinstance(item, ast.Assign | ast.AnnAssign):
            yield prefix + ast.unparse(item.targets[0] if isinstance(item, ast.Assign) else item.target)
        elif isinstance(item, ast.ClassDef):
            yield prefix + item.name
            yield from names_in(item.body, f"{prefix}{item.name}.")
        elif isinstance(item, ast.FunctionDef):
            yield prefix + item.name
            yield from (f"{prefix}{item.name}: {parameter}" for parameter in parameters_of(item))


def interface():
    names = set()
    for stub in (ROOT / "python" / "burnish").glob("*.pyi"):
        names |= set(names_in(ast.parse(stub.read_text()).body, f"bn.{stub.stem}.".replace("__init__.", "")))
    for module in "_files", "_mujoco", "_trimesh":
        body = ast.parse((ROOT / "python" / "burnish" / f"{module}.py").read_text()).body
        names |= set(names_in([item for item in body if getattr(item, "name", "") in bn.__all__], "bn."))
    for command in "render", "view", "info", "doctor":
        names |= {
            f"burnish {command}: {flag}"
            for flag in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", run(command, "--help").stdout)
        }
    return {name for name in names if not re.search(r"\._(?!_)", name)}


def listed():
    """A line has a name, and then what follows it."""
    for line in LIST.read_text().splitlines():
        name, _, parts = line.partition(": ")
        yield from (f"{name}: {part}" for part in parts.split(", ")) if parts else [name]


def test_nothing_is_removed_renamed_or_moved():
    assert sorted(set(listed()) - interface()) == []


def test_the_list_is_whole():
    assert sorted(interface() - set(listed())) == []


if __name__ == "__main__":
    lines = {}
    for entry in sorted(interface() | set(listed())):
        lines.setdefault(entry.partition(": ")[0], []).append(entry.partition(": ")[2])
    LIST.write_text(
        "".join(
            f"{name}\n" * ("" in parts) + f"{name}: {', '.join(filter(None, parts))}\n" * any(parts)
            for name, parts in lines.items()
        )
    )
