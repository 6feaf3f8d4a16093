"""Projected coordinates, computed textures, DDS files and rendered textures."""

import io
import struct

import numpy as np
import OpenEXR
import pytest
from helpers import color, front_camera, grid, label, middle, quad, scene_of, unit, unlit
from PIL import Image

import burnish as bn

X, Y = grid(32)
Z = np.sqrt(np.clip(1 - X**2 - Y**2, 0, 1))
CENTRES = (np.arange(512) + 0.5) / 512
RAMPS = bn.Texture(
    np.dstack([*np.meshgrid(CENTRES, CENTRES), np.ones((512, 512))]), filter="nearest", mipmaps=False
)


def assert_coordinates(renderer, node, u, v, where=True, camera=None):
    seen = label(renderer, node.set_texture("modulate", RAMPS), "base_color", 32, camera)[..., :2]
    error = (seen - np.dstack([u, v]) + 0.5) % 1 - 0.5
    assert abs(error[where]).max() < 0.01


@pytest.mark.parametrize("mode", ["planar", "triplanar"])
def test_a_planes_density_is_in_metres_in_either_space(renderer, mode):
    node = bn.Node(mesh=quad(uvs=None, normals=None), scale=3, position=(0.25, 0, 0)).set_attrib(
        bn.TexGenAttrib(mode, density=0.7, axis="z")
    )
    if mode == "triplanar":
        node.set_attrib(bn.TexGenAttrib(density=0.7))
    assert_coordinates(renderer, node, 0.7 * (X - 0.25), -0.7 * Y)
    node.set_attrib(bn.TexGenAttrib(mode, space="world", axis="z" if mode == "planar" else "y"))
    assert_coordinates(renderer, node, X, -Y)
    assert_coordinates(renderer, node.set_uv_transform(scale=2, offset=(0.1, 0)), 2 * X + 0.1, -2 * Y)


@pytest.mark.parametrize(("azimuth", "elevation"), [(0, 0), (90, 0), (180, 0), (270, 0), (0, 89.999)])
def test_triplanar_shows_no_mirror_image_and_turns_normal_maps_with_it(renderer, azimuth, elevation):
    box = bn.Mesh.box(2.2)
    node = bn.Node(mesh=bn.Mesh(box.positions, box.indices, normals=box.normals)).set_attrib(
        bn.TexGenAttrib()
    )
    camera = bn.Camera.orthographic(2).orbit((0, 0, 0), azimuth, elevation, 5)
    assert_coordinates(renderer, node, X, -Y, camera=camera)
    normal = middle(
        label(renderer, node.set_texture("normal", bn.Texture([[(0.75, 0.6, 1)]])), "normal", camera=camera)
    )
    assert normal @ camera.matrix[:3, :3] == pytest.approx(unit((0.5, 0.2, 1)), abs=1e-3)


def test_sharpness_is_the_exponent_of_the_blend(renderer):
    halves = bn.Texture([[1.0, 0.0]], filter="nearest", mipmaps=False)
    for sharpness in (1, 4):
        node = bn.Node(mesh=quad(normals=[unit((1, 0, 2))] * 4), position=(-0.25, 0, 0.25)).set_texture(
            "modulate", halves
        )
        node.set_attrib(bn.TexGenAttrib(sharpness=sharpness, space="world", density=0.5))
        assert label(renderer, node, "base_color")[4, 5, 0] == pytest.approx(
            2**sharpness / (1 + 2**sharpness), abs=1e-3
        )


@pytest.mark.parametrize("mode", ["cylindrical", "spherical"])
@pytest.mark.parametrize("azimuth", [0, 180])
def test_round_projections_have_whole_repeats_and_no_seam(renderer, mode, azimuth):
    node = bn.Node(mesh=bn.Mesh.sphere(1, 256)).set_attrib(bn.TexGenAttrib(mode, density=0.5, radius=1))
    u = (np.arctan2(X, Z) + np.radians(azimuth)) * 3 / (2 * np.pi)
    camera = bn.Camera.orthographic(2).orbit((0, 0, 0), azimuth, 0, 5)
    assert_coordinates(
        renderer, node, u, 0.5 * (np.arccos(Y) if mode == "spherical" else -Y), Z > 0.4, camera
    )


def normals_of(texture):
    return texture.pixels[..., :3] / 65535 * 2 - 1


def test_normals_from_heights_wrap_and_have_green_up():
    phases = 2 * np.pi * (np.arange(128) + 0.5) / 128
    across, down = np.meshgrid(phases, phases)
    normals = normals_of(bn.normal_from_height(np.sin(across) + np.sin(down), 0.1))
    np.testing.assert_allclose(
        normals, unit(np.dstack([-np.cos(across), np.cos(down), 0 * down + 1 / (0.2 * np.pi)])), atol=1e-3
    )
    ramp = bn.Texture([np.arange(8) / 8], wrap="clamp")
    np.testing.assert_allclose(
        normals_of(bn.normal_from_height(ramp, 1))[0], [unit((-1, 0, 1))] * 8, atol=1e-3
    )


