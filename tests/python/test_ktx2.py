"""KTX2 files. Expected texels come from the specifications, or from Binomial's transcoder."""

import contextlib
import random
import struct

import numpy as np
import opengl_basisu
import pytest
from gltf_file import GltfFile, data_uri
from helpers import radiance, scene_of
from ktx2_file import (
    BASIS_LZ,
    ETC1S,
    NONE,
    UASTC,
    ZLIB,
    ZSTANDARD,
    etc1s_file,
    ktx2_file,
    plain_file,
    uastc_file,
)

import burnish as bn

# Values of VkFormat.
R8, RG8, RGBA8, RGBA8_SRGB, RGBA16, RGB32F, RGBA32F = 9, 16, 37, 43, 91, 106, 109

TEXELS = np.random.default_rng(0).integers(0, 256, (3, 5, 4), dtype=np.uint8)


def pixels_of(file):
    return bn.Texture.load(file).pixels


def transcoded(file):
    return opengl_basisu.open(file).transcode("rgba8").data


def swizzled(rgba, letters, one=255):
    zeros = np.zeros_like(rgba[..., :1])
    return np.dstack([rgba, zeros, zeros + one])[..., ["rgba01".index(letter) for letter in letters]]


def patched(file, offset, layout, *values):
    file = bytearray(file)
    struct.pack_into(layout, file, offset, *values)
    return bytes(file)


@pytest.mark.parametrize(
    ("vk_formats", "dtype", "channels", "letters"),
    [
        ((9, 15), "uint8", 1, "rrr1"),
        ((16, 22), "uint8", 2, "rg01"),
        ((23, 29), "uint8", 3, "rgb1"),
        ((30, 36), "uint8", 3, "bgr1"),
        ((37, 43, 51, 57), "uint8", 4, "rgba"),
        ((44, 50), "uint8", 4, "bgra"),
        *[
            ((first + step * i,), dtype, i + 1, letters)
            for first, step, dtype in [(70, 7, "uint16"), (76, 7, "float16"), (100, 3, "float32")]
            for i, letters in enumerate(["rrr1", "rg01", "rgb1", "rgba"])
        ],
    ],
)
def test_plain_formats(vk_formats, dtype, channels, letters):
    is_float = dtype.startswith("float")
    one = 1 if is_float else np.iinfo(dtype).max
    texels = np.random.default_rng(0).uniform(*((-9, 9) if is_float else (0, one)), (3, 5, 4)).astype(dtype)
    expected = swizzled(texels, letters, one).astype("float32" if is_float else dtype)
    for vk_format in vk_formats:
        pixels = pixels_of(plain_file(texels[..., :channels], vk_format))
        np.testing.assert_array_equal(pixels, expected, strict=True)


def test_packed_floats():
    # Red is 2^0 * 1.5, green 2^2 * (1 + 1/64), and blue the smallest denormal.
    b10g11r11 = (15 << 6 | 32) | (17 << 6 | 1) << 11 | 1 << 22
    assert pixels_of(plain_file(np.uint32([[b10g11r11]]), 122)).tolist() == [[[1.5, 4.0625, 2**-19, 1]]]
    e5b9g9r9 = 1 | 256 << 9 | 511 << 18 | 22 << 27
    assert pixels_of(plain_file(np.uint32([[e5b9g9r9]]), 123)).tolist() == [[[0.25, 64, 127.75, 1]]]


@pytest.mark.parametrize("scheme", [NONE, ZSTANDARD, ZLIB])
def test_images_of_several_bands_with_each_supercompression(scheme):
    texels = np.random.default_rng(0).integers(0, 256, (501, 603, 4), dtype=np.uint8)
    np.testing.assert_array_equal(pixels_of(plain_file(texels, RGBA8, scheme=scheme)), texels)
    expected = transcoded(uastc_file((603, 501)))
    np.testing.assert_array_equal(pixels_of(uastc_file((603, 501), scheme=scheme)), expected)


@pytest.mark.parametrize("srgb", [False, True])
@pytest.mark.parametrize("mode", range(19))
def test_each_uastc_mode_decodes_as_binomial_has_it(mode, srgb):
    file = uastc_file((128, 128), [mode], srgb=srgb)
    np.testing.assert_array_equal(pixels_of(file), transcoded(file))


@pytest.mark.parametrize(
    "options",
    [
        {"size": (1, 1)},
        {"size": (37, 22), "entries": 1, "history": 1},
        {"size": (64, 64), "raw": True},
        {"size": (64, 64), "grey": True, "history": 64},
        {"size": (200, 200), "entries": 1500},
        {"size": (603, 301), "channels": (0, 15)},
    ],
    ids=str,
)
def test_etc1s_decodes_as_binomial_has_it(options):
    file = etc1s_file(**options)
    np.testing.assert_array_equal(pixels_of(file), transcoded(file))


