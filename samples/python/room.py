"""Draws a living room, into which a low sun shines."""

from itertools import pairwise, product

import numpy as np
from modelling import (
    box,
    disc,
    fabric,
    lathe,
    mix,
    noise,
    pillow,
    put,
    render_sample,
    sheets,
    spline,
    texture,
    tube,
    wood,
)

import burnish as bn

EXPOSURE = 0.9

LEFT, RIGHT, BACK, FRONT, CEILING = -2.4, 2.6, -2.2, 4.0, 2.8
WINDOW_BACK, WINDOW_FRONT, SILL, LINTEL = -1.75, 1.85, 0.42, 2.55
RUG = 0.012

Span = tuple[float, float]


def cloth(color: str) -> bn.PbrMaterial:
    material = bn.PbrMaterial(base_color=color, roughness=0.9, specular_factor=0.2)
    material.sheen = bn.Sheen(color=0.06 + 0.4 * material.base_color[:3], roughness=0.5)
    return material


OAK = np.array((0.5, 0.33, 0.19))
GRAIN, WEAVE = wood(), fabric()
PLASTER = bn.PbrMaterial(base_color="#ddd7cc", roughness=0.9)
PAINT = bn.PbrMaterial(base_color="#ebe8e1", roughness=0.4)
WALNUT = bn.PbrMaterial(base_color="#7d5538", roughness=0.38)
BRASS = bn.PbrMaterial(base_color=(0.83, 0.62, 0.32), metallic=1, roughness=0.3)
STONEWARE = bn.PbrMaterial(base_color="#e6dfd2", roughness=0.3)
CLAY = bn.PbrMaterial(base_color="#a8674a", roughness=0.8)
GREEN, RUST, CREAM, OCHRE = map(cloth, ("#55695e", "#a5654a", "#e9e0cf", "#c89b50"))


def slab(parent: bn.Node, material: bn.PbrMaterial, x: Span, y: Span, z: Span, bevel: float = 0.003) -> None:
    spans = np.array([x, y, z])
    put(parent, box(np.ptp(spans, axis=1), bevel), material, spans.mean(axis=1))


def sky() -> bn.Environment:
    """Blue above a warm haze, and a line of distant trees."""
    up = np.linspace(1, -1, 512)[:, None] + np.zeros(1024)
    air = mix((3.6, 3.3, 2.9), (2.0, 2.6, 3.7), 5 * up)
    leaves = noise(1, (45, 45), 1024)[::2]
    trees = mix((0.5, 0.62, 0.42), (1.0, 1.0, 0.6), 0.4 + 0.2 * leaves)
    skyline = 0.035 + 0.015 * noise(2, (14, 14), 1024)[0] + 0.005 * leaves
    return bn.Environment(mix(mix(trees, (1.1, 1.05, 0.75), -14 * up), air, 150 * (up - skyline)))


def add_shell(room: bn.Node) -> None:
    """Slabs run into each other, each to a depth of its own, so that none leaks light or shares a plane."""
    slab(room, PAINT, (LEFT - 0.3, RIGHT + 0.3), (CEILING, CEILING + 0.2), (BACK - 0.3, FRONT + 0.3))
    slab(room, WALNUT, (LEFT - 0.3, RIGHT + 0.3), (-0.2, -0.008), (BACK - 0.3, FRONT + 0.3))
    for z in ((BACK - 0.2, BACK), (FRONT, FRONT + 0.2)):
        slab(room, PLASTER, (LEFT - 0.25, RIGHT + 0.25), (-0.15, CEILING + 0.15), z)
    slab(room, PLASTER, (RIGHT, RIGHT + 0.2), (-0.1, CEILING + 0.1), (BACK - 0.1, FRONT + 0.1))

    # The window's wall is one ring of faces about the opening, so it has no joints.
    corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    hole = ((SILL, LINTEL), (WINDOW_BACK, WINDOW_FRONT))
    rim = ((-0.1, CEILING + 0.1), (BACK - 0.1, FRONT + 0.1))
    section = ((LEFT, hole), (LEFT, rim), (LEFT - 0.2, rim), (LEFT - 0.2, hole), (LEFT, hole))
    ring = np.array([[(x, y[i], z[j]) for j, i in corners] for x, (y, z) in section])
    put(room, sheets(ring).with_flat_normals(), PLASTER)

    for x in (LEFT, RIGHT):
        slab(room, PAINT, (x - 0.018, x + 0.018), (-0.004, 0.12), (BACK - 0.01, FRONT + 0.01), 0.006)
    for end in (BACK, FRONT):
        slab(room, PAINT, (LEFT - 0.01, RIGHT + 0.01), (-0.005, 0.1205), (end - 0.018, end + 0.018), 0.006)

    rng = np.random.default_rng(4)
    for a, b in pairwise(np.linspace(LEFT, RIGHT, 32)):
        joints = np.r_[BACK, BACK + rng.uniform(0.3, 1.7) + np.arange(3) * 1.8, FRONT]
        for c, d in pairwise(joints):
            oak = bn.PbrMaterial(base_color=rng.uniform(0.8, 1.12) * OAK, roughness=0.27)
            plank = box((b - a - 0.0006, 0.02, d - c - 0.0006), 0.0015, uv_offset=rng.random(2))
            put(room, plank, oak, ((a + b) / 2, -0.01, (c + d) / 2), image=GRAIN)


