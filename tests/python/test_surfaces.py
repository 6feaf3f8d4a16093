"""Maps, alpha, sides, and the order of drawing."""

import numpy as np
import pytest
from helpers import (
    color,
    front_camera,
    grid,
    matte,
    middle,
    quad,
    radiance,
    scene_of,
    to_bytes,
    to_linear,
    unit,
    unlit,
)

import burnish as bn

QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)


def solid(*texel, **options):
    return bn.Texture(np.array([[texel]], np.uint8), **options)


def normal_seen(renderer, node, camera=None):
    """Three lights of the primary colours along the axes turn a matte surface's radiance into its normal."""
    scene = scene_of(node)
    for axis in np.eye(3):
        scene.add(bn.DirectionalLight(color=axis, intensity=np.pi, position=axis).look_at((0, 0, 0)))
    positive = middle(radiance(renderer, scene, camera=camera))[:3]
    for light in scene.children[1:]:
        light.set_position(-light.position).look_at((0, 0, 0))
    negative = middle(radiance(renderer, scene, camera=camera))[:3]
    node.detach()
    return positive - negative


def test_uv_origin_is_the_top_left(renderer):
    node = bn.Node(mesh=quad(), material=unlit()).set_texture(
        "modulate", bn.Texture(QUARTERS, filter="nearest")
    )
    np.testing.assert_array_equal(color(renderer, scene_of(node), 2)[..., :3], QUARTERS)


@pytest.mark.parametrize(
    ("transform", "expected"),
    [
        ({"offset": (0.5, 0)}, QUARTERS[:, ::-1]),
        ({"scale": (1, -1)}, QUARTERS[::-1]),
        ({"rotation": 90, "pivot": (0.5, 0.5)}, np.rot90(QUARTERS, -1)),
    ],
)
def test_uv_transforms(renderer, transform, expected):
    node = bn.Node(mesh=quad(), material=unlit()).set_texture(
        "modulate", bn.Texture(QUARTERS, filter="nearest")
    )
    node.set_uv_transform("modulate", **transform)
    np.testing.assert_array_equal(color(renderer, scene_of(node), 2)[..., :3], expected)


@pytest.mark.parametrize("texcoord", [1, "detail"])
def test_a_stage_picks_its_uv_set(renderer, texcoord):
    mesh = quad(uvs={"main": [(0.2, 0.2)] * 4, "detail": [(0.8, 0.2)] * 4})
    node = bn.Node(mesh=mesh, material=unlit())
    node.set_texture(bn.TextureStage("modulate", texcoord), bn.Texture(QUARTERS, filter="nearest"))
    assert middle(color(renderer, scene_of(node))).tolist() == [0, 255, 0, 255]


@pytest.mark.parametrize(("wrap", "column"), [("repeat", 0), ("clamp", 1), ("mirror", 1)])
def test_wrap_modes(renderer, wrap, column):
    node = bn.Node(mesh=quad(uvs=[(1.25, 0.25)] * 4), material=unlit())
    node.set_texture("modulate", bn.Texture(QUARTERS, filter="nearest", wrap=wrap))
    np.testing.assert_array_equal(middle(color(renderer, scene_of(node)))[:3], QUARTERS[0, column])


def test_wrap_may_be_set_to_a_pair(renderer):
    texture = bn.Texture(QUARTERS, filter="nearest")
    node = bn.Node(mesh=quad(uvs=[(1.25, 1.25)] * 4), material=unlit()).set_texture("modulate", texture)
    texture.wrap = ("clamp", "repeat")
    np.testing.assert_array_equal(middle(color(renderer, scene_of(node)))[:3], QUARTERS[0, 1])


@pytest.mark.parametrize(
    ("texels", "options", "nits"),
    [
        (np.uint8([[128]]), {}, to_linear(128 / 255)),
        (np.uint8([[128]]), {"color_space": "linear"}, 128 / 255),
        (np.uint16([[30000]]), {}, to_linear(30000 / 65535)),
        (np.float64([[7.5]]), {}, 7.5),
    ],
)
def test_the_stage_and_the_type_decide_the_color_space(renderer, texels, options, nits):
    node = bn.Node(mesh=quad(), material=bn.PbrMaterial(emissive=1)).set_texture(
        "emission", bn.Texture(texels, **options)
    )
    np.testing.assert_allclose(middle(radiance(renderer, scene_of(node)))[:3], nits, rtol=0.01)


