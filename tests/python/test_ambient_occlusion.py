import numpy as np
import pytest
from helpers import difference, front_camera, matte, pixels, quad, radiance, run, scene_of

import burnish as bn

SKY = bn.Environment.uniform(1)


def visibility(renderer, scene, size=128, camera=None, reach=True, **options):
    """The share of the light that the occlusion leaves."""
    occluded, plain = (
        radiance(renderer, scene, size, camera, ambient_occlusion=each, **options) for each in (reach, False)
    )
    return occluded[..., 0] / np.maximum(plain[..., 0], 1e-9)


def dark(mesh, **placement):
    """It is too dark for its own bounces to count."""
    return bn.Node(mesh=mesh, material=matte(0.02), **placement)


def ball_on_floor():
    return scene_of(dark(quad(3)), dark(bn.Mesh.sphere(0.3, 64), position=(0, 0, 0.3)), environment=SKY)


@pytest.mark.parametrize("quality", ["fast", "good"])
@pytest.mark.parametrize("method", ["raster", "rays"])
def test_a_wall_hides_about_half_the_sky_from_its_foot(renderer, quality, method):
    wall = dark(quad(5), position=(0, 0, 0))
    floor = dark(bn.Mesh.plane(10))
    camera = bn.Camera.orthographic(2).orbit((0, 0, 0), 0, 45, 8)
    scene = scene_of(wall, floor, environment=SKY)
    column = visibility(renderer, scene, (256, 512), camera, reach=0.5, quality=quality, method=method).mean(
        1
    )
    # At d from the corner, the wall within a reach r hides (acos(x) - x sqrt(1 - x^2)) / pi, where x = d / r.
    x = 10.5 / 256 * np.sqrt(2) / 0.4  # An occluder fades out from half the reach.
    assert column[[245, 266]] == pytest.approx(1 - (np.arccos(x) - x * np.sqrt(1 - x * x)) / np.pi, abs=0.1)
    assert column[[32, 480]] == pytest.approx(1, abs=0.01), "past the reach"


def test_the_reach_is_in_metres(renderer):
    near, far = (visibility(renderer, ball_on_floor(), reach=reach)[64, 96] for reach in (0.1, 1.5))
    assert near > 0.99
    assert far < 0.95


@pytest.mark.parametrize("mesh", [bn.Mesh.plane(50), bn.Mesh.sphere(1, 64), bn.Mesh.box()])
def test_nothing_convex_occludes_itself(renderer, mesh):
    camera = bn.Camera.perspective(40).orbit((0, 0, 0), 25, 20, 4)
    shares = visibility(renderer, scene_of(dark(mesh), environment=SKY), camera=camera)
    assert shares[shares > 0].min() > 0.97


def test_what_stands_far_in_front_throws_no_halo(renderer):
    scene = scene_of(dark(quad()), dark(quad(0.3), position=(0, 0, 3)), environment=SKY)
    assert visibility(renderer, scene).min() > 0.99


def test_the_occlusion_is_smooth(renderer):
    floor = visibility(renderer, ball_on_floor(), reach=1)[40:88, 90:110]
    assert floor.min() < 0.95
    assert np.abs(np.diff(floor, 2, axis=0)).mean() < 0.005


def test_lights_and_the_best_quality_are_left_alone(renderer):
    scene = ball_on_floor()
    assert visibility(renderer, scene, 16, quality="best", passes=2) == pytest.approx(1)
    scene.set_environment(None).add(bn.DirectionalLight())
    shares = visibility(renderer, scene)
    assert shares[shares > 0] == pytest.approx(1)


def test_a_batch_is_like_single_pictures(renderer):
    scene, camera = ball_on_floor(), bn.Camera.perspective(40)
    poses = [camera.orbit((0, 0, 0), turn, 20, 3).matrix for turn in (0, 40)]
    options = {"ambient_occlusion": True, "exposure": 20, "outputs": ("color", "depth")}
    for pose, frame in zip(
        poses, renderer.render_batch(scene, camera, 64, poses=poses, **options), strict=True
    ):
        single = renderer.render(scene, camera.set_matrix(pose), 64, **options)
        assert difference(single.color, frame.color) < 0.1
        np.testing.assert_allclose(single.depth, frame.depth, rtol=1e-5)


@pytest.mark.parametrize("reach", [-1, float("nan"), float("inf")])
def test_a_bad_reach_is_refused(renderer, reach):
    with pytest.raises(ValueError, match="occlusion"):
        renderer.render(ball_on_floor(), front_camera(), 8, ambient_occlusion=reach)


@pytest.mark.parametrize(("flag", "value"), [("--ambient-occlusion", True), ("--ambient-occlusion=0.2", 0.2)])
def test_the_flag_takes_a_reach_only_after_an_equals_sign(tmp_path, flag, value):
    bn.save(scene_of(bn.Node(mesh=bn.Mesh.plane(2)), bn.Node(mesh=bn.Mesh.box())), tmp_path / "a.glb")
    assert run("render", flag, "a.glb", "--size", 64, cwd=tmp_path).returncode == 0
    wanted, plain = (
        bn.render(tmp_path / "a.glb", size=64, ambient_occlusion=each).color for each in (value, False)
    )
    assert difference(pixels(tmp_path / "a.png"), wanted) < 0.01 < difference(wanted, plain)


@pytest.mark.parametrize("method", ["raster", "rays"])
@pytest.mark.parametrize("quality", ["fast", "good"])
@pytest.mark.parametrize("size", [1, (33, 21)])
def test_the_other_outputs_stay_as_they_are(renderer, method, quality, size):
    options = {"outputs": ("color", "depth", "geometric_normal"), "method": method, "quality": quality}
    occluded, plain = (
        renderer.render(ball_on_floor(), front_camera(), size, ambient_occlusion=each, **options)
        for each in (True, False)
    )
    np.testing.assert_array_equal(occluded.depth, plain.depth)
    np.testing.assert_array_equal(occluded.geometric_normal, plain.geometric_normal)
