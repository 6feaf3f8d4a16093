import numpy as np
import pytest
from gltf_file import GltfFile, data_uri, encode, json_of, leaves, validator_errors
from helpers import color, difference, quad, scene_of, unlit

import burnish as bn

NOISE = np.random.default_rng(9).integers(0, 256, (8, 8, 4), dtype=np.uint8)


def saved_and_loaded(node, path):
    bn.save(node, path)
    assert validator_errors(path) == []
    return bn.load(path)


def scripted_scene():
    scene = scene_of()
    group = scene.add(
        bn.Node(
            "group",
            material=bn.PbrMaterial("shared", metallic=1, emissive=(0.02, 2, 0), emissive_strength=0.1),
        )
    )
    group.set_texture("occlusion_metallic_roughness", bn.Texture(NOISE, wrap=("mirror", "clamp"))).set_euler(
        10, 20, 30
    )
    group.add(bn.Node("inherits", mesh=bn.Mesh.sphere(0.4), position=(-0.5, 0.5, 0), scale=(1, -1, 1)))
    faded = group.add(bn.Node("faded", mesh=bn.Mesh.box(0.5), position=(0.5, 0.5, 0)))
    faded.set_attrib(bn.ColorScaleAttrib((1, 0.5, 0.5, 0.5))).set_attrib(bn.CullFaceAttrib("back"))
    mapped = scene.add(
        bn.Node(
            "mapped",
            mesh=quad(0.4, normals=[(0, 0, 3)] * 4),
            material=bn.PbrMaterial(ior=2),
            position=(-0.5, -0.5, 0),
        )
    )
    mapped.set_texture("modulate", bn.Texture(NOISE / 255)).set_texture(
        "normal", bn.Texture(np.uint16(NOISE) * 128 + 32767, color_space="srgb")
    )
    mapped.set_texture(bn.TextureStage("occlusion", "absent"), bn.Texture(NOISE))
    mapped.set_uv_transform("modulate", scale=(-2, 3), rotation=25, pivot=(0.5, 0.5))
    glossy = bn.PbrMaterial(
        base_color="#336699", specular_glossiness=bn.SpecularGlossiness(specular=0.3, glossiness=0.7)
    )
    scene.add(bn.Node("glossy", mesh=bn.Mesh.torus(0.3, 0.1), material=glossy, position=(0.5, -0.5, 0)))
    scene.add(bn.Node("hidden", mesh=quad(), visible=False))
    scene.add(bn.Node("empty", mesh=bn.Mesh(np.zeros((0, 3)))))
    scene.add(
        bn.Node(
            "lines",
            mesh=bn.Mesh([(-1, 0.01, 0), (1, 0.01, 0)], colors=np.uint8([(255, 0, 0)] * 2), mode="lines"),
        )
    )
    scene.add(
        bn.SpotLight(
            color=(4, 2, 1), intensity=3, range=9, inner_angle=10, outer_angle=90, position=(0, 0, 2)
        )
    )
    scene.add(bn.DirectionalLight())
    scene.add(bn.Camera.orthographic(2, name="plan", position=(0, 0, 5)))
    scene.add(bn.Camera.perspective(30, name="eye", position=(0, 0, 4)))
    return scene


