"""At the best quality, each feature of a scene means what it means to the rasteriser."""

import itertools

import numpy as np
import pytest
from gltf_file import CORNERS, GltfFile
from helpers import (
    busy_scene,
    color,
    difference,
    front_camera,
    grid,
    matte,
    middle,
    quad,
    radiance,
    scene_of,
    unlit,
)

import burnish as bn

MIRROR = bn.PbrMaterial(metallic=1, roughness=0)


def sun(**parameters):
    return bn.DirectionalLight(intensity=np.pi, **parameters)


def wall(material=None, half=1.0, z=0.0):
    return bn.Node(mesh=quad(half), material=material or matte(0.5), position=(0, 0, z))


def traced(renderer, scene, size=9, camera=None, **options):
    return radiance(renderer, scene, size, camera, "best", **{"passes": 16, "denoise": False, **options})


def posed_model():
    file = GltfFile()
    file.attributes.update(
        JOINTS_0=file.accessor([(0, 0, 0, 0)] * 4, np.uint8), WEIGHTS_0=file.accessor([(1, 0, 0, 0)] * 4)
    )
    file.primitive["targets"] = [{"POSITION": file.accessor(0 * CORNERS + (0, 0, 1))}]
    file.update(skins=[{"joints": [1]}], nodes=[{"mesh": 0, "skin": 0}, {"translation": [0, 0, 2]}])
    file.animate("weights", [0, 1], [0, 1])
    return file.load()


def height_at(renderer, scene, x=0.1, **options):
    return 5 - renderer.cast_rays(scene, [(x, 0.2, 5)], [(0, 0, -1)], **options).distance[0]


def test_rays_follow_a_skin_and_a_morph_as_they_change(renderer):
    model = posed_model()
    scene = scene_of(model)
    for time in (0, 0.5, 1):
        model.pose(0, time)
        assert height_at(renderer, scene) == pytest.approx(2 + time)


def test_rays_follow_tessellation_a_vertex_hook_its_parameters_and_the_time(renderer):
    vertex = "v.position.z += (params.top + globals.time) * (1.0 - abs(v.position.x));"
    effect = bn.Effect(params={"top": 1.0}, vertex=vertex, margin=4)
    node = wall().add_effect(effect)
    scene = scene_of(node)
    assert height_at(renderer, scene, 0.5) == pytest.approx(0, abs=1e-5)
    node.set_attrib(bn.TessellationAttrib(16))
    assert height_at(renderer, scene, 0.5) == pytest.approx(0.5, abs=0.01)
    effect.params["top"] = 2
    assert height_at(renderer, scene, 0.5) == pytest.approx(1, abs=0.01)
    assert height_at(renderer, scene, 0.5, time=1) == pytest.approx(1.5, abs=0.01)


def test_rays_follow_edits_to_the_graph_and_to_a_mesh(renderer):
    near, far = wall(z=1), wall(z=-1)
    scene = scene_of(near, far)
    assert height_at(renderer, scene) == pytest.approx(1)
    near.position = (0, 0, 2)
    assert height_at(renderer, scene) == pytest.approx(2)
    near.visible = False
    assert height_at(renderer, scene) == pytest.approx(-1)
    far.mesh.update(positions=np.add(far.mesh.positions, (0, 0, 0.5)))
    assert height_at(renderer, scene) == pytest.approx(-0.5)


def test_rays_and_aovs_agree_on_many_instances(renderer):
    rng, meshes = np.random.default_rng(1), [bn.Mesh.torus(), bn.Mesh.box(), bn.Mesh.sphere()]
    nodes = [
        bn.Node(
            mesh=meshes[i % 3], position=rng.uniform(-1, 1, 3), scale=rng.uniform(0.1, 0.4, 3) * (-1) ** i
        )
        for i in range(40)
    ]
    scene = scene_of(*(node.set_euler(*rng.uniform(0, 360, 3)) for node in nodes))
    frame = renderer.render(scene, front_camera(), 48, outputs=("id", "triangle", "depth", "normal"))
    origins = np.dstack([*grid(48), np.full((48, 48), 5)]).reshape(-1, 3)
    hits = renderer.cast_rays(scene, origins, np.broadcast_to((0, 0, -1), origins.shape))
    same = (hits.id == frame.id.ravel()) & (hits.triangle == frame.triangle.ravel())
    assert same.mean() > 0.99
    np.testing.assert_allclose(hits.distance[same], frame.depth.ravel()[same], atol=5e-3)
    np.testing.assert_allclose(hits.normal[same], frame.normal.reshape(-1, 3)[same], atol=0.03)


