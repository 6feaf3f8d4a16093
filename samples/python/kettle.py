"""Draws a chrome kettle on a shadow catcher, as for a catalogue."""

import numpy as np
from modelling import Array, disc, lathe, put, render_sample, spline, tangents, tube

import burnish as bn

EXPOSURE = 1.0

CHROME = bn.PbrMaterial(base_color=(0.86, 0.87, 0.89), metallic=1, roughness=0.04)
COPPER = bn.PbrMaterial(base_color=(0.93, 0.56, 0.4), metallic=1, roughness=0.22)
BLACK = bn.PbrMaterial(base_color=0.012, roughness=0.32)


def upright(curve: Array) -> Array:
    """Stands a flat curve in the plane of the spout and the handle."""
    return np.pad(curve, ((0, 0), (0, 1)))


def add_body(kettle: bn.Node) -> None:
    put(kettle, disc(0.103, 0.011, 0.004, segments=128), COPPER)
    flank = [(0.098, 0.009), (0.108, 0.011), (0.111, 0.04), (0.102, 0.09), (0.076, 0.128), (0.05, 0.138)]
    dome = spline(*flank, levels=4)
    collar = spline((0.05, 0.138), (0.051, 0.142), (0.047, 0.142), (0.047, 0.138))
    put(kettle, lathe([(0, 0.009), dome[0]], dome, collar, [collar[-1], (0, 0.138)], segments=128), CHROME)
    lid = spline((0.046, 0.137), (0.047, 0.146), (0.041, 0.146), (0.03, 0.152), (0.012, 0.155), (0, 0.155))
    put(kettle, lathe([(0, 0.137), lid[0]], lid, segments=96), CHROME)
    put(kettle, disc(0.009, 0.005, 0.0015), COPPER, (0, 0.154, 0))
    knob = spline((0.007, 0), (0.005, 0.006), (0.017, 0.013), (0.017, 0.022), (0.007, 0.024), (0, 0.024))
    put(kettle, lathe([(0, 0), knob[0]], knob), BLACK, (0, 0.158, 0))


def add_spout(kettle: bn.Node) -> None:
    neck = spline((-0.08, 0.046), (-0.122, 0.048), (-0.144, 0.08), (-0.148, 0.122), (-0.176, 0.146), levels=4)
    radii = spline(0.028, 0.024, 0.015, 0.0115, 0.0095, levels=4)
    put(kettle, tube(upright(neck), radii, segments=48), CHROME)
    # The tube is capped, so a rolled lip around a black disc stands for its bore.
    x, y = tangents(neck)[-1]
    mouth = put(kettle, at=upright(neck)[-1], turn=(0, 0, np.degrees(np.arctan2(-x, y))))
    put(mouth, bn.Mesh.torus(0.009, 0.0012, segments=48), CHROME)
    put(mouth, disc(0.0085, 0.0003, 0.0001), bn.PbrMaterial(base_color=0.003, specular_factor=0))


def add_handle(kettle: bn.Node) -> None:
    half = np.array([(0.069, 0.128), (0.088, 0.165), (0.088, 0.222), (0.04, 0.25)])
    bow = upright(spline(*half, *half[::-1] * (-1, 1), levels=4))
    put(kettle, tube(bow, 0.0038, segments=24), CHROME)
    put(kettle, tube(bow[28:-28], spline(0.0075, 0.0105, 0.0125, 0.0105, 0.0075), segments=32), BLACK)
    mount = spline((0.014, -0.008), (0.014, 0.002), (0.007, 0.004), (0.0062, 0.01), (0.006, 0.016))
    for side, end in ((1, bow), (-1, bow[::-1])):
        put(kettle, tube(end[26:30], 0.0068, segments=32), COPPER)
        boss = lathe([(0, -0.008), mount[0]], mount, [mount[-1], (0, 0.016)], segments=48)
        put(kettle, boss, BLACK, end[0], turn=(0, 0, -27 * side))


def make_scene() -> tuple[bn.Scene, bn.Camera]:
    scene = bn.Scene(environment=bn.Environment.studio(), background="#f4f2ee")
    scene.add(bn.ShadowCatcher(3))
    kettle = scene.add(bn.Node("kettle", position=(0, 0.0001, 0)))
    add_body(kettle)
    add_spout(kettle)
    add_handle(kettle)
    return scene, bn.Camera.perspective(fov_y=19).orbit((-0.022, 0.112, 0), -20, 13, 1.12)


def main() -> None:
    render_sample(make_scene, __doc__, "kettle.png", aspect=4 / 3, exposure=EXPOSURE)


if __name__ == "__main__":
    main()
