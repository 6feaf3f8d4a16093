"""The optional lobes, against the formulas of their KHR_materials extensions."""

import pickle

import numpy as np
import pytest
from gltf_file import leaves, validator_errors
from helpers import color, matte, middle, quad, radiance, scene_of, unit, unlit

import burnish as bn

UP = np.array([0, 0, 1.0])


def full_lobes():
    return {
        "clearcoat": bn.Clearcoat(factor=0.8, roughness=0.3),
        "sheen": bn.Sheen(color=0.5, roughness=0.5),
        "transmission": bn.Transmission(factor=0.5),
        "volume": bn.Volume(
            thickness=0.8, attenuation_color=(0.5, 0.8, 1), attenuation_distance=2, dispersion=1
        ),
        "iridescence": bn.Iridescence(factor=0.8, ior=1.8),
        "anisotropy": bn.Anisotropy(strength=0.6, rotation=30),
        "diffuse_transmission": bn.DiffuseTransmission(factor=0.5, color=(1, 0.5, 0.5)),
    }


def ball_with_all_lobes_and_maps():
    material = bn.PbrMaterial(roughness=0.3, emissive=0.02, **full_lobes())
    ball = bn.Node(mesh=bn.Mesh.sphere(0.9).with_tangents(), material=material)
    for stage in bn.StageMode:
        texels = np.random.default_rng(stage).integers(128, 256, (4, 4, 4), dtype=np.uint8)
        ball.set_texture(
            stage, bn.Texture(texels if stage != bn.StageMode.METALLIC_ROUGHNESS else texels // 2)
        )
    return scene_of(
        ball, bn.DirectionalLight(casts_shadow=True).set_euler(30), environment=bn.Environment.studio()
    ), material


def toward(degrees, azimuth=0):
    polar, azimuth = np.radians([degrees, azimuth])
    return np.array([np.sin(polar) * np.cos(azimuth), np.sin(polar) * np.sin(azimuth), np.cos(polar)])


def response(renderer, material, light, view=UP):
    """Nits for one lux."""
    scene = scene_of(
        bn.Node(mesh=quad(), material=material), bn.DirectionalLight(position=light).look_at((0, 0, 0))
    )
    return middle(
        radiance(renderer, scene, camera=bn.Camera.orthographic(0.1, position=3 * view).look_at((0, 0, 0)))
    )[:3]


def ggx(view, light, along, across):
    """Distribution, visibility and n.l, as KHR_materials_anisotropy has them for the tangent +X."""
    h = unit(view + light)
    distribution = 1 / (np.pi * along * across * np.sum((h / (along, across, 1)) ** 2) ** 2)
    masking = light[2] * np.linalg.norm(view * (along, across, 1)) + view[2] * np.linalg.norm(
        light * (along, across, 1)
    )
    return distribution * 0.5 / masking * light[2]


@pytest.mark.parametrize("name", [*full_lobes(), "all"])
@pytest.mark.parametrize("roughness", [0, 0.5, 1])
@pytest.mark.parametrize("metallic", [0, 1])
def test_no_lobe_adds_energy_in_a_white_furnace(renderer, name, roughness, metallic):
    lobes = {key: lobe for key, lobe in full_lobes().items() if name in (key, "all")}
    for lobe in lobes.values():
        for factor, value in {"factor": 1, "color": 1, "roughness": roughness}.items():
            if hasattr(lobe, factor):
                setattr(lobe, factor, value)
    ball = bn.Node(
        mesh=bn.Mesh.sphere(1, 128), material=bn.PbrMaterial(roughness=roughness, metallic=metallic, **lobes)
    )
    furnace = scene_of(ball, environment=bn.Environment.uniform(1), background="environment")
    covered = radiance(renderer, furnace, 48)[..., :3]
    assert covered.max() < 1.01
    assert covered.min() > (0.3 if name in ("iridescence", "all") else 0.99)


@pytest.mark.parametrize("name", ["clearcoat", "sheen", "anisotropy", "diffuse_transmission"])
def test_no_lobe_adds_energy_in_a_furnace_of_lights(renderer, name):
    count = 3000
    material = bn.PbrMaterial(roughness=0.5, **{name: full_lobes()[name]})
    scene = scene_of(bn.Node(mesh=bn.Mesh.sphere(1, 128), material=material))
    for i in range(count):
        scene.add(bn.DirectionalLight(intensity=4 * np.pi / count)).set_euler(
            137.50776405 * i, np.degrees(np.arcsin((2 * i + 1) / count - 1))
        )
    picture = radiance(renderer, scene, 12)
    np.testing.assert_allclose(picture[picture[..., 3] == 1, 0], 1, atol=0.03)


def test_every_factor_of_every_lobe_is_live(renderer):
    scene, material = ball_with_all_lobes_and_maps()
    last = radiance(renderer, scene, 32)
    compiled = renderer.stats.programs_compiled
    for name in full_lobes():
        lobe = getattr(material, name)
        for factor in (key for key, member in vars(type(lobe)).items() if isinstance(member, property)):
            original = getattr(lobe, factor)
            for value in (1.2 if factor in ("ior", "attenuation_distance") else 0, original):
                setattr(lobe, factor, value)
                picture = radiance(renderer, scene, 32)
                assert np.isfinite(picture).all()
                assert not np.array_equal(picture, last), (name, factor)
                last = picture
    assert renderer.stats.programs_compiled == compiled


def test_a_material_with_every_map_reads_each_of_them(renderer):
    scene, _ = ball_with_all_lobes_and_maps()
    last = radiance(renderer, scene, 32)
    unread = {bn.StageMode.OCCLUSION_METALLIC_ROUGHNESS, bn.StageMode.SPECULAR_GLOSSINESS}
    for stage in bn.StageMode:
        texture = scene.children[0].get_texture(stage)
        texture.update(texture.pixels[::-1])
        picture = radiance(renderer, scene, 32)
        assert np.array_equal(picture, last) == (stage in unread), stage
        last = picture


def test_lobes_and_their_maps_survive_saving_and_pickling(renderer, tmp_path):
    scene, material = ball_with_all_lobes_and_maps()
    assert pickle.loads(pickle.dumps(material)).compare_values(material)
    bn.save(scene.children[0], tmp_path / "a.glb")
    assert validator_errors(tmp_path / "a.glb") == []
    model = bn.load(tmp_path / "a.glb")
    assert leaves(model)[0].material.anisotropy.rotation == pytest.approx(30)
    before = color(renderer, scene, 48)
    scene.children[0].detach()
    scene.add(model)
    assert np.abs(color(renderer, scene, 48).astype(int) - before).max() <= 1


def test_clearcoat_is_a_layer_with_an_ior_of_1_5(renderer):
    light = toward(20)
    material = matte((0, 0.5, 0), emissive=(0, 0, 1), clearcoat=bn.Clearcoat(factor=0.7, roughness=0.3))
    passing = 1 - 0.7 * 0.04
    expected = 0.7 * 0.04 * ggx(UP, light, 0.09, 0.09) + passing * np.array([0, 0.5 / np.pi * light[2], 1])
    np.testing.assert_allclose(response(renderer, material, light), expected, rtol=0.005)


def test_sheen_follows_the_charlie_formulas(renderer):
    view, light, alpha = toward(60), toward(70), 0.6**2
    a, b, c, d, e = (
        np.array([21.5473, 3.82987, 0.19823, -1.9776, -4.32054]) * (1 - (1 - alpha) ** 2)
        + np.array([25.3245, 3.32435, 0.16801, -1.27393, -4.85967]) * (1 - alpha) ** 2
    )
    shadowing = sum(np.exp(a / (1 + b * x**c) + d * x + e) for x in (view[2], light[2]))
    distribution = (2 + 1 / alpha) * np.sin(np.radians(65)) ** (1 / alpha) / (2 * np.pi)
    expected = np.array([1, 0.5, 0]) * distribution / ((1 + shadowing) * 4 * view[2])
    np.testing.assert_allclose(
        response(renderer, matte(0, sheen=bn.Sheen(color=(1, 0.5, 0), roughness=0.6)), light, view),
        expected,
        rtol=0.005,
    )


@pytest.mark.parametrize("azimuth", [0, 40, 90, 130])
def test_anisotropy_stretches_the_highlight_along_its_rotation(renderer, azimuth):
    material = bn.PbrMaterial(
        base_color=0, roughness=0.3, anisotropy=bn.Anisotropy(strength=0.6, rotation=40)
    )
    expected = 0.04 * ggx(UP, toward(30, azimuth - 40), 0.09 + 0.91 * 0.36, 0.09)
    assert response(renderer, material, toward(30, azimuth))[0] == pytest.approx(expected, rel=0.02)


def test_diffuse_transmission_takes_its_share_from_the_front(renderer):
    material = matte(0.8, diffuse_transmission=bn.DiffuseTransmission(factor=0.25, color=(1, 0.5, 0)))
    np.testing.assert_allclose(response(renderer, material, toward(0)), 0.75 * 0.8 / np.pi, rtol=1e-3)
    np.testing.assert_allclose(
        response(renderer, material, toward(120)), 0.25 * np.array([1, 0.5, 0]) * 0.5 / np.pi, rtol=1e-3
    )


@pytest.mark.parametrize(
    ("thickness", "low", "high"),
    [(0, 0.039, 0.041), (550 / 4 / 1.2247, 0, 0.002), (550 / 2 / 1.2247, 0.036, 0.042)],
)
def test_a_quarter_wave_film_cancels_green_and_a_half_wave_one_does_not(renderer, thickness, low, high):
    """A lens's coating: the film's index is the square root of the glass's."""
    film = bn.Iridescence(factor=1, ior=1.2247, thickness_maximum=thickness)
    scene = scene_of(
        bn.Node(mesh=quad(), material=bn.PbrMaterial(base_color=0, roughness=0, iridescence=film)),
        environment=bn.Environment.uniform(1),
    )
    assert low <= middle(radiance(renderer, scene))[1] <= high


def glass(**parameters):
    return bn.PbrMaterial(transmission=bn.Transmission(factor=1), **{"roughness": 0, **parameters})


def test_glass_tints_and_a_volume_absorbs_by_beers_law(renderer):
    material = glass(base_color=(1, 0.5, 1))
    pane = bn.Node(mesh=quad(), material=material, position=(0, 0, 1), scale=2)
    scene = scene_of(pane, bn.Node(mesh=quad(), material=bn.PbrMaterial(emissive=10)))
    np.testing.assert_allclose(middle(radiance(renderer, scene))[:3], 9.6 * np.array([1, 0.5, 1]), rtol=0.002)
    material.volume = bn.Volume(thickness=0.3, attenuation_color=(1, 1, 0.5), attenuation_distance=0.2)
    np.testing.assert_allclose(
        middle(radiance(renderer, scene))[:3], 9.6 * np.array([1, 0.5, 0.125]), rtol=0.002
    )
    assert (
        middle(renderer.render(scene, bn.Camera.orthographic(1, position=(0, 0, 5)), 3, outputs="id").id)
        == pane.id
    )


def test_a_volume_bends_each_colour_by_snells_law(renderer):
    """A ramp behind a tilted slab tells where each ray lands."""
    ramp = bn.Node(mesh=quad(), material=bn.PbrMaterial(emissive=1), position=(0, 0, -3))
    ramp.set_texture("emission", bn.Texture([(np.arange(256) + 0.5) / 256], wrap="clamp"))
    slab = bn.Node(
        mesh=quad(), material=glass(specular_factor=0, volume=bn.Volume(thickness=2, dispersion=5))
    ).set_euler(40)
    iors = 1.5 + 0.5 * 0.025 * 5 * np.array([-1, 0, 1])
    shift = -2 * np.sin(np.radians(40) - np.arcsin(np.sin(np.radians(40)) / iors))
    np.testing.assert_allclose(
        middle(radiance(renderer, scene_of(ramp, slab), 65))[:3], 0.5 + shift / 2, atol=0.002
    )


def test_rough_glass_blurs_what_is_behind_it(renderer):
    material = glass(specular_factor=0)
    stripes = bn.Node(mesh=quad(), material=unlit()).set_texture(
        "modulate", bn.Texture([[0.0, 1.0] * 4], filter="nearest")
    )
    scene = scene_of(stripes, bn.Node(mesh=quad(), material=material, position=(0, 0, 1)))
    assert radiance(renderer, scene, 64)[32, :, 0].std() == pytest.approx(0.5, abs=0.01)
    material.roughness = 0.8
    blurred = radiance(renderer, scene, 64)[32, :, 0]
    assert (blurred.mean(), blurred.std()) == pytest.approx((0.5, 0), abs=0.02)