def add_window(room: bn.Node) -> None:
    x = LEFT - 0.12
    across = (WINDOW_BACK - 0.01, WINDOW_FRONT + 0.01)
    for z in np.linspace(WINDOW_BACK + 0.02, WINDOW_FRONT - 0.02, 5):
        slab(room, PAINT, (x - 0.035, x + 0.035), (SILL - 0.02, LINTEL + 0.02), (z - 0.032, z + 0.032))
    for y, half in ((SILL + 0.04, 0.05), (1.16, 0.013), (1.86, 0.013), (LINTEL - 0.02, 0.04)):
        slab(room, PAINT, (x - 0.025, x + 0.025), (y - half, y + half), across)
    slab(
        room, PAINT, (x, LEFT + 0.05), (SILL - 0.015, SILL + 0.02), (across[0] - 0.04, across[1] + 0.04), 0.01
    )
    glass = bn.PbrMaterial(roughness=0, transmission=bn.Transmission(factor=1), double_sided=True)
    pane = put(room, bn.Mesh.plane(1), glass, (x, (SILL + LINTEL) / 2, sum(across) / 2), turn=(0, 0, -90))
    pane.scale = (LINTEL - SILL, 1, WINDOW_FRONT - WINDOW_BACK)


def add_legs(parent: bn.Node, x: float, z: float, height: float) -> None:
    leg = lathe(
        [(0, 0), (0.013, 0)], [(0.013, 0), (0.024, height)], [(0.024, height), (0, height)], segments=20
    )
    for i, j in product((-x, x), (-z, z)):
        put(parent, leg, WALNUT, (i, 0, j))


def add_seat(seat: bn.Node, cover: bn.PbrMaterial, places: int, width: float) -> bn.Node:
    """A sofa, or with one place an armchair. Returns the upholstery, which lends cushions its weave."""
    half = places * width / 2
    add_legs(seat, half + 0.04, 0.34, 0.17)
    put(seat, box((2 * half + 0.22, 0.035, 0.82), 0.01), WALNUT, (0, 0.175, 0), image=GRAIN)
    soft = put(seat, image=WEAVE)
    put(soft, box((2 * half + 0.02, 0.11, 0.8), 0.02), cover, (0, 0.245, 0.01))
    put(soft, box((2 * half + 0.04, 0.56, 0.13), 0.04), cover, (0, 0.469, -0.36))
    for side in (-1, 1):
        put(soft, box((0.13, 0.42, 0.86), 0.045, puff=0.008), cover, (side * (half + 0.062), 0.398, 0))
    for x in (np.arange(places) + 0.5) * width - half:
        put(soft, box((width - 0.002, 0.14, 0.7), 0.04, puff=(0, 0.028, 0.01)), cover, (x, 0.365, 0.09))
        back = box((width - 0.01, 0.42, 0.14), 0.055, puff=(0, 0.012, 0.04))
        put(soft, back, cover, (x, 0.645, -0.22), turn=(0, -11, 0))
    return soft


def add_book(parent: bn.Node, color: str, width: float, y: float, yaw: float) -> None:
    book = put(
        parent, material=bn.PbrMaterial(base_color=color, roughness=0.6), at=(0, y, 0), turn=(yaw, 0, 0)
    )
    depth = 0.74 * width
    put(book, box((width - 0.008, 0.026, depth - 0.008), 0.001), PLASTER, (0, 0.015, 0))
    put(book, box((width + 0.001, 0.0296, 0.006), 0.002), at=(0, 0.015, depth / 2))
    for board in (0.0016, 0.0284):
        put(book, box((width, 0.003, depth), 0.001), at=(0, board, 0))


def add_table(table: bn.Node) -> None:
    add_legs(table, 0.4, 0.18, 0.35)
    put(table, box((1.05, 0.034, 0.56), 0.015), WALNUT, (0, 0.363, 0), image=GRAIN)
    books = put(table, at=(0.24, 0.38, 0.03))
    for level, (color, yaw) in enumerate((("#2f3d44", -6), ("#d9cfba", 5), ("#a5583a", -16))):
        add_book(books, color, 0.3 - 0.03 * level, 0.03 * level, yaw)
    vase = put(table, at=(-0.2, 0.3801, -0.04))
    belly = [(0.04, 0), (0.085, 0.03), (0.095, 0.11), (0.03, 0.17), (0.022, 0.21), (0.032, 0.235)]
    wall = spline(*belly, (0.018, 0.22), (0.016, 0.17), (0, 0.16))
    put(vase, lathe([(0, 0), wall[0]], wall, segments=40), STONEWARE)
    add_foliage(vase, stems=4, base=0.16, height=0.42, leaf=0.065, color="#c09a52")


