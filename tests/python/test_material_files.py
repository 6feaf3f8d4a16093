"""Saving and loading a state."""

import json

import numpy as np
import pytest
from helpers import ROOT, label, middle, quad, radiance, scene_of
from test_effects import FRAGMENT, VERTEX

import burnish as bn

VERSION_1 = ROOT / "tests/data/material-version-1.json"


def full_state():
    effect = bn.Effect(
        "paint",
        {"gain": 0.1, "on": True, "count": 2, "at": (1, 2), "turn": np.eye(4), "map": bn.Texture([[0.25]])},
        functions="float twice(float x) { return 2.0 * x; }",
        margin="gain",
        color_textures=["map"],
        lobes=["sheen"],
        surface="s.emission.r = twice(params.gain); "
        "s.emission.g = texture(params.map, s.uv).r * float(params.count);",
    )
    material = bn.PbrMaterial(
        "r\u00f8d",
        base_color=(0.8, 0.1, 0.1),
        roughness=0.3,
        double_sided=True,
        clearcoat=bn.Clearcoat(factor=0.7),
        volume=bn.Volume(),
    )
    node = bn.Node(material=material).add_effect(effect, gain=1.5).set_uv_transform("modulate", scale=2)
    node.set_texture(
        bn.TextureStage("modulate", "paint"),
        bn.Texture(np.uint8([[(255, 255, 0)]]), wrap=("clamp", "mirror")),
        priority=2,
    )
    node.set_texture("occlusion", bn.Texture(np.uint16([[32768]]), filter="nearest"))
    for attrib in [
        bn.ColorScaleAttrib(0.5),
        bn.DepthTestAttrib("less"),
        bn.TexGenAttrib("planar", density=3),
        bn.TessellationAttrib(2),
    ]:
        node.set_attrib(attrib, 1)
    return node.state.compose(bn.presets.highlight())


def picture(renderer, state):
    return radiance(
        renderer, scene_of(bn.Node(mesh=quad()).set_state(state), environment=bn.Environment.studio())
    )


@pytest.mark.parametrize(
    "make",
    [
        full_state,
        lambda: bn.presets.pbr().with_effect(bn.layer(bn.presets.pbr(0.2), 0.5)),
        lambda: bn.RenderState().with_attrib(bn.ShaderAttrib(VERTEX, FRAGMENT, {"tint": 0.5})),
        bn.RenderState,
    ],
)
def test_a_state_survives_and_saves_to_the_same_text(renderer, tmp_path, make):
    state = make()
    bn.save_material(tmp_path / "a.json", state)
    loaded = bn.load_material(tmp_path / "a.json")
    np.testing.assert_array_equal(picture(renderer, loaded), picture(renderer, state))
    bn.save_material(tmp_path / "b.json", loaded)
    assert (tmp_path / "b.json").read_bytes() == (tmp_path / "a.json").read_bytes()


def as_written(text):
    return text.encode()


def as_another_tool_saves_it(text):
    return (
        b"\xef\xbb\xbf"
        + json.dumps(json.loads(text, parse_int=float), indent="\t").replace("\n", "\r\n").encode()
    )


@pytest.mark.parametrize("spell", [as_written, as_another_tool_saves_it])
def test_a_file_of_version_1_opens_whole(renderer, spell):
    state = bn.load_material(spell(VERSION_1.read_text(encoding="utf-8")))
    assert (state.material.name, state.material.clearcoat.factor, len(state.attribs)) == ("r\u00f8d", 0.7, 11)
    node = bn.Node(mesh=quad()).set_state(state)
    assert middle(label(renderer, node, "emission")).tolist() == [3, 0.5, 0]
    assert middle(label(renderer, node, "base_color")) == pytest.approx([0.4, 0.05, 0])
    assert middle(label(renderer, node, "occlusion")) == pytest.approx(0.5, abs=1e-4)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ("burnish-material", "other", "format"),
        ('"roughness": 0.3', '"roughness": 3', "roughness"),
        ('"roughness": 0.3', '"rough": 0.3', "rough"),
        ('"tex_gen"', '"texgen"', "texgen"),
        ('"texture": 0', '"texture": 99', "does not hold"),
        ('"image": "', '"image": "!', "base64"),
        ("{", "[", "parse error"),
    ],
)
def test_a_broken_file_names_its_fault(tmp_path, old, new, cause):
    (tmp_path / "a.json").write_text(
        VERSION_1.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    with pytest.raises(bn.LoadError, match=rf"a\.json: .*{cause}"):
        bn.load_material(tmp_path / "a.json")


def test_a_model_file_never_holds_shader_code(tmp_path):
    with pytest.warns(bn.SaveWarning, match="effects"):
        bn.save(bn.Node(mesh=quad()).add_effect(bn.effects.wobble()), tmp_path / "a.gltf")
    assert "wavenumber" not in (tmp_path / "a.gltf").read_text()
