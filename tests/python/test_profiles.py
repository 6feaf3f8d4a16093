"""The device profiles, which any driver can be made to follow, and the passes of a frame."""

import numpy as np
import pytest
from helpers import busy_scene, color, difference, front_camera, matte, middle, quad, scene_of, unlit

import burnish as bn


@pytest.fixture
def renderer_for(monkeypatch):
    def start(profile, **options):
        monkeypatch.setenv("BURNISH_PROFILE", profile)
        return bn.Renderer(**options)

    return start


def test_an_unknown_profile_is_named(renderer_for):
    with pytest.raises(ValueError, match="BURNISH_PROFILE must be cpu or gpu, not 'tpu'"):
        renderer_for("tpu")


@pytest.mark.parametrize("outputs", [("color",), ("color", "radiance", "depth", "id")])
@pytest.mark.parametrize("quality", ["fast", "good"])
def test_both_profiles_give_one_picture(renderer_for, quality, outputs):
    scene = busy_scene().set_shadow_map_size(256)
    scene.find("wall").state = bn.RenderState()  # The profiles filter mipmaps differently.
    cpu, gpu = (
        renderer_for(name).render(scene, front_camera(), 300, quality=quality, outputs=outputs)
        for name in ("cpu", "gpu")
    )
    assert np.abs(cpu.color.astype(int) - gpu.color).max() <= 1
    for name in outputs[1:]:
        np.testing.assert_allclose(getattr(cpu, name), getattr(gpu, name), rtol=1e-5)


def test_metering_leaves_the_frames_in_flight_alone(renderer_for):
    renderer = renderer_for("gpu")
    scene = scene_of(bn.Node(mesh=bn.Mesh.box()), bn.PointLight(position=(2, 3, 1)))
    camera, poses = bn.Camera.perspective(), bn.orbit_poses((0, 0, 0), range(0, 360, 15), 20, 4)
    batch = renderer.render_batch(scene, camera, 512, poses=poses, exposure="auto", quality="fast")
    for view, pose in zip(batch, poses, strict=True):
        assert (
            difference(view.color, color(renderer, scene, 512, camera.set_matrix(pose), exposure="auto"))
            < 0.01
        )


def veil_before(material):
    veil = bn.Node(mesh=quad(), position=(0, 0, 1)).set_state(bn.presets.flat((0, 0, 0, 0.5)))
    return scene_of(bn.Node(mesh=quad(), material=material), veil)


def test_blending_takes_half_floats_on_a_gpu_unless_radiance_is_asked_for(renderer_for):
    """Two targets of four samples, at 8 or 16 bytes each; then depth, the outputs and the staging buffer.

    Depth peeling takes a depth for the veil, and one more to find that nothing lies behind it.
    """

    def bytes_a_pixel(*outputs):
        renderer = renderer_for("gpu")
        renderer.render(veil_before(matte()), front_camera(), 512, outputs=outputs)
        return renderer.stats.gpu_bytes // 512**2

    assert bytes_a_pixel("color") == 64 + 16 + 4 + 4 + 2 * 16
    assert bytes_a_pixel("radiance") > 128


@pytest.mark.parametrize(("nits", "exposure"), [(1.6e9, 1), (1.6e9, 1e-9), (1e-8, 1e8)])
def test_half_floats_hold_the_sun_and_starlight(renderer_for, nits, exposure):
    scene = veil_before(matte(0, emissive=(1, 0.5, 0.25), emissive_strength=nits))
    cpu, gpu = (middle(color(renderer_for(name), scene, exposure=exposure)) for name in ("cpu", "gpu"))
    assert gpu.tolist() == pytest.approx(cpu.tolist(), abs=1)
    assert gpu.min() > 80


def test_edges_do_not_depend_on_what_is_out_of_view(renderer_for):
    renderer = renderer_for("cpu")
    behind = [
        bn.Node(mesh=bn.Mesh.sphere(1, 256)),
        bn.Node(mesh=bn.Mesh([(0, 0, 0), (1, 0, 0)], mode="lines")),
    ]
    for segments in (1, 64):
        scene = scene_of(bn.Node(mesh=bn.Mesh.plane(1, segments), material=unlit()).set_euler(0, 90))
        scene.children[0].rotation = bn.Node().set_euler(10, 70, 5).rotation
        alone = color(renderer, scene, 64, quality="good")
        for node in behind:
            scene.add(node.detach()).position = (0, 0, 50)
            np.testing.assert_array_equal(color(renderer, scene, 64, quality="good"), alone)


def test_a_profile_has_the_time_of_each_pass_of_the_last_call(renderer):
    color(renderer, busy_scene())
    assert renderer.stats.passes == {}
    with bn.Renderer(profile=True) as timed:
        timed.render(busy_scene(), front_camera(), 64, outputs=("color", "id"))
        passes = timed.stats.passes
        assert set(passes) == {
            *("upload", "cull", "lights", "shadows", "clear", "opaque", "solid_depth", "peel"),
            *("transparent", "resolve", "aovs", "read_back"),
        }
        assert min(passes.values()) >= 0
        assert passes["opaque"] > 0
        timed.render(busy_scene(), front_camera(), 64, outputs="id")
        assert set(timed.stats.passes) == {"upload", "cull", "aovs", "read_back"}
