"""Views from all round a sphere, normalising, and transforms.json."""

import json

import numpy as np
import OpenEXR
import pytest
from gltf_file import GltfFile
from helpers import difference, matte, pixels, run

import burnish as bn


def crate(position=(9, -4, 20)):
    return bn.Node(mesh=bn.Mesh.box((4, 1, 2)), position=position)


def surface_points(frame):
    return frame.position[frame.id > 0]


def test_views_cover_the_sphere_from_one_distance_and_hold_the_whole_model(tmp_path):
    bn.save(bn.Node(mesh=bn.Mesh.sphere(3), position=(9, 9, 9)), tmp_path / "a.glb")
    (entry,) = bn.render_files(tmp_path / "a.glb", tmp_path / "out", views=40, size=(40, 60), margin=0.1)
    poses = np.array([camera["pose"] for camera in entry["cameras"]])
    eyes = poses[:, :3, 3] - 9
    np.testing.assert_allclose(eyes, poses[:, :3, 2] * np.linalg.norm(eyes[0]), atol=1e-3)
    probes = np.random.default_rng(0).normal(size=(1000, 3))
    nearest = (probes @ poses[:, :3, 2].T).max(axis=1) / np.linalg.norm(probes, axis=1)
    assert np.degrees(np.arccos(nearest.min())) < 26  # Forty equal caps would have a radius of 18 degrees.
    for name in entry["files"]:
        assert (pixels(tmp_path / "out" / name)[..., 3] > 127).any(axis=0).sum() == 32


def test_views_hold_an_animation_still():
    file = GltfFile()
    file.material["doubleSided"] = True
    file.animate("translation", [0, 2], [(0, 0, 0), (0, 0, 6)])
    views = bn.render(file.load(), views=4, animation=0, size=16, outputs=("position", "id"))
    np.testing.assert_allclose(surface_points(views)[:, 2], 0, atol=1e-3)


@pytest.mark.parametrize("position", [(9, -4, 20), (6.4e6, 1e6, -2e6)])
def test_normalize_fills_the_unit_cube_and_leaves_the_node(position):
    node = crate(position)
    views = bn.render(node, views=12, normalize=True, size=48, outputs=("position", "id"))
    points = surface_points(views)
    np.testing.assert_allclose(points.max(axis=0), (0.5, 0.125, 0.25), atol=1e-3)
    np.testing.assert_allclose(points.min(axis=0), (-0.5, -0.125, -0.25), atol=1e-3)
    assert set(np.unique(views.id)) == {0, node.id}
    np.testing.assert_array_equal([node.position, node.scale], [position, (1, 1, 1)])


def test_normalize_holds_a_whole_animation():
    file = GltfFile()
    file.animate("translation", [0, 2], [(0, 0, 0), (12, 0, 0)])
    options = {"animation": 0, "frames": 2, "orbit": (0, 0), "size": 128, "outputs": ("position", "id")}
    points = surface_points(bn.render(file.load(), normalize=True, **options))
    np.testing.assert_allclose(np.abs(points).max(axis=0), (0.5, 0.125, 0), atol=0.02)


@pytest.mark.parametrize("from_file", [False, True])
def test_normalize_keeps_the_look_of_lights_and_glass(tmp_path, from_file):
    volume = bn.Volume(thickness=6, attenuation_color=(0.2, 0.6, 0.9), attenuation_distance=5)
    glass = bn.PbrMaterial(roughness=0, transmission=bn.Transmission(factor=1), volume=volume)
    root = bn.Node()
    root.add(bn.Node(mesh=bn.Mesh.box((20, 20, 1)), material=matte()))
    root.add(bn.Node(mesh=bn.Mesh.sphere(5), material=glass, position=(0, 0, 6)))
    root.add(bn.PointLight(intensity=300, range=25, position=(5, 5, 12)))
    bn.save(root, tmp_path / "a.glb")
    subject = tmp_path / "a.glb" if from_file else root
    options = {"size": 48, "environment": None, "exposure": 1}
    normalized = bn.render(subject, normalize=True, **options).color
    assert normalized[..., :3].mean() > 10
    assert difference(normalized, bn.render(subject, **options).color) < 0.2


