"""The meshes of MuJoCo's geoms, each in its geom's own axes.

Until they are welded, triangles are an array (T, 3, K) whose corners hold a position, a normal and then
any texture coordinates.
"""

import math
from typing import Any

import numpy as np

import burnish as bn
from burnish._mujoco_cube_maps import with_cube_uvs
from burnish._mujoco_materials import FLAT, first_texture

PLANE, HFIELD, SPHERE, CAPSULE, ELLIPSOID, CYLINDER, BOX, MESH, SDF = range(9)  # mjtGeom
# Metres from the exact surface, to either side. That is a millimetre along a ray at 72 degrees to the normal.
TOLERANCE = 0.0003
CREASE_COSINE = 0.8  # Past this, MuJoCo shades a corner with its face's normal.


def tessellation(radius: float, curved_directions: int) -> tuple[int, float]:
    """The segments around, and a scale that puts vertices as far outside as the faces' middles are inside."""
    needed = math.pi * math.sqrt(curved_directions * radius / (4 * TOLERANCE))
    segments = min(max(4 * math.ceil(needed / 4), 16), 512)
    return segments, 2 / (1 + math.cos(math.pi / segments) ** curved_directions)


def z_up(mesh: bn.Mesh, scale: Any = 1.0) -> Any:
    """The triangles of one of Burnish's shapes, turned so that its Y is Z, and then scaled."""
    positions, normals = (np.asarray(v)[:, (0, 2, 1)] * (1, -1, 1) for v in (mesh.positions, mesh.normals))
    return np.hstack([positions * scale, normals / scale])[np.asarray(mesh.indices)]


def half_sizes(kind: int, size: Any) -> Any:
    """Along X, Y and Z. That of a capsule leaves out its caps."""
    return size[{SPHERE: [0, 0, 0], CAPSULE: [0, 0, 1], CYLINDER: [0, 0, 1]}.get(kind, [0, 1, 2])]


def primitive(kind: int, half: Any) -> Any:
    if kind == BOX:
        return z_up(bn.Mesh.box(2), half)
    if kind == CYLINDER:
        segments, scale = tessellation(half[0], 1)
        return z_up(bn.Mesh.cylinder(scale, 2, segments), half)
    if kind == CAPSULE:
        segments, scale = tessellation(half[0], 2)
        return z_up(bn.Mesh.capsule(scale * half[0], 2 * (half[2] + scale * half[0]), segments))
    segments, scale = tessellation(half.max(), 2)
    return z_up(bn.Mesh.sphere(scale, segments), half)


def plane(model: Any, half: Any) -> Any:
    """An infinite one reaches well past the cameras' far plane."""
    reach = max(2 * model.vis.map.zfar * model.stat.extent, 100)
    return z_up(bn.Mesh.plane(2), np.append(np.where(half[:2] > 0, half[:2], reach), 1))


def fan(rectangle: Any) -> Any:
    """A plane as thin triangles round its centre, since a cube map there depends on the angle alone."""
    corners = rectangle[..., :3].max(axis=(0, 1)) * [(1, 1, 0), (-1, 1, 0), (-1, -1, 0), (1, -1, 0)]
    rim = np.linspace(corners, np.roll(corners, -1, axis=0), 64, endpoint=False, axis=1).reshape(-1, 3)
    positions = np.stack([0 * rim, rim, np.roll(rim, -1, axis=0)], axis=1)
    return np.dstack([positions, face_normals(positions)])


def unit(vectors: Any) -> Any:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def face_normals(positions: Any) -> Any:
    """(T, 3, 3), the same at each corner."""
    normals = unit(np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0]))
    return np.broadcast_to(normals[:, None], positions.shape)


def quads(a: Any, b: Any, c: Any, d: Any) -> Any:
    """Two triangles for each set of anticlockwise corners, with the diagonal from a to c."""
    return np.stack([a, b, c, a, c, d], axis=-2).reshape(-1, 3, 3)


