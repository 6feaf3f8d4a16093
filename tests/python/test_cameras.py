"""What a camera takes in: its planes, its aspect ratio and its framing."""

import numpy as np
import pytest
from gltf_file import GltfFile
from helpers import matte, quad, scene_of

import burnish as bn


@pytest.mark.parametrize("method", ["raster", "rays"])
@pytest.mark.parametrize("distance", [0.01, 1.5, 20])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_very_far_object_does_not_clip_a_close_one(renderer, method, distance, side):
    card = bn.Node(mesh=quad(0.1 * distance), position=(0, 0, -distance))
    moon = bn.Node(mesh=bn.Mesh.box(4e7), position=(0, 1e8, side * 3.7e8))
    frame = renderer.render(scene_of(card, moon), bn.Camera.perspective(), 33, outputs="depth", method=method)
    assert frame.depth[16, 16] == pytest.approx(distance, rel=1e-3)
    assert frame.depth[5, 16] == pytest.approx(3.5e8 if side < 0 else 0, rel=1e-3)


FAR = {"position": (0, -100, 0)}


def with_alphas(node, *alphas):
    return node.set_texture("modulate", bn.Texture(np.array([[(1.0, 1, 1, alpha) for alpha in alphas]])))


def far_card(mode, alpha=1.0, **arrays):
    return bn.Node(mesh=quad(**arrays), material=matte((1, 1, 1, alpha), alpha_mode=mode), **FAR)


def collapsed_skin():
    file = GltfFile()
    file.attributes["JOINTS_0"] = file.accessor(np.zeros((4, 4)), np.uint16)
    file.attributes["WEIGHTS_0"] = file.accessor(np.tile((1, 0, 0, 0), (4, 1)))
    file["skins"] = [{"joints": [1]}]
    file["nodes"] = [{"mesh": 0, "skin": 0}, {"scale": [0, 0, 0], "translation": [0, -100, 0]}]
    file["scenes"][0]["nodes"].append(1)
    return file.load()


UNSEEN = {
    "clear": lambda: far_card("blend", 0),
    "below its cutoff": lambda: with_alphas(far_card("mask", 0.8), 0.2, 0.6),
    "clear map": lambda: with_alphas(far_card("blend"), 0, 0),
    "clear vertices": lambda: far_card("blend", colors=np.zeros((4, 4))),
    "faded": lambda: far_card("opaque").set_attrib(bn.ColorScaleAttrib((1, 1, 1, 0))),
    "a point": lambda: bn.Node(mesh=bn.Mesh.box(), scale=0, **FAR),
    "a line": lambda: bn.Node(mesh=bn.Mesh.box(), scale=(0, 1, 0), **FAR),
    "degenerate": lambda: bn.Node(mesh=bn.Mesh([(0, 0, 0), (1, 0, 0), (2, 0, 0)]), **FAR),
    "collapsed joint": collapsed_skin,
}
SEEN = {
    "opaque, whatever its alpha": lambda: far_card("opaque", 0),
    "faint": lambda: far_card("blend", 0.01),
    "one solid texel": lambda: with_alphas(far_card("mask"), 0, 0.6),
    "flattened": lambda: bn.Node(mesh=bn.Mesh.box(), scale=(1, 1, 0), **FAR),
    "with an effect": lambda: far_card("blend", 0).add_effect(bn.effects.rim()),
    "points": lambda: bn.Node(mesh=bn.Mesh([(0, 0, 0)], mode="points"), **FAR),
}


def framed_eye(*nodes):
    return bn.Camera.perspective().frame(scene_of(*nodes)).position


@pytest.mark.parametrize("kind", UNSEEN)
def test_framing_ignores_what_cannot_draw_a_pixel(renderer, kind):
    alone = framed_eye(bn.Node(mesh=quad()))
    assert framed_eye(bn.Node(mesh=quad()), UNSEEN[kind]()) == pytest.approx(alone)
    camera = bn.Camera.perspective(position=(0.3, -99.6, 4))
    assert not renderer.render(scene_of(UNSEEN[kind]()), camera, 16).color[..., 3].any()


@pytest.mark.parametrize("kind", SEEN)
def test_framing_keeps_what_can(kind):
    assert framed_eye(bn.Node(mesh=quad()), SEEN[kind]())[2] > 100


def test_a_subject_that_has_yet_to_fade_in_is_framed():
    assert framed_eye(far_card("blend", 0)) == pytest.approx(framed_eye(far_card("blend")))


def test_a_turntable_ignores_it_too():
    def views(*others):
        return bn.render(
            scene_of(bn.Node(mesh=bn.Mesh.box()), *others), size=16, turntable=2, outputs="depth"
        )

    assert views(UNSEEN["clear"]()).depth == pytest.approx(views().depth, rel=1e-4)


def test_the_empty_start_of_a_fade_in_does_not_widen_its_sequence():
    def last_frame(with_collider):
        file = GltfFile()
        file.animate("scale", [0, 1], [(0, 0, 0), (2, 2, 2)])
        if with_collider:
            file["scenes"][0]["nodes"].append(
                file.add("nodes", {"mesh": 0, "scale": [0] * 3, "translation": [50, 0, 0]})
            )
        return bn.render(file.glb(), size=16, animation=0, frames=2).color[1]

    assert np.array_equal(last_frame(True), last_frame(False))


def wide_camera_file(kind):
    """The square is stretched to fill the camera's view, which is 4 m by 2 m."""
    file = GltfFile()
    file["nodes"][0]["scale"] = [2, 1, 1]
    lens = (
        {"yfov": 2 * np.arctan(1 / 3), "aspectRatio": 2} if kind == "perspective" else {"xmag": 2, "ymag": 1}
    )
    file["cameras"] = [{"type": kind, kind: {"znear": 0.1, "zfar": 9, **lens}}]
    file["scenes"][0]["nodes"].append(file.add("nodes", {"camera": 0, "translation": [0, 0, 3]}))
    return file


@pytest.mark.parametrize("kind", ["perspective", "orthographic"])
@pytest.mark.parametrize(("size", "margins"), [((16, 16), (4, 0)), ((16, 8), (0, 0)), ((24, 8), (0, 4))])
def test_a_camera_of_a_file_is_never_cropped(renderer, kind, size, margins):
    model = wide_camera_file(kind).load()
    covered = renderer.render(scene_of(model), model.cameras[0], size, outputs="id").id > 0
    assert np.array_equal(covered, np.pad(np.ones((8, 16), bool), np.transpose([margins] * 2)))


def test_a_picture_may_take_the_shape_of_its_camera():
    model = wide_camera_file("perspective").load()
    assert model.cameras[0].intrinsics(16)[0, 0] == pytest.approx(12)
    ids = bn.render(model, camera=0, size="camera", outputs="id").id
    assert (ids.shape, ids.all()) == ((512, 1024), True)
    with pytest.raises(ValueError, match="needs a camera"):
        bn.render(model, size="camera")
    with pytest.raises(ValueError, match="size must be"):
        bn.render(model, size="large")
