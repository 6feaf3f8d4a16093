"""Blended animations, against means that NumPy computes."""

import copy
import itertools
import pickle

import numpy as np
import pytest
from gltf_file import GltfFile, data_uri, encode, leaves, rich_file
from helpers import label, middle, unit
from test_gltf_motion import slerp

IDENTITY = np.array([0.0, 0, 0, 1])


@pytest.fixture
def file():
    return GltfFile()


def hold(file, target, value, **options):
    """Adds an animation with one key."""
    file.animate(target, [0], value if target.endswith("weights") else [value], **options)


def about_z(degrees):
    return np.array([0, 0, np.sin(np.radians(degrees) / 2), np.cos(np.radians(degrees) / 2)])


def assert_same_rotation(actual, expected):
    np.testing.assert_allclose(actual * np.sign(actual @ expected), expected, atol=1e-6)


def spherical_mean(points, weights):
    """The point of the sphere with the least weighted sum of squared arcs to these, by gradient descent."""
    mean = unit(weights @ points)
    for _ in range(500):
        arcs = np.arccos(points @ mean)
        mean = unit(mean + 0.5 * (weights * arcs / np.sin(arcs)) @ (points - np.outer(points @ mean, mean)))
    return mean


@pytest.mark.parametrize(
    ("given", "shares"),
    [
        ((0.3, 0.7), (0.3, 0.7, 0)),
        ((0.2, 0.3), (0.2, 0.3, 0.5)),
        ((3, 1), (0.75, 0.25, 0)),
        ((0, 0), (0, 0, 1)),
    ],
)
@pytest.mark.parametrize(("path", "name"), [("translation", "position"), ("scale", "scale")])
def test_vectors_take_the_weighted_mean(file, path, name, given, shares):
    walk, run, (rest, _) = np.random.default_rng(1).uniform(1, 3, (3, 2, 3))
    file["nodes"][0][path] = rest.tolist()
    file.animate(path, [0, 1], walk, name="Walk")
    file.animate(path, [0, 2], run, name="Run")
    model = file.load()
    assert model.blend([("Walk", 0.25, given[0]), (model.animations[1], 1, given[1])]) is model
    expected = np.array(shares) @ [(0.75, 0.25) @ walk, run.mean(axis=0), rest]
    np.testing.assert_allclose(getattr(model.children[0], name), expected, rtol=1e-6)


def test_one_clip_may_count_twice(file):
    file.animate("translation", [0, 1], [(0, 0, 0), (8, 0, 0)])
    assert file.load().blend([(0, 0.25, 0.5), (0, 1, 0.5)]).children[0].position[0] == 5


@pytest.mark.parametrize("seed", range(6))
def test_two_rotations_are_slerped(file, seed):
    a, b = unit(np.random.default_rng(seed).normal(size=(2, 4)))
    hold(file, "rotation", a)
    hold(file, "rotation", b)
    model = file.load()
    for share in 0.1, 0.5, 0.7:
        model.blend([(0, 0, 1 - share), (1, 0, share)])
        assert_same_rotation(model.children[0].rotation, slerp(a, b, share))


def test_rotations_far_from_the_rest_pose_meet_by_the_shorter_way(file):
    hold(file, "rotation", about_z(170))
    hold(file, "rotation", about_z(-170))
    model = file.load().blend([(0, 0, 0.25), (1, 0, 0.75)])
    assert_same_rotation(model.children[0].rotation, about_z(185))


@pytest.mark.parametrize("signs", [(1, 1, 1), (-1, 1, -1), (1, -1, -1)])
def test_many_rotations_in_any_order_and_hemisphere(file, signs):
    rotations = unit(IDENTITY + np.random.default_rng(2).uniform(-0.5, 0.5, (4, 4)))
    weights = np.array([0.3, 0.3, 0.25, 0.15])
    file["nodes"][0]["rotation"] = rotations[3].tolist()
    for rotation, sign in zip(rotations[:3], signs, strict=True):
        hold(file, "rotation", sign * rotation)
    model = file.load()
    orders = itertools.permutations((i, 0, weights[i]) for i in range(3))
    assert len({model.blend(order).children[0].rotation.tobytes() for order in orders}) == 1
    assert_same_rotation(model.children[0].rotation, spherical_mean(rotations, weights))


def test_what_one_clip_drives_fades_to_its_rest_value(file):
    file["nodes"][0] |= {"translation": [4, 0, 0], "rotation": about_z(20).tolist()}
    hold(file, "translation", (0, 8, 0))
    hold(file, "rotation", about_z(100))
    node = file.load().blend([(0, 0, 0.25), (1, 0, 0.75)]).children[0]
    assert node.position.tolist() == [3, 2, 0]
    assert_same_rotation(node.rotation, about_z(80))


