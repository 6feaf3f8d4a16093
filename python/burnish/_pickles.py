"""How scene objects pickle.

A pickle names `restore`, a kind and plain values, so it outlives any change of layout.
"""

import importlib
import operator
import weakref
from collections import defaultdict
from collections.abc import Callable
from typing import Any, ClassVar, cast

import burnish as bn

_native: Any = importlib.import_module("burnish._burnish")

VERSION = 1
LIGHT = ("color", "intensity")
POSITIONAL = (*LIGHT, "range", "decay")
SHADOWS = ("shadows", "shadow_map_size", "shadow_strength", "shadow_bias", "shadow_softness")

# The properties that every node has, and those that each class adds.
SHARED = (
    "name",
    "mesh",
    "state",
    "label",
    "visible",
    "casts_shadow",
    "morph_weights",
    "position",
    "rotation",
    "scale",
)
ADDED: dict[type, tuple[str, ...]] = {
    bn.Scene: ("environment", "background", "background_blur", *SHADOWS),
    bn.DirectionalLight: LIGHT,
    bn.PointLight: POSITIONAL,
    bn.SpotLight: (*POSITIONAL, "inner_angle", "outer_angle"),
    bn.ShadowCatcher: (),
    bn.Camera: (),
    bn.Model: (),
    bn.Node: (),
}

Record = dict[str, Any]


def plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def pack_node(node: bn.Node) -> Record:
    kind = next(cls for cls in ADDED if isinstance(node, cls))
    record = {
        "class": kind.__name__,
        "id": node.id,
        "parent": node.parent and node.parent.id,
        "properties": {name: plain(getattr(node, name)) for name in SHARED + ADDED[kind]},
        "matrix": node.matrix.tolist(),
    }
    if (override := _native._get_override(node)).attribs:
        record["override"] = override
    if extras := cast(Any, node)._extras_text:
        record["extras"] = extras
    if skin := _native._pack_skin(node):
        record["skin"] = skin
    if isinstance(node, bn.Camera):
        record["lens"] = _native._pack_lens(node)
    if isinstance(node, bn.Model):
        record["model"] = _native._pack_model(node)
    if isinstance(node, bn.Scene) and node.shadow_casters:
        record["shadow_casters"] = node.shadow_casters.id
    return record


def new_node(record: Record, nodes: dict[int, bn.Node]) -> Any:
    if "model" in record:
        return _native._unpack_model(*record["model"], nodes)
    return _native._unpack_lens(record["lens"]) if "lens" in record else getattr(bn, record["class"])()


def unpack_node(record: Record, nodes: dict[int, bn.Node]) -> bn.Node:
    node: bn.Node = new_node(record, nodes)
    for name, value in record["properties"].items():
        setattr(node, name, value)
    if node.matrix.tolist() != record["matrix"]:  # It has shear, or was given as a matrix.
        node.matrix = record["matrix"]
        node.position = record["properties"]["position"]  # The matrix has it rounded.
    cast(Any, node)._extras_text = record.get("extras", "")
    if "override" in record:
        _native._set_override(node, record["override"])
    return node


def unpack_graph(*records: Record) -> dict[int, bn.Node]:
    """The nodes, by the ids that they had."""
    nodes: dict[int, bn.Node] = {}
    for record in sorted(records, key=lambda record: "model" in record):  # A model names other nodes.
        nodes[record["id"]] = unpack_node(record, nodes)
    skinned_nodes = defaultdict(list)
    for record in records:
        node: Any = nodes[record["id"]]
        if record["parent"]:
            nodes[record["parent"]].add(node)
        if "shadow_casters" in record:
            node.shadow_casters = nodes.get(record["shadow_casters"])
        if "skin" in record:
            skinned_nodes[record["skin"]["number"]].append(record)
    for group in skinned_nodes.values():
        _native._unpack_skin(group[0]["skin"], nodes, [nodes[record["id"]] for record in group])
    return nodes


class Graph:
    """A root and all below it, as a flat list, so that no depth is too great.

    Nodes of one graph name the same `Graph` while a pickler holds it, and so stay joined.
    """

    by_root: ClassVar["weakref.WeakValueDictionary[int, Graph]"] = weakref.WeakValueDictionary()

    def __init__(self, root: bn.Node) -> None:
        self.root = root

    @classmethod
    def around(cls, node: bn.Node) -> "Graph":
        while node.parent:
            node = node.parent
        return cls.by_root.setdefault(node.id, cls(node))

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (VERSION, "graph", *map(pack_node, self.root.walk()))


def unpack_environment(pixels: Any, intensity: float, rotation: float) -> bn.Environment:
    environment = bn.Environment.studio() if pixels is None else bn.Environment(pixels)
    return environment.set_intensity(intensity).set_rotation(rotation)


Pack = Callable[[Any], tuple[Any, ...]]
KINDS: dict[str, tuple[type, Pack, Callable[..., Any]]] = {
    "node": (bn.Node, lambda node: (Graph.around(node), node.id), operator.getitem),
    "group": (bn.NodeGroup, lambda group: (group.nodes,), bn.NodeGroup),
    "mesh": (bn.Mesh, lambda mesh: (_native._pack_mesh(mesh),), _native._unpack_mesh),
    "texture": (bn.Texture, lambda texture: (_native._pack_texture(texture),), _native._unpack_texture),
    "environment": (
        bn.Environment,
        lambda sky: (_native._pack_sky(sky), sky.intensity, sky.rotation),
        unpack_environment,
    ),
    "effect": (bn.Effect, _native._pack_effect, _native._unpack_effect),
    "state": (bn.RenderState, _native._pack_state, _native._unpack_state),
    "attrib": (
        bn.RenderAttrib,
        lambda attrib: (bn.RenderState().with_attrib(attrib),),
        lambda state: state.attribs[0],
    ),
}


def reduce(thing: object) -> tuple[Any, ...]:
    for kind, (cls, pack, _) in KINDS.items():
        if isinstance(thing, cls):
            return restore, (VERSION, kind, *pack(thing))
    raise TypeError(f"a {type(thing).__name__} is no scene object")


def restore(version: int, kind: str, *values: Any) -> Any:
    if version > VERSION:
        raise bn.Error("this pickle needs a newer Burnish")
    return unpack_graph(*values) if kind == "graph" else KINDS[kind][2](*values)
