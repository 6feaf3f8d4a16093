"""What the writers of all formats share."""

import abc
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

import burnish as bn

if TYPE_CHECKING:
    from typing_extensions import Self

binding: Any = vars(bn)["_burnish"]  # The stubs leave out its private functions.


def label_of(node: bn.Node) -> int:
    """The node's own, or the one that it inherits."""
    holder: bn.Node | None = node
    while holder is not None and holder.label is None:
        holder = holder.parent
    if holder is None or not holder.label:
        raise ValueError(f"the object {node.name!r} has no class: give it a label of 1 or more")
    return holder.label


def save_image(pixels: NDArray[Any], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    binding._save_image(pixels, path)


def save_rgb(frame: bn.Frame, path: Path) -> None:
    """Training code expects three channels, so a transparent background becomes black."""
    color = frame.color.astype(np.uint16)
    save_image(((color[..., :3] * color[..., 3:] + 127) // 255).astype(np.uint8), path)


def save_text(text: str, path: Path) -> None:
    """The file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def save_json(value: object, path: Path) -> None:
    save_text(json.dumps(value) + "\n", path)


class Writer(abc.ABC):
    """Pictures are written as they are added, and the lists that describe them when it is closed."""

    def __init__(self, folder: str | os.PathLike[str], own_names: Sequence[str]) -> None:
        self._folder = Path(folder)
        self._count = 0
        self._is_closed = False
        for path in (self._folder / name for name in own_names):
            if path.exists():
                raise FileExistsError(f"{path} is left from another data set: remove it, or use a new folder")

    def add(self, frame: bn.Frame, annotations: Sequence[bn.Annotation], camera: bn.Camera) -> int:
        """Writes a picture, with what `Renderer.annotate` gave for that view, and returns its number."""
        if self._is_closed:
            raise ValueError("the writer is closed")
        if frame.color.ndim != 3:
            raise ValueError("the frame is a batch: add each of its views")
        for annotation in annotations:
            if (size := annotation.mask.shape[::-1]) != frame.size:
                raise ValueError(f"the annotations have the size {size}, and the frame {frame.size}")
        self._add(self._count, frame, annotations, camera)
        self._count += 1
        return self._count - 1

    def close(self) -> None:
        """Writes the lists. A `with` block calls this even after an error, so what was added is not lost."""
        if not self._is_closed:
            self._finish()
            self._is_closed = True

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abc.abstractmethod
    def _add(
        self, number: int, frame: bn.Frame, annotations: Sequence[bn.Annotation], camera: bn.Camera
    ) -> None: ...

    @abc.abstractmethod
    def _finish(self) -> None: ...
