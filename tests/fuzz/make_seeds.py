"""Writes small, valid files for the fuzzers to start from, into one folder for each reader."""

import io
import shutil
import struct
import sys
from pathlib import Path

import numpy as np
import OpenEXR
from PIL import Image

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "python"))

from gltf_file import GltfFile, rich_file  # noqa: E402
from ktx2_file import ZLIB, ZSTANDARD, etc1s_file, plain_file, uastc_file  # noqa: E402


def instanced_and_sparse():
    file = GltfFile()
    sparse = {
        "count": 1,
        "indices": {"bufferView": file.view(b"\1"), "componentType": 5121},
        "values": {"bufferView": file.view(bytes(12))},
    }
    places = file.accessor([(0, 0, 0), (3, 0, 0)], sparse=sparse)
    file["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}}
    file.attributes["COLOR_0"] = file.accessor([(255, 0, 0, 9)] * 4, "uint8", normalized=True)
    file.animate("rotation", [0, 1], [(0, 0, 0, 1)] * 6, "CUBICSPLINE")
    return file


def dds_files():
    for mode in "RGBA", "RGB", "LA":
        file = io.BytesIO()
        Image.linear_gradient("L").resize((5, 6)).convert(mode).save(file, "DDS")
        yield mode, file.getvalue()
    header = bytearray(file.getvalue()[:128])
    for code in b"DXT1", b"DXT3", b"DXT5", b"ATI1", b"ATI2", b"DX10":
        header[80:88] = struct.pack("<I4s", 4, code)
        yield code.decode(), header + struct.pack("<5I", 71, 3, 0, 1, 0) + bytes(range(64))


def ktx2_files():
    texels = np.arange(24).reshape(2, 3, 4)
    yield "etc1s", etc1s_file((45, 30), entries=9)
    yield "etc1s-alpha", etc1s_file((9, 6), (0, 15), entries=3, raw=True, premultiplied=True, srgb=True)
    yield "etc1s-rg", etc1s_file((9, 6), (3, 4), entries=3, grey=True)
    yield "uastc", uastc_file((19, 14), KTXorientation="lu")
    yield "uastc-zstd", uastc_file((5, 3), channels=(6,), scheme=ZSTANDARD)
    yield "bgra8", plain_file(np.uint8(texels), 44, KTXswizzle="a1r0")
    yield "rgba16-zlib", plain_file(np.uint16(texels), 91, scheme=ZLIB, premultiplied=True)
    yield "rgba16f", plain_file(np.float16(texels / 24), 97, premultiplied=True)
    yield "e5b9g9r9", plain_file(np.uint32(texels[..., 0]), 123)


def main(folder):
    seeds = {f"dds/{name}.dds": data for name, data in dds_files()}
    seeds |= {f"ktx2/{name}.ktx2": data for name, data in ktx2_files()}
    seeds |= {
        "gltf/rich.glb": rich_file().glb(),
        "gltf/rich.gltf": rich_file().text(),
        "gltf/sparse.gltf": instanced_and_sparse().text(),
    }
    for name in "dds", "exr", "gltf", "ktx2", "material":
        (folder / name).mkdir(parents=True, exist_ok=True)
    for name, data in seeds.items():
        (folder / name).write_bytes(data)
    pixels = np.arange(72, dtype=np.float16).reshape(4, 6, 3)
    OpenEXR.File({"compression": OpenEXR.ZIP_COMPRESSION}, {"RGB": pixels}).write(str(folder / "exr/zip.exr"))
    shutil.copy(TESTS / "data" / "material-version-1.json", folder / "material")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