def scene_with(feature):
    """Flat surfaces, in a sun that outshines what they pass to each other."""
    node, front = wall(), wall(unlit((0, 0.5, 0, 0.5), alpha_mode="blend"), 0.5, 1)
    scene = scene_of(node, bn.DirectionalLight(intensity=1000 * np.pi), background="#204060")
    hooks = {
        "surface hook": {"surface": "s.base_color.rgb *= vec3(s.uv, 1.0);"},
        "clip hook": {"clip": "if (s.uv.x > 0.5) discard;"},
        "light hook": {"light": "response *= vec3(0.5, 1.0, 0.25);"},
        "finish hook": {"finish": "color.rgb = color.gbr * vec3(s.uv, 0.5);"},
        "derivatives": {"surface": "s.base_color.rgb = vec3(dFdx(s.uv.x), fwidth(s.uv.y), 0.0) * 8.0;"},
    }
    if feature in hooks:
        node.add_effect(bn.Effect(**hooks[feature]))
    elif feature == "strip":
        node.mesh = bn.Mesh(quad().positions[[0, 1, 3, 2]], mode="triangle_strip")
    elif feature == "mask":
        node.material.alpha_mode = "mask"
        node.set_texture("modulate", bn.Texture([[(1, 1, 1, 0.0), (1, 1, 1, 1.0)]], filter="nearest"))
    elif feature == "culled":
        scene.add(front.set_material(unlit()).set_euler(180, 0))
    elif feature == "blended":
        scene.add(front)
    elif feature == "additive":
        scene.add(front.set_attrib(bn.TransparencyAttrib("additive")))
    elif feature == "overlay":
        scene.add(front.set_position((0, 0, -1)).set_state(bn.presets.overlay((1, 0, 0))))
    elif feature == "scene colour":
        scene.add(
            front.set_material(unlit()).add_effect(bn.Effect(finish="color.rgb = scene_color().rgb / 2.0;"))
        )
    elif feature == "lines":
        for z in (-1, 1):
            ends = [(-1, 0.53 * z, z), (1, 0.53 * z, z)]
            scene.add(bn.Node(mesh=bn.Mesh(ends, mode="lines"), material=unlit((1, 0, 0))))
    elif feature == "shell":
        node.scale = 0.5
        wider = bn.Effect(vertex="v.position.xy *= 1.5; v.position.z -= 0.1;", margin=1)
        node.set_attrib(
            bn.ShellAttrib(bn.Node().set_state(bn.presets.flat((1, 0, 0))).add_effect(wider).state)
        )
    elif feature == "whole shader":
        vertex = """in vec3 position; uniform mat4 model_matrix, view_projection_matrix;
            void main() { gl_Position = view_projection_matrix * model_matrix * vec4(position, 1); }"""
        shader = bn.ShaderAttrib(vertex, "out vec4 c; void main() { c = vec4(0, 0.25, 1, 1); }")
        scene.add(bn.Node(mesh=quad(0.5), position=(0, 0, 1)).set_attrib(shader))
    return scene


FEATURES = [
    *("surface hook", "clip hook", "light hook", "finish hook", "derivatives", "strip", "mask", "culled"),
    *("blended", "additive", "overlay", "scene colour", "lines", "shell", "whole shader"),
]


@pytest.mark.parametrize("feature", FEATURES)
def test_the_traced_picture_is_the_rasterised_one(renderer, feature):
    def picture(feature, quality):
        return color(renderer, scene_with(feature), 32, quality=quality, exposure=1e-3)

    rasterised = picture(feature, "good")
    assert difference(picture(feature, "best"), rasterised) < 0.5
    if feature not in ("strip", "culled"):
        assert difference(picture(None, "good"), rasterised) > 1


