"""Forward drawing, the visibility buffer and camera rays give one picture.

For the dense scenes here, "raster" is the visibility buffer on a CPU, and forward with a GPU's profile.
"""

import numpy as np
import pytest
from helpers import busy_scene, difference, front_camera, grid, matte, quad, run, scene_of, to_linear, unlit

import burnish as bn

METHODS = ["raster", "rays"]
AOVS = [output.name.lower() for output in bn.Output if output.name not in ("COLOR", "RADIANCE")]
BALL = bn.Mesh.sphere(0.5, 48)


def stripes():
    """Opaque and clear in turn, eight times across."""
    texels = np.ones((1, 16, 4), np.float32)
    texels[:, 1::2, 3] = 0
    return bn.Texture(texels, filter="nearest", mipmaps=False)


def still_life():
    """A textured ball, a mirrored box and a flat-shaded torus on a floor, under each kind of light."""
    scene = bn.Scene()
    scene.add(bn.Node(mesh=bn.Mesh.plane(400), material=matte(0.5), casts_shadow=False))
    ball = scene.add(bn.Node("ball", mesh=BALL, position=(0, 0.5, 0), label=7))
    ball.set_texture("modulate", bn.Texture(np.random.default_rng(0).uniform(0.2, 1, (8, 16, 3))))
    gold = bn.PbrMaterial(base_color=(1, 0.7, 0.3), metallic=1, roughness=0.4)
    scene.add(bn.Node(mesh=bn.Mesh.box(0.6), material=gold, position=(-1, 0.3, 0.2), scale=(-1, 1, 1)))
    torus = bn.Mesh.torus(0.3, 0.1, 12).with_flat_normals()
    scene.add(bn.Node(mesh=torus, material=unlit((0.1, 0.6, 0.2)), position=(1, 0.2, 0.4)))
    scene.add(bn.DirectionalLight(intensity=2, casts_shadow=True)).set_euler(30, -50)
    scene.add(bn.PointLight(intensity=2, position=(1, 1.5, 1), casts_shadow=True))
    scene.add(bn.SpotLight(intensity=4, position=(-1, 2, 1))).look_at((0, 0, 0))
    return scene


def camera():
    return bn.Camera.perspective(45, position=(0.5, 1.4, 3)).look_at((0, 0.3, 0))


def forward(renderer, scene, view, size, **options):
    """A line is not deferred, so one that lies in view and has no length makes all else be drawn forward."""
    dot = scene.add(bn.Node(mesh=bn.Mesh([(0, 0, 0)] * 2, mode="lines")))
    frame = renderer.render(scene, view, size, method="raster", **options)
    dot.detach()
    return frame


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("quality", ["fast", "good"])
@pytest.mark.parametrize("background", [None, "environment"])
def test_colour_is_as_drawn_forward(renderer, method, quality, background):
    scene = still_life()
    scene.background = background
    expected = forward(renderer, scene, camera(), (128, 96), quality=quality)
    frame = renderer.render(scene, camera(), (128, 96), quality=quality, method=method)
    assert difference(frame.color, expected.color) < 0.6


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("quality", ["fast", "good"])
def test_every_other_output_is_as_drawn_forward(renderer, method, quality):
    scene, options = still_life(), {"outputs": ["radiance", *AOVS], "quality": quality}
    expected = forward(renderer, scene, camera(), 96, **options)
    frame = renderer.render(scene, camera(), 96, method=method, **options)
    same = (frame.id == expected.id) & (frame.triangle == expected.triangle)
    assert same.mean() > 0.995
    assert np.abs(frame.radiance - expected.radiance).mean() < 0.01
    for name in AOVS:
        close = np.isclose(getattr(frame, name), getattr(expected, name), rtol=2e-3, atol=0.01)
        assert close[same].mean() > 0.995, name


@pytest.mark.parametrize("method", METHODS)
def test_depth_is_that_of_the_plane_on_each_pixels_ray(renderer, method):
    """The floor passes through the near plane and behind the camera."""
    view = bn.Camera.perspective(90, position=(0, 1, 0))
    scene = scene_of(bn.Node(mesh=bn.Mesh.plane(500, 25)))
    depth = renderer.render(scene, view, 64, outputs="depth", method=method).depth
    slope = -grid(64)[1]
    assert depth == pytest.approx(np.where(slope > 0, 1 / slope, 0), rel=2e-5)


