"""Draws a labelled station for each material feature, with textures made in code. It needs Pillow."""

import argparse
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

import burnish as bn
from burnish import effects, expr, presets

Station = tuple[str, bn.Node]

U, V = np.meshgrid((np.arange(256) + 0.5) / 256, (np.arange(256) + 0.5) / 256)
BALL = bn.Mesh.sphere(0.5, 96)
RED, BLUE, GOLD = "#c0302a", "#2a62b0", (1.0, 0.77, 0.34)

SQUARES = ((U * 8).astype(int) + (V * 8).astype(int)) % 2.0
STUDS = np.clip(1 - 6 * ((U * 8 % 1 - 0.5) ** 2 + (V * 4 % 1 - 0.5) ** 2), 0, 1)
CLOUDS = bn.detail_field().pixels[..., 2] / 65535
MORTAR = np.clip(
    12 * np.minimum((0.5 - abs((U * 4 + (V * 8).astype(int) / 2) % 1 - 0.5)) * 2, 0.5 - abs(V * 8 % 1 - 0.5))
    - 0.5,
    0,
    1,
)


def two_tone(share: NDArray[Any], low: tuple[float, ...], high: tuple[float, ...]) -> bn.Texture:
    return bn.Texture(np.add(low, share[..., None] * np.subtract(high, low)))


CHECKS = two_tone(SQUARES, (0.8, 0.8, 0.75), (0.03, 0.15, 0.4))
BRICKS = two_tone(MORTAR, (0.6, 0.58, 0.5), (0.45, 0.1, 0.05))


def ball(color: Any = 0.8, mesh: bn.Mesh = BALL, **parameters: Any) -> bn.Node:
    return bn.Node(mesh=mesh, material=bn.PbrMaterial(base_color=color, **parameters))


def group(*nodes: bn.Node) -> bn.Node:
    parent = bn.Node()
    for node in nodes:
        parent.add(node)
    return parent


def before_checks(node: bn.Node) -> bn.Node:
    wall = bn.Node(mesh=bn.Mesh.plane(1.2), position=(0, -0.1, -0.6)).set_euler(0, 90)
    return group(node, wall.set_texture("modulate", CHECKS))


def materials() -> Iterator[Station]:
    yield "paint", ball(RED, roughness=0.25)
    yield "metal", ball(GOLD, metallic=1, roughness=0.3)
    yield "specular and ior", ball(0.02, roughness=0.2, ior=2.4, specular_color=(0.3, 0.6, 1))
    yield (
        "specular-glossiness",
        ball(0.05, specular_glossiness=bn.SpecularGlossiness(specular="#e09060", glossiness=0.7)),
    )
    yield "unlit", ball(BLUE, shading_model="unlit")
    yield (
        "colour map, UV transform",
        ball().set_texture("modulate", CHECKS).set_uv_transform(scale=(2, 1), rotation=20),
    )
    yield "normal from height", ball(BLUE, roughness=0.3).set_texture("normal", bn.normal_from_height(STUDS))
    yield (
        "metal-roughness map",
        ball(GOLD, metallic=1).set_texture("metallic_roughness", two_tone(SQUARES, (1, 1, 0), (1, 0.3, 1))),
    )
    yield "occlusion map", ball().set_texture("occlusion", bn.Texture(STUDS))
    yield "emission map", ball(0.03, emissive=(3, 0.8, 0.1)).set_texture("emission", bn.Texture(STUDS))
    colored = bn.Mesh(BALL.positions, BALL.indices, normals=BALL.normals, colors=BALL.positions + 0.5)
    yield "vertex colours", ball(1, colored)
    holes = two_tone(SQUARES, (1, 1, 1, 0), (1, 1, 1, 1))
    yield "mask, double-sided", ball(RED, alpha_mode="mask", double_sided=True).set_texture("modulate", holes)
    for mode in ("alpha", "additive", "dither"):
        yield (
            mode,
            before_checks(
                ball((1, 0.4, 0.05, 0.5), alpha_mode="blend").set_attrib(bn.TransparencyAttrib(mode))
            ),
        )


