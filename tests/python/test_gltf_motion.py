"""Animations, skins and morph targets, against the formulas of glTF 2.0, appendix C and section 3.7."""

import copy

import numpy as np
import pytest
from gltf_file import CORNERS, GltfFile, data_uri, encode, leaves
from helpers import color, front_camera, middle, radiance, scene_of, unit

import burnish as bn

KEYS = np.array([0.5, 1.0, 3.0])
MOMENTS = [-1, 0.5, 0.6, 1.0, 1.7, 2.999, 3.0, 9]


def slerp(a, b, t):
    angle = np.arccos(abs(a @ b))
    return (np.sin(angle * (1 - t)) * a + np.sign(a @ b) * np.sin(angle * t) * b) / np.sin(angle)


def specification_value(interpolation, values, time, is_rotation):
    """`values` holds an in-tangent, a value and an out-tangent for each key."""
    if time <= KEYS[0] or time >= KEYS[-1]:
        return values[0 if time <= KEYS[0] else -1, 1]
    k = np.searchsorted(KEYS, time, side="right") - 1
    span = KEYS[k + 1] - KEYS[k]
    t = (time - KEYS[k]) / span
    (_, start, leaving), (arriving, end, _) = values[k], values[k + 1]
    if interpolation == "STEP":
        return start
    if interpolation == "LINEAR":
        return slerp(start, end, t) if is_rotation else (1 - t) * start + t * end
    value = (
        (2 * t**3 - 3 * t**2 + 1) * start
        + span * (t**3 - 2 * t**2 + t) * leaving
        + (3 * t**2 - 2 * t**3) * end
        + span * (t**3 - t**2) * arriving
    )
    return unit(value) if is_rotation else value


@pytest.fixture
def file():
    return GltfFile()


@pytest.mark.parametrize("interpolation", ["STEP", "LINEAR", "CUBICSPLINE"])
@pytest.mark.parametrize(
    ("path", "width", "name"),
    [
        ("translation", 3, "position"),
        ("rotation", 4, "rotation"),
        ("scale", 3, "scale"),
        ("weights", 2, "morph_weights"),
    ],
)
def test_interpolation(file, interpolation, path, width, name):
    values = np.random.default_rng(6).normal(size=(3, 3, width))
    if path == "rotation":
        values[:, 1] = unit(values[:, 1])
        values[1, 1] *= -np.sign(values[0, 1] @ values[1, 1])  # The first span must take the shorter way.
    stored = values if interpolation == "CUBICSPLINE" else values[:, 1]
    file.primitive["targets"] = [{"POSITION": 0}] * 2
    file.animate(
        path, KEYS, stored.reshape(-1) if path == "weights" else stored.reshape(-1, width), interpolation
    )
    model = file.load()
    node = leaves(model)[0] if path == "weights" else model.children[0]
    assert model.animations[0].duration == 3
    for time in MOMENTS:
        model.pose(0, time)
        expected = specification_value(interpolation, values, time, path == "rotation")
        actual = getattr(node, name)
        np.testing.assert_allclose(
            actual * (np.sign(actual @ expected) if path == "rotation" else 1), expected, atol=1e-5
        )


def test_rotations_may_be_normalised_integers(file):
    file.animate("rotation", [0], [(0, -128, 0, 127)], dtype=np.int8, normalized=True)
    np.testing.assert_allclose(file.load().pose(0, 0).children[0].rotation, unit([0, -1, 0, 1]), atol=1e-6)


def test_a_pose_does_not_depend_on_the_one_before(file):
    file["nodes"][0].update(translation=[7, 0, 0])
    file.animate("translation", [0], [(1, 2, 3)], name="move")
    file.animate("scale", [0], [(2, 2, 2)], name="grow")
    model = file.load()
    node = model.children[0]
    assert node.position.tolist() == [7, 0, 0]
    model.pose("move", 0).pose(model.animations[1], 0)
    assert (node.position.tolist(), node.scale.tolist()) == ([7, 0, 0], [2, 2, 2])
    assert model.pose(None).children[0].scale.tolist() == [1, 1, 1]
    with pytest.raises(KeyError, match="0 'move', 1 'grow'"):
        model.pose("dance", 0)


