"""Shadows, many lights, and the best quality."""

import copy

import numpy as np
import OpenEXR
import pytest
from gltf_file import CORNERS, GltfFile
from helpers import color, front_camera, matte, middle, quad, radiance, scene_of, to_bytes, unit, unlit

import burnish as bn

ACROSS = (np.arange(128) + 0.5) / 64 - 1
X, Y = np.meshgrid(ACROSS, -ACROSS)


def floor_camera(metres=1):
    """It sees the floor from just above, and nothing that casts on it."""
    return bn.Camera.orthographic(2 * metres, position=(0, 0, 0.05 * metres))


def lit_share(renderer, scene, camera=None, size=128, **options):
    camera = camera or floor_camera()
    shadowed = radiance(renderer, scene, size, camera, **options)[..., 0]
    scene.shadows = False
    unshadowed = radiance(renderer, scene, size, camera, **options)[..., 0]
    scene.shadows = True
    return (shadowed + 1e-12) / (unshadowed + 1e-12)


def square_over_floor(light, metres=1, material=None):
    square = bn.Node("square", mesh=quad(0.2 * metres), material=material, position=(0, 0, 0.5 * metres))
    return scene_of(
        bn.Node("floor", mesh=quad(metres), material=matte()), square, light.set_casts_shadow(True)
    )


@pytest.mark.parametrize("metres", [1e-3, 1, 1e3])
@pytest.mark.parametrize(("kind", "height"), [("directional", 1), ("spot", 1), ("point", 1), ("point", 6)])
def test_a_shadows_edge_falls_where_geometry_says(renderer, metres, kind, height):
    place = np.array([0.3, -0.2, height])
    light = {
        "directional": bn.DirectionalLight(),
        "spot": bn.SpotLight(outer_angle=55),
        "point": bn.PointLight(),
    }[kind]
    scene = square_over_floor(light.set_position(place * metres).look_at((0, 0, 0)), metres)
    if kind == "directional":
        at_square = [X + 0.5 * place[0], Y + 0.5 * place[1]]
    else:
        at_square = [value + (place[axis] - value) * 0.5 / height for axis, value in enumerate((X, Y))]
    inside = 0.2 - np.abs(at_square).max(axis=0)
    share = lit_share(renderer, scene, floor_camera(metres))
    assert (inside > 0.005).sum() > 400
    assert share[inside > 0.005].max() < 0.001
    assert share[inside < -0.005].min() > 0.999


@pytest.mark.parametrize("elevation", [5, 30, 80])
def test_no_acne_on_a_curved_surface_and_no_gap_at_a_contact(renderer, elevation):
    light = bn.DirectionalLight(casts_shadow=True).set_euler(90 - elevation)
    ball = scene_of(bn.Node(mesh=bn.Mesh.sphere(1, 64), material=matte()), copy.copy(light))
    shadowed = radiance(renderer, ball, 128)
    np.testing.assert_allclose(shadowed, radiance(renderer, ball.set_shadows(False), 128), atol=0.005)

    wall = bn.Node(mesh=bn.Mesh.box((0.02, 2, 1)), position=(0.01, 0, 0.5))
    share = lit_share(renderer, scene_of(bn.Node(mesh=quad(), material=matte()), wall, light))
    assert share[8:-8, 58:64].max() < 0.001
    assert share[:, 66:].min() > 0.999


def test_each_of_many_lights_casts_its_own_shadow(renderer):
    scene = square_over_floor(bn.DirectionalLight(intensity=0)).set_shadow_map_size(512)
    alone = []
    for i in range(12):
        light = scene.add(bn.PointLight(position=(np.cos(i), np.sin(i), 1), casts_shadow=True))
        alone.append(
            radiance(
                renderer, square_over_floor(copy.copy(light)).set_shadow_map_size(512), 64, floor_camera()
            )[..., 0]
        )
    np.testing.assert_allclose(radiance(renderer, scene, 64, floor_camera())[..., 0], sum(alone), rtol=1e-4)