@pytest.mark.parametrize("method", METHODS)
def test_the_near_and_far_planes_cut(renderer, method):
    view = bn.Camera.perspective(90, position=(0, 1, 0), near=2, far=5)
    scene = scene_of(bn.Node(mesh=bn.Mesh.plane(20, 25)))
    depth = renderer.render(scene, view, 64, outputs="depth", method=method).depth
    expected = -1 / grid(64)[1]
    assert np.array_equal(depth > 0, (expected > 2) & (expected < 5))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("quality", ["fast", "good"])
def test_no_sample_passes_between_the_triangles_of_a_closed_mesh(renderer, method, quality):
    shell = bn.Node(mesh=bn.Mesh.sphere(3, 96), material=unlit(double_sided=True))
    view = bn.Camera.perspective(150, position=(0.3, 2.9, 0.2)).set_euler(13, -20)
    assert (renderer.render(scene_of(shell), view, 128, quality=quality, method=method).color == 255).all()


@pytest.mark.parametrize("method", METHODS)
def test_an_upright_edge_has_five_levels_of_coverage(renderer, method):
    wall = bn.Node(mesh=bn.Mesh.plane(8, 24), material=unlit(), position=(4, 0, 0))
    tilted = bn.Node().set_euler(roll=3)
    tilted.add(wall.set_euler(pitch=90))
    alpha = renderer.render(scene_of(tilted), front_camera(), 128, method=method).color[..., 3]
    assert sorted(set(np.round(alpha.ravel() / 255 * 4))) == [0, 1, 2, 3, 4]
    assert alpha.mean() / 255 == pytest.approx(0.5, abs=0.002)


@pytest.mark.parametrize("method", METHODS)
def test_a_crease_within_one_mesh_is_anti_aliased(renderer, method):
    """Only one of the box's two faces is lit, and their edge runs down the middle of a column of pixels."""
    box = bn.Node(mesh=bn.Mesh.box((2, 4, 2)), material=matte()).set_euler(45)
    sun = bn.DirectionalLight(intensity=np.pi / 2).set_euler(45)
    scene = scene_of(box, sun, bn.Node(mesh=BALL))
    row = renderer.render(scene, front_camera(), 33, method=method, tone_mapping="none").color[16, 15:18, 1]
    assert to_linear(row / 255) == pytest.approx((0, 0.25, 0.5), abs=0.01)


def test_a_fragment_reads_no_texel_from_outside_its_triangle(renderer):
    """The quad shows the white texels alone, and the red ones begin right at its edges."""
    texels = np.tile(np.float32((1, 0, 0)), (64, 64, 1))
    texels[15:49, 15:49] = 1
    card = bn.Node(
        mesh=quad(0.5, uvs=np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) / 2 + 0.25), material=unlit()
    )
    card.set_texture("modulate", bn.Texture(texels, filter="nearest", mipmaps=False)).set_euler(roll=20)
    color = renderer.render(scene_of(card), front_camera(), 16, method="rays").color
    assert (color[color[..., 3] > 0][:, :3] == 255).all()


@pytest.mark.parametrize("quality", ["fast", "good"])
def test_rays_go_on_through_the_holes_of_masked_surfaces(renderer, quality):
    fences = [bn.Node(mesh=quad(), material=unlit(alpha_mode="mask"), position=(0, 0, z)) for z in (1, 2)]
    for fence in fences:
        fence.set_texture("modulate", stripes())
    wall = bn.Node(mesh=quad(), material=unlit((1, 0, 0)))
    options = {"outputs": ("color", "id"), "quality": quality, "method": "rays"}
    frame = renderer.render(scene_of(wall, *fences), front_camera(), 16, **options)
    assert (frame.id == [fences[1].id, wall.id] * 8).all()
    assert (frame.color[..., 1] == [255, 0] * 8).all()


def shadow_scene(caster, **settings):
    """The sun is at 45 degrees, so the caster is out of view and its shadow fills the picture."""
    wall = bn.Node(mesh=quad(), material=matte())
    sun = bn.DirectionalLight(intensity=np.pi * 2**0.5, casts_shadow=True).set_euler(45)
    scene = scene_of(wall, caster.set_position((2, 0, 2)), sun)
    for name, value in settings.items():
        setattr(scene, name, value)
    return scene


