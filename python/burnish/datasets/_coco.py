"""COCO's format for object detection: https://cocodataset.org/#format-data"""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import burnish as bn
from burnish.datasets._writer import Writer, label_of, save_json, save_rgb


def run_lengths(mask: NDArray[np.bool_]) -> dict[str, Any]:
    """COCO's uncompressed RLE: down the columns, and starting with a run of zeros."""
    changes = np.flatnonzero(np.diff(mask.ravel(order="F"), prepend=False))
    return {"size": mask.shape, "counts": np.diff(changes, prepend=0, append=mask.size).tolist()}


class CocoWriter(Writer):
    """Writes images/ and annotations.json, with a mask and a box for each object that can be seen.

    `categories` maps each label to its name. A list of names stands for the labels 1, 2 and so on.
    """

    def __init__(self, folder: str | os.PathLike[str], categories: Mapping[int, str] | Sequence[str]) -> None:
        super().__init__(folder, ["images", "annotations.json"])
        pairs = list(categories.items() if isinstance(categories, Mapping) else enumerate(categories, 1))
        if isinstance(categories, str) or not all(isinstance(name, str) for _, name in pairs):
            raise TypeError("categories must map labels to names, or be a list of names")
        self._names = {int(label): name for label, name in pairs}
        self._images: list[dict[str, Any]] = []
        self._objects: list[dict[str, Any]] = []

    def _describe(self, annotation: bn.Annotation) -> dict[str, Any]:
        label = label_of(annotation.node)
        if label not in self._names:
            raise ValueError(
                f"the object {annotation.node.name!r} has the label {label}, which is no category"
            )
        return {
            "category_id": label,
            "segmentation": run_lengths(annotation.mask),
            "area": int(annotation.mask.sum()),
            "bbox": annotation.box,
            "iscrowd": 0,
            "visible_fraction": annotation.visible_fraction,
        }

    def _add(
        self, number: int, frame: bn.Frame, annotations: Sequence[bn.Annotation], camera: bn.Camera
    ) -> None:
        seen = [self._describe(annotation) for annotation in annotations if annotation.box]
        name = f"images/{number:06}.png"
        save_rgb(frame, self._folder / name)
        self._images.append(
            {"id": number, "file_name": name, "width": frame.size[0], "height": frame.size[1]}
        )
        # COCO's evaluation takes an object's id of 0 for no match.
        self._objects += [
            {"id": id, "image_id": number, **own} for id, own in enumerate(seen, len(self._objects) + 1)
        ]

    def _finish(self) -> None:
        contents = {
            "info": {},
            "licenses": [],
            "categories": [{"id": label, "name": name} for label, name in self._names.items()],
            "images": self._images,
            "annotations": self._objects,
        }
        save_json(contents, self._folder / "annotations.json")
