"""The options with which a shop draws its products."""

import numpy as np
import pytest
from helpers import run, to_bytes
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