def traced_light(renderer, scene):
    options = {"outputs": "radiance", "quality": "fast", "method": "rays"}
    return renderer.render(scene, front_camera(), 16, **options).radiance[..., 1]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, 0), ({"shadow_strength": 0.25}, 0.75), ({"shadows": False}, 1), ({"shadow_bias": 5000}, 0)],
)
def test_shadow_rays_honour_the_settings_but_for_the_maps(renderer, settings, expected):
    scene = shadow_scene(bn.Node(mesh=quad()), **settings)
    assert traced_light(renderer, scene) == pytest.approx(expected, abs=1e-3)


def test_shadow_rays_pass_what_does_not_cast_and_the_holes_of_what_does(renderer):
    assert traced_light(renderer, shadow_scene(bn.Node(mesh=quad(), casts_shadow=False))) == pytest.approx(
        1, abs=1e-3
    )
    fence = bn.Node(mesh=quad(), material=matte(alpha_mode="mask")).set_texture("modulate", stripes())
    light = traced_light(renderer, shadow_scene(fence, shadow_map_size=16))
    assert light == pytest.approx(np.tile([0, 1], (16, 8)), abs=1e-3)
    veil = bn.Node(mesh=quad(), material=matte((1, 1, 1, 0.25), alpha_mode="blend"))
    assert traced_light(renderer, shadow_scene(veil)) == pytest.approx(0.75, abs=1e-3)


@pytest.mark.parametrize("quality", ["fast", "good"])
def test_what_rays_cannot_shade_is_drawn_forward_among_the_rest(renderer, quality):
    scene = busy_scene()
    scene.add(bn.Node(mesh=bn.Mesh([(-1, 0.1, 1), (1, -0.1, 1)], mode="lines"), material=unlit((0, 0, 1))))
    options = {"outputs": ("color", "id"), "quality": quality}
    raster, rays = (renderer.render(scene, front_camera(2.5), 64, method=m, **options) for m in METHODS)
    assert difference(raster.color, rays.color) < 1.5
    assert np.array_equal(raster.id, rays.id)


@pytest.mark.parametrize("method", METHODS)
def test_a_batch_equals_its_views_one_by_one(renderer, method):
    scene, view = still_life(), camera()
    poses = bn.orbit_poses((0, 0.3, 0), np.arange(5) * 70, 25, 3)
    options = {"outputs": ("color", "depth"), "method": method}
    batch = renderer.render_batch(scene, view, 48, poses=poses, **options)
    for pose, frame in zip(poses, batch, strict=True):
        single = renderer.render(scene, view.set_matrix(pose), 48, **options)
        assert np.abs(single.color.astype(int) - frame.color).max() <= 1
        assert frame.depth == pytest.approx(single.depth, rel=1e-5)


@pytest.mark.parametrize(("method", "alpha"), [("rays", 1), ("raster", 1), ("raster", 0.5)])
def test_scenes_that_share_their_meshes_are_drawn_together(renderer, method, alpha):
    rng = np.random.default_rng(1)
    scenes = [bn.Scene(environment=bn.Environment.studio(), background="environment") for _ in range(6)]
    for scene in scenes:
        scene.environment.rotation, scene.environment.intensity = rng.uniform(0, 360), rng.uniform(0.5, 1)
        scene.add(bn.DirectionalLight(casts_shadow=method == "rays")).set_euler(*rng.uniform(-60, 0, 2))
        scene.set_attrib(bn.ColorScaleAttrib((1, 1, 1, alpha)))
        for _ in range(3):
            scene.add(
                bn.Node(mesh=BALL, material=matte(rng.uniform(0, 1, 3)), position=rng.uniform(-0.7, 0.7, 3))
            )
    options = {"outputs": ("color", "id"), "quality": "fast", "method": method}
    batch = renderer.render_batch(scenes, camera(), 48, **options)
    # Forward, the ids have a pass of their own. Blended, three balls are up to three layers, which are each
    # peeled and drawn, after a pass for solid parts and before one that finds no more.
    assert renderer.stats.draw_calls <= (2 if alpha == 1 else 1 + 2 * 3 + 2)
    for scene, frame in zip(scenes, batch, strict=True):
        single = renderer.render(scene, camera(), 48, **options)
        assert difference(single.color, frame.color) < 0.1
        assert (single.id != frame.id).sum() <= 1


def test_the_cpu_shades_a_dense_scene_from_a_visibility_buffer(monkeypatch):
    if "cpu" not in bn.devices():
        pytest.skip("Mesa's llvmpipe is not installed")
    monkeypatch.delenv("BURNISH_PROFILE", raising=False)
    with bn.Renderer("cpu", profile=True) as timed:
        timed.render(still_life(), camera(), 64, outputs=("color", "depth", "id"), quality="fast")
        assert "deferred" in timed.stats.passes
        assert not {"opaque", "aovs", "deferred_aovs"} & set(timed.stats.passes)