@pytest.mark.parametrize("name", ["scene.glb", "scene.GLTF"])
def test_a_scripted_scene_draws_the_same_after_saving(renderer, tmp_path, name):
    scene = scripted_scene()
    loaded = scene_of(saved_and_loaded(scene, tmp_path / name), environment=bn.Environment.studio())
    scene.environment = loaded.environment
    for camera, twin in zip((scene.find("plan"), scene.find("eye")), loaded.children[0].cameras, strict=True):
        assert (
            np.abs(color(renderer, scene, 96, camera).astype(int) - color(renderer, loaded, 96, twin)).max()
            <= 2
        )
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_a_part_is_saved_where_it_stands(tmp_path):
    scene = scripted_scene()
    part = scene.find("inherits")
    loaded = saved_and_loaded(part, tmp_path / "part.glb")
    np.testing.assert_allclose(loaded.bounds(), part.bounds(), atol=1e-6)
    assert loaded.materials[0].name == "shared"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_an_image_keeps_its_bytes_until_it_changes(tmp_path, kind):
    image = encode(NOISE[..., :3], kind)
    texture = bn.Texture.load(image)
    node = bn.Node(mesh=quad()).set_texture("modulate", texture).set_texture("occlusion", texture)
    saved_and_loaded(node, tmp_path / "a.glb")
    assert (tmp_path / "a.glb").read_bytes().count(image) == 1
    texture.update(NOISE)
    np.testing.assert_array_equal(
        leaves(saved_and_loaded(node, tmp_path / "a.glb"))[0].get_texture().pixels, NOISE
    )


def test_what_is_shared_is_written_once(tmp_path):
    mesh, material = bn.Mesh.box(), unlit()
    bn.save(
        scene_of(*(bn.Node(f"box {i}", mesh=mesh, material=material, position=(i, 0, 0)) for i in range(50))),
        tmp_path / "a.glb",
    )
    written = json_of(tmp_path / "a.glb")
    assert [len(written[array]) for array in ("nodes", "meshes", "materials", "accessors")] == [50, 1, 1, 4]


