"""The real viewer, under a real X server, with real input."""

import fcntl
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest
from desktop import started, wait_for
from gltf_file import GltfFile
from helpers import COMMAND, matte, run, unlit
from PIL import Image
from Xlib import Xatom
from Xlib.display import Display

import burnish as bn

WIDTH, HEIGHT = 240, 480
MIDDLE = (WIDTH // 2, HEIGHT // 2)
SWATCH = (WIDTH + 30, 149)  # Of the base colour.
RED, GREEN, BLUE = np.eye(3)


def save_box(path, front=RED):
    """Another colour lies on its right side."""
    root = bn.Node()
    root.add(bn.Node("box", mesh=bn.Mesh.box(), material=matte(front, roughness=0.4)))
    root.add(bn.Node("side", mesh=bn.Mesh.box((0.01, 0.8, 0.8)), material=matte(GREEN), position=(0.5, 0, 0)))
    bn.save(root, path)
    return path


def viewing(desktop, model, *options, folder=None, orbit=(0, 0)):
    """The folder is the working one. Without a model, the viewer starts empty."""
    arguments = [*([model] if model else []), *options, "--size", f"{WIDTH}x{HEIGHT}", "--passes", 4]
    return started(
        desktop, COMMAND, "view", *arguments, "--orbit={},{}".format(*orbit), cwd=folder or model.parent
    )


@pytest.fixture
def viewer(desktop, tmp_path):
    with viewing(desktop, save_box(tmp_path / "box.glb")) as program:
        wait_for(lambda: area_of(program, RED).any())
        yield program


def area_of(program, hue, width=WIDTH):
    picture = program.grab()[:HEIGHT, :width]
    return picture @ (2 * hue - 1) > 30


def shows(program, hue):
    return area_of(program, hue)[MIDDLE[::-1]]


def outline_in(program):
    return (program.grab()[:HEIGHT, :WIDTH] == (255, 153, 26)).all(axis=2)


def saved_picture(program, path):
    program.do("key p")
    wait_for(path.exists)
    return np.asarray(Image.open(path))


def test_a_drag_turns_the_model(viewer):
    assert not area_of(viewer, GREEN).any()
    viewer.drag((200, 240), (20, 240))  # A quarter turn.
    wait_for(lambda: shows(viewer, GREEN))
    assert " / " not in viewer.title(), "a drag is no click"


def test_the_mouse_pans_and_zooms_and_f_frames(viewer):
    area = area_of(viewer, RED).sum()
    viewer.do("mousemove 100 100 click --repeat 6 --delay 1 5")
    wait_for(lambda: 0 < area_of(viewer, RED).sum() < 0.3 * area)
    viewer.drag((100, 100), (100, 250), button=3)
    wait_for(lambda: np.nonzero(area_of(viewer, RED))[0].mean() == pytest.approx(HEIGHT / 2 + 150, abs=15))
    viewer.do("key f")
    wait_for(lambda: shows(viewer, RED) and area_of(viewer, RED).sum() == pytest.approx(area, rel=0.05))


def test_a_click_selects_and_a_slider_edits_and_compiles_nothing(viewer, tmp_path):
    def picture():
        return viewer.grab()[:HEIGHT, :WIDTH]

    viewer.wait_for_title("best")
    viewer.click(*MIDDLE)
    wait_for(lambda: outline_in(viewer).any())
    selected = picture()
    title = viewer.wait_for_title("/ box - best")

    viewer.drag((WIDTH + 30, 195), (WIDTH + 300, 195))  # Metallic, to 1.
    wait_for(lambda: np.abs(picture() - selected).mean() > 2)
    assert viewer.wait_for_title("best") == title, "the count of programs"

    viewer.do("key ctrl+s")
    wait_for((tmp_path / "box-1.glb").exists)
    assert [material.metallic for material in bn.load(tmp_path / "box-1.glb").materials] == [1, 0]
    viewer.click(5, HEIGHT - 5)
    wait_for(lambda: " / " not in viewer.title())


def test_a_selection_is_outlined_and_keeps_its_look(viewer, tmp_path):
    viewer.wait_for_title("best")
    plain, inside = viewer.grab()[:HEIGHT, :WIDTH], area_of(viewer, RED)
    before = saved_picture(viewer, tmp_path / "box-1.png")
    viewer.click(*MIDDLE)
    wait_for(lambda: outline_in(viewer).any())
    np.testing.assert_array_equal(viewer.grab()[:HEIGHT, :WIDTH][inside], plain[inside])
    assert np.nonzero(outline_in(viewer)[HEIGHT // 2])[0].tolist() == [10, 11, 228, 229]
    np.testing.assert_array_equal(saved_picture(viewer, tmp_path / "box-2.png"), before)
    viewer.click(5, HEIGHT - 5)
    wait_for(lambda: not outline_in(viewer).any())


def test_a_click_in_the_tree_outlines_a_node_that_is_hidden(viewer):
    viewer.click(WIDTH + 138, 109)  # The tab "Nodes".
    viewer.click(WIDTH + 39, 147)  # Opens the file's root.
    viewer.click(WIDTH + 100, 181)  # The part on the box's right side.
    viewer.wait_for_title("/ side")
    wait_for(lambda: outline_in(viewer).any())
    assert 12 < np.nonzero(outline_in(viewer))[1].min() < 228


def test_a_swatch_and_its_picker_are_in_srgb(desktop, tmp_path):
    def swatch():
        return program.grab()[SWATCH[::-1]].tolist()

    bn.save(bn.Node("box", mesh=bn.Mesh.box(), material=unlit("#3080c0")), tmp_path / "box.glb")
    with viewing(desktop, tmp_path / "box.glb") as program:
        wait_for(lambda: program.grab()[MIDDLE[::-1]].tolist() == [0x30, 0x80, 0xC0])
        program.click(*MIDDLE)
        wait_for(lambda: swatch() == [0x30, 0x80, 0xC0])
        program.click(SWATCH[0] + 20, SWATCH[1])  # The picker opens to the right of the mouse.
        program.click(SWATCH[0] + 120, SWATCH[1] + 60)
        wait_for(lambda: swatch() != [0x30, 0x80, 0xC0])
        wait_for(lambda: np.abs(program.grab()[MIDDLE[::-1]] - swatch()).max() <= 1)


def test_the_grid_lies_under_the_model_and_stays_out_of_pictures(desktop, tmp_path):
    with viewing(desktop, save_box(tmp_path / "box.glb", 1), "--margin", 0.2, orbit=(0, 30)) as program:
        program.wait_for_title("best")
        plain = program.grab()[:HEIGHT, :WIDTH]
        program.do("key g")
        wait_for(lambda: (program.grab()[:400, :WIDTH] != plain[:400]).any())
        shown = program.grab()[:HEIGHT, :WIDTH]
        picture = saved_picture(program, tmp_path / "box-1.png")

    expected = bn.render(
        tmp_path / "box.glb", size=(WIDTH, HEIGHT), orbit=(0, 30), margin=0.2, quality="best", passes=4
    )
    np.testing.assert_allclose(picture, expected.color, atol=1)
    assert (shown == plain)[picture[..., 3] == 255].all(), "the model hides the grid"
    rows, columns = np.nonzero(shown[..., 2] - shown[..., 0] > 40)  # The blue Z axis.
    x_axis = np.nonzero(shown[..., 0] - shown[..., 2] > 40)[0]
    camera = bn.Camera.perspective().orbit((0, 0, 0), 0, 30, 1)
    camera.frame(bn.load(tmp_path / "box.glb"), size=(WIDTH, HEIGHT), margin=0.2)
    below_middle = camera.project([(0, -0.5, 0)], (WIDTH, HEIGHT))[0]
    assert (columns.mean(), x_axis.mean()) == pytest.approx(below_middle, abs=1)
    assert rows.max() > np.nonzero(picture[..., 3])[0].max()


def test_the_axes_follow_the_camera(viewer):
    def place_of(hue):
        rows, columns = np.nonzero(area_of(viewer, hue)[-104:, :104])
        return (columns.mean() - 52, 52 - rows.mean()) if len(rows) else None

    assert place_of(BLUE) is None
    viewer.do("key a")
    wait_for(lambda: place_of(RED) == pytest.approx((32, 0), abs=4))
    viewer.drag((200, 240), (20, 240))  # The camera goes to +X, so +Z points left.
    wait_for(lambda: place_of(BLUE) == pytest.approx((-32, 0), abs=4))


def test_the_ground_is_that_of_render_and_refinement_can_be_off(desktop, tmp_path):
    model = save_box(tmp_path / "box.glb")
    with viewing(desktop, model, "--ground", "--margin", 0.2, orbit=(20, 30)) as program:
        program.wait_for_title("best")
        program.do("key r")
        program.wait_for_title("good")
        time.sleep(0.6)  # Twice the rest after which it would refine.
        assert "good" in program.title()
        grounded = saved_picture(program, tmp_path / "box-1.png")
        program.do("key c r")
        program.wait_for_title("best")
        bare = saved_picture(program, tmp_path / "box-2.png")
    options = {"size": (WIDTH, HEIGHT), "orbit": (20, 30), "margin": 0.2}
    np.testing.assert_allclose(grounded, bn.render(model, ground=True, **options).color, atol=1)
    np.testing.assert_allclose(bare, bn.render(model, quality="best", passes=4, **options).color, atol=1)


def test_edges_are_those_of_render_and_stay_out_of_a_saved_model(desktop, tmp_path):
    def shows_picture(**options):
        picture = bn.render(model, size=(WIDTH, HEIGHT), orbit=(20, 30), line_width=3, **options).color
        solid = picture[..., 3] == 255
        wait_for(lambda: np.abs(program.grab()[:HEIGHT, :WIDTH] - picture[..., :3])[solid].max() <= 1)

    model = save_box(tmp_path / "box.glb")
    with viewing(desktop, model, "--edges", 30, "--line-width", 3, orbit=(20, 30)) as program:
        program.do("key r")
        shows_picture(edges=30)
        program.drag((WIDTH + 80, 270), (WIDTH + 5, 270))  # The crease angle, to 0.
        shows_picture(edges="all")
        program.do("key e")
        shows_picture()
        program.do("key e ctrl+s")
        wait_for((tmp_path / "box-1.glb").exists)
    saved, original = (bn.render(path, size=64).color for path in (tmp_path / "box-1.glb", model))
    np.testing.assert_array_equal(saved, original)


def test_a_point_cloud_has_the_size_that_render_gives_it(desktop, tmp_path):
    points = np.random.default_rng(0).random((3000, 3)) * (1, 1, 0)
    bn.save(bn.Node(mesh=bn.Mesh(points, mode="points"), material=unlit(RED)), tmp_path / "a.glb")
    expected = bn.render(tmp_path / "a.glb", size=(WIDTH, HEIGHT), orbit=(0, 0)).color
    assert (expected[..., 3] == 255).sum() > 0.8 * 216**2
    with viewing(desktop, tmp_path / "a.glb") as program:
        program.do("key r")
        program.wait_for_title("good")
        np.testing.assert_allclose(saved_picture(program, tmp_path / "a-1.png"), expected, atol=1)


@pytest.mark.parametrize(("up", "hues"), [("y", (RED, BLUE)), ("z", (BLUE, RED))])
def test_the_up_axis_turns_the_model_as_the_option_does(desktop, tmp_path, up, hues):
    root = bn.Node(mesh=bn.Mesh.box(), material=unlit(RED))
    root.add(bn.Node(mesh=bn.Mesh.box((0.8, 0.01, 0.8)), material=unlit(BLUE), position=(0, -0.5, 0)))
    bn.save(root, tmp_path / "a.glb")
    with viewing(desktop, tmp_path / "a.glb", "--up", up) as program:
        wait_for(lambda: shows(program, hues[0]))
        program.do("key u")
        wait_for(lambda: shows(program, hues[1]))
        program.do("key ctrl+s")
        wait_for((tmp_path / "a-1.glb").exists)
    saved = bn.render(tmp_path / "a-1.glb", size=9, orbit=(0, 0)).color
    assert saved[4, 4, :3].tolist() == (255 * hues[1]).tolist()


def test_escape_closes_the_help_before_the_viewer(viewer):
    for opens in "key h", "key F1", f"mousemove {WIDTH + 170} 86 click 1":
        viewer.do(opens)
        wait_for(lambda: not shows(viewer, RED))
        viewer.do("key Escape")
        wait_for(lambda: shows(viewer, RED))


def test_the_view_controls_are_in_reach_in_a_small_window(viewer):
    def picture():
        return viewer.grab()[:200, :WIDTH]

    viewer.do(f"windowsize {viewer.window} {WIDTH + 320} 200")
    wait_for(lambda: area_of(viewer, RED)[100, 120])
    viewer.click(120, 100)
    wait_for(lambda: outline_in(viewer).any())
    viewer.do(f"mousemove {WIDTH + 200} 170 click --repeat 20 --delay 1 5")  # To the end of the material.
    viewer.click(WIDTH + 100, 17)  # The switch for the axes.
    wait_for(lambda: area_of(viewer, GREEN).any())
    viewer.click(WIDTH + 25, 109)  # The tab "View".
    viewer.drag((WIDTH + 80, 178), (WIDTH + 5, 178))  # The exposure, to its least.
    wait_for(lambda: picture()[100, 150].max() < 20)


def test_at_rest_it_shows_the_best_picture_and_sleeps(viewer, tmp_path):
    viewer.wait_for_title("best")
    expected = bn.render(tmp_path / "box.glb", size=(WIDTH, HEIGHT), orbit=(0, 0), quality="best", passes=4)
    np.testing.assert_allclose(saved_picture(viewer, tmp_path / "box-1.png"), expected.color, atol=1)

    def sleeps():
        before = viewer.cpu_seconds()
        time.sleep(1)
        return viewer.cpu_seconds() - before < 0.02

    wait_for(sleeps, patience=10)
    viewer.do("key Escape")
    assert (viewer.process.wait(60), viewer.process.stderr.read()) == (0, "")


def test_it_follows_the_file_and_outlasts_a_broken_one(viewer, tmp_path):
    (tmp_path / "box.glb").write_bytes(b"glTF, and then nothing")
    viewer.wait_for_title("(error)")
    assert shows(viewer, RED)
    save_box(tmp_path / "box.glb", BLUE)
    wait_for(lambda: shows(viewer, BLUE))
    assert "(error)" not in viewer.title()


def test_dropping_a_model_and_an_environment(viewer, tmp_path):
    viewer.drop(save_box(tmp_path / "a white one.glb", 1))
    viewer.wait_for_title("a white one.glb")
    Image.new("RGB", (8, 4), "blue").save(tmp_path / "sky.png")
    viewer.drop(tmp_path / "sky.png")
    wait_for(lambda: shows(viewer, BLUE))
    viewer.drop(tmp_path / "absent.glb")
    viewer.wait_for_title("a white one.glb (error)")


def test_a_picture_among_the_arguments_is_the_environment(desktop, tmp_path):
    Image.new("RGB", (8, 4), "blue").save(tmp_path / "sky.png")
    with viewing(desktop, save_box(tmp_path / "white.glb", 1), tmp_path / "sky.png") as viewer:
        wait_for(lambda: shows(viewer, BLUE))


def test_it_starts_empty_and_takes_a_dropped_folder(desktop, tmp_path):
    save_box(tmp_path / "a.glb"), save_box(tmp_path / "b.glb", BLUE)
    with viewing(desktop, None, folder=tmp_path) as program:
        program.wait_for_title("no model - empty")
        program.drag((200, 240), (20, 240))
        program.click(*MIDDLE)
        program.do("key f space g a e c u u p Right ctrl+s")
        program.wait_for_title("no model (error)")
        program.drop(tmp_path)
        program.wait_for_title("[1/2] a.glb - ")
        wait_for(lambda: area_of(program, RED).any())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.glb", "b.glb"]


def test_it_steps_through_files_and_folders(desktop, tmp_path):
    (tmp_path / "more" / "deep").mkdir(parents=True)
    for name in "broken.glb", "notes.txt", "._litter.glb":
        (tmp_path / "more" / name).write_text("no model")
    save_box(tmp_path / "more" / "deep" / "blue.glb", BLUE)
    with viewing(desktop, save_box(tmp_path / "red.glb"), tmp_path / "more") as program:
        program.wait_for_title("[1/3] red.glb - ")
        program.do("key Right")
        program.wait_for_title("[2/3] red.glb (error)")
        program.click(WIDTH + 44, 17)  # The button for the next file.
        program.wait_for_title("[3/3] blue.glb - best")
        assert shows(program, BLUE), "the title tells of the new model's picture"
        program.do("key Right")
        wait_for(lambda: shows(program, RED))
        program.do("key Left")
        wait_for(lambda: shows(program, BLUE))


@contextmanager
def held_back(path):
    """A lease makes any other process that opens the file wait."""
    before = signal.signal(signal.SIGIO, signal.SIG_IGN)
    try:
        with open(path, "r+b") as file:
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            yield
    finally:
        signal.signal(signal.SIGIO, before)


def test_the_window_works_during_a_load(viewer, tmp_path):
    with held_back(save_box(tmp_path / "slow.glb", BLUE)):
        viewer.drop(tmp_path / "slow.glb")
        viewer.wait_for_title("box.glb - loading")
        viewer.drag((200, 240), (20, 240))
        wait_for(lambda: shows(viewer, GREEN))
        assert "box.glb - loading" in viewer.title()
    wait_for(lambda: area_of(viewer, BLUE).any())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["box.glb", "absent.glb"], "absent.glb: No such file"),
        (["empty"], "empty holds no model"),
        (["broken.glb"], "broken.glb: "),
        (["box.glb", "--animation", "Run"], "Run"),
    ],
)
def test_bad_input_ends_it_with_the_cause(desktop, tmp_path, arguments, cause):
    save_box(tmp_path / "box.glb")
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken.glb").write_text("no model")
    result = run("view", *arguments, env=desktop, cwd=tmp_path, timeout=120)
    assert result.returncode == 1
    assert cause in result.stderr