def test_the_switches_and_the_strength(renderer):
    def share(change):
        scene = square_over_floor(bn.DirectionalLight("sun"))
        change(scene)
        return middle(lit_share(renderer, scene, size=9, method="raster"))

    assert share(lambda scene: None) < 1e-6
    assert share(lambda scene: scene.set_shadow_casters(scene.find("square"))) < 1e-6
    assert share(lambda scene: scene.set_shadow_strength(0.25)) == pytest.approx(0.75)
    for change in [
        lambda scene: scene.set_shadow_casters(scene.find("floor")),
        lambda scene: scene.find("square").set_casts_shadow(False),
        lambda scene: scene.find("sun").set_casts_shadow(False),
        lambda scene: scene.set_shadow_bias(1000),
    ]:
        assert share(change) == pytest.approx(1)


def test_masks_cast_their_shape_and_blended_surfaces_a_lighter_shadow(renderer):
    material = unlit(alpha_mode="mask")
    scene = square_over_floor(bn.DirectionalLight(), material=material)
    scene.find("square").set_texture(
        "modulate", bn.Texture([[(1, 1, 1, 0.25), (1, 1, 1, 1.0)]], filter="nearest")
    )
    for material.alpha_mode, material.alpha_cutoff, expected in [
        ("mask", 0.5, 1),
        ("mask", 0.1, 0),
        ("blend", 0, 0.75),
    ]:
        share = lit_share(renderer, scene)[55:73]
        assert (share[:, 53:62].mean(), share[:, 66:75].mean()) == pytest.approx((expected, 0), abs=0.04)


def test_a_morphed_surface_casts_its_pose(renderer):
    file = GltfFile()
    file.primitive["targets"] = [{"POSITION": file.accessor(0 * CORNERS + (3, 0, 0))}]
    file["nodes"][0].update(scale=[0.2] * 3, translation=[0, 0, 0.5])
    file.animate("weights", [0, 1], [0, 1])
    model = file.load()
    scene = scene_of(bn.Node(mesh=quad(), material=matte()), model, bn.DirectionalLight(casts_shadow=True))
    for time in (0, 1):
        model.pose(0, time)
        assert X[radiance(renderer, scene, 128, floor_camera())[..., 0] < 0.01].mean() == pytest.approx(
            0.6 * time, abs=0.01
        )


def test_an_unchanged_map_is_not_drawn_again(renderer):
    scene = square_over_floor(bn.DirectionalLight("sun"))
    other = scene.add(bn.DirectionalLight(casts_shadow=True))

    def maps_drawn(camera=None):
        radiance(renderer, scene, camera=camera, method="raster")
        return renderer.stats.draw_calls - 1

    assert (maps_drawn(), maps_drawn(), maps_drawn(front_camera(3))) == (2, 0, 0)
    scene.find("floor").material.roughness = 0.1
    other.intensity = 5
    assert maps_drawn() == 0
    other.set_euler(20)
    assert maps_drawn() == 1
    scene.find("square").set_position((0, 0, 0.4))
    assert maps_drawn() == 2


def test_a_batch_has_the_shadows_and_glass_of_single_renders(renderer):
    scenes = [
        square_over_floor(
            bn.DirectionalLight().set_euler(angle),
            material=bn.PbrMaterial(transmission=bn.Transmission(factor=0.5)),
        )
        for angle in (-40, 40)
    ]
    batch = renderer.render_batch(scenes, front_camera(), 32, exposure="auto")
    for view, scene in zip(batch, scenes, strict=True):
        assert (
            np.abs(view.color.astype(int) - color(renderer, scene, 32, quality="good", exposure="auto")).max()
            <= 1
        )


