"""Legal files in all their forms, and files as people really save them."""

import json
import struct

import numpy as np
import pytest
from gltf_file import CORNERS, UVS, GltfFile, data_uri, encode, leaves
from helpers import color, middle, radiance, scene_of, to_bytes, unit
from PIL import Image

import burnish as bn

QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)
WHITE = [255] * 4


@pytest.fixture
def file():
    return GltfFile()


def mesh_of(file):
    return leaves(file.load())[0].mesh


def seen(renderer, model, size=9):
    return color(renderer, scene_of(model), size)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int16, np.uint16])
@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("padding", [0, 8])
def test_every_component_type_stride_and_normalisation(file, dtype, normalized, padding):
    limits = np.iinfo(dtype)
    values = np.array([(limits.min, 0, limits.max), (1, 2, 3), (limits.max, 5, 6), (7, 8, 9)], dtype)
    rows = np.hstack([values, np.full((4, 1 + padding), 99, dtype)])
    file.attributes["POSITION"] = file.accessor(values, dtype, normalized=normalized, byteOffset=4)
    file["accessors"][-1]["bufferView"] = file.view(b"skip" + rows.tobytes(), byteStride=rows.strides[0])
    expected = np.maximum(values / limits.max, -1) if normalized else values
    np.testing.assert_allclose(mesh_of(file).positions, expected, rtol=1e-6)


@pytest.mark.parametrize("index_type", [np.uint8, np.uint16, np.uint32])
@pytest.mark.parametrize("has_base", [False, True])
def test_sparse_accessors(file, index_type, has_base):
    accessor = file["accessors"][file.attributes["POSITION"]]
    indices = file["accessors"][file.accessor([1, 3], index_type)]
    values = {"bufferView": file.view(np.float32([(5, 6, 7), (8, 9, 10)]).tobytes())}
    accessor["sparse"] = {"count": 2, "indices": indices, "values": values}
    if not has_base:
        del accessor["bufferView"]
    expected = CORNERS * has_base
    expected[[1, 3]] = [(5, 6, 7), (8, 9, 10)]
    np.testing.assert_array_equal(mesh_of(file).positions, expected)


@pytest.mark.parametrize(
    ("mode", "order", "pixels"),
    [
        (0, [0, 1, 2, 3], 4),
        (1, [0, 1, 2, 3], 32),
        (2, [0, 1, 2, 3], 64),
        (3, [0, 1, 2, 3], 48),
        (5, [0, 1, 3, 2], 256),
        (6, [0, 1, 2, 3], 256),
    ],
)
def test_primitive_modes(renderer, file, mode, order, pixels):
    """Lines and points without normals show their colour unlit, so they are seen in the dark."""
    file.attributes["POSITION"] = file.accessor(CORNERS[order] / 2 + (0.02, 0.02, 0))
    del file.primitive["indices"]
    file.primitive["mode"] = mode
    if mode < 4:
        del file.material["extensions"]
    assert (seen(renderer, file.load(), 32) == WHITE).all(axis=2).sum() == pytest.approx(
        pixels, abs=min(mode, 2) * (mode < 4)
    )


def test_lines_without_normals_add_their_emission(renderer, file):
    file.primitive["mode"] = 3
    file["materials"] = [
        {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "emissiveFactor": [0, 1, 0]}
    ]
    assert middle(seen(renderer, file.load())).tolist() == [255, 255, 0, 255]


def test_material_values_and_gltfs_defaults(file):
    file.material.update(
        name="paint", alphaMode="MASK", alphaCutoff=0.25, doubleSided=True, emissiveFactor=[1, 0.5, 0]
    )
    file.material["extensions"] = {
        "KHR_materials_ior": {"ior": 2},
        "KHR_materials_emissive_strength": {"emissiveStrength": 8},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]},
    }
    expected = bn.PbrMaterial(
        metallic=1, roughness=1, alpha_mode="mask", alpha_cutoff=0.25, double_sided=True, ior=2
    )
    expected.set_emissive((1, 0.5, 0)).set_emissive_strength(8).set_specular_factor(0.5).set_specular_color(
        (2, 1, 0)
    )
    (material,) = file.load().materials
    assert (material.name, material.compare_values(expected)) == ("paint", True)
    del file.primitive["material"]
    assert leaves(file.load())[0].material.compare_values(bn.PbrMaterial(metallic=1, roughness=1))