def test_normalize_scales_the_lens_of_a_files_camera():
    file = GltfFile()
    lens = {"xmag": 2, "ymag": 2, "znear": 4, "zfar": 6}
    file["cameras"] = [{"type": "orthographic", "orthographic": lens}]
    file["scenes"][0]["nodes"].append(file.add("nodes", {"camera": 0, "translation": [0, 0, 5]}))
    depth = bn.render(file.load(), 0, 16, normalize=True, outputs="depth").depth
    np.testing.assert_allclose(depth[depth > 0], [2.5] * 64, rtol=1e-4)


def test_each_model_has_a_transforms_json_that_projects_its_positions(tmp_path):
    (tmp_path / "in").mkdir()
    bn.save(crate(), tmp_path / "in" / "a.glb")
    bn.save(bn.Node(mesh=bn.Mesh.sphere(7)), tmp_path / "in" / "b.glb")
    flags = ["--views", "5", "--normalize", "--nerf", "--size", "30x20", "--outputs", "color,position"]
    assert run("render", tmp_path / "in", "-o", tmp_path / "out", *flags).returncode == 0
    for folder in tmp_path / "out" / "a", tmp_path / "out" / "b":
        data = json.loads((folder / "transforms.json").read_text())
        assert [frame["file_path"] for frame in data["frames"]] == [f"view_{i:03}.png" for i in range(5)]
        assert (data["w"], data["h"]) == (30, 20)
        assert data["fl_x"] == pytest.approx(15 / np.tan(data["camera_angle_x"] / 2))
        for i, frame in enumerate(data["frames"]):
            with OpenEXR.File(str(folder / f"view_{i:03}.position.exr")) as file:
                position = file.channels()["RGB"].pixels.copy()
            rows, columns = np.nonzero(position.any(axis=-1))
            assert len(rows) > 10
            assert np.abs(position).max() < 0.501
            x, y, z, _ = np.linalg.inv(frame["transform_matrix"]) @ [*position[rows, columns].T, rows * 0 + 1]
            np.testing.assert_allclose(data["cx"] + data["fl_x"] * x / -z, columns + 0.5, atol=0.02)
            np.testing.assert_allclose(data["cy"] - data["fl_y"] * y / -z, rows + 0.5, atol=0.02)


def test_a_set_is_resumed_with_its_transforms_json(tmp_path):
    bn.save(crate(), tmp_path / "a.glb")

    def draw(**options):
        return bn.render_files(tmp_path / "a.glb", tmp_path / "out", views=2, nerf=True, size=8, **options)[0]

    first = draw()
    assert first["files"] == ["a/view_000.png", "a/view_001.png", "a/transforms.json"]
    assert draw() == first
    (tmp_path / "out" / "a" / "transforms.json").unlink()
    assert draw()["status"] == "done"
    assert (tmp_path / "out" / "a" / "transforms.json").exists()
    assert draw(normalize=True)["cameras"] != first["cameras"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"views": -1}, "negative"),
        ({"views": 2, "turntable": 2}, "cannot go with turntable"),
        ({"views": 2, "orbit": (0, 0)}, "its own cameras"),
        ({"nerf": True}, "needs views"),
        ({"nerf": True, "views": 2, "format": "webp"}, "a file for each frame"),
        ({"nerf": True, "views": 2, "outputs": "depth"}, "needs color"),
    ],
)
def test_contradictions_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        bn.render_files(tmp_path / "a.glb", tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_nerf_refuses_an_orthographic_camera(tmp_path):
    bn.save(crate(), tmp_path / "a.glb")
    options = {"nerf": True, "turntable": 2, "camera": bn.Camera.orthographic(5), "size": 8}
    assert "perspective" in bn.render_files(tmp_path / "a.glb", tmp_path / "out", **options)[0]["error"]
