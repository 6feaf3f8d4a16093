"""The options with which a shop draws its products."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from gltf_file import GltfFile, encode
from helpers import COMMAND, difference, matte, middle, pixels, run, scene_of, to_bytes, unlit
from PIL import ImageColor

import burnish as bn


def draw(model, *options, output="out.png"):
    path = model.with_name(output)
    result = run("render", model, "-o", path, *options)
    assert (result.returncode, result.stderr) == (0, "")
    return path


@pytest.fixture
def ball(tmp_path):
    bn.save(bn.Node(mesh=bn.Mesh.sphere(0.5, 64)), tmp_path / "ball.glb")
    return tmp_path / "ball.glb"


def test_each_css_name_has_its_colour():
    for name in list(ImageColor.colormap):
        linear = bn.PbrMaterial(base_color=name.title()).base_color
        assert to_bytes(linear[:3]) == pytest.approx(ImageColor.getrgb(name), abs=0.01), name
    with pytest.raises(ValueError, match="'bluish' is not a colour"):
        bn.PbrMaterial(base_color="bluish")


def test_a_background_may_be_named(ball):
    assert pixels(draw(ball, "--size", 16, "--background", "teal"))[0, 0].tolist() == [0, 128, 128, 255]


@pytest.mark.parametrize("frames", [(), ("--turntable", 1)])
def test_the_margin_stays_empty(ball, frames):
    picture = pixels(draw(ball, "--size", 100, "--margin", 0.25, *frames, output="out.webp"))
    assert np.flatnonzero(picture[..., 3].max(axis=0) > 127)[[0, -1]] == pytest.approx([25, 74], abs=1)


def test_the_environment_turns_and_dims_and_is_left_as_it_was():
    sky = np.zeros((16, 32, 3))
    sky[:, :16] = 1  # The half toward -Z.
    environment = bn.Environment(sky)
    wall = bn.Node(mesh=bn.Mesh.box(), material=matte())

    def nits(**options):
        frame = bn.render(wall, size=5, orbit=(0, 0), environment=environment, outputs="radiance", **options)
        return middle(frame.radiance)[0]

    assert nits() == pytest.approx(0, abs=0.03)
    assert nits(environment_rotation=180, environment_intensity=3) == pytest.approx(3, rel=0.03)
    assert (environment.rotation, environment.intensity) == (0, 1)


def test_the_lights_of_a_file_can_be_left_out(ball):
    lit = ball.with_name("lit.glb")
    bn.save(
        scene_of(bn.Node(mesh=bn.Mesh.sphere(0.5, 64)), bn.DirectionalLight(color="red", intensity=900)), lit
    )
    expected = pixels(draw(ball, "--size", 16))
    assert difference(pixels(draw(lit, "--size", 16)), expected) > 10
    assert np.array_equal(pixels(draw(lit, "--size", 16, "--no-lights")), expected)
    model = bn.load(lit)
    assert np.array_equal(bn.render(model, size=16, lights=False).color, expected)
    assert model.lights[0].visible


def test_a_model_that_turns_is_as_one_turned_by_hand():
    chrome = bn.PbrMaterial(metallic=1, roughness=0.3)
    node = bn.Node(mesh=bn.Mesh.box((1, 0.5, 0.7)), material=chrome)
    options = {"size": 32, "eye": (0, 1, 2), "target": (0, 0, 0), "background": "environment"}
    turned, orbited = (
        bn.render(node, turntable=3, turn=turn, **options).color[1] for turn in ("model", "camera")
    )
    by_hand = bn.render(node.set_euler(-120), **options).color
    assert difference(turned, by_hand) < 0.3
    assert difference(orbited, by_hand) > 3


@pytest.mark.parametrize(
    "option",
    [
        ("--margin", 0.2),
        ("--environment-rotation", 40),
        ("--environment-intensity", 2),
        ("--no-lights",),
        ("--turn", "model"),
        ("--fps", 12),
    ],
)
def test_a_folder_is_drawn_again_for_another_option(ball, option):
    def settings(*options):
        out = ball.with_name("out")
        assert run("render", ball.parent, "-o", out, "--size", 8, "--turntable", 1, *options).returncode == 0
        return json.loads((out / "report.jsonl").read_text())["settings"]

    assert settings() != settings(*option)


def decode_video(path):
    """Its stream's facts, and its frames."""
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", path]
    (stream,) = json.loads(subprocess.check_output(probe))["streams"]
    exact = "-sws_flags", "accurate_rnd+full_chroma_int"  # The default conversion is some levels too dark.
    raw = subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", path, *exact, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    )
    return stream, np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 3)


def test_a_video_has_its_frames_rate_and_colours(tmp_path):
    bn.save(bn.Node(mesh=bn.Mesh.box((1, 0.6, 0.3)), material=unlit("#d04010")), tmp_path / "a.glb")
    options = "--size", "65x48", "--turntable", 6, "--fps", 12
    stream, frames = decode_video(draw(tmp_path / "a.glb", *options, output="-it's: $(a) %d.mp4"))
    assert (stream["avg_frame_rate"], stream["pix_fmt"], frames.shape) == ("12/1", "yuv420p", (6, 48, 66, 3))
    assert frames[:, 24, 33] == pytest.approx(np.tile((0xD0, 0x40, 0x10), (6, 1)), abs=4)
    assert frames[:, 0, 0].min() >= 252
    assert difference(frames[0], frames[3]) < 2 < difference(frames[0], frames[1])


