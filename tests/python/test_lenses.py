"""Lenses that bend their rays, against OpenCV and closed forms."""

import pickle

import cv2
import numpy as np
import pytest
from helpers import difference, matte, middle, quad, scene_of, to_bytes, unit, unlit

import burnish as bn

SIZE = (160, 120)
K = np.array([[110.0, 0, 82.3], [0, 105.0, 57.1], [0, 0, 1]])
RVEC, TVEC = np.array([0.3, -0.5, 0.2]), np.array([0.2, -0.1, 0.4])
EXTRINSICS = np.column_stack([cv2.Rodrigues(RVEC)[0], TVEC])
TILTED = [0.5, 0.05, 0.002, -0.003, 0.002, 0.7, 0.04, 0.001, 0.004, -0.001, 0.003, 0.002, 0.02, -0.03]
LENSES = {
    "barrel": ([-0.28, 0.09, 0.001, -0.002, -0.008], False),
    "pincushion": ([0.15, 0.03, 0, 0], False),
    "rational": (TILTED[:8], False),
    "tilted": (TILTED, False),
    "fisheye": ([0.05, -0.02, 0.004, -0.0005], True),
}


def camera_for(name, size=SIZE, intrinsics=K):
    return bn.Camera.from_opencv(intrinsics, size, EXTRINSICS, *LENSES[name])


def opencv_pixels(name, points, intrinsics=K):
    distortion, fisheye = LENSES[name]
    project = cv2.fisheye.projectPoints if fisheye else cv2.projectPoints
    return project(
        points.reshape(-1, 1, 3).astype(float), RVEC, TVEC, intrinsics, np.array(distortion, float)
    )[0][:, 0]


def centres(size):
    return np.dstack(np.meshgrid(np.arange(size[0]), np.arange(size[1])))


def room():
    """It is closed, so that every ray meets something."""
    walls = bn.Node(mesh=bn.Mesh.box((8, 5, 7)), material=matte(0.6, double_sided=True))
    ball = bn.Node(
        mesh=bn.Mesh.sphere(0.5), material=matte((0.8, 0.1, 0.1)), position=(0.8, 0.5, 1.5), label=3
    )
    return scene_of(walls, ball, bn.PointLight(intensity=20, position=(0, 1.5, 0), casts_shadow=True))


def almost_a_pinhole(size=64):
    """Two cameras that see the same, of which the second must go through the lens's code."""
    intrinsics = [[size, 0, (size - 1) / 2], [0, size, (size - 1) / 2], [0, 0, 1]]
    return [
        bn.Camera.from_opencv(intrinsics, size, None, [k1, 0, 0, 0], position=(0, 0, 3)) for k1 in (0, 1e-9)
    ]


@pytest.mark.parametrize("name", LENSES)
@pytest.mark.parametrize("quality", ["fast", "good", "best"])
def test_opencv_projects_each_position_onto_its_pixel(renderer, name, quality):
    frame = renderer.render(
        room(), camera_for(name), outputs=("color", "position", "id"), quality=quality, passes=1
    )
    assert frame.id.all()
    np.testing.assert_allclose(opencv_pixels(name, frame.position), centres(SIZE).reshape(-1, 2), atol=0.005)


@pytest.mark.parametrize("name", ["barrel", "fisheye"])
def test_a_large_sensor_is_exact_too(renderer, name):
    size, intrinsics = (2000, 24), np.array([[1400.0, 0, 990], [0, 1400, 500], [0, 0, 1]])
    position = renderer.render(room(), camera_for(name, size, intrinsics), outputs="position").position
    np.testing.assert_allclose(
        opencv_pixels(name, position, intrinsics), centres(size).reshape(-1, 2), atol=0.02
    )


@pytest.mark.parametrize("name", LENSES)
def test_project_agrees_with_opencv(name):
    seen = np.random.default_rng(1).uniform((-1, -1, 1.5), (1, 1, 4), (200, 3))
    points = (seen - TVEC) @ EXTRINSICS[:, :3]
    np.testing.assert_allclose(camera_for(name).project(points), opencv_pixels(name, points), atol=1e-3)
    np.testing.assert_allclose(
        camera_for(name).project(points, (320, 240)), 2 * opencv_pixels(name, points) + 0.5, atol=1e-3
    )


