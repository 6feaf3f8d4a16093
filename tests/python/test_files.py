"""Turntables, folders, and `render_files`."""

import json
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from gltf_file import GltfFile, encode
from helpers import COMMAND, ROOT, middle, pixels, report_of, run, wait_for
from PIL import Image

import burnish as bn


def write_square(path, red):
    file = GltfFile()
    file.material.update(doubleSided=True, pbrMetallicRoughness={"baseColorFactor": [red, 0, 1, 1]})
    file.animate("translation", [0, 2], [(0, 0, 0), (6, 0, 0)])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.glb())
    return path


def files_in(folder):
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file())


@pytest.fixture
def folder(tmp_path):
    """Forty good models and a broken one."""
    for i in range(40):
        write_square(tmp_path / "in" / f"{i:02}" / "scene.glb", i / 40)
    (tmp_path / "in" / "broken.glb").write_bytes(b"glTF")
    return tmp_path / "in"


def assert_all_done(results, out):
    assert sorted(entry["status"] for entry in results) == ["done"] * 40 + ["failed"]
    (failed,) = (entry for entry in results if entry["status"] == "failed")
    assert "broken.glb: the file is cut short" in failed["error"]
    assert files_in(out) == [*(f"{i:02}/scene.png" for i in range(40)), "report.jsonl"]
    assert (np.diff([int(middle(pixels(out / f"{i:02}/scene.png"))[0]) for i in range(40)]) > 0).all()


def test_outputs_go_to_files_that_can_hold_them(tmp_path):
    model = write_square(tmp_path / "a.glb", 1)
    for output, outputs in [
        ("1/x.png", "color,depth,normal"),
        ("2/x.npz", "color,id"),
        ("3/x.exr", "depth"),
        ("4", "depth"),
    ]:
        assert (
            run("render", model, "-o", tmp_path / output, "--outputs", outputs, "--size", 8).returncode == 0
        )
    assert run("render", model, "-o", tmp_path / "5/x.png", "--outputs", "depth").returncode == 1
    assert files_in(tmp_path) == [
        "1/x.depth.exr",
        "1/x.normal.png",
        "1/x.png",
        "2/x.npz",
        "3/x.exr",
        "4/a.exr",
        "a.glb",
    ]


def test_a_turntable_goes_round_and_frames_every_view_alike(tmp_path):
    (tmp_path / "in").mkdir()
    bn.save(bn.Node(mesh=bn.Mesh.box((4, 1, 0.5)), position=(9, 9, 9)), tmp_path / "in" / "a.glb")
    assert (
        run("render", tmp_path / "in", "-o", tmp_path / "out", "--turntable", 12, "--size", 64).returncode
        == 0
    )
    (entry,) = report_of(tmp_path / "out")
    assert entry["files"] == [f"a_{i:03}.png" for i in range(12)]
    eyes = np.array([camera["pose"] for camera in entry["cameras"]])[:, :3, 3] - 9
    np.testing.assert_allclose(np.linalg.norm(eyes, axis=1), np.linalg.norm(eyes[0]), rtol=1e-5)
    np.testing.assert_allclose(np.diff(np.unwrap(np.arctan2(eyes[:, 0], eyes[:, 2]))), np.pi / 6, atol=1e-4)
    covered = np.any([pixels(tmp_path / "out" / name)[..., 3] for name in entry["files"]], axis=0)
    assert not covered[[0, -1]].any()
    assert 54 <= covered.any(axis=0).sum() <= 60


def test_an_animation_plays_in_real_time_inside_the_picture(tmp_path):
    model = write_square(tmp_path / "a.glb", 1)
    assert (
        run("render", model, "-o", tmp_path / "a.webp", "--frames", 4, "--size", 64, "--orbit=0,0").returncode
        == 0
    )
    expected = bn.render(model, animation=0, frames=4, size=64, orbit=(0, 0)).color
    columns = [np.nonzero(view[..., 3].any(axis=0))[0] for view in expected]
    assert (np.diff([each.mean() for each in columns]) > 10).all()
    assert (columns[0].min(), columns[-1].max()) == (3, 60)
    with Image.open(tmp_path / "a.webp") as animation:
        for i in range(4):
            animation.seek(i)
            np.testing.assert_array_equal(np.asarray(animation.convert("RGBA"))[..., 3], expected[i, ..., 3])
            assert animation.info["duration"] == 500