@pytest.mark.parametrize(
    ("write", "channels", "letters"),
    [
        (etc1s_file, (3,), "r001"),
        (etc1s_file, (3, 4), "ra01"),
        (uastc_file, (4,), "r001"),
        (uastc_file, (5,), "ra01"),
        (uastc_file, (6,), "rg01"),
    ],
)
def test_one_channel_is_grey_and_two_are_a_normal_unless_a_swizzle_says_otherwise(write, channels, letters):
    file = write((20, 16), channels=channels)
    sampled = swizzled(transcoded(file), letters)
    np.testing.assert_array_equal(pixels_of(write((20, 16), channels=channels, KTXswizzle="rgba")), sampled)
    if letters == "r001":
        np.testing.assert_array_equal(pixels_of(file), swizzled(sampled, "rrr1"))
    else:
        z = np.sqrt(np.maximum(1 - np.sum((sampled[..., :2] / 127.5 - 1) ** 2, axis=-1), 0))
        np.testing.assert_array_equal(pixels_of(file)[..., [0, 1, 3]], sampled[..., [0, 1, 3]])
        np.testing.assert_allclose(pixels_of(file)[..., 2], 127.5 * (z + 1), atol=0.51)


def test_public_files_decode_as_binomial_has_them(assets):
    paths = [path for path in assets.glob("formats/**/*.ktx2") if path.read_bytes()[12:16] == bytes(4)]
    assert len(paths) >= 7
    for path in paths:
        assert np.array_equal(pixels_of(path), transcoded(path)), path


def test_the_largest_of_several_levels_is_read(assets):
    file = (assets / "formats/ktx2-small/2d_rgba8.ktx2").read_bytes()
    assert pixels_of(file).tobytes() == file[-40 * 40 * 4 :]  # Levels are stored from the smallest.


@pytest.mark.parametrize(("orientation", "axes"), [("rd", ()), ("ru", 0), ("ld", 1), ("lu", (0, 1))])
def test_orientation(orientation, axes):
    for texels, vk_format in (TEXELS, RGBA8), (np.float32(TEXELS), RGBA32F):
        file = plain_file(texels, vk_format, KTXorientation=orientation, KTXorientationX="no", A="b")
        np.testing.assert_array_equal(pixels_of(file), np.flip(texels, axes))
    file = uastc_file((10, 7), KTXorientation=orientation)
    np.testing.assert_array_equal(pixels_of(file), np.flip(transcoded(file), axes))


@pytest.mark.parametrize("letters", ["abgr", "rrrg", "0a1b"])
def test_swizzle(letters):
    for channels, vk_format, sampled in (4, RGBA8, "rgba"), (2, RG8, "rg01"), (1, R8, "r001"):
        file = plain_file(TEXELS[..., :channels], vk_format, KTXswizzle=letters)
        np.testing.assert_array_equal(pixels_of(file), swizzled(swizzled(TEXELS, sampled), letters))


@pytest.mark.parametrize(
    ("stored", "vk_format", "straight"),
    [
        (np.uint8([10, 51, 99, 51]), RGBA8, [50, 255, 255, 51]),
        (np.uint8([1, 2, 3, 0]), RGBA8, [1, 2, 3, 0]),
        (np.uint8([137, 0, 188, 128]), RGBA8_SRGB, [187, 0, 255, 128]),  # 137 is 0.2502 in linear light.
        (np.uint16([100, 0, 13107, 13107]), RGBA16, [500, 0, 65535, 13107]),
        (np.float32([1, 2, 0.125, 0.25]), RGBA32F, [4, 8, 0.5, 0.25]),
    ],
)
def test_premultiplied_alpha_is_undone(stored, vk_format, straight):
    file = plain_file(stored[None, None], vk_format, premultiplied=True, srgb=vk_format == RGBA8_SRGB)
    assert pixels_of(file).tolist() == [[straight]]


@pytest.mark.parametrize("options", [{"size": (5, 0)}, {"size": (5, 1), "layers": 1}], ids=str)
def test_a_1d_texture_and_an_array_of_one_are_images(options):
    np.testing.assert_array_equal(
        pixels_of(ktx2_file(TEXELS[0].tobytes(), vk_format=RGBA8, **options)), TEXELS[:1]
    )


def test_an_environment_keeps_its_floats(renderer, tmp_path):
    (tmp_path / "sky.ktx2").write_bytes(
        plain_file(np.full((4, 8, 3), 7, np.float32), RGB32F, scheme=ZSTANDARD)
    )
    scene = scene_of(environment=bn.Environment.load(tmp_path / "sky.ktx2"), background="environment")
    assert radiance(renderer, scene, camera=bn.Camera.perspective(60))[4, 4, 0] == pytest.approx(7, abs=1e-2)


