"""No copy, pickle or material file loses a property.

Classes, properties and constructors' arguments are found by introspection. A new one fails here until
`values_for` gives it a value that is not its default, or `NOT_SAVED` names it.
"""

import copy
import pickle
import re
from collections.abc import Mapping

import numpy as np
import pytest
from gltf_file import rich_file
from test_effects import FRAGMENT, VERTEX

import burnish as bn

# Results, devices, helpers and abstract bases.
NOT_SAVED = """Animation Annotation CudaArray CudaFrame EffectParams Frame GeneratedShader Hits Light Limits
    Material NodeGroup PbrShaderGenerator Pick PositionalLight RenderAttrib RenderStats Renderer ShaderKey
    Snapshot Window Worlds"""
CLASSES = [
    cls
    for name, cls in vars(bn).items()
    if isinstance(cls, type)
    and not (name in NOT_SAVED.split() or issubclass(cls, Exception) or hasattr(cls, "__members__"))
]
LOBES = {
    name: cls
    for cls in CLASSES
    if hasattr(bn.PbrMaterial, name := re.sub(r"\B([A-Z])", r"_\1", cls.__name__).lower())
}

NOT_COMPARED = {"id", "parent"}  # A copy has its own.
K = [(40, 0, 12), (0, 30, 16), (0, 0, 1)]
POINTS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
UV_MATRIX = [(2, 0, 0.5), (0, 3, 0.25), (0, 0, 1)]


def properties_of(cls, settable=False):
    found = {name: getattr(cls, name) for name in dir(cls) if not name.startswith("_")}
    return [name for name, own in found.items() if isinstance(own, property) and (own.fset or not settable)]


def arguments_of(cls):
    """Maps each argument of the constructor to whether it is required."""
    signature = re.match(r"__init__\(self, (.*)\) -> None", cls.__init__.__doc__)
    parts = re.split(r"(\w+): ", signature[1])[1:] if signature else []
    return {name: " = " not in rest for name, rest in zip(parts[::2], parts[1::2], strict=True)}


def node_values(cls):
    values = {
        "name": "n\u00f8de",
        "mesh": full(bn.Mesh),
        "morph_weights": [0.25],
        "visible": False,
        "casts_shadow": not blank(cls).casts_shadow,
        "label": 2**32 - 1,
        "extras": {"part": [1, "a"]},
        "position": (6378137.125, 0.1, 3),
        "rotation": (0, 0.6, 0, 0.8),
        "scale": (1, 2, 3),
        "state": bn.RenderState().with_attrib(full(bn.CullFaceAttrib), 3),
        "material": full(bn.PbrMaterial),
    }
    if issubclass(cls, bn.Light):
        values |= {"color": (0.1, 0.2, 0.3), "intensity": 7}
    if issubclass(cls, bn.PositionalLight):
        values |= {"range": 9, "decay": 1}
    if cls is bn.SpotLight:
        values |= {"outer_angle": 33, "inner_angle": 11}
    if cls is bn.Camera:
        values |= {"fov_y": 33, "height": 7, "far": 90, "near": 0.3, "aperture": 0.1, "focus_distance": 4}
    if cls is bn.ShadowCatcher:  # Its size is that of its mesh.
        del values["mesh"]
        values["size"] = 3
    if cls is bn.Scene:
        values |= {
            "environment": full(bn.Environment),
            "background": full(bn.Texture),
            "background_blur": 0.3,
            "shadows": False,
            "shadow_map_size": 256,
            "shadow_strength": 0.6,
            "shadow_bias": 0.7,
            "shadow_softness": 0.4,
            "shadow_casters": bn.Node("casters"),
        }
    return values


def factor_values(cls):
    """Every number and colour of a material or a lobe, each different from the others."""
    defaults = {name: getattr(cls(), name) for name in properties_of(cls, settable=True)}
    values = {}
    for index, (name, default) in enumerate(defaults.items()):
        number = 0.11 + index / 64
        if isinstance(default, float):
            values[name] = number + 1 if name == "ior" else number
        elif isinstance(default, np.ndarray):
            values[name] = number + np.arange(len(default)) / 16
    return values


def material_values():
    return factor_values(bn.PbrMaterial) | {
        "name": "r\u00f8d",
        "extras": {"finish": "matt"},
        "alpha_mode": "mask",
        "double_sided": True,
        "shading_model": "unlit",
        **{name: full(lobe) for name, lobe in LOBES.items()},
    }


