"""Each of many worlds equals the scene posed by hand."""

import gc
from dataclasses import dataclass

import numpy as np
import pytest
from gltf_file import GltfFile
from helpers import difference, front_camera, matte, quad, scene_of, unit, unlit

import burnish as bn

OUTPUTS = ("color", "depth", "id", "label")
SIZE = (48, 40)


@dataclass
class Rig:
    """Listed: an arm, with a finger, a camera and a lamp below it; a hand below that; a ball; a sun."""

    scene: bn.Scene
    nodes: list
    cameras: list


def make_rig(ball_material=None):
    scene = bn.Scene(environment=bn.Environment.studio(), background="environment")
    scene.add(bn.Node(mesh=bn.Mesh.plane(6), material=matte(0.5), casts_shadow=False))
    arm = scene.add(bn.Node("arm", mesh=bn.Mesh.capsule(0.15, 0.8), label=3, scale=1.2))
    arm.add(bn.Node("finger", mesh=bn.Mesh.box(0.2), material=matte((1, 0.5, 0.2)), position=(0, 0.4, 0.1)))
    arm.add(bn.PointLight(intensity=0.5, range=2, position=(0.4, 0.4, 0.3)))
    wrist = arm.add(bn.Camera.perspective(70, position=(0.2, 0.9, 0.9))).look_at((0, 0, 0))
    hand = arm.add(bn.Node("hand", mesh=bn.Mesh.torus(0.2, 0.06), position=(0, -0.4, 0)))
    ball = scene.add(bn.Node("ball", mesh=bn.Mesh.sphere(0.3), material=ball_material, scale=(1, -0.7, 1)))
    ball.visible = False
    sun = scene.add(bn.DirectionalLight(intensity=2, casts_shadow=True)).set_euler(20, -60)
    overhead = bn.Camera.perspective(50, position=(0.3, 2.5, 2.5)).look_at((0, 0.4, 0))
    return Rig(scene, [arm, hand, ball, sun], [wrist, overhead])


def random_values(count, nodes=4, seed=0):
    rng = np.random.default_rng(seed)
    rotations = unit(rng.normal(size=(count, nodes, 4)) * (0.25, 0.5, 0.25, 0) + (0, 0, 0, 1))
    rotations[:, -1] = unit(rotations[:, -1] * (0.2, 1, 0.2, 1) + (-1, 0, 0, 0))  # The sun stays up.
    colors = rng.uniform(0.2, 1, (count, nodes, 4))
    colors[..., 3] = 1
    return {
        "positions": rng.uniform((-0.8, 0.4, -0.8), (0.8, 0.9, 0.8), (count, nodes, 3)),
        "rotations": rotations,
        "colors": colors,
        "visible": rng.uniform(size=(count, nodes)) < 0.8,
        "turns": rng.uniform(0, 360, count),
        "gains": rng.uniform(0.3, 1, count),
    }


def worlds_of(rig, values):
    worlds = bn.Worlds(rig.scene, rig.nodes, count=len(values["turns"]))
    worlds.set_world_poses(values["positions"], values["rotations"])
    worlds.set_color_scales(values["colors"]).set_visible(values["visible"])
    return worlds.set_environments(rotations=values["turns"], intensities=values["gains"])


def matrix_of(position, rotation, scale):
    return bn.Node(position=position, rotation=rotation, scale=scale).matrix


def pose_by_hand(rig, values, world):
    for number, (node, scale) in enumerate(zip(rig.nodes, (1.2, 1.2, (1, -0.7, 1), 1), strict=True)):
        position, rotation, color, visible = (values[name][world, number] for name in list(values)[:4])
        node.matrix = np.linalg.inv(node.parent.world_matrix) @ matrix_of(position, rotation, scale)
        node.visible = bool(visible)
        if isinstance(node, bn.Light):
            node.color = color[:3]
        else:
            node.set_attrib(bn.ColorScaleAttrib(color))
    rig.scene.environment.rotation = values["turns"][world]
    rig.scene.environment.intensity = values["gains"][world]


