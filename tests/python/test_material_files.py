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


def members_of(value, path=""):
    """The path of everything below a JSON value, with its container and its key there."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            below = f"{path}.{key}".lstrip(".") if isinstance(value, dict) else f"{path}[{key}]"
            yield below, value, key
            yield from members_of(value[key], below)


def fault_in(file):
    with pytest.raises(bn.LoadError) as caught:
        bn.load_material(json.dumps(file).encode())
    return str(caught.value)


@pytest.fixture
def file():
    return json.loads(VERSION_1.read_text(encoding="utf-8"))


def test_any_member_of_the_wrong_type_is_named(file):
    members = list(members_of(file))
    assert len(members) > 150
    for path, holder, key in members:
        right = holder[key]
        holder[key] = "0.35" if isinstance(right, bool) else True
        assert f": {path}: expected" in fault_in(file)
        holder[key] = right


def test_any_misspelt_member_is_named(file):
    members = [member for member in members_of(file) if isinstance(member[1], dict)]
    assert len(members) > 100
    for path, holder, key in members:
        holder[key.capitalize()] = holder.pop(key)
        assert key in fault_in(file).lower(), path
        holder[key] = holder.pop(key.capitalize())


def test_a_misspelt_member_gets_a_suggestion(file):
    file["State"] = file.pop("state")
    assert fault_in(file).endswith("State: there is no such member; did you mean 'state'?")
    del file["State"]
    assert fault_in(file).endswith("state: expected an object, and found nothing")


def test_a_comment_is_ignored(file):
    file["comment"] = file["materials"][0]["author"] = "mine"
    assert len(bn.load_material(json.dumps(file).encode()).attribs) == 11


def test_a_model_file_never_holds_shader_code(tmp_path):
    with pytest.warns(bn.SaveWarning, match="effects"):
        bn.save(bn.Node(mesh=quad()).add_effect(bn.effects.wobble()), tmp_path / "a.gltf")
    assert "wavenumber" not in (tmp_path / "a.gltf").read_text()
