"""What a camera takes in: its planes, its aspect ratio and its framing."""

import numpy as np
import pytest
from helpers import quad, scene_of

import burnish as bn


@pytest.mark.parametrize("method", ["raster", "rays"])
@pytest.mark.parametrize("distance", [0.01, 1.5, 20])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_very_far_object_does_not_clip_a_close_one(renderer, method, distance, side):
    card = bn.Node(mesh=quad(0.1 * distance), position=(0, 0, -distance))
    moon = bn.Node(mesh=bn.Mesh.box(4e7), position=(0, 1e8, side * 3.7e8))
    frame = renderer.render(scene_of(card, moon), bn.Camera.perspective(), 33, outputs="depth", method=method)
    assert frame.depth[16, 16] == pytest.approx(distance, rel=1e-3)
    assert frame.depth[5, 16] == pytest.approx(3.5e8 if side < 0 else 0, rel=1e-3)