def check_by_hand(renderer, rig, values, levels=0.5, **options):
    batch = renderer.render_worlds(worlds_of(rig, values), rig.cameras, SIZE, outputs=OUTPUTS, **options)
    assert batch.color.shape == (len(values["turns"]), 2, SIZE[1], SIZE[0], 4)
    for world, frames in enumerate(batch):
        pose_by_hand(rig, values, world)
        for camera, frame in zip(rig.cameras, frames, strict=True):
            expected = renderer.render(rig.scene, camera, SIZE, outputs=OUTPUTS, **options)
            same = frame.id == expected.id
            assert same.mean() > 0.997
            assert np.array_equal(frame.label[same], expected.label[same])
            assert np.isclose(frame.depth, expected.depth, rtol=1e-4).mean() > 0.997
            assert difference(frame.color, expected.color) < levels


@pytest.mark.parametrize("method", ["auto", "raster", "rays"])
@pytest.mark.parametrize("quality", ["fast", "good"])
def test_a_world_equals_the_scene_posed_by_hand(renderer, method, quality):
    check_by_hand(renderer, make_rig(), random_values(5), method=method, quality=quality)


def test_masked_surfaces_and_effects_are_drawn_for_all_worlds_at_once(renderer):
    rig = make_rig(matte(alpha_mode="mask", double_sided=True))
    holes = np.random.default_rng(0).uniform(size=(4, 8, 4))
    rig.nodes[2].set_texture("modulate", bn.Texture(holes, filter="nearest", mipmaps=False))
    rig.nodes[0].add_effect(bn.effects.rim())
    values = random_values(6)
    renderer.render_worlds(worlds_of(rig, values), rig.cameras, SIZE)
    assert renderer.stats.draw_calls <= 4
    check_by_hand(renderer, rig, values, method="rays", quality="fast")


@pytest.mark.parametrize("trait", ["blended", "alpha", "best", "metered"])
def test_worlds_that_cannot_be_stacked_are_right_too(renderer, trait):
    rig = make_rig(matte((1, 1, 1, 0.5), alpha_mode="blend") if trait == "blended" else None)
    values = random_values(2)
    values["colors"][1, 0, 3] = 0.6 if trait == "alpha" else 1
    options = {"best": {"quality": "best", "passes": 4}, "metered": {"exposure": "auto"}}.get(trait, {})
    check_by_hand(renderer, rig, values, **options)


def test_a_skin_follows_listed_joints(renderer):
    file = GltfFile()
    file.attributes["JOINTS_0"] = file.accessor(np.zeros((4, 4)), np.uint16)
    file.attributes["WEIGHTS_0"] = file.accessor(np.tile((1, 0, 0, 0), (4, 1)))
    file["skins"] = [{"joints": [1]}]
    file["nodes"] = [{"mesh": 0, "skin": 0}, {"name": "joint", "scale": [0.25] * 3}]
    model = file.load()
    worlds = bn.Worlds(scene_of(model), [model.find("joint")], count=2)
    worlds.set_world_poses([[(-0.75, 0.75, 0)], [(0.25, -0.25, 0)]], [[(0, 0, 0, 1)]] * 2)
    ids = renderer.render_worlds(worlds, front_camera(), 4, outputs="id").id
    assert np.argwhere(ids).tolist() == [[0, 0, 0, 0], [1, 0, 2, 2]]


@pytest.mark.parametrize("method", ["auto", "rays"])
def test_many_bodies_in_more_worlds_than_one_stack_holds(renderer, method):
    """Each of 70 tiles covers one pixel, and each world has them in another order."""
    count, tile = 140, quad(0.5)
    tiles = [bn.Node(mesh=tile, material=unlit(), label=number + 1) for number in range(70)]
    places = np.random.default_rng(0).permuted(np.tile(np.arange(70), (count, 1)), axis=1)
    matrices = np.tile(np.eye(4), (count, 70, 1, 1))
    matrices[..., 0, 3], matrices[..., 1, 3] = places % 10 - 4.5, 3 - places // 10
    worlds = bn.Worlds(scene_of(*tiles), tiles, count).set_world_matrices(matrices)
    camera = bn.Camera.orthographic(7, position=(0, 0, 5), far=10)
    labels = renderer.render_worlds(worlds, camera, (10, 7), outputs="label", method=method).label
    assert np.array_equal(labels.reshape(count, 70), np.argsort(places, axis=1) + 1)
    assert renderer.stats.draw_calls == 2


