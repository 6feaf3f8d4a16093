"""Masks, boxes and poses, and the files of data sets as other tools read them."""

import json
import subprocess
import sys

import cv2
import numpy as np
import pytest
import trimesh
from gltf_file import rich_file
from helpers import ROOT, front_camera, grid, quad, scene_of, unlit
from PIL import Image
from pycocotools.coco import COCO
from scipy.spatial.distance import pdist

import burnish as bn

K = [[300, 0, 158.2], [0, 310, 121.4], [0, 0, 1]]


def test_masks_and_boxes_match_their_closed_forms(renderer):
    back = bn.Node("back", mesh=quad(0.5))
    front = bn.Node("front", position=(0.5, 0.5, 1))
    part = front.add(bn.Node(mesh=quad(0.3)))
    covered = bn.Node(mesh=quad(0.1), position=(0, 0, -1))
    away, hidden = bn.Node(mesh=quad(), position=(9, 0, 0)), bn.Node(visible=False)
    objects = [back, front, part, covered, away, hidden.add(bn.Node(mesh=quad()))]
    found = renderer.annotate(scene_of(back, front, covered, away, hidden), front_camera(), objects, 20)

    x, y = grid(20)
    square, card = (abs(x) < 0.5) & (abs(y) < 0.5), (abs(x - 0.5) < 0.3) & (abs(y - 0.5) < 0.3)
    assert [each.node for each in found] == objects
    np.testing.assert_array_equal(found[0].amodal_mask, square)
    np.testing.assert_array_equal(found[0].mask, square & ~card)
    np.testing.assert_array_equal([found[1].mask, found[2].mask], [card, card])
    assert [each.box for each in found] == [(5, 5, 10, 10), (12, 2, 6, 6), (12, 2, 6, 6), None, None, None]
    assert [each.amodal_box for each in found[3:]] == [(9, 9, 2, 2), None, None]
    assert [each.visible_fraction for each in found] == pytest.approx([0.91, 1, 1, 0, 0, 0])


def test_an_object_keeps_what_it_inherits(renderer):
    veil = bn.Node(material=unlit((1, 1, 1, 0.2), alpha_mode="blend"), position=(0.5, 0, 0))
    pane = veil.add(bn.Node(mesh=quad(0.5)))
    scene = scene_of(veil)
    assert renderer.annotate(scene, front_camera(), [pane], 20)[0].amodal_box is None
    assert renderer.annotate(scene, front_camera(), [pane], 20, label_alpha=0.1)[0].amodal_box == (
        10,
        5,
        10,
        10,
    )


@pytest.mark.parametrize("distortion", [None, [-0.2, 0.05, 0, 0]])
def test_the_pose_puts_the_vertices_in_the_box(renderer, distortion):
    box = bn.Node(mesh=bn.Mesh.box(), position=(1e5 + 0.3, 0, 0), scale=(1, 0.5, 0.7)).set_euler(20, 30, 40)
    camera = bn.Camera.from_opencv(K, (320, 240), None, distortion).orbit((1e5, 0, 0), 25, 15, 3)
    (found,) = renderer.annotate(scene_of(box), camera, [box])
    seen = box.mesh.positions @ found.object_to_camera[:3, :3].T + found.object_to_camera[:3, 3]
    pixels = cv2.projectPoints(
        seen, np.zeros(3), np.zeros(3), np.array(K), np.array(distortion or [0.0] * 4)
    )[0][:, 0]
    x, y, width, height = found.box
    np.testing.assert_allclose(
        [(x, y), (x + width - 1, y + height - 1)], [pixels.min(0), pixels.max(0)], atol=1.6
    )


def test_an_object_must_be_in_the_scene(renderer):
    with pytest.raises(ValueError, match="'stray' is not in the scene"):
        renderer.annotate(bn.Scene(), front_camera(), [bn.Node("stray")])


def clutter():
    """With a scaled, a mirrored, a skinned and a many-part object."""
    lamp = bn.Node("lamp", label=2, position=(-0.1, 0.1, 0.1), scale=(-1, 1, 1)).set_euler(30, 20)
    lamp.add(bn.Node(mesh=bn.Mesh.cone(0.06, 0.1), position=(0.04, 0.1, 0)))
    lamp.add(bn.Node(mesh=bn.Mesh.cylinder(0.02, 0.2)))
    bricks = [
        bn.Node(mesh=bn.Mesh.box(), label=1, position=(x, 0, 0), scale=(0.2, 0.1, 0.15)).set_euler(300 * x)
        for x in (-0.15, 0.2)
    ]
    model = rich_file().load().set_label(7).set_scale(0.04).set_position((0.1, 0.15, -0.2))
    model.pose(0, 0.5).override_material(bn.PbrMaterial(double_sided=True))
    objects = [lamp, *bricks, model, bn.Node(mesh=bn.Mesh.box(), label=3, position=(0, 50, 0))]
    return scene_of(*objects, environment=bn.Environment.studio()), objects


def write_views(renderer, writer):
    (scene, objects), views = clutter(), []
    with writer:
        for azimuth in 10, 70:
            camera = bn.Camera.from_opencv(K, (320, 240)).orbit((0, 0.05, 0), azimuth, 20, 0.9)
            frame = renderer.render(scene, camera, outputs=("color", "depth"))
            views.append((frame, renderer.annotate(scene, camera, objects)[:-1]))
            writer.add(frame, renderer.annotate(scene, camera, objects), camera)
    return views


