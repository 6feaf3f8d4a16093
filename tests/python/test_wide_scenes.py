"""Scenes that are kilometres wide, or far from the origin."""

import copy
import pickle

import numpy as np
import pytest
from helpers import difference, matte, radiance, scene_of

import burnish as bn

EARTH = np.array([4_107_864.123, 1_234_567.891, 4_862_789.456])


def still_life(place):
    scene = bn.Scene(environment=bn.Environment.studio())
    root = scene.add(bn.Node("root", position=place)).set_euler(20, 0)
    root.add(bn.Node("floor", mesh=bn.Mesh.plane(1)))
    for i in range(3):
        root.add(bn.Node(f"ball {i}", mesh=bn.Mesh.sphere(0.05), position=(0.13 * i - 0.1, 0.05, 0)))
    root.add(bn.PointLight(intensity=0.2, casts_shadow=True, position=(0.1, 0.3, 0.1)))
    root.add(bn.DirectionalLight(casts_shadow=True)).set_euler(60, -40)
    return scene


def camera_at(place):
    return bn.Camera.perspective(40, position=np.add(place, (0, 0.4, 0.7))).look_at(place)


def test_a_position_keeps_its_doubles(tmp_path):
    node = bn.Node("far", mesh=bn.Mesh.box(), position=EARTH)
    bn.save(node, tmp_path / "a.glb")
    for each in (
        node,
        copy.deepcopy(node),
        pickle.loads(pickle.dumps(node)),
        bn.load(tmp_path / "a.glb").find("far"),
    ):
        assert each.position.tolist() == EARTH.tolist()


@pytest.mark.parametrize(
    "options", [{"method": "raster"}, {"method": "rays"}, {"quality": "best", "passes": 4}]
)
def test_a_far_scene_looks_and_measures_as_at_the_origin(renderer, options):
    near, far = (
        renderer.render(still_life(place), camera_at(place), 64, outputs=("color", "depth"), **options)
        for place in (np.zeros(3), EARTH)
    )
    assert difference(near.color, far.color) < 0.5
    assert (np.abs(near.depth - far.depth) > 1e-4).sum() < 4


def test_a_far_scene_follows_a_small_edit_and_a_long_journey(renderer):
    scene = still_life(EARTH)
    ball = scene.find("ball 1")
    for place in EARTH, EARTH + 0.001, -EARTH, np.zeros(3):
        scene.find("root").position = place
        ball.position = np.add(ball.position, (0, 0.01, 0))
        expected = still_life((0, 0, 0))
        expected.find("ball 1").position = ball.position
        assert (
            difference(
                radiance(renderer, scene, 48, camera_at(place)),
                radiance(renderer, expected, 48, camera_at((0, 0, 0))),
            )
            < 0.002
        )


@pytest.mark.parametrize("options", [{}, {"ground": True}, {"turntable": 3}])
def test_a_far_model_is_framed_as_at_the_origin(options):
    near, far = (bn.render(still_life(place), size=48, **options).color for place in (np.zeros(3), EARTH))
    assert difference(near, far) < 0.5


def figure_on_a_plain(width, place=(0, 0, 0)):
    """The sun is 45 degrees high in +X, so the figure's shadow is as long as it is tall."""
    sun = bn.DirectionalLight(intensity=np.pi * np.sqrt(2), casts_shadow=True).set_euler(90, -45)
    figure = bn.Node(mesh=bn.Mesh.box((0.4, 1.8, 0.4)), material=matte(), position=np.add(place, (0, 0.9, 0)))
    return scene_of(bn.Node(mesh=bn.Mesh.plane(width), material=matte()), figure, sun)


def shadow_area(renderer, scene, camera, **options):
    """In square metres, from where the dark pixels lie on the ground."""
    frame = renderer.render(scene, camera, 160, outputs=("radiance", "position", "normal"), **options)
    x, z = frame.position[..., 0], frame.position[..., 2]
    areas = np.abs(
        np.gradient(x, axis=1) * np.gradient(z, axis=0) - np.gradient(x, axis=0) * np.gradient(z, axis=1)
    )
    is_ground = (frame.normal[..., 1] > 0.99) & (np.abs(frame.position[..., 1]) < 0.01)
    return (np.minimum(areas, np.median(areas) * 4) * (1 - frame.radiance[..., 0]))[is_ground].sum()


@pytest.mark.parametrize("method", ["raster", "rays"])
@pytest.mark.parametrize("width", [20, 4000, 50_000])
def test_a_shadow_near_the_camera_holds_on_a_wide_plain(renderer, method, width):
    place = np.array([0.1 * width, 0, 0])
    camera = bn.Camera.perspective(40).orbit(np.add(place, (-1.2, 0, 0)), 0, 86, 4.5)
    area = shadow_area(renderer, figure_on_a_plain(width, place), camera, method=method)
    assert area == pytest.approx(0.4 * 1.8, rel=0.1)


def test_a_shadow_stands_still_as_the_camera_moves(renderer):
    """The camera moves by whole pixels, so each picture is the first one shifted."""
    scene = figure_on_a_plain(4000)
    pictures = []
    for step in range(4):
        camera = bn.Camera.orthographic(4, position=(-1 + step * 4 / 128, 5, 0)).set_euler(0, -90)
        pictures.append(radiance(renderer, scene, 128, camera, method="raster")[:, 8 - step : 120 - step, 0])
    assert pictures[0].min() < 0.01
    assert np.ptp(pictures, axis=0).max() < 0.02
