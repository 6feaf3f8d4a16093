"""Takes trimesh's objects over. It reads their attributes, and does not import trimesh."""

from typing import Any

import numpy as np

import burnish as bn

MAPS = {
    "baseColorTexture": "modulate",
    "metallicRoughnessTexture": "metallic_roughness",
    "normalTexture": "normal",
    "occlusionTexture": "occlusion",
    "emissiveTexture": "emission",
}
# trimesh's name, Burnish's, and glTF's default.
FACTORS = [
    ("metallicFactor", "metallic", 1),
    ("roughnessFactor", "roughness", 1),
    ("emissiveFactor", "emissive", 0),
    ("alphaCutoff", "alpha_cutoff", 0.5),
    ("doubleSided", "double_sided", False),
]


def linear(colors: Any) -> Any:
    """From sRGB bytes with alpha (IEC 61966-2-1)."""
    values = np.asarray(colors) / 255
    rgb = values[..., :3]
    values[..., :3] = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return values


def pbr_state(source: Any) -> bn.RenderState:
    factors = {
        ours: default if (value := getattr(source, theirs)) is None else value
        for theirs, ours, default in FACTORS
    }
    color = 1 if source.baseColorFactor is None else source.baseColorFactor / 255
    material = bn.PbrMaterial(
        source.name or "", base_color=color, alpha_mode=(source.alphaMode or "opaque").lower(), **factors
    )
    state = bn.RenderState().with_material(material)
    for name, stage in MAPS.items():
        if (image := getattr(source, name)) is not None:
            state = state.with_texture(stage, bn.Texture(image))
    return state


def classic_state(source: Any) -> bn.RenderState:
    """As from an MTL file. For a map with no colour trimesh makes up a grey, which is left out."""
    is_made_up = source.image is not None and np.array_equal(source.diffuse, (102, 102, 102, 255))
    classic = bn.Material(diffuse=1 if is_made_up else source.diffuse / 255, shininess=source.glossiness)
    material = bn.PbrMaterial.from_material(classic).set_name(getattr(source, "name", None) or "")
    material.alpha_mode = "blend" if material.base_color[3] < 1 else "opaque"
    state = bn.RenderState().with_material(material)
    return state if source.image is None else state.with_texture("modulate", bn.Texture(source.image))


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


def convert(source: Any, states: dict[int, bn.RenderState]) -> tuple[bn.Mesh, bn.RenderState]:
    mesh, material = convert_mesh(source), getattr(source.visual, "material", None)
    if material is None:
        return mesh, bn.presets.pbr(0.6 if mesh.colors is None else 1)
    if id(material) not in states:
        states[id(material)] = (pbr_state if hasattr(material, "baseColorFactor") else classic_state)(
            material
        )
    return mesh, states[id(material)]


def from_trimesh(mesh_or_scene: Any) -> bn.Node:
    """A node from a trimesh Trimesh, PointCloud or Scene, with its materials, maps and colours.

    `bn.from_trimesh(trimesh.load(path))` thus opens OBJ, STL, PLY and more. A scene keeps its hierarchy,
    names and shared meshes, and not its cameras or lights. Colours of vertices and faces are taken as sRGB.
    A mesh that has no normals yet is shaded flat.
    """
    states: dict[int, bn.RenderState] = {}
    if not hasattr(mesh_or_scene, "graph"):
        mesh, state = convert(mesh_or_scene, states)
        return bn.Node(mesh=mesh).set_state(state)
    parts = {name: convert(source, states) for name, source in mesh_or_scene.geometry.items()}
    edges = mesh_or_scene.graph.to_edgelist()
    nodes = {name: bn.Node(str(name)) for edge in edges for name in edge[:2]}
    for parent, child, values in edges:
        node = nodes[parent].add(nodes[child]).set_matrix(values.get("matrix", np.eye(4)))
        if values.get("geometry") in parts:
            mesh, state = parts[values["geometry"]]
            node.add(bn.Node(mesh=mesh).set_state(state))  # A leaf, so that no child inherits its maps.
    return nodes.get(mesh_or_scene.graph.base_frame) or bn.Node()
