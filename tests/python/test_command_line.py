import json
import os
import subprocess
import sys

import numpy as np
import pytest
from gltf_file import GltfFile
from helpers import ROOT, middle, run
from PIL import Image

import burnish as bn


@pytest.fixture
def model(tmp_path):
    file = GltfFile()
    file.material["pbrMetallicRoughness"]["baseColorFactor"] = [1, 0, 0, 1]
    file.material["name"] = "red\x1b[2J"
    file.animate("translation", [0, 1], [(0, 0, 0), (9, 0, 0)], name="leave")
    file["cameras"] = [
        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}}
    ]
    file["scenes"][0]["nodes"].append(
        file.add("nodes", {"name": "close", "camera": 0, "translation": [0, 0, 1]})
    )
    path = tmp_path / "models" / "my square.glb"
    path.parent.mkdir()
    path.write_bytes(file.glb())
    return path


def draw(model, *options, warning=None):
    result = run("render", model, "-o", model.with_name("out.png"), *options)
    assert (result.returncode, result.stderr.count("\n")) == (0, 1 if warning else 0)
    assert (warning or "") in result.stderr
    return np.asarray(Image.open(model.with_name("out.png")))


def test_with_no_options_it_writes_the_models_name_here(model, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    assert run("render", model, cwd=tmp_path, env=environment).returncode == 0
    picture = np.asarray(Image.open(tmp_path / "my square.png"))
    np.testing.assert_array_equal(picture, bn.render(model).color)
    assert (picture.shape, middle(picture).tolist()) == ((512, 512, 4), [255, 0, 0, 255])


def test_eye_target_and_fov_place_the_camera(model):
    picture = draw(
        model, "--size", "80x40", "--eye=-1,0,2", "--target=-1,0,0", "--fov", 90, "--background", "#0000ff"
    )
    expected = np.full((40, 80, 4), (0, 0, 255, 255))
    expected[10:30, 40:60] = (255, 0, 0, 255)
    np.testing.assert_array_equal(picture, expected)


@pytest.mark.parametrize("camera", ["close", "0"])
def test_a_camera_of_the_file_and_an_animation(model, camera):
    assert draw(model, "--size", 8, "--camera", camera)[..., 3].all()
    options = "--size", 8, "--camera", camera, "--animation", "leave", "--time", 1
    assert not draw(model, *options, warning="outside the camera's view")[..., 3].any()


def test_orbit_looks_from_that_side(model):
    assert not draw(model, "--size", 8, "--orbit=-170,0", warning="backs of faces")[..., 3].any()


@pytest.mark.parametrize(
    "options",
    [
        ["--size", "0"],
        ["--size", "8x"],
        ["--size", "big"],
        ["--quality", "superb"],
        ["--device", "tpu"],
        ["--eye=1,2"],
        ["--eye=1,2,nan"],
        ["--target=0,0,0"],
        ["--eye=0,0,1", "--orbit=0,0"],
        ["--fov", "180"],
        ["--margin", "0.5"],
        ["--margin", "0.1", "--eye=0,0,1"],
        ["--environment-intensity=-1"],
        ["--turn", "table"],
        ["--fps", "0"],
        ["-o", "still.mp4"],
        ["--exposure=-1"],
        ["--background", "bluish"],
        ["-o", "picture.tiff"],
        ["--no-such-option"],
    ],
)
def test_wrong_usage_exits_with_2(model, tmp_path, options):
    result = run("render", model, *options, cwd=tmp_path)
    assert result.returncode == 2
    assert options[0].split("=")[0].lstrip("-") in result.stderr
    assert not list(tmp_path.glob("*.*"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--camera", "wide"], "'close'"), (["--variant", "blue"], "has none"), (["--size", "99999"], "size")],
)
def test_a_failure_is_one_line_that_names_the_file(model, tmp_path, options, cause):
    result = run("render", model, *options, cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert model.name in result.stderr


def test_a_bad_file_does_not_stop_the_others(model, tmp_path):
    (tmp_path / "broken.glb").write_text("glTF")
    result = run("render", "broken.glb", "absent.glb", model, "-o", "pictures/", "--size", 8, cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 2)
    assert [file.name for file in (tmp_path / "pictures").iterdir()] == ["my square.png"]


def test_info(model):
    report = json.loads(run("info", model, "--json").stdout)
    assert report["counts"] == {"nodes": 5, "meshes": 1, "vertices": 4, "triangles": 2, "skins": 0}
    assert report["bounds"] == {"min": [-1, -1, 0], "max": [1, 1, 0]}
    assert report["animations"] == [{"name": "leave", "duration": 1}]
    assert report["materials"][0]["name"] == "red\x1b[2J"
    plain = run("info", model).stdout
    assert "triangles 2" in plain
    assert "\x1b" not in plain


def test_doctor_tries_each_device():
    result = run("doctor")
    assert result.returncode == 0
    assert "cpu: llvmpipe" in result.stdout
    assert "test frame: ok" in result.stdout
    assert "best quality: ok" in result.stdout
    assert ("MIG" in result.stdout) == ("gpu:0" not in result.stdout)


def test_doctor_names_the_package_when_there_is_no_driver(tmp_path):
    result = run("doctor", env={**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")})
    assert result.returncode == 1
    assert "libegl-mesa0" in result.stdout


def test_python_runs_the_same_command():
    assert (
        subprocess.check_output([sys.executable, "-m", "burnish", "--version"], text=True)
        == f"burnish {bn.__version__}\n"
    )


def test_the_sample_of_materials_draws(tmp_path):
    subprocess.run(
        [sys.executable, ROOT / "samples" / "python" / "materials.py", tmp_path / "a.png"], check=True
    )
    red, green, blue = np.asarray(Image.open(tmp_path / "a.png"))[..., :3].astype(int).T
    assert ((red > green) & (green > blue + 40)).mean() > 0.01, "it has no gold"


def test_ground_and_tone_mapping_reach_the_picture(tmp_path):
    bn.save(
        bn.Node(
            mesh=bn.Mesh.sphere(), material=bn.PbrMaterial(base_color=0, specular_factor=0, emissive=0.5)
        ),
        tmp_path / "a.glb",
    )
    run("render", "a.glb", "--size", 32, "--ground", "--passes", 2, "--tone-mapping", "none", cwd=tmp_path)
    picture = np.asarray(Image.open(tmp_path / "a.png"))
    assert picture[16, 16].tolist() == [188, 188, 188, 255], "half of white, in sRGB"
    assert picture[picture[..., 0] == 0, 3].max() > 20, "the shadow"
