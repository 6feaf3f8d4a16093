"""What each built-in effect and preset does."""

import numpy as np
import pytest
from helpers import (
    color,
    front_camera,
    grid,
    label,
    matte,
    middle,
    quad,
    radiance,
    scene_of,
    to_bytes,
    unit,
    unlit,
)

import burnish as bn
from burnish import effects, presets

X, Y = grid(33)
INSIDE = np.hypot(X, Y) < 0.9
Z = np.sqrt(np.clip(1 - X**2 - Y**2, 0, 1))


def ball(effect, material=None):
    return bn.Node(mesh=bn.Mesh.sphere(1, 256), material=material or matte()).add_effect(effect)


def lit(renderer, node, azimuth=90, environment=None):
    """Under pi lux, so that white facing the light has one nit. At 90 degrees the light comes from +X."""
    sun = bn.DirectionalLight(intensity=np.pi).set_euler(azimuth)
    return radiance(renderer, scene_of(node, sun, environment=environment), 33)[..., :3]


def assert_near(seen, expected, where=INSIDE, atol=0.01):
    np.testing.assert_allclose(seen[where], expected[where], atol=atol)


def test_rim_glows_at_the_silhouette_and_toward_the_light(renderer):
    assert_near(lit(renderer, ball(effects.rim(color=2, power=2), matte(0)))[..., 0], 2 * (1 - Z) ** 2)
    biased = lit(renderer, ball(effects.rim(power=1, light_bias=1), matte(0)))[..., 0]
    assert_near(biased, (1 - Z) * np.clip(0.5 + X, 0, 1))


def test_night_emission_shows_only_in_the_dark(renderer):
    assert_near(
        lit(renderer, ball(effects.night_emission(), matte(0, emissive=3)))[..., 0],
        3.0 * (X < 0),
        INSIDE & (abs(X) > 0.21),
    )


def test_cel_has_flat_bands_and_a_hard_highlight(renderer):
    assert_near(
        lit(renderer, ball(effects.cel(bands=4, highlight=0)))[..., 0],
        np.ceil(X.clip(0) * 4) / 4,
        INSIDE & (abs(X) > 0.01),
    )
    spot = lit(renderer, ball(effects.cel(highlight=0.5, highlight_size=30), matte(0)), 0)[..., 0]
    assert_near(spot, 0.5 * (np.hypot(X, Y) < 0.5), abs(np.hypot(X, Y) - 0.5) > 0.01)


def test_hair_has_a_band_across_its_strands(renderer):
    shine = lit(renderer, ball(effects.hair(shift=0, strength=1, exponent=20), matte(0)), 0)[..., 0]
    along_strand = Y * Z / np.sqrt(1 - Y**2)
    assert_near(shine, (1 - along_strand**2) ** 10 * Z, atol=0.03)


def test_subsurface_wraps_each_colour_by_its_share(renderer):
    seen = lit(renderer, ball(effects.subsurface(wrap=0.5, color=(1, 0.5, 0))))
    wraps = np.array([0.5, 0.25, 0])
    assert_near(seen, (X[..., None] + wraps).clip(0) / (1 + wraps) ** 2)


@pytest.mark.parametrize("name", ["beckmann", "blinn_phong"])
def test_a_highlight_follows_its_distribution(renderer, name):
    alpha, z = 0.6**2, Z.clip(0.1)
    distribution = {
        "beckmann": np.exp((z**2 - 1) / (z * alpha) ** 2) / (np.pi * alpha**2 * z**4),
        "blinn_phong": z ** (2 / alpha**2 - 2) / (np.pi * alpha**2),
    }[name]
    expected = np.pi * 0.04 * distribution * 0.25 / np.sqrt(alpha**2 + (1 - alpha**2) * z**2)
    assert_near(
        lit(renderer, ball(getattr(effects, name)(), bn.PbrMaterial(base_color=0, roughness=0.6)), 0)[..., 0],
        expected,
        atol=0.002,
    )


def test_the_mirror_has_no_fresnel(renderer):
    seen = lit(renderer, ball(effects.mirror(color=(0.2, 0.4, 0.6))), environment=bn.Environment.uniform(2))
    np.testing.assert_allclose(seen[INSIDE] / (0.4, 0.8, 1.2), 1, atol=0.005)


