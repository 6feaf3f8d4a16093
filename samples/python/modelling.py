"""Shapes, textures and a command line that the path traced samples share."""

import argparse
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

import burnish as bn

Array = NDArray[np.float64]


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def mix(a: ArrayLike, b: ArrayLike, share: Array) -> Array:
    """Blends two colours or pictures, by a share for each pixel."""
    weight = np.clip(share, 0, 1)[..., None]
    return np.asarray(np.asarray(a) * (1 - weight) + np.asarray(b) * weight)


def spline(*controls: ArrayLike, levels: int = 3) -> Array:
    """A cubic B-spline, by subdivision. It meets the first and last control, and rounds off the others."""
    points = np.array(controls, dtype=float)
    for _ in range(levels):
        finer = np.repeat(points, 2, axis=0)[:-1]
        finer[1::2] = (points[:-1] + points[1:]) / 2
        finer[2:-1:2] = (points[:-2] + 6 * points[1:-1] + points[2:]) / 8
        points = finer
    return points


def tangents(curve: Array) -> Array:
    """A point that is given twice has one tangent for each side."""
    steps = np.pad(unit(np.diff(curve, axis=0)), ((1, 1), (0, 0)))
    return unit(steps[:-1] + steps[1:])


def outward(profile: Array) -> Array:
    """The normals of a lathe's profile, which are upright where it meets the axis."""
    normals = tangents(profile)[:, ::-1] * (1, -1)
    normals[profile[:, 0] == 0, 0] = 0
    return unit(normals)


