"""EXR files that OpenEXR's own Python package writes, and JPEGs that are cut short."""

import pickle
import struct

import numpy as np
import OpenEXR
import pytest
from gltf_file import encode
from helpers import matte, quad, radiance, run, scene_of

import burnish as bn

RAMP = np.dstack([*np.mgrid[0:1:40j, 0:1:24j], np.full((40, 24), 0.25)]).astype(np.float16).astype(np.float32)
COMPRESSIONS = ["NO", "RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A", "DWAA", "DWAB"]


def planes(names, pixels=RAMP, dtype=np.float32):
    return {name: np.ascontiguousarray(pixels[..., i], dtype) for i, name in enumerate(names)}


def write(path, channels, **header):
    OpenEXR.File({"type": OpenEXR.scanlineimage, **header}, channels).write(str(path))
    return path


def read(path):
    return bn.Texture.load(path).pixels


@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_every_compression(tmp_path, compression):
    method = getattr(OpenEXR, f"{compression}_COMPRESSION")
    path = write(tmp_path / "a.exr", planes("RGB", dtype=np.float16), compression=method)
    decoded = OpenEXR.File(str(path)).channels()["RGB"].pixels
    assert read(path)[..., :3] == pytest.approx(decoded, abs=0.002 if compression.startswith("DWA") else 0)


@pytest.mark.parametrize("order", ["INCREASING_Y", "DECREASING_Y"])
@pytest.mark.parametrize("tiled", [False, True])
def test_line_orders_and_tiles(tmp_path, order, tiled):
    tiles = OpenEXR.TileDescription()
    tiles.xSize, tiles.ySize = 16, 7
    header = {"type": OpenEXR.tiledimage, "tiles": tiles} if tiled else {}
    pixels = read(write(tmp_path / "a.exr", planes("RGB"), lineOrder=getattr(OpenEXR, order), **header))
    assert np.array_equal(pixels, np.dstack([RAMP, np.ones((40, 24))]))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["View.Combined.R", "View.Combined.G", "View.Combined.B"], RAMP),
        (["rgba.red", "rgba.green", "rgba.blue"], RAMP),
        ("RG", RAMP * (1, 1, 0)),
        ("Y", RAMP[..., [0, 0, 0]]),
    ],
)
def test_channel_names(tmp_path, names, expected):
    others = planes(["Albedo.R", "Albedo.G", "Albedo.B"], 1 - RAMP) if len(names) > 1 else {}
    channels = planes(names) | others | planes(["Depth.Z"])
    assert np.array_equal(read(write(tmp_path / "a.exr", channels))[..., :3], expected)


def test_the_part_with_colour_is_read(tmp_path):
    parts = [OpenEXR.Part({}, planes("Z"), "depth"), OpenEXR.Part({}, planes("RGB"), "beauty")]
    OpenEXR.File(parts).write(str(tmp_path / "a.exr"))
    assert np.array_equal(read(tmp_path / "a.exr")[..., :3], RAMP)


def test_the_picture_is_the_display_window(tmp_path):
    def box(*corners):
        return tuple(np.array(corners, np.int32))

    windows = {"dataWindow": box((-4, 10), (19, 49)), "displayWindow": box((0, 0), (29, 29))}
    expected = np.zeros((30, 30, 3))
    expected[10:, :20] = RAMP[:20, 4:]
    assert np.array_equal(read(write(tmp_path / "a.exr", planes("RGB"), **windows))[..., :3], expected)


def test_burnishs_own_uvs_are_read_back(tmp_path):
    frame = bn.render(bn.Node(mesh=quad()), size=16, outputs=("uv",))
    frame.save(tmp_path / "a.exr", "uv")
    assert np.array_equal(read(tmp_path / "a.exr")[..., :2], frame.uv)


def test_premultiplied_alpha_becomes_straight_once(tmp_path):
    straight = np.dstack([RAMP, np.full((40, 24), 0.5, np.float32)])
    loaded = bn.Texture.load(write(tmp_path / "a.exr", planes("RGBA", straight * (0.5, 0.5, 0.5, 1))))
    for texture in loaded, bn.Texture(straight):
        bn.save_material(tmp_path / "a.json", bn.RenderState().with_texture("modulate", texture))
        from_file = bn.Node().set_state(bn.load_material(tmp_path / "a.json")).get_texture("modulate")
        for each in texture, from_file, pickle.loads(pickle.dumps(from_file)):
            assert np.array_equal(each.pixels, straight)


@pytest.mark.parametrize(("value", "expected"), [(np.nan, 0.5), (-np.inf, 0.5), (np.inf, 65504)])
def test_an_environments_non_finite_texel_is_repaired(renderer, tmp_path, value, expected):
    def lit_by(texel):
        sky = np.full((16, 32, 3), 0.5, np.float32)
        sky[6, 24] = texel
        environment = bn.Environment.load(write(tmp_path / "a.exr", planes("RGB", sky)))
        return radiance(renderer, scene_of(bn.Node(mesh=quad(), material=matte()), environment=environment))

    clean = lit_by(expected)
    with pytest.warns(bn.LoadWarning, match=r"a\.exr: 3 of its values"):
        assert np.array_equal(lit_by(value), clean)
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    result = run("render", "a.obj", "--environment=a.exr", "--size=8", cwd=tmp_path)
    assert (result.returncode, "infinite or NaN" in result.stderr) == (0, True)


def test_a_damaged_exr_is_refused(tmp_path):
    whole = write(tmp_path / "a.exr", planes("RGB"), owner="someone").read_bytes()
    claim = whole.replace(struct.pack("<I", 7) + b"someone", struct.pack("<I", 2**31 - 1) + b"someone")
    for content in whole[:20], whole[:-20], claim:
        with pytest.raises(bn.LoadError, match="EXR cannot be decoded"):
            bn.Texture.load(content)
    with pytest.raises(bn.LoadError, match="neither colour nor grey: P, Q"):
        bn.Texture.load(write(tmp_path / "a.exr", planes("PQ")))


def test_a_claim_cannot_hide_in_an_attribute_that_overstates_its_size(tmp_path):
    whole = write(tmp_path / "a.exr", planes("RGB")).read_bytes()
    start, claim = b"screenWindowWidth\0float\0", b"a\0string\0" + struct.pack("<I", 2**31 - 1)
    hiding = whole.replace(
        start + struct.pack("<If", 4, 1), start + struct.pack("<If", 4 + len(claim), 1) + claim
    )
    with pytest.raises(bn.LoadError, match="shorter than it says"):
        bn.Texture.load(hiding)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_is_cut_short_is_refused_even_after_stray_bytes(progressive):
    whole = encode(np.random.default_rng(0).integers(0, 256, (64, 64, 3)), "JPEG", progressive=progressive)
    untidy = whole.replace(b"\xff\xdb", b"stray\xff\xdb", 1)
    assert np.array_equal(bn.Texture.load(untidy).pixels, bn.Texture.load(whole).pixels)
    for content in untidy[:-700], untidy[:-700] + b"\xff\xd9":
        with pytest.raises(bn.LoadError, match="remature end"):
            bn.Texture.load(content)
