"""Pictures of models and materials in a notebook."""

import io

import numpy as np
from gltf_file import GltfFile
from helpers import unlit
from PIL import Image

import burnish as bn


def test_a_notebook_shows_models_and_materials():
    for subject in GltfFile().load(), unlit(1):
        picture = np.asarray(Image.open(io.BytesIO(subject._repr_png_())))
        assert picture[len(picture) // 2, len(picture) // 2].tolist() == [255] * 4
        assert picture[0, 0, 3] == 0


def test_a_preview_is_the_same_for_a_material_and_its_state():
    state = bn.presets.pbr((0.1, 0.2, 0.9))
    np.testing.assert_array_equal(bn.preview(state, 32).color, bn.preview(state.material, 32).color)
    assert bn.preview(state).color[128, 128, :3].argmax() == 2
