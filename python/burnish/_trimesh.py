"""Takes trimesh's objects over. It reads their attributes, and does not import trimesh."""

import warnings
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

import burnish as bn
from burnish._trimesh_materials import Materials, is_from_gltf

MODES = {1: "points", 2: "lines", 3: "triangles"}


def linear(colors: Any) -> Any:
    """From sRGB bytes with alpha (IEC 61966-2-1)."""
    values = np.asarray(colors) / 255
    rgb = values[..., :3]
    values[..., :3] = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return values


def is_finite(rows: Any) -> Any:
    """Which rows are finite, and stay so as floats."""
    return (np.abs(rows) <= np.finfo(np.float32).max).all(axis=-1)


@dataclass
class Geometry:
    """A mesh's arrays, with its positions still as doubles."""

    positions: Any
    indices: Any  # (M, 3) for triangles, (M, 2) for lines and (M, 1) for points.
    attributes: dict[str, Any] = field(default_factory=dict)  # By the keywords of bn.Mesh.
    is_indexed: bool = True  # If not, `indices` only counts up and the mesh goes without them.

    def subset(self, keep: Any) -> "Geometry":
        """The primitives that `keep` selects, and only their vertices."""
        used, indices = np.unique(self.indices[keep], return_inverse=True)
        attributes = {name: values[used] for name, values in self.attributes.items()}
        return Geometry(
            self.positions[used], indices.reshape(-1, self.indices.shape[1]), attributes, self.is_indexed
        )

    def unindexed(self) -> "Geometry":
        corners = self.indices.ravel()
        attributes = {name: values[corners] for name, values in self.attributes.items()}
        return Geometry(
            self.positions[corners], np.arange(len(corners)).reshape(self.indices.shape), attributes, False
        )

    def mesh(self, offset: Any) -> bn.Mesh:
        indices = self.indices if self.is_indexed else None
        return bn.Mesh(self.positions - offset, indices, mode=MODES[self.indices.shape[1]], **self.attributes)


def read_colors(source: Any, colors: Any, count: int) -> Any:
    """Linear RGBA, or None unless there are `count` colours. trimesh keeps some in the file's own type."""
    if not count or np.shape(colors) not in ((count, 3), (count, 4)):
        return None
    colors = np.nan_to_num(colors, posinf=0, neginf=0)
    if colors.dtype.kind == "f":
        scale = 255 if colors.max() > 2 and not is_from_gltf(source) else 1
    else:
        scale = 65535 if colors.dtype == np.uint16 else 255
    rgba = np.ones((count, 4))
    rgba[:, : colors.shape[1]] = np.clip(colors / scale, 0, 1)
    return rgba if is_from_gltf(source) else linear(rgba * 255)


def read_points(source: Any) -> Geometry:
    positions = np.asarray(source.vertices).reshape(-1, 3)
    colors = read_colors(source, source.colors, len(positions))
    return Geometry(
        positions, np.arange(len(positions))[:, None], {} if colors is None else {"colors": colors}, False
    )


def polyline_of(entity: Any, vertices: Any, scale: float) -> Any:
    controls = vertices[entity.points]
    # A curve cannot be evaluated without all its control points, so it is dropped whole.
    if type(entity).__name__ != "Line" and not is_finite(controls).all():
        return np.full((2, vertices.shape[1]), np.nan)
    return entity.discrete(vertices, scale=scale).reshape(-1, vertices.shape[1])


def read_path(source: Any, problems: list[str]) -> Geometry:
    """A Path2D lies in the plane z = 0."""
    if not len(source.entities):
        return Geometry(np.zeros((0, 3)), np.zeros((0, 2), int))
    if texts := sum(hasattr(entity, "text") for entity in source.entities):
        problems.append(f"text is not drawn, so a path lacks {texts} of its entities")
    vertices = np.asarray(source.vertices)
    finite = vertices[is_finite(vertices)]
    scale = float(np.linalg.norm(np.ptp(finite, axis=0))) if len(finite) else 0
    polylines = [polyline_of(entity, vertices, scale or 1) for entity in source.entities]
    owners = np.arange(len(polylines)).repeat([len(polyline) for polyline in polylines])
    starts = np.flatnonzero(owners[:-1] == owners[1:])
    positions = np.pad(np.concatenate(polylines), ((0, 0), (0, 3 - vertices.shape[1])))
    colors = read_colors(source, source.colors, len(polylines))
    return Geometry(positions, starts[:, None] + (0, 1), {} if colors is None else {"colors": colors[owners]})


def vertex_colors_of(source: Any) -> Any:
    """Beside UVs, trimesh keeps glTF's colours in the visual's attributes, and others in the mesh's."""
    visual = source.visual
    if visual.kind == "vertex":
        return visual.vertex_colors
    if visual.kind == "texture":
        return visual.vertex_attributes.get("color", source.vertex_attributes.get("color"))
    return None