def test_factor_map_vertex_color_and_scale_multiply(renderer):
    node = bn.Node(mesh=quad(colors=[(0.5, 1.0, 1.0)] * 4), material=unlit((1, 0.5, 1)))
    node.set_texture("modulate", bn.Texture(np.float32([[(1, 1, 0.5)]])))
    scene = scene_of(node).set_attrib(bn.ColorScaleAttrib((0.8, 0.6, 0.4)))
    np.testing.assert_allclose(middle(color(renderer, scene))[:3], to_bytes([0.4, 0.3, 0.2]), atol=0.51)


def test_maps_equal_the_factors_that_they_stand_for(renderer):
    def picture(material, **maps):
        node = bn.Node(mesh=bn.Mesh.sphere(1), material=material)
        for stage, texture in maps.items():
            node.set_texture(stage, texture)
        return radiance(renderer, scene_of(node, environment=bn.Environment.studio()), 24)[..., :3]

    expected = picture(
        bn.PbrMaterial(roughness=0.4, metallic=0.2, specular_factor=0.6, specular_color=(1, 0, 1))
    )
    full = bn.PbrMaterial(roughness=1, metallic=1)
    specular = {"specular": solid(0, 0, 0, 153), "specular_color": solid(255, 0, 255)}
    packed = solid(51, 102, 51)
    np.testing.assert_allclose(picture(full, metallic_roughness=packed, **specular), expected, rtol=2e-3)
    np.testing.assert_allclose(
        picture(full, occlusion_metallic_roughness=packed, **specular), 0.2 * expected, rtol=2e-3
    )
    separate = picture(full, occlusion_metallic_roughness=packed, occlusion=solid(204, 0, 0), **specular)
    np.testing.assert_allclose(separate, 0.8 * expected, rtol=2e-3)


def test_occlusion_dims_the_environment_and_no_light(renderer):
    node = bn.Node(mesh=quad(), material=matte(occlusion_strength=0.5)).set_texture(
        "occlusion", solid(0, 0, 0)
    )
    scene = scene_of(node, bn.DirectionalLight(intensity=np.pi), environment=bn.Environment.uniform(1))
    assert middle(radiance(renderer, scene))[0] == pytest.approx(1.5, rel=0.005)


@pytest.mark.parametrize(
    "mesh", [quad(), quad().with_tangents(), quad(normals=None)], ids=["derived", "tangents", "flat"]
)
@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1), (1, -1, 1)])
def test_normal_maps_have_green_up_also_when_mirrored(renderer, mesh, scale):
    normal = unit([0.3, 0.5, 0.8])
    node = bn.Node(mesh=mesh, material=matte(), scale=scale).set_texture(
        "normal", bn.Texture([[normal / 2 + 0.5]])
    )
    np.testing.assert_allclose(normal_seen(renderer, node), normal * scale, atol=0.005)


@pytest.mark.parametrize(
    "mesh", [quad(), quad().with_tangents(), quad(normals=None)], ids=["derived", "tangents", "flat"]
)
def test_a_back_face_has_the_reversed_normal(renderer, mesh):
    normal = unit([0.3, 0.5, 0.8])
    node = bn.Node(mesh=mesh, material=matte(double_sided=True)).set_texture(
        "normal", bn.Texture([[normal / 2 + 0.5]])
    )
    behind = bn.Camera.orthographic(2, position=(0, 0, -5)).look_at((0, 0, 0))
    np.testing.assert_allclose(normal_seen(renderer, node, behind), -normal, atol=0.005)


def test_normals_follow_an_uneven_scale(renderer):
    node = bn.Node(mesh=quad(normals=[unit([1, 0, 1])] * 4), material=matte(), scale=(2, 1, 1))
    np.testing.assert_allclose(normal_seen(renderer, node), unit([0.5, 0, 1]), atol=0.005)


@pytest.mark.parametrize(
    ("double_sided", "cull", "front", "back"),
    [
        (False, None, True, False),
        (True, None, True, True),
        (True, "back", True, False),
        (False, "front", False, True),
    ],
)
@pytest.mark.parametrize("scale", [1, (-1, 1, 1)])
def test_culling_follows_the_material_unless_an_ancestor_says(
    renderer, double_sided, cull, front, back, scale
):
    node = bn.Node(mesh=quad(), material=unlit(double_sided=double_sided), scale=scale)
    scene = scene_of(node)
    if cull:
        scene.set_attrib(bn.CullFaceAttrib(cull))
    assert (middle(color(renderer, scene))[3] == 255) == front
    node.set_euler(180)
    assert (middle(color(renderer, scene))[3] == 255) == back