def test_pointers_and_variants_survive(renderer, tmp_path):
    file = GltfFile()
    file["asset"]["copyright"] = "The owner"
    file.paint(data_uri(encode(NOISE)))
    transform = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform"
    file.material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = {
        "KHR_texture_transform": {"scale": [-1, 1]}
    }
    file["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "dark"}]}}
    file.primitive["extensions"] = {
        "KHR_materials_variants": {"mappings": [{"material": file.add("materials", {}), "variants": [0]}]}
    }
    file.primitive["targets"] = [{"POSITION": 0}]
    file.animate(f"{transform}/rotation", [0, 1], [0, 1])
    file.animate("/materials/0/pbrMetallicRoughness/baseColorFactor", [0, 1], [(1, 1, 1, 1), (1, 0, 0, 1)])
    file.animate("/nodes/0/extensions/KHR_node_visibility/visible", [0, 0.4], [1, 0], "STEP", np.uint8)
    file.animate("/meshes/0/weights", [0, 0, 1], [0, 0, -1])
    model = file.load()
    loaded = saved_and_loaded(model, tmp_path / "a.glb")
    assert json_of(tmp_path / "a.glb")["asset"]["copyright"] == "The owner"
    scenes = scene_of(model), scene_of(loaded)
    rest = color(renderer, scenes[0], 32)
    for change in [
        *(lambda m, i=i: m.pose(i, 0.5) for i in range(4)),
        lambda m: m.pose(None).set_variant("dark"),
    ]:
        change(model), change(loaded)
        before, after = (color(renderer, scene, 32) for scene in scenes)
        assert difference(before, after) == 0 < difference(before, rest)


@pytest.mark.parametrize(
    ("words", "node"),
    [
        ("shear", bn.Node(matrix=np.eye(4) + np.eye(4, k=1))),
        ("labels", bn.Node(label=3)),
        ("decay", bn.PointLight(decay=1)),
        ("background", bn.Scene(background="#ffffff")),
        ("environment", bn.Scene(environment=bn.Environment.uniform(1))),
        ("calibration", bn.Camera.from_opencv([[9, 0, 1], [0, 8, 2], [0, 0, 1]], 8)),
        ("additive", bn.Node(mesh=quad()).set_attrib(bn.TransparencyAttrib("additive"))),
        ("front faces", bn.Node(mesh=quad()).set_attrib(bn.CullFaceAttrib("front"))),
        ("depth test", bn.Node(mesh=quad()).set_attrib(bn.DepthTestAttrib("always"))),
        ("texels", bn.Node(mesh=quad()).set_texture("emission", bn.Texture([[5.0]]))),
        ("vertex colours", bn.Node(mesh=quad(colors=np.full((4, 3), 2.0)))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_gltf_cannot_hold_is_a_warning(tmp_path, words, node):
    with pytest.warns(bn.SaveWarning, match=words):
        saved_and_loaded(node, tmp_path / "a.glb")


@pytest.mark.parametrize(("name", "place"), [("", "at an unnamed node"), ("lid", "at node 'lid'")])
def test_a_warning_names_its_node(tmp_path, name, place):
    node = bn.Node(name, mesh=quad()).set_attrib(bn.CullFaceAttrib("front"))
    with pytest.warns(bn.SaveWarning, match=place):
        bn.save(node, tmp_path / "a.glb")


def test_a_save_that_fails_leaves_nothing(tmp_path):
    with pytest.raises(ValueError, match=r"\.glb or \.gltf"):
        bn.save(bn.Node(), tmp_path / "a.obj")
    (tmp_path / "folder.glb").mkdir()
    with pytest.raises(IsADirectoryError):
        bn.save(bn.Node(), tmp_path / "folder.glb")
    assert [file.name for file in tmp_path.rglob("*")] == ["folder.glb"]


@pytest.mark.parametrize(
    ("parameters", "pair"),
    [
        (
            {"shading_model": "unlit", "clearcoat": bn.Clearcoat()},
            "unlit together with KHR_materials_clearcoat",
        ),
        (
            {"specular_glossiness": bn.SpecularGlossiness(), "ior": 2},
            "Glossiness together with KHR_materials_ior",
        ),
    ],
)
def test_a_combination_that_gltf_forbids_is_a_warning(tmp_path, parameters, pair):
    material = bn.PbrMaterial(**parameters)
    with pytest.warns(bn.SaveWarning, match=pair):
        bn.save(bn.Node(mesh=bn.Mesh.box(), material=material), tmp_path / "a.glb")
    assert bn.load(tmp_path / "a.glb").materials[0].compare_values(material)


@pytest.mark.parametrize(
    "mesh", [bn.Mesh.plane(), bn.Mesh([(0, 0, 0), (1, 0, 0), (0, 1, 0)])], ids=["UVs", "bare"]
)
@pytest.mark.parametrize(
    "lobe", [{"anisotropy": bn.Anisotropy()}, {"clearcoat": bn.Clearcoat()}], ids=["anisotropy", "coat"]
)
def test_the_tangents_that_gltf_requires_are_written(tmp_path, mesh, lobe):
    node = bn.Node(mesh=mesh, material=bn.PbrMaterial(**lobe))
    bn.save(node.set_texture("clearcoat_normal", bn.Texture([[(0.5, 0.5, 1.0)]])), tmp_path / "a.glb")
    assert "TANGENT" in json_of(tmp_path / "a.glb")["meshes"][0]["primitives"][0]["attributes"]
    assert validator_errors(tmp_path / "a.glb") == []
    if mesh.uvs is not None:
        assert leaves(bn.load(tmp_path / "a.glb"))[0].mesh.tangents[0, :3] == pytest.approx((1, 0, 0))


def test_a_basis_universal_image_keeps_its_bytes(assets, tmp_path):
    content = (assets / "formats/ktx2-small/2d_etc1s.ktx2").read_bytes()
    file = GltfFile()
    file.paint(data_uri(content))  # As a plain source, which some real files have.
    bn.save(file.load(), tmp_path / "a.glb")
    written = json_of(tmp_path / "a.glb")
    assert content in (tmp_path / "a.glb").read_bytes()
    assert (written["extensionsRequired"], "source" in written["textures"][0]) == (
        ["KHR_texture_basisu"],
        False,
    )
    texture = leaves(bn.load(tmp_path / "a.glb"))[0].get_texture("modulate")
    assert np.array_equal(texture.pixels, bn.Texture.load(content).pixels)
