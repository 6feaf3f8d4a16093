"""Writes small glTF files by hand, with no help from Burnish."""

import base64
import io
import json
import os
import struct
import subprocess

import numpy as np
from helpers import ROOT
from PIL import Image

import burnish as bn

COMPONENT_TYPES = {
    "int8": 5120,
    "uint8": 5121,
    "int16": 5122,
    "uint16": 5123,
    "uint32": 5125,
    "float32": 5126,
}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
CORNERS = np.array([(-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)], dtype=np.float32)
UVS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], dtype=np.float32)


def encode(pixels, kind="PNG", **options):
    file = io.BytesIO()
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(np.uint8(pixels))).save(
        file, kind, **options
    )
    return file.getvalue()


def data_uri(data, media_type="application/octet-stream"):
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


class GltfFile(dict):
    """The JSON of a file, which starts as one white, unlit square that faces +Z."""

    def __init__(self):
        super().__init__(asset={"version": "2.0"}, scene=0, scenes=[{"nodes": [0]}], nodes=[{"mesh": 0}])
        self.binary = bytearray()
        self.material = {"extensions": {"KHR_materials_unlit": {}}, "pbrMetallicRoughness": {}}
        self.attributes = {"POSITION": self.accessor(CORNERS), "TEXCOORD_0": self.accessor(UVS)}
        indices = self.accessor([0, 1, 2, 0, 2, 3], np.uint16)
        self.primitive = {"attributes": self.attributes, "indices": indices, "material": 0}
        self.update(materials=[self.material], meshes=[{"primitives": [self.primitive]}])

    def add(self, array, element):
        self.setdefault(array, []).append(element)
        return len(self[array]) - 1

    def view(self, data, **fields):
        index = self.add(
            "bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data), **fields}
        )
        self.binary += data + bytes(-len(data) % 4)
        return index

    def accessor(self, values, dtype=np.float32, **fields):
        values = np.asarray(values, dtype=dtype)
        return self.add(
            "accessors",
            {
                "bufferView": self.view(values.tobytes()),
                "componentType": COMPONENT_TYPES[values.dtype.name],
                "count": len(values),
                "type": TYPES[values[0].size],
                **fields,
            },
        )

    def texture(self, uri):
        """Returns a textureInfo, with nearest filtering."""
        sampler = self.add("samplers", {"magFilter": 9728, "minFilter": 9728})
        return {
            "index": self.add("textures", {"source": self.add("images", {"uri": uri}), "sampler": sampler})
        }

    def paint(self, uri):
        self.material["pbrMetallicRoughness"]["baseColorTexture"] = self.texture(uri)

    def animate(self, target, times, values, interpolation="LINEAR", dtype=np.float32, name="", **fields):
        """`target` is a path of node 0, or a JSON pointer."""
        pointer = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": target}}}
        channel = {"sampler": 0, "target": pointer if target.startswith("/") else {"node": 0, "path": target}}
        output = self.accessor(values, dtype, **fields)
        sampler = {"input": self.accessor(times), "output": output, "interpolation": interpolation}
        self.add("animations", {"name": name, "channels": [channel], "samplers": [sampler]})

    def text(self, uri=None):
        buffer = {"byteLength": len(self.binary), "uri": uri or data_uri(self.binary)}
        return json.dumps({"buffers": [buffer], **self}).encode()

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.binary)}], **self}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(self.binary), b"BIN")
            + self.binary
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def load(self, **options):
        return bn.load(self.glb(), **options)


def leaves(model):
    return [node for node in model.walk() if node.mesh]


def json_of(path):
    content = path.read_bytes()
    return json.loads(
        content[20 : 20 + struct.unpack_from("<I", content, 12)[0]]
        if content.startswith(b"glTF")
        else content
    )


def validator_errors(*paths):
    environment = {**os.environ, "NODE_PATH": str(ROOT / "build" / "validator" / "node_modules")}
    return json.loads(
        subprocess.check_output(["node", ROOT / "tests" / "python" / "validate.js", *paths], env=environment)
    )


def rich_file():
    """Small, with a map, a skin, a morph target, a variant, a camera, a light and animations."""
    file = GltfFile()
    file.paint(data_uri(encode([[(255, 0, 0), (0, 255, 0)]]), "image/png"))
    file.attributes["JOINTS_0"] = file.accessor([(0, 0, 0, 0)] * 4, np.uint8)
    file.attributes["WEIGHTS_0"] = file.accessor([(1, 0, 0, 0)] * 4)
    file.primitive["targets"] = [{"POSITION": file.accessor(-0.5 * CORNERS)}]
    file["nodes"] = [
        {"mesh": 0, "skin": 0, "children": [1, 2]},
        {"name": "joint"},
        {"camera": 0, "translation": [0, 0, 4], "extensions": {"KHR_lights_punctual": {"light": 0}}},
    ]
    file.update(
        skins=[{"joints": [1]}], cameras=[{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}]
    )
    file["extensions"] = {
        "KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]},
        "KHR_materials_variants": {"variants": [{"name": "coated"}]},
    }
    coated = file.add("materials", {"extensions": {"KHR_materials_clearcoat": {"clearcoatFactor": 1}}})
    file.primitive["extensions"] = {
        "KHR_materials_variants": {"mappings": [{"material": coated, "variants": [0]}]}
    }
    colors = "/materials/0/pbrMetallicRoughness/baseColor"
    file.animate("weights", [0, 1], [0, 1])
    file.animate("/nodes/1/translation", [0, 1], [(0, 0, 0), (1, 0, 0)])
    file.animate(colors + "Factor", [0, 1], [(1, 1, 1, 1), (0, 0, 1, 1)])
    file.animate(colors + "Texture/extensions/KHR_texture_transform/offset", [0, 1], [(0, 0), (1, 0)])
    file.animate("/extensions/KHR_lights_punctual/lights/0/intensity", [0, 1], [1, 9])
    return file