def test_resizing_keeps_the_model_in_the_middle(viewer):
    viewer.do(f"windowsize {viewer.window} {600 + 320} {HEIGHT}")
    wait_for(lambda: np.nonzero(area_of(viewer, RED, 600))[1].mean() == pytest.approx(300, abs=2))


def test_a_dense_display_gets_more_pixels(desktop, tmp_path):
    display = Display(desktop["DISPLAY"])
    display.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi: 192\n")
    display.sync()
    try:
        with viewing(desktop, save_box(tmp_path / "box.glb")) as program:
            wait_for(lambda: "starting" not in program.wait_for_title("box.glb"))
            program.do("key p")
            wait_for((tmp_path / "box-1.png").exists)
    finally:
        display.screen().root.delete_property(Xatom.RESOURCE_MANAGER)
        display.sync()
        display.close()
    with Image.open(tmp_path / "box-1.png") as picture:
        assert picture.size == (2 * WIDTH, 2 * HEIGHT)


def test_an_animation_plays(desktop, tmp_path):
    file = GltfFile()
    file.animate(
        "/materials/0/pbrMetallicRoughness/baseColorFactor",
        [0, 1, 2],
        [(*RED, 1), (*BLUE, 1), (*RED, 1)],
        "STEP",
    )
    (tmp_path / "a.glb").write_bytes(file.glb())
    with viewing(desktop, tmp_path / "a.glb", "--animation", 0) as program:
        for hue in RED, BLUE, RED:
            wait_for(lambda hue=hue: shows(program, hue))