def test_a_thousand_lights_with_ranges_add_up(renderer):
    places = np.random.default_rng(1).uniform((-1.2, -1.2, 0.02), (1.2, 1.2, 0.1), (1000, 3))
    scene = scene_of(bn.Node(mesh=quad(), material=matte()), bn.PointLight(position=(0, 0, 2), intensity=40))
    expected = 40 * 2 / (X**2 + Y**2 + 4) ** 1.5 / np.pi
    for number, place in enumerate(places):
        reach = 0.15 if number % 100 else 0.9
        scene.add(bn.PointLight(position=place, range=reach, intensity=0.01))
        distance = np.sqrt((X - place[0]) ** 2 + (Y - place[1]) ** 2 + place[2] ** 2)
        expected += 0.01 * place[2] / distance**3 * np.clip(1 - (distance / reach) ** 4, 0, 1) / np.pi
    np.testing.assert_allclose(radiance(renderer, scene, 128)[..., 0], expected, rtol=1e-3)


def disc_over_floor(radius, material):
    disc = bn.Node(
        mesh=bn.Mesh.cylinder(radius, 0.002, 128), material=material, position=(0, 0, 1)
    ).set_euler(0, 90)
    return scene_of(bn.Node(mesh=quad(3), material=matte()), disc, environment=bn.Environment.uniform(1))


def under_the_disc(renderer, scene):
    return middle(
        radiance(renderer, scene, 9, bn.Camera.orthographic(0.02, position=(0, 0, 0.1)), quality="best")
    )[0]


@pytest.mark.parametrize("radius", [0.5, 1, 1.5])
def test_a_disc_hides_its_share_of_a_uniform_sky(renderer, radius):
    """The form factor of a disc at a height of 1 is r^2 / (1 + r^2)."""
    assert under_the_disc(renderer, disc_over_floor(radius, matte(0))) == pytest.approx(
        1 / (1 + radius**2), rel=0.03
    )


def test_light_bounces_and_an_occlusion_map_does_not_darken_twice(renderer):
    glowing = disc_over_floor(1, matte(0, emissive=4)).set_environment(None)
    assert under_the_disc(renderer, glowing) == pytest.approx(2, rel=0.03)
    assert under_the_disc(renderer, disc_over_floor(1, matte(1))) == pytest.approx(1, rel=0.03)
    scene = disc_over_floor(1, matte(0))
    scene.children[0].set_texture("occlusion", bn.Texture([[0.5]]))
    assert under_the_disc(renderer, scene) == pytest.approx(0.5, rel=0.03)


def test_best_is_repeatable_smooth_and_exact_where_nothing_occludes(renderer, forward_renderer):
    scene = scene_of(
        bn.Node(mesh=bn.Mesh.sphere(0.8, 128), material=matte()),
        environment=bn.Environment.studio(),
        background="#017ffe",
    )
    best = color(renderer, scene, 48, quality="best")
    np.testing.assert_array_equal(best, color(renderer, scene, 48, quality="best"))
    assert best[0, 0].tolist() == [1, 127, 254, 255]
    good = color(forward_renderer, scene, 48, quality="good", method="raster")
    assert np.abs(best.astype(int) - good)[12:36, 12:36].max() <= 3
    edges = color(renderer, scene.set_background(None), 48, quality="best")[..., 3]
    assert len(np.unique(edges)) > 20


def test_a_soft_shadows_penumbra_has_the_width_of_the_light(renderer):
    scene = square_over_floor(bn.DirectionalLight()).set_shadow_softness(20).set_shadow_map_size(512)
    scene.find("square").material = matte(0)
    share = lit_share(renderer, scene, quality="best")[64, 64:]
    assert share[13] == pytest.approx(0.55, abs=0.1)
    assert ((share > 0.01) & (share < 0.99)).sum() / 64 == pytest.approx(
        2 * 0.5 * np.tan(np.radians(10)), abs=0.035
    )


def test_a_catcher_shows_only_the_shadow(renderer):
    scene = square_over_floor(bn.DirectionalLight(intensity=3))
    scene.find("floor").detach()
    scene.add(bn.DirectionalLight(intensity=1))
    scene.add(bn.ShadowCatcher().set_euler(0, 90))
    frame = renderer.render(scene, floor_camera(), 9, outputs=("color", "id"))
    assert (middle(frame.color).tolist(), frame.color[0, 0, 3], frame.id.any()) == ([0, 0, 0, 191], 0, False)
    assert middle(color(renderer, scene.set_background(1), camera=floor_camera()))[0] == pytest.approx(
        to_bytes(0.25), abs=1
    )


