"""The path tracer's options, from Python and from the command, and `cast_rays`."""

import json
import pickle

import numpy as np
import pytest
from gltf_file import GltfFile
from helpers import front_camera, matte, quad, run, scene_of, unlit
from PIL import Image

import burnish as bn

RAW = {"quality": "best", "denoise": False}


@pytest.fixture
def square(tmp_path):
    """White and unlit, 2 m wide, at the origin."""
    path = tmp_path / "models" / "square.glb"
    path.parent.mkdir()
    path.write_bytes(GltfFile().glb())
    return path


@pytest.fixture
def lit_model(tmp_path):
    """A wall that the file's sun lights head on, with a small square in the way, 3 m before its middle."""
    sun = bn.DirectionalLight(intensity=np.pi)
    wall = bn.Node("wall", mesh=quad(2), material=matte())
    shade = bn.Node("shade", mesh=quad(0.5), material=matte(0.0), position=(0, 0, 3))
    root = bn.Node()
    for node in sun, wall, shade:
        root.add(node)
    bn.save(root, tmp_path / "lit.glb")
    return tmp_path / "lit.glb"


def draw(model, *options):
    result = run("render", model, "-o", model.with_name("out.png"), *options)
    assert (result.returncode, result.stderr) == (0, "")
    return np.asarray(Image.open(model.with_name("out.png")))


def test_a_camera_keeps_its_depth_of_field_in_copies_and_pickles():
    camera = bn.Camera.perspective()
    assert (camera.aperture, camera.focus_distance) == (0, 1)
    camera.set_aperture(0.05).focus_distance = 2.5
    for other in camera, camera.__copy__(), pickle.loads(pickle.dumps(camera)):
        assert (other.aperture, other.focus_distance) == (0.05, 2.5)


@pytest.mark.parametrize(
    ("name", "value"),
    [("aperture", -1), ("aperture", np.inf), ("focus_distance", 0), ("focus_distance", np.nan)],
)
def test_a_wrong_lens_value_is_refused_and_changes_nothing(name, value):
    camera = bn.Camera.perspective()
    with pytest.raises(ValueError, match=name):
        setattr(camera, name, value)
    assert (camera.aperture, camera.focus_distance) == (0, 1)


def test_a_save_warns_that_the_aperture_is_lost(tmp_path):
    root = bn.Node()
    root.add(bn.Camera.perspective()).aperture = 0.1
    with pytest.warns(bn.SaveWarning, match="aperture"):
        bn.save(root, tmp_path / "camera.glb")


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("seed", -1, ValueError),
        ("seed", 2**32, ValueError),
        ("seed", 2**80, ValueError),
        ("seed", 0.5, TypeError),
        ("denoise", "maybe", ValueError),
        ("denoise", None, TypeError),
    ],
)
def test_a_wrong_seed_or_denoiser_is_refused(renderer, name, value, error):
    with pytest.raises(error, match="oidn" if value == "maybe" else name):
        renderer.render(bn.Scene(), front_camera(), 4, **{name: value})


@pytest.mark.parametrize(
    "option",
    [
        "--bounces=256",
        "--seed=-1",
        "--seed=4294967296",
        "--denoise=maybe",
        "--aperture=-1",
        "--focus-distance=0",
    ],
)
def test_the_command_refuses_wrong_values_as_wrong_usage(square, option):
    result = run("render", square, "-o", square.with_name("out.png"), option)
    assert result.returncode == 2
    assert option.partition("=")[0] in result.stderr


def test_each_option_changes_the_picture_and_the_command_draws_the_same(lit_model):
    options = {"size": 24, "passes": 2, "seed": np.uint32(2**32 - 1), "bounces": 0, **RAW}
    picture = bn.render(lit_model, **options).color
    flags = "--size=24", "--passes=2", "--seed=4294967295", "--bounces=0", "--denoise=off", "--quality=best"
    np.testing.assert_array_equal(draw(lit_model, *flags), picture)
    for change in {"seed": 1}, {"bounces": 4}:
        assert (bn.render(lit_model, **options | change).color != picture).any(), change
    noisy = options | {"bounces": 4}
    assert (
        bn.render(lit_model, **noisy | {"denoise": True}).color != bn.render(lit_model, **noisy).color
    ).any()


def settings_after(square, *options):
    pictures = square.parent.with_name("pictures")
    assert run("render", square.parent, "-o", pictures, "--size=4", *options).returncode == 0
    return json.loads((pictures / "report.jsonl").read_text().splitlines()[-1])["settings"]


def test_the_report_names_only_options_that_are_not_at_their_defaults(square):
    plain = settings_after(square)
    changed = {"bounces": 3, "denoise": "off", "seed": 7, "aperture": 0.5, "focus_distance": 2}
    assert not plain.keys() & changed.keys()
    assert settings_after(square, "--bounces=32", "--denoise=on", "--seed=0", "--aperture=0") == plain
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in changed.items()]
    assert settings_after(square, *flags) == plain | changed


