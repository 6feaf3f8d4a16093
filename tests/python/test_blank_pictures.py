"""A blank picture warns, with its cause. Any other warning fails a test."""

import json

import pytest
from gltf_file import GltfFile
from helpers import matte, quad, run, scene_of, unlit

import burnish as bn


def card(**keywords):
    return bn.Node(mesh=quad(), **keywords)


def with_a_stray_part():
    return scene_of(bn.Node(mesh=bn.Mesh.sphere()), bn.Node(mesh=quad(0.001), position=(2000, 0, 0)))


AWAY = {"eye": (0, 0, 5), "target": (0, 0, 9)}
CAUSES = [
    (bn.Node, {}, "there is no mesh"),
    (lambda: card(visible=False), {}, "every mesh is hidden"),
    (lambda: card(material=matte((1, 1, 1, 0), alpha_mode="blend")), {}, "wholly transparent"),
    (lambda: card(material=matte()), {"orbit": (180, 0)}, "backs of faces"),
    (card, {"orbit": (180, 0), "outputs": "depth"}, "backs of faces"),
    (card, {"camera": bn.Camera.perspective(near=0.1, far=2, position=(0, 0, 5))}, "near or far plane"),
    (card, AWAY, "outside the camera's view"),
    (card, AWAY | {"background": "environment"}, "outside the camera's view"),
    (card, AWAY | {"turntable": 2, "outputs": "triangle", "target": (0, 9, 9)}, "outside the camera's view"),
    (card, {"eye": (0, 0, 200)}, "too small"),
    (with_a_stray_part, {}, "a stray part makes it 2001 m across"),
    (card, {"environment": None, "background": "black"}, "no light"),
    (lambda: card(material=unlit()), {"background": "white"}, "colour of the background"),
]


@pytest.mark.parametrize(("make", "options", "cause"), CAUSES)
def test_the_cause_is_named(make, options, cause):
    with pytest.warns(bn.PictureWarning, match=cause) as caught:
        bn.render(make(), size=(300, 200), quality="fast", **options)
    assert len(caught) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"eye": (0, 0, 0.5)},
        {"eye": (0, 0, 0.5), "background": "white"},
        {"background": "environment"},
        {"outputs": "metallic"},
        {"orbit": (180, 0), "turntable": 2},
    ],
)
def test_a_picture_that_shows_the_model_does_not_warn(options, recwarn):
    bn.render(card(material=unlit("red")), size=32, **options)
    assert not recwarn.list


def test_the_report_of_a_folder_has_the_warning(tmp_path):
    file = GltfFile()
    file["scenes"].insert(0, {"name": "empty"})
    (tmp_path / "a.glb").write_bytes(file.glb())
    result = run("render", tmp_path, "-o", tmp_path / "out", "--size", 8)
    assert (result.returncode, "warning" in result.stderr) == (0, True)
    (warning,) = json.loads((tmp_path / "out" / "report.jsonl").read_text())["warnings"]
    assert "the file has 2 scenes" in warning
