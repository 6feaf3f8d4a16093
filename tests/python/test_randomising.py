"""What a data set varies, and what must stay as it was meanwhile."""

import pickle

import numpy as np
import pytest
from helpers import (
    color,
    difference,
    front_camera,
    label,
    matte,
    middle,
    pixels,
    quad,
    run,
    scene_of,
    to_bytes,
    unlit,
)
from PIL import Image

import burnish as bn

PHOTO = np.random.default_rng(0).integers(0, 256, (24, 40, 3), dtype=np.uint8)


def leaf(**parameters):
    """Red, and seen from its back. Its alpha rises from 0 at one side to 0.8 at the other."""
    texels = np.dstack([np.ones((1, 64)), np.zeros((1, 64, 2)), np.linspace(0, 1, 64)[None]])
    node = bn.Node(mesh=quad(), material=matte((1, 1, 1, 0.8), double_sided=True, **parameters)).set_euler(
        180
    )
    return node.set_texture("modulate", bn.Texture(texels, wrap="clamp"))


@pytest.mark.parametrize(
    "parameters", [{"alpha_mode": "mask", "alpha_cutoff": 0.2}, {"alpha_mode": "blend"}, {}], ids=str
)
@pytest.mark.parametrize(
    "options", [{"quality": "good"}, {"method": "rays"}, {"quality": "best", "passes": 2}], ids=str
)
def test_keep_shape_changes_the_colour_alone(renderer, parameters, options):
    scene = scene_of(leaf(**parameters))
    before = renderer.render(scene, front_camera(), 32, outputs=("color", "id"), **options)
    scene.override_material(unlit((0, 1, 0, 0.1), alpha_mode="blend"), keep_shape=True)
    after = renderer.render(scene, front_camera(), 32, outputs=("color", "id"), **options)
    assert before.id.any()
    np.testing.assert_array_equal(after.id, before.id)
    np.testing.assert_allclose(after.color[..., 3], before.color[..., 3], atol=1)
    assert (after.color[after.color[..., 3] > 0, :3] == (0, 255, 0)).all()


def test_a_kept_shape_stays_live_and_is_pickled(renderer):
    node = leaf(alpha_mode="mask")
    scene = scene_of(node).override_material(unlit(), keep_textures=True, keep_shape=True)
    for cutoff in 0.2, 0.6:
        node.material.alpha_cutoff = cutoff
        assert (label(renderer, scene, "id", 64) > 0).mean() == pytest.approx(1 - cutoff / 0.8, abs=0.02)
    np.testing.assert_array_equal(color(renderer, pickle.loads(pickle.dumps(scene))), color(renderer, scene))
    node.material.alpha_mode = "opaque"
    assert (color(renderer, scene) == (255, 0, 0, 255)).all()


def test_a_plain_override_further_down_wins(renderer):
    node = leaf(alpha_mode="mask").override_material(unlit((0, 0, 1), double_sided=True))
    assert (
        color(renderer, scene_of(node).override_material(unlit(), keep_shape=True)) == (0, 0, 255, 255)
    ).all()


def test_a_kept_shape_is_saved(renderer, tmp_path):
    node = leaf(alpha_mode="mask", alpha_cutoff=0.3).override_material(
        unlit(), keep_textures=True, keep_shape=True
    )
    bn.save(node, tmp_path / "leaf.glb")
    np.testing.assert_array_equal(color(renderer, bn.load(tmp_path / "leaf.glb")), color(renderer, node))


@pytest.mark.parametrize("method", ["raster", "rays"])
def test_label_alpha_decides_whether_a_blended_surface_counts(renderer, method):
    top = bn.Node(mesh=quad(), material=unlit((1, 1, 1, 0.2), alpha_mode="blend"), position=(0, 0, 1))
    scene = scene_of(top, bn.Node(mesh=quad()))
    assert [
        middle(label(renderer, scene, "depth", method=method, label_alpha=alpha))
        for alpha in (0.5, 0.21, 0.19)
    ] == [5, 5, 4]
    with pytest.raises(ValueError, match="label_alpha"):
        label(renderer, scene, "depth", label_alpha=0)


@pytest.mark.parametrize("quality", ["fast", "good", "best"])
def test_a_photograph_comes_out_exactly_as_given(renderer, quality):
    scene = scene_of(bn.Node(mesh=quad(0.2)), background=bn.Texture(PHOTO))
    frame = renderer.render(
        scene, front_camera(), (40, 24), outputs=("color", "id"), quality=quality, exposure=7
    )
    np.testing.assert_array_equal(frame.color[:8, :, :3], PHOTO[:8])
    assert (frame.color[..., 3] == 255).all()
    assert not frame.id[:8].any()


