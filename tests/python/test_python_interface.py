"""The conventions of the binding: what it takes, what it gives back, and how it refuses."""

import copy
import gc
import inspect
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest
from helpers import ROOT, color, front_camera, middle, quad, scene_of, to_linear, unlit
from PIL import Image

import burnish as bn


def test_material_defaults_and_spellings():
    material = bn.PbrMaterial("paint", roughness=0.3)
    assert (material.name, material.metallic, material.roughness, material.ior) == ("paint", 0, 0.3, 1.5)
    assert material.set_metallic(1).set_alpha_mode("blend") is material
    assert material.get_alpha_mode() is bn.AlphaMode.BLEND is bn.PbrMaterial.AM_blend
    assert (bn.AlphaMode.BLEND, bn.PbrMaterial.SM_unlit) == (2, 1)
    assert material.get_class_type() is bn.PbrMaterial
    assert "\n" not in repr(material) == material.output()
    assert "occlusion_strength" in str(material) == material.write()


def test_colors_are_linear_numbers_or_srgb_text():
    assert bn.PbrMaterial(base_color=[0.5, 0.25, 0]).base_color.tolist() == [0.5, 0.25, 0, 1]
    expected = [*to_linear(np.array([0x80, 0x40, 0xFF]) / 255), 0x33 / 255]
    np.testing.assert_allclose(bn.PbrMaterial(base_color="#8040FF33").base_color, expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("roughness", 1.01),
        ("metallic", np.nan),
        ("ior", 0.5),
        ("emissive", (1, -1, 0)),
        ("base_color", (2, 0, 0)),
        ("normal_scale", np.inf),
    ],
)
def test_a_value_out_of_range_is_named_and_changes_nothing(name, value):
    material = bn.PbrMaterial()
    with pytest.raises(ValueError, match=name):
        setattr(material, name, value)
    assert material.compare_values(bn.PbrMaterial())


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "roughnes", lambda: bn.PbrMaterial(roughnes=1)),
        (TypeError, "base_color", lambda: bn.PbrMaterial().set_base_color(None)),
        (TypeError, "alpha_mode", lambda: bn.PbrMaterial().set_alpha_mode(bn.CullMode.FRONT)),
        (ValueError, "opaque, mask, blend", lambda: bn.PbrMaterial(alpha_mode="glass")),
        (ValueError, "#rrggbb", lambda: bn.PbrMaterial(base_color="reddish")),
        (ValueError, "3 numbers", lambda: bn.Node(position=(1, 2))),
        (ValueError, "4x4", lambda: bn.Node(matrix=np.eye(3))),
        (ValueError, "not both", lambda: bn.Node(matrix=np.eye(4), scale=2)),
        (ValueError, "label", lambda: bn.Node(label=-1)),
        (ValueError, r"\(N, 3\)", lambda: bn.Mesh(np.zeros((3, 2)))),
        (ValueError, "indices", lambda: bn.Mesh(np.zeros((3, 3)), [0, 1, 3])),
        (ValueError, "indices", lambda: bn.Mesh(np.zeros((3, 3)), [0, 1, -1])),
        (ValueError, "normals", lambda: bn.Mesh(np.zeros((3, 3)), normals=np.zeros((2, 3)))),
        (TypeError, "uint8", lambda: bn.Mesh(np.zeros((3, 3)), colors=np.ones((3, 3), int))),
        (TypeError, "uint8", lambda: bn.Texture(np.ones((2, 2), np.int32))),
        (ValueError, "shape", lambda: bn.Texture(np.ones((2, 2, 5)))),
        (bn.LoadError, "image", lambda: bn.Texture.load(b"no picture")),
        (FileNotFoundError, "absent.png", lambda: bn.Texture.load("absent.png")),
        (FileNotFoundError, "absent.glb", lambda: bn.render("absent.glb")),
        (KeyError, "wheel", lambda: bn.Node().find("wheel")),
        (ValueError, "device", lambda: bn.Renderer("tpu")),
        (bn.DeviceError, "gpu:99", lambda: bn.Renderer("gpu:99")),
        (ValueError, "size", lambda: bn.render(bn.Node(), size=0)),
        (ValueError, "at most one", lambda: bn.render(bn.Node(), eye=(0, 0, 1), orbit=(0, 0))),
        (ValueError, "radiance", lambda: bn.render(bn.Node(mesh=quad()), size=4).radiance),
    ],
)
def test_bad_arguments_name_their_cause(error, words, call):
    with pytest.raises(error, match=words):
        call()


def test_emission_in_nits():
    material = bn.PbrMaterial().set_emission_luminance((2, 1, 0), 300)
    assert material.get_emission_luminance() == pytest.approx(300)
    assert material.get_emission() @ (0.2126, 0.7152, 0.0722) == pytest.approx(300)
    assert material.set_emission_luminance(0, 300).get_emission().tolist() == [0, 0, 0]


