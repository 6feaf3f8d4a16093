"""Khronos's sample models, and files from other exporters."""

import warnings

import numpy as np
import pytest
from gltf_file import leaves, validator_errors
from helpers import color, difference, scene_of

import burnish as bn


def load(folder):
    (path,) = (path for path in folder.iterdir() if path.suffix in (".glb", ".gltf"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", bn.LoadWarning)
        return bn.load(path)


def picture(renderer, model, camera=None):
    camera = camera or bn.Camera.perspective().orbit((0, 0, 0), 35, 20, 1).frame(model)
    result = color(renderer, scene_of(model, environment=bn.Environment.studio()), 96, camera)
    model.detach()
    return result


@pytest.mark.parametrize("collection", ["khronos", "wild"])
def test_every_model_draws_and_survives_saving(renderer, assets, tmp_path, collection):
    folders = sorted((assets / collection).iterdir())
    for folder in folders:
        model = load(folder)
        bn.save(model, tmp_path / f"{folder.name}.glb")
        again = bn.load(tmp_path / f"{folder.name}.glb")
        assert (len(leaves(again)), again.variants) == (len(leaves(model)), model.variants), folder.name
        assert picture(renderer, model)[..., 3].any(), folder.name
        changes = [lambda m: m]
        changes += [lambda m, a=each: m.pose(a.index, 0.4 * a.duration) for each in model.animations]
        changes += [lambda m, name=name: m.set_variant(name) for name in model.variants]
        for change in changes:
            assert difference(picture(renderer, change(model)), picture(renderer, change(again))) < 0.03, (
                folder.name
            )
    assert len(folders) >= 10
    assert validator_errors(*tmp_path.iterdir()) == []


@pytest.mark.parametrize("twin", ["Box-Draco", "Duck-Draco", "Duck-Quantized", "AnimatedMorphCube-Quantized"])
def test_compressed_twins_match_the_plain_model(renderer, assets, twin):
    plain, compressed = load(assets / "khronos" / twin.split("-")[0]), load(assets / "khronos" / twin)
    for model in (plain, compressed):
        model.pose(0 if model.animations else None, 1)
    camera = bn.Camera.perspective().orbit((0, 0, 0), 35, 20, 1).frame(plain)
    assert difference(picture(renderer, plain, camera), picture(renderer, compressed, camera)) < 0.5


def test_tangents_match_those_of_blenders_mikktspace(assets):
    compared = 0
    for leaf in leaves(load(assets / "khronos" / "AlphaBlendModeTest")) + leaves(
        load(assets / "khronos" / "ClearCoatTest")
    ):
        theirs = leaf.mesh
        if theirs.tangents is not None:
            ours = theirs.with_tangents()
            a, b = theirs.tangents[theirs.indices], ours.tangents[ours.indices]
            np.testing.assert_allclose(a, b, atol=0.02)
            compared += len(a)
    assert compared > 50