def test_specular_glossiness_wins_over_its_fallback(file):
    file.paint(data_uri(encode(QUARTERS)))
    file.material["pbrMetallicRoughness"]["baseColorFactor"] = [1, 0, 0, 1]
    file.material["extensions"] = {"KHR_materials_pbrSpecularGlossiness": {"glossinessFactor": 0.25}}
    (leaf,) = leaves(file.load())
    assert (leaf.material.base_color.tolist(), leaf.material.specular_glossiness.glossiness) == (
        [1] * 4,
        0.25,
    )
    assert leaf.get_texture("modulate") is None


def test_a_child_does_not_inherit_its_parents_maps(renderer, file):
    file.paint(data_uri(encode(QUARTERS)))
    plain = {**file.primitive, "material": file.add("materials", {"extensions": {"KHR_materials_unlit": {}}})}
    file["nodes"][0]["children"] = [
        file.add("nodes", {"mesh": file.add("meshes", {"primitives": [plain]}), "translation": [0, 0, 1]})
    ]
    assert (seen(renderer, file.load()) == WHITE).all()


def test_a_texture_transform_turns_as_khronos_does(renderer, file):
    file.paint(data_uri(encode(QUARTERS)))
    file.attributes["TEXCOORD_1"] = file.accessor([(0.25, 0.125)] * 4)
    transform = {"texCoord": 1, "scale": [1, 2], "rotation": np.pi / 2, "offset": [0.5, 0.5]}
    file.material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = {
        "KHR_texture_transform": transform
    }
    # u' = u cos + v sin + 0.5 = 0.75, and v' = -u sin + v cos + 0.5 = 0.25.
    np.testing.assert_array_equal(middle(seen(renderer, file.load()))[:3], QUARTERS[0, 1])