def face_colors_of(source: Any) -> Any:
    if source.visual.kind == "face":
        return source.visual.face_colors
    return source.face_attributes.get("color") if source.visual.kind == "texture" else None


def read_triangles(source: Any) -> Geometry:
    geometry = Geometry(np.asarray(source.vertices).reshape(-1, 3), np.asarray(source.faces).reshape(-1, 3))
    # Asking for normals would make smooth ones up, and round off every edge of an STL.
    if "vertex_normals" in source._cache and source.visual.kind != "face":
        geometry.attributes["normals"] = np.asarray(source.vertex_normals)
    if (uvs := getattr(source.visual, "uv", None)) is not None and len(uvs):
        geometry.attributes["uvs"] = (0, 1) + (1, -1) * np.asarray(uvs)[:, :2]
    if (colors := read_colors(source, vertex_colors_of(source), len(geometry.positions))) is not None:
        geometry.attributes["colors"] = colors
    elif (colors := read_colors(source, face_colors_of(source), len(geometry.indices))) is not None:
        geometry = geometry.unindexed()
        geometry.attributes["colors"] = colors.repeat(3, axis=0)
    return geometry


def read(source: Any, problems: list[str]) -> Geometry:
    if not hasattr(source, "vertices"):
        raise TypeError(
            f"from_trimesh takes a Trimesh, PointCloud, Path or Scene, not a {type(source).__name__}"
        )
    if hasattr(source, "entities"):
        return read_path(source, problems)
    return read_triangles(source) if hasattr(source, "faces") else read_points(source)


def split_by_material(geometry: Geometry, source: Any, problems: list[str]) -> list[tuple[Geometry, Any]]:
    visual: Any = getattr(source, "visual", None)
    material: Any = getattr(visual, "material", None)
    if not hasattr(material, "materials"):
        return [(geometry, material)]
    materials, choices = dict(enumerate(material.materials)), visual.face_materials
    if choices is not None and len(choices) != len(geometry.indices):
        problems.append("face_materials does not match the faces, so all get the first material")
        choices = None
    if choices is None or not len(choices):
        return [(geometry, materials.get(0))]
    return [(geometry.subset(np.equal(choices, index)), materials.get(index)) for index in np.unique(choices)]


def with_finite_values(geometry: Geometry, problems: list[str]) -> Geometry:
    if not (is_sound := is_finite(geometry.positions)).all():
        keep = is_sound[geometry.indices].all(axis=1)
        mode = MODES[geometry.indices.shape[1]]
        problems.append(f"NaN or infinite positions: {(~keep).sum()} of {len(keep)} {mode} are dropped")
        geometry = geometry.subset(keep)
    attributes = dict(geometry.attributes)
    if "normals" in attributes and not is_finite(attributes["normals"]).all():
        problems.append("NaN or infinite normals: the mesh is shaded flat")
        del attributes["normals"]
    if "uvs" in attributes and not (is_sound := is_finite(attributes["uvs"])).all():
        problems.append(f"NaN or infinite UVs: {(~is_sound).sum()} are set to 0")
        attributes["uvs"] = np.where(is_sound[:, None], attributes["uvs"], 0)
    return replace(geometry, attributes=attributes)


def wound_by_normals(geometry: Geometry, source: Any) -> Geometry:
    """A back face is lit with its normals reversed, so they must leave from each triangle's front."""
    if "normals" not in geometry.attributes or not len(geometry.indices):
        return geometry
    a, b, c = geometry.positions[geometry.indices.T]
    facing = np.einsum(
        "cij,ij->ci", geometry.attributes["normals"][geometry.indices.T], np.cross(b - a, c - a)
    )
    is_behind, is_in_front = (facing < 0).any(axis=0), (facing > 0).any(axis=0)
    # Normals that were averaged over faces of both windings point to either side, and are of no use.
    if (is_behind & is_in_front).mean() > 0.05 and not source.is_winding_consistent:
        return replace(geometry, attributes={k: v for k, v in geometry.attributes.items() if k != "normals"})
    if not (is_reversed := is_behind & ~is_in_front).any():
        return geometry
    indices = np.where(is_reversed[:, None], geometry.indices[:, ::-1], geometry.indices)
    return replace(geometry, indices=indices, is_indexed=True)


