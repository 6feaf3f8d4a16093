"""Draws a glass of red wine and its bottle, under soft boxes."""

from itertools import pairwise

import numpy as np
from modelling import (
    Array,
    box,
    disc,
    lathe,
    mix,
    noise,
    outward,
    put,
    render_sample,
    spline,
    tangents,
    texture,
    wood,
)

import burnish as bn

EXPOSURE = 1.0
APERTURE = 0.01  # The lens's diameter in metres, which softens the table's far edge and spares the label.
FOCUS_DISTANCE = 1.11  # Metres to between the glass's stem and the label.

WALL = 0.0012
OVERLAP = 0.0002  # The wine reaches this far into the glass, so that no film of air parts the two.


def clear(ior: float, color: tuple[float, float, float], distance: float, thickness: float) -> bn.PbrMaterial:
    volume = bn.Volume(thickness=thickness, attenuation_color=color, attenuation_distance=distance)
    return bn.PbrMaterial(roughness=0, ior=ior, transmission=bn.Transmission(factor=1), volume=volume)


CRYSTAL = clear(1.5, (0.97, 0.99, 0.98), 0.1, thickness=WALL)
GREEN_GLASS = clear(1.5, (0.38, 0.54, 0.15), 0.004, thickness=0.006)
WINE = clear(1.34, (0.6, 0.035, 0.07), 0.02, thickness=0.05)

# Each letter is one stroke, on a grid that is 2 wide and 4 high.
LETTERS: dict[str, list[tuple[float, float]]] = {
    "A": [(0, 4), (1, 0), (2, 4), (1.7, 2.8), (0.3, 2.8)],
    "E": [(1.8, 0), (0.2, 0), (0.2, 2), (1.5, 2), (0.2, 2), (0.2, 4), (1.8, 4)],
    "I": [(0.5, 0), (1.5, 0), (1, 0), (1, 4), (0.5, 4), (1.5, 4)],
    "M": [(0, 4), (0, 0), (1, 3), (2, 0), (2, 4)],
    "N": [(0, 4), (0, 0), (2, 4), (2, 0)],
    "V": [(0, 0), (1, 4), (2, 0)],
    "X": [(0, 0), (2, 4), (1, 2), (2, 0), (0, 4)],
}


def label() -> bn.Texture:
    """Pixels are complex numbers here, so that a distance is an `abs`."""
    z = np.linspace(-1, 1, 512) + 1j * np.linspace(-1, 1, 512)[:, None]
    ink = np.minimum(abs(abs(z.imag) - 0.9) - 0.008, abs(abs(z.imag) - 0.865) - 0.001)
    for word, top, scale in (("VINEA", 0.16, 0.062), ("MMXIX", 0.58, 0.026)):
        for place, letter in enumerate(word):
            stroke = [complex(x + 3.1 * place - 7.2, y) * scale + top * 1j for x, y in LETTERS[letter]]
            for a, b in pairwise(stroke):
                nearest = a + (b - a) * ((z - a) / (b - a)).real.clip(0, 1)
                ink = np.minimum(ink, abs(z - nearest) - 0.17 * scale)
    grapes = np.full(z.shape, 1.0)
    for row, count in enumerate((3, 4, 3, 2, 1)):
        for place in range(count):
            centre = complex(0.11 * (place - (count - 1) / 2), 0.095 * row - 0.5)
            grapes = np.minimum(grapes, abs(z - centre) - 0.047)
    leaf = np.maximum(abs(z - (0.04 - 0.74j)), abs(z - (0.14 - 0.56j))) - 0.15
    paper = mix((0.8, 0.74, 0.6), (0.7, 0.62, 0.47), 0.3 + 0.1 * noise(1, (90, 90)))
    paper = mix(paper, (0.35, 0.22, 0.05), 0.5 - 256 * leaf)
    return texture(mix(mix(paper, (0.2, 0.01, 0.025), 0.5 - 256 * grapes), 0.02, 0.5 - 256 * ink))


def pour(cavity: Array, level: float) -> bn.Mesh:
    """The wine in a vessel whose inner profile is `cavity`, with a meniscus that climbs the wall."""
    side = cavity + OVERLAP * outward(cavity)
    wet = side[side[:, 1] < level]
    dry = side[len(wet)]
    edge = wet[-1] + (dry - wet[-1]) * (level - wet[-1, 1]) / (dry[1] - wet[-1, 1])
    inset = np.r_[0, np.geomspace(0.0002, 0.015, 14), edge[0]]
    top = edge + np.stack([-inset, 0.0015 * np.expm1(-inset / 0.0016)], axis=-1)
    return lathe(wet, edge, top, segments=128)