def test_a_folder_is_mirrored_reported_and_resumed(folder, tmp_path):
    out = tmp_path / "out"

    def rewritten(*options):
        before = {file: file.stat().st_ino for file in out.rglob("*.png")}
        kept = [file.open("rb") for file in before]  # An open file's number is not used again.
        result = run("render", folder, "-o", out, "--jobs", 2, "--size", 16, *options)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert_all_done(report_of(out), out)
        count = sum(file.stat().st_ino != before.get(file) for file in out.rglob("*.png"))
        for file in kept:
            file.close()
        return count

    assert (rewritten(), rewritten()) == (40, 0)
    (out / "03" / "scene.png").unlink()
    os.utime(folder / "05" / "scene.glb", (0, 0))
    with (out / "report.jsonl").open("a") as report:
        report.write('{"model": "cut sh')
    assert (rewritten(), rewritten("--fov", 30)) == (2, 40)


def test_the_reports_cameras_project_onto_the_picture(tmp_path):
    (entry,) = bn.render_files(
        write_square(tmp_path / "a.glb", 1),
        tmp_path / "out",
        format="npz",
        outputs=("position", "id"),
        size=(30, 20),
        jobs=1,
    )
    with np.load(tmp_path / "out" / "a.npz") as saved:
        rows, columns = np.nonzero(saved["id"])
        points = np.column_stack([saved["position"][rows, columns], np.ones(len(rows))])
    (camera,) = entry["cameras"]
    projected = np.array(camera["intrinsics"]) @ np.array(camera["world_to_camera"])[:3] @ points.T
    np.testing.assert_allclose(projected[:2] / projected[2], [columns, rows], atol=0.01)


def test_a_run_that_is_killed_leaves_whole_files_and_is_finished_by_the_next(folder, tmp_path):
    out = tmp_path / "out"
    with subprocess.Popen([COMMAND, "render", folder, "-o", out], stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: len(list(out.rglob("*.png"))) >= 3)
        process.kill()
    assert all(pixels(file).shape == (512, 512, 4) for file in out.rglob("*.png"))
    (out / "00").mkdir(exist_ok=True)  # Its worker may have been the slowest.
    (out / "00" / ".burnish-00.part").write_bytes(b"half a picture")
    run("render", folder, "-o", out)
    assert_all_done(report_of(out), out)


def test_no_input_is_overwritten_and_no_two_models_collide(tmp_path):
    file = GltfFile()
    file.paint("duck.png")
    texture = encode(np.zeros((2, 2)))
    (tmp_path / "duck.png").write_bytes(texture)
    (tmp_path / "duck.gltf").write_bytes(file.text())
    for name in ("twin.glb", "twin.gltf", "disguised.png"):
        write_square(tmp_path / name, 0)
    inputs = files_in(tmp_path)
    assert run("render", "duck.gltf", "-o", "duck.png", cwd=tmp_path).returncode == 2
    assert (
        run("render", "twin.glb", "-o", "duck.png", "--environment", "duck.png", cwd=tmp_path).returncode == 2
    )
    assert run("render", "duck.gltf", "disguised.png", "--size", 8, cwd=tmp_path).returncode == 0
    assert run("render", ".", "-o", ".", "--size", 8, cwd=tmp_path).returncode == 0
    assert (tmp_path / "duck.png").read_bytes() == texture
    assert sorted(set(files_in(tmp_path)) - set(inputs)) == [
        "disguised.png.png",
        "duck.gltf.png",
        "report.jsonl",
        "twin.glb.png",
        "twin.gltf.png",
    ]


def test_progress_shows_on_a_terminal(folder, tmp_path):
    screen, terminal = pty.openpty()
    subprocess.run(
        [COMMAND, "render", folder / "00", folder / "01", "-o", tmp_path / "out", "--size", "8"],
        stderr=terminal,
        check=True,
    )
    assert b"2 of 2 models, 0 failed" in os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)


