"""Flaws that leave the picture in no doubt, and extensions that only move or pack a model."""

import struct

import numpy as np
import pytest
from gltf_file import CORNERS, UVS, GltfFile, leaves

import burnish as bn


def load_with_warning(content, match):
    with pytest.warns(bn.LoadWarning, match=match):
        return bn.load(content)


@pytest.mark.parametrize(
    ("times", "values", "reason"),
    [
        ([1, 0], [(0, 0, 0)] * 2, "do not rise"),
        ([0, np.nan], [(0, 0, 0)] * 2, "NaN"),
        ([0, 1], [(0, np.inf, 0)] * 2, "infinity"),
        ([0, 1], [(0, 0, 0)] * 3, "9 numbers for 2 keys"),
    ],
)
def test_a_flawed_animation_is_left_out(times, values, reason):
    file = GltfFile()
    file.animate("translation", times, values, name="bad")
    file["animations"].append(file["animations"][0] | {"name": "as bad"})
    file.animate("translation", [0, 1], [(0, 0, 0), (2, 0, 0)], name="good")
    model = load_with_warning(file.glb(), rf"animations\[[01]\] is left out: .*{reason}")
    assert [(each.name, each.index) for each in model.animations] == [("good", 0)]
    assert model.pose("good", 0.5).bounds()[1][0] == pytest.approx(2)


@pytest.mark.parametrize(
    ("mode", "kept"),
    [
        (0, [0, 1, 3, 4, 5]),
        (1, [0, 1, 4, 5]),
        (2, [0, 1, 3, 4, 4, 5, 5, 0]),
        (3, [0, 1, 3, 4, 4, 5]),
        (4, [3, 4, 5]),
        (5, [3, 5, 4]),
        (6, [3, 4, 0, 4, 5, 0]),
    ],
)
def test_what_touches_a_nan_position_is_dropped(mode, kept):
    file = GltfFile()
    positions = np.array([(i, i % 2, 0) for i in range(6)], float)
    positions[2, 1] = np.nan
    file["meshes"] = [{"primitives": [{"attributes": {"POSITION": file.accessor(positions)}, "mode": mode}]}]
    mesh = leaves(load_with_warning(file.glb(), "NaN or infinity in POSITION"))[0].mesh
    assert mesh.positions[mesh.indices.ravel(), 0].tolist() == kept


def test_a_primitive_of_nothing_but_nan_draws_nothing():
    file = GltfFile()
    file.attributes["POSITION"] = file.accessor(CORNERS * np.nan)
    assert load_with_warning(file.glb(), "NaN").bounds() is None


def test_uvs_of_three_numbers():
    file = GltfFile()
    file.attributes["TEXCOORD_0"] = file.accessor(np.column_stack([UVS, np.full(4, 7)]))
    assert np.array_equal(leaves(load_with_warning(file.glb(), "more than two numbers"))[0].mesh.uvs, UVS)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_whole_colours_without_normalized(dtype):
    file = GltfFile()
    white = np.iinfo(dtype).max
    file.attributes["COLOR_0"] = file.accessor([(white, white // 5, 0, white)] * 4, dtype)
    colors = leaves(load_with_warning(file.glb(), "normalized"))[0].mesh.colors
    assert colors[0] == pytest.approx((1, 0.2, 0, 1))


@pytest.mark.parametrize(
    ("name", "value", "shift"),
    [
        ("matrix", [None] * 16, 0),
        ("translation", [3, None, None], 3),
        ("rotation", [None] * 4, 0),
        ("scale", [1, None, 1], 0),
    ],
)
def test_nulls_in_a_transform(name, value, shift):
    file = GltfFile()
    file["nodes"][0][name] = value
    low, high = load_with_warning(file.glb(), f"{name} holds null").bounds()
    assert (*low, *high) == (shift - 1, -1, 0, shift + 1, 1, 0)


@pytest.mark.parametrize("error", [-200, -8, -1, 1, 12, 1000])
def test_a_glb_header_with_a_wrong_length(error):
    whole = GltfFile().glb()
    model = load_with_warning(
        whole[:8] + struct.pack("<I", len(whole) + error) + whole[12:], "header gives a length"
    )
    assert np.array_equal(leaves(model)[0].mesh.positions, CORNERS)


def test_cesium_rtc_moves_the_model_in_doubles():
    file = GltfFile()
    file.update(
        extensions={"CESIUM_RTC": {"center": [4e6 + 0.125, 2e6, 4.5e6]}}, extensionsRequired=["CESIUM_RTC"]
    )
    assert tuple(file.load().find("CESIUM_RTC").position) == (4e6 + 0.125, 4.5e6, -2e6)


def test_extensions_that_cannot_change_a_still_picture():
    file = GltfFile()
    file["extensionsRequired"] = ["KHR_interactivity", "KHR_node_selectability", "KHR_node_hoverability"]
    assert file.load().warnings == []


def meshopt_file(stream, **fields):
    """One point, compressed."""
    file = GltfFile()
    source = file["bufferViews"][file.view(stream)]
    extension = {**source, "count": 1, "byteStride": 12, "mode": "ATTRIBUTES", **fields}
    view = file.add(
        "bufferViews", {"buffer": 1, "byteLength": 12, "extensions": {"KHR_meshopt_compression": extension}}
    )
    accessor = file.add("accessors", {"bufferView": view, "componentType": 5126, "count": 1, "type": "VEC3"})
    file["meshes"] = [{"primitives": [{"attributes": {"POSITION": accessor}, "mode": 0}]}]
    file.update(
        buffers=[{"byteLength": len(file.binary)}, {"byteLength": 12}],
        extensionsRequired=["KHR_meshopt_compression"],
    )
    return file


def test_khr_meshopt_compression():
    # Version 0: a header byte, twelve differences of zero, and a tail of 32 that ends in the baseline.
    stream = b"\xa0" + bytes(12) + struct.pack("<3f", 1, 2, 3).rjust(32, b"\0")
    assert leaves(meshopt_file(stream).load())[0].mesh.positions.tolist() == [[1, 2, 3]]
    with pytest.raises(bn.LoadError, match=r"version 1 .* needs meshoptimizer .*gltfpack|corrupt"):
        meshopt_file(b"\xa1\xff").load()