@pytest.mark.parametrize("options", [(), ("--animation", 0)])
def test_the_framing_holds_the_whole_motion_and_space_plays_the_first(desktop, tmp_path, options):
    def span():
        columns = np.nonzero(area_of(program, RED))[1]
        return (columns.min(), columns.max()) if len(columns) else (-1, -1)

    file = GltfFile()
    file.material["pbrMetallicRoughness"]["baseColorFactor"] = (*RED, 1)
    file.animate("translation", [0, 0.5, 1], [(0, 0, 0), (8, 0, 0), (0, 0, 0)], "STEP")
    file.animate("translation", [0, 1], [(0, 0, 0), (0, 50, 0)])
    (tmp_path / "a.glb").write_bytes(file.glb())
    with viewing(desktop, tmp_path / "a.glb", *options) as program:
        wait_for(lambda: area_of(program, RED).any())
        if not options:
            program.do("key space")
        # The motion is five squares wide, and has a margin of 12 pixels on each side.
        for place in (185, 227), (12, 54):
            wait_for(lambda place=place: span() == pytest.approx(place, abs=1))


@pytest.mark.parametrize("variant", ["blue", 1])
def test_a_variant_is_chosen_by_name_or_number(desktop, tmp_path, variant):
    file = GltfFile()
    blue = file.add("materials", {**file.material, "pbrMetallicRoughness": {"baseColorFactor": (*BLUE, 1)}})
    file["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "white"}, {"name": "blue"}]}}
    mappings = [{"material": blue, "variants": [1]}]
    file.primitive["extensions"] = {"KHR_materials_variants": {"mappings": mappings}}
    (tmp_path / "a.glb").write_bytes(file.glb())
    with viewing(desktop, tmp_path / "a.glb", "--variant", variant) as program:
        wait_for(lambda: shows(program, BLUE))


SCENE = """
import burnish as bn
scene = bn.Scene()
ball = scene.add(bn.Node(mesh=bn.Mesh.sphere()).set_state(bn.presets.flat((1, 0, 0))))
camera = bn.Camera.perspective().frame(scene, size=(240, 480))
"""


@pytest.mark.parametrize(
    ("argument", "title"),
    [
        ("", "no model - empty"),
        ("'.'", "[1/2] a.glb - "),
        ("[Path('b.glb'), 'a.glb']", "[1/2] b.glb - "),
        ("Path('b.glb').read_bytes()", "scene - "),
    ],
)
def test_python_views_nothing_a_folder_a_list_or_bytes(desktop, tmp_path, argument, title):
    save_box(tmp_path / "a.glb"), save_box(tmp_path / "b.glb")
    script = f"import burnish as bn; from pathlib import Path; bn.view({argument})"
    with started(desktop, sys.executable, "-c", script, cwd=tmp_path) as program:
        program.wait_for_title(title)
        program.do("key Escape")
        assert (program.process.wait(60), program.process.stderr.read()) == (0, "")


@pytest.mark.parametrize("argument", [3, ["a.glb", 3], [bn.Node()]])
def test_python_refuses_to_view_what_is_no_path(argument):
    with pytest.raises(TypeError, match="PathLike"):
        bn.view(argument)


def test_a_script_reads_keys_and_mouse(desktop):
    script = """
with bn.Window((240, 480)) as window:
    while window.show(scene, camera):
        if "space" in window.pressed:
            ball.material.base_color = (0, 0, 1)
        if "mouse_left" in window.pressed:
            print(*window.mouse, sorted(window.keys - {"mouse_left"}), window.size)
            window.close()
"""
    with started(desktop, sys.executable, "-c", SCENE + script) as program:
        wait_for(lambda: shows(program, RED))
        program.do("key space")
        wait_for(lambda: shows(program, BLUE))
        program.do("keydown Left mousemove 30 40 click 1 sleep 0.5 keyup Left")
        assert program.process.communicate(timeout=60) == ("30.0 40.0 ['left'] (240, 480)\n", "")


@pytest.mark.parametrize(
    "script",
    [
        "window = bn.Window((240, 480))\nwhile window.show(scene, camera): pass",
        "ball.add_effect(bn.Effect('broken', surface='nonsense'))\nbn.view(scene, size=(240, 480))",
    ],
)
def test_ctrl_c_ends_a_window(desktop, script):
    # A shell's background jobs, and all that they start, ignore the signal.
    as_on_a_terminal = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with started(desktop, sys.executable, "-c", as_on_a_terminal + SCENE + script) as program:
        wait_for(lambda: shows(program, RED))
        program.process.send_signal(signal.SIGINT)
        assert program.process.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")


@pytest.mark.parametrize("display", [{}, {"DISPLAY": "no display"}])
def test_without_a_display_the_error_points_to_render(tmp_path, display):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    result = run("view", save_box(tmp_path / "box.glb"), env=environment | display)
    assert result.returncode == 1
    assert "no display" in result.stderr
    assert "`render`" in result.stderr


def test_rendering_off_screen_loads_no_glfw(desktop):
    script = SCENE + "bn.render(scene, size=8); print(open('/proc/self/maps').read())"
    assert "glfw" not in subprocess.check_output([sys.executable, "-c", script], env=desktop, text=True)