@pytest.mark.parametrize(
    ("mode", "alpha", "coverage"),
    [("opaque", 0.2, 255), ("mask", 0.49, 0), ("mask", 0.5, 255), ("blend", 0.2, 51)],
)
def test_alpha_modes(renderer, mode, alpha, coverage):
    scene = scene_of(bn.Node(mesh=quad(), material=unlit((1, 1, 1, alpha), alpha_mode=mode)))
    assert middle(color(renderer, scene))[3] == coverage


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_blending_is_linear_and_back_to_front_across_materials(renderer, order):
    layers = [
        bn.Node(mesh=quad(), material=unlit((1, 0, 0, 0.5), alpha_mode="blend"), position=(0, 0, 0)),
        bn.Node(
            mesh=quad(),
            material=unlit((0, 1, 0, 0.5), alpha_mode="blend", double_sided=True),
            position=(0, 0, 1),
        ),
        bn.Node(mesh=quad(), material=unlit((0, 0, 1, 0.5), alpha_mode="blend"), position=(0, 0, 2)),
    ]
    scene = scene_of(*(layers[i] for i in order), background=(0, 0, 0))
    np.testing.assert_allclose(middle(color(renderer, scene))[:3], to_bytes([0.125, 0.25, 0.5]), atol=0.51)


def test_a_double_sided_blended_mesh_draws_its_back_first(renderer):
    box = bn.Mesh.box(1)
    colors = np.where(box.positions[:, 2:] > 0, (1.0, 0, 0), (0, 1.0, 0))
    for indices in (box.indices, box.indices[::-1]):
        material = unlit((1, 1, 1, 0.5), alpha_mode="blend", double_sided=True)
        scene = scene_of(
            bn.Node(mesh=bn.Mesh(box.positions, indices, colors=colors), material=material), background=0
        )
        np.testing.assert_allclose(middle(color(renderer, scene))[:3], to_bytes([0.5, 0.25, 0]), atol=0.51)


@pytest.mark.parametrize(
    "material", [unlit((0.8, 0.4, 0.1)), bn.PbrMaterial(emissive=(0.8, 0.4, 0.1))], ids=["unlit", "lit"]
)
@pytest.mark.parametrize("outputs", [("color",), ("color", "radiance")])
def test_a_transparent_background_leaves_no_fringe(renderer, material, outputs):
    scene = scene_of(bn.Node(mesh=bn.Mesh.sphere(0.8), material=material))
    picture = color(renderer, scene, 48, quality="good", outputs=outputs).astype(int)
    edge = picture[(picture[..., 3] > 0) & (picture[..., 3] < 255)]
    assert len(edge) > 40
    assert np.abs(edge[:, :3] - middle(picture)[:3]).max() <= 1
    assert picture[..., 3].sum() / 255 == pytest.approx(np.pi * (0.8 * 24) ** 2, rel=0.02)


def test_a_bright_edge_stays_smooth(renderer):
    scene = scene_of(bn.Node(mesh=bn.Mesh.sphere(0.8), material=bn.PbrMaterial(emissive=1000)), background=0)
    levels = np.unique(color(renderer, scene, 48, quality="good")[..., 0])
    np.testing.assert_allclose(levels, to_bytes([0, 0.25, 0.5, 0.75, 1]), atol=1.5)


def checkerboard(a, b):
    return np.where((np.indices((64, 64)).sum(0) % 2)[..., None], a, b).astype(np.uint8)


def test_mipmaps_are_averaged_in_linear_light(renderer):
    node = bn.Node(mesh=quad(), material=unlit()).set_texture(
        "modulate", bn.Texture(checkerboard([0] * 3, [255] * 3))
    )
    assert middle(color(renderer, scene_of(node), 4))[0] == pytest.approx(to_bytes(0.5), abs=1)


@pytest.mark.parametrize(
    ("mode", "expected"), [("blend", (1, 0, 0)), ("mask", (1, 0, 0)), ("opaque", (0.5, 0.5, 0))]
)
def test_only_alpha_that_is_used_weights_the_mipmaps(renderer, mode, expected):
    node = bn.Node(mesh=quad(), material=unlit(alpha_mode=mode, alpha_cutoff=0.3))
    node.set_texture("modulate", bn.Texture(checkerboard((255, 0, 0, 255), (0, 255, 0, 0))))
    np.testing.assert_allclose(middle(color(renderer, scene_of(node), 4))[:3], to_bytes(expected), atol=1)