def render_while_killing(folder, out, pick_victim, **options):
    """Kills a worker once some pictures exist, and checks that the run was not over by then."""
    left = []

    def kill():
        wait_for(lambda: len(list(out.rglob("*.png"))) >= 5)
        os.kill(pick_victim(), signal.SIGKILL)
        left.append(40 - len(list(out.rglob("*.png"))))

    killer = threading.Thread(target=kill)
    killer.start()
    results = bn.render_files(folder, out, size=1024, **options)
    killer.join()
    assert left[0] > 0
    return results


def first_worker():
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    return next(
        int(child) for child in children if "burnish-worker" in Path(f"/proc/{child}/comm").read_text()
    )


def test_the_default_pool_outlives_a_worker(folder, tmp_path):
    results = render_while_killing(folder, tmp_path / "out", first_worker, jobs=2)
    assert_all_done(results, tmp_path / "out")
    assert sorted(map(json.dumps, results)) == sorted(map(json.dumps, report_of(tmp_path / "out")))


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_dask_cluster_outlives_a_worker(folder, tmp_path):
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        workers = list(client.run(os.getpid).values())
        assert len({os.getpid(), *workers}) == 3
        assert_all_done(
            render_while_killing(
                folder, tmp_path / "out", lambda: workers[0], executor=client.get_executor()
            ),
            tmp_path / "out",
        )
        (tmp_path / "out" / "00" / "scene.png").unlink()
        assert_all_done(
            bn.render_files(folder, tmp_path / "out", size=1024, executor=client.get_executor()),
            tmp_path / "out",
        )


def test_a_file_that_always_kills_its_worker_fails_alone(folder, tmp_path):
    class Fragile(ThreadPoolExecutor):
        def submit(self, function, run_id, job, *rest):
            return (
                super().submit(lambda: 1 / 0)
                if job[0].parent.name == "07"
                else super().submit(function, run_id, job, *rest)
            )

    with Fragile(2) as executor:
        results = bn.render_files(
            sorted(folder.glob("0?/*.glb")), tmp_path / "out", executor=executor, size=8
        )
    assert [entry["status"] for entry in results] == ["done"] * 7 + ["failed"] + ["done"] * 2
    assert "ZeroDivisionError" in results[7]["error"]


def test_a_callers_pool_that_breaks_raises_and_the_run_can_go_on(folder, tmp_path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool, pytest.raises(BrokenExecutor):
        render_while_killing(
            folder, tmp_path / "out", lambda: multiprocessing.active_children()[0].pid, executor=pool
        )
    assert len(report_of(tmp_path / "out")) >= 3
    assert_all_done(bn.render_files(folder, tmp_path / "out", size=1024), tmp_path / "out")


def test_waiting_jobs_are_cancelled_when_an_outcome_cannot_be_recorded(folder, tmp_path):
    submitted = []

    class Garbling(Executor):
        def submit(self, *_):
            submitted.append(Future())
            if len(submitted) == 1:
                submitted[0].set_result(None)
            return submitted[-1]

    with pytest.raises(TypeError) as raised:  # Its traceback keeps the run's frames alive.
        bn.render_files(folder, tmp_path / "out", executor=Garbling(), progress=True)
    assert raised.tb
    assert [future.cancelled() for future in submitted] == [False] + [True] * 40


def test_the_data_set_sample(tmp_path):
    subprocess.run(
        [
            sys.executable,
            ROOT / "samples" / "python" / "data_set.py",
            tmp_path,
            "--scenes",
            "2",
            "--views",
            "3",
        ],
        check=True,
    )
    for scene in ("0000", "0001"):
        cameras = json.loads((tmp_path / scene / "cameras.json").read_text())
        with np.load(tmp_path / scene / "002.npz") as view:
            depth, label = view["depth"], view["label"]
        rows, columns = np.nonzero(label == 1)  # The floor, which lies at a height of 0.
        points = (
            np.linalg.inv(cameras["intrinsics"]) @ [columns, rows, np.ones(len(rows))] * depth[rows, columns]
        )
        world = np.linalg.inv(cameras["world_to_cameras"][2]) @ [*points, np.ones(len(rows))]
        assert len(rows) > 1000
        np.testing.assert_allclose(world[1], 0, atol=1e-3)
        assert label.max() > 1