def test_project_gives_nan_where_the_camera_cannot_see():
    for camera in bn.Camera.perspective(90), bn.Camera.orthographic(2):
        np.testing.assert_allclose(
            camera.project([(0.5, 0.5, -1), (0, 0, 1)], 100), [(74.5, 24.5), (np.nan,) * 2]
        )
    # r (1 - r^2 / 3) turns back at r = 1, and OpenCV would fold the second point into the picture.
    folding = bn.Camera.from_opencv(K, SIZE, distortion=[-1 / 3, 0, 0, 0])
    assert np.isnan(folding.project([(0.9, 0, -1), (1.6, 0, -1)])[:, 0]).tolist() == [False, True]


def test_a_fisheye_sees_past_180_degrees_and_nothing_outside_its_circle(renderer):
    camera = bn.Camera.from_opencv([[15, 0, 49.5], [0, 15, 49.5], [0, 0, 1]], 100, fisheye=True)
    frame = renderer.render(room(), camera, outputs=("position", "distance", "depth", "id", "color"))
    angle = np.linalg.norm(centres((100, 100)) - 49.5, axis=-1) / 15
    seen = angle < 3.1
    np.testing.assert_allclose(-unit(frame.position[seen])[:, 2], np.cos(angle[seen]), atol=1e-4)
    np.testing.assert_allclose(frame.distance, np.linalg.norm(frame.position, axis=-1), rtol=1e-5)
    np.testing.assert_allclose(frame.depth, -frame.position[..., 2], atol=1e-5)
    assert not frame.id[angle > np.pi].any()
    assert not frame.color[angle > 3.25, 3].any()


def test_an_equirectangular_camera_sees_all_directions(renderer):
    camera = bn.Camera.equirectangular()
    position = renderer.render(room(), camera, (128, 64), outputs="position").position
    longitude, latitude = np.moveaxis(
        ((centres((128, 64)) + 0.5) / (128, 64) - 0.5) * (2 * np.pi, -np.pi), -1, 0
    )
    expected = np.dstack(
        [np.sin(longitude) * np.cos(latitude), np.sin(latitude), -np.cos(longitude) * np.cos(latitude)]
    )
    np.testing.assert_allclose(unit(position), expected, atol=1e-5)
    np.testing.assert_allclose(camera.project(position, (128, 64)), centres((128, 64)), atol=0.01)


@pytest.mark.parametrize("quality", ["fast", "best"])
def test_an_equirectangular_picture_of_an_environment_is_that_environment(renderer, quality):
    x, y = np.moveaxis((centres((64, 32)) + 0.5) / (64, 32), -1, 0)
    image = np.dstack([2 + np.sin(2 * np.pi * x), 1 + y, 2 + np.cos(2 * np.pi * x)]).astype(np.float32)
    scene = bn.Scene(environment=bn.Environment(image), background="environment")
    camera = bn.Camera.equirectangular().look_at((1, 0, 0))  # An environment's middle is +X.
    seen = renderer.render(scene, camera, (64, 32), outputs="radiance", quality=quality).radiance
    np.testing.assert_allclose(seen[..., :3], image, rtol=0.02)


def test_near_and_far_are_distances_for_a_wide_lens(renderer):
    camera = bn.Camera.equirectangular().set_near(3).set_far(4.5)
    distance = renderer.render(room(), camera, (128, 64), outputs="distance").distance
    assert distance[distance > 0].min() == pytest.approx(3, abs=0.1)
    assert distance.max() == pytest.approx(4.5, abs=0.1)


def varied_scene():
    rng = np.random.default_rng(2)
    wall = bn.Node(mesh=quad(1.2), material=matte(), position=(0, 0, -0.5))
    wall.set_texture("modulate", bn.Texture(rng.uniform(size=(128, 128, 3))))
    leaf = bn.Node(mesh=quad(0.4), material=matte(alpha_mode="mask"), position=(-0.5, 0.5, 0))
    leaf.set_texture("modulate", bn.Texture(rng.uniform(size=(4, 4, 4))))
    veils = [
        bn.Node(mesh=quad(0.4), material=unlit((1, 0, 0, 0.3), alpha_mode="blend"), position=(0.2, 0, 0.3)),
        bn.Node(mesh=quad(0.4), material=matte((0, 1, 0, 0.7), alpha_mode="blend"), position=(0.4, 0.3, 0.1)),
        bn.Node(mesh=quad(0.2), material=unlit((0, 0, 0.5)), position=(0, -0.5, 0)).set_attrib(
            bn.TransparencyAttrib("additive")
        ),
    ]
    ball = bn.Node(mesh=bn.Mesh.sphere(0.35), position=(-0.5, -0.5, -0.2))
    return scene_of(wall, leaf, ball, *veils, bn.DirectionalLight(), environment=bn.Environment.studio())


