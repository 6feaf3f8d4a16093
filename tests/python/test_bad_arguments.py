import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import color, label, middle, quad, radiance, run_script, scene_of, unlit

import burnish as bn


def test_no_call_crashes_the_interpreter(tmp_path):
    command = [sys.executable, Path(__file__).with_name("any_arguments.py"), "0", "12"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False, timeout=600)
    last = result.stdout.splitlines()[-1]
    assert result.returncode == 0, last + result.stderr
    assert int(last.removeprefix("accepted")) > 1500, "too few calls get past the type checks to show much"


def test_an_object_that_was_never_initialised_raises():
    result = run_script("""
        class Forgetful(bn.Node):
            def __init__(self): self.walk()
        mesh, node = bn.Mesh.__new__(bn.Mesh), bn.Node.__new__(bn.Node)
        for use in Forgetful, lambda: mesh.positions, lambda: bn.Scene().add(node):
            try: use()
            except (TypeError, ValueError, RuntimeError): print("raised")
    """)
    assert result.stdout.split() == ["raised"] * 3


@pytest.mark.parametrize("quality", ["fast", "good", "best"])
@pytest.mark.parametrize("mesh", [None, bn.Mesh(np.zeros((0, 3))), bn.Mesh(np.zeros((3, 3)))])
def test_nothing_to_see_gives_the_background(renderer, quality, mesh):
    scene = scene_of(
        bn.Node(mesh=mesh),
        bn.Node(mesh=quad(), scale=0),
        bn.PointLight(casts_shadow=True),
        background="#102030",
    )
    picture = color(renderer, scene, camera=bn.Camera.perspective().frame(scene), quality=quality, passes=1)
    assert (picture == (16, 32, 48, 255)).all()


@pytest.mark.parametrize("height", [3, -3])
def test_a_camera_may_look_along_its_up(renderer, height):
    camera = bn.Camera.perspective(position=(0, height, 0)).look_at((0, 0, 0))
    assert middle(label(renderer, bn.Node(mesh=bn.Mesh.box()), "depth", camera=camera)) == pytest.approx(2.5)


def test_a_flattened_node_is_lit_and_a_flattened_camera_is_refused(renderer):
    scene = scene_of(bn.Node(mesh=quad(), scale=(1, 1, 0)), bn.DirectionalLight())
    np.testing.assert_array_equal(
        radiance(renderer, scene), radiance(renderer, scene_of(bn.Node(mesh=quad()), bn.DirectionalLight()))
    )
    with pytest.raises(ValueError, match="camera"):
        color(
            renderer, scene_of(bn.Node(mesh=quad(), material=unlit())), camera=bn.Camera.perspective(scale=0)
        )