def test_classic_materials_convert():
    material = bn.PbrMaterial.from_material(
        bn.Material("old", diffuse=(1, 0, 0), emission=(5, 0, 0), roughness=0.2)
    )
    assert (material.name, material.roughness, material.ior) == ("old", 0.2, 1.5)
    assert (material.base_color.tolist(), material.get_emission().tolist()) == ([1, 0, 0, 1], [5, 0, 0])


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, bn.PbrMaterial, lambda m: bn.PbrMaterial().assign(m)]
    + [lambda m, p=protocol: pickle.loads(pickle.dumps(m, p)) for protocol in (0, 2, 5)],
)
def test_a_copy_of_a_material_is_whole_and_independent(duplicate):
    lobe = bn.SpecularGlossiness(glossiness=0.3)
    material = bn.PbrMaterial(
        "é",
        base_color=(0.1, 0.2, 0.3, 0.4),
        ior=0,
        alpha_mode="mask",
        double_sided=True,
        specular_glossiness=lobe,
    )
    other = duplicate(material)
    assert other.compare_values(material)
    assert other.name == "é"
    other.specular_glossiness.glossiness = 1
    assert lobe.glossiness == 0.3


def test_vectors_come_back_read_only():
    node = bn.Node(mesh=quad())
    for array in (
        node.position,
        node.rotation,
        node.matrix,
        node.world_matrix,
        node.mesh.positions,
        node.bounds(),
        bn.NodeGroup([node]).positions,
    ):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_matrices_multiply_column_vectors():
    parent = bn.Node(position=(1, 2, 3), rotation=(0, np.sqrt(0.5), 0, np.sqrt(0.5)), scale=2)
    child = parent.add(bn.Node(position=(1, 0, 0)))
    np.testing.assert_allclose(child.world_matrix @ (0, 0, 0, 1), (1, 2, 1, 1), atol=1e-6)
    sheared = np.array([[1, 0.5, 0, 7], [0, 1, 0, 8], [0, 0, 1, 9], [0, 0, 0, 1]])
    np.testing.assert_array_equal(bn.Node(matrix=sheared).matrix, sheared)


def test_arrays_may_have_any_type_and_stride():
    positions = np.asfortranarray(np.arange(18).reshape(6, 3)).astype(">i2")[::2]
    mesh = bn.Mesh(positions, np.array([[0, 1, 2]], np.int8), colors=np.full((3, 3), 13107, np.uint16))
    np.testing.assert_array_equal(mesh.positions, positions)
    np.testing.assert_allclose(mesh.colors, [(0.2, 0.2, 0.2, 1)] * 3)
    texels = np.arange(24, dtype=">u2").reshape(2, 4, 3).transpose(1, 0, 2)[::-1]
    np.testing.assert_array_equal(bn.Texture(texels).pixels[..., :3], texels)


def test_a_mesh_update_shows(renderer):
    mesh = quad()
    scene = scene_of(bn.Node(mesh=mesh, material=unlit()))
    assert color(renderer, scene, 4)[..., 3].all()
    mesh.update(mesh.positions + np.array([1, 0, 0]), colors=np.uint8([(255, 0, 0)] * 4))
    assert color(renderer, scene, 4)[0].tolist() == [[0, 0, 0, 0]] * 2 + [[255, 0, 0, 255]] * 2


def test_a_group_moves_many_nodes():
    group = bn.NodeGroup([bn.Node(scale=2), bn.Node()])
    group.positions = [(1, 2, 3), (4, 5, 6)]
    assert group.matrices[0].tolist() == [[2, 0, 0, 1], [0, 2, 0, 2], [0, 0, 2, 3], [0, 0, 0, 1]]
    group.matrices = group.matrices[::-1]
    assert group.nodes[0].position.tolist() == [4, 5, 6]


def test_nodes_keep_their_identity_and_class():
    scene = bn.Scene()
    light = bn.SpotLight("key", intensity=3, position=(0, 1, 0))
    assert scene.add(light) is light is scene.find("k*") is scene.walk()[1]
    assert light.parent is scene
    twin = copy.copy(scene).find("key")
    assert (type(twin), twin.intensity, twin.casts_shadow) == (bn.SpotLight, 3, False)
    assert twin.id not in (0, light.id)


def test_attributes_by_class():
    parent = bn.Node().set_attrib(bn.CullFaceAttrib("none"), priority=1)
    child = parent.add(bn.Node().set_attrib(bn.CullFaceAttrib("front")))
    assert child.get_attrib(bn.CullFaceAttrib).mode == bn.CullMode.FRONT
    assert child.net_state.get_attrib(bn.CullFaceAttrib).mode == bn.CullMode.NONE
    assert child.clear_attrib(bn.CullFaceAttrib).get_attrib(bn.CullFaceAttrib) is None
    texture = bn.Texture([[1.0]])
    assert bn.TextureAttrib({"normal": texture}).textures == {
        bn.TextureStage(bn.TextureStage.M_normal): texture
    }