@pytest.mark.parametrize(
    "options", [{"quality": "fast"}, {"ambient_occlusion": True}, {"quality": "best", "passes": 4}], ids=str
)
@pytest.mark.parametrize("background", [None, "environment"])
def test_a_lens_that_hardly_bends_gives_the_pinhole_s_picture(renderer, options, background):
    scene = varied_scene().set_background(background)
    pinhole, lens = (
        renderer.render(scene, camera, outputs=("color", "id"), **options) for camera in almost_a_pinhole()
    )
    assert difference(pinhole.color, lens.color) < 1
    assert (pinhole.id != lens.id).mean() < 0.002


def test_clear_glass_shows_what_is_behind_it(renderer):
    wall = bn.Node(mesh=quad(), material=unlit((0.5, 0.2, 0.1)), position=(0, 0, -1))
    pane = bn.Node(mesh=quad(), material=bn.PbrMaterial(roughness=0, transmission=bn.Transmission(factor=1)))
    seen = middle(renderer.render(scene_of(wall, pane), almost_a_pinhole()[1]).color)
    np.testing.assert_allclose(seen[:3], to_bytes(0.96 * np.array([0.5, 0.2, 0.1])), atol=2)


def many_cameras():
    wide = bn.Camera.equirectangular(position=(0.1, 0, 0))
    return [*map(camera_for, LENSES), bn.Camera.perspective(70), wide, bn.Camera.orthographic(3, 0, 10)]


def test_a_batch_of_many_lenses_equals_its_views(renderer):
    scene, cameras = room(), many_cameras()
    batch = renderer.render_batch(scene, cameras, (40, 30), outputs=("color", "distance"))
    for view, camera in zip(batch, cameras, strict=True):
        alone = renderer.render(scene, camera, (40, 30), outputs=("color", "distance"))
        assert difference(view.color, alone.color) < 0.01
        np.testing.assert_allclose(view.distance, alone.distance, rtol=1e-5)


@pytest.mark.parametrize("first", [0, 3])
def test_each_world_is_seen_through_the_lenses(renderer, first):
    scene, cameras = room(), many_cameras()[first:]
    ball, places = scene.children[1], np.array([[(0.8, 0.5, 1.5)], [(0.3, 0, 1)]])
    worlds = bn.Worlds(scene, [ball], count=2)
    worlds.set_world_poses(places, np.broadcast_to(ball.rotation, (2, 1, 4)))
    batch = renderer.render_worlds(worlds, cameras, (40, 30), outputs=("color", "distance"), method="rays")
    for world, place in zip(batch, places, strict=True):
        ball.position = place[0]
        alone = renderer.render_batch(scene, cameras, (40, 30), outputs=("color", "distance"), method="rays")
        assert difference(world.color, alone.color) < 0.1
        np.testing.assert_allclose(world.distance, alone.distance, rtol=1e-3)


def test_pick_goes_through_the_lens(renderer):
    picked = renderer.pick(room(), camera_for("fisheye"), SIZE, (12, 100))
    np.testing.assert_allclose(opencv_pixels("fisheye", picked.position)[0], (12, 100), atol=0.01)


def test_a_lens_is_pickled_and_saving_warns_that_it_is_lost(tmp_path):
    camera = pickle.loads(pickle.dumps(camera_for("fisheye")))
    assert camera.lens_model == bn.LensModel.FISHEYE
    np.testing.assert_allclose(camera.distortion, LENSES["fisheye"][0])
    with pytest.warns(UserWarning, match="bends its rays"):
        bn.save(scene_of(bn.Camera.equirectangular()), tmp_path / "camera.glb")


def test_what_a_lens_cannot_do_is_refused(renderer):
    camera = camera_for("barrel")
    with pytest.raises(ValueError, match="'raster' cannot"):
        renderer.render(room(), camera, method="raster")
    with pytest.raises(ValueError, match="points or lines"):
        renderer.render(bn.Node(mesh=bn.Mesh([(0, 0, 1)], mode="points")), camera)
    with pytest.raises(ValueError, match="use project"):
        camera.projection_matrix()
    for distortion, fisheye, message in [
        ([0.1] * 6, False, "not 6"),
        ([0.1] * 5, True, "fisheye's 4"),
        ([np.nan] * 4, False, "distortion"),
    ]:
        with pytest.raises(ValueError, match=message):
            bn.Camera.from_opencv(K, SIZE, None, distortion, fisheye)