def hidden_by_a_ball():
    """A ball of radius r at a distance d, and resting on the floor, hides (r / d)^3 of a uniform sky."""
    return (0.25 / np.sqrt(X**2 + Y**2 + 0.25**2)) ** 3


def test_a_catcher_loses_the_light_that_a_ball_hides(renderer):
    ball = bn.Node(mesh=bn.Mesh.sphere(0.25, 64), position=(0, 0.25, 0))
    scene = scene_of(ball, bn.ShadowCatcher(), environment=bn.Environment.uniform(1))
    above = bn.Camera.orthographic(2, position=(0, 3, 0)).set_euler(0, -90)
    shadow = color(renderer, scene, 128, above, "best", passes=64)[..., 3] / 255
    beside = np.hypot(X, Y) > 0.28
    np.testing.assert_allclose(shadow[beside], hidden_by_a_ball()[beside], atol=0.03)


@pytest.mark.parametrize("quality", ["fast", "good", "best"])
def test_the_ground_has_the_true_shadow_near_its_subject_and_none_far_from_it(quality):
    ball = bn.Node(mesh=bn.Mesh.sphere(0.25, 64))
    above = bn.Camera.orthographic(2, position=(0, 3, 0)).set_euler(0, -90)
    options = {"environment": bn.Environment.uniform(1), "quality": quality, "passes": 64}
    shadow = bn.render(ball, above, 128, ground=True, **options).color[..., 3] / 255
    beside, square = np.hypot(X, Y) > 0.28, np.maximum(abs(X), abs(Y))
    near = beside & (square < 0.3)
    np.testing.assert_allclose(shadow[near], hidden_by_a_ball()[near], atol=0.03)
    assert (shadow - hidden_by_a_ball())[beside].max() < 0.03
    assert not shadow[square > 0.65].any()
    assert ball.parent is None


@pytest.mark.parametrize("quality", ["fast", "good", "best"])
@pytest.mark.parametrize("view", [{}, {"margin": 0}, {"orbit": (30, 70)}, {"size": (160, 80)}])
def test_the_grounds_shadow_ends_inside_the_picture(quality, view):
    crate = bn.Node(mesh=bn.Mesh.box(), material=matte((0.8, 0.1, 0.1)))
    options = {"size": 96, "background": "white", "outputs": ("color", "id"), "passes": 32, **view}
    frame = bn.render(crate, ground=True, quality=quality, **options)
    is_grey = np.ptp(frame.color[..., :3], axis=-1) == 0
    shadow = np.where(is_grey, 255 - frame.color[..., 0], 0)
    assert (shadow > 20).sum() > 5
    shadow[1:-1, 1:-1] = 0
    assert not shadow.any()
    assert (frame.color[..., 3] == 255).all()


def test_best_integrates_a_rough_reflection_at_a_grazing_angle(renderer):
    polar, azimuth = np.meshgrid(
        (np.arange(256) + 0.5) / 256 * np.pi, (np.arange(512) - 255.5) / 256 * np.pi, indexing="ij"
    )
    light = np.dstack([np.sin(polar) * np.cos(azimuth), np.cos(polar), np.sin(polar) * np.sin(azimuth)])
    sky = 0.1 + np.exp(-((light[..., 2] / 0.3) ** 2))
    view, alpha = np.array([np.sin(1.3), np.cos(1.3), 0]), 0.5**2
    half, cosine = unit(light + view)[..., 1], np.maximum(light[..., 1], 0)
    masking = cosine * np.hypot(alpha * view[0], view[1]) + view[1] * np.sqrt(
        alpha**2 + (1 - alpha**2) * cosine**2
    )
    weight = cosine * np.sin(polar) / masking / (1 + half**2 * (alpha**2 - 1)) ** 2
    floor = bn.Node(mesh=bn.Mesh.plane(), material=bn.PbrMaterial(metallic=1, roughness=0.5))
    camera = bn.Camera.orthographic(0.01, position=3 * view).look_at((0, 0, 0))
    picture = radiance(
        renderer, scene_of(floor, environment=bn.Environment(sky)), 3, camera, quality="best", passes=2
    )
    assert middle(picture)[0] == pytest.approx(np.average(sky, weights=weight), rel=0.08)


