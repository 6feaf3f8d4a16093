"""Draws a survey of hills as a point cloud, coloured by height, with a route over it."""

import sys

import numpy as np
from numpy.typing import NDArray

import burnish as bn

# A colour map in sRGB bytes, from the valleys to the peaks.
COLOR_MAP = np.array([(38, 52, 122), (32, 132, 150), (110, 184, 96), (232, 208, 92), (214, 104, 48)])


def on_ground(x: NDArray[np.float64], z: NDArray[np.float64]) -> NDArray[np.float64]:
    waves = np.random.default_rng(7).normal(size=(24, 3)) * np.geomspace(0.03, 0.4, 24)[:, None]
    height = sum(0.09 / np.hypot(a, b) * np.sin(a * x + b * z + 100 * phase) for a, b, phase in waves)
    return np.stack([x, height, z], axis=1)


def survey(count: int = 150_000) -> bn.Mesh:
    points = on_ground(*np.random.default_rng(0).uniform(-50, 50, (2, count)))
    stops = np.linspace(points[:, 1].min(), points[:, 1].max(), len(COLOR_MAP))
    colors = np.stack([np.interp(points[:, 1], stops, channel) for channel in COLOR_MAP.T], axis=1)
    return bn.Mesh(points, colors=colors.astype(np.uint8), color_space="srgb", mode="points")


def main() -> None:
    stops = on_ground(
        np.array([-42.0, -25, -12, 8, 16, 40]), np.array([38.0, 12, 26, 4, -22, -34])
    ) + np.array([0, 3, 0])
    red = bn.PbrMaterial(base_color="#b3122b")
    figure = bn.Node()
    figure.add(bn.Node("survey", mesh=survey())).set_attrib(bn.RenderModeAttrib(point_size=5))
    route = figure.add(bn.Node("route", material=red)).set_attrib(
        bn.RenderModeAttrib(point_size=14, line_width=4)
    )
    route.add(bn.Node(mesh=bn.Mesh(stops, mode="line_strip")))
    route.add(bn.Node(mesh=bn.Mesh(stops, mode="points")))
    picture = bn.render(figure, size=(900, 560), orbit=(20, 32), fov=30, background="white")
    picture.save(sys.argv[1] if len(sys.argv) > 1 else "point_cloud.png")


if __name__ == "__main__":
    main()