def test_a_depth_test_can_draw_on_top(renderer):
    behind = bn.Node(mesh=quad(), material=unlit("#ff0000"), position=(0, 0, -1))
    scene = scene_of(behind, bn.Node(mesh=quad(), material=unlit("#00ff00")))
    assert middle(color(renderer, scene)).tolist() == [0, 255, 0, 255]
    behind.set_attrib(bn.DepthTestAttrib("always"))
    assert middle(color(renderer, scene)).tolist() == [255, 0, 0, 255]


def test_a_color_scale_fades_an_opaque_material(renderer):
    scene = scene_of(bn.Node(mesh=quad(), material=unlit())).set_attrib(bn.ColorScaleAttrib((1, 1, 1, 0.4)))
    assert middle(color(renderer, scene)).tolist() == [255, 255, 255, 102]


def test_override_repaints_a_subtree_until_it_is_cleared(renderer):
    leaf = bn.Node(mesh=quad(), material=unlit("#ffffff")).set_texture("modulate", solid(255, 0, 255))
    scene = scene_of(leaf)
    assert middle(color(renderer, scene.override_material(unlit("#00ffff"))))[:3].tolist() == [0, 255, 255]
    assert middle(color(renderer, scene.override_material(unlit("#00ffff"), keep_textures=True)))[
        :3
    ].tolist() == [0, 0, 255]
    assert middle(color(renderer, scene.clear_override()))[:3].tolist() == [255, 0, 255]


@pytest.mark.parametrize("metres", [1e-4, 1, 1e5])
def test_fitted_planes_keep_close_surfaces_apart_at_any_scale(renderer, metres):
    scene = scene_of(
        bn.Node(mesh=quad(metres), material=unlit("#00ff00"), position=(0, 0, metres * 1e-4)),
        bn.Node(mesh=quad(metres), material=unlit("#ff0000")),
    )
    camera = bn.Camera.perspective(10).orbit((0, 0, 0), 30, 20, 4 * metres)
    assert (color(renderer, scene, 32, camera) == (0, 255, 0, 255)).all()