def effect_values():
    numbers = {"gain": 0.1, "on": True, "count": 2, "at": (1, 2), "tint": (1, 2, 3), "turn": np.tri(4)}
    return {
        "name": "paint",
        "params": {**numbers, "map": full(bn.Texture)},
        **{hook: f"// The {hook} hook." for hook in ("vertex", "clip", "surface", "light", "finish")},
        "functions": "float twice(float x) { return 2.0 * x; }",
        "margin": "gain",
        "color_textures": ["map"],
        "lobes": ["sheen"],
    }


VALUES = {
    bn.PbrMaterial: material_values,
    bn.Effect: effect_values,
    bn.Mesh: lambda: {
        "positions": POINTS,
        "indices": [2, 1, 0],
        "normals": [(0, 0, 1)] * 3,
        "uvs": {"first": np.tri(3, 2), "second": np.eye(3, 2)},
        "colors": np.full((3, 4), 0.5),
        "tangents": [(1, 0, 0, -1)] * 3,
        "mode": "line_strip",
        "color_space": "srgb",
        "extras": {"part": 1},
    },
    bn.Texture: lambda: {
        "array": np.uint16([[(1, 2, 3, 4), (5, 6, 7, 65535)]]),
        "filter": "nearest",
        "wrap": ("mirror", "clamp"),
        "color_space": "linear",
        "mipmaps": False,
    },
    bn.Environment: lambda: {"array": np.full((2, 4, 3), 0.3), "intensity": 2, "rotation": 30},
    bn.TextureStage: lambda: {"mode": "emission", "texcoord": "second"},
    bn.RenderState: dict,
    bn.ColorScaleAttrib: lambda: {"color": (0.1, 0.2, 0.3, 0.4)},
    bn.CullFaceAttrib: lambda: {"mode": "front"},
    bn.DepthTestAttrib: lambda: {"comparison": "greater", "write": False},
    bn.EffectAttrib: lambda: {"effects": [(full(bn.Effect), {"gain": 1.5})]},
    bn.PbrMaterialAttrib: lambda: {"material": full(bn.PbrMaterial)},
    bn.RenderModeAttrib: lambda: {"point_size": 6, "line_width": 2, "edges": 30, "edge_color": "#14202b80"},
    bn.ShaderAttrib: lambda: {
        "vertex": VERTEX,
        "fragment": FRAGMENT,
        "uniforms": {"tint": (1, 2, 3)},
        "margin": 0.5,
    },
    bn.ShellAttrib: lambda: {"state": bn.RenderState().with_attrib(full(bn.ColorScaleAttrib), 2)},
    bn.TessellationAttrib: lambda: {"level": 3, "edge_length": 0.1},
    bn.TexGenAttrib: lambda: {
        "mode": "cylindrical",
        "density": 3,
        "sharpness": 2,
        "space": "world",
        "axis": "z",
        "radius": 0.7,
    },
    bn.TexMatrixAttrib: lambda: {"stage": "normal", "matrix": UV_MATRIX},
    bn.TextureAttrib: lambda: {"textures": {full(bn.TextureStage): full(bn.Texture)}},
    bn.TransparencyAttrib: lambda: {"mode": "dither"},
}


def values_for(cls):
    if issubclass(cls, bn.Node):
        return node_values(cls)
    if cls in LOBES.values():
        return factor_values(cls)
    assert cls in VALUES, f"add {cls.__name__} to VALUES, or to NOT_SAVED"
    return VALUES[cls]()


def blank(cls):
    return rich_file().load() if cls is bn.Model else bn.Camera.perspective() if cls is bn.Camera else cls()


def build(cls, values):
    """A node takes what it can through its properties, and any other class through its constructor."""
    names = set(arguments_of(cls)) - set(properties_of(cls) if issubclass(cls, bn.Node) else ())
    given = {name: value for name, value in values.items() if name in names}
    thing = cls(**given) if given else blank(cls)
    for name, value in values.items():
        if name not in given:
            setattr(thing, name, thing.add(value.detach()) if isinstance(value, bn.Node) else value)
    return thing


def full(cls):
    if cls is bn.RenderState:
        state = bn.RenderState()
        for priority, attrib in enumerate(bn.RenderAttrib.__subclasses__(), 1):
            state = state.with_attrib(full(attrib), priority)
        return state
    return build(cls, values_for(cls))