def lobes() -> Iterator[Station]:
    glass = bn.Transmission(factor=1)
    yield "clearcoat", ball(RED, metallic=1, roughness=0.6, clearcoat=bn.Clearcoat(factor=1))
    yield "sheen", ball("#301040", roughness=1, sheen=bn.Sheen(color="#e0a0ff", roughness=0.4))
    yield "rough transmission", before_checks(ball(1, roughness=0.45, transmission=glass))
    volume = bn.Volume(thickness=0.8, attenuation_color="#b0f0c0", attenuation_distance=1, dispersion=8)
    yield "volume, dispersion", before_checks(ball(1, roughness=0, transmission=glass, volume=volume))
    yield "iridescence", ball(0.3, metallic=1, roughness=0.2, iridescence=bn.Iridescence(factor=1, ior=1.8))
    yield "anisotropy", ball(0.9, metallic=1, roughness=0.2, anisotropy=bn.Anisotropy(strength=0.8))
    paper = ball(0.6, diffuse_transmission=bn.DiffuseTransmission(factor=0.6, color="#ffb040"))
    yield "diffuse transmission", group(paper, bn.PointLight(intensity=0.8, position=(0.1, -0.1, 0.15)))


def shading_effects() -> Iterator[Station]:
    yield "rim", ball(0.03).add_effect(effects.rim(color=(0.5, 2, 4), light_bias=0.6))
    planet = ball(BLUE, emissive=(2, 1.2, 0.3)).set_texture("emission", bn.Texture(np.tile(STUDS**4, (3, 3))))
    yield "night emission", planet.add_effect(effects.night_emission())
    yield "cel", ball("#40a060").add_effect(effects.cel())
    yield "hair", ball("#502810", roughness=1).add_effect(effects.hair(strength=0.6))
    yield "subsurface", ball("#e0b098").add_effect(effects.subsurface(wrap=0.8))
    yield "Beckmann", ball(BLUE, roughness=0.45).add_effect(effects.beckmann())
    yield "Blinn-Phong", ball(RED, roughness=0.45).add_effect(effects.blinn_phong())
    yield "mirror", ball(roughness=0).add_effect(effects.mirror(color=0.5))
    yield "cavity", ball().add_effect(effects.cavity(map=bn.Texture(MORTAR)))
    yield "detail", ball(0.3).add_effect(effects.detail(density=1, normal=1))
    posts = group(
        *(ball(RED).set_scale(0.5).set_position((0.25 * i - 0.35, -0.2, -0.8 * i)) for i in range(6))
    )
    yield "fog", posts.add_effect(effects.fog(color=0.06, density=0.6, start=2.8))


def shape_effects() -> Iterator[Station]:
    studded = ball(GOLD, bn.Mesh.sphere(0.42, 48), metallic=1, roughness=0.4).set_attrib(
        bn.TessellationAttrib(6)
    )
    yield "displacement", studded.add_effect(effects.displacement(map=bn.Texture(STUDS)))
    yield "wobble", ball("#60b030", roughness=0.2).add_effect(effects.wobble(wavelength=0.3))
    yield "dissolve", ball(0.3, double_sided=True).add_effect(effects.dissolve(amount=0.4))
    blade = bn.Mesh.cone(0.02, 1.6, 6)
    places = np.random.default_rng(0).uniform(-0.4, 0.4, (80, 2))
    grass = group(*(ball("#50a030", blade).set_position((x, -0.5, z)) for x, z in places))
    yield (
        "wind",
        grass.set_attrib(bn.TessellationAttrib(8)).add_effect(effects.wind(strength=0.4, height=0.8)),
    )
    sea = bn.Node(mesh=bn.Mesh.plane(3, 64), position=(0, -0.15, -0.3), casts_shadow=False)
    yield (
        "water",
        group(
            ball("#c8a870").set_scale((1.4, 0.6, 1.4)).set_position((0, -0.3, 0)),
            sea.add_effect(effects.water(amplitude=0.02, wavelength=0.7, clarity=0.5, foam=0.05)),
        ),
    )