@pytest.mark.parametrize("background", [None, (0, 0, 1), (0, 0, 1, 0.2)])
def test_the_edge_of_a_dense_mesh_is_averaged_in_linear_light(renderer, background):
    """So many triangles are supersampled on a CPU. The right edge halves a column of pixels."""
    side, strips = 75, 9000
    x = np.linspace(-1, 0, strips + 1)
    corners = np.stack([np.repeat(x, 2), np.tile([2, -2], strips + 1), np.zeros(2 * strips + 2)], axis=1)
    mesh = bn.Mesh(corners, mode="triangle_strip")
    scene = scene_of(bn.Node(mesh=mesh, material=unlit((0.8, 0.3, 0))), background=background)
    behind = np.array([*(background or (0, 0, 0, 0)), 1][:4])
    alpha = (1 + behind[3]) / 2
    mean = (np.array((0.8, 0.3, 0)) + behind[:3] * behind[3]) / 2 / alpha
    for picture in renderer.render_batch(
        scene, front_camera(), side, poses=[front_camera().matrix] * 2
    ).color:
        np.testing.assert_allclose(picture[:, side // 2], [[*to_bytes(mean), 255 * alpha]] * side, atol=1.5)
        assert (picture[:, : side // 2] == [*np.round(to_bytes((0.8, 0.3, 0))), 255]).all()
        assert (picture[:, side // 2 + 1 :] == np.round(255 * behind)).all()


@pytest.mark.parametrize("method", ["auto", "raster"])
def test_every_node_of_a_crowd_is_drawn_as_it_moves_and_is_mirrored(renderer, forward_renderer, method):
    renderer = forward_renderer if method == "raster" else renderer
    ball = bn.Mesh.sphere(0.04, 32)
    places = np.stack([*grid(20), np.zeros((20, 20))], axis=-1).reshape(-1, 3)
    scene = scene_of(*(bn.Node(mesh=ball) for _ in places))
    nodes = scene.children
    for shift, scale in [(0, 1), (1, 1), (0, -1)]:
        bn.NodeGroup(nodes).positions = np.add(places, (shift, 0, 0))
        nodes[207].scale = (scale, 1, 1)
        frame = renderer.render(scene, front_camera(), 20, outputs=("id", "depth"), method=method)
        assert renderer.stats.draw_calls in ([1] if scale > 0 else [2] if method == "raster" else [1, 2])
        expected = np.reshape([node.id for node in nodes], (20, 20))
        np.testing.assert_array_equal(frame.id[:, 10 * shift :], expected[:, : 20 - 10 * shift])
        np.testing.assert_allclose(frame.depth[:, 10 * shift :], 4.96, atol=1e-3)


@pytest.mark.parametrize("method", ["raster", "rays"])
def test_no_texel_is_read_from_outside_the_triangle(renderer, method):
    """Each small square shows the green middle of a red picture, which ends half a texel outside it."""
    texels = np.zeros((8, 8, 3), "uint8")
    texels[..., 0], texels[2:6, 2:6] = 255, (0, 255, 0)
    tile = quad(0.1, uvs=np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * 3 / 8 + 2.5 / 8)
    root = bn.Node(material=unlit()).set_texture("modulate", bn.Texture(texels))
    for place in np.random.default_rng(1).uniform(-0.9, 0.9, (30, 3)):
        root.add(bn.Node(mesh=tile, position=place)).set_euler(0, 0, 100 * place[2])
    picture = color(renderer, scene_of(root, background=0), 40, quality="good", method=method)
    assert (picture[..., 1] > 100).sum() > 200
    assert picture[..., 0].max() <= 2


@pytest.mark.parametrize("quality", ["fast", "good", "best"])
@pytest.mark.parametrize("camera", [bn.Camera.perspective(40), bn.Camera.orthographic(2)])
def test_a_line_shows_whole_on_a_face_and_not_through_it(renderer, quality, camera):
    line = bn.Node(mesh=bn.Mesh([(-0.6, 0, -0.3), (0.6, 0, 0.4)], mode="lines"), material=unlit())
    face = bn.Node(mesh=bn.Mesh.plane(2), material=unlit(0))
    camera.orbit((0, 0, 0), 10, 25, 3)

    def ink(*nodes):
        scene = scene_of(*(node.detach() for node in nodes), background=0)
        return (color(renderer, scene, 128, camera, quality, passes=4)[..., 0] / 255).sum()

    assert ink(line, face) == pytest.approx(ink(line), rel=0.02)
    assert ink(line) > 30
    assert ink(line.set_position((0, -0.1, 0)), face) == 0


@pytest.mark.parametrize("mode", ["points", "lines"])
def test_only_points_and_lines_that_are_not_unlit_take_emission(renderer, mode):
    mesh = bn.Mesh([(0, 0, 0), (0.9, 0, 0)], mode=mode)
    for model, green in ("unlit", 0), ("standard", 255):
        material = bn.PbrMaterial(base_color=(1, 0, 0), emissive=(0, 1, 0), shading_model=model)
        picture = color(renderer, scene_of(bn.Node(mesh=mesh, material=material)))
        assert picture.max((0, 1)).tolist() == [255, green, 0, 255]


@pytest.mark.parametrize("method", ["raster", "rays"])
@pytest.mark.parametrize("tangents", [None, [(1, 0, 0, 1)] * 4])
@pytest.mark.parametrize(
    "transform", [{"rotation": 90}, {"rotation": -30}, {"scale": (-1, 1)}, {"scale": (2, -2), "rotation": 45}]
)
@pytest.mark.parametrize("texel", [(1, 0, 1), (0, 1, 1)])
def test_a_uv_transform_turns_a_normal_map_with_its_picture(renderer, method, tangents, transform, texel):
    """A normal that leans to the map's right leans the way that u grows, and one that leans up, against v."""
    places = np.stack(grid(9), -1)[2:7, 2:7].reshape(-1, 2)
    ramp = np.stack([*np.meshgrid(*[(np.arange(64) + 0.5) / 64] * 2), np.zeros((64, 64))], -1)
    node = bn.Node(mesh=quad(tangents=tangents, uvs=[(0, 0), (0, 0.1), (0.1, 0.1), (0.1, 0)]))
    node.set_texture("modulate", bn.Texture(ramp)).set_texture(
        "normal", bn.Texture(np.full((1, 1, 3), unit(texel) / 2 + 0.5))
    )
    for stage in "modulate", "normal":
        node.set_uv_transform(stage, offset=(0.5, 0.5), **transform)
    frame = renderer.render(
        scene_of(node), front_camera(), 9, outputs=("base_color", "normal"), method=method
    )
    uv = frame.base_color[2:7, 2:7, :2].reshape(-1, 2)
    along_u, along_v = np.linalg.lstsq(uv - uv.mean(0), places)[0]
    lean = unit(along_u if texel[0] else -along_v)
    assert middle(frame.normal) == pytest.approx(unit([*lean, 1]), abs=0.02)