def sheets(points: Array, normals: Array | None = None, uvs: Array | None = None) -> bn.Mesh:
    """Joins up grids of shape (..., rows, columns, 3). From the front, columns run right and rows run up."""
    index = np.arange(points.size // 3).reshape(points.shape[:-1])
    a, b, c, d = index[..., :-1, :-1], index[..., :-1, 1:], index[..., 1:, 1:], index[..., 1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    # Rounding makes the two sides of a seam equal, and leaves the triangles at poles and creases no area.
    positions = points.reshape(-1, 3).round(7) + 0.0
    p, q, r = positions[triangles.T]
    mesh = bn.Mesh(
        positions,
        triangles[np.cross(q - p, r - p).any(axis=1)],
        normals=None if normals is None else normals.reshape(-1, 3),
        uvs=None if uvs is None else uvs.reshape(-1, 2),
    )
    return mesh.with_smooth_normals() if normals is None else mesh


def lathe(*runs: ArrayLike, segments: int = 64, arc: float = 360) -> bn.Mesh:
    """Turns (radius, height) points about Y. They go out along the bottom, up the outside, and back in.

    The surface is smooth, but for a crease wherever one run starts on the point that ended the last.
    """
    profile = np.vstack(runs).astype(float)
    angles = np.radians(np.linspace(-arc / 2, arc / 2, segments + 1))
    spokes = np.stack([np.sin(angles), 0 * angles, np.cos(angles)], axis=-1)

    def turn(curve: Array) -> Array:
        return np.asarray(curve[:, None, :1] * spokes + curve[:, None, 1:] * (0, 1, 0))

    uvs = np.stack(np.meshgrid(np.linspace(0, 1, segments + 1), np.linspace(1, 0, len(profile))), axis=-1)
    return sheets(turn(profile), turn(outward(profile)), uvs)


def disc(radius: float, height: float, bevel: float, segments: int = 64) -> bn.Mesh:
    """A cylinder with rounded edges, which stands on the origin."""
    angles = np.linspace(0, np.pi / 2, 5)
    edge = bevel * np.stack([np.sin(angles), 1 - np.cos(angles)], axis=-1) + (radius - bevel, 0)
    half = np.vstack([(0, 0), edge[0], edge])
    return lathe(half, half[::-1] * (1, -1) + (0, height), segments=segments)


def tube(path: ArrayLike, radius: ArrayLike, segments: int = 16) -> bn.Mesh:
    """Sweeps a circle along a path, and caps the ends. Several radii are spread evenly over the points."""
    centres = np.asarray(path, dtype=float)
    knots = np.atleast_1d(radius)
    radii = np.interp(np.linspace(0, len(knots) - 1, len(centres)), np.arange(len(knots)), knots)
    along = tangents(centres)
    # Each ring takes its frame from the last (parallel transport), so the tube does not twist.
    sides = [np.eye(3)[np.abs(along[0]).argmin()]]
    for tangent in along:
        sides.append(unit(sides[-1] - tangent * (sides[-1] @ tangent)))
    side = np.array(sides[1:])[:, None]
    angles = np.linspace(0, 2 * np.pi, segments + 1)[:, None]
    spokes = side * np.cos(angles) + np.cross(along[:, None], side) * np.sin(angles)
    rings = centres[:, None] + spokes * radii[:, None, None]
    normals = unit(np.cross(np.cross(along[:, None], spokes), np.gradient(rings, axis=0)))
    flat = np.ones_like(rings[:1])
    return sheets(
        np.vstack([flat * centres[0], rings[:1], rings, rings[-1:], flat * centres[-1]]),
        np.vstack([flat * -along[0]] * 2 + [normals] + [flat * along[-1]] * 2),
    )


def box(size: ArrayLike, bevel: float = 0.003, puff: ArrayLike = 0, uv_offset: ArrayLike = 0) -> bn.Mesh:
    """A box with round edges, whose faces swell by `puff`. UVs are metres, with U along the longer side."""
    half = np.asarray(size) / 2
    core = half - bevel
    soft = bool(np.any(puff))
    edge = bevel * np.tan(np.linspace(0, np.pi / 4, 4 if bevel > 0.008 else 2)[1:])
    ticks = [np.r_[-c - edge[::-1], np.linspace(-c, c, 9 if soft else 2), c + edge] for c in core]
    faces, uvs = [], []
    for axis, sign in product(range(3), (1, -1)):
        u, v = (axis + sign) % 3, (axis - sign) % 3
        face = np.full((len(ticks[v]), len(ticks[u]), 3), sign * half[axis])
        face[..., u], face[..., v] = np.meshgrid(ticks[u], ticks[v])
        faces.append(face)
        uvs.append(face[..., [u, v] if half[u] > half[v] else [v, u]] + np.asarray(uv_offset))
    inner = np.clip(faces, -core, core)
    normals = unit(np.array(faces) - inner)
    points = inner + bevel * normals
    slack = 1 - (points / half) ** 2
    points += np.asarray(puff) * points / half * np.roll(slack, 1, axis=-1) * np.roll(slack, 2, axis=-1)
    return sheets(points, None if soft else normals, np.array(uvs))


def pillow(width: float, height: float, depth: float) -> bn.Mesh:
    """Two stuffed panels that face along Z, with pointed corners and puckers by the seam."""
    u, v = np.meshgrid(*[np.sin(np.linspace(-np.pi / 2, np.pi / 2, 33))] * 2)
    swell = ((1 - u**2) * (1 - v**2)) ** 0.45
    swell *= 1 + 0.09 * (u**4 * np.sin(13 * v + 2 * u) + v**4 * np.sin(11 * u + 3 * v))
    front = np.stack([u * (0.91 + 0.09 * v**2), v * (0.91 + 0.09 * u**2), swell], axis=-1)
    points = np.array([front, front * (-1, 1, -1)]) * (width, height, depth) / 2
    return sheets(points, uvs=points[..., :2])


def noise(seed: int, grain: tuple[float, float], size: int = 512) -> Array:
    """Noise that tiles, with a deviation of 1 and about `grain` blotches across and down."""
    waves = np.fft.fftfreq(size, 1 / size)
    spectrum = (1 + (waves / grain[0]) ** 2 + (waves[:, None] / grain[1]) ** 2) ** -1.5
    field = np.fft.ifft2(np.fft.fft2(np.random.default_rng(seed).normal(size=(size, size))) * spectrum).real
    return np.asarray((field - field.mean()) / field.std())


def texture(linear: Array) -> bn.Texture:
    encoded = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055)
    return bn.Texture(np.round(255 * encoded.clip(0, 1)).astype(np.uint8))


def wood() -> bn.Texture:
    """A metre of pale grain along U, for a base colour to stain."""
    rings = (np.linspace(0, 44, 1024, endpoint=False)[:, None] + 1.3 * noise(1, (0.7, 4), 1024)) % 1
    late = 0.35 * rings**3 + 0.11 * noise(2, (10, 300), 1024) + 0.1 * noise(3, (1, 14), 1024)
    return texture(mix(1, (0.42, 0.32, 0.24), 0.25 + late))


def fabric() -> bn.Texture:
    """A metre of pale, slubbed weave, for a base colour to dye."""
    return texture(mix(1, 0.55, 0.3 + 0.13 * (noise(4, (25, 400)) + noise(5, (400, 25)))).repeat(3, axis=-1))


def put(
    parent: bn.Node,
    mesh: bn.Mesh | None = None,
    material: bn.PbrMaterial | None = None,
    at: ArrayLike = (0, 0, 0),
    turn: tuple[float, float, float] = (0, 0, 0),
    image: bn.Texture | None = None,
) -> bn.Node:
    """Adds a part, or without a mesh a group, that is turned by yaw, pitch and roll."""
    node = parent.add(bn.Node(mesh=mesh, material=material, position=at)).set_euler(*turn)
    return node if image is None else node.set_texture("modulate", image)


def render_sample(
    make_scene: Callable[[], tuple[bn.Scene, bn.Camera]],
    description: str | None,
    picture: str,
    aspect: float,
    exposure: float,
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("picture", nargs="?", default=picture)
    parser.add_argument("--width", type=int, default=1200, help="in pixels; the height follows")
    parser.add_argument("--passes", type=int, default=256)
    parser.add_argument("--quality", choices=("fast", "good", "best"), default="best")
    options = parser.parse_args()

    scene, camera = make_scene()
    size = (options.width, round(options.width / aspect))
    with bn.Renderer() as renderer:
        frame = renderer.render(
            scene, camera, size, quality=options.quality, passes=options.passes, exposure=exposure
        )
        frame.save(options.picture)
        print(f"{renderer.device}: {renderer.stats}")