def blurred_pixels(picture):
    """Along the middle row, the pixels that the square covers in part."""
    alpha = picture[len(picture) // 2, :, 3]
    return ((alpha > 20) & (alpha < 235)).sum()


def test_an_aperture_alone_focuses_on_the_model(square):
    options = {"size": 32, "eye": (0, 0, 4), "aperture": 0.5, **RAW}
    assert blurred_pixels(bn.render(square, **options).color) <= 2
    assert blurred_pixels(bn.render(square, focus_distance=2, **options).color) >= 6
    assert blurred_pixels(bn.render(square, target=(0, 0, 2), **options).color) >= 6
    flags = "--size=32", "--eye=0,0,4", "--aperture=0.5", "--quality=best", "--denoise=off"
    assert blurred_pixels(draw(square, *flags)) <= 2
    assert blurred_pixels(draw(square, *flags, "--focus-distance=2")) >= 6


def test_a_given_camera_keeps_its_lens_unless_told_otherwise(square):
    camera = bn.Camera.perspective(position=(0, 0, 4)).set_aperture(0.5).set_focus_distance(2)
    assert blurred_pixels(bn.render(square, camera, 32, **RAW).color) >= 6
    assert blurred_pixels(bn.render(square, camera, 32, aperture=0.6, **RAW).color) >= 6
    assert blurred_pixels(bn.render(square, camera, 32, aperture=0, **RAW).color) <= 2
    assert blurred_pixels(bn.render(square, camera, 32, focus_distance=4, **RAW).color) <= 2
    assert (camera.aperture, camera.focus_distance) == (0.5, 2)


def wall_behind_the_shade(subject, **options):
    """A frame of the wall's middle, from between it and the shade."""
    view = {"eye": (0, 0, 0.5), "target": (0, 0, 0), "environment": None, "exposure": 1}
    return bn.render(subject, size=5, passes=4, outputs=("radiance", "id"), **view, **options)


def brightness(subject, **options):
    return wall_behind_the_shade(subject, **options).radiance[2, 2, 0]


def test_a_files_lights_cast_shadows_only_at_the_best_quality_or_on_a_ground(lit_model):
    model = bn.load(lit_model)
    for subject in lit_model, model, scene_of(bn.load(lit_model)):
        assert brightness(subject, quality="best") < 0.05
        assert brightness(subject, ground=True) < 0.05
        assert brightness(subject, quality="good") > 0.9
    assert not model.lights[0].casts_shadow


def test_the_command_makes_a_files_lights_cast_shadows(lit_model):
    flags = "--size=5", "--eye=0,0,0.5", "--target=0,0,0", "--environment=none", "--exposure=1"
    assert draw(lit_model, *flags, "--quality=best")[2, 2, 0] < 50 < 200 < draw(lit_model, *flags)[2, 2, 0]


def test_a_scripted_light_keeps_its_flag_and_the_nodes_their_ids(lit_model):
    scene = scene_of(bn.load(lit_model), bn.DirectionalLight(intensity=np.pi / 2))
    best = wall_behind_the_shade(scene, quality="best")
    assert best.radiance[2, 2, 0] == pytest.approx(0.5, abs=0.05)
    np.testing.assert_array_equal(best.id, wall_behind_the_shade(scene, quality="fast").id)


@pytest.fixture
def wall():
    return bn.Node(mesh=quad(), material=unlit(), label=7)


def test_rays_give_the_first_surface_or_the_values_of_a_miss(renderer, wall):
    origins = [(-0.5, -0.25, 2), (0.5, 0.25, 3), (5, 0, 2)]
    hits = renderer.cast_rays(scene_of(wall), origins, [(0, 0, -4)] * 3)
    assert len(hits) == 3
    np.testing.assert_allclose(hits.distance, [2, 3, 0], atol=1e-5)
    np.testing.assert_allclose(hits.position, [(-0.5, -0.25, 0), (0.5, 0.25, 0), (0, 0, 0)], atol=1e-5)
    np.testing.assert_allclose(hits.normal, [(0, 0, 1), (0, 0, 1), (0, 0, 0)], atol=1e-3)
    assert hits.id.tolist() == [wall.id, wall.id, 0]
    assert hits.label.tolist() == [7, 7, 0]
    assert hits.triangle.tolist() == [0, 1, -1]
    arrays = hits.distance, hits.position, hits.normal, hits.id, hits.label, hits.triangle
    assert [array.dtype.name for array in arrays] == ["float32"] * 3 + ["uint32"] * 2 + ["int32"]


def test_rays_end_at_the_greatest_distance_and_their_arrays_outlive_the_hits(renderer, wall):
    rays = scene_of(wall), [(0.1, 0, 2), (0.1, 0, 3)], [(0, 0, -1)] * 2
    distance = renderer.cast_rays(*rays, max_distance=2.5).distance
    renderer.cast_rays(*rays)
    np.testing.assert_allclose(distance, [2, 0], atol=1e-5)


def test_no_rays_give_empty_arrays(renderer, wall):
    hits = renderer.cast_rays(scene_of(wall), np.zeros((0, 3)), np.zeros((0, 3)))
    assert (len(hits), hits.distance.shape, hits.position.shape) == (0, (0,), (0, 3))


@pytest.mark.parametrize(
    "directions", [[(0, 0, -1)] * 2, [(0, -1)], (0, 0, -1), [(0, 0, 0)], [(0, np.nan, 1)]]
)
def test_wrong_directions_are_refused(renderer, wall, directions):
    with pytest.raises(ValueError, match="direction"):
        renderer.cast_rays(scene_of(wall), [(0, 0, 2)], directions)
