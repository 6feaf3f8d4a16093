"""Nothing grows, and things may be made, used and dropped in any order. `./dev soak` runs the long form."""

import gc
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from gltf_file import CORNERS, GltfFile, encode, leaves, rich_file
from helpers import busy_scene, color, front_camera, quad, run_script, scene_of

import burnish as bn

SHARE = 1 if os.environ.get("BURNISH_SOAK") else 1 / 20


def footprint():
    gc.collect()
    megabytes = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    return megabytes, len(os.listdir("/proc/self/task")), len(os.listdir("/proc/self/fd"))


def assert_flat(count, step, held=lambda: 0):
    """The first fifth warms the allocators up. Every tenth step must draw the same."""
    count = round(count * SHARE)
    first = step(0)
    for i in range(count // 5 + 1):
        step(i)
    step(0)
    before, held_before = footprint(), held()
    for i in range(count // 5, count + 1):
        last = step(i)
    after = footprint()
    print(f"{count} rounds: {before} to {after} (MB, threads, descriptors)")
    assert after[0] - before[0] < 8
    assert (after[1:], held()) == (before[1:], held_before)
    assert first.any()
    np.testing.assert_array_equal(last, first)


def test_frames(fresh_renderer):
    scene = busy_scene().set_shadow_map_size(64)
    ball, wall, positions = scene.find("ball"), scene.find("wall"), quad().positions

    def step(i):
        ball.set_position((i % 10 / 10, 0, 1)).material.roughness = i % 10 / 10
        wall.mesh.update(positions * (1 - i % 2 / 4))
        wall.get_texture().update(np.eye(4) / (1 + i % 5))
        return color(fresh_renderer, scene, 8)

    assert_flat(200_000, step, lambda: fresh_renderer.stats.gpu_bytes)


def test_loading_rendering_and_dropping(fresh_renderer):
    file = rich_file().glb()
    assert_flat(2000, lambda _: color(fresh_renderer, bn.load(file)), lambda: fresh_renderer.stats.gpu_bytes)


def test_opening_and_closing_renderers():
    scene = busy_scene()

    def step(_):
        with bn.Renderer() as renderer:
            return color(renderer, scene)

    assert_flat(200, step)


def test_the_programs_of_old_effects_are_let_go(fresh_renderer):
    def compiles(number):
        before = fresh_renderer.stats.programs_compiled
        node = bn.Node(mesh=quad()).set_state(bn.presets.flat())
        fresh_renderer.prepare(
            scene_of(node.add_effect(bn.Effect("e", surface=f"s.base_color.r = {number}.0;"))), quality="fast"
        )
        return fresh_renderer.stats.programs_compiled > before

    assert all(compiles(number) for number in range(300))
    assert not compiles(299)
    assert compiles(0)


def test_renderers_interleave_and_die_before_their_scenes_and_frames(renderer):
    scene, others = busy_scene(), [bn.Renderer(), bn.Renderer()]
    for i in range(6):
        scene.find("ball").position = (i / 10, 0, 1)
        kept = color(others[i % 2], scene)
        np.testing.assert_array_equal(kept, color(renderer, scene))
    others.pop().close()
    np.testing.assert_array_equal(color(others[0], scene), kept)
    others[0].close()
    with pytest.raises(bn.Error, match="closed"):
        color(others.pop(), scene)
    np.testing.assert_array_equal(kept, color(renderer, scene))


def test_a_renderer_is_made_used_and_collected_in_three_threads(renderer):
    scene, box = busy_scene(), []
    for step in (
        lambda: box.append(bn.Renderer()),
        lambda: box.append(color(box[0], scene)),
        lambda: box.pop(0),
    ):
        thread = threading.Thread(target=step)
        thread.start()
        thread.join()
    np.testing.assert_array_equal(*box, color(renderer, scene))


def test_four_threads_render_a_scene_while_it_is_edited(renderer):
    scene, done = busy_scene().set_shadow_map_size(64), threading.Event()

    def draw():
        with bn.Renderer() as own:
            while not done.is_set():
                color(own, scene)
                own.render_batch(scene, front_camera(), 4, poses=[np.eye(4)] * 2, outputs="depth")
            return color(own, scene)

    with ThreadPoolExecutor(4) as pool:
        pictures = [pool.submit(draw) for _ in range(4)]
        try:
            for i in range(150):
                extra = scene.add(bn.Node(mesh=bn.Mesh.sphere(0.2, 4 + i % 9), material=bn.PbrMaterial()))
                scene.find("wall").get_texture().update(np.eye(1 + i % 7))
                scene.environment = bn.Environment.studio() if i % 2 else None
                color(renderer, scene)
                extra.detach()
        finally:
            done.set()
    for picture in pictures:
        np.testing.assert_array_equal(picture.result(), color(renderer, scene))


@pytest.mark.parametrize("quality", ["fast", "best"])
def test_exit_is_clean_with_everything_alive_and_a_thread_drawing(quality):
    result = run_script(f"""
        import threading
        scene, renderer, started = busy_scene(), bn.Renderer(), threading.Event()
        frame = renderer.render(scene, front_camera())
        def draw():
            own = bn.Renderer()
            while True:
                color(own, scene, quality="{quality}", passes=2)
                started.set()
        threading.Thread(target=draw, daemon=True).start()
        started.wait()
    """)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("first", "attributes"), [("library", "None"), ("burnish", "None"), ("library", "EMPTY")]
)
def test_closing_a_renderer_spares_the_contexts_of_another_library(first, attributes):
    result = run_script(f"""
        from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_int, c_void_p
        find = CFUNCTYPE(c_void_p, c_char_p)(("eglGetProcAddress", CDLL("libEGL.so.1")))
        def egl(name, *arguments, gives=c_void_p):
            return CFUNCTYPE(gives, *[c_void_p] * len(arguments))(find(b"egl" + name.encode()))(*arguments)
        PLATFORM_DEVICE, OPENGL_API, EMPTY = 0x313F, 0x30A2, byref(c_void_p(0x3038))

        renderer = bn.Renderer() if {first == "burnish"} else None
        devices, count, contexts = (c_void_p * 64)(), c_int(), []
        egl("QueryDevicesEXT", 64, devices, byref(count))
        egl("BindAPI", OPENGL_API)
        for device in devices[: count.value]:
            display = egl("GetPlatformDisplay", PLATFORM_DEVICE, device, {attributes})
            if egl("Initialize", display, None, None, gives=c_int):
                contexts.append((display, egl("CreateContext", display, None, None, None)))
        (renderer or bn.Renderer()).close()
        print({{egl("MakeCurrent", display, None, None, own, gives=c_int) for display, own in contexts}})
    """)
    assert result.stdout == "{1}\n"


def test_a_small_mesh_and_map_do_not_keep_their_large_file():
    file = GltfFile()
    file.paint("")
    file["images"][0] = {"bufferView": file.view(encode([[9]]))}
    file.view(bytes(100_000_000))
    content = file.glb()
    before = footprint()[0]
    model = bn.load(content)
    assert footprint()[0] - before < 20
    assert len(leaves(model)) == 1


def test_a_model_that_is_replaced_while_it_loads_is_one_or_the_other(tmp_path):
    for size in (1, 2):
        file = GltfFile()
        file.attributes["POSITION"] = file.accessor(size * CORNERS)
        file["nodes"][0]["name"] = str(size)
        (tmp_path / str(size)).write_bytes(file.glb())

    def replace(turn):
        (tmp_path / "new").hardlink_to(tmp_path / str(1 + turn % 2))
        (tmp_path / "new").replace(tmp_path / "a.glb")

    replace(1)
    with ThreadPoolExecutor(1) as pool:
        replacing = pool.submit(lambda: [replace(turn) for turn in range(5000)])
        while not replacing.done():
            model = bn.load(tmp_path / "a.glb")
            assert model.bounds()[1, 0] == int(model.children[0].name)
        replacing.result()
