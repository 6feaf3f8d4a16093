"""A folder run ends whatever a model does to its worker, and no worker outlives it."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from gltf_file import GltfFile
from helpers import COMMAND, report_of, run, wait_for
from model_files import obj

import burnish as bn

WAYS = ["command", "render_files", "executor"]


@pytest.fixture(scope="module")
def faulty_assimp(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assimp")
    source = Path(__file__).with_name("faulty_assimp.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", folder / "libassimp.so.5"], check=True)
    (folder / "libassimp.so.6").symlink_to("libassimp.so.5")
    return folder


@pytest.fixture(autouse=True)
def models(tmp_path, faulty_assimp, monkeypatch):
    """In a new process, a.obj crashes, or with `hanging` hangs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(faulty_assimp), prepend=":")
    Path("in").mkdir()
    Path("in/a.obj").write_bytes(obj())
    Path("in/b.glb").write_bytes(GltfFile().glb())


@pytest.fixture
def hanging(tmp_path, monkeypatch):
    """Gives a function that waits until a worker hangs, and returns its process id."""
    mark = tmp_path / "hanging"
    monkeypatch.setenv("HANG_IN", str(mark))

    def worker():
        wait_for(lambda: mark.exists() and mark.read_text())
        return int(mark.read_text())

    return worker


def draw(way, out="out", timeout=None):
    if way == "command":
        flags = ["--timeout", timeout] if timeout else []
        assert run("render", "in", "-o", out, "--size=8", "--jobs=1", "--all-formats", *flags).returncode == 1
    else:
        with ThreadPoolExecutor(1) as threads:
            executor = threads if way == "executor" else None
            bn.render_files("in", out, size=8, jobs=1, all_formats=True, timeout=timeout, executor=executor)
    return {Path(entry["model"]).name: entry["error"] for entry in report_of(Path(out))}


@contextmanager
def started(way):
    """The run in a process group of its own, as a shell would start it."""
    script = f"""
import burnish, concurrent.futures
with concurrent.futures.ThreadPoolExecutor(1) as threads:
    burnish.render_files("in", "out", all_formats=True, executor=threads if {way == "executor"} else None)
"""
    arguments = [COMMAND, "render", "in", "-o", "out", "--all-formats"]
    with subprocess.Popen(
        arguments if way == "command" else [sys.executable, "-c", script],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def has_ended(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize("way", WAYS)
def test_a_model_that_crashes_fails_alone(way):
    errors = draw(way)
    assert "a.obj: its worker crashed (Abort" in errors["a.obj"]
    assert errors["b.glb"] is None


@pytest.mark.parametrize("way", ["command", "render_files"])
def test_planning_does_not_parse_a_model_in_the_parent(way):
    Path("in/b.png").write_bytes(b"It could be a map of a.obj.")
    assert "crashed" in draw(way, out="in")["a.obj"]


@pytest.mark.parametrize("way", WAYS)
def test_models_that_hang_time_out_one_after_another(way, hanging):
    Path("in/b.glb").rename("b.glb")
    Path("in/c.obj").write_bytes(obj())
    errors = draw(way, timeout=0.5)
    assert list(errors) == ["a.obj", "c.obj"]
    assert all("timed out after 0.5 seconds" in error for error in errors.values())


def test_one_model_can_have_a_timeout(hanging):
    result = run("render", "in/a.obj", "--timeout=0.5")
    assert (result.returncode, "timed out" in result.stderr) == (1, True)


def test_models_that_failed_are_tried_last(hanging):
    Path("in/b.glb").rename("b.glb")
    draw("command", timeout=0.1)
    Path("b.glb").rename("in/b.glb")
    with subprocess.Popen([COMMAND, "render", "in", "-o", "out", "--all-formats", "--jobs=1"]) as process:
        try:
            wait_for(Path("out/b.png").exists)
        finally:
            process.kill()


@pytest.mark.parametrize("way", WAYS)
def test_workers_die_with_their_parent(way, hanging):
    with started(way) as process:
        worker = hanging()
        process.kill()
        wait_for(lambda: has_ended(worker))


@pytest.mark.parametrize("way", WAYS)
def test_ctrl_c_ends_a_run_whose_worker_hangs(way, hanging):
    with started(way) as process:
        worker = hanging()
        os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=120)[1]
        assert process.returncode == -signal.SIGINT
        assert errors.count(b"\nKeyboardInterrupt") == (way != "command")
        wait_for(lambda: has_ended(worker))


def test_a_busy_output_folder_is_refused_until_its_run_is_killed(hanging):
    with started("command"):
        hanging()
        result = run("render", "in", "-o", "out")
        assert (result.returncode, "another run is drawing into out" in result.stderr) == (1, True)
        with pytest.raises(bn.Error, match="another run"):
            bn.render_files("in", "out")
    assert run("render", "in", "-o", "out", "--size=8").returncode == 0


def test_a_worker_that_cannot_start_is_an_error(monkeypatch):
    monkeypatch.setattr("multiprocessing.spawn.get_executable", lambda: "/bin/false")
    with pytest.raises(bn.Error, match="exited with status 1 before it could start"):
        bn.render_files("in/b.glb", "out")


@pytest.mark.parametrize("timeout", [0, -1, float("nan")])
def test_a_timeout_must_be_positive(timeout):
    assert run("render", "in", f"--timeout={timeout}").returncode == 2
    with pytest.raises(ValueError, match="timeout must be more than 0"):
        bn.render_files("in", "out", timeout=timeout)


def test_a_timeout_may_be_endless():
    assert run("render", "in", "-o", "out", "--size=8", "--timeout=inf").returncode == 0
