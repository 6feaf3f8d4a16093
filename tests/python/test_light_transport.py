"""The path tracer against closed forms."""

import numpy as np
import pytest
from helpers import front_camera, grid, matte, middle, quad, radiance, scene_of, unit, unlit

import burnish as bn

WHITE_SKY = bn.Environment.uniform(1)


def traced(renderer, scene, size=8, camera=None, passes=64, **options):
    """The green radiance, with no denoiser."""
    return radiance(renderer, scene, size, camera, "best", passes=passes, denoise=False, **options)[..., 1]


def glass(ior=1.5, roughness=0, **volume):
    return bn.PbrMaterial(
        roughness=roughness,
        ior=ior,
        transmission=bn.Transmission(factor=1),
        volume=bn.Volume(thickness=1, **volume),
    )


def slab(material, thickness=0.5, side=100):
    return bn.Node(mesh=bn.Mesh.box((side, side, thickness)), material=material)


def lamp_behind(**parameters):
    return bn.Node(mesh=quad(100), material=matte(0, emissive=1, **parameters), position=(0, 0, -3))


def narrow_camera(degrees=0):
    angle = np.radians(degrees)
    return bn.Camera.orthographic(0.01, position=(2 * np.sin(angle), 0, 2 * np.cos(angle))).look_at((0, 0, 0))


def fresnel(degrees, ior):
    outer = np.cos(np.radians(degrees))
    inner = np.sqrt(1 - (1 - outer**2) / ior**2)
    s, p = (outer - ior * inner) / (outer + ior * inner), (ior * outer - inner) / (ior * outer + inner)
    return (s**2 + p**2) / 2


@pytest.mark.parametrize(("albedo", "bounces"), [(0.5, 0), (0.5, 1), (0.5, 2), (0.5, 32), (0.8, 64)])
def test_a_glowing_closed_room_sums_the_geometric_series(renderer, albedo, bounces):
    room = bn.Node(mesh=bn.Mesh.box((12, 5, 14)), material=matte(albedo, emissive=1, double_sided=True))
    expected = (1 - albedo ** (bounces + 1)) / (1 - albedo)
    assert traced(renderer, scene_of(room), 16, bounces=bounces).mean() == pytest.approx(expected, rel=0.015)


def test_the_radiance_cache_keeps_the_series_and_its_colours(renderer):
    """A denoised picture of this size ends most of its paths in the cache, on a CPU."""
    albedo = np.array((0.8, 0.5, 0.2))
    room = bn.Node(mesh=bn.Mesh.box((12, 5, 14)), material=matte(albedo, emissive=1, double_sided=True))
    picture = radiance(renderer, scene_of(room), 128, None, "best", passes=16)
    assert picture[..., :3].mean((0, 1)) == pytest.approx(1 / (1 - albedo), rel=0.015)


def test_the_radiance_cache_lets_little_light_through_a_wall(renderer):
    """The camera looks through the culled ceiling at two rooms on one floor, of which one has a lamp."""
    box = bn.Node(mesh=bn.Mesh.box((4, 2, 2)), material=matte(0.7))
    box.set_attrib(bn.CullFaceAttrib("front"))
    wall = bn.Node(mesh=bn.Mesh.box((0.02, 2.1, 2.1)), material=matte(0.7), position=(0.03, 0, 0))
    scene = scene_of(box, wall, bn.PointLight(intensity=1, position=(-1, 0, 0), casts_shadow=True))
    picture = radiance(renderer, scene, (256, 128), bn.Camera.orthographic(2, position=(0, 0, 5)), "best")
    assert picture[:, 134:, 1].max() < 0.002 * picture[:, :124, 1].mean()


def test_a_lamp_lights_a_closed_sphere(renderer):
    """Each bounce spreads evenly over an integrating sphere."""
    wall = bn.Node(mesh=bn.Mesh.sphere(6, 64), material=matte(0.6, double_sided=True))
    scene = scene_of(wall, bn.PointLight(intensity=36 * np.pi, casts_shadow=True))
    assert traced(renderer, scene).mean() == pytest.approx(0.6 / (1 - 0.6), rel=0.015)


