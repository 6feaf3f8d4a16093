"""Optical flow, against motion that is computed in NumPy."""

import struct

import cv2
import numpy as np
import pytest
from gltf_file import CORNERS, GltfFile, json_of, leaves
from helpers import front_camera, grid, quad, scene_of, unlit
from scipy.spatial.transform import Rotation

import burnish as bn

FLOW = ("flow", "flow_visible", "position", "id")


def pinhole_pixels(camera, points, size):
    seen = points @ camera.opencv_extrinsics()[:3, :3].T.astype(float) + camera.opencv_extrinsics()[:3, 3]
    pixels = seen @ camera.intrinsics(size).T
    return pixels[..., :2] / pixels[..., 2:]


def centres(size):
    return np.dstack(np.meshgrid(np.arange(size), np.arange(size)))


class Fox:
    """Skins the file's vertices by the glTF specification, at one of the key frames of its run."""

    def __init__(self, path):
        self.json, content = json_of(path), path.read_bytes()
        self.binary = content[28 + struct.unpack_from("<I", content, 12)[0] :]
        self.run = next(each for each in self.json["animations"] if each["name"] == "Run")
        self.times = self.read(self.run["samplers"][0]["input"])[:, 0]

    def read(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        dtype = np.dtype({5123: "<u2", 5126: "<f4"}[accessor["componentType"]])
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        offset = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = (view.get("byteStride", width * dtype.itemsize), dtype.itemsize)
        return np.ndarray((accessor["count"], width), dtype, self.binary, offset, strides)

    def world_matrix(self, index, key):
        node = dict(self.json["nodes"][index])
        for channel in self.run["channels"]:
            if channel["target"]["node"] == index:
                node[channel["target"]["path"]] = self.read(
                    self.run["samplers"][channel["sampler"]]["output"]
                )[key]
        matrix = np.eye(4)
        matrix[:3, :3] = Rotation.from_quat(np.array(node.get("rotation", (0, 0, 0, 1)), float)).as_matrix()
        matrix[:3, 3] = node.get("translation", 0)
        parents = [i for i, other in enumerate(self.json["nodes"]) if index in other.get("children", [])]
        return self.world_matrix(parents[0], key) @ matrix if parents else matrix

    def triangles(self, key):
        skin, attributes = self.json["skins"][0], self.json["meshes"][0]["primitives"][0]["attributes"]
        binds = self.read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        joints = np.array([self.world_matrix(joint, key) for joint in skin["joints"]]) @ binds
        rest, numbers, weights = (
            self.read(attributes[name]) for name in ("POSITION", "JOINTS_0", "WEIGHTS_0")
        )
        blended = np.einsum("vj,vjab->vab", weights, joints[numbers])
        return (np.einsum("vab,vb->va", blended[:, :3, :3], rest) + blended[:, :3, 3]).reshape(-1, 3, 3)


def test_the_running_fox_flows_as_numpy_skins_it(renderer, assets):
    path, size = assets / "khronos/Fox/Fox.glb", 400
    fox, scene = Fox(path), bn.Scene()
    model = scene.add(bn.load(path))
    here, there = (bn.Camera.perspective().orbit((0, 35, -5), azimuth, 15, 220) for azimuth in (60, 64))
    outputs = (*FLOW, "triangle", "base_color")
    model.pose("Run", fox.times[5])
    later, picture = renderer.snapshot(scene, there), renderer.render(scene, there, size, outputs=outputs[2:])
    model.pose("Run", fox.times[3])
    frame = renderer.render(scene, here, size, outputs=outputs, flow_to=later)

    drawn = frame.id > 0
    before, after = (fox.triangles(key)[frame.triangle[drawn]] for key in (3, 5))
    edges = (before[:, 1:] - before[:, :1]).transpose(0, 2, 1)
    weights = np.linalg.pinv(edges) @ (frame.position[drawn] - before[:, 0])[..., None]
    moved = after[:, 0] + ((after[:, 1:] - after[:, :1]) * weights).sum(axis=1)
    assert np.abs(frame.flow).max() > 15
    np.testing.assert_allclose(
        frame.flow[drawn], pinhole_pixels(there, moved, size) - centres(size)[drawn], atol=0.01
    )

    # Away from edges, where a pixel mixes surfaces, the other picture has the same point and colour.
    target = (centres(size) + frame.flow).astype(np.float32)
    depths = cv2.remap(picture.position, target, None, cv2.INTER_NEAREST)[drawn]
    is_near = np.linalg.norm(depths - moved, axis=1) < 1.5
    visible = frame.flow_visible[drawn]
    assert 0.7 < visible.mean() < 0.99
    assert is_near[visible].mean() > 0.97
    assert is_near[~visible].mean() < 0.15
    warped = cv2.remap(picture.base_color, target, None, cv2.INTER_NEAREST)
    assert np.median(np.abs(warped - frame.base_color)[frame.flow_visible]) < 0.01
    assert not frame.flow[~drawn].any()
    assert not frame.flow_visible[~drawn].any()


def flow_after(renderer, scene, edit, size=20, time=0, **options):
    """From the edited scene back to the scene as it was, where a metre is a quarter of the size."""
    camera = front_camera(4)
    earlier = renderer.snapshot(scene, camera)
    edit()
    return renderer.render(scene, camera, size, outputs=FLOW, flow_to=earlier, time=time, **options)


def assert_flows(frame, displacement):
    drawn = frame.id > 0
    assert drawn.sum() > 50
    np.testing.assert_allclose(
        frame.flow[drawn], displacement(frame.position[drawn])[:, :2] * (-5, 5), atol=1e-3
    )


@pytest.mark.parametrize("quality", ["fast", "good", "best"])
def test_a_node_flows(renderer, quality):
    node = bn.Node(mesh=quad())
    frame = flow_after(renderer, scene_of(node), lambda: node.set_scale(1.25), quality=quality)
    assert_flows(frame, lambda position: position * (1 - 1 / 1.25))


def test_a_morph_flows(renderer):
    file = GltfFile()
    file.primitive["targets"] = [{"POSITION": file.accessor(np.array(CORNERS) * (0.5, 0, 0))}]
    model = file.load()
    frame = flow_after(renderer, scene_of(model), lambda: leaves(model)[0].set_morph_weights([1]))
    assert_flows(frame, lambda position: position * (1 / 3, 0, 0))


def test_an_updated_mesh_flows(renderer):
    mesh = quad()
    frame = flow_after(
        renderer, scene_of(bn.Node(mesh=mesh)), lambda: mesh.update(mesh.positions * (1, 1.5, 1))
    )
    assert_flows(frame, lambda position: position * (0, 1 / 3, 0))


@pytest.mark.parametrize("level", [1, 4])
def test_a_vertex_hook_flows_with_the_time(renderer, level):
    shear = bn.Effect("shear", vertex="v.position.x += globals.time * v.position.y;", margin=1)
    node = bn.Node(mesh=quad()).add_effect(shear).set_attrib(bn.TessellationAttrib(level))
    frame = flow_after(renderer, scene_of(node), lambda: None, time=0.5)
    assert_flows(frame, lambda position: position[:, [1, 2]] * (0.5, 0))


def test_what_was_hidden_or_out_of_view_is_not_visible(renderer):
    wall, card = bn.Node(mesh=quad(3)), bn.Node(mesh=quad(0.4), position=(-1, 0, 1))
    frame = flow_after(
        renderer, scene_of(wall, card), lambda: (card.set_position((1, 0, 1)), wall.set_position((0, 0.4, 0)))
    )
    x, y = 2 * np.array(grid(20))
    was_covered = (abs(x + 1) < 0.4) & (abs(y - 0.4) < 0.4)
    np.testing.assert_array_equal(frame.flow_visible, ~was_covered & (y > -1.6))


def test_a_node_that_the_snapshot_lacks_has_no_flow(renderer):
    scene = bn.Scene()
    frame = flow_after(renderer, scene, lambda: scene.add(bn.Node(mesh=quad())))
    assert frame.id.any()
    assert not frame.flow.any()
    assert not frame.flow_visible.any()


def test_flow_passes_through_what_the_labels_do(renderer):
    wall = bn.Node(mesh=quad(3))
    veil = bn.Node(mesh=quad(3), material=unlit((1, 1, 1, 0.3), alpha_mode="blend"), position=(0, 0, 1))
    for label_alpha, shift in (0.5, 0), (0.2, -2):
        veil.position = (0, 0, 1)
        frame = flow_after(
            renderer, scene_of(wall, veil), lambda: veil.set_position((0.4, 0, 1)), label_alpha=label_alpha
        )
        np.testing.assert_allclose(frame.flow[..., 0], shift, atol=1e-3)


def test_each_view_of_a_batch_flows_to_a_fisheye(renderer):
    scene = scene_of(bn.Node(mesh=bn.Mesh.box(6), material=unlit(double_sided=True)))
    fisheye = bn.Camera.from_opencv(
        [[9, 0, 16], [0, 9, 16], [0, 0, 1]], 33, fisheye=True, position=(0.5, 0, 0)
    )
    cameras = [bn.Camera.perspective(80), bn.Camera.equirectangular(), fisheye]
    batch = renderer.render_batch(scene, cameras, 33, outputs=FLOW, flow_to=renderer.snapshot(scene, fisheye))
    expected = fisheye.project(batch.position) - centres(33)
    assert batch.flow_visible.dtype == bool
    assert batch.flow_visible[0].all()
    np.testing.assert_allclose(batch.flow[batch.flow_visible], expected[batch.flow_visible], atol=0.01)


@pytest.mark.parametrize("level", [1, 4])
def test_a_surface_that_only_a_rasteriser_shades_flows_and_hides(renderer, level):
    water = bn.Node(mesh=quad(), position=(0, 0, 1)).add_effect(bn.effects.water(amplitude=0))
    if level > 1:
        water.set_attrib(bn.TessellationAttrib(level))
    wall = bn.Node(mesh=quad(2))
    scene = scene_of(water, wall)
    before = renderer.render(scene, front_camera(4), 20, outputs="id").id == water.id
    frame = flow_after(renderer, scene, lambda: water.set_position((0.4, 0, 1)))
    now = frame.id == water.id
    assert (before & ~now).sum() >= 10
    np.testing.assert_allclose(frame.flow[now] - (-2, 0), 0, atol=1e-3)
    np.testing.assert_array_equal(frame.flow_visible, now | ~before)


def test_edges_flow_with_their_faces_and_not_past_the_outline(renderer):
    node = bn.Node(mesh=quad(0.8), position=(0, 0, 1)).set_attrib(bn.RenderModeAttrib(edges=30, line_width=4))
    frame = flow_after(
        renderer, scene_of(node, bn.Node(mesh=quad(2))), lambda: node.set_position((0.4, 0, 1))
    )
    face = np.zeros((20, 20), bool)
    face[6:14, 8:16] = True
    assert ((frame.id == node.id) & ~face).sum() > 40
    np.testing.assert_allclose(frame.flow, face[..., None] * np.array([-2, 0]), atol=1e-3)


def test_each_world_flows_to_the_snapshot(renderer):
    node, camera = bn.Node(mesh=quad()), front_camera(4)
    scene = scene_of(node)
    worlds = bn.Worlds(scene, [node], count=2)
    worlds.set_world_poses([[(0.2, 0, 0)], [(0, 0.4, 0)]], np.broadcast_to(node.rotation, (2, 1, 4)))
    batch = renderer.render_worlds(
        worlds, camera, 20, outputs="flow", flow_to=renderer.snapshot(scene, camera)
    )
    np.testing.assert_allclose(batch.flow[:, 0, 10, 10], [(-1, 0), (0, 2)], atol=1e-4)


def test_flow_needs_a_snapshot_of_this_renderer(renderer, fresh_renderer):
    scene, camera = bn.Scene(), front_camera()
    with pytest.raises(ValueError, match="need flow_to"):
        renderer.render(scene, camera, 4, outputs="flow")
    with pytest.raises(ValueError, match="another renderer"):
        renderer.render(scene, camera, 4, outputs="flow", flow_to=fresh_renderer.snapshot(scene, camera))


def test_snapshots_that_are_dropped_free_their_memory(fresh_renderer):
    mesh, sizes = bn.Mesh.sphere(), []
    scene = scene_of(bn.Node(mesh=mesh))
    for _ in range(30):
        flow_after(fresh_renderer, scene, lambda: mesh.update(mesh.positions * 1.01))
        sizes.append(fresh_renderer.stats.gpu_bytes)
    assert max(sizes[10:]) <= max(sizes[:10])
