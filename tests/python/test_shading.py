"""Shading against closed forms, and against glTF's BRDF integrated here."""

import numpy as np
import pytest
from helpers import color, matte, middle, quad, radiance, scene_of, to_bytes, unit, unlit

import burnish as bn

ROUGHNESSES = np.linspace(0, 1, 11)


def specification_brdf(view, light, roughness, f0):
    """The specular term of glTF 2.0, appendix B, for the normal +Z, with Heitz's correlated masking."""
    half = unit(view + light)
    alpha2 = roughness**4
    n_v, n_l = view[..., 2], light[..., 2]
    distribution = alpha2 / (np.pi * (half[..., 2] ** 2 * (alpha2 - 1) + 1) ** 2)
    visibility = 0.5 / (
        n_l * np.sqrt(alpha2 + (1 - alpha2) * n_v**2) + n_v * np.sqrt(alpha2 + (1 - alpha2) * n_l**2)
    )
    return distribution * visibility * (f0 + (1 - f0) * (1 - np.sum(view * half, axis=-1)) ** 5)


def floor_under(light, material=None):
    return scene_of(bn.Node(mesh=quad(), material=material or matte()), light)


@pytest.mark.parametrize("metallic", [0, 0.5, 1])
def test_a_white_furnace_stays_white(renderer, metallic):
    material = bn.PbrMaterial(metallic=metallic)
    scene = scene_of(
        bn.Node(mesh=bn.Mesh.sphere(1, 128), material=material), environment=bn.Environment.uniform(1)
    )
    for material.roughness in ROUGHNESSES:
        picture = radiance(renderer, scene, 64)
        np.testing.assert_allclose(picture[picture[..., 3] == 1, :3], 1, atol=0.02)


@pytest.mark.parametrize("metallic", [0, 1])
@pytest.mark.parametrize("roughness", [0.4, 0.7, 1])
def test_a_furnace_of_lights_stays_white(renderer, metallic, roughness):
    """The environment's table could be wrong and still cancel itself. Lights do not read it that way."""
    count = 2000
    scene = scene_of(
        bn.Node(mesh=bn.Mesh.sphere(1, 128), material=bn.PbrMaterial(metallic=metallic, roughness=roughness))
    )
    for i in range(count):  # A Fibonacci lattice.
        light = bn.DirectionalLight(intensity=4 * np.pi / count)
        scene.add(light.set_euler(137.50776405 * i, np.degrees(np.arcsin((2 * i + 1) / count - 1))))
    picture = radiance(renderer, scene, 12)
    np.testing.assert_allclose(picture[picture[..., 3] == 1, :3], 1, atol=0.02)


@pytest.mark.parametrize("angle", [0, 45, 80, 100])
def test_a_directional_light_is_in_lux(renderer, angle):
    light = bn.DirectionalLight(color=(1, 0.5, 0.25), intensity=700).set_euler(angle)
    expected = 0.6 * 700 * np.array([1, 0.5, 0.25]) * max(np.cos(np.radians(angle)), 0) / np.pi
    np.testing.assert_allclose(
        middle(radiance(renderer, floor_under(light, matte(0.6))))[:3], expected, rtol=1e-3
    )


@pytest.mark.parametrize(("light_range", "decay"), [(None, 2), (1.2, 2), (None, 1), (None, 0)])
def test_a_point_light_is_in_candela_and_falls_off(renderer, light_range, decay):
    light = bn.PointLight(intensity=50, position=(0, 0, 0.7), range=light_range, decay=decay, scale=3)
    across = (np.arange(32) + 0.5) / 16 - 1
    distance = np.sqrt(across[:, None] ** 2 + across**2 + 0.7**2)
    window = np.clip(1 - (distance / light_range) ** 4, 0, 1) if light_range else 1  # KHR_lights_punctual
    expected = 50 / distance**decay * window * (0.7 / distance) / np.pi
    np.testing.assert_allclose(
        radiance(renderer, floor_under(light), 32)[..., 0], expected, rtol=2e-3, atol=1e-3
    )


def test_a_spot_light_follows_its_cone(renderer):
    light = bn.SpotLight(intensity=10, position=(0, 0, 1), inner_angle=20, outer_angle=40)
    across = (np.arange(32) + 0.5) / 16 - 1
    cosine = 1 / np.sqrt(across[:, None] ** 2 + across**2 + 1)
    inner, outer = np.cos(np.radians([20, 40]))
    cone = np.clip((cosine - outer) / (inner - outer), 0, 1) ** 2  # KHR_lights_punctual
    np.testing.assert_allclose(
        radiance(renderer, floor_under(light), 32)[..., 0], 10 * cone * cosine**3 / np.pi, atol=2e-3
    )


