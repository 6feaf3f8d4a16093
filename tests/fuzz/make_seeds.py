"""Writes small, valid files for the fuzzers to start from, into one folder for each reader."""

import io
import shutil
import struct
import sys
from pathlib import Path

from PIL import Image

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "python"))

from gltf_file import GltfFile, rich_file  # noqa: E402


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


def main(folder):
    seeds = {f"dds/{name}.dds": data for name, data in dds_files()}
    seeds |= {
        "gltf/rich.glb": rich_file().glb(),
        "gltf/rich.gltf": rich_file().text(),
        "gltf/sparse.gltf": instanced_and_sparse().text(),
    }
    for name in "dds", "gltf", "material":
        (folder / name).mkdir(parents=True, exist_ok=True)
    for name, data in seeds.items():
        (folder / name).write_bytes(data)
    shutil.copy(TESTS / "data" / "material-version-1.json", folder / "material")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
