"""The bound on Burnish's own threads. tests/cpp/parallel_test.cpp has affinity, quotas and nesting."""

import os

import pytest
from gltf_file import rich_file
from helpers import run_script

import burnish as bn


def with_variable(value):
    return os.environ | {"BURNISH_THREADS": value}


@pytest.mark.parametrize(
    ("variable", "call"),
    [
        ("1", ""),
        ("", "bn.set_thread_count(1)"),
        ("2", "bn.set_thread_count(1)"),
        ("many", "bn.set_thread_count(1)"),
        ("1", "bn.set_thread_count(2); bn.set_thread_count(None)"),
        ("1000", "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"),
    ],
)
def test_the_call_the_variable_and_affinity_bound_the_threads(variable, call):
    result = run_script(f"{call}\nprint(bn._burnish._thread_count())", env=with_variable(variable))
    assert (result.stdout, result.stderr) == ("1\n", "")


@pytest.mark.parametrize("count", [0, -1])
def test_a_count_below_one_is_refused(count):
    with pytest.raises(ValueError, match=f"at least 1, not {count}"):
        bn.set_thread_count(count)


@pytest.mark.parametrize("value", ["0", "-1", "two", "2.5", "4 ", "99999999999"])
def test_a_bad_variable_is_named(value, tmp_path):
    path = tmp_path / "a.glb"
    path.write_bytes(rich_file().glb())
    last_line = run_script(f"bn.load({str(path)!r})", env=with_variable(value)).stderr.splitlines()[-1]
    assert last_line.startswith("ValueError: BURNISH_THREADS must be a whole number")
    assert last_line.endswith(f"not '{value}'")


def test_one_thread_draws_the_same_picture():
    result = run_script("""
        scene = busy_scene().set_environment(bn.Environment.hemisphere((1, 0.5, 0), (0, 0, 1)))
        usual = bn.render(scene, size=64).color
        bn.set_thread_count(1)
        print((bn.render(scene, size=64).color == usual).all())
    """)
    assert (result.stdout, result.stderr) == ("True\n", "")