def add_foliage(parent: bn.Node, stems: int, base: float, height: float, leaf: float, color: str) -> None:
    u, v = np.meshgrid(np.linspace(-1, 1, 5), np.linspace(0, 1, 11))
    x = 0.24 * u * np.sin(np.pi * v**0.85) ** 0.8
    blade = sheets(leaf * np.stack([x, v, 0.3 * v**2 - 1.2 * x**2], axis=-1))
    skin = bn.PbrMaterial(base_color=color, roughness=0.4, double_sided=True)
    skin.diffuse_transmission = bn.DiffuseTransmission(factor=0.25, color=(0.4, 0.5, 0.08))
    rng = np.random.default_rng(stems)
    for index in range(stems):
        reach, top = 0.24 * height * (index + 1) / stems, height * (1 - 0.45 * index / stems)
        path = spline(
            (0, 0, 0.004), (0, 0.4 * top, 0.1 * reach), (0, 0.75 * top, 0.45 * reach), (0, top, reach)
        )
        stalk = tube(path, (0.035 * leaf, 0.012 * leaf), segments=6)
        stem = put(parent, stalk, WALNUT, (0, base, 0), turn=(137.5 * index, 0, 0))
        for count, point in enumerate(path[8::2]):
            put(stem, blade, skin, point, (137.5 * count + rng.uniform(-25, 25), rng.uniform(30, 70), 0))


def add_plant(plant: bn.Node) -> None:
    wall = spline((0.13, 0), (0.18, 0.1), (0.2, 0.3), (0.195, 0.39), (0.175, 0.39), (0.178, 0.33))
    put(plant, lathe([(0, 0), wall[0]], wall, [wall[-1], (0, 0.33)], segments=48), CLAY)
    put(plant, disc(0.183, 0.03, 0.004, 32), bn.PbrMaterial(base_color="#2a2019", roughness=1), (0, 0.32, 0))
    add_foliage(plant, stems=9, base=0.34, height=1.35, leaf=0.21, color="#41602f")


def add_lamp(lamp: bn.Node) -> None:
    put(lamp, disc(0.14, 0.022, 0.007, 48), BRASS)
    put(lamp, tube([(0, 0.01, 0), (0, 1.36, 0)], 0.009), BRASS)
    put(lamp, disc(0.018, 0.06, 0.003, 24), BRASS, (0, 1.35, 0))
    for yaw in (0, 120, 240):
        put(lamp, tube([(0, 1.36, 0), (0.218, 1.315, 0)], 0.002, 6), BRASS, turn=(yaw, 0, 0))
    bulb = bn.PbrMaterial(base_color=0, emissive=(1, 0.66, 0.34), emissive_strength=90)
    put(lamp, bn.Mesh.sphere(0.04, segments=16), bulb, (0, 1.445, 0))
    linen = bn.PbrMaterial(base_color="#f0e6d4", roughness=0.9, double_sided=True)
    linen.diffuse_transmission = bn.DiffuseTransmission(factor=0.5, color=(0.95, 0.85, 0.7))
    put(lamp, lathe([(0.22, 1.31), (0.16, 1.62)]), linen, image=WEAVE)


def add_mirror(stand: bn.Node) -> None:
    """An arched mirror that swings between two posts."""
    for x in (-0.46, 0.46):
        put(stand, box((0.035, 0.04, 0.44), 0.01), WALNUT, (x, 0.02, 0), image=GRAIN)
        put(stand, box((0.03, 1.1, 0.04), 0.01), WALNUT, (x, 0.57, 0), image=GRAIN)
        put(stand, tube([(0.89 * x, 1.05, 0), (1.06 * x, 1.05, 0)], 0.011), BRASS)
    put(stand, box((0.92, 0.03, 0.024), 0.006), WALNUT, (0, 0.09, 0), image=GRAIN)
    swing = put(stand, at=(0, 1.05, 0), turn=(0, 2, 0))
    arch = [(0.41 * np.cos(a), 0.5 + 0.41 * np.sin(a), 0) for a in np.linspace(0, np.pi, 33)]
    outline = np.array([(0.41, -0.9, 0), *arch, (-0.41, -0.9, 0)])
    put(swing, tube(outline, 0.014), WALNUT)
    put(swing, box((0.85, 0.03, 0.03), 0.01), WALNUT, (0, -0.9, 0))
    fan = [(0, i, i + 1) for i in range(1, len(outline) - 1)]
    put(swing, bn.Mesh(outline, fan), bn.PbrMaterial(base_color=0.93, metallic=1, roughness=0))
    put(swing, bn.Mesh(outline, np.fliplr(fan)), WALNUT, (0, 0, -0.005))


