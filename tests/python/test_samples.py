"""The samples run as programs, and show their subjects where they belong."""

import subprocess
import sys

import pytest
from helpers import ROOT

import burnish as bn


@pytest.fixture(params=["good", "best"])
def draw(request, tmp_path):
    def run_sample(name):
        path = tmp_path / f"{name}.png"
        options = ["--width", "60", "--passes", "2", "--quality", request.param]
        subprocess.run([sys.executable, ROOT / "samples/python" / f"{name}.py", path, *options], check=True)
        return bn.Texture.load(path).pixels[..., :3].astype(float)

    return run_sample


def test_the_sun_warms_the_wall_of_the_room(draw):
    picture = draw("room")
    assert picture.shape == (40, 60, 3)
    red, _, blue = picture[13:15, 20:22].mean(axis=(0, 1))
    assert red > 200
    assert red > blue


def test_the_bottle_has_a_pale_label_on_green_glass(draw):
    picture = draw("wine")
    assert picture.shape == (75, 60, 3)
    glass = picture[26:33, 17:24].mean(axis=(0, 1))
    label = picture[40:53, 16:24].mean(axis=(0, 1))
    assert glass.argmax() == 1
    assert label[2] > 1.5 * glass[2]


def test_the_kettle_has_a_black_handle_on_a_pale_ground(draw):
    picture = draw("kettle")
    assert picture.shape == (45, 60, 3)
    assert picture[0, 0] == pytest.approx((244, 242, 238), abs=3)
    assert picture[3:9, 26:38].min() < 90


def figure(name, tmp_path):
    subprocess.run([sys.executable, ROOT / "samples/python" / f"{name}.py", tmp_path / "a.png"], check=True)
    return bn.Texture.load(tmp_path / "a.png").pixels[..., :3].astype(int)


def test_the_flange_has_its_creases_and_no_other_edges(tmp_path):
    is_dark = figure("cad_part", tmp_path).max(axis=-1) < 60
    assert 0.005 < is_dark.mean() < 0.03


def test_the_point_cloud_has_a_red_route_over_closed_ground(tmp_path):
    picture = figure("point_cloud", tmp_path)
    assert (picture == (0xB3, 0x12, 0x2B)).all(axis=-1).sum() > 1000
    assert (picture[200:300, 350:750] == 255).all(axis=-1).mean() < 0.01