def test_a_world_does_not_depend_on_the_size_of_its_batch(renderer):
    rig, values = make_rig(), random_values(9)
    whole = renderer.render_worlds(worlds_of(rig, values), rig.cameras, SIZE, quality="fast")
    last = worlds_of(rig, {name: array[-1:] for name, array in values.items()})
    assert np.array_equal(
        renderer.render_worlds(last, rig.cameras, SIZE, quality="fast").color[0], whole.color[-1]
    )


def test_what_is_not_set_is_as_in_the_live_scene_which_is_never_written_to(renderer):
    rig = make_rig()
    worlds, options = bn.Worlds(rig.scene, rig.nodes, count=2), {"quality": "fast", "method": "rays"}
    arm, hand = rig.nodes[:2]
    edits = [
        lambda: None,
        lambda: arm.set_position((0.5, 0.7, 0)),
        lambda: hand.set_material(matte((0, 0, 1))),
        lambda: hand.material.set_base_color((1, 0, 0)),
        lambda: rig.scene.add(hand.detach()),
        lambda: arm.add(bn.Node(mesh=bn.Mesh.box(0.3), position=(0.4, 0, 0))),
        lambda: arm.set_visible(False),
    ]
    for edit in edits:
        edit()
        frames = renderer.render_worlds(worlds, rig.cameras[1], SIZE, **options)
        before = renderer.render(rig.scene, rig.cameras[1], SIZE, **options)
        assert difference(frames.color[1, 0], before.color) < 0.1
    renderer.render_worlds(worlds_of(rig, random_values(2)), rig.cameras, SIZE, exposure="auto")
    assert np.array_equal(renderer.render(rig.scene, rig.cameras[1], SIZE, **options).color, before.color)


def test_a_step_uploads_the_poses_and_little_else(fresh_renderer):
    rig, values = make_rig(), random_values(100)
    worlds = worlds_of(rig, values)
    for _ in range(3):
        before = fresh_renderer.stats
        worlds.set_world_poses(values["positions"], values["rotations"])
        fresh_renderer.render_worlds(worlds, rig.cameras[1], 8, quality="fast")
    after = fresh_renderer.stats
    assert (after.programs_compiled, after.gpu_bytes) == (before.programs_compiled, before.gpu_bytes)
    assert after.bytes_uploaded - before.bytes_uploaded < 100 * 4 * 7 * 4 + 1000


def test_the_renderer_frees_what_it_kept_for_dead_worlds(fresh_renderer):
    rig, sizes = make_rig(), []
    for _ in range(4):
        fresh_renderer.render_worlds(worlds_of(rig, random_values(8)), rig.cameras, 8)
        gc.collect()
        sizes.append(fresh_renderer.stats.gpu_bytes)
    assert sizes[-1] == sizes[-2]


def test_the_batch_is_one_of_batches_and_saves_only_as_npz(renderer, tmp_path):
    rig = make_rig()
    batch = renderer.render_worlds(worlds_of(rig, random_values(3)), rig.cameras, SIZE, outputs=OUTPUTS)
    assert (len(batch), len(batch[-1]), batch[2].depth.shape) == (3, 2, (2, 40, 48))
    assert np.array_equal(batch[2][1].color, batch.color[2, 1])
    assert batch.preview("depth").shape == batch.color.shape
    with pytest.raises(IndexError, match="3 worlds"):
        batch[3]
    batch.save(tmp_path / "all.npz")
    with np.load(tmp_path / "all.npz") as saved:
        assert np.array_equal(saved["depth"], batch.depth)
    with pytest.raises(ValueError, match=r"worlds are saved as \.npz"):
        batch.save(tmp_path / "all.webp")


IDENTITIES = np.tile(np.eye(4), (2, 4, 1, 1))
UPRIGHT = IDENTITIES[:, :, 3]


