"""The format of the BOP benchmark for 6D poses: docs/bop_datasets_format.md in thodan/bop_toolkit."""

import math
import os
from collections.abc import Sequence
from typing import Any

import numpy as np

import burnish as bn
from burnish.datasets._bop_models import PosedModel, info_of, model_of, ply_of
from burnish.datasets._writer import Writer, label_of, save_image, save_json, save_rgb, save_text

NO_BOX = (-1, -1, -1, -1)


def depth_scale_for(frame: bn.Frame) -> float:
    """Millimetres for each step: 0.1, or the least power of ten at which 16 bits hold every depth."""
    farthest = 1000 * float(frame.depth.max()) if "depth" in frame.outputs else 0
    return 10.0 ** math.ceil(math.log10(max(farthest / 65534, 0.1)))


def describe_camera(camera: bn.Camera, frame: bn.Frame) -> dict[str, Any]:
    if camera.lens_model != bn.LensModel.PINHOLE:
        raise ValueError("the BOP format can describe only a camera without distortion")
    extrinsics = camera.opencv_extrinsics().astype(float)
    return {
        "cam_K": camera.intrinsics(frame.size).ravel().tolist(),
        "depth_scale": depth_scale_for(frame),
        "cam_R_w2c": extrinsics[:3, :3].ravel().tolist(),
        "cam_t_w2c": (1000 * extrinsics[:3, 3]).tolist(),
    }


def describe_pose(label: int, model: PosedModel) -> dict[str, Any]:
    return {
        "obj_id": label,
        "cam_R_m2c": model.rotation.ravel().tolist(),
        "cam_t_m2c": model.translation.tolist(),
    }


def describe_visibility(annotation: bn.Annotation) -> dict[str, Any]:
    whole = int(annotation.amodal_mask.sum())
    return {
        "bbox_obj": annotation.amodal_box or NO_BOX,
        "bbox_visib": annotation.box or NO_BOX,
        "px_count_all": whole,
        "px_count_valid": whole,  # A rendered depth has no holes.
        "px_count_visib": int(annotation.mask.sum()),
        "visib_fract": annotation.visible_fraction,
    }


class BopWriter(Writer):
    """Writes models/, camera.json, and one scene in train/000000/, with depth if the frames have it.

    Objects with the same label are one model, so they must have the same shape and scale.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        super().__init__(folder, ["models", "train", "camera.json"])
        self._scene = self._folder / "train" / "000000"
        self._models: dict[int, PosedModel] = {}
        self._lists: dict[str, dict[int, Any]] = {"scene_camera": {}, "scene_gt": {}, "scene_gt_info": {}}
        self._size = (0, 0)

    def _find_poses(self, annotations: Sequence[bn.Annotation]) -> list[dict[str, Any]]:
        """Also keeps the models that are new."""
        models, poses = dict(self._models), []
        for annotation in annotations:
            label, model = label_of(annotation.node), model_of(annotation)
            if not model.has_shape_of(models.setdefault(label, model)):
                raise ValueError(
                    f"the object {annotation.node.name!r} has another shape or scale than an earlier "
                    f"one with the label {label}. BOP has one rigid model for each label, so give it its own"
                )
            poses.append(describe_pose(label, model))
        self._models = models
        return poses

    def _add(
        self, number: int, frame: bn.Frame, annotations: Sequence[bn.Annotation], camera: bn.Camera
    ) -> None:
        in_view = [annotation for annotation in annotations if annotation.amodal_box]
        optics, poses = describe_camera(camera, frame), self._find_poses(in_view)
        save_rgb(frame, self._scene / f"rgb/{number:06}.png")
        if "depth" in frame.outputs:
            (self._scene / "depth").mkdir(exist_ok=True)
            frame.save(self._scene / f"depth/{number:06}.png", "depth", scale=1000 / optics["depth_scale"])
        for index, annotation in enumerate(in_view):
            for kind, mask in [("mask", annotation.amodal_mask), ("mask_visib", annotation.mask)]:
                save_image(mask * np.uint8(255), self._scene / f"{kind}/{number:06}_{index:06}.png")
        self._lists["scene_camera"][number] = optics
        self._lists["scene_gt"][number] = poses
        self._lists["scene_gt_info"][number] = [describe_visibility(annotation) for annotation in in_view]
        self._size = frame.size if number == 0 else self._size

    def _finish(self) -> None:
        for name, entries in self._lists.items():
            save_json(entries, self._scene / f"{name}.json")
        for label, model in self._models.items():
            save_text(ply_of(model), self._folder / f"models/obj_{label:06}.ply")
        infos = {label: info_of(self._models[label]) for label in sorted(self._models)}
        save_json(infos, self._folder / "models/models_info.json")
        if first := self._lists["scene_camera"].get(0):
            (fx, _, cx, _, fy, cy, *_), (width, height) = first["cam_K"], self._size
            sensor = {"fx": fx, "fy": fy, "cx": cx, "cy": cy, "width": width, "height": height}
            save_json({**sensor, "depth_scale": first["depth_scale"]}, self._folder / "camera.json")