def test_cameras_and_lights(file):
    file["cameras"] = [
        {"type": "perspective", "perspective": {"yfov": np.pi / 3, "znear": 0.5}},
        {
            "type": "orthographic",
            "name": "plan",
            "orthographic": {"xmag": 3, "ymag": 2, "znear": 0, "zfar": 7},
        },
    ]
    spot = {"type": "spot", "intensity": 20, "range": 4, "spot": {"innerConeAngle": np.pi / 18}}
    file["extensions"] = {"KHR_lights_punctual": {"lights": [spot]}}
    file["nodes"][0].update(camera=1, children=[1])
    file.add(
        "nodes", {"camera": 0, "translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}}
    )
    model = file.load()
    (wide, plan), (light,) = model.cameras, model.lights
    assert (wide.fov_y, wide.near, wide.far, plan.name, plan.height, plan.near, plan.far) == (
        pytest.approx(60),
        0.5,
        None,
        "plan",
        4,
        0,
        7,
    )
    assert (light.intensity, light.range, light.inner_angle, light.outer_angle) == pytest.approx(
        (20, 4, 10, 45)
    )
    assert light.world_matrix[:3, 3].tolist() == [1, 2, 3]
    assert file.load(lights=False).lights == []


def test_several_scenes_or_none(file):
    file["nodes"] = [{"mesh": 0, "name": "a"}, {"mesh": 0, "name": "b"}]
    file.update(scene=1, scenes=[{"nodes": [0], "name": "first"}, {"nodes": [1]}])

    def names(**options):
        return [node.name for node in file.load(**options).children]

    assert (names(), names(scene=0), names(scene="first")) == (["b"], ["a"], ["a"])
    with pytest.raises(KeyError, match="'first'"):
        names(scene="third")
    del file["scene"], file["scenes"]
    assert names() == ["a", "b"]
    del file["nodes"]
    assert len(leaves(file.load())) == 1


def test_zero_scale_and_hidden_nodes_draw_nothing(renderer, file):
    for change in (
        {"scale": [0, 0, 0]},
        {"matrix": [0] * 15 + [1]},
        {"extensions": {"KHR_node_visibility": {"visible": False}}},
    ):
        file["nodes"] = [{"children": [1], **change}, {"mesh": 0}]
        assert not seen(renderer, file.load()).any()
        with pytest.warns(bn.PictureWarning, match="every mesh is hidden"):
            assert not bn.render(file.glb(), size=8).color.any()


def test_instances_are_one_draw_call(renderer, file):
    turn = [0, 0, np.sin(np.pi / 4), np.cos(np.pi / 4)]
    attributes = {
        "TRANSLATION": file.accessor([(-0.5, 0.5, 0), (0.5, -0.5, 0)]),
        "ROTATION": file.accessor(
            np.round(np.array([turn, (0, 0, 0, 1)]) * 32767), np.int16, normalized=True
        ),
        "SCALE": file.accessor([(0.5, 0.25, 1)] * 2),
    }
    file["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    expected = np.zeros((8, 8), bool)
    expected[0:4, 1:3] = expected[5:7, 4:8] = True
    np.testing.assert_array_equal(seen(renderer, file.load(), 8)[..., 3] > 0, expected)
    assert renderer.stats.draw_calls == 1


def test_variants(renderer, file):
    file.paint(data_uri(encode(np.full((1, 1, 3), (255, 0, 0)))))
    green = file.add(
        "materials",
        {
            "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]},
            "extensions": {"KHR_materials_unlit": {}},
        },
    )
    file["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "green"}, {"name": "unmapped"}]}}
    file.primitive["extensions"] = {
        "KHR_materials_variants": {"mappings": [{"material": green, "variants": [0]}]}
    }
    model = file.load()
    scene = scene_of(model)
    assert model.variants == ["green", "unmapped"]
    for name, expected in [
        ("green", [0, 255, 0]),
        ("unmapped", [255, 0, 0]),
        ("green", [0, 255, 0]),
        (None, [255, 0, 0]),
    ]:
        model.set_variant(name)
        assert middle(color(renderer, scene))[:3].tolist() == expected
    assert middle(bn.render(model, size=9, variant="green").color)[:3].tolist() == [0, 255, 0]
    assert middle(color(renderer, scene))[:3].tolist() == [255, 0, 0]


@pytest.mark.parametrize("tangents", [None, (0, 0, 0, 1), (np.nan, 0, 0, 1)])
def test_tangents_that_are_missing_or_bad_are_made(file, tangents):
    file.material["normalTexture"] = {**file.texture(data_uri(encode(QUARTERS))), "texCoord": 1}
    file.attributes.update(NORMAL=file.accessor([(0, 0, 1)] * 4), TEXCOORD_1=file.accessor(UVS[:, ::-1]))
    if tangents:
        file.attributes["TANGENT"] = file.accessor([tangents] * 4)
        with pytest.warns(bn.LoadWarning, match="tangents"):
            mesh = mesh_of(file)
    else:
        mesh = mesh_of(file)
    np.testing.assert_allclose(mesh.tangents, [(0, -1, 0, -1)] * 4, atol=1e-6)


def test_primitives_that_share_all_vertices_keep_only_their_own(file):
    positions = np.random.default_rng(4).random((100, 3), np.float32)
    file.primitive.update(
        attributes={"POSITION": file.accessor(positions)}, indices=file.accessor([90, 7, 33], np.uint8)
    )
    mesh = mesh_of(file)
    assert len(mesh.positions) == 3
    np.testing.assert_array_equal(mesh.positions[mesh.indices[0]], positions[[90, 7, 33]])


def test_a_chain_of_100000_nodes_loads_draws_saves_and_is_freed(renderer, file, tmp_path):
    file["nodes"] = [{"children": [i + 1]} for i in range(99_999)] + [{"mesh": 0}]
    model = file.load()
    bn.save(model, tmp_path / "chain.glb")
    assert (seen(renderer, model) == WHITE).all()
    del model
    assert len(bn.load(tmp_path / "chain.glb").walk()) == 100_002


def respell_numbers(text):
    return json.dumps(json.loads(text, parse_int=float), indent="\t").replace("\n", "\r\n").encode()


@pytest.mark.parametrize(
    "spell",
    [
        lambda file: b"\xef\xbb\xbf" + file.text(),
        lambda file: b"\n " + file.text() + b"\n\0\0",
        lambda file: respell_numbers(file.text()),
        lambda file: file.text().replace(
            b'"mesh": 0', b'"mesh": 0e0, "name": null, "skin": null, "extensions": []'
        ),
        lambda file: file.text(data_uri(file.binary + b"more").rstrip("=")),
        lambda file: file.text("data:," + "".join(f"%{byte:02X}" for byte in file.binary)),
        lambda file: file.glb() + b"trailing bytes",
        lambda file: (
            (glb := file.glb())[:8]
            + struct.pack("<I", len(glb) + 12)
            + glb[12:]
            + struct.pack("<I4s4x", 4, b"XTRA")
        ),
    ],
)
@pytest.mark.parametrize("name", ["model.GLTF", "model.glb", "model"])
def test_the_content_decides_however_it_is_spelled(file, tmp_path, spell, name):
    (tmp_path / name).write_bytes(spell(file))
    np.testing.assert_array_equal(leaves(bn.load(tmp_path / name))[0].mesh.positions, CORNERS)


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("my%20data%E2%9D%A4.bin", "my data❤.bin"),
        ("my data❤.bin", "my data❤.bin"),
        ("a+b 100%.bin", "a+b 100%.bin"),
        ("a%20b.bin", "a%20b.bin"),
        ("part #1?.bin", "part #1?.bin"),
        (".\\Sub\\DATA.bin", "sub/data.BIN"),
        ("sub/../data.bin", "data.bin"),
    ],
)
def test_uris(file, tmp_path, uri, name):
    (tmp_path / "sub").mkdir()
    (tmp_path / name).write_bytes(file.binary)
    (tmp_path / "model.gltf").write_bytes(file.text(uri))
    np.testing.assert_array_equal(leaves(bn.load(tmp_path / "model.gltf"))[0].mesh.positions, CORNERS)


@pytest.mark.parametrize(
    ("image", "expected"),
    [
        (encode(Image.fromarray(QUARTERS).quantize()), QUARTERS),
        (encode(QUARTERS, "WEBP", lossless=True), QUARTERS),
        (encode(QUARTERS, icc_profile=b"any profile is ignored"), QUARTERS),
        (encode(Image.fromarray(np.full((2, 2), 100 * 257, np.uint16))), 100),
        (encode(np.full((8, 8), 100), "JPEG"), 100),
        (encode(np.full((8, 8, 3), 100), "JPEG", progressive=True), 100),
    ],
    ids=["palette", "webp", "profile", "16-bit grey", "grey jpeg", "progressive jpeg"],
)
def test_images_are_known_by_their_content(renderer, file, image, expected):
    file.paint(data_uri(image, "image/gif"))
    np.testing.assert_allclose(
        seen(renderer, file.load(), 2)[..., :3], np.broadcast_to(expected, (2, 2, 3)), atol=1
    )


def test_webp_is_preferred_and_basisu_falls_back(renderer, file):
    file.paint(data_uri(encode(np.zeros((2, 2, 3)))))
    file["textures"][0]["extensions"] = {
        "KHR_texture_basisu": {"source": file.add("images", {"uri": "absent.ktx2"})}
    }
    file["extensionsUsed"] = ["KHR_texture_basisu"]
    assert middle(seen(renderer, file.load())).tolist() == [0, 0, 0, 255]
    webp = file.add("images", {"uri": data_uri(encode(QUARTERS, "WEBP", lossless=True))})
    file["textures"][0]["extensions"] = {"EXT_texture_webp": {"source": webp}}
    np.testing.assert_array_equal(seen(renderer, file.load(), 2)[..., :3], QUARTERS)


@pytest.mark.parametrize(
    ("uri", "words"),
    [
        ("lost.png", "lost.png.*missing"),
        (data_uri(b"no picture"), "not a readable"),
        (data_uri(encode(QUARTERS)[:45]), "images.0."),
        ("http://127.0.0.1:9/a.png", "network"),
    ],
)
def test_an_image_that_cannot_be_read_is_a_warning(renderer, file, tmp_path, uri, words):
    file.paint(uri)
    file.material["pbrMetallicRoughness"]["baseColorFactor"] = [0.5, 0.5, 0.5, 1]
    with pytest.warns(bn.LoadWarning, match=words):
        model = file.load(root=tmp_path)
    assert len(model.warnings) == 1
    assert middle(seen(renderer, model))[0] == pytest.approx(to_bytes(0.5), abs=0.51)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda file: file.update(extensionsUsed=["ACME_sparkle"]), "ACME_sparkle"),
        (
            lambda file: file.material["pbrMetallicRoughness"].update(roughnessFactor=7),
            "roughnessFactor is 7",
        ),
        (
            lambda file: file.primitive.update(indices=file.accessor([0, 1, 2, 0, 2, 3, 1], np.uint8)),
            "partial",
        ),
        (lambda file: file.attributes.update(TEXCOORD_0=file.accessor(UVS * np.nan)), "NaN"),
        (lambda file: file["nodes"][0].update(rotation=[0, 0, 0, 0]), "rotation"),
        (lambda file: file["meshes"][0]["primitives"].append({"attributes": {}}), "no POSITION"),
        (lambda file: file.animate("/materials/0/extras/glow", [0], [1]), "extras/glow"),
        (
            lambda file: file.update(
                cameras=[{"type": "perspective", "perspective": {"yfov": 45, "znear": 1}}]
            ),
            "yfov",
        ),
    ],
)
def test_what_can_be_mended_is_a_warning(renderer, file, change, words):
    change(file)
    with pytest.warns(bn.LoadWarning, match=words):
        model = file.load()
    assert (seen(renderer, model) == WHITE).all()


