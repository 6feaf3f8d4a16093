"""Blended surfaces and glass in each pixel's own order, and masks that keep their coverage."""

import numpy as np
import pytest
from helpers import (
    color,
    difference,
    front_camera,
    grid,
    matte,
    middle,
    quad,
    radiance,
    run_script,
    scene_of,
    to_bytes,
    unlit,
)

import burnish as bn

RASTERISED = ["fast", "good"]
QUALITIES = [*RASTERISED, "best"]


def veil(rgba, **placement):
    return bn.Node(mesh=quad(), material=unlit(rgba, alpha_mode="blend", double_sided=True), **placement)


def stacked_quads(colors):
    """One blended mesh with a square of each colour. The first is the nearest, and is drawn first."""
    square = quad()
    positions = np.concatenate([square.positions - (0, 0, 0.1 * i) for i in range(len(colors))])
    indices = np.concatenate([np.reshape(square.indices, (-1, 3)) + 4 * i for i in range(len(colors))])
    mesh = bn.Mesh(positions, indices, colors=np.repeat(colors, 4, axis=0))
    return bn.Node(mesh=mesh, material=unlit(alpha_mode="blend"))


def over_black(colors):
    """Porter and Duff's "over", from the nearest."""
    total, left = np.zeros(3), 1.0
    for *rgb, alpha in colors:
        total, left = total + left * alpha * np.array(rgb), left * (1 - alpha)
    return to_bytes(total)


@pytest.mark.parametrize("quality", RASTERISED)
@pytest.mark.parametrize("count", [2, 5, 8])
def test_the_layers_of_one_mesh_blend_from_the_back(renderer, quality, count):
    colors = np.random.default_rng(count).uniform(0.1, 0.7, (count, 4))
    picture = color(renderer, scene_of(stacked_quads(colors), background=0), quality=quality)
    np.testing.assert_allclose(picture[..., :3] - over_black(colors), 0, atol=1)


def test_layers_past_the_eighth_are_still_drawn_once(renderer):
    colors = np.array([(1, 1, 1, 0.1)] * 14)
    picture = color(renderer, scene_of(stacked_quads(colors), background=0))
    assert middle(picture)[:3] == pytest.approx(over_black(colors), abs=1)


@pytest.mark.parametrize("quality", QUALITIES)
def test_crossing_veils_change_order_where_they_cross(renderer, quality):
    red, blue = (1, 0, 0, 0.8), (0, 0, 1, 0.8)
    scene = scene_of(veil(red).set_euler(30, 0), veil(blue).set_euler(-30, 0), background=0)
    row = color(renderer, scene, 16, quality=quality, passes=4)[8, :, :3]
    np.testing.assert_allclose(row[3:7] - over_black([red, blue]), 0, atol=2)
    np.testing.assert_allclose(row[9:13] - over_black([blue, red]), 0, atol=2)


@pytest.mark.parametrize("quality", RASTERISED)
def test_a_solid_that_is_marked_blend_looks_as_if_it_were_opaque(renderer, quality):
    def torus(alpha_mode):
        material = matte((0.8, 0.3, 0.1), alpha_mode=alpha_mode, double_sided=True)
        node = bn.Node(mesh=bn.Mesh.torus(0.6, 0.25), material=material).set_euler(0, 20)
        scene = scene_of(node, environment=bn.Environment.studio(), background=0.5)
        return color(renderer, scene, 64, quality=quality)

    assert difference(torus("blend"), torus("opaque")) < 0.3


def test_each_view_of_a_batch_has_its_own_order(renderer):
    red, blue = (1, 0, 0, 0.8), (0, 0, 1, 0.8)
    scene = scene_of(veil(red, position=(0, 0, 0.5)), veil(blue), background=0)
    poses = [bn.Camera.orthographic(1).orbit((0, 0, 0), turn, 0, 5).matrix for turn in (0, 180)]
    front, back = renderer.render_batch(scene, bn.Camera.orthographic(1), 9, poses=poses).color
    assert middle(front)[:3] == pytest.approx(over_black([red, blue]), abs=1)
    assert middle(back)[:3] == pytest.approx(over_black([blue, red]), abs=1)


def pane(tint=1.0, z=0.0, roughness=0, **parameters):
    material = bn.PbrMaterial(
        base_color=tint, roughness=roughness, transmission=bn.Transmission(factor=1), **parameters
    )
    return bn.Node(mesh=quad(), material=material, position=(0, 0, z))