def test_the_generator_needs_no_context():
    material = bn.PbrMaterial()
    node = bn.Node(mesh=quad(), material=material)
    generator = bn.PbrShaderGenerator()
    plain = generator.generate(node.net_state, node.mesh)
    material.roughness = 0
    assert {generator.generate(node.net_state, node.mesh).key} == {plain.key}
    material.alpha_mode = "mask"
    masked = generator.generate(node.net_state, node.mesh)
    assert masked.key != plain.key
    assert ("discard;" in plain.fragment, "discard;" in masked.fragment) == (False, True)


def test_each_keyword_of_the_generator_specialises_the_shader():
    node = bn.Node(mesh=quad())
    choices = [{"directional_lights": True}, {"point_lights": True}, {"spot_lights": True}]
    choices += [{"tone_mapping": tone_mapping} for tone_mapping in bn.ToneMapping]
    shaders = [bn.PbrShaderGenerator(**choice).generate(node.net_state, node.mesh) for choice in choices]
    assert len({shader.fragment for shader in shaders}) == len(choices)


def test_frames_belong_to_the_caller():
    scene = scene_of(background="#ff0000")
    with bn.Renderer() as renderer:
        first = renderer.render(scene, front_camera(), (6, 4)).color
        renderer.render(scene.set_background("#00ff00"), front_camera(), (6, 4))
    gc.collect()
    assert (first.shape, first.dtype, first.flags.writeable) == ((4, 6, 4), np.uint8, True)
    assert (first == (255, 0, 0, 255)).all()
    with pytest.raises(bn.Error, match="closed"):
        renderer.render(scene, front_camera())


@pytest.mark.parametrize("name", ["a.png", "a.WEBP", "a.jpg"])
def test_a_frame_is_saved_by_its_suffix(renderer, tmp_path, name):
    frame = renderer.render(scene_of(bn.Node(mesh=quad(0.5), material=unlit("#336699"))), front_camera(), 64)
    frame.save(tmp_path / name)
    saved = np.asarray(Image.open(tmp_path / name).convert("RGBA")).astype(int)
    np.testing.assert_allclose(middle(saved), (0x33, 0x66, 0x99, 255), atol=2 if name == "a.jpg" else 0)
    assert saved[0, 0].tolist() == [255] * 4 if name == "a.jpg" else saved[0, 0, 3] == 0
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_one_call_frames_and_lights_a_node_and_leaves_it_alone():
    node = bn.Node(mesh=bn.Mesh.torus(30, 8), position=(500, 0, 0))
    picture = bn.render(node, size=(120, 80)).color
    rows, columns = np.nonzero(picture[..., 3])
    assert max(np.ptp(rows) / 80, np.ptp(columns) / 120) == pytest.approx(0.9, abs=0.03)
    assert (rows.min() + rows.max()) / 2 == pytest.approx(40, abs=2)
    assert picture[rows, columns, :3].mean() > 150
    assert node.parent is None
    assert not bn.render(node, size=16, environment=None).color[..., :3].any()


def test_threads_may_share_a_renderer(renderer):
    seen = {}

    def draw(level):
        scene = scene_of(background=f"#{level:02x}0000")
        seen[level] = {middle(color(renderer, scene, 64))[0] for _ in range(20)}

    threads = [threading.Thread(target=draw, args=(level,)) for level in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == {level: {level} for level in range(4)}


def test_every_public_name_has_a_docstring():
    for name in bn.__all__:
        public = getattr(bn, name)
        assert public.__doc__, name
        for member_name, member in vars(public).items() if inspect.isclass(public) else ():
            if isinstance(member, property):
                assert member.__doc__, f"{name}.{member_name}"
            elif inspect.isroutine(member) and not member_name.startswith("_"):
                assert "\n\n" in getattr(public, member_name).__doc__.strip(), f"{name}.{member_name}"


def test_the_stubs_are_current(tmp_path):
    subprocess.run([sys.executable, ROOT / "python/tools/make_stubs.py", tmp_path], check=True)
    for stub in (ROOT / "python/burnish").glob("*.pyi"):
        assert (tmp_path / stub.name).read_text() == stub.read_text(), "run ./dev stubs"


def test_enumerators_have_their_short_names():
    material = bn.PbrMaterial
    assert (material.AM_opaque, material.AM_mask, material.AM_blend) == tuple(bn.AlphaMode) == (0, 1, 2)
    assert (material.SM_standard, material.SM_unlit) == (bn.ShadingModel.STANDARD, 1)
    assert bn.TextureStage.M_modulate == bn.TextureStage("modulate").mode


@pytest.mark.parametrize(("index", "ior"), [(1.33, 1.33), (1, 1.5)])
def test_a_classic_refractive_index(index, ior):
    assert bn.PbrMaterial.from_material(bn.Material(refractive_index=index)).ior == ior


def test_effects_are_an_attribute():
    node = bn.Node().add_effect(bn.effects.rim())
    assert node.get_attrib(bn.EffectAttrib)
    assert node.clear_attrib(bn.EffectAttrib).state.attribs == []


def test_variables_choose_the_device(monkeypatch):
    monkeypatch.setenv("BURNISH_DEVICE", "gpu:99")
    with pytest.raises(bn.DeviceError, match="gpu:99"):
        bn.Renderer()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert [name for name in bn.devices() if name != "cpu"] == []