def test_cavity_and_occlusion_dim_direct_light(renderer):
    node = ball(effects.cavity(map=bn.Texture([[0.5]]), direct_occlusion=0.5)).set_texture(
        "occlusion", bn.Texture([[0.2]])
    )
    assert_near(
        lit(renderer, node, environment=bn.Environment.uniform(1))[..., 0], 0.5 * (0.6 * X.clip(0) + 0.2)
    )


def test_detail_tilts_tints_and_fades_into_roughness(renderer):
    effect = effects.detail(field=bn.Texture([[(0.75, 0.5, 1, 0.0)]]), normal=1, roughness=0.2, tint=0.3)
    node = bn.Node(mesh=quad(uvs=None), material=matte()).add_effect(effect)
    names = ("normal", "roughness", "base_color")
    normal, roughness, base = (middle(label(renderer, node, name)) for name in names)
    assert [*normal, roughness, base[0]] == pytest.approx([*unit((0.5, 0, 1)), 0.7, 0.7], abs=1e-3)
    effect.params["fade"] = 4
    normal, roughness, base = (middle(label(renderer, node, name)) for name in names)
    assert ([*normal, base[0]], roughness > 0.6) == (pytest.approx([0, 0, 1, 1]), True)


@pytest.mark.parametrize(
    "tessellation", [bn.TessellationAttrib(64), bn.TessellationAttrib(64, edge_length=0.05)]
)
def test_displacement_on_a_tessellated_quad(renderer, tessellation):
    heights = bn.Texture([0.5 + 0.5 * np.sin(2 * np.pi * (np.arange(256) + 0.5) / 256)])
    node = bn.Node(mesh=quad()).add_effect(effects.displacement(map=heights, height=0.4, level=0.5))
    triangles = label(renderer, node, "triangle", 33)
    assert abs(label(renderer, node, "position", 33)[..., 2]).max() < 0.01
    node.set_attrib(tessellation)
    assert_near(label(renderer, node, "position", 33)[..., 2], -0.2 * np.sin(np.pi * X), atol=0.003)
    assert_near(
        label(renderer, node, "normal", 33),
        unit(np.dstack([0.2 * np.pi * np.cos(np.pi * X), 0 * X, 1 + 0 * X])),
    )
    assert_near(label(renderer, node, "triangle", 33), triangles, abs(X + Y) > 0.01)


def test_wobble_travels_and_turns_the_normals(renderer):
    node = (
        bn.Node(mesh=bn.Mesh.plane(2, 128))
        .set_euler(0, 90)
        .add_effect(effects.wobble(amount=0.03, wavelength=1))
    )
    phases = 2 * np.pi * (np.dstack([X, Y, 0 * X]) + 0.2)
    assert_near(
        label(renderer, node, "position", 33, time=0.2)[..., 2], 0.01 * np.sin(phases).sum(axis=2), atol=1e-3
    )
    assert_near(
        label(renderer, node, "normal", 33, time=0.2)[..., :2],
        -0.02 * np.pi * np.cos(phases[..., :2]),
        atol=2e-3,
    )


def test_dissolve_only_ever_takes_away_and_its_edge_glows(renderer):
    effect = effects.dissolve()
    node, last = bn.Node(mesh=quad()).add_effect(effect), np.ones((64, 64), bool)
    for amount, share in [(0, 1), (0.5, pytest.approx(0.5, abs=0.1)), (1, 0)]:
        effect.params["amount"] = amount
        left = label(renderer, node, "id", 64) > 0
        assert (left.mean(), (left & ~last).any(), label(renderer, node, "emission", 64).any()) == (
            share,
            False,
            amount == 0.5,
        )
        last = left


def test_fog_follows_beers_law(renderer):
    seen = lit(renderer, ball(effects.fog(color=2, density=0.3, start=1), matte(0)))[..., 0]
    assert_near(seen, 2 - 2 * np.exp(-0.3 * (4 - Z)))


def test_wind_holds_the_root_and_gives_each_object_a_phase(renderer):
    wind = effects.wind(direction=(0, 0, 1), strength=0.5)
    scene = scene_of(
        *(bn.Node(mesh=bn.Mesh.plane((0.9, 2), 32), position=(x, 0, 0)).set_euler(0, 90) for x in (-0.5, 0.5))
    )
    bends = np.array(
        [
            label(renderer, scene.add_effect(wind), "position", 33, time=t)[:, [8, 24], 2]
            for t in np.arange(8) / 4
        ]
    )
    assert abs(bends[:, 17:]).max() < 1e-4
    assert 0.35 < bends.max() <= 0.5
    assert abs(bends[..., 0] - bends[..., 1]).max() > 0.05
    np.testing.assert_allclose(bends[:, 8] / Y[8, 0] ** 2, bends[:, 0] / Y[0, 0] ** 2, atol=0.01)


