"""BOP's object models: in millimetres, with Z up, and the origin in the middle of their bounding box."""

import io
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import burnish as bn
from burnish.datasets._writer import binding

Y_UP_TO_Z_UP = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])


@dataclass
class PosedModel:
    """A vertex lies at `rotation @ vertex + translation` in OpenCV's axes of the camera."""

    vertices: NDArray[np.float64]
    triangles: NDArray[np.uint32]
    rotation: NDArray[np.float64]
    translation: NDArray[np.float64]

    def has_shape_of(self, other: "PosedModel") -> bool:
        tolerance = 1e-3 * np.abs(other.vertices).max()
        return self.vertices.shape == other.vertices.shape and np.allclose(
            self.vertices, other.vertices, rtol=0, atol=tolerance
        )


def model_of(annotation: bn.Annotation) -> PosedModel:
    """A pose is rigid, so the node's scale, shear and mirror go into the model."""
    positions, indices = binding._posed_triangles(annotation.node)
    if len(indices) == 0 or not np.isfinite(positions).all():
        raise ValueError(f"the object {annotation.node.name!r} has no triangles to make a model of")
    matrix = annotation.object_to_camera.astype(float)
    left, _, right = np.linalg.svd(matrix[:3, :3])
    mirror = np.sign(np.linalg.det(matrix[:3, :3]))
    rotation = mirror * left @ right @ Y_UP_TO_Z_UP.T  # The polar decomposition's.
    vertices = 1000 * positions @ (rotation.T @ matrix[:3, :3]).T
    centre = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
    triangles = indices.reshape(-1, 3)[:, :: int(mirror)]
    return PosedModel(vertices - centre, triangles, rotation, 1000 * matrix[:3, 3] + rotation @ centre)


def diameter_of(points: NDArray[np.float64]) -> float:
    """The largest distance between two. Only the bins of points that could beat the best are compared."""
    cells = np.floor(points * (16 / max(np.ptp(points, axis=0).max(), 1e-30))).astype(int) @ (1, 64, 4096)
    order = np.argsort(cells)
    bins = np.split(points[order], np.flatnonzero(np.diff(cells[order])) + 1)
    lows, highs = np.array([own.min(axis=0) for own in bins]), np.array([own.max(axis=0) for own in bins])
    firsts = np.array([own[0] for own in bins])
    best = max(float(np.linalg.norm(firsts - first, axis=1).max()) for first in firsts)
    for index, own in enumerate(bins):
        reach = np.linalg.norm(np.maximum(highs[index:] - lows[index], highs[index] - lows[index:]), axis=1)
        for other in (bins[index + offset] for offset in np.flatnonzero(reach > best)):
            for part in np.array_split(own, 1 + len(own) * len(other) // 2**22):
                squares = (part**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * part @ other.T
                best = max(best, float(np.sqrt(max(squares.max(), 0))))
    return best


def info_of(model: PosedModel) -> dict[str, float]:
    """Its entry in models_info.json."""
    info = {"diameter": diameter_of(model.vertices)}
    for name, values in [("min", model.vertices.min(axis=0)), ("size", np.ptp(model.vertices, axis=0))]:
        info |= {f"{name}_{axis}": float(value) for axis, value in zip("xyz", values, strict=True)}
    return info


def ply_of(model: PosedModel) -> str:
    a, b, c = model.vertices[model.triangles.T]
    normals = np.zeros_like(model.vertices)
    np.add.at(normals, model.triangles, np.cross(b - a, c - a)[:, None])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    text = io.StringIO()
    text.write(f"ply\nformat ascii 1.0\nelement vertex {len(model.vertices)}\n")
    text.writelines(f"property float {name}\n" for name in ("x", "y", "z", "nx", "ny", "nz"))
    text.write(f"element face {len(model.triangles)}\nproperty list uchar int vertex_indices\nend_header\n")
    np.savetxt(text, np.hstack([model.vertices, normals]), "%.7g")
    np.savetxt(text, model.triangles, "3 %d %d %d")
    return text.getvalue()