def height_field(model: Any, index: int) -> Any:
    """The terrain, its four walls and its base, shaded flat."""
    rows, columns, start = model.hfield_nrow[index], model.hfield_ncol[index], model.hfield_adr[index]
    x, y, height, base = model.hfield_size[index]
    heights = height * model.hfield_data[start : start + rows * columns].reshape(rows, columns)
    top = np.dstack([*np.meshgrid(np.linspace(-x, x, columns), np.linspace(-y, y, rows)), heights])
    rim = np.concatenate([top[0, :-1], top[:-1, -1], top[-1, :0:-1], top[::-1, 0]])
    foot = rim * (1, 1, 0) - (0, 0, base)
    terrain = quads(top[:-1, :-1], top[:-1, 1:], top[1:, 1:], top[1:, :-1])
    walls = quads(foot[:-1], foot[1:], rim[1:], rim[:-1])
    bottom = quads(*np.array([(-x, -y, -base), (-x, y, -base), (x, y, -base), (x, -y, -base)]))
    positions = np.concatenate([terrain, walls, bottom])
    return np.dstack([positions, face_normals(positions)])


def mesh_asset(model: Any, index: int) -> Any:
    """With its own UVs, if it has any."""
    faces = slice(model.mesh_faceadr[index], model.mesh_faceadr[index] + model.mesh_facenum[index])
    positions = model.mesh_vert[model.mesh_vertadr[index] + model.mesh_face[faces]].astype(float)
    normals = model.mesh_normal[model.mesh_normaladr[index] + model.mesh_facenormal[faces]]
    if (start := model.mesh_texcoordadr[index]) >= 0:
        return np.dstack([positions, normals, model.mesh_texcoord[start + model.mesh_facetexcoord[faces]]])
    flat = face_normals(positions)
    is_creased = (normals * flat).sum(axis=-1, keepdims=True) < CREASE_COSINE
    return np.dstack([positions, np.where(is_creased, flat, normals)])


def unit_positions(kind: int, half: Any, positions: Any) -> Any:
    """Those of a primitive at a size of 1. The caps of a capsule then reach from 1 to 2."""
    points = positions / np.where(half > 0, half, 1)
    if kind == CAPSULE:
        shaft = np.clip(positions[..., 2], -half[2], half[2])
        points[..., 2] = shaft / half[2] + (positions[..., 2] - shaft) / half[0]
    return points


def cube_directions(kind: int, half: Any, positions: Any, is_uniform: bool) -> Any:
    """What MuJoCo looks a cube map up with."""
    points = positions if kind in (PLANE, HFIELD, MESH, SDF) else unit_positions(kind, half, positions)
    return points * (np.where(half > 0, half, 1) if is_uniform else 1)


def planar_uvs(positions: Any, half: Any, repeat: Any, is_uniform: bool) -> Any:
    """A projection along the geom's Z, for what has no UVs of its own."""
    period = 2 * (1 if is_uniform else np.where(half[:2] > 0, half[:2], 1))
    return positions[..., :2] * (1, -1) * repeat / period - 0.5


def longitudes(points: Any) -> Any:
    """Turns from +X. Those of one triangle do not wrap, and a pole has that of the triangle's centroid."""
    around = points[..., 0] + 1j * points[..., 1]
    centroids = around.mean(axis=1, keepdims=True)
    offsets = np.where(np.abs(around) > 1e-5, np.angle(around * centroids.conj()), 0)
    return (np.angle(centroids) % (2 * np.pi) + offsets) / (2 * np.pi)