def recipes() -> Iterator[Station]:
    clouds = expr.texture(bn.Texture(CLOUDS), scale=(2, 1))
    yield (
        "expression",
        ball().add_effect(expr.effect(base_color=expr.overlay(CHECKS, clouds), roughness=clouds.r**2)),
    )
    yield (
        "untiled",
        ball().add_effect(
            expr.effect(
                base_color=expr.texture(
                    two_tone(CLOUDS.clip(0, 1) ** 2, (0.05, 0.1, 0), (0.9, 0.8, 0.4)),
                    scale=(12, 6),
                    untiled=True,
                )
            )
        ),
    )
    rust = bn.layer(presets.pbr("#702c10", roughness=0.9), (clouds - 0.5) * 12)
    snow = bn.layer(presets.pbr(0.9, roughness=1), expr.glsl("8.0 * s.normal.y - 5.0") + 4 * clouds - 2)
    yield "layers", ball(0.8, metallic=1, roughness=0.25).add_effect(rust).add_effect(snow)
    shapes = {
        "triplanar": bn.Mesh.torus(0.35, 0.18, 64),
        "planar": bn.Mesh.cone(),
        "cylindrical": bn.Mesh.cylinder(0.4, 0.8),
        "spherical": BALL,
    }
    for mode, shape in shapes.items():
        node = (
            ball(1, shape)
            .set_texture("modulate", BRICKS)
            .set_texture("normal", bn.normal_from_height(MORTAR, 0.01))
        )
        yield mode, node.set_euler(0, 20).set_attrib(bn.TexGenAttrib(mode, sharpness=8))
    vertex = """in vec3 position; uniform mat4 model_matrix, view_projection_matrix; out vec3 p;
        void main() { p = position; gl_Position = view_projection_matrix * model_matrix * vec4(p, 1); }"""
    fragment = "in vec3 p; out vec4 color; void main() { color = vec4(0.4 + 0.4 * sin(30.0 * p), 1); }"
    yield "whole shader", ball().set_attrib(bn.ShaderAttrib(vertex, fragment))


def preset_stations(renderer: bn.Renderer) -> Iterator[Station]:
    for name, state in {
        "pbr": presets.pbr(BLUE),
        "flat": presets.flat(RED),
        "emissive": presets.emissive("#ffb060", 0.7),
        "textured": presets.textured(BRICKS),
    }.items():
        yield f"preset: {name}", ball().set_state(state)
    watched = bn.Scene(background="#90c0f0")
    watched.add(ball(RED, bn.Mesh.torus())).set_euler(0, 50)
    picture = renderer.render_to_texture(watched, bn.Camera.perspective().frame(watched), 128)
    yield (
        "screen, render to texture",
        bn.Node(mesh=bn.Mesh.box((1, 1, 0.1))).set_euler(25).set_state(presets.screen(picture)),
    )
    yield (
        "preset: overlay",
        group(ball(), bn.Node(mesh=bn.Mesh.torus(0.3, 0.04)).set_state(presets.overlay("#10a0ff"))),
    )
    yield "preset: thin glass", before_checks(ball().set_state(presets.thin_glass("#ffe0b0")))
    yield "preset: highlight", group(ball(0.2)).set_state(presets.highlight())


def draw(renderer: bn.Renderer, name: str, node: bn.Node, side: int, quality: str) -> Image.Image:
    scene = bn.Scene(environment=bn.Environment.studio().set_intensity(0.5), background="#2a2d33")
    scene.add(node)
    scene.add(bn.DirectionalLight(intensity=2.2, casts_shadow=True)).set_euler(-55, -35)
    camera = bn.Camera.perspective(25).orbit((0, -0.05, 0), 0, 15, 3)
    picture = Image.fromarray(renderer.render(scene, camera, side, quality=quality).color).convert("RGB")
    ImageDraw.Draw(picture).text(
        (side / 2, side - 3), name, anchor="md", font_size=side / 14, stroke_width=2, stroke_fill="#2a2d33"
    )
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", nargs="?", default="gallery.png")
    parser.add_argument("--side", type=int, default=180, help="of each station, in pixels")
    parser.add_argument("--quality", choices=("fast", "good", "best"), default="good")
    arguments = parser.parse_args()
    side, columns = arguments.side, 9
    with bn.Renderer() as renderer:
        stations = [
            *materials(),
            *lobes(),
            *shading_effects(),
            *shape_effects(),
            *recipes(),
            *preset_stations(renderer),
        ]
        sheet = Image.new("RGB", (columns * side, -(-len(stations) // columns) * side), "#2a2d33")
        for number, (name, node) in enumerate(stations):
            sheet.paste(
                draw(renderer, name, node, side, arguments.quality),
                (number % columns * side, number // columns * side),
            )
    sheet.save(arguments.picture)


if __name__ == "__main__":
    main()