def hidden_parts(thing):
    """What no property shows."""
    if isinstance(thing, bn.TexMatrixAttrib):
        return {name: thing.get_matrix(mode) for name, mode in bn.StageMode.__members__.items()}
    if isinstance(thing, bn.Camera):
        return {"pixels": thing.project((thing.world_matrix @ (0.3, 0.2, -1, 1))[None, :3])}
    if isinstance(thing, bn.Node):
        return {"override": bn._burnish._get_override(thing)}
    # Priorities, an effect's lobes, a texture's second wrap and the like show only in what a pickle holds.
    # If an argument is missing there too, its value changes no description, and the first test fails.
    if isinstance(thing, bn.Effect | bn.Environment | bn.Mesh | bn.RenderState | bn.Texture):
        _, (_, _, packed, *_) = thing.__reduce__()
        if isinstance(thing, bn.Texture):  # Its pixels may come back as a file; the property shows either.
            del packed["file"], packed["pixels"]
        return {"packed": packed}
    if isinstance(thing, bn.RenderAttrib):
        return {"repr": repr(thing), **hidden_parts(bn.RenderState().with_attrib(thing))}
    return {}


def describe(thing, path=""):
    """A flat dict of all that can be read from an object, so that a failure names what was lost."""
    if isinstance(thing, Mapping | bn.EffectParams):
        parts = {repr(describe(key)) if not isinstance(key, str) else key: own for key, own in thing.items()}
    elif isinstance(thing, list | tuple):  # A state's attributes have no order, and each has its own class.
        parts = {
            type(own).__name__ if isinstance(own, bn.RenderAttrib) else i: own for i, own in enumerate(thing)
        }
    elif isinstance(thing, (*CLASSES, bn.RenderAttrib, bn.Animation)):
        names = [name for name in properties_of(type(thing)) if name not in NOT_COMPARED]
        parts = {name: getattr(thing, name) for name in names} | hidden_parts(thing)
    else:
        return {path: (thing.dtype.name, thing.tolist()) if isinstance(thing, np.ndarray) else thing}
    flat = {path: type(thing).__name__}
    for name, part in parts.items():
        flat |= describe(part, f"{path}.{name}")
    return flat


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def name_of(cls):
    return cls.__name__


@pytest.mark.parametrize("cls", CLASSES, ids=name_of)
def test_every_property_has_a_value_that_is_not_its_default(cls):
    values, arguments = values_for(cls), arguments_of(cls)
    derived = {"matrix"} if issubclass(cls, bn.Node) else set()  # It is set through its parts, and in OTHERS.
    derived |= {"mesh"} if cls is bn.ShadowCatcher else set()
    assert set(values) == {*properties_of(cls, settable=True), *arguments} - derived
    whole = describe(build(cls, values))
    for name in values:
        if arguments.get(name) or (cls, name) == (bn.Effect, "params"):  # It cannot be left out.
            continue
        assert describe(build(cls, {key: values[key] for key in values if key != name})) != whole, name


# A TextureStage is only ever saved as a part of its attribute.
@pytest.mark.parametrize("cls", [cls for cls in CLASSES if cls is not bn.TextureStage], ids=name_of)
@pytest.mark.parametrize("duplicate", [copy.copy, pickled])
def test_a_duplicate_keeps_every_property(cls, duplicate):
    thing = full(cls)
    assert describe(duplicate(thing)) == describe(thing)


def test_a_material_file_keeps_every_property(tmp_path):
    state = full(bn.RenderState)
    bn.save_material(tmp_path / "all.json", state)
    assert describe(bn.load_material(tmp_path / "all.json")) == describe(state)


# What excludes one of the values above, or is set by a method.
OTHERS = {
    "shear": lambda: bn.Node(matrix=[(1, 0.5, 0, 1), (0, 1, 0, 2), (0, 0, 1, 3), (0, 0, 0, 1)]),
    "override": lambda: bn.Node().override_material(full(bn.PbrMaterial)),
    "repaint": lambda: bn.Node().override_material(full(bn.PbrMaterial), keep_textures=True, keep_shape=True),
    "no textures": lambda: bn.Node().set_attrib(bn.TextureAttrib.off()),
    "all edges": lambda: bn.Node().set_attrib(bn.RenderModeAttrib(edges="all")),
    "plain background": lambda: bn.Scene(environment=None, background="#33669980"),
    "sky background": lambda: bn.Scene(background="environment"),
    "orthographic": lambda: bn.Camera.orthographic(3),
    "calibrated": lambda: bn.Camera.from_opencv(K, (32, 24)),
    "distorted": lambda: bn.Camera.from_opencv(K, 32, distortion=np.arange(1, 15) / 1000),
    "fisheye": lambda: bn.Camera.from_opencv(K, 32, distortion=(0.1, 0.01, 0, 0), fisheye=True),
    "equirectangular": bn.Camera.equirectangular,
}


@pytest.mark.parametrize("case", OTHERS)
@pytest.mark.parametrize("duplicate", [copy.copy, pickled])
def test_a_duplicate_keeps_the_other_forms(case, duplicate):
    thing = OTHERS[case]()
    assert describe(duplicate(thing)) == describe(thing)