def test_waters_normals_are_those_of_its_swell(renderer):
    node = bn.Node(mesh=bn.Mesh.plane(2, 256)).add_effect(effects.water(wavelength=4))
    above = bn.Camera.orthographic(1.9, position=(0, 5, 0)).set_euler(0, -90)
    frame = renderer.render(node, above, 32, outputs=("normal", "geometric_normal", "position"), time=1)
    np.testing.assert_allclose(frame.normal, frame.geometric_normal, atol=0.01)
    assert 0.01 < abs(frame.position[..., 1]).max() <= 0.05


def test_water_fades_with_depth_and_foams_at_the_shore(renderer):
    water = bn.Node(mesh=bn.Mesh.plane(2)).add_effect(
        effects.water(amplitude=0, color=0, clarity=2, foam=0.1)
    )
    bed = bn.Node(mesh=bn.Mesh.plane(4), material=matte(0, emissive=(1, 0, 0)))
    scene = scene_of(water, bed, environment=bn.Environment.uniform((0, 1, 0)))
    above = bn.Camera.orthographic(1, position=(0, 5, 0)).set_euler(0, -90)
    bed.position = (0, -1, 0)
    assert middle(radiance(renderer, scene, camera=above))[:2] == pytest.approx(
        [0.98 * np.exp(-0.5), 0.02], abs=0.005
    )
    bed.position = (0, -0.001, 0)
    assert middle(radiance(renderer, scene, camera=above))[:2] == pytest.approx([0, 0.9], abs=0.02)


def node_with(state, **keywords):
    return bn.Node(mesh=quad(), **keywords).set_state(state)


def test_the_plain_presets(renderer):
    grey = bn.Texture([[0.25]])
    assert middle(label(renderer, node_with(presets.pbr((1, 0.5, 0), metallic=1)), "specular")).tolist() == [
        1,
        0.5,
        0,
    ]
    assert middle(color(renderer, node_with(presets.flat("#12345680")))) == pytest.approx(
        [0x12, 0x34, 0x56, 0x80], abs=1
    )
    assert middle(radiance(renderer, node_with(presets.emissive(0.1, nits=40))))[:3] == pytest.approx(
        [40] * 3
    )
    assert middle(label(renderer, node_with(presets.textured(grey)), "base_color"))[0] == 0.25
    assert middle(radiance(renderer, scene_of(node_with(presets.screen(grey, nits=8)))))[0] == pytest.approx(
        2
    )
    extended = presets.pbr().with_texture("modulate", grey).with_effect(effects.cavity(), strength=0.5)
    extended.material.base_color = 0.5
    assert middle(label(renderer, node_with(extended), "base_color"))[0] == 0.125


def test_an_overlay_shows_through_walls_and_thin_glass_tints(renderer):
    wall = bn.Node(mesh=quad(), material=unlit(1))
    scene = scene_of(wall, node_with(presets.thin_glass((1, 0.5, 0.5)), position=(0, 0, 1)))
    assert middle(radiance(renderer, scene))[:2] == pytest.approx([0.96, 0.48], abs=0.005)
    scene.add(node_with(presets.overlay((0, 0, 1)), position=(0, 0, -1)))
    assert middle(color(renderer, scene)).tolist() == [0, 0, 255, 255]


def test_a_highlight_follows_its_node_casts_no_shadow_and_is_not_picked(renderer):
    group = bn.Node()
    part = group.add(bn.Node(mesh=quad(0.4), material=unlit(0)))
    scene = scene_of(group, bn.DirectionalLight(casts_shadow=True))
    group.state = group.state.compose(presets.highlight((1, 0, 0)))
    for x in (-0.5, 0.5):
        part.position = (x, 0, 0)
        frame = renderer.render(scene, front_camera(), 8, outputs=("color", "depth", "id"))
        pixel = (4, int(4 + 4 * x))
        assert [*frame.color[pixel], frame.depth[pixel], frame.id[pixel]] == pytest.approx(
            [to_bytes(0.2), 0, 0, 255, 5, part.id], abs=0.6
        )
        shadow, colors, solid_depth, aovs = 1, 3, 1, 1
        assert (frame.depth[pixel], renderer.stats.draw_calls) == (5, shadow + colors + solid_depth + aovs)