def test_morph_weights_blend_whichever_way_they_are_driven(file):
    file.primitive["targets"] = [{"POSITION": 0}] * 2
    file["meshes"][0]["weights"] = rest = [0.5, 0.25]
    file["scenes"][0]["nodes"].append(file.add("nodes", {"mesh": 0}))
    hold(file, "weights", [1, 0])
    hold(file, "/meshes/0/weights", [0, 2])
    hold(file, "/nodes/0/weights/1", -1)
    first, second = leaves(file.load().blend([(0, 0, 0.1), (1, 0, 0.2), (2, 0, 0.3)]))
    shares = np.array([0.1, 0.2, 0.3, 0.4])
    np.testing.assert_allclose(first.morph_weights, shares @ [(1, 0), (0, 2), (0.5, -1), rest], atol=1e-6)
    np.testing.assert_allclose(second.morph_weights, shares @ [rest, (0, 2), rest, rest], atol=1e-6)


def test_materials_lights_and_cameras_blend():
    file = rich_file()
    hold(file, "/cameras/0/perspective/yfov", 0.5)
    model = file.load().blend([(2, 1, 0.25), (2, 0.5, 0.25), (4, 1, 0.25), (5, 0, 0.25)])
    assert model.materials[0].base_color == pytest.approx([0.625, 0.625, 1, 1])
    assert model.lights[0].intensity == pytest.approx(0.25 * 9 + 0.75)
    assert model.cameras[0].fov_y == pytest.approx(np.degrees(0.25 * 0.5 + 0.75))


def test_a_uv_transform_blends(file, renderer):
    file.paint(data_uri(encode([[(255, 0, 0), (0, 255, 0), (0, 0, 255)]]), "image/png"))
    pointer = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset"
    hold(file, pointer, (1, 0))
    hold(file, pointer, (-2, 0))
    model = file.load().blend([(0, 0, 2 / 3), (1, 0, 1 / 6)])  # From the middle texel, by a third.
    assert middle(label(renderer, model, "base_color")).tolist() == [0, 0, 1]


@pytest.mark.parametrize(("weight", "visible"), [(0.4, True), (0.6, False)])
def test_visibility_follows_the_larger_weight(file, weight, visible):
    hold(file, "/nodes/0/extensions/KHR_node_visibility/visible", 0, interpolation="STEP", dtype=np.uint8)
    assert file.load().blend([(0, 0, weight)]).children[0].visible == visible


def test_an_infinite_rest_value_counts_only_if_it_has_weight():
    file = rich_file()
    file["materials"][1]["extensions"]["KHR_materials_volume"] = {}
    for value in 10, 20:
        hold(file, "/extensions/KHR_lights_punctual/lights/0/range", value)
        hold(file, "/materials/1/extensions/KHR_materials_volume/attenuationDistance", value)
    model = file.load()
    assert model.blend([(5, 0, 0.1), (7, 0, 0.9)]).lights[0].range == pytest.approx(19)
    assert model.blend([(5, 0, 0.5)]).lights[0].range is None
    volume = model.materials[1].volume
    unlimited = volume.attenuation_distance
    model.blend([(6, 0, 0.1), (8, 0, 0.9)])
    assert volume.attenuation_distance == pytest.approx(19)
    model.blend([(6, 0, 0.5)])
    assert volume.attenuation_distance == pytest.approx(0.5 * 10 + 0.5 * unlimited)


@pytest.fixture
def blended(file):
    hold(file, "translation", (2, 0, 0))
    hold(file, "scale", (3, 3, 3))
    return file.load().blend([(0, 0, 0.5), (1, 0, 0.5)])


def placement(model):
    return model.children[0].position[0], model.children[0].scale[0]


@pytest.mark.parametrize("duplicate", [copy.copy, lambda model: pickle.loads(pickle.dumps(model))])
def test_the_next_pose_puts_back_what_a_blend_drove(blended, duplicate):
    assert placement(duplicate(blended)) == (1, 2)
    assert placement(duplicate(blended).pose(None)) == (0, 1)
    assert placement(duplicate(blended).blend([])) == (0, 1)
    assert placement(duplicate(blended).pose(0)) == (2, 1)
    assert placement(duplicate(blended).blend([(0, 0, 0), (1, 0, 1)])) == (0, 3)
    assert placement(blended) == (1, 2)


@pytest.mark.parametrize(
    ("entry", "error", "cause"),
    [
        (("Fly", 0, 1), KeyError, "Fly"),
        ((0, 0, -0.1), ValueError, "weight"),
        ((0, 0, np.nan), ValueError, "weight"),
        ((0, np.inf, 1), ValueError, "time"),
        ((0, 1), TypeError, "animations"),
    ],
)
def test_a_refused_blend_changes_nothing(blended, entry, error, cause):
    with pytest.raises(error, match=cause):
        blended.blend([(1, 0, 1), entry])
    assert placement(blended) == (1, 2)
