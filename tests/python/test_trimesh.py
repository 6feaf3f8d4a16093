"""from_trimesh, on files that the tests write."""

import numpy as np
import pytest
import trimesh
from gltf_file import GltfFile, data_uri, encode
from helpers import label, middle, quad, to_linear
from PIL import Image

import burnish as bn

QUARTERS = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]]).repeat(8, 0).repeat(8, 1)


def corners(picture):
    return picture[[2, 2, 6, 6], [2, 6, 2, 6]]


def test_an_obj_keeps_its_map_the_right_way_up(renderer, tmp_path):
    Image.fromarray(QUARTERS).save(tmp_path / "map.png")
    (tmp_path / "a.mtl").write_text("newmtl paint\nNs 0\nmap_Kd map.png\n")
    lines = [
        "mtllib a.mtl",
        "usemtl paint",
        *(f"v {x} {y} 0\nvt {x > 0:d} {y > 0:d}" for x, y, _ in quad().positions),
    ]
    (tmp_path / "a.obj").write_text("\n".join([*lines, "f 1/1 2/2 3/3 4/4\n"]))
    node = bn.from_trimesh(trimesh.load(tmp_path / "a.obj"))
    np.testing.assert_allclose(
        corners(label(renderer, node, "base_color")), QUARTERS[::8, ::8].reshape(4, 3) / 255, atol=1e-3
    )
    assert (node.material.name, node.material.metallic) == ("paint", 0)


def test_an_stl_keeps_its_edges(renderer, tmp_path):
    trimesh.creation.box((2, 2, 2)).export(tmp_path / "a.stl")
    normals = label(renderer, bn.from_trimesh(trimesh.load(tmp_path / "a.stl")), "normal")
    np.testing.assert_allclose(normals - (0, 0, 1), 0, atol=1e-5)


@pytest.mark.parametrize("colored", ["vertex_colors", "face_colors"])
def test_a_ply_keeps_its_colours(renderer, tmp_path, colored):
    trimesh.Trimesh(quad().positions, quad().indices, **{colored: (200, 100, 50)}).export(tmp_path / "a.ply")
    seen = label(renderer, bn.from_trimesh(trimesh.load(tmp_path / "a.ply")), "base_color")
    assert middle(seen) == pytest.approx(to_linear(np.divide((200, 100, 50), 255)), abs=1e-5)


def test_a_scene_draws_as_its_gltf_does(renderer, tmp_path):
    file = GltfFile()
    del file.material["extensions"]
    file.paint(data_uri(encode(QUARTERS), "image/png"))
    file.material["pbrMetallicRoughness"].update(baseColorFactor=[1, 0.6, 0.2, 1], roughnessFactor=0.3)
    file.material["emissiveFactor"] = [0.1, 0, 0]
    file["nodes"] = [
        {"name": "top", "scale": [0.5] * 3, "children": [1, 2]},
        *({"mesh": 0, "translation": [x, 0, 0]} for x in (-1, 1)),
    ]
    (tmp_path / "a.glb").write_bytes(file.glb())
    converted = bn.from_trimesh(trimesh.load(tmp_path / "a.glb"))
    for output in "base_color", "roughness", "metallic", "emission":
        np.testing.assert_allclose(
            label(renderer, converted, output, 4), label(renderer, file.load(), output, 4), atol=2e-3
        )
    assert len({node.mesh for node in converted.find("top").walk()} - {None}) == 1


def test_points_convert_and_other_things_are_refused():
    assert bn.from_trimesh(trimesh.PointCloud([(1, 2, 3)])).mesh.mode == bn.PrimitiveMode.POINTS
    with pytest.raises(TypeError, match="not a str"):
        bn.from_trimesh("a.obj")