def test_a_picture_too_wide_for_the_device_is_drawn_in_tiles(renderer):
    ramp = bn.Node(mesh=quad(), scale=(5000, 1, 1), position=(0, 1, 0))
    frame = renderer.render(scene_of(ramp), front_camera(2), (20000, 4), outputs=("color", "position"))
    np.testing.assert_allclose(frame.position[0, :, 0], (np.arange(20000) - 9999.5) / 2, atol=0.01)
    assert (frame.color[..., 3].T == (255, 255, 0, 0)).all()


def test_auto_exposure_does_not_depend_on_the_lights_power(renderer, tmp_path):
    light = bn.PointLight(position=(1, 1, 3))
    scene = scene_of(bn.Node(mesh=bn.Mesh.sphere(0.9)), light)
    dim = color(renderer, scene, 32, exposure="auto").astype(int)
    light.intensity = 54000
    assert np.abs(color(renderer, scene, 32, exposure="auto") - dim).max() <= 1
    assert 220 < dim[..., 0].max() < 255
    bn.save(scene, tmp_path / "lit.glb")
    assert (
        bn.render(tmp_path / "lit.glb", size=32).color[16, 16, 0]
        < 250
        < bn.render(tmp_path / "lit.glb", size=32, exposure=1).color[16, 16, 0]
    )


def test_bloom_spreads_only_light_past_white(renderer):
    material = bn.PbrMaterial(emissive=0.9)
    scene = scene_of(bn.Node(mesh=quad(0.1), material=material), background=0)
    np.testing.assert_array_equal(color(renderer, scene, 64, bloom=0.5), color(renderer, scene, 64))
    material.emissive = 100
    glow = color(renderer, scene, 64, bloom=0.05)[32, [38, 44, 56], 0]
    assert glow[0] > glow[1] > glow[2] >= color(renderer, scene, 64)[32, 38, 0] == 0


def test_an_exr_environment_and_a_blurred_sky(renderer, tmp_path):
    image = np.zeros((32, 64, 3), np.float32)
    image[:16] = 7
    OpenEXR.File({"compression": OpenEXR.ZIP_COMPRESSION}, {"RGB": image}).write(str(tmp_path / "sky.exr"))
    scene = scene_of(environment=bn.Environment.load(tmp_path / "sky.exr"), background="environment")
    camera = bn.Camera.perspective(60)
    assert radiance(renderer, scene, camera=camera)[[0, -1], 4, 0].tolist() == pytest.approx([7, 0], abs=1e-3)
    top, centre, bottom = radiance(renderer, scene.set_background_blur(0.8), camera=camera)[[0, 4, -1], 4, 0]
    assert (centre, top + bottom) == pytest.approx((3.5, 7), rel=0.02)
    assert bottom > 0.5


def test_additive_and_dithered_transparency(renderer):
    node = bn.Node(mesh=quad(), material=unlit((1, 1, 1, 0.25), alpha_mode="blend"))
    scene = scene_of(node, background=(0.5, 0, 0))
    assert middle(color(renderer, scene.set_attrib(bn.TransparencyAttrib("additive"))))[:3] == pytest.approx(
        to_bytes([0.75, 0.25, 0.25]), abs=1
    )
    green = color(renderer, scene.set_attrib(bn.TransparencyAttrib("dither")), 64)[..., 1]
    assert (set(green.ravel()), (green == 255).mean()) == ({0, 255}, pytest.approx(0.25, abs=0.01))