@pytest.mark.parametrize("angle", [0, 20, 60])
@pytest.mark.parametrize("roughness", [0.2, 0.5])
def test_a_highlight_has_the_shape_of_ggx(renderer, angle, roughness):
    """So dark a reflector scatters almost nothing twice."""
    scene = floor_under(
        bn.DirectionalLight().set_euler(angle), bn.PbrMaterial(base_color=0, roughness=roughness)
    )
    light = np.array([np.sin(np.radians(angle)), 0, np.cos(np.radians(angle))])
    expected = specification_brdf(np.array([0, 0, 1.0]), light, roughness, 0.04) * light[2]
    assert middle(radiance(renderer, scene))[0] == pytest.approx(expected, rel=0.015)


def test_emission_is_in_nits_before_exposure(renderer):
    material = bn.PbrMaterial(emissive=(1, 0.5, 3), emissive_strength=2000)
    scene = scene_of(bn.Node(mesh=quad(), material=material))
    np.testing.assert_allclose(
        middle(radiance(renderer, scene, exposure=0.01)), (2000, 1000, 6000, 1), rtol=1e-5
    )
    shown = middle(color(renderer, scene, exposure=1e-4, tone_mapping="none"))[:3]
    np.testing.assert_allclose(shown, to_bytes([0.2, 0.1, 0.6]), atol=0.51)


@pytest.mark.parametrize(
    ("parameters", "f0"),
    [
        ({}, 0.04),
        ({"ior": 2.42}, (1.42 / 3.42) ** 2),
        ({"ior": 1}, 0),
        ({"ior": 0}, 1),
        ({"specular_factor": 0.5}, 0.02),
        ({"specular_color": (2, 1, 100), "specular_factor": 0.5}, (0.04, 0.02, 0.5)),
    ],
)
def test_a_black_mirror_reflects_f0(renderer, parameters, f0):
    material = bn.PbrMaterial(base_color=0, roughness=0, **parameters)
    scene = scene_of(bn.Node(mesh=quad(), material=material), environment=bn.Environment.uniform(1))
    np.testing.assert_allclose(middle(radiance(renderer, scene))[:3], f0, rtol=0.01, atol=1e-4)
    np.testing.assert_allclose(material.get_f0_dielectric(), f0, rtol=1e-6)


def test_the_specular_glossiness_workflow(renderer):
    lobe = bn.SpecularGlossiness(specular=(0.1, 0.3, 0.5), glossiness=1)
    material = bn.PbrMaterial(base_color=0.8, metallic=1, specular_glossiness=lobe)
    scene = scene_of(bn.Node(mesh=quad(), material=material), environment=bn.Environment.uniform(1))
    # The extension dims the diffuse colour by the largest component of the specular one.
    np.testing.assert_allclose(middle(radiance(renderer, scene))[:3], 0.8 * 0.5 + lobe.specular, rtol=0.01)
    compiled = renderer.stats.programs_compiled
    lobe.specular = 0
    np.testing.assert_allclose(middle(radiance(renderer, scene))[:3], 0.8, rtol=0.01)
    assert renderer.stats.programs_compiled == compiled


@pytest.mark.parametrize("tilt", [-90, -45, 0, 30, 90])
def test_a_hemisphere_lights_by_the_cosine(renderer, tilt):
    node = bn.Node(mesh=quad(), material=matte()).set_euler(0, -tilt)
    scene = scene_of(node, environment=bn.Environment.hemisphere((1, 0, 0), (0, 1, 0)))
    sky = (1 + np.sin(np.radians(tilt))) / 2
    camera = bn.Camera.orthographic(1).orbit((0, 0, 0), 0, tilt, 3)
    np.testing.assert_allclose(
        middle(radiance(renderer, scene, camera=camera))[:3], (sky, 1 - sky, 0), atol=0.01
    )


@pytest.mark.parametrize(
    ("direction", "u", "rotation"), [((1, 0, 0), 0.5, 0), ((0, 0, 1), 0.75, 0), ((0, 0, -1), 0.5, 90)]
)
def test_the_sky_and_its_reflection_follow_the_convention(renderer, direction, u, rotation):
    image = np.zeros((32, 64, 3), np.float32)
    image[..., 0] = (np.arange(64) + 0.5) / 64
    image[..., 1] = (np.arange(32)[:, None] + 0.5) / 32
    scene = scene_of(environment=bn.Environment(image).set_rotation(rotation), background="environment")
    picture = radiance(renderer, scene, camera=bn.Camera.perspective().look_at(direction))
    np.testing.assert_allclose(middle(picture), (u, 0.5, 0, 1), atol=0.005)
    assert picture[0, 4, 1] < picture[-1, 4, 1]

    scene.add(bn.Node(mesh=bn.Mesh.sphere(0.5, 128), material=bn.PbrMaterial(metallic=1, roughness=0)))
    mirrored = radiance(renderer, scene, 65, bn.Camera.orthographic(1, position=direction).look_at((0, 0, 0)))
    np.testing.assert_allclose(middle(mirrored), (u, 0.5, 0, 1), atol=0.01)


