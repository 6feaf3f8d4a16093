"""Files that are past the default limits. Run it to see how long each refusal takes, and its memory.

Their bulk is a hole in the file, so they take no disk.
"""

import json
import struct
import tempfile
from pathlib import Path

from gltf_file import GltfFile, encode
from helpers import run_script

GIB = 1 << 30


def write(path, start, size=0):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(max(size, len(start)))
    return path


def write_glb(folder, file, size=3 * GIB):
    """Its binary chunk is lengthened to that size."""
    text = json.dumps({"buffers": [{"byteLength": size}], **file}).encode()
    text += b" " * (-len(text) % 4)
    length = 28 + len(text) + size
    start = (
        struct.pack("<4sIII4s", b"glTF", 2, length, len(text), b"JSON")
        + text
        + struct.pack("<I4s", size, b"BIN")
    )
    return write(folder / "a.glb", start + file.binary, length)


def png_claiming(side):
    png = encode([[0]])
    return png[:16] + struct.pack(">II", side, side) + png[24:]


def one_large_file(folder):
    return write(folder / "a.glb", GltfFile().glb(), 5 * GIB)


def several_large_buffers(folder):
    file = GltfFile()
    file["buffers"] = [
        {"byteLength": GIB, "uri": write(folder / f"{i}.bin", b"", GIB).name} for i in range(5)
    ]
    for index in range(5):
        file.view(b"1234", buffer=index)
    return write(folder / "a.gltf", file.text())


def many_vertices(folder):
    file = GltfFile()
    file["bufferViews"][0]["byteLength"] = 3 * GIB
    file["accessors"][0]["count"] = 200_000_000
    del file.attributes["TEXCOORD_0"]
    return write_glb(folder, file)


def a_wide_image_among_large_data(folder):
    file = GltfFile()
    file.paint("")
    file["images"][0] = {"bufferView": file.view(png_claiming(20000))}
    return write_glb(folder, file)


def many_large_images(folder):
    file = GltfFile()
    for index in range(10):
        image = write(folder / f"{index}.png", png_claiming(16384), GIB // 4)
        material = file.add("materials", {"emissiveTexture": file.texture(image.name)})
        file["meshes"][0]["primitives"].append({**file.primitive, "material": material})
    return write(folder / "a.gltf", file.text())


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def write_draco(folder, method, counts):
    """The accessors tell of one square, and the Draco data of far more. It has empty metadata."""
    file = GltfFile()
    data = b"DRACO" + struct.pack("<4BH", 2, 2, 1, method, 0x8000) + bytes(3) + b"".join(map(varint, counts))
    file.primitive["extensions"] = {"KHR_draco_mesh_compression": {"bufferView": file.view(data + bytes(64))}}
    return write(folder / "a.glb", file.glb())


def many_draco_vertices(folder):
    return write_draco(folder, method=0, counts=(1, 200_000_000))


def many_draco_faces(folder):
    return write_draco(folder, method=1, counts=(0, 50_000, 200_000_000, 0, 200_000_000))


def many_nodes(folder):
    nodes = b'{"name":"a node","mesh":0,"translation":[1.5,2.5,3.5]},' * 2_000_000
    return write(folder / "a.gltf", b'{"asset":{"version":"2.0"},"nodes":[' + nodes + b"{}]}")


def many_values(folder):
    return write(folder / "a.gltf", b'{"extras":[' + b"0," * 135_000_000, 3 * GIB)


def deep_json(folder):
    return write(folder / "a.gltf", b'{"extras":' + b"[" * 300, 3 * GIB)


LIMIT_OF = {
    one_large_file: "4294967296",
    several_large_buffers: "Limits.file_bytes",
    many_vertices: "Limits.vertices",
    a_wide_image_among_large_data: "Limits.image_side",
    many_large_images: "Limits.decoded_bytes",
    many_draco_vertices: "Limits.vertices",
    many_draco_faces: "Limits.decoded_bytes",
    many_nodes: "Limits.nodes",
    many_values: "Limits.decoded_bytes",
    deep_json: "Limits.json_depth",
}


def refusal_of(make):
    """The message, the seconds and the peak megabytes of a process that tries the file."""
    with tempfile.TemporaryDirectory() as folder:
        result = run_script(f"""
            import json, re, time
            start = time.perf_counter()
            try: bn.load({str(make(Path(folder)))!r})
            except bn.LoadError as error:
                seconds = time.perf_counter() - start
                peak = int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
                print(json.dumps([str(error), seconds, peak / 1000]))
        """)
    return json.loads(result.stdout)


if __name__ == "__main__":
    for case in LIMIT_OF:
        print("{:30} {:.3f} s, {:.0f} MB".format(case.__name__, *refusal_of(case)[1:]))