def far_offset(geometry: Geometry) -> Any:
    """The centre of geometry that floats would distort where it lies, and otherwise zero."""
    is_used = np.zeros(len(geometry.positions), bool)
    is_used[geometry.indices] = True
    if not is_used.any():
        return np.zeros(3)
    positions = geometry.positions[is_used]
    low, high = positions.min(axis=0), positions.max(axis=0)
    distance, size = np.abs(low + high).max() / 2, (high - low).max()
    is_near = distance <= (min(1000, 1e5 * size) or 1000)
    # A float's step is 2**-23 of the distance, and starts to show at 2**-10 of the vertices' spacing.
    is_coarse = distance <= 2**13 * size / np.sqrt(len(positions))
    return np.zeros(3) if is_near or is_coarse or distance <= size else (low + high) / 2


@dataclass
class Part:
    mesh: bn.Mesh
    state: bn.RenderState
    offset: Any


def convert(source: Any, materials: Materials, problems: list[str]) -> list[Part]:
    parts = []
    for piece, material in split_by_material(read(source, problems), source, problems):
        geometry = with_finite_values(piece, problems)
        state = materials.state_of(material, source, "colors" in geometry.attributes)
        if state.material is not None and state.material.double_sided and not is_from_gltf(source):
            geometry = wound_by_normals(geometry, source)
        offset = far_offset(geometry)
        parts.append(Part(geometry.mesh(offset), state, offset))
    return parts


@dataclass
class Basis:
    """The rotation and scale from a node's space to the world's: trimesh's, and what nodes keep of it."""

    exact: Any = field(default_factory=lambda: np.eye(3))
    rounded: Any = field(default_factory=lambda: np.eye(3))

    def below(self, matrix: Any) -> "Basis":
        return Basis(self.exact @ matrix[:3, :3], self.rounded @ matrix[:3, :3].astype(np.float32))

    def position_for(self, translation: Any) -> Any:
        """Makes up for the rounding, which moves a point at the Earth's radius by decimetres."""
        error = (self.exact - self.rounded) @ translation
        if np.abs(translation).max() <= 1000 or not error.any():
            return translation
        return translation + np.linalg.lstsq(self.rounded, error, rcond=None)[0]


def add_parts(node: bn.Node, parts: list[Part], basis: Basis) -> bn.Node:
    """Each part is a leaf, so that no other node inherits its maps or its offset."""
    for part in parts:
        node.add(bn.Node(mesh=part.mesh, position=basis.position_for(part.offset)).set_state(part.state))
    return node


def node_of_geometry(parts: list[Part]) -> bn.Node:
    if len(parts) > 1:
        return add_parts(bn.Node(), parts, Basis())
    (part,) = parts
    node = bn.Node().set_state(part.state)
    if not part.offset.any():
        return node.set_mesh(part.mesh)
    node.add(bn.Node(mesh=part.mesh, position=part.offset))  # The root's transform stays the caller's to set.
    return node


def node_of_graph(graph: Any, parts: dict[str, list[Part]]) -> bn.Node:
    children = defaultdict(list)
    for parent, child, values in graph.to_edgelist():
        children[parent].append((child, values))
    root = bn.Node(str(graph.base_frame)) if graph.base_frame in children else bn.Node()
    pending = [(graph.base_frame, root, Basis())]
    while pending:
        name, parent, basis = pending.pop()
        for child, values in children.pop(name, []):
            matrix = np.asarray(values.get("matrix", np.eye(4)), dtype=float)
            node = parent.add(bn.Node(str(child))).set_matrix(matrix)
            node.position = basis.position_for(matrix[:3, 3])
            inner = basis.below(matrix)
            pending.append((child, add_parts(node, parts.get(values.get("geometry"), []), inner), inner))
    return root


def from_trimesh(mesh_or_scene: Any) -> bn.Node:
    """A node from a trimesh Trimesh, PointCloud, Path2D, Path3D or Scene, with its materials and colours.

    A scene keeps its hierarchy, names and shared meshes, and not its cameras or lights. Paths become lines.
    Colours of vertices and faces are taken as sRGB, except glTF's. A mesh that has no normals yet is shaded
    flat. Faces are double-sided, unless they come from glTF or have a PBRMaterial, which say for themselves.

    A single mesh is the node's own `mesh`. It goes to child nodes if it has several materials, or is so far
    from the origin that floats would distort it: it is then recentred, and the child's `position` holds the
    offset. A LoadWarning tells of what is left out, such as NaN vertices or a map that cannot be found.
    """
    problems: list[str] = []
    materials = Materials(problems)
    if hasattr(mesh_or_scene, "graph"):
        parts = {
            name: convert(source, materials, problems) for name, source in mesh_or_scene.geometry.items()
        }
        node = node_of_graph(mesh_or_scene.graph, parts)
    else:
        node = node_of_geometry(convert(mesh_or_scene, materials, problems))
    for problem in dict.fromkeys(problems):
        warnings.warn(problem, bn.LoadWarning, stacklevel=2)
    return node