@pytest.mark.parametrize(
    ("setter", "arguments", "message"),
    [
        ("set_world_matrices", [IDENTITIES[0]], r"shape \(2, 4, 4, 4\), not \(4, 4, 4\)"),
        ("set_world_matrices", [IDENTITIES * np.nan], "matrices.*nan"),
        ("set_world_matrices", [IDENTITIES + 1], "matrices"),
        ("set_world_poses", [np.zeros((4, 2, 3)), UPRIGHT], r"positions must have the shape \(2, 4, 3\)"),
        ("set_world_poses", [np.full((2, 4, 3), np.inf), UPRIGHT], "positions.*inf"),
        ("set_world_poses", [np.zeros((2, 4, 3)), 0 * UPRIGHT], "quaternion that is 0"),
        ("set_color_scales", [-UPRIGHT], "colors"),
        ("set_color_scales", [2 * UPRIGHT], "alpha above 1"),
        ("set_visible", [np.full((2, 4), np.nan)], "NaN"),
        ("set_environments", [[0, 90], [1, -1]], "intensities"),
        ("set_environments", [[0]], r"rotations must have the shape \(2,\)"),
    ],
)
def test_a_wrong_array_is_refused_and_changes_nothing(renderer, setter, arguments, message):
    rig = make_rig()
    worlds = worlds_of(rig, random_values(2))
    before = renderer.render_worlds(worlds, rig.cameras, 16, quality="fast").color
    with pytest.raises(ValueError, match=message):
        getattr(worlds, setter)(*arguments)
    assert np.array_equal(renderer.render_worlds(worlds, rig.cameras, 16, quality="fast").color, before)


def test_a_wrong_list_is_refused(renderer):
    rig = make_rig()
    for nodes, count, message in [
        (rig.nodes * 2, 1, "'arm' is listed twice"),
        ([bn.Node("stray")], 1, "'stray' is not in the scene"),
        (rig.nodes, 0, "count must be at least 1"),
        (rig.nodes, 2**30, "must be at most"),
    ]:
        with pytest.raises(ValueError, match=message):
            bn.Worlds(rig.scene, nodes, count)
    with pytest.raises(ValueError, match="at least one camera"):
        renderer.render_worlds(bn.Worlds(rig.scene, []), [])


@pytest.fixture
def torch(renderer):
    if renderer.device == "cpu":
        pytest.skip("it needs PyTorch and an NVIDIA GPU")
    return pytest.importorskip("torch")


@pytest.mark.parametrize("options", [{}, {"method": "raster"}])
def test_cuda_tensors_give_the_numpy_result_and_nan_hides_its_node(renderer, torch, options):
    rig, values = make_rig(), random_values(70)
    values["visible"][:] = True
    tensors = {name: torch.from_numpy(array).cuda() for name, array in values.items()}
    options |= {"outputs": OUTPUTS, "quality": "fast"}
    expected = renderer.render_worlds(worlds_of(rig, values), rig.cameras, SIZE, **options)
    assert np.array_equal(
        renderer.render_worlds(worlds_of(rig, tensors), rig.cameras, SIZE, **options).id, expected.id
    )

    tensors |= {name: tensors[name].float() for name in ("positions", "rotations")}
    tensors["positions"][5, 2, 0] = float("nan")
    values["visible"][5, 2] = False
    expected = renderer.render_worlds(worlds_of(rig, values), rig.cameras, SIZE, **options)
    batch = renderer.render_worlds(worlds_of(rig, tensors), rig.cameras, SIZE, to="cuda", **options)
    color = torch.from_dlpack(batch.color)
    assert color.is_contiguous()
    assert difference(color.cpu().numpy(), expected.color) < 0.01
    assert torch.equal(torch.from_dlpack(batch[5][1].color), color[5, 1])


def test_worlds_have_the_ambient_occlusion_of_their_scenes(renderer):
    ball = bn.Node(mesh=bn.Mesh.sphere(0.3), material=matte(0.3))
    scene = scene_of(
        bn.Node(mesh=bn.Mesh.plane(4), material=matte(0.3)), ball, environment=bn.Environment.uniform(1)
    )
    camera = bn.Camera.perspective(40).orbit((0, 0, 0), 0, 40, 3)
    places = np.array([[(-0.5, 0.3, 0)], [(0.5, 0.3, 0)]])
    worlds = bn.Worlds(scene, [ball], count=2)
    worlds.set_world_poses(places, np.tile((0, 0, 0, 1), (2, 1, 1)))
    pictures = renderer.render_worlds(worlds, [camera], 64, ambient_occlusion=True).color
    for (place,), (picture,) in zip(places, pictures, strict=True):
        ball.position = place
        occluded, plain = (
            renderer.render(scene, camera, 64, ambient_occlusion=each, method="rays").color
            for each in (True, False)
        )
        assert difference(picture, occluded) < 0.3 * difference(picture, plain)
