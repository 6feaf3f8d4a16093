"""Takes trimesh's objects over. It reads their attributes, and does not import trimesh."""

import warnings
from typing import Any

import numpy as np

import burnish as bn
from burnish._trimesh_materials import Materials


def linear(colors: Any) -> Any:
    """From sRGB bytes with alpha (IEC 61966-2-1)."""
    values = np.asarray(colors) / 255
    rgb = values[..., :3]
    values[..., :3] = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return values


def convert_mesh(source: Any) -> bn.Mesh:
    if not hasattr(source, "vertices") or hasattr(source, "entities"):
        raise TypeError(
            f"from_trimesh takes a Trimesh, a PointCloud or a Scene of them, not a {type(source).__name__}"
        )
    visual = source.visual
    if not hasattr(source, "faces"):
        colors = linear(source.colors) if len(source.colors) else None
        return bn.Mesh(source.vertices, colors=colors, mode="points")
    if visual.kind == "face":
        return bn.Mesh(source.triangles.reshape(-1, 3), colors=linear(visual.face_colors).repeat(3, axis=0))
    uvs = getattr(visual, "uv", None)
    return bn.Mesh(
        source.vertices,
        source.faces,
        # Asking for normals would make smooth ones up, and round off every edge of an STL.
        normals=source.vertex_normals if "vertex_normals" in source._cache else None,
        uvs=None if uvs is None else (0, 1) + (1, -1) * np.asarray(uvs)[:, :2],
        colors=linear(visual.vertex_colors) if visual.kind == "vertex" else None,
    )


def convert(source: Any, materials: Materials) -> tuple[bn.Mesh, bn.RenderState]:
    mesh, material = convert_mesh(source), getattr(source.visual, "material", None)
    return mesh, materials.state_of(material, source, mesh.colors is not None)


def from_trimesh(mesh_or_scene: Any) -> bn.Node:
    """A node from a trimesh Trimesh, PointCloud or Scene, with its materials, maps and colours.

    `bn.from_trimesh(trimesh.load(path))` thus opens OBJ, STL, PLY and more. A scene keeps its hierarchy,
    names and shared meshes, and not its cameras or lights. Colours of vertices and faces are taken as sRGB.
    A mesh that has no normals yet is shaded flat.
    """
    problems: list[str] = []
    node = node_of(mesh_or_scene, Materials(problems))
    for problem in problems:
        warnings.warn(problem, bn.LoadWarning, stacklevel=2)
    return node


def node_of(mesh_or_scene: Any, materials: Materials) -> bn.Node:
    if not hasattr(mesh_or_scene, "graph"):
        mesh, state = convert(mesh_or_scene, materials)
        return bn.Node(mesh=mesh).set_state(state)
    parts = {name: convert(source, materials) for name, source in mesh_or_scene.geometry.items()}
    edges = mesh_or_scene.graph.to_edgelist()
    nodes = {name: bn.Node(str(name)) for edge in edges for name in edge[:2]}
    for parent, child, values in edges:
        node = nodes[parent].add(nodes[child]).set_matrix(values.get("matrix", np.eye(4)))
        if values.get("geometry") in parts:
            mesh, state = parts[values["geometry"]]
            node.add(bn.Node(mesh=mesh).set_state(state))  # A leaf, so that no child inherits its maps.
    return nodes.get(mesh_or_scene.graph.base_frame) or bn.Node()
