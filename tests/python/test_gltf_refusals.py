"""A broken file gives a `LoadError` that names the file and the faulty element."""

import copy
import json
import os
import random
import warnings
import zlib

import numpy as np
import pytest
from gltf_file import GltfFile, data_uri, encode, leaves
from helpers import color, scene_of
from past_limits import LIMIT_OF, png_claiming, refusal_of

import burnish as bn


def skinned(file, joints):
    file.attributes.update(
        JOINTS_0=file.accessor([joints] * 4, np.uint8), WEIGHTS_0=file.accessor([(1, 0, 0, 0)] * 4)
    )
    file["nodes"][0]["skin"] = file.add("skins", {"joints": [0]})


def sparse_past_the_end(file):
    indices = file["accessors"][file.accessor([4], np.uint8)]
    file["accessors"][0]["sparse"] = {"count": 1, "indices": indices, "values": {"bufferView": 0}}


def meshopt(file, **fields):
    compressed = {"buffer": 0, "byteLength": 48, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES", **fields}
    file["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": compressed}


FAULTS = {
    r"glTF 1\.0": lambda file: file["asset"].update(version="1.0"),
    r"needs glTF 2\.1": lambda file: file["asset"].update(minVersion="2.1"),
    "no 'asset'": lambda file: file.pop("asset"),
    "requires ACME_sparkle": lambda file: file.update(extensionsRequired=["ACME_sparkle"]),
    r"bufferViews\[0\] ends at": lambda file: file["bufferViews"][0].update(byteLength=999),
    r"bufferViews\[0\].byteOffset must be at least 0": lambda file: file["bufferViews"][0].update(
        byteOffset=-4
    ),
    r"accessors\[0\] ends at": lambda file: file["accessors"][0].update(byteOffset=4),
    r"accessors\[0\] has elements of 12 bytes": lambda file: file["bufferViews"][0].update(byteStride=4),
    r"accessors\[0\].count must be a whole number": lambda file: file["accessors"][0].update(count=3.5),
    r"accessors\[0\].componentType": lambda file: file["accessors"][0].update(componentType=1),
    r"accessors\[0\] has the sparse index 4": sparse_past_the_end,
    r"POSITION needs elements of 3": lambda file: file.attributes.update(POSITION=1),
    r"TEXCOORD_0 has 3 elements": lambda file: file["accessors"][1].update(count=3),
    r"primitives\[0\]: its indices hold 4": lambda file: file.primitive.update(
        indices=file.accessor([0, 1, 4], np.uint8)
    ),
    r"indices needs whole numbers": lambda file: file.primitive.update(indices=file.accessor([0, 1, 2])),
    r"primitives\[0\].mode is 7": lambda file: file.primitive.update(mode=7),
    r"primitives\[0\].material is 1": lambda file: file.primitive.update(material=1),
    r"primitives\[0\]: its Draco data is of version 2.1": lambda file: file.primitive.update(
        extensions={"KHR_draco_mesh_compression": {"bufferView": file.view(b"DRACO\2\1\1" + bytes(16))}}
    ),
    r"primitives\[0\]: its Draco data is corrupt": lambda file: file.primitive.update(
        extensions={"KHR_draco_mesh_compression": {"bufferView": 0}}
    ),
    r"bufferViews\[0\]: its meshopt data is corrupt": meshopt,
    "its mode does not allow": lambda file: meshopt(file, filter="QUATERNION"),
    r"materials\[0\].alphaMode is 'GLASS'": lambda file: file.material.update(alphaMode="GLASS"),
    r"nodes\[0\].translation has 2 numbers": lambda file: file["nodes"][0].update(translation=[1, 2]),
    r"nodes\[0\].mesh must be a whole number": lambda file: file["nodes"][0].update(mesh="0"),
    "cycle": lambda file: file["nodes"][0].update(children=[0]),
    r"nodes\[0\] is a child of both": lambda file: file["nodes"].extend([{"children": [0]}] * 2),
    r"uses joint 1, but skins\[0\] has 1": lambda file: skinned(file, (1, 0, 0, 0)),
}


def refusal(path, content, **options):
    path.write_bytes(content)
    with pytest.raises(bn.LoadError, match=path.name) as caught:
        bn.load(path, **options)
    return caught


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_named(tmp_path, words):
    file = GltfFile()
    FAULTS[words](file)
    assert refusal(tmp_path / "model.glb", file.glb()).match(words)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS"),
        (b"<!DOCTYPE html>", "not glTF"),
        (GltfFile().text().decode().encode("utf-16"), "UTF-16"),
        (b'{"asset": {"version": "2.0"},\n oops}', "line 2"),
        (GltfFile().text()[:-30], "cut short"),
        (GltfFile().glb()[:-1], "cut short"),
        (GltfFile().glb()[:10], "cut short"),
        (GltfFile().text(data_uri(b"few")), r"buffers\[0\].*cut short"),
        (GltfFile().text("lost.bin"), "lost.bin.*missing"),
        (GltfFile().text("data:;base64,@@"), "base64"),
        (GltfFile().text("http://127.0.0.1:9/model.bin"), "network"),
        (b'{"extras":' + b"[" * 10**6, "json_depth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_model_says_what_it_is(tmp_path, content, words):
    assert refusal(tmp_path / "model.glb", content).match(words)


@pytest.mark.parametrize("way", ["parent", "encoded", "absolute", "link", "sibling", "image"])
def test_a_model_reads_only_inside_its_folder_or_the_root(tmp_path, way):
    file = GltfFile()
    folder = tmp_path / "model"
    folder.mkdir()
    (tmp_path / "model2").mkdir()
    for name in ("outside.bin", "model2/outside.bin"):
        (tmp_path / name).write_bytes(file.binary)
    (tmp_path / "outside.png").write_bytes(encode(np.zeros((1, 1))))
    (folder / "link.bin").symlink_to(tmp_path / "outside.bin")
    uris = {
        "parent": "../outside.bin",
        "encoded": "%2e%2e%2foutside.bin",
        "absolute": str(tmp_path / "outside.bin"),
        "link": "link.bin",
        "sibling": "../model2/outside.bin",
    }
    if way == "image":
        file.paint("../outside.png")
    assert refusal(folder / "model.gltf", file.text(uris.get(way))).match("--root")
    assert len(leaves(bn.load(folder / "model.gltf", root=tmp_path))) == 1


def test_bytes_read_no_file_without_a_root(tmp_path, monkeypatch):
    file = GltfFile()
    (tmp_path / "data.bin").write_bytes(file.binary)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(bn.LoadError, match="root="):
        bn.load(file.text("data.bin"))
    assert len(leaves(bn.load(memoryview(file.text("data.bin")), root=tmp_path))) == 1


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.bin")
    assert refusal(tmp_path / "model.gltf", GltfFile().text("pipe.bin")).match("not an ordinary file")


@pytest.mark.parametrize(
    ("name", "too_low", "enough"),
    [
        ("vertices", 3, 4),
        ("nodes", 1, 2),
        ("image_side", 299, 300),
        ("json_depth", 3, 9),
        ("decoded_bytes", 360_000, 400_000),
        ("file_bytes", 500, 9000),
    ],
)
def test_each_limit_holds(tmp_path, name, too_low, enough):
    file = GltfFile()
    file.paint(data_uri(encode(np.zeros((300, 300)))))
    assert refusal(tmp_path / "model.glb", file.glb(), limits=bn.Limits(**{name: too_low})).match(
        f"limit of {too_low}"
    )
    assert len(leaves(file.load(limits=bn.Limits(**{name: enough})))) == 1


def many_large_images(file):
    for _ in range(100):
        material = file.add("materials", {"emissiveTexture": file.texture(data_uri(png_claiming(16384)))})
        file["meshes"][0]["primitives"].append({**file.primitive, "material": material})


def zeros(file, kind):
    return file.add("accessors", {"componentType": 5126, "type": kind, "count": 2 * 10**9})


@pytest.mark.parametrize(
    "inflate",
    [
        lambda file: file.paint(data_uri(png_claiming(60000))),
        many_large_images,
        lambda file: file.primitive.update(attributes={"POSITION": zeros(file, "VEC3")}),
        lambda file: file["nodes"][0].update(
            extensions={"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": zeros(file, "VEC3")}}}
        ),
        lambda file: meshopt(file, count=10**10),
    ],
)
def test_a_small_file_cannot_ask_for_all_memory(tmp_path, inflate):
    file = GltfFile()
    inflate(file)
    assert refusal(tmp_path / "model.glb", file.glb()).match("past the limit")