def primitive_uvs(kind: int, points: Any, normals: Any) -> Any:
    """MuJoCo's, from positions at a size of 1. Each face, cap and shaft has the whole picture."""
    x, y, z = np.moveaxis(points, -1, 0)
    axis = np.abs(normals).argmax(axis=-1)
    if kind in (PLANE, BOX):
        return 0.5 + 0.5 * np.dstack([np.where(axis == 0, y, x), -np.where(axis == 2, y, z)])
    if kind in (SPHERE, ELLIPSOID):
        return np.dstack([longitudes(points), np.arctan2(np.hypot(x, y), z) / np.pi])
    shaft = np.dstack([longitudes(points), 0.5 - 0.5 * z])
    if kind == CYLINDER:
        return np.where(axis[..., None] == 2, 0.5 + 0.5 * points[..., :2], shaft)
    height = z.mean(axis=1, keepdims=True)
    from_rim = np.arctan2(np.abs(z) - 1, np.hypot(x, y)) / (np.pi / 2)
    caps = np.dstack([shaft[..., 0], np.where(height > 0, 1 - from_rim, from_rim)])
    return np.where(np.abs(height[..., None]) > 1, caps, shaft)


def flat_uvs(kind: int, half: Any, triangles: Any, repeat: Any, is_uniform: bool) -> Any:
    """For a 2D texture."""
    positions = triangles[..., :3]
    if triangles.shape[-1] > 6:
        uvs = triangles[..., 6:]
    elif kind in (HFIELD, MESH, SDF) or not half[:2].all():
        return planar_uvs(positions, half, repeat, is_uniform)
    else:
        uvs = primitive_uvs(kind, unit_positions(kind, half, positions), triangles[..., 3:6])
    return uvs * repeat * (half[:2] if is_uniform else 1)


def weld(triangles: Any) -> bn.Mesh:
    triangles = np.dstack([triangles[..., :3], unit(triangles[..., 3:6]), triangles[..., 6:]])
    corners = np.ascontiguousarray(triangles.reshape(-1, triangles.shape[-1]), np.float32)
    distinct, indices = np.unique(corners.view(f"V{corners.strides[0]}").ravel(), return_inverse=True)
    vertices = distinct.view(np.float32).reshape(len(distinct), -1)
    uvs = vertices[:, 6:] if vertices.shape[1] > 6 else None
    return bn.Mesh(vertices[:, :3], indices.reshape(-1, 3), normals=vertices[:, 3:6], uvs=uvs)


class Meshes:
    """Geoms of one shape, size and texture mapping share a mesh."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.made: dict[tuple[Any, ...], bn.Mesh] = {}

    def of_geom(self, geom: int) -> bn.Mesh:
        model, kind = self.model, int(self.model.geom_type[geom])
        half, material = half_sizes(kind, model.geom_size[geom]), model.geom_matid[geom]
        key = (kind, model.geom_dataid[geom], *half, *self.mapping(material))
        if key not in self.made:
            triangles = self.shape(kind, half, model.geom_dataid[geom])
            self.made[key] = weld(self.with_uvs(triangles, kind, half, material))
        return self.made[key]

    def mapping(self, material: int) -> tuple[Any, ...]:
        """All that the UVs depend on."""
        model, texture = self.model, first_texture(self.model, material)
        if texture < 0:
            return ()
        is_flat = model.tex_type[texture] == FLAT
        layout = model.mat_texrepeat[material] if is_flat else (model.tex_width[texture],)
        return (is_flat, model.mat_texuniform[material], *layout)

    def shape(self, kind: int, half: Any, asset: int) -> Any:
        if kind in (MESH, SDF):
            return mesh_asset(self.model, asset)
        if kind == HFIELD:
            return height_field(self.model, asset)
        return plane(self.model, half) if kind == PLANE else primitive(kind, half)

    def with_uvs(self, triangles: Any, kind: int, half: Any, material: int) -> Any:
        model, texture = self.model, first_texture(self.model, material)
        if texture < 0:
            return triangles
        surface, is_uniform = triangles[..., :6], model.mat_texuniform[material]
        if model.tex_type[texture] == FLAT:
            return np.dstack(
                [surface, flat_uvs(kind, half, triangles, model.mat_texrepeat[material], is_uniform)]
            )
        surface = fan(surface) if kind == PLANE else surface
        directions = cube_directions(kind, half, surface[..., :3], is_uniform)
        return with_cube_uvs(surface, directions, model.tex_width[texture])