def add_picture(picture: bn.Node) -> None:
    x, y = np.meshgrid(np.linspace(-0.65, 0.65, 512), np.linspace(0.43, -0.43, 512))
    paint = mix((0.8, 0.75, 0.65), (0.7, 0.63, 0.52), 0.3 + 0.15 * noise(3, (20, 20)))
    shapes = (
        (np.hypot(x - 0.2, y - 0.11) - 0.19, (0.52, 0.15, 0.06)),
        (np.maximum(np.hypot(x + 0.19, y + 0.31) - 0.35, -0.31 - y), (0.06, 0.1, 0.09)),
        (np.maximum(np.hypot(x - 0.29, y + 0.1) - 0.21, y + 0.1), (0.6, 0.38, 0.12)),
        (np.maximum(abs(np.hypot(x + 0.19, y + 0.1) - 0.32) - 0.004, -0.1 - y), (0.03, 0.03, 0.03)),
    )
    for seed, (distance, color) in enumerate(shapes):
        paint = mix(paint, color, (0.5 - 400 * distance).clip(0, 1) * (0.95 + 0.02 * noise(seed, (9, 70))))
    canvas = put(picture, bn.Mesh.plane(1), bn.PbrMaterial(roughness=0.8), (0, 0, 0.02), turn=(0, 90, 0))
    canvas.set_texture("modulate", texture(paint)).set_scale((1.3, 1, 0.86))
    for side in (-1, 1):
        put(picture, box((1.32, 0.022, 0.04)), WALNUT, (0, 0.43 * side, 0.019), image=GRAIN)
        put(picture, box((0.022, 0.884, 0.042)), WALNUT, (0.65 * side, 0, 0.019), image=GRAIN)


def add_rug(rug: bn.Node) -> None:
    x, y = np.meshgrid(*[np.linspace(0, 1, 512, endpoint=False)] * 2)
    lattice = abs(abs(2 * x % 1 - 0.5) + abs(2 * y % 1 - 0.5) - 0.5) + 0.007 * noise(4, (70, 70))
    wool = mix((0.74, 0.69, 0.6), (0.5, 0.45, 0.37), 0.3 + 0.2 * noise(5, (130, 130)))
    pile = texture(mix(wool, (0.3, 0.26, 0.21), 1 - 45 * lattice))
    put(rug, box((3.1, 0.02, 2.1), 0.009), cloth("#ffffff"), (0, RUG - 0.01, 0), image=pile)


def make_scene() -> tuple[bn.Scene, bn.Camera]:
    scene = bn.Scene(environment=sky(), background="environment")
    scene.shadow_softness = 0.7
    sun = scene.add(bn.DirectionalLight(color=(1, 0.78, 0.54), intensity=13, casts_shadow=True))
    sun.look_at((0.8, -0.36, -0.46))

    add_shell(scene)
    add_window(scene)
    add_rug(put(scene, at=(-0.45, 0, -0.15)))
    sofa = add_seat(put(scene, at=(-0.4, 0, -1.7)), GREEN, places=2, width=0.92)
    put(sofa, pillow(0.46, 0.44, 0.17), CREAM, (-0.66, 0.655, 0.01), (22, -20, 0))
    put(sofa, pillow(0.46, 0.44, 0.17), OCHRE, (0.66, 0.655, 0.01), (-18, -20, 0))
    put(sofa, pillow(0.44, 0.3, 0.14), RUST, (0.25, 0.595, 0.0), (4, -24, 0))
    chair = add_seat(put(scene, at=(-1.3, RUG, 0.3), turn=(84, 0, 0)), RUST, places=1, width=0.58)
    put(chair, pillow(0.44, 0.3, 0.14), CREAM, (0, 0.6, -0.01), (0, -22, 0))
    add_table(put(scene, at=(0.05, RUG, -0.4)))
    add_plant(put(scene, at=(-1.82, 0, -1.6)))
    add_lamp(put(scene, at=(0.9, 0, -1.9)))
    add_mirror(put(scene, at=(1.66, 0, -1.66), turn=(-29, 0, 0)))
    add_picture(put(scene, at=(-0.4, 1.62, BACK)))

    # A level camera keeps the verticals upright.
    camera = bn.Camera.perspective(fov_y=37, position=(1.4, 1.02, 3.6)).set_euler(yaw=17)
    return scene, camera


def main() -> None:
    render_sample(make_scene, __doc__, "room.png", aspect=3 / 2, exposure=EXPOSURE)


if __name__ == "__main__":
    main()