def block_file(bits):
    return ktx2_file(bits.to_bytes(16, "little"), (4, 4), model=UASTC)


ETC1S_FILE = etc1s_file((20, 16))
(GLOBAL_DATA,) = struct.unpack_from("<Q", ETC1S_FILE, 64)

REFUSALS = [
    (plain_file(TEXELS, RGBA8, faces=6), "is a cube map"),
    (plain_file(TEXELS, RGBA8, depth=2), "is a 3D texture"),
    (plain_file(TEXELS, RGBA8, layers=2), "is an array texture"),
    (plain_file(TEXELS, RGBA8, layers=2, KTXanimData="\0" * 11), "is a video"),
    (plain_file(TEXELS, 145, model=134), "BC7, is not supported"),
    (plain_file(TEXELS, 143, model=133), "BC6H, is not supported"),
    (plain_file(TEXELS, 157, model=162), "ASTC, is not supported"),
    (plain_file(TEXELS, 1000066000, model=167), "UASTC HDR, is not supported"),
    (plain_file(TEXELS, 41), "VkFormat 41, is not supported"),
    (plain_file(TEXELS, RGBA8, scheme=0x10000), "scheme, 65536, is not supported"),
    (plain_file(TEXELS, RGBA8, scheme=BASIS_LZ), "one of ETC1S and BasisLZ"),
    (plain_file(TEXELS, 0, model=ETC1S), "one of ETC1S and BasisLZ"),
    (plain_file(TEXELS, RGBA8, KTXswizzle="rgbx"), "KTXswizzle"),
    (ktx2_file(b"", (0, 1), RGBA8), "width is 0"),
    (ktx2_file(b"", (2**32 - 1, 1), RGBA8), "past the limit"),
    (ktx2_file(b"", (1, 16385), RGBA8), "past the limit"),
    (ktx2_file(bytes(16), (16384, 16384), model=UASTC), "need 268435456 bytes, and it has 16"),
    (ktx2_file(bytes(16), (64, 64), model=UASTC, scheme=ZSTANDARD), "need 4096 bytes, and it has 16"),
    (ktx2_file(bytes(10**6), (1, 1), RGBA8, scheme=ZSTANDARD), "Zstandard says"),
    (ktx2_file(bytes(10**6), (1, 1), RGBA8, scheme=ZLIB), "zlib says"),
    (patched(plain_file(TEXELS, RGBA8), 80, "<Q", 2**64 - 1), "cut short"),
    (block_file(0x45), "reserved mode"),
    (block_file(0x1D | 30 << 20), "unknown partition"),
    (patched(ETC1S_FILE, GLOBAL_DATA, "<H", 0), "codebook is empty"),
    (patched(ETC1S_FILE, GLOBAL_DATA, "<H", 1), "endpoint lies outside the codebook"),
    (patched(ETC1S_FILE, GLOBAL_DATA, "<H", 65535), "ends early"),
    (patched(ETC1S_FILE, GLOBAL_DATA + 2, "<H", 1), "selector lies outside the history"),
    (patched(ETC1S_FILE, GLOBAL_DATA + 20, "<I", 2), "P-frame"),
    (patched(ETC1S_FILE, GLOBAL_DATA + 28, "<I", 3), "ends early"),
]


@pytest.mark.parametrize(("file", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_a_refusal_names_its_cause(file, cause):
    with pytest.raises(bn.LoadError, match=cause):
        bn.Texture.load(file)


@pytest.mark.parametrize(
    "file",
    [ETC1S_FILE, uastc_file((20, 16), scheme=ZSTANDARD), plain_file(TEXELS, RGBA8, KTXorientation="ru")],
    ids=["ETC1S", "UASTC", "plain"],
)
def test_a_short_file_is_refused_and_a_damaged_one_is_harmless(file):
    for length in range(12, len(file)):
        with pytest.raises(bn.LoadError, match="cut short"):
            bn.Texture.load(file[:length])
    rng = random.Random(1)
    for offset in range(len(file)):
        with contextlib.suppress(bn.LoadError):
            bn.Texture.load(patched(file, offset, "B", rng.randrange(256)))


@pytest.mark.parametrize("comment", ["", "x" * 5000], ids=["short header", "long header"])
def test_a_models_limits_hold_before_decoding(comment):
    file = GltfFile()
    file.paint(data_uri(ktx2_file(b"", (1024, 1024), RGBA32F, scheme=ZSTANDARD, comment=comment)))
    with pytest.raises(bn.LoadError, match="image_side"):
        file.load(limits=bn.Limits(image_side=1023))
    with pytest.raises(bn.LoadError, match="decoded_bytes"):
        file.load(limits=bn.Limits(decoded_bytes=16 * 1024 * 1024))