@pytest.mark.parametrize("degrees", [0, 45, 75])
def test_a_slab_passes_the_sum_of_fresnels_series(renderer, degrees):
    reflected = fresnel(degrees, 1.5)
    picture = traced(renderer, scene_of(slab(glass()), lamp_behind()), 16, narrow_camera(degrees))
    assert picture.mean() == pytest.approx((1 - reflected) / (1 + reflected), rel=0.01)


@pytest.mark.parametrize(("thickness", "degrees"), [(0.1, 0), (0.6, 0), (0.3, 60)])
def test_absorption_follows_beers_law_along_the_refracted_ray(renderer, thickness, degrees):
    material = glass(attenuation_color=0.5, attenuation_distance=0.25)
    length = thickness / np.sqrt(1 - (np.sin(np.radians(degrees)) / 1.5) ** 2)
    kept, reflected = 0.5 ** (length / 0.25), fresnel(degrees, 1.5)
    expected = (1 - reflected) ** 2 * kept / (1 - (reflected * kept) ** 2)
    picture = traced(renderer, scene_of(slab(material, thickness), lamp_behind()), 16, narrow_camera(degrees))
    assert picture.mean() == pytest.approx(expected, rel=0.015)


def test_a_volume_inside_another_meets_its_index_and_takes_over_its_absorption(renderer):
    outer = slab(glass(attenuation_color=0.5, attenuation_distance=1), 1)
    picture = traced(renderer, scene_of(outer, slab(glass(), 0.5, 90), lamp_behind()), 16, narrow_camera())
    assert picture.mean() == pytest.approx(0.96**2 * 0.5**0.5, rel=0.01)


@pytest.mark.parametrize(
    "material",
    [
        matte(),
        bn.PbrMaterial(metallic=1, roughness=0),
        bn.PbrMaterial(roughness=0.4, clearcoat=bn.Clearcoat(factor=1), sheen=bn.Sheen(color=1)),
        glass(),
        glass(roughness=0.4),
        glass(dispersion=5),
    ],
    ids=["matte", "mirror", "layers", "glass", "frosted", "dispersive"],
)
def test_a_white_torus_vanishes_in_a_furnace(renderer, material):
    torus = bn.Node(mesh=bn.Mesh.torus(0.6, 0.35, 64), material=material).set_euler(20, 50)
    picture = traced(renderer, scene_of(torus, environment=WHITE_SKY, background="environment"), 16)
    assert picture.mean() == pytest.approx(1, abs=0.015)


def test_a_mirror_shows_its_neighbour_sharply(renderer):
    mirror = bn.Node(mesh=quad(), material=bn.PbrMaterial(metallic=1, roughness=0))
    lamp = bn.Node(mesh=quad(0.5), material=matte(0, emissive=3), position=(0.5, 0.5, 50)).set_euler(180, 0)
    x, y = grid(8)
    np.testing.assert_allclose(traced(renderer, scene_of(mirror, lamp)), 3 * ((x > 0) & (y > 0)), atol=0.01)


def test_a_few_near_lights_are_found_among_many(renderer):
    places = np.random.default_rng(0).uniform((-30, -30, 1), (30, 30, 3), (200, 3))
    scene = scene_of(bn.Node(mesh=quad(), material=matte()), *(bn.PointLight(position=p) for p in places))
    expected = (places[:, 2] / np.linalg.norm(places, axis=1) ** 3).sum() / np.pi
    expected *= bn.PointLight().intensity
    assert traced(renderer, scene, camera=narrow_camera()).mean() == pytest.approx(expected, rel=0.03)


def test_a_small_textured_emitter_lights_a_floor_with_little_noise(renderer):
    lamp = bn.Node(mesh=quad(0.01), material=matte(0, emissive=1e4), position=(0, 0, 3)).set_euler(180, 0)
    lamp.set_texture("emission", bn.Texture([[1.0, 0.0]]))
    picture = traced(renderer, scene_of(bn.Node(mesh=quad(), material=matte()), lamp), camera=narrow_camera())
    np.testing.assert_allclose(picture, 0.5 * 1e4 * 0.02**2 / 9 / np.pi, rtol=0.15)