@pytest.mark.filterwarnings("ignore:__array__ implementation")
def test_pycocotools_reads_the_coco_set(renderer, tmp_path):
    views = write_views(renderer, bn.datasets.CocoWriter(tmp_path, {1: "brick", 2: "lämp", 7: 'a "model"'}))
    coco = COCO(tmp_path / "annotations.json")
    assert coco.cats[2]["name"] == "lämp"
    assert 0 not in coco.anns
    for image, (frame, annotations) in zip(coco.loadImgs(coco.getImgIds()), views, strict=True):
        solid = frame.color[..., 3] == 255
        np.testing.assert_array_equal(
            cv2.imread(tmp_path / image["file_name"])[solid, ::-1], frame.color[solid, :3]
        )
        for written, own in zip(coco.imgToAnns[image["id"]], annotations, strict=True):
            mask = coco.annToMask(written)
            np.testing.assert_array_equal(mask, own.mask)
            assert (written["category_id"], written["area"], tuple(written["bbox"])) == (
                own.node.label,
                mask.sum(),
                cv2.boundingRect(mask),
            )


def silhouette(corners, shape):
    """Of triangles in pixels, by the signs of their edge functions."""
    points, mask = np.dstack(np.meshgrid(np.arange(shape[1]), np.arange(shape[0]))), np.zeros(shape, bool)
    for triangle in corners:
        edges = zip(triangle, np.roll(triangle, 1, axis=0), strict=True)
        sides = np.array([(points - a) @ (b - a)[::-1].dot(np.diag([1, -1])) for a, b in edges])
        mask |= (sides > 0).all(axis=0) | (sides < 0).all(axis=0)
    return mask


def test_the_bop_models_projected_by_their_poses_give_the_masks(renderer, tmp_path):
    views = write_views(renderer, bn.datasets.BopWriter(tmp_path))
    scene = tmp_path / "train/000000"
    cameras, poses, infos = (
        json.loads((scene / f"scene_{name}.json").read_text()) for name in ("camera", "gt", "gt_info")
    )
    for number, (frame, annotations) in enumerate(views):
        camera = cameras[str(number)]
        depth = np.asarray(Image.open(scene / f"depth/{number:06}.png")) * camera["depth_scale"]
        np.testing.assert_allclose(depth, 1000 * frame.depth, atol=0.051)
        for index, (pose, info, own) in enumerate(
            zip(poses[str(number)], infos[str(number)], annotations, strict=True)
        ):
            model = trimesh.load(tmp_path / f"models/obj_{pose['obj_id']:06}.ply", process=False)
            rotation = np.reshape(pose["cam_R_m2c"], (3, 3))
            np.testing.assert_allclose(rotation @ rotation.T, np.eye(3), atol=1e-6)
            assert np.linalg.det(rotation) > 0
            seen = (model.triangles @ rotation.T + pose["cam_t_m2c"]) @ np.reshape(camera["cam_K"], (3, 3)).T
            whole, visible = (
                np.asarray(Image.open(scene / f"{kind}/{number:06}_{index:06}.png"))
                for kind in ("mask", "mask_visib")
            )
            assert (silhouette(seen[..., :2] / seen[..., 2:], whole.shape) != (whole == 255)).sum() <= 4
            np.testing.assert_array_equal(visible == 255, own.mask)
            assert (info["px_count_all"], tuple(info["bbox_visib"])) == (
                np.count_nonzero(whole),
                cv2.boundingRect(visible),
            )
            assert info["visib_fract"] == pytest.approx(np.count_nonzero(visible) / np.count_nonzero(whole))


def test_a_bop_model_is_in_millimetres_centred_and_has_z_up(renderer, tmp_path):
    write_views(renderer, bn.datasets.BopWriter(tmp_path))
    infos = json.loads((tmp_path / "models/models_info.json").read_text())
    assert [infos["1"][f"size_{axis}"] for axis in "xyz"] == pytest.approx([200, 150, 100], abs=0.01)
    for label, info in infos.items():
        model = trimesh.load(tmp_path / f"models/obj_{int(label):06}.ply", process=False)
        assert info["diameter"] == pytest.approx(pdist(model.vertices).max())
        np.testing.assert_allclose([info[f"min_{axis}"] for axis in "xyz"], -model.extents / 2, atol=0.01)
        assert label == "7" or model.volume > 0


def test_a_writer_refuses_what_it_cannot_describe_and_keeps_the_rest(renderer, tmp_path):
    (scene, objects), camera = clutter(), bn.Camera.perspective(position=(0, 0, 1))
    frame = renderer.render(scene, camera, 32)
    with bn.datasets.BopWriter(tmp_path) as bop, bn.datasets.CocoWriter(tmp_path, ["brick"]) as coco:
        bop.add(frame, renderer.annotate(scene, camera, objects, 32), camera)
        objects[1].scale = 0.1
        for writer, size, lens, message in [
            (bop, 32, camera, "another shape or scale"),
            (bop, 32, bn.Camera.equirectangular(), "without distortion"),
            (coco, 32, camera, "label 2, which is no category"),
            (coco, 16, camera, "have the size"),
        ]:
            with pytest.raises(ValueError, match=message):
                writer.add(frame, renderer.annotate(scene, camera, objects, size), lens)
    assert list(json.loads((tmp_path / "train/000000/scene_gt.json").read_text())) == ["0"]
    with pytest.raises(FileExistsError, match="another data set"):
        bn.datasets.BopWriter(tmp_path)


def test_the_table_top_sample_writes_both_sets(tmp_path):
    subprocess.run([sys.executable, ROOT / "samples/python/table_top.py", tmp_path, "2"], check=True)
    assert len(COCO(tmp_path / "coco/annotations.json").getAnnIds([1])) > 8
    assert len(list((tmp_path / "bop/models").glob("*.ply"))) == 5
