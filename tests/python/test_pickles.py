import copy
import pickle

import numpy as np
import pytest
from gltf_file import rich_file
from helpers import ROOT, busy_scene, color, label, middle, quad, scene_of, unlit

import burnish as bn


def again(thing, protocol=None):
    return pickle.loads(pickle.dumps(thing, protocol))


@pytest.mark.parametrize("duplicate", [again, lambda thing: again(thing, 0), copy.deepcopy])
def test_a_scene_draws_the_same(renderer, duplicate):
    scene = busy_scene().set_background("#336699").set_shadow_strength(0.6)
    scene.environment = bn.Environment.hemisphere(1, (1, 0, 0)).set_rotation(30).set_intensity(2)
    scene.shadow_casters = scene.find("ball").set_label(7)
    scene.find("wall").override_material(bn.PbrMaterial(metallic=1), keep_textures=True)
    scene.add(
        bn.SpotLight(
            range=9, outer_angle=20, matrix=[(1, 0.5, 0, 0), (0, 1, 0, 0), (0, 0, 1, 3), (0, 0, 0, 1)]
        )
    )
    scene.add(bn.ShadowCatcher(position=(0, -1, 0)))
    camera = bn.Camera.from_opencv([(40, 0, 12), (0, 30, 16), (0, 0, 1)], 32, position=(0, 0, 4))
    frames = [
        renderer.render(*pair, outputs=("radiance", "color", "label"))
        for pair in ((scene, camera), duplicate((scene, camera)))
    ]
    for name in frames[0].outputs:
        np.testing.assert_array_equal(getattr(frames[0], name), getattr(frames[1], name))


def test_what_was_joined_stays_joined():
    scene = busy_scene()
    ball = scene.find("ball")
    scene.add(copy.copy(ball)).set_name("twin")
    ball, scene, material, group = again((ball, scene, ball.material, bn.NodeGroup([ball])))
    assert ball is scene.find("ball") is group.nodes[0]
    assert material is ball.material is scene.find("twin").material
    assert ball.mesh is scene.find("twin").mesh


def test_a_model_keeps_its_animations_and_variants(renderer):
    model = rich_file().load()
    twin = again(model.pose(0, 0.5))
    assert (len(twin.cameras), twin.variants, twin.lights[0].parent) == (
        1,
        ["coated"],
        twin.cameras[0].parent,
    )
    pictures = set()
    for animation in range(5):
        for each in model, twin:
            each.pose(animation, 0.4).set_variant(0 if animation == 4 else None)
        np.testing.assert_array_equal(color(renderer, twin, 16), color(renderer, model, 16))
        pictures.add(color(renderer, twin, 16).tobytes())
    assert len(pictures) == 5
    assert twin.lights[0].intensity == pytest.approx(4.2)


def test_no_graph_is_too_deep():
    root = node = bn.Node()
    for _ in range(5000):
        node = node.add(bn.Node(position=(1, 0, 0)))
    assert again(root).walk()[-1].position[0] == 1
    assert len(again(root).walk()) == 5001


def test_parts_pickle_alone():
    texture = again(bn.Texture(np.uint16([[1, 65535]]), filter="nearest", wrap=("mirror", "clamp")))
    assert (texture.pixels[0, :, 0].tolist(), texture.filter, texture.wrap) == (
        [1, 65535],
        bn.Filter.NEAREST,
        bn.Wrap.MIRROR,
    )
    mesh = again(bn.Mesh([(0, 0, 0), (1, 2, 3)], uvs={"a": [(0, 1), (2, 3)]}, mode="lines"))
    assert (mesh.positions[1].tolist(), mesh.uvs[1].tolist(), mesh.indices) == ([1, 2, 3], [2, 3], None)
    assert again(bn.effects.fog(density=0.25)).params["density"] == 0.25
    assert again(bn.CullFaceAttrib("front")).mode == bn.CullMode.FRONT


def version_1_content():
    """What tests/data/scene-version-1.pickle was made from."""
    wall = bn.Node("wall", mesh=quad(3), material=unlit((0, 0, 1)), position=(0, 0, -1), label=9)
    return scene_of(
        rich_file().load(),
        wall.add_effect(bn.Effect("dim", params={"by": 0.5}, surface="s.base_color.b *= params.by;")),
        environment=bn.Environment.uniform(2),
    )


def test_a_pickle_of_version_1_opens_whole(renderer):
    scene = pickle.loads((ROOT / "tests" / "data" / "scene-version-1.pickle").read_bytes())
    model = scene.children[0]
    assert label(renderer, scene, "base_color")[4, 1].tolist() == [1, 0, 0]
    model.pose(1, 1).pose(0, 1)  # The square shrinks to half.
    assert label(renderer, scene, "base_color")[4, 1].tolist() == [0, 0, 0.5]
    assert (label(renderer, scene, "label")[0, 0], middle(label(renderer, scene, "label"))) == (9, 0)
    assert (len(model.animations), model.set_variant("coated").materials[1].clearcoat.factor) == (5, 1)