def add_glass(group: bn.Node) -> None:
    tulip = [(0, 0.098), (0.01, 0.098), (0.04, 0.112), (0.049, 0.146), (0.04, 0.19), (0.032, 0.215)]
    cavity = spline(*tulip, levels=4)
    normals = outward(cavity)
    bowl = (cavity + WALL * normals)[18:]
    angles = np.linspace(0, np.pi, 9)[1:-1, None]
    rim = cavity[-1] + WALL / 2 * ((1 + np.cos(angles)) * normals[-1] + np.sin(angles) * tangents(cavity)[-1])
    foot = [(0.038, 0), (0.0405, 0.0003), (0.0405, 0.0024), (0.036, 0.0028), (0.014, 0.005), (0.0045, 0.01)]
    stem = [(0.0034, 0.03), (0.003, 0.06), (0.0036, 0.086), bowl[0] - 4 * (bowl[1] - bowl[0])]
    base = spline(*foot, *stem, bowl[0])
    put(group, lathe([(0, 0), base[0]], base[:-1], bowl, rim, cavity[::-1], segments=128), CRYSTAL)
    put(group, pour(cavity, 0.146), WINE)


def add_bottle(group: bn.Node) -> None:
    heel = [(0.03, 0), (0.038, 0), (0.038, 0.01), (0.038, 0.03)]
    shoulder = [(0.038, 0.165), (0.038, 0.185), (0.037, 0.208)]
    neck = [(0.0155, 0.226), (0.0145, 0.245), (0.0138, 0.283)]
    outside = spline(*heel, *shoulder, *neck)
    band = [(0.0155, 0.284), (0.0155, 0.294), (0.014, 0.295)]
    lip = spline(outside[-1], *band, (0.0142, 0.3), (0.01, 0.3), (0.0098, 0.297))
    bottom = [(0, 0.008), (0.02, 0.008), (0.035, 0.007), (0.035, 0.018), (0.035, 0.03)]
    cavity = spline(*bottom, *np.array(shoulder + neck) - (0.003, 0.001))
    put(group, lathe([(0, 0), outside[0]], outside, lip, cavity[::-1], segments=128), GREEN_GLASS)
    put(group, pour(cavity, 0.152), WINE)
    paper = bn.PbrMaterial(roughness=0.75, double_sided=True)
    put(group, lathe([(0.0382, 0.042), (0.0382, 0.14)], arc=147), paper, image=label())


def add_soft_box(
    scene: bn.Scene, size: tuple[float, float], at: tuple[float, float, float], nits: float
) -> None:
    glow = bn.PbrMaterial(base_color=0, emissive=(1, 0.96, 0.9), emissive_strength=nits)
    corners = np.array([(-1, -1, 0), (-1, 1, 0), (1, 1, 0), (1, -1, 0)]) * (*size, 0) / 2
    put(scene, bn.Mesh(corners, [(0, 1, 2), (0, 2, 3)]), glow, at).look_at((0, at[1] / 2, 0))


def make_scene() -> tuple[bn.Scene, bn.Camera]:
    scene = bn.Scene(environment=bn.Environment.uniform(0.06), background="environment")
    walnut = bn.PbrMaterial(base_color=(0.24, 0.125, 0.06), roughness=0.33)
    put(scene, box((1.8, 0.04, 0.9), 0.006), walnut, (0, -0.02, -0.05), image=wood())
    plaster = texture(mix((0.42, 0.38, 0.33), (0.33, 0.3, 0.26), 0.5 + 0.2 * noise(2, (8, 8))))
    put(scene, box((3, 2, 0.04)), bn.PbrMaterial(roughness=1), (0, 0.4, -1), image=plaster)

    # Standing a hair above the table keeps the glass's underside out of the table's plane.
    add_glass(put(scene, at=(0.052, 0.00005, 0.04)))
    add_bottle(put(scene, at=(-0.055, 0.00005, -0.05), turn=(4, 0, 0)))
    cork = texture(mix((0.55, 0.36, 0.19), (0.16, 0.08, 0.03), 0.5 * noise(3, (24, 24), 256) - 0.1))
    stopper = put(scene, disc(0.011, 0.044, 0.0015), bn.PbrMaterial(roughness=0.9), (-0.1, 0.011, 0.12))
    stopper.set_euler(24, 0, -90).set_texture("modulate", cork).set_uv_transform(scale=(1, 7))

    add_soft_box(scene, (0.45, 0.9), (-0.75, 0.5, 0.4), 11)
    add_soft_box(scene, (0.12, 0.8), (0.48, 0.42, -0.55), 22)
    add_soft_box(scene, (0.08, 0.8), (-0.5, 0.42, -0.55), 12)
    # Clear glass and red wine show by what lies behind them, so a box under the table's edge lights the wall.
    wash = bn.PbrMaterial(base_color=0, emissive=(1, 0.88, 0.72), emissive_strength=22)
    put(scene, bn.Mesh.plane(0.25), wash, (0.08, -0.25, -0.62), turn=(0, -35, 0))

    camera = bn.Camera.perspective(fov_y=20).orbit((0, 0.142, 0), 0, 6, 1.14)
    camera.aperture = APERTURE
    camera.focus_distance = FOCUS_DISTANCE
    return scene, camera


def main() -> None:
    render_sample(make_scene, __doc__, "wine.png", aspect=4 / 5, exposure=EXPOSURE)


if __name__ == "__main__":
    main()
