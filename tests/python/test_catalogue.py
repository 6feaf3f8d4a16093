"""The options with which a shop draws its products."""

import json

import numpy as np
import pytest
from helpers import difference, matte, middle, run, scene_of, to_bytes
from PIL import Image, ImageColor

import burnish as bn


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def draw(model, *options, output="out.png"):
    path = model.with_name(output)
    result = run("render", model, "-o", path, *options)
    assert (result.returncode, result.stderr) == (0, "")
    return path


@pytest.fixture
def ball(tmp_path):
    bn.save(bn.Node(mesh=bn.Mesh.sphere(0.5, 64)), tmp_path / "ball.glb")
    return tmp_path / "ball.glb"


def test_each_css_name_has_its_colour():
    for name in list(ImageColor.colormap):
        linear = bn.PbrMaterial(base_color=name.title()).base_color
        assert to_bytes(linear[:3]) == pytest.approx(ImageColor.getrgb(name), abs=0.01), name
    with pytest.raises(ValueError, match="'bluish' is not a colour"):
        bn.PbrMaterial(base_color="bluish")


def test_a_background_may_be_named(ball):
    assert pixels(draw(ball, "--size", 16, "--background", "teal"))[0, 0].tolist() == [0, 128, 128, 255]


@pytest.mark.parametrize("frames", [(), ("--turntable", 1)])
def test_the_margin_stays_empty(ball, frames):
    picture = pixels(draw(ball, "--size", 100, "--margin", 0.25, *frames, output="out.webp"))
    assert np.flatnonzero(picture[..., 3].max(axis=0) > 127)[[0, -1]] == pytest.approx([25, 74], abs=1)


def test_the_environment_turns_and_dims_and_is_left_as_it_was():
    sky = np.zeros((16, 32, 3))
    sky[:, :16] = 1  # The half toward -Z.
    environment = bn.Environment(sky)
    wall = bn.Node(mesh=bn.Mesh.box(), material=matte())

    def nits(**options):
        frame = bn.render(wall, size=5, orbit=(0, 0), environment=environment, outputs="radiance", **options)
        return middle(frame.radiance)[0]

    assert nits() == pytest.approx(0, abs=0.03)
    assert nits(environment_rotation=180, environment_intensity=3) == pytest.approx(3, rel=0.03)
    assert (environment.rotation, environment.intensity) == (0, 1)


def test_the_lights_of_a_file_can_be_left_out(ball):
    lit = ball.with_name("lit.glb")
    bn.save(
        scene_of(bn.Node(mesh=bn.Mesh.sphere(0.5, 64)), bn.DirectionalLight(color="red", intensity=900)), lit
    )
    expected = pixels(draw(ball, "--size", 16))
    assert difference(pixels(draw(lit, "--size", 16)), expected) > 10
    assert np.array_equal(pixels(draw(lit, "--size", 16, "--no-lights")), expected)
    model = bn.load(lit)
    assert np.array_equal(bn.render(model, size=16, lights=False).color, expected)
    assert model.lights[0].visible


def test_a_model_that_turns_is_as_one_turned_by_hand():
    chrome = bn.PbrMaterial(metallic=1, roughness=0.3)
    node = bn.Node(mesh=bn.Mesh.box((1, 0.5, 0.7)), material=chrome)
    options = {"size": 32, "eye": (0, 1, 2), "target": (0, 0, 0), "background": "environment"}
    turned, orbited = (
        bn.render(node, turntable=3, turn=turn, **options).color[1] for turn in ("model", "camera")
    )
    by_hand = bn.render(node.set_euler(-120), **options).color
    assert difference(turned, by_hand) < 0.3
    assert difference(orbited, by_hand) > 3


@pytest.mark.parametrize(
    "option",
    [
        ("--margin", 0.2),
        ("--environment-rotation", 40),
        ("--environment-intensity", 2),
        ("--no-lights",),
        ("--turn", "model"),
    ],
)
def test_a_folder_is_drawn_again_for_another_option(ball, option):
    def settings(*options):
        out = ball.with_name("out")
        assert run("render", ball.parent, "-o", out, "--size", 8, "--turntable", 1, *options).returncode == 0
        return json.loads((out / "report.jsonl").read_text())["settings"]

    assert settings() != settings(*option)