def test_a_batch_saves_as_a_video(ball):
    bn.render(ball, size=16, turntable=3).save(ball.with_name("a.mp4"), fps=5)
    stream, frames = decode_video(ball.with_name("a.mp4"))
    assert (stream["avg_frame_rate"], len(frames)) == ("5/1", 3)
    with pytest.raises(ValueError, match="pass it to the batch's save"):
        bn.render(ball, turntable=3, fps=5)


@pytest.mark.parametrize(
    ("script", "cause"), [(None, "needs the program ffmpeg"), ("echo no codec >&2; exit 1", "no codec")]
)
def test_a_video_that_cannot_be_made_says_why_and_leaves_the_older_one(ball, tmp_path, script, cause):
    programs, video = tmp_path / "bin", tmp_path / "out" / "a.mp4"
    programs.mkdir()
    video.parent.mkdir()
    video.write_text("older")
    if script:
        (programs / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (programs / "ffmpeg").chmod(0o755)
    result = run("render", ball, "-o", video, "--turntable", 3, env=os.environ | {"PATH": str(programs)})
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert [file.read_text() for file in video.parent.iterdir()] == ["older"]


# A child's peak starts from that of its parent, so this runs in a small interpreter.
PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.parametrize("suffix", ["jpg", "webp"])
def test_a_long_turntable_takes_no_more_memory(tmp_path, suffix):
    bn.save(bn.Node(mesh=bn.Mesh.box(), material=unlit()), tmp_path / "a.glb")

    def peak_megabytes(frames):
        options = "-o", f"a.{suffix}", "--quality", "fast", "--turntable", str(frames)
        command = [sys.executable, "-c", PEAK_OF_CHILD, COMMAND, "render", "a.glb", *options]
        return int(subprocess.check_output(command, cwd=tmp_path)) >> 10

    assert peak_megabytes(3) + 20 > peak_megabytes(60), "each frame has 1 MB"


def file_with_variants(names):
    """Variant i is an unlit square whose red is (i + 1) / 10."""
    file = GltfFile()
    file["extensions"] = {"KHR_materials_variants": {"variants": [{"name": name} for name in names]}}
    colors = [
        {"pbrMetallicRoughness": {"baseColorFactor": [(i + 1) / 10, 0, 0, 1]}} for i in range(len(names))
    ]
    materials = [file.add("materials", file.material | color) for color in colors]
    mappings = [{"material": material, "variants": [i]} for i, material in enumerate(materials)]
    file.primitive["extensions"] = {"KHR_materials_variants": {"mappings": mappings}}
    return file


def test_each_variant_gets_a_picture_with_a_safe_name(tmp_path):
    names = ["Pale Rosé", "../../up", "pale rosé", "", "é" * 200]
    safe = ["Pale Rosé", "______up", "pale rosé-2", "3", "é" * 32]
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "chair.glb").write_bytes(file_with_variants(names).glb())
    (tmp_path / "in" / "plain.glb").write_bytes(GltfFile().glb())
    out, expected = tmp_path / "out", [f"chair.{name}.png" for name in safe]

    def report():
        assert run("render", tmp_path / "in", "-o", out, "--size", 9, "--all-variants").returncode == 0
        entries = map(json.loads, (out / "report.jsonl").read_text().splitlines())
        return sorted(entries, key=lambda entry: entry["model"])

    assert [entry["files"] for entry in report()] == [expected, ["plain.png"]]
    (out / expected[1]).unlink()
    assert len(report()[0]["cameras"]) == 5
    assert {file.name for file in out.iterdir()} == {*expected, "plain.png", "report.jsonl"}
    reds = to_bytes(np.arange(1, 6) / 10)
    assert [middle(pixels(out / name))[0] for name in expected] == pytest.approx(reds, abs=0.6)
    model = bn.load(tmp_path / "in" / "chair.glb")
    assert bn.render(model, size=9, all_variants=True).color[:, 4, 4, 0] == pytest.approx(reds, abs=0.6)
    assert middle(bn.render(model, size=9).color)[0] == 255


def test_a_variant_does_not_overwrite_a_texture(tmp_path):
    file = file_with_variants(["oak"])
    file.paint("chair.oak.png")
    texture = encode([[(90, 60, 30)]])
    (tmp_path / "chair.oak.png").write_bytes(texture)
    (tmp_path / "chair.glb").write_bytes(file.glb())
    assert run("render", "chair.glb", "--size", 8, "--all-variants", cwd=tmp_path).returncode == 0
    assert (tmp_path / "chair.oak.png").read_bytes() == texture
    assert (tmp_path / "chair.glb.oak.png").exists()


def test_the_studio_lights_a_white_surface_as_the_released_one_did(renderer):
    """Those figures are integrals of its image, for faces toward +X, +Y, +Z, -X, -Y and -Z."""
    scene = scene_of(bn.Node(mesh=bn.Mesh.box(), material=matte()), environment=bn.Environment.studio())
    poses = bn.orbit_poses((0, 0, 0), [90, 0, 0, -90, 0, 180], [0, 89, 0, 0, -89, 0], 3)
    faces = renderer.render_batch(scene, bn.Camera.perspective(), 9, poses=poses, outputs="radiance").radiance
    assert faces[:, 4, 4, 0] == pytest.approx([0.594, 1.256, 0.81, 0.769, 0.253, 0.705], rel=0.1)


@pytest.mark.parametrize("mesh", [bn.Mesh.sphere(0.5, 64), bn.Mesh.cylinder(0.4, 1, 64)])
def test_chrome_shows_black_and_white_in_the_studio(mesh):
    picture = bn.render(
        bn.Node(mesh=mesh, material=bn.PbrMaterial(metallic=1, roughness=0.05)), size=128
    ).color
    dark, bright = np.percentile(picture[picture[..., 3] == 255][:, 1], [10, 80])
    assert dark < 70
    assert bright > 190
