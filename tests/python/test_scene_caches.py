"""What a renderer keeps of a scene: slots, pooled meshes and shadow maps."""

import copy

import numpy as np
import pytest
from helpers import color, front_camera, grid, label, matte, middle, quad, radiance, scene_of, unlit

import burnish as bn

EDITS = {
    "hide": lambda scene, node: node.set_visible(False),
    "relabel": lambda scene, node: node.set_label(7),
    "material": lambda scene, node: node.set_material(unlit("#ff0000")),
    "uv transform": lambda scene, node: node.set_uv_transform(rotation=30),
    "add": lambda scene, node: scene.add(bn.Node(mesh=node.mesh)),
    "remove": lambda scene, node: node.detach(),
}


@pytest.mark.parametrize("edit", EDITS)
def test_one_edit_uploads_little(fresh_renderer, edit):
    mesh = quad(0.5)
    scene = scene_of(*(bn.Node(mesh=mesh, position=(10 * i, 0, 0)) for i in range(5000)))
    node = scene.children[0].set_texture("modulate", bn.Texture(np.eye(4))).set_uv_transform(scale=2)
    color(fresh_renderer, scene)
    before = fresh_renderer.stats.bytes_uploaded
    EDITS[edit](scene, node)
    picture = color(fresh_renderer, scene)
    assert fresh_renderer.stats.bytes_uploaded - before < 2000
    np.testing.assert_array_equal(picture, color(fresh_renderer, copy.deepcopy(scene)))


def tile(number, side=20):
    """A mesh of its own that covers one pixel of `front_camera()`."""
    x, y = (axis.flat[number] for axis in grid(side))
    corners = np.array([(-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)]) / side + (x, y, 0)
    return bn.Node(mesh=bn.Mesh(corners, [(0, 1, 2), (0, 2, 3)]), label=number + 1)


def test_different_meshes_are_one_draw_call_as_they_come_and_go(fresh_renderer):
    scene, expected, rng = scene_of(), np.zeros(400, int), np.random.default_rng(0)
    for share in (0.1, 0.5, 1, 0.05, 0.6, 0.6, 0.01):
        wanted = rng.random(400) < share
        for node in scene.children:
            if not wanted[node.label - 1]:
                node.detach()
        for number in np.flatnonzero(wanted & (expected == 0)):
            scene.add(tile(int(number)))
        expected = np.where(wanted, np.arange(1, 401), 0)
        np.testing.assert_array_equal(label(fresh_renderer, scene, "label", 20).ravel(), expected)
        assert fresh_renderer.stats.draw_calls == 1


def test_the_pool_gives_memory_back(fresh_renderer):
    scene = scene_of(*(bn.Node(mesh=bn.Mesh.sphere(0.5, 64)) for _ in range(40)))
    picture = color(fresh_renderer, scene)
    full = fresh_renderer.stats.gpu_bytes
    for _ in range(39):
        scene.children[0].detach()
    np.testing.assert_array_equal(color(fresh_renderer, scene), picture)
    assert fresh_renderer.stats.gpu_bytes < full / 10


@pytest.mark.parametrize("indexed", [True, False])
def test_a_finely_tessellated_mesh_keeps_its_triangles_numbers(renderer, indexed):
    mesh = bn.Mesh.plane(2, 4)
    node = bn.Node(mesh=mesh if indexed else bn.Mesh(mesh.positions[mesh.indices.ravel()])).set_euler(0, 90)
    node.position = (0.01, 0.003, 0)
    plain = label(renderer, node, "triangle", 16)
    assert len(np.unique(plain)) == 32
    np.testing.assert_array_equal(
        label(renderer, node.set_attrib(bn.TessellationAttrib(48)), "triangle", 16), plain
    )


def shaded_floor(angle, map_size):
    sun = bn.DirectionalLight(casts_shadow=True).set_euler(angle)
    blocker = bn.Node("blocker", mesh=quad(0.3), position=(0, 0, 1))
    floor = bn.Node(mesh=quad(), material=matte(), casts_shadow=False)
    return scene_of(floor, blocker, sun).set_shadow_map_size(map_size)


def test_the_shadow_maps_of_all_scenes_share_one_budget(fresh_renderer):
    """Each has 64 MB, so eight fit."""
    scenes = [shaded_floor(angle, 4096) for angle in np.linspace(-35, 35, 11)]
    batch = fresh_renderer.render_batch(
        [*scenes, *scenes[:2]], front_camera(), 32, quality="fast", method="raster"
    )
    assert fresh_renderer.stats.gpu_bytes >> 20 == 512
    for view, scene in zip(batch, [*scenes, *scenes[:2]], strict=True):
        np.testing.assert_array_equal(view.color, color(fresh_renderer, scene, 32, method="raster"))
    assert len({view.color.tobytes() for view in batch}) == 11


def test_a_scene_may_come_twice_in_a_batch(renderer):
    first, second = shaded_floor(-30, 64), shaded_floor(30, 64)
    first.add(bn.Node(mesh=quad(0.2), position=(0, 0, 2))).set_state(bn.presets.flat((1, 0, 0, 0.5)))
    scenes, cameras = [first, second, first], [front_camera(height) for height in (2, 3, 4)]
    batch = renderer.render_batch(scenes, cameras, 32, quality="fast")
    for view, scene, camera in zip(batch, scenes, cameras, strict=True):
        np.testing.assert_allclose(view.color, color(renderer, scene, 32, camera), atol=1)


def test_a_rendered_texture_reshapes_the_shadows_that_it_masks(renderer):
    scene, card = shaded_floor(0, 64), scene_of(bn.Node(mesh=quad(), material=unlit()))
    mask = renderer.render_to_texture(card, front_camera(), 4)
    scene.find("blocker").set_material(matte(alpha_mode="mask")).set_texture("modulate", mask)
    below = bn.Camera.orthographic(0.1, position=(0, 0, 0.5))
    for is_solid in (True, False, True):
        card.children[0].visible = is_solid
        renderer.render_to_texture(card, front_camera(), texture=mask)
        assert middle(radiance(renderer, scene, camera=below))[0] == pytest.approx(
            0 if is_solid else 1 / np.pi, abs=1e-3
        )
