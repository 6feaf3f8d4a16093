"""PIL and NumPy."""

import numpy as np
import pytest
from helpers import color, front_camera, quad
from PIL import Image

import burnish as bn

QUARTERS = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]]).repeat(8, 0).repeat(8, 1)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "CMYK", "L", "LA", "1"])
def test_a_texture_takes_a_pil_image(mode):
    image = Image.fromarray(QUARTERS).convert(mode)
    np.testing.assert_array_equal(bn.Texture(image).pixels, image.convert("RGBA"))


def test_a_frame_is_its_colour_to_numpy(renderer):
    node = bn.Node(mesh=quad())
    frame = renderer.render(node, front_camera(), 9, outputs=("depth", "color"), quality="fast")
    np.testing.assert_array_equal(np.asarray(frame), color(renderer, node))
    assert np.shares_memory(np.asarray(frame), frame.color)
    assert not np.shares_memory(np.array(frame), frame.color)