def test_normal_maps_in_other_forms():
    x, y, z = unit((0.3, 0.4, 1)) / 2 + 0.5
    for converted in [
        bn.convert_normal_map([[(x, 1 - y, z)]], flip_green=True),
        bn.convert_normal_map([[(x, y, 0)]], "rg"),
        bn.convert_normal_map([[(x, y)]], "ra"),
        bn.convert_normal_map([[(0, y, 0, x)]], "ag"),
    ]:
        assert normals_of(converted)[0, 0] == pytest.approx(unit((0.3, 0.4, 1)), abs=1e-3)


def test_a_detail_field_tiles_and_follows_its_seed():
    field = bn.detail_field(64, seed=1).pixels / 65535
    assert abs(field[:, 0] - field[:, -1])[:, 2:].mean() < 1.5 * abs(np.diff(field[..., 2:], axis=1)).mean()
    assert field.mean(axis=(0, 1)) == pytest.approx([0.5] * 4, abs=0.1)
    assert np.corrcoef(np.gradient(field[..., 2], axis=1).ravel(), field[..., 0].ravel())[0, 1] < -0.9
    np.testing.assert_array_equal(bn.detail_field(64, 1).pixels / 65535, field)
    assert not np.array_equal(bn.detail_field(64, 2).pixels / 65535, field)


def dds_file(code, data, width=10, height=7, dxgi=None):
    header = b"DDS " + struct.pack("<5I", 124, 0x1007, height, width, 0).ljust(72, b"\0")
    header += struct.pack("<2I4s", 32, 4, code).ljust(52, b"\0")
    return header + (struct.pack("<5I", dxgi, 3, 0, 1, 0) if dxgi else b"") + data


@pytest.mark.parametrize(
    ("code", "dxgi"),
    [
        (b"DXT1", None),
        (b"DXT3", None),
        (b"DXT5", None),
        (b"ATI1", None),
        (b"ATI2", None),
        (b"DX10", 71),
        (b"DX10", 77),
        (b"DX10", 83),
        (b"DX10", 28),
    ],
)
def test_dds_blocks_decode_as_pillow_has_them(code, dxgi):
    file = dds_file(code, np.random.default_rng(1).bytes(280), dxgi=dxgi)
    channels = 2 if code == b"ATI2" or dxgi == 83 else 4
    expected = np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"))
    np.testing.assert_allclose(bn.Texture.load(file).pixels[..., :channels], expected[..., :channels], atol=1)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA"])
def test_uncompressed_dds(mode, tmp_path):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (3, 5, 4), dtype=np.uint8)).convert(
        mode
    )
    image.save(tmp_path / "a.dds")
    np.testing.assert_array_equal(bn.Texture.load(tmp_path / "a.dds").pixels, image.convert("RGBA"))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (dds_file(b"DXT1", b"1234", 16384, 16384), "cut short"),
        (dds_file(b"DX10", bytes(99), dxgi=98), "BC7"),
        (dds_file(b"DXT1", b"", 99999), "past the limit"),
        (b"DDS ", "cut short"),
    ],
    ids=range(4),
)
def test_a_bad_dds_file_is_refused(file, cause):
    with pytest.raises(bn.LoadError, match=cause):
        bn.Texture.load(file)


def test_a_monitor_shows_another_camera_with_no_upload(renderer):
    subject = bn.Node(mesh=quad(0.5), material=unlit("#ff8000"), position=(0.5, 0.5, 0))
    watched = scene_of(subject, background="#0000ff")
    texture = renderer.render_to_texture(watched, front_camera(), 256)
    room = scene_of(bn.Node(mesh=quad(), material=unlit()).set_texture("modulate", texture))
    for subject.position in [(0.5, 0.5, 0), (-0.5, 0.5, 0), (0.5, -0.5, 0)]:
        uploaded = renderer.stats.bytes_uploaded
        assert renderer.render_to_texture(watched, front_camera(), texture=texture) is texture
        np.testing.assert_allclose(color(renderer, room, 256), color(renderer, watched, 256), atol=1)
        assert renderer.stats.bytes_uploaded - uploaded < 256**2
    renderer.render_to_texture(room, front_camera(), texture=texture)
    assert color(renderer, room, 8)[[0, 7], 7, 2].tolist() == [255, 0]
    texture.update([[1.0]])
    assert (color(renderer, room) == 255).all()


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("tiled", [False, True])
def test_an_exr_in_lines_or_tiles(tmp_path, dtype, tiled):
    pixels = np.random.default_rng(0).uniform(0, 9, (11, 13, 3)).astype(dtype)
    header = {"type": OpenEXR.tiledimage if tiled else OpenEXR.scanlineimage}
    if tiled:
        header["tiles"] = OpenEXR.TileDescription()
        header["tiles"].xSize, header["tiles"].ySize = 4, 8
    OpenEXR.File(header, {"RGB": pixels}).write(str(tmp_path / "a.exr"))
    np.testing.assert_array_equal(
        bn.Texture.load(tmp_path / "a.exr").pixels, np.dstack([pixels, np.ones((11, 13))])
    )