@pytest.mark.parametrize("quality", QUALITIES)
def test_glass_shows_the_glass_and_the_veil_behind_it(renderer, quality):
    tints = np.array([(1, 0.5, 0.8), (0.5, 1, 0.8), (1, 1, 0.5)])
    panes = [pane(tint, -i, specular_factor=0) for i, tint in enumerate(tints)]
    smoke = bn.Node(
        mesh=quad(), material=matte(0, alpha_mode="blend").set_base_color((0, 0, 0, 0.5)), position=(0, 0, -3)
    )
    lamp = bn.Node(mesh=quad(), material=matte(0, emissive=1), position=(0, 0, -4))
    seen = radiance(renderer, scene_of(*panes, smoke, lamp), quality=quality, passes=256)
    assert seen[..., :3].mean((0, 1)) == pytest.approx(0.5 * tints.prod(0), rel=0.05)


@pytest.mark.parametrize("quality", QUALITIES)
def test_clear_glass_on_no_background_covers_as_much_as_it_reflects(renderer, quality):
    """Head-on, glass of index 1.5 reflects 4%."""
    scene = scene_of(pane(), environment=bn.Environment.uniform(1))
    seen = radiance(renderer, scene, 16, quality=quality, passes=256, exposure=1).mean((0, 1))
    assert seen[3] == pytest.approx(0.04, abs=0.015)


@pytest.mark.parametrize("quality", QUALITIES)
def test_frosted_glass_on_no_background_stays_opaque(renderer, quality):
    scene = scene_of(pane(roughness=0.6), environment=bn.Environment.uniform(1))
    assert color(renderer, scene, quality=quality, passes=16)[..., 3].mean() > 240


@pytest.mark.parametrize("quality", QUALITIES)
def test_double_sided_does_not_change_a_volume(renderer, quality):
    def ball(double_sided):
        volume = bn.Volume(thickness=1, attenuation_color=(0.8, 0.4, 0.2), attenuation_distance=1)
        node = pane(volume=volume, double_sided=double_sided).set_mesh(bn.Mesh.sphere(0.8))
        scene = scene_of(node, environment=bn.Environment.studio(), background=0.8)
        return color(renderer, scene, 32, quality=quality, passes=16)

    assert difference(ball(True), ball(False)) < 0.5


def netting(share):
    """A masked square, of whose texels that share is solid."""
    texels = np.full((512, 512, 4), 255, "uint8")
    texels[..., 3] *= np.random.default_rng(1).random((512, 512)) < share
    node = bn.Node(mesh=quad(), material=matte(alpha_mode="mask"))
    return node.set_texture("modulate", bn.Texture(texels, filter="nearest"))


@pytest.mark.parametrize("share", [0.2, 0.8])
@pytest.mark.parametrize("method", ["raster", "rays"])
@pytest.mark.parametrize("quality", RASTERISED)
def test_a_distant_mask_keeps_its_coverage(renderer, share, method, quality):
    frame = renderer.render(
        scene_of(netting(share)), front_camera(), 47, outputs=("color", "id"), quality=quality, method=method
    )
    assert frame.color[..., 3].mean() / 255 == pytest.approx(share, abs=0.07)
    assert (frame.id > 0).mean() == pytest.approx(share, abs=0.07)


@pytest.mark.parametrize("share", [0.2, 0.8])
@pytest.mark.parametrize("method", ["raster", "rays"])
def test_a_fine_mask_shades_as_much_as_it_covers(renderer, share, method):
    floor = bn.Node(mesh=quad(), material=matte(), position=(0, 0, -1))
    scene = scene_of(netting(share), floor, bn.DirectionalLight(intensity=np.pi, casts_shadow=True))
    scene.shadow_map_size = 128
    between = bn.Camera.orthographic(1.5, position=(0, 0, -0.5))
    assert radiance(renderer, scene, 47, between, method=method)[..., 0].mean() == pytest.approx(
        1 - share, abs=0.07
    )


@pytest.mark.parametrize("method", ["raster", "rays"])
def test_a_masks_edge_is_anti_aliased(renderer, method):
    x, y = grid(512)
    texels = np.full((512, 512, 4), 255, "uint8")
    texels[..., 3] *= np.hypot(x, y) < 0.8
    disc = bn.Node(mesh=quad(), material=unlit(alpha_mode="mask")).set_texture("modulate", bn.Texture(texels))
    coverage = color(renderer, scene_of(disc), 32, quality="good", method=method)[..., 3]
    exact = texels[..., 3].reshape(32, 16, 32, 16).mean((1, 3))
    assert np.abs(coverage - exact).max() < 0.3 * 255


def test_an_opaque_surface_hides_a_layer_in_every_renderer_of_a_process():
    """On NVIDIA's driver 580 it failed in the second one."""
    result = run_script("""
        ball = bn.Node(mesh=bn.Mesh.sphere(), material=unlit())
        for _ in range(4):
            print(*bn.render(ball, size=64, ground=True).color[24:45, 32].min(axis=0))
    """)
    assert result.stdout.split() == ["255"] * 16, result.stderr
