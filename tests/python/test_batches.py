import gc

import numpy as np
import pytest
from helpers import color, front_camera, quad, scene_of, unlit
from PIL import Image

import burnish as bn

OUTPUTS = ("color", "depth", "id", "normal")


def still_life(seed, blended=False):
    rng = np.random.default_rng(seed)
    scene = bn.Scene(background=[None, "environment", "#336699"][seed % 3])
    for mesh in [bn.Mesh.sphere(0.3, 12), bn.Mesh.box(0.4)] * 4:
        material = bn.PbrMaterial(
            base_color=rng.random(4), roughness=0.7, alpha_mode="blend" if blended else "opaque"
        )
        scene.add(bn.Node(mesh=mesh, material=material, position=rng.uniform(-1, 1, 3)))
    scene.add(bn.PointLight(position=rng.uniform(-2, 2, 3)))
    return scene


def assert_same(view, alone):
    same = view.id == alone.id
    assert same.mean() > 0.999
    assert np.abs(view.color.astype(int) - alone.color)[same].max() <= 1
    np.testing.assert_allclose(view.depth[same], alone.depth[same], rtol=1e-5)
    np.testing.assert_allclose(view.normal[same], alone.normal[same], atol=1e-4)


@pytest.mark.parametrize(("count", "size"), [(1, 32), (7, (40, 24)), (301, 32), (3, 1100)])
@pytest.mark.parametrize(
    ("seed", "quality", "blended"), [(0, "fast", False), (1, "good", False), (2, "good", True)]
)
def test_poses_equal_single_renders(renderer, count, size, seed, quality, blended):
    scene, camera = still_life(seed, blended), bn.Camera.perspective()
    poses = bn.orbit_poses((0, 0, 0), np.arange(count) * 37, 20, 4)
    batch = renderer.render_batch(scene, camera, size, poses=poses, outputs=OUTPUTS, quality=quality)
    assert len(batch) == len(batch.color) == len(batch.depth) == count
    for view, pose in zip(batch, poses, strict=True):
        assert_same(
            view, renderer.render(scene, camera.set_matrix(pose), size, outputs=OUTPUTS, quality=quality)
        )
    np.testing.assert_array_equal(batch[-1].depth, batch.depth[-1])


def test_many_scenes_and_cameras_equal_single_renders(renderer):
    scenes = [still_life(seed) for seed in range(4)]
    scenes += [scenes[0], bn.Scene(environment=None), still_life(5, blended=True)]
    cameras = [
        (bn.Camera.perspective(30 + i) if i % 2 else bn.Camera.orthographic(3)).orbit(
            (0, 0, 0), 50 * i, 10, 5
        )
        for i in range(7)
    ]
    for given in (cameras, cameras[:1]):
        batch = renderer.render_batch(scenes, given, 48, outputs=OUTPUTS)
        for i, scene in enumerate(scenes):
            assert_same(batch[i], renderer.render(scene, given[i % len(given)], 48, outputs=OUTPUTS))


def test_a_batch_is_one_draw_call(renderer):
    renderer.render_batch(
        still_life(0), bn.Camera.perspective(), 32, poses=bn.orbit_poses((0, 0, 0), range(100), 0, 9)
    )
    assert renderer.stats.draw_calls == 1


def test_mistakes_in_a_batch_are_named(renderer):
    scene, camera, poses = bn.Scene(), bn.Camera.perspective(), [np.eye(4)] * 3
    for words, arguments, options in [
        ("same camera object", (scene, [camera, camera]), {}),
        ("2 scenes for 3 poses", ([scene, scene], camera), {"poses": poses}),
        ("one camera", (scene, [camera, front_camera()]), {"poses": poses}),
        ("at least one", (scene, []), {}),
        ("empty", (scene, camera), {"poses": []}),
        ("pose", (scene, camera), {"poses": [np.full((4, 4), np.nan)]}),
        ("'numpy' or 'cuda'", (scene, camera), {"to": "disk"}),
    ]:
        with pytest.raises(ValueError, match=words):
            renderer.render_batch(*arguments, 8, **options)
    with pytest.raises(IndexError):
        renderer.render_batch(scene, camera, 8, poses=poses)[3]