@pytest.mark.parametrize("method", METHODS)
def test_prepare_leaves_nothing_to_compile(fresh_renderer, method):
    scene, options = still_life(), {"outputs": ("color", "depth"), "method": method}
    fresh_renderer.prepare(scene, 64, **options)
    compiled = fresh_renderer.stats.programs_compiled
    for view in camera(), camera().look_at((9, 0, 0)):
        fresh_renderer.render(scene, view, 64, **options)
    assert fresh_renderer.stats.programs_compiled == compiled


def test_a_method_that_cannot_draw_says_why(renderer):
    with pytest.raises(ValueError, match="'raster' cannot give the best quality"):
        renderer.render(still_life(), camera(), 8, quality="best", method="raster")
    with pytest.raises(ValueError, match="auto"):
        renderer.render(still_life(), camera(), 8, method="scanline")


def test_the_command_takes_a_method(tmp_path):
    bn.save(bn.Node(mesh=BALL), tmp_path / "ball.glb")
    arguments = "render", tmp_path / "ball.glb", "--size=16", "-o", tmp_path / "ball.png"
    assert run(*arguments, "--method=rays").returncode == 0
    assert "cannot give the best quality" in run(*arguments, "--method=raster", "--quality=best").stderr


def test_a_flattened_node_shows_in_a_batch_of_alike_scenes_and_in_worlds(renderer):
    material, options = unlit(), {"outputs": "id", "quality": "fast", "method": "rays"}
    nodes = [bn.Node(mesh=BALL, material=material, scale=(1, 1, depth)) for depth in (1, 0)]
    scenes = [scene_of(node) for node in nodes]
    worlds = bn.Worlds(scenes[0], nodes[:1], 2).set_world_matrices([[np.eye(4)], [np.diag([1, 1, 0, 1])]])
    camera = bn.Camera.orthographic(2, near=1, far=9, position=(0, 0, 5))
    for batch in (
        renderer.render_batch(scenes, camera, 32, **options),
        renderer.render_worlds(worlds, camera, 32, **options),
    ):
        assert (batch.id[1] > 0).mean() == pytest.approx(np.pi / 16, rel=0.07)


@pytest.mark.parametrize(
    "hook",
    [{"vertex": "v.position.x += 0.3 * globals.eye.x;"}, {"clip": "if (globals.eye.x > 0.0) discard;"}],
)
def test_traced_shadows_of_a_hook_that_reads_the_eye_do_not_depend_on_the_batch(renderer, hook):
    card = bn.Node(mesh=quad(0.2), position=(0, 0, 0.5)).add_effect(bn.Effect(**hook, margin=2))
    sun = bn.DirectionalLight(casts_shadow=True).set_euler(40, 0)
    scene = scene_of(bn.Node(mesh=quad(), material=matte()), card, sun)
    cameras = [bn.Camera.perspective(position=(x, 0, 4)) for x in (-1, 1)]
    batch = renderer.render_batch(scene, cameras, 48, quality="fast", method="rays")
    alone = renderer.render(scene, cameras[1], 48, quality="fast", method="rays")
    np.testing.assert_allclose(batch.color[1], alone.color, atol=1)


def test_rays_follow_a_hook_that_reads_the_exposure(renderer):
    grow = bn.Effect(vertex="v.position.xy *= globals.exposure;", margin=2)
    scene = scene_of(bn.Node(mesh=quad(0.2)).add_effect(grow))
    for exposure in 1, 3:
        frame = renderer.render(scene, front_camera(), 20, quality="best", passes=1, exposure=exposure)
        assert (frame.color[..., 3] > 0).sum() == pytest.approx((4 * exposure) ** 2, rel=0.5)


def test_far_nodes_do_not_blunt_the_rays_near_the_eye(renderer):
    far = (bn.Node(mesh=quad(), position=(1e5 + i, 1e5, -1e5)) for i in range(4))
    scene = scene_of(bn.Node(mesh=quad(), position=(0, 0, 0.005)), *far)
    assert renderer.cast_rays(scene, [(0.6, 0.6, 1)], [(0, 0, -1)]).distance[0] == pytest.approx(
        0.995, abs=1e-6
    )