@pytest.mark.parametrize("make", LIMIT_OF)
def test_a_large_file_is_refused_before_it_is_read(make):
    message, _, megabytes = refusal_of(make)
    assert LIMIT_OF[make] in message
    assert megabytes < 200


def test_only_the_roots_nodes_count_as_nodes():
    file = GltfFile()
    file["extras"] = {"nodes": [{}] * 9, 'a"\\': "nodes"}
    file["more_nodes"] = file["nodes_too"] = [{}] * 9
    assert len(leaves(file.load(limits=bn.Limits(nodes=2)))) == 1


def places_in(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_any_value_in_any_place_loads_or_is_refused(renderer):
    file = GltfFile()
    file.paint(data_uri(encode(np.zeros((2, 2)))))
    skinned(file, (0, 0, 0, 0))
    file.primitive["targets"] = [{"POSITION": 0}]
    file.animate("weights", [0, 1], [0, 1])
    file["nodes"][0].update(camera=0, scale=[1, 1, 1], rotation=[0, 0, 0, 1])
    file["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 2}}]
    original = json.loads(file.text())
    rng = random.Random(5)
    outcomes = set()
    for _ in range(3000):
        document = copy.deepcopy(original)
        owner, key = rng.choice(list(places_in(document)))
        owner[key] = rng.choice(
            [None, -1, 0, 1, 2, 3, 0.5, 2**31, 2**64, 1e300, "", "VEC4", [], [0], {}, True]
        )
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", bn.LoadWarning)
                model = bn.load(json.dumps(document).encode())
        except bn.LoadError:
            outcomes.add("refused")
            continue
        color(renderer, scene_of(model.pose(0, 0.5) if model.animations else model), 2)
        outcomes.add("drawn")
    assert outcomes == {"refused", "drawn"}


@pytest.mark.parametrize("lie", ["length", "bomb"])
def test_a_png_cannot_take_more_memory_than_its_size_needs(lie):
    png = encode([[(1, 2, 3)]])
    start = png.index(b"IDAT") - 4
    data = zlib.compress(bytes(50_000_000 if lie == "bomb" else 4))
    chunk = (len(data) if lie == "bomb" else 0x7400_0000).to_bytes(4, "big") + b"IDAT" + data + bytes(4)
    with pytest.raises(bn.LoadError, match=r"memory|IDAT section larger"):  # A newer stb refuses it itself.
        bn.Texture.load(png[:start] + chunk + png[-12:])


def test_an_image_cannot_hide_its_size_behind_a_long_header():
    end = b"\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 10"
    start = (b"#?RADIANCE" + b"\n#a comment" * 500)[: 4096 - len(end)]
    file = GltfFile()
    file.paint(data_uri(start + end + b"00\n" + bytes(8000)))
    with pytest.warns(bn.LoadWarning, match="its size is not"):
        file.load(limits=bn.Limits(image_side=100))


def test_many_images_cannot_each_search_one_large_view():
    file = GltfFile()
    view = file.view(bytes(1_000_000))
    for _ in range(100):
        texture = file.add("textures", {"source": file.add("images", {"bufferView": view})})
        material = file.add("materials", {"emissiveTexture": {"index": texture}})
        file["meshes"][0]["primitives"].append({**file.primitive, "material": material})
    with pytest.raises(bn.LoadError, match="decoded_bytes"):
        file.load(limits=bn.Limits(decoded_bytes=10_000_000))