def test_blended_surfaces_mix_by_depth_where_they_cross(renderer):
    red, blue = (matte((0, 0, 0, 0.5), emissive=c, alpha_mode="blend") for c in [(1, 0, 0), (0, 0, 1)])
    for nodes in itertools.permutations([wall(red, 2).set_euler(30, 0), wall(blue, 2).set_euler(-30, 0)]):
        picture = traced(renderer, scene_of(*nodes, background=0), 8, passes=64)
        np.testing.assert_allclose(picture[:, :4].mean((0, 1))[:3], (0.5, 0, 0.25), atol=0.02)
        np.testing.assert_allclose(picture[:, 4:].mean((0, 1))[:3], (0.25, 0, 0.5), atol=0.02)


def test_a_dithered_surface_covers_its_share(renderer):
    node = wall(matte((0, 0, 0, 0.3), alpha_mode="blend")).set_attrib(bn.TransparencyAttrib("dither"))
    assert traced(renderer, scene_of(node), passes=64)[..., 3].mean() == pytest.approx(0.3, abs=0.02)


def test_a_mirror_shows_surface_and_clip_hooks_but_no_finish_hook(renderer):
    effect = bn.Effect(
        surface="s.emission = vec3(2, 0, 0);",
        clip="if (s.position.x < 0.0) discard;",
        finish="color.g += 1.0;",
    )
    behind = wall(matte(0), z=9).set_euler(180, 0).add_effect(effect)
    picture = traced(renderer, scene_of(wall(MIRROR), behind), 8)
    np.testing.assert_allclose(picture[4, [1, 6], :3], [(0, 0, 0), (2, 0, 0)], atol=0.01)


def test_an_unlit_surface_keeps_its_bytes_and_shows_in_a_mirror(renderer):
    material = unlit("#017ffe")
    assert middle(color(renderer, wall(material), quality="best", exposure=3)).tolist() == [1, 127, 254, 255]
    scene = scene_of(wall(MIRROR), wall(material, z=9).set_euler(180, 0))
    mirrored = color(renderer, scene, quality="best", exposure=3, tone_mapping="none")
    assert middle(mirrored) == pytest.approx([1, 127, 254, 255], abs=1)


def test_glass_shows_the_plain_background_and_not_the_environment(renderer):
    clear = bn.PbrMaterial(roughness=0, specular_factor=0, transmission=bn.Transmission(factor=1))
    scene = scene_of(wall(clear), environment=bn.Environment.uniform(1), background=(0.5, 0, 0))
    assert middle(traced(renderer, scene))[:3] == pytest.approx((0.5, 0, 0), abs=0.01)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda scene: None, 0),
        (lambda scene: scene.set_shadows(False), 1),
        (lambda scene: scene.set_shadow_strength(0.25), 0.75),
        (lambda scene: scene.set_shadow_casters(scene.children[0]), 1),
        (lambda scene: scene.children[2].set_casts_shadow(False), 1),
        (lambda scene: scene.children[1].add_effect(bn.Effect(clip="discard;")), 1),
    ],
)
def test_the_shadow_settings_hold(renderer, edit, expected):
    scene = scene_of(wall(matte()), wall(matte(0), z=9), sun(casts_shadow=True))
    edit(scene)
    assert middle(traced(renderer, scene))[0] == pytest.approx(expected, abs=0.01)


def test_a_catcher_shows_the_share_of_the_light_that_is_hidden(renderer):
    lights = bn.DirectionalLight(intensity=3, casts_shadow=True), bn.DirectionalLight(intensity=1)
    scene = scene_of(wall(matte(0), 0.5, 9), bn.ShadowCatcher().set_euler(0, 90), *lights)
    scene.shadow_softness = 0
    picture = color(renderer, scene, quality="best", passes=256)
    assert (middle(picture), picture[0, 0, 3]) == (pytest.approx([0, 0, 0, 191], abs=3), 0)


def test_a_batch_holds_the_single_pictures(renderer):
    scene, cameras = busy_scene(), [front_camera(), front_camera(3)]
    batch = renderer.render_batch(scene, cameras, 24, quality="best", passes=4)
    for picture, camera in zip(batch.color, cameras, strict=True):
        np.testing.assert_array_equal(picture, color(renderer, scene, 24, camera, "best", passes=4))


@pytest.mark.parametrize("scene", [bn.Scene(), scene_of(bn.Node(mesh=quad(0))), scene_of(sun())])
def test_a_scene_with_no_surface_is_empty(renderer, scene):
    assert not color(renderer, scene, quality="best", passes=1).any()
