"""What every renderer is asked to draw. docs/performance.md describes the workloads."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

FOV = 45
LUX = 3
TOWARD_LIGHT = (1, 2, 1.5)
ROUGHNESS = 0.5
COLORS = np.random.default_rng(0).uniform(0.1, 0.9, (100, 3))


@dataclass(frozen=True)
class Workload:
    size: int
    distance: float


WORKLOADS = {"cold": Workload(512, 3), "orbit": Workload(512, 3), "crowd": Workload(512, 55)}


def eye(distance, frame):
    angle = 0.5 + 0.05 * frame
    return distance * math.sin(angle), 0.3 * distance, distance * math.cos(angle)


def grid(*counts):
    return np.array(list(itertools.product(*map(range, counts))), float) - (np.array(counts) - 1) / 2


CROWD = grid(25, 16, 25)


def crowd_positions(frame):
    return CROWD + np.outer(0.2 * np.sin(0.3 * frame + np.arange(len(CROWD))), (0, 1, 0))


def cube():
    """Positions, normals and triangles, for a side of 0.6."""
    positions, normals = [], []
    for axis, sign in itertools.product(range(3), (1, -1)):
        normal, u, v = np.roll(np.eye(3), -axis, axis=0) * [[sign], [sign], [1]]
        positions += [0.3 * (normal + a * u + b * v) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        normals += [normal] * 4
    triangles = [np.add(corners, 4 * face) for face in range(6) for corners in ((0, 1, 2), (0, 2, 3))]
    return np.array(positions), np.array(normals), np.array(triangles)


def pose(position):
    """The matrix of a camera or light there that looks at the origin."""
    back = np.array(position) / np.linalg.norm(position)
    right = np.cross((0, 1, 0), back)
    right /= np.linalg.norm(right)
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([right, np.cross(back, right), back, position])
    return matrix
