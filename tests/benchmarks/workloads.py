"""What every renderer is asked to draw. docs/performance.md describes the workloads."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

FOV = 45
LUX = 3
TOWARD_LIGHT = (1, 2, 1.5)
ROUGHNESS = 0.5
# Evenly spread, and not from numpy.random, whose import would be a part of every cold start.
COLORS = 0.1 + 0.8 * (np.outer(np.arange(1, 101), np.sqrt([2, 3, 5])) % 1)


@dataclass(frozen=True)
class Workload:
    size: int
    distance: float


WORKLOADS = {
    "cold": Workload(512, 3),
    "orbit": Workload(512, 3),
    "views": Workload(128, 7),
    "crowd": Workload(512, 55),
    "edits": Workload(256, 14),
    "town": Workload(512, 70),
    "worlds": Workload(128, 2.2),
    "worlds-shadows": Workload(128, 2.2),
    "light-worlds": Workload(128, 2.2),
    "helmets-fast": Workload(128, 3.1),
    "helmets-good": Workload(128, 3.1),
    "views-cuda": Workload(128, 7),
}
WORLDS = ("worlds", "worlds-shadows", "light-worlds")
# Each call of these draws many views.
BATCHES = (*WORLDS, "helmets-fast", "helmets-good", "views-cuda")
WORLD_COUNTS = {"cpu": 64, "gpu": 1024}
BODIES = 12
STEPS = 8
FLOOR_SIDE = 3
FLOOR_COLOR = 0.2
SHADOW_MAP_SIZE = 256
WORLDS_EYE = WORKLOADS["worlds"].distance * np.array((0, 0.6, 0.8))


def eye(distance, frame, slope=0.3):
    angle = 0.5 + 0.05 * frame
    return distance * math.sin(angle), slope * distance, distance * math.cos(angle)


def grid(*counts):
    return np.array(list(itertools.product(*map(range, counts))), float) - (np.array(counts) - 1) / 2


def waved(positions, frame):
    return positions + np.outer(0.2 * np.sin(0.3 * frame + np.arange(len(positions))), (0, 1, 0))


def styles(frame):
    """A colour and a roughness for each material."""
    return np.roll(COLORS, frame, axis=0), 0.5 + 0.3 * np.sin(0.3 * frame + np.arange(len(COLORS)))


def sphere(radius=0.4, segments=16, rings=12):
    """Positions, normals and 2 * segments * (rings - 1) triangles: 352 by default."""
    down, around = np.meshgrid(
        np.linspace(0, np.pi, rings + 1), np.arange(segments) * 2 * np.pi / segments, indexing="ij"
    )
    normals = np.stack(
        [np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], -1
    ).reshape(-1, 3)
    triangles = []
    for ring, segment in itertools.product(range(rings), range(segments)):
        left, right = segments * ring + segment, segments * ring + (segment + 1) % segments
        triangles += [(left, left + segments, right)] * (ring > 0)
        triangles += [(right, left + segments, right + segments)] * (ring < rings - 1)
    return radius * normals, normals, np.array(triangles)


def cube():
    """Positions, normals and triangles, for a side of 0.6."""
    positions, normals = [], []
    for axis, sign in itertools.product(range(3), (1, -1)):
        normal, u, v = np.roll(np.eye(3), -axis, axis=0) * [[sign], [sign], [1]]
        positions += [0.3 * (normal + a * u + b * v) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        normals += [normal] * 4
    triangles = [np.add(corners, 4 * face) for face in range(6) for corners in ((0, 1, 2), (0, 2, 3))]
    return np.array(positions), np.array(normals), np.array(triangles)


def tower(radius, height, taper):
    """Positions, normals and 50 triangles: ten sides of a wall, a tapering storey and a pointed roof."""
    around = np.arange(10) * np.pi / 5
    outward, up = np.column_stack([np.sin(around), 0 * around, np.cos(around)]), np.array((0, 1, 0))
    profile = [(radius, 0), (radius, 0.6 * height), (taper * radius, 0.8 * height), (0, height)]
    positions, normals, triangles = [], [], []
    for band, ((r0, y0), (r1, y1)) in enumerate(itertools.pairwise(profile)):
        positions += [r0 * outward + y0 * up, r1 * outward + y1 * up]
        normals += [((y1 - y0) * outward + (r0 - r1) * up) / math.hypot(y1 - y0, r0 - r1)] * 2
        for side in range(10):
            left, right = 20 * band + side, 20 * band + (side + 1) % 10
            triangles += [(left, right, left + 10)] + [(right, right + 10, left + 10)] * (r1 > 0)
    return np.concatenate(positions), np.concatenate(normals), np.array(triangles)


def town():
    """A shape, a position and a colour for each of 5,000 towers, of which no two are alike."""
    spread = np.outer(np.arange(1, 5001), np.sqrt([2, 3, 5, 7, 11, 13])) % 1
    shapes = [tower(0.25 + 0.2 * a, 0.8 + 2.2 * b, 0.4 + 0.5 * c) for a, b, c in spread[:, 3:].tolist()]
    return zip(shapes, grid(71, 1, 71)[:5000], 0.1 + 0.8 * spread[:, :3], strict=True)


def bodies(name):
    """Spheres of different sizes, with 9,024 triangles each, or in light worlds 224."""
    segments = 16 if name == "light-worlds" else 96
    return [sphere(radius, segments, segments // 2) for radius in np.linspace(0.08, 0.19, BODIES)]


def body_values(count, primes):
    """(count, BODIES, len(primes)), evenly spread from 0 to 1. A world's do not depend on the count."""
    return (np.outer(np.arange(1, count * BODIES + 1), np.sqrt(primes)) % 1).reshape(count, BODIES, -1)


def body_colors(count):
    """(count, BODIES, 4)."""
    return np.dstack([0.1 + 0.8 * body_values(count, [2, 3, 5]), np.ones((count, BODIES))])


def body_matrices(count, step):
    """(count, BODIES, 4, 4). Each body circles a place of its own above the floor, and turns."""
    x, y, z, phase = np.moveaxis(body_values(count, [7, 11, 13, 17]), -1, 0)
    angle = 2 * np.pi * (phase + step / STEPS)
    cos, sin = np.cos(angle), np.sin(angle)
    matrices = np.tile(np.eye(4, dtype=np.float32), (count, BODIES, 1, 1))
    matrices[..., 0, 0], matrices[..., 0, 2], matrices[..., 2, 0], matrices[..., 2, 2] = cos, sin, -sin, cos
    matrices[..., :3, 3] = np.dstack([1.2 * x - 0.6 + 0.1 * cos, 0.2 + 0.4 * y, 1.2 * z - 0.6 + 0.1 * sin])
    return matrices


def contact_sheet(views):
    """The first 16 views, in four rows."""
    return np.concatenate([np.concatenate(views[row : row + 4], axis=1) for row in range(0, 16, 4)])


def pose(position):
    """The matrix of a camera or light there that looks at the origin."""
    back = np.array(position) / np.linalg.norm(position)
    right = np.cross((0, 1, 0), back)
    right /= np.linalg.norm(right)
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([right, np.cross(back, right), back, position])
    return matrix