def test_pointers_drive_materials_lights_cameras_and_visibility(file):
    file["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]
    file["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}
    file["nodes"][0].update(camera=0, extensions={"KHR_lights_punctual": {"light": 0}})
    file.primitive["targets"] = [{"POSITION": 0}] * 2
    cases = [
        (
            "/materials/0/pbrMetallicRoughness/roughnessFactor",
            [0, 0.5],
            lambda m: m.materials[0].roughness,
            0.25,
        ),
        (
            "/materials/0/emissiveFactor",
            [(0, 0, 0), (1, 0, 0.5)],
            lambda m: m.materials[0].emissive,
            (0.5, 0, 0.25),
        ),
        ("/extensions/KHR_lights_punctual/lights/0/intensity", [10, 30], lambda m: m.lights[0].intensity, 20),
        ("/cameras/0/perspective/yfov", [np.pi / 4, np.pi / 2], lambda m: m.cameras[0].fov_y, 67.5),
        ("/meshes/0/weights", [0, 1, 1, 0], lambda m: leaves(m)[0].morph_weights, (0.5, 0.5)),
        ("/nodes/0/weights/1", [0, 1], lambda m: leaves(m)[0].morph_weights, (0, 0.5)),
    ]
    for pointer, values, _, _ in cases:
        file.animate(pointer, [0, 2], values)
    file.animate(
        "/nodes/0/extensions/KHR_node_visibility/visible", [0, 2], [0, 1], "STEP", np.uint8, name="blink"
    )
    model = file.load()
    for index, (pointer, _, read, expected) in enumerate(cases):
        np.testing.assert_allclose(read(model.pose(index, 1)), expected, rtol=1e-6, err_msg=pointer)
    assert [model.pose("blink", time).bounds() is None for time in (1, 2)] == [True, False]

    bn.render(model, size=2, animation=0, time=1)
    assert model.materials[0].roughness == 1


def test_an_animated_uv_transform_compiles_nothing(renderer, file):
    file.paint(data_uri(encode([[(255, 0, 0), (0, 255, 0)]])))
    file.material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = {"KHR_texture_transform": {}}
    file.animate(
        "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset",
        [0, 1],
        [(0, 0), (1, 0)],
    )
    model = file.load()
    scene = scene_of(model)
    assert color(renderer, scene, 2)[0, 0].tolist() == [255, 0, 0, 255]
    compiled = renderer.stats.programs_compiled
    model.pose(0, 0.5)
    assert color(renderer, scene, 2)[0, 0].tolist() == [0, 255, 0, 255]
    assert renderer.stats.programs_compiled == compiled


def assert_posed_as(renderer, model, corners):
    """The GPU's picture, the bounds and the culling all agree with a plain mesh at those corners."""
    np.testing.assert_allclose(model.bounds(), [corners.min(0), corners.max(0)], atol=1e-4)
    plain = bn.Node(mesh=bn.Mesh(corners, [0, 1, 2, 0, 2, 3]), material=leaves(model)[0].material)
    camera = front_camera().frame(model)
    expected = color(renderer, scene_of(plain), 64, camera)[..., 3]
    assert expected.mean() > 50
    assert (color(renderer, scene_of(model), 64, camera)[..., 3] != expected).sum() <= 2
    model.detach()


def test_a_skin_with_many_joints_and_eight_uneven_weights(renderer, file):
    rng = np.random.default_rng(7)
    places = rng.normal(size=(500, 3)) * 0.3 + (40, 0, 0)
    joints = np.array([rng.choice(500, 8, replace=False) for _ in range(4)])
    weights = rng.random((4, 8))
    for i in range(2):
        file.attributes[f"JOINTS_{i}"] = file.accessor(joints[:, 4 * i : 4 * i + 4], np.uint16)
        file.attributes[f"WEIGHTS_{i}"] = file.accessor(weights[:, 4 * i : 4 * i + 4])
    halving = np.diag([0.5, 1, 1, 1]).reshape(-1)
    file["skins"] = [{"joints": list(range(1, 501)), "inverseBindMatrices": file.accessor([halving] * 500)}]
    file["nodes"] = [
        {"mesh": 0, "skin": 0, "translation": [0, 99, 0]},
        *({"translation": place} for place in places.tolist()),
    ]
    moved = np.einsum("vj,vjc->vc", weights / weights.sum(1, keepdims=True), places[joints])
    assert_posed_as(renderer, file.load(), CORNERS * (0.5, 1, 1) + moved)


def test_many_morph_targets_and_the_nodes_own_weights(renderer, file):
    rng = np.random.default_rng(8)
    offsets = rng.normal(size=(100, 4, 3)) * 0.03 + (0.5, 0, 0)
    weights = rng.random(100) - 0.2
    file.primitive["targets"] = [{"POSITION": file.accessor(each)} for each in offsets]
    file["meshes"][0]["weights"] = [1] * 100
    assert_posed_as(renderer, file.load(), CORNERS + offsets.sum(0))
    file["nodes"][0]["weights"] = weights.tolist()
    assert_posed_as(renderer, file.load(), CORNERS + np.tensordot(weights, offsets, 1))


def test_a_copy_is_posed_apart_from_its_original(renderer, file):
    file.attributes.update(
        JOINTS_0=file.accessor([(0, 0, 0, 0)] * 4, np.uint8), WEIGHTS_0=file.accessor([(1, 0, 0, 0)] * 4)
    )
    file.update(skins=[{"joints": [0]}], nodes=[{"children": [1]}, {"mesh": 0, "skin": 0}])
    file.animate("translation", [0, 1], [(0, 0, 0), (8, 0, 0)])
    model = file.load()
    twin = copy.copy(model).pose(0, 0.5).set_position((0, 3, 0))
    assert_posed_as(renderer, twin, CORNERS + np.array([4, 3, 0]))
    assert_posed_as(renderer, model, CORNERS)


@pytest.mark.parametrize("way", ["flat", "morphed normals", "skinned normals"])
def test_normals_follow_the_pose(renderer, file, way):
    """Each way tilts the surface by 45 degrees, so that it faces a light at that angle."""
    file.material.update(
        extensions={"KHR_materials_specular": {"specularFactor": 0}},
        pbrMetallicRoughness={"metallicFactor": 0},
    )
    if way != "flat":
        file.attributes["NORMAL"] = file.accessor([(0, 0, 1)] * 4)
    if way == "skinned normals":
        file.attributes.update(
            JOINTS_0=file.accessor([(0, 0, 0, 0)] * 4, np.uint8), WEIGHTS_0=file.accessor([(1, 0, 0, 0)] * 4)
        )
        file["nodes"][0]["skin"] = file.add(
            "skins",
            {"joints": [file.add("nodes", {"rotation": [0, np.sin(np.pi / 8), 0, np.cos(np.pi / 8)]})]},
        )
    else:
        target = (
            {"POSITION": file.accessor(CORNERS[:, [2, 2, 0]] * -2)}
            if way == "flat"
            else {"NORMAL": file.accessor([(2, 0, 0)] * 4)}
        )
        file.primitive["targets"] = [target]
        file["nodes"][0]["weights"] = [0.5]
    scene = scene_of(file.load(), bn.DirectionalLight(intensity=np.pi).set_euler(45))
    assert middle(radiance(renderer, scene))[0] == pytest.approx(1, abs=0.002)
