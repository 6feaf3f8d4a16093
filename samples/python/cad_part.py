"""Draws a pipe flange as a technical figure: shaded, with its creases as lines."""

import sys

import numpy as np
from numpy.typing import NDArray

import burnish as bn

Points = NDArray[np.float64]
BOLTS, STEPS = 6, 12  # Each bolt's sector of the plate has so many steps along each of its four sides.
HUB, RIM, BOLT_CIRCLE, BOLT_RADIUS, THICKNESS = 0.046, 0.08, 0.063, 0.007, 0.014


def polar(radius: Points | float, angle: Points, height: float) -> Points:
    return np.stack([radius * np.cos(angle), np.full_like(angle, height), radius * np.sin(angle)], axis=-1)


def loft(*loops: Points) -> Points:
    """The corners of the triangles that join each closed loop to the next."""
    a, d = np.array(loops[:-1]), np.array(loops[1:])
    b, c = np.roll(a, -1, axis=1), np.roll(d, -1, axis=1)
    return np.stack([a, c, b, a, d, c], axis=2).reshape(-1, 3)


def turned(*profile: tuple[float, float]) -> Points:
    """A profile of (radius, height), turned about the Y axis."""
    angles = np.arange(BOLTS * STEPS) * 2 * np.pi / (BOLTS * STEPS)
    return loft(*(polar(radius, angles, height) for radius, height in profile))


def sector(number: int) -> Points:
    """One bolt's share of the plate: its underside, the wall of its countersunk hole, and its top."""
    side = np.arange(STEPS) / STEPS
    outward = np.concatenate([0 * side, side, 1 + 0 * side, 1 - side])
    around = np.concatenate([1 - side, 0 * side, side, 1 + 0 * side])
    radii, angles = HUB + outward * (RIM - HUB), (number + around) * 2 * np.pi / BOLTS
    middle = np.array((number + 0.5) * 2 * np.pi / BOLTS)
    turn = middle + np.pi * (0.75 + np.arange(4 * STEPS) / (2 * STEPS))
    hole = [(BOLT_RADIUS, 0), (BOLT_RADIUS, THICKNESS - 0.002), (BOLT_RADIUS + 0.002, THICKNESS)]
    walls = [polar(BOLT_CIRCLE, middle, 0) + polar(radius, turn, height) for radius, height in hole]
    return loft(polar(radii, angles, 0), *walls, polar(radii, angles, THICKNESS))[::-1]


def flange() -> bn.Mesh:
    neck = [(HUB, THICKNESS), (HUB, 0.018), (0.036, 0.036), (0.036, 0.052), (0.033, 0.055), (0.029, 0.055)]
    bore = [(0.029, 0.047), (0.026, 0.047), (0.026, 0), (HUB, 0)]
    parts = [turned(*neck, *bore), turned((RIM, 0), (RIM, THICKNESS)), *map(sector, range(BOLTS))]
    return bn.Mesh(np.concatenate(parts))


def main() -> None:
    steel = bn.PbrMaterial(base_color="#8fa6bd", roughness=0.6)
    part = bn.Node("flange", mesh=flange(), material=steel)
    part.set_attrib(bn.RenderModeAttrib(line_width=2, edges=25, edge_color="#14202b"))
    picture = bn.render(part, size=(900, 640), orbit=(20, 32), fov=20, background="white")
    picture.save(sys.argv[1] if len(sys.argv) > 1 else "cad_part.png")


if __name__ == "__main__":
    main()