def test_bad_normals_are_made_anew_and_good_ones_kept(renderer, file):
    file.material.update(
        extensions={"KHR_materials_specular": {"specularFactor": 0}},
        pbrMetallicRoughness={"metallicFactor": 0},
    )
    file.attributes["NORMAL"] = file.accessor([unit([0, 1, 1]), (0, 0, 0), (np.nan, 0, 0), (0, 0, 1)])
    with pytest.warns(bn.LoadWarning, match="normals"):
        model = file.load()
    np.testing.assert_allclose(leaves(model)[0].mesh.normals, [unit([0, 1, 1]), *[(0, 0, 1)] * 3], atol=1e-6)
    assert radiance(renderer, scene_of(model, bn.DirectionalLight(intensity=np.pi)))[
        -1, -1, 0
    ] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("padding", range(4))
def test_arrays_are_right_at_any_offset_and_outlive_the_bytes(padding):
    file = GltfFile()
    file.binary += bytes(padding)
    positions, indices = np.tile(3 * CORNERS, (150, 1)), np.arange(1800) % 600
    file.primitive.update(
        attributes={"POSITION": file.accessor(positions)}, indices=file.accessor(indices, np.uint32)
    )
    content = bytearray(file.glb())
    mesh = leaves(bn.load(content))[0].mesh
    content[:] = bytes(len(content))
    np.testing.assert_array_equal(mesh.positions, positions)
    np.testing.assert_array_equal(mesh.indices.ravel(), indices)


def test_a_jpeg_with_much_metadata_before_its_size(renderer):
    file = GltfFile()
    file.paint(data_uri(encode(np.full((8, 8, 3), (200, 100, 50)), "JPEG", icc_profile=bytes(300_000))))
    np.testing.assert_allclose(color(renderer, scene_of(file.load()))[4, 4], (200, 100, 50, 255), atol=2)