def test_a_batch_is_saved_whole_or_as_an_animation(renderer, tmp_path):
    batch = renderer.render_batch(
        still_life(2), bn.Camera.perspective(), 24, poses=bn.orbit_poses((0, 0, 0), [0, 90, 180], 0, 4)
    )
    batch.save(tmp_path / "a.npz")
    with np.load(tmp_path / "a.npz") as saved:
        np.testing.assert_array_equal(saved["color"], batch.color)
    batch.save(tmp_path / "a.webp", fps=10)
    with Image.open(tmp_path / "a.webp") as animation:
        for i in range(3):
            animation.seek(i)
            np.testing.assert_array_equal(animation.convert("RGBA"), batch.color[i])
            assert animation.info["duration"] == 100
    with pytest.raises(ValueError, match=r"frame\[i\]"):
        batch.save(tmp_path / "a.png")


def test_a_deforming_mesh_uploads_only_its_positions_into_the_same_memory(fresh_renderer):
    mesh = bn.Mesh.sphere(0.5, 128)
    scene, rest = scene_of(bn.Node(mesh=mesh, material=unlit())), mesh.positions

    def coverage():
        return color(fresh_renderer, scene, 64, method="raster")[..., 3].sum()  # Rays would add a BVH.

    covered = coverage()
    for step in range(1, 4):
        before = fresh_renderer.stats
        mesh.update(rest * (1 + step / 4))
        assert coverage() / covered == pytest.approx((1 + step / 4) ** 2, rel=0.03)
        assert fresh_renderer.stats.gpu_bytes == before.gpu_bytes
        assert fresh_renderer.stats.bytes_uploaded - before.bytes_uploaded == pytest.approx(
            rest.nbytes, abs=1024
        )


def test_cuda_is_refused_on_the_cpu():
    if "cpu" not in bn.devices():
        pytest.skip("Mesa's llvmpipe is not installed")
    with bn.Renderer("cpu") as renderer, pytest.raises(bn.DeviceError, match="NVIDIA"):
        renderer.render_batch(scene_of(bn.Node(mesh=quad())), front_camera(), 8, to="cuda")


def test_frames_stay_on_the_gpu_and_outlive_the_renderer():
    torch = pytest.importorskip("torch", reason="it needs PyTorch and an NVIDIA GPU")
    if not torch.cuda.is_available():
        pytest.skip("it needs an NVIDIA GPU")
    scene, camera = still_life(0), bn.Camera.perspective()
    poses = bn.orbit_poses((0, 0, 0), np.arange(300), 20, 4)
    with bn.Renderer("gpu") as renderer:
        expected = renderer.render_batch(scene, camera, 64, poses=poses, outputs=OUTPUTS)
        frame = renderer.render_batch(scene, camera, 64, poses=poses, outputs=OUTPUTS, to="cuda")
        tensors = {name: torch.from_dlpack(getattr(frame, name)) for name in OUTPUTS}
        last = torch.from_dlpack(frame[-1].depth)
        kind, index = frame.depth.__dlpack_device__()
        assert frame.depth.__dlpack__(stream=1, max_version=(1, 0), dl_device=(kind, index), copy=False)
        for request in ({"copy": True}, {"dl_device": (1, 0)}, {"dl_device": (kind, index + 1)}):
            with pytest.raises(BufferError, match="shared"):
                frame.depth.__dlpack__(**request)
        del frame
        large = [
            renderer.render_batch(scene, camera, 512, poses=poses, to=to).color for to in ("numpy", "cuda")
        ]
        np.testing.assert_array_equal(torch.from_dlpack(large[1]).cpu().numpy(), large[0])
        for _ in range(3):
            renderer.render_batch(still_life(1), camera, 64, poses=poses, outputs=OUTPUTS, to="cuda")
    gc.collect()
    for name, tensor in tensors.items():
        assert tensor.is_cuda
        np.testing.assert_array_equal(tensor.cpu().numpy(), getattr(expected, name), strict=True)
    assert last.data_ptr() == tensors["depth"][-1].data_ptr()