@pytest.mark.parametrize("casts", [True, False])
@pytest.mark.parametrize("passes", [4, 64])
def test_a_striped_emitter_lights_a_floor_as_its_stripe_would(renderer, casts, passes):
    lamp = bn.Node(mesh=quad(), material=matte(0, emissive=1), position=(0, 0, 0.3), scale=(1, 1, -1))
    lamp.set_texture(
        "emission", bn.Texture([1.0 * (np.arange(64) // 16 == 1)], filter="nearest")
    ).set_casts_shadow(casts)
    camera = bn.Camera.orthographic(0.01, position=(0.4, 0, 0.1))
    picture = traced(
        renderer, scene_of(bn.Node(mesh=quad(), material=matte()), lamp), 24, camera, passes=passes, bounces=1
    )
    x, y = np.meshgrid(np.linspace(-0.5, 0, 200) - 0.4, np.linspace(-1, 1, 800))
    form_factor = (0.3**2 / (np.pi * (x**2 + y**2 + 0.3**2) ** 2)).mean()  # The stripe has one square metre.
    assert picture.mean() == pytest.approx(form_factor, rel=0.1)


def test_a_catcher_seen_through_a_solid_is_lit_through_it(renderer):
    scene = scene_of(
        slab(glass(1.0), 0.1).set_position((0, 0, 0.5)),
        bn.ShadowCatcher().set_euler(0, 90),
        environment=WHITE_SKY,
        background="environment",
    )
    assert traced(renderer, scene, camera=narrow_camera()).mean() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("pane", ["thin", "volume", "blended"])
def test_sunlight_passes_a_pane_and_takes_its_tint(renderer, pane):
    material = {
        "thin": bn.PbrMaterial(base_color=0.5, roughness=0, transmission=bn.Transmission(factor=1)),
        "volume": glass(attenuation_color=0.5, attenuation_distance=0.1),
        "blended": matte((0, 0, 0, 0.5), alpha_mode="blend"),
    }[pane]
    node = slab(material, 0.1) if pane == "volume" else bn.Node(mesh=quad(), material=material)
    sun = bn.DirectionalLight(intensity=np.pi, casts_shadow=True)
    scene = scene_of(bn.Node(mesh=quad(), material=matte()), node.set_position((0, 0, 3)), sun)
    expected = 0.5 * 0.96 ** {"thin": 1, "volume": 2, "blended": 0}[pane]
    picture = traced(renderer, scene, camera=narrow_camera(), bounces=1)
    assert picture.mean() == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("metres", [1e-3, 1, 1e3])
@pytest.mark.parametrize("offset", [0, 100])
def test_no_light_leaks_into_a_closed_mesh(renderer, metres, offset):
    place = np.full(3, offset * metres)
    shell = bn.Node(mesh=bn.Mesh.box(2 * metres), material=matte(0.9, double_sided=True), position=place)
    sun = bn.DirectionalLight(intensity=1e3, casts_shadow=True).set_euler(30, -40)
    scene = scene_of(shell.set_euler(13, 27, 41), sun, environment=WHITE_SKY)
    assert not traced(renderer, scene, 48, bn.Camera.perspective(120, position=place), 16).any()


@pytest.mark.parametrize("metres", [1e-3, 1, 1e3])
@pytest.mark.parametrize("offset", [0, 100])
def test_a_floor_does_not_shadow_itself(renderer, metres, offset):
    place = np.full(3, offset * metres)
    floor = bn.Node(mesh=quad(50 * metres), material=matte(), position=place).set_euler(85, 0)
    sun = bn.DirectionalLight(intensity=np.pi, casts_shadow=True)
    scene = scene_of(floor, sun).set_shadow_softness(0)
    camera = bn.Camera.orthographic(metres, position=np.add(place, (20 * metres, 0, 0))).look_at(place)
    np.testing.assert_allclose(traced(renderer, scene, 24, camera, 4), np.cos(np.radians(85)), rtol=1e-3)


def test_a_coarse_ball_has_a_smooth_terminator(renderer):
    sun = bn.DirectionalLight(intensity=np.pi, casts_shadow=True).set_euler(70, -20)
    scene = scene_of(bn.Node(mesh=bn.Mesh.sphere(1, 12), material=matte()), sun)
    inside = np.hypot(*grid(48)) < 0.85
    unshadowed = traced(renderer, scene.set_shadows(False), 48, passes=16)
    assert np.abs(traced(renderer, scene.set_shadows(True), 48, passes=16) - unshadowed)[inside].max() < 0.05


@pytest.mark.parametrize("metres", [1e-3, 1, 1e3])
def test_rays_at_edges_and_corners_never_leave_a_closed_mesh(renderer, metres):
    mesh = bn.Mesh.sphere(metres, 24)
    corners = mesh.positions[mesh.indices.reshape(-1, 3)]
    targets = np.concatenate([mesh.positions, *((corners + np.roll(corners, 1, 1)) / 2).swapaxes(0, 1)])
    origins = np.broadcast_to(np.float32([0.1, 0.2, 0.3]) * metres, targets.shape)
    hits = renderer.cast_rays(scene_of(bn.Node(mesh=mesh)), origins, unit(targets - origins))
    np.testing.assert_allclose(hits.distance, np.linalg.norm(targets - origins, axis=1), rtol=1e-4)


def test_the_circle_of_confusion_follows_the_thin_lens(renderer):
    dot = bn.Node(mesh=bn.Mesh.sphere(0.02, 16), material=unlit(), position=(0, 0, -2))
    camera = bn.Camera.perspective(np.degrees(2 * np.arctan(0.25)))
    camera.aperture, camera.focus_distance = 0.8, 4
    picture = traced(renderer, scene_of(dot), 32, camera, 256)
    # At the dot's distance the picture is 1 m wide, and the cone of rays half as wide as the lens.
    mean_square = np.average(np.hypot(*grid(32)) ** 2, weights=picture) / 4
    assert np.sqrt(2 * mean_square) == pytest.approx(0.2, rel=0.05)
    camera.focus_distance = 2
    assert np.count_nonzero(traced(renderer, scene_of(dot), 32, camera)) == 4


@pytest.mark.parametrize(("denoise", "contrast", "gain"), [(True, 0.6, 3), ("oidn", 0, 3), ("oidn", 0.6, 1)])
def test_a_denoiser_removes_noise_and_keeps_a_texture(renderer, denoise, contrast, gain):
    """Open Image Denoise softens checks of one pixel a little, and so gains less on them."""
    checks = np.indices((32, 32)).sum(0) % 2 * contrast + 0.2
    floor = bn.Node(mesh=quad(), material=matte()).set_texture(
        "modulate", bn.Texture(checks, filter="nearest")
    )
    disc = bn.Node(mesh=bn.Mesh.cylinder(100, 0.1, 64), material=matte(0), position=(0, 0, 100))
    scene = scene_of(floor, disc.set_euler(0, 90), environment=WHITE_SKY)

    def error(denoise):
        picture = radiance(renderer, scene, 32, front_camera(), "best", passes=4, denoise=denoise)
        return np.abs(picture[..., 1] / (0.5 * checks) - 1).mean()

    try:
        assert error(denoise) < error(False) / gain
    except bn.DeviceError as failure:
        if "Open Image Denoise" not in str(failure):
            raise
        pytest.skip("Open Image Denoise is not installed")


def test_memory_does_not_grow_with_the_passes(fresh_renderer):
    scene = scene_of(bn.Node(mesh=quad(0.01), material=matte()), environment=WHITE_SKY)
    sizes = []
    for passes in (1, 16, 64):  # A GPU's second frame makes its second staging buffer.
        assert middle(traced(fresh_renderer, scene, 513, passes=passes)) > 0
        sizes.append(fresh_renderer.stats.gpu_bytes)
    assert sizes[1] == sizes[2]