def test_a_tiny_sun_in_the_environment_keeps_its_power(renderer):
    image = np.zeros((256, 512, 3), np.float32)
    image[127:129, 383:385] = 1e5  # Around +Z.
    lux = 4 * 1e5 * (np.pi / 256) ** 2
    scene = scene_of(bn.Node(mesh=quad(), material=matte()), environment=bn.Environment(image))
    assert middle(radiance(renderer, scene))[0] == pytest.approx(lux / np.pi, rel=0.02)


@pytest.mark.parametrize("quality", ["fast", "good"])
@pytest.mark.parametrize("tone_mapping", ["neutral", "aces", "agx", "none"])
@pytest.mark.parametrize("outputs", [("color",), ("color", "radiance")])
def test_unlit_surfaces_and_backgrounds_keep_their_bytes(renderer, quality, tone_mapping, outputs):
    ramp = (
        np.stack([np.arange(256), np.arange(256)[::-1], np.arange(256) * 7 % 256], -1)
        .reshape(16, 16, 3)
        .astype(np.uint8)
    )
    node = bn.Node(mesh=quad(), material=unlit()).set_texture("modulate", bn.Texture(ramp, filter="nearest"))
    scene = scene_of(node, background="#017ffe", environment=bn.Environment.studio())
    for exposure in (0, 0.01, 1, 500):
        picture = color(
            renderer,
            scene,
            (32, 16),
            quality=quality,
            tone_mapping=tone_mapping,
            exposure=exposure,
            outputs=outputs,
        )
        np.testing.assert_array_equal(picture[:, 8:24, :3], ramp)
        assert (picture[:, :8] == (1, 127, 254, 255)).all()


def shown(renderer, nits, tone_mapping):
    scene = scene_of(bn.Node(mesh=quad(), material=bn.PbrMaterial(emissive=nits)))
    return middle(color(renderer, scene, tone_mapping=tone_mapping))[:3].astype(float)


def test_neutral_tone_mapping_takes_off_only_the_fresnel_floor(renderer):
    """The promise of Khronos PBR Neutral, for colours from 0.08 to 0.8."""
    nits = np.array([0.1, 0.45, 0.79])
    np.testing.assert_allclose(shown(renderer, nits, "neutral"), to_bytes(nits - 0.04), atol=0.51)


def test_aces_follows_hills_fit_for_grey(renderer):
    for nits in (0.02, 0.18, 1, 5):
        x = nits / 0.6
        fit = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081)
        np.testing.assert_allclose(shown(renderer, nits, "aces"), to_bytes(fit), atol=0.6)


@pytest.mark.parametrize("tone_mapping", ["neutral", "aces", "agx"])
def test_tone_mapping_rises_from_black_to_white(renderer, tone_mapping):
    greys = np.array([shown(renderer, nits, tone_mapping) for nits in (0, 0.05, 0.2, 1, 4, 1e9)])
    assert (np.diff(greys[:, 0]) > 0).all()
    assert np.ptp(greys, axis=1).max() <= 1
    assert greys[0, 0] <= 1
    assert greys[-1, 0] >= 253


@pytest.mark.parametrize("suns", [[(64, 384)], [(40, 300), (150, 460)]])
@pytest.mark.parametrize("rotation", [0, 50])
def test_a_small_sun_in_the_environment_lights_a_matte_ball_by_lamberts_law(renderer, suns, rotation):
    sky = np.full((256, 512, 3), 0.2, "float32")
    for texel in suns:
        sky[texel] += 30_000
    ball = bn.Node(mesh=bn.Mesh.sphere(1, 128, 64), material=matte())
    camera = bn.Camera.orthographic(2).orbit((0, 0, 0), 90 + rotation, 0, 5)
    scene = scene_of(ball, environment=bn.Environment(sky).set_rotation(rotation))
    frame = renderer.render(scene, camera, 64, outputs=("radiance", "normal"), quality="fast")
    expected = np.full((64, 64), 0.2)
    for row, column in suns:
        polar, azimuth = (row + 0.5) / 256 * np.pi, (column - 255.5) / 256 * np.pi - np.radians(rotation)
        to_sun = np.sin(polar) * np.cos(azimuth), np.cos(polar), np.sin(polar) * np.sin(azimuth)
        expected += 30_000 * np.sin(polar) * np.pi / 256**2 * (frame.normal @ to_sun).clip(0)
    covered = frame.radiance[..., 3] == 1
    np.testing.assert_allclose(frame.radiance[..., 0][covered], expected[covered], rtol=0.05)