def test_a_photograph_fills_a_picture_of_another_shape(renderer):
    scene = bn.Scene(background=bn.Texture(PHOTO))
    np.testing.assert_array_equal(color(renderer, scene, 24)[..., :3], PHOTO[:, 8:32])
    scene.background.filter = "nearest"
    np.testing.assert_array_equal(color(renderer, scene, (80, 24))[::2, ::2, :3], PHOTO[6:18])


def test_each_scene_of_a_batch_has_its_own_photograph(renderer):
    scenes = [
        pickle.loads(pickle.dumps(bn.Scene(background=each)))
        for each in (bn.Texture(PHOTO), "red", bn.Texture(255 - PHOTO))
    ]
    batch = renderer.render_batch(scenes, front_camera(), (40, 24))
    np.testing.assert_array_equal(batch.color[::2, ..., :3], [PHOTO, 255 - PHOTO])
    assert (batch.color[1] == (255, 0, 0, 255)).all()


@pytest.mark.parametrize("quality", ["good", "best"])
def test_a_photograph_shows_through_glass(renderer, quality):
    ramp = np.dstack(
        [*np.meshgrid(np.linspace(0.1, 0.6, 32), np.linspace(0.1, 0.6, 32)), np.full((32, 32), 0.2)]
    )
    pane = bn.Node(mesh=quad(9), material=bn.PbrMaterial(roughness=0, transmission=bn.Transmission(factor=1)))
    scene = scene_of(pane, background=bn.Texture(ramp.astype(np.float32)))
    seen = color(renderer, scene, 32, bn.Camera.perspective(position=(0, 0, 3)), quality, tone_mapping="none")
    assert difference(seen[..., :3], to_bytes(0.96 * ramp)) < 2


def test_the_command_takes_a_photograph(tmp_path):
    Image.fromarray(PHOTO).save(tmp_path / "photo.png")
    bn.save(bn.Node(mesh=bn.Mesh.sphere()), tmp_path / "ball.glb")
    command = ["render", "ball.glb", "--size", "40x24", "-o", "out.png", "--background"]
    assert run(*command, "photo.png", cwd=tmp_path).returncode == 0
    np.testing.assert_array_equal(pixels(tmp_path / "out.png")[:, :6, :3], PHOTO[:, :6])
    assert "absent.png" in run(*command, "absent.png", cwd=tmp_path).stderr


@pytest.mark.parametrize("tone_mapping", list(bn.ToneMapping))
def test_tone_map_gives_the_renderer_s_colour(renderer, tone_mapping):
    glow = bn.Node(mesh=quad(0.9), material=matte((0, 0, 0, 0.6), emissive=1, alpha_mode="blend"))
    glow.set_texture("emission", bn.Texture((PHOTO / 100).astype(np.float32) ** 3))
    options = {"exposure": 0.7, "tone_mapping": tone_mapping}
    frame = renderer.render(
        scene_of(glow), front_camera(), 40, outputs=("color", "radiance"), quality="fast", **options
    )
    np.testing.assert_allclose(bn.tone_map(frame.radiance, **options), frame.color, atol=1)


@pytest.mark.parametrize("output", ["base_color", "emission", "metallic", "normal", "camera_normal"])
def test_a_saved_output_is_transparent_only_where_nothing_is_drawn(renderer, tmp_path, output):
    black = bn.Node(mesh=quad(0.5), material=matte(0))
    single = renderer.render(black, front_camera(), 8, outputs=output)
    turntable = bn.render(black, camera=front_camera(), size=8, outputs=output, turntable=2)
    assert single.outputs == [output]
    for frame, name in (single, "a.png"), (turntable[0], "a.webp"):
        frame.save(tmp_path / name)
        np.testing.assert_array_equal(pixels(tmp_path / name)[..., 3], np.pad(np.full((4, 4), 255), 2))


def test_depth_saves_as_a_scaled_16_bit_png(renderer, tmp_path):
    frame = renderer.render(
        bn.Node(mesh=quad(0.5)).set_euler(30), front_camera(), 16, outputs=("color", "depth")
    )
    frame.save(tmp_path / "depth.png", "depth", scale=1000)
    with Image.open(tmp_path / "depth.png") as image:
        np.testing.assert_array_equal(image, np.round(1000.0 * frame.depth))
    for name, output, scale, message in [
        ("far.png", "depth", 20000, "does not fit"),
        ("a.exr", "depth", 1, "scale is for"),
        ("a.png", "color", 1, "scale is for"),
    ]:
        with pytest.raises(ValueError, match=message):
            frame.save(tmp_path / name, output, scale=scale)
        assert not (tmp_path / name).exists()
