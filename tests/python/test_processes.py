import pytest
from helpers import run_script

LOADER = """
import multiprocessing
from workers import Views, fetch, install
views = Views()
{before}
with multiprocessing.get_context("{method}").Pool(2, install, [views]) as pool:
    try:
        pictures = pool.map(fetch, range(6))
        are_right = all((picture == views[i]).all() for i, picture in enumerate(pictures))
        print(are_right, len({{p.tobytes() for p in pictures}}))
    except bn.DeviceError as error:
        print(error)
"""


@pytest.mark.parametrize(
    ("method", "before"),
    [
        ("spawn", ""),
        ("spawn", "bn.render(views.scene, size=8); kept = bn.Renderer()"),
        ("fork", ""),
        ("fork", "bn.render(views.scene, size=8)"),
    ],
)
def test_workers_render_as_a_data_loader_has_them(renderer, method, before):
    result = run_script(LOADER.format(method=method, before=before) + "bn.render(views.scene, size=8)")
    inherits_a_gpu = method == "fork" and before and renderer.device != "cpu"
    assert result.stdout.endswith("'spawn'\n" if inherits_a_gpu else "True 6\n")
    assert result.stderr == ""


@pytest.mark.parametrize("before", ["views[0]", "kept = bn.Renderer()"])
def test_a_child_that_cannot_render_is_told_to_spawn(before):
    assert "'spawn'" in run_script(LOADER.format(method="fork", before=before)).stdout


def test_a_child_traces_paths_after_its_parent_has():
    result = run_script("""
        import os
        def draw(): return bn.render(bn.Node(mesh=quad()), size=16, quality="best", device="cpu").color
        first = draw()
        if os.fork() == 0:
            print((draw() == first).all(), flush=True)
            os._exit(0)
        print(os.wait()[1])
    """)
    assert result.stdout == "True\n0\n"


def test_a_fork_in_the_middle_of_another_threads_call_does_not_hang():
    result = run_script("""
        import os, threading, time
        renderer, scene = bn.Renderer(), busy_scene()
        def draw(): color(renderer, scene, 512, quality="best", passes=1024)
        threading.Thread(target=draw, daemon=True).start()
        time.sleep(0.5)
        if os.fork() == 0:
            try:
                color(renderer, scene)
            except bn.DeviceError as error:
                print(error, flush=True)
            os._exit(0)  # As multiprocessing does.
        print(os.wait()[1])
    """)
    assert result.stdout.endswith("'spawn'\n0\n")


def test_two_threads_may_draw_the_first_transparent_frames_of_a_process():
    """Mesa fills a table at the first clear of a depth texture, without a lock. That happens once in
    a process, so this test starts many."""
    result = run_script("""
        import os, threading
        from concurrent.futures import ThreadPoolExecutor
        scene, meeting = bn.Scene(environment=None), threading.Barrier(2)
        veil = bn.PbrMaterial(base_color=(1, 1, 1, 0.5), alpha_mode="blend", double_sided=True)
        scene.add(bn.Node(mesh=bn.Mesh.box(), material=veil))
        def draw(_):
            with bn.Renderer("cpu") as renderer:
                meeting.wait()
                color(renderer, scene, 16, quality="fast", method="raster")
        statuses = set()
        for _ in range(60):
            if os.fork() == 0:
                list(ThreadPoolExecutor(2).map(draw, range(2)))
                os._exit(0)
            statuses.add(os.wait()[1])
        print(statuses)
    """)
    assert result.stdout == "{0}\n"
