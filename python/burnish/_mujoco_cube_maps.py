"""Turns lookups in a cube map into UVs of one picture, which has the six faces from top to bottom."""

from typing import Any

import numpy as np

X, Y, Z = np.eye(3)
# Each face's right, down and outward axis, in the order of OpenGL 4.6, table 8.19.
FACES = np.array([(-Z, -Y, X), (Z, -Y, -X), (X, Z, Y), (X, -Z, -Y), (X, -Y, Z), (-X, -Y, -Z)])
SEAMS = (X + Y, X - Y, Y + Z, Y - Z, Z + X, Z - X)
UV_TOLERANCE = 0.005  # As a share of a face's side.
MOST_TRIANGLES = 8192  # Subdividing stops short of this.


def face_of(directions: Any) -> Any:
    return (directions @ FACES[:, 2].T).argmax(axis=-1)


def face_uvs(directions: Any, faces: Any) -> Any:
    local = np.einsum("...ij,...j->...i", FACES[faces], directions)
    return 0.5 + 0.5 * local[..., :2] / np.maximum(local[..., 2:], 1e-30)


def strip_uvs(directions: Any, faces: Any, side: int) -> Any:
    """They stay half a texel inside the face, so that filtering does not reach the next one."""
    u, v = np.moveaxis(np.clip(face_uvs(directions, faces), 0.5 / side, 1 - 0.5 / side), -1, 0)
    return np.stack([u, (faces + v) / 6], axis=-1)


def split(triangles: Any, seam: Any) -> Any:
    """Cuts the triangles that cross a seam's plane. Each corner ends with its direction."""
    heights = triangles[..., -3:] @ seam
    margin = 1e-6 * np.abs(triangles[..., -3:]).max()
    crosses = (heights.min(axis=1) < -margin) & (heights.max(axis=1) > margin)
    above = heights[crosses] > 0
    alone = (above != (above.sum(axis=1, keepdims=True) == 2)).argmax(axis=1)
    rows = np.flatnonzero(crosses)
    a, b, c = (triangles[rows, (alone + step) % 3] for step in range(3))
    ha, hb, hc = (heights[rows, (alone + step) % 3, None] for step in range(3))
    ab, ac = (ha * b - hb * a) / (ha - hb), (ha * c - hc * a) / (ha - hc)
    pieces = [np.stack(corners, axis=1) for corners in ((a, ab, ac), (ab, b, c), (ab, c, ac))]
    return np.concatenate([triangles[~crosses], *pieces])


def subdivide(triangles: Any) -> Any:
    middles = (triangles + np.roll(triangles, -1, axis=1)) / 2
    corners = np.stack([triangles, middles, np.roll(middles, 1, axis=1)], axis=2)
    return np.concatenate([middles, *corners.swapaxes(0, 1)])


def interpolation_error(directions: Any) -> float:
    """How far interpolated UVs are from the projection, at the triangles' centroids."""
    centroids = directions.mean(axis=1)
    faces = face_of(centroids)
    return float(np.abs(face_uvs(directions, faces[:, None]).mean(axis=1) - face_uvs(centroids, faces)).max())


def with_cube_uvs(triangles: Any, directions: Any, side: int) -> Any:
    """Each of the new triangles lies on one face of the cube."""
    at_centre = ~directions.any(axis=-1, keepdims=True)
    triangles = np.dstack(
        [triangles, np.where(at_centre, directions.mean(axis=1, keepdims=True), directions)]
    )
    for seam in SEAMS:
        triangles = split(triangles, seam)
    while 4 * len(triangles) <= MOST_TRIANGLES and interpolation_error(triangles[..., -3:]) > UV_TOLERANCE:
        triangles = subdivide(triangles)
    directions = triangles[..., -3:]
    faces = face_of(directions.mean(axis=1, keepdims=True))
    return np.dstack([triangles[..., :-3], strip_uvs(directions, faces, side)])


def equirectangular(strip: Any) -> Any:
    """An environment's picture, from the nearest texels of a cube map whose +Y is up."""
    side = strip.shape[1]
    rows = min(max(2 * side, 64), 512)
    down = np.pi * (np.arange(rows)[:, None] + 0.5) / rows
    around = np.pi * ((np.arange(2 * rows) + 0.5) / rows - 1)
    parts = np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)
    directions = np.dstack(np.broadcast_arrays(*parts))
    texels = (strip_uvs(directions, face_of(directions), side) * (side, 6 * side)).astype(int)
    return strip[texels[..., 1], texels[..., 0]]
