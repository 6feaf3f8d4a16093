"""Wide points and lines, and edges, against their closed forms."""

import pickle

import numpy as np
import pytest
from gltf_file import GltfFile
from helpers import color, front_camera, label, matte, pixels, quad, run, scene_of, unlit

import burnish as bn

SIZE = 100  # A metre of `front_camera()` is then 50 pixels.
WAYS = [{"quality": "fast"}, {"quality": "good"}, {"method": "rays"}, {"quality": "best", "passes": 2}]
every_way = pytest.mark.parametrize("options", WAYS, ids=str)


def stroked(positions, mode, material=None, **settings):
    return bn.Node(mesh=bn.Mesh(positions, mode=mode), material=material).set_attrib(
        bn.RenderModeAttrib(**settings)
    )


def distances(camera, segments, size=SIZE):
    """From each pixel's centre to the nearest of these segments of the world."""
    centres = np.dstack(np.meshgrid(np.arange(size), np.arange(size)))
    nearest = np.full((size, size), np.inf)
    for start, end in camera.project(segments, size):
        along = np.clip((centres - start) @ (end - start) / max(np.sum((end - start) ** 2), 1e-12), 0, 1)
        nearest = np.minimum(
            nearest, np.linalg.norm(centres - start - along[..., None] * (end - start), axis=-1)
        )
    return nearest


def assert_covers(mask, distance, width):
    assert mask[distance < width / 2 - 0.03].all()
    assert not mask[distance > width / 2 + 0.03].any()


def draw(renderer, node, camera=None, **options):
    return renderer.render(
        node,
        camera or front_camera(),
        SIZE,
        outputs=("color", "id", "depth", "base_color", "triangle", "normal"),
        **options,
    )


def area_of(frame):
    return frame.color[..., 3].sum() / 255


@every_way
@pytest.mark.parametrize("size", [5.5, 70])
def test_a_point_is_a_disc(renderer, options, size):
    centre = (0.113, -0.071, 1)
    frame = draw(renderer, stroked([centre], "points", point_size=size), **options)
    assert_covers(frame.id > 0, distances(front_camera(), [[centre, centre]]), size)
    assert area_of(frame) == pytest.approx(np.pi * size**2 / 4, abs=2 + size / 10)
    np.testing.assert_allclose(frame.depth[frame.id > 0], 4, rtol=1e-6)


@every_way
def test_a_line_is_a_capsule_with_smooth_sides(renderer, options):
    ends = np.array([(-0.6, -0.31, 0), (0.5, 0.42, 0)])
    frame = draw(renderer, stroked(ends, "lines", line_width=7), **options)
    assert_covers(frame.id > 0, distances(front_camera(), [ends]), 7)
    assert area_of(frame) == pytest.approx(
        50 * np.linalg.norm(ends[1] - ends[0]) * 7 + np.pi * 3.5**2, rel=0.01
    )
    assert len(np.unique(frame.color[..., 3])) == (2 if options == WAYS[0] else 5)


@pytest.mark.parametrize("mode", ["line_strip", "line_loop"])
def test_joints_are_round_and_widths_do_not_shrink_with_distance(renderer, mode):
    corners = np.array([(-0.8, -0.6, 0), (0, 2, -9), (0.1, -0.3, 1.5), (0.9, 0.1, -1)])
    camera, path = (
        bn.Camera.perspective(position=(0, 0, 3)),
        [*corners, corners[0]][: 4 + (mode == "line_loop")],
    )
    frame = draw(renderer, stroked(corners, mode, line_width=9), camera)
    assert_covers(frame.id > 0, distances(camera, np.stack([path[:-1], path[1:]], axis=1)), 9)
    assert (frame.color[distances(camera, [corners[[1, 1]], corners[[2, 2]]]) < 3.7, 3] == 255).all()


def test_a_line_may_pass_behind_the_camera_and_a_point_reach_in_from_outside(renderer):
    camera = bn.Camera.perspective(90)
    road = draw(renderer, stroked([(0.3, -1, 5000), (0.3, -1, -20)], "lines", line_width=6), camera)
    assert_covers(road.id > 0, distances(camera, [[(0.3, -1, -0.5), (0.3, -1, -20)]]), 6)
    outside = (1.1, 0, 0)
    assert_covers(
        draw(renderer, stroked([outside], "points", point_size=30)).id > 0,
        distances(front_camera(), [[outside] * 2]),
        30,
    )


def test_colour_and_depth_run_along_a_line(renderer):
    line = bn.Node(mesh=bn.Mesh([(-0.5, 0, 0), (0.5, 0, 1)], colors=[(0.0, 0, 0), (1, 1, 1)], mode="lines"))
    frame = draw(renderer, line.set_attrib(bn.RenderModeAttrib(line_width=20)))
    share = np.clip((np.arange(18, 82) + 0.5 - 25) / 50, 0, 1)
    np.testing.assert_allclose(frame.base_color[46, 18:82, 0], share, atol=1e-3)
    np.testing.assert_allclose(frame.depth[46, 18:82], 5 - share, atol=1e-3)


@every_way
def test_a_face_hides_what_is_behind_it_and_not_what_is_on_it(renderer, options):
    wall = bn.Node(mesh=quad(3)).set_euler(40)
    on = stroked([(0, -0.5, 0), (0, 0.5, 0)], "lines", unlit((1, 0, 0)), line_width=10)
    behind = stroked([(0.5, 0, -0.8)], "points", unlit((1, 0, 0)), point_size=10)
    frame = draw(renderer, scene_of(wall, on, behind), **options)
    assert_covers(frame.id == on.id, distances(front_camera(), [on.mesh.positions]), 10)
    assert (frame.color[50, 46:54] == (255, 0, 0, 255)).all()
    assert behind.id not in frame.id
    assert not frame.color[50, 75, 0]


def edged(mesh, edges, width=3):
    return bn.Node(mesh=mesh, material=unlit()).set_attrib(
        bn.RenderModeAttrib(line_width=width, edges=edges, edge_color=(1, 0, 0))
    )


def is_edge(frame):
    return (frame.base_color == (1, 0, 0)).all(axis=-1)


@every_way
@pytest.mark.parametrize("camera", [bn.Camera.perspective(30), bn.Camera.orthographic(2)], ids=repr)
def test_a_cube_shows_nine_of_its_twelve_edges(renderer, options, camera):
    corners = np.array(np.meshgrid(*[(-0.5, 0.5)] * 3)).reshape(3, -1).T[1:]  # All but the farthest.
    seen = [(a, b) for a in corners for b in corners if (b - a).sum() == np.abs(b - a).sum() == 1]
    frame = draw(renderer, edged(bn.Mesh.box(), 30), camera.orbit((0, 0, 0), 35, 20, 4), **options)
    distance = distances(camera, seen)
    assert len(seen) == 9
    assert is_edge(frame)[distance < 1.47].mean() > 0.995
    assert is_edge(frame)[distance > 1.53].sum() <= 6  # A hidden edge may show where it meets a visible one.
    assert (frame.color[distance < 0.8] == (255, 0, 0, 255)).all()
    assert (frame.color[(distance > 4) & (frame.id > 0)] == 255).all()


def test_the_crease_angle_chooses_the_edges(renderer):
    """A sheet that is folded by 40 degrees, whose halves share no vertex and wind in opposite ways."""
    rise = 0.8 * np.tan(np.radians(20))
    left, right = ([(0, 0.8, 0), (0, -0.8, 0), (x, -0.8, rise), (x, 0.8, rise)] for x in (-0.8, 0.8))
    sheet = bn.Mesh(left + right, [(0, 1, 2), (0, 2, 3), (4, 5, 6), (4, 6, 7)])
    for edges, expected in [(None, [0, 0, 0]), (45, [1, 0, 0]), (35, [1, 1, 0]), ("all", [1, 1, 1])]:
        frame = draw(renderer, edged(sheet, edges).set_attrib(bn.CullFaceAttrib("none")))
        assert is_edge(frame)[50, [10, 50, 70]].tolist() == expected, (
            edges
        )  # A boundary, the fold and a diagonal.


def test_edges_leave_the_normals_and_triangles_of_their_faces(renderer):
    ball = bn.Mesh.sphere(0.8, 12)
    plain, lined = (draw(renderer, edged(ball, edges, 2), method="raster") for edges in (None, "all"))
    assert 0.1 < is_edge(lined).mean() < 0.3
    np.testing.assert_array_equal(lined.triangle, plain.triangle)
    np.testing.assert_allclose(lined.normal, plain.normal, atol=1e-3)


def test_edges_follow_morphs_hooks_and_updates(renderer):
    file = GltfFile()
    file.primitive["targets"] = [{"POSITION": file.accessor([(0.2, 0, 0)] * 4)}]
    file["nodes"][0].update(weights=[1], scale=[0.5] * 3)
    morphed = file.load().set_attrib(bn.RenderModeAttrib(line_width=3, edges=10, edge_color=(1, 0, 0)))
    hooked = edged(quad(0.5), 10).add_effect(
        bn.Effect("shift", vertex="v.position.x += 0.1;", surface="s.base_color.r = 0.5;")
    )
    updated = edged(quad(0.5), 10)
    draw(renderer, updated)
    updated.mesh.update(updated.mesh.positions + np.array([0.1, 0, 0]))
    outline = updated.mesh.positions[[(0, 1), (1, 2), (2, 3), (3, 0)], :]
    for node in morphed, hooked, updated:
        assert_covers(is_edge(draw(renderer, node)), distances(front_camera(), outline), 3)


def test_a_batch_equals_its_views_and_a_new_width_compiles_nothing(fresh_renderer):
    node, cameras = (
        edged(bn.Mesh.torus(), "all"),
        [bn.Camera.perspective().orbit((0, 0, 0), a, 30, 2) for a in (0, 50)],
    )
    scene = scene_of(node, stroked([(0, 0.5, 0)], "points", point_size=9))
    batch = fresh_renderer.render_batch(scene, cameras, 64)
    np.testing.assert_array_equal(
        batch.color, [fresh_renderer.render(scene, camera, 64).color for camera in cameras]
    )
    compiled = fresh_renderer.stats.programs_compiled
    node.set_attrib(bn.RenderModeAttrib(line_width=1, edges=5))
    assert (fresh_renderer.render(scene, cameras[0], 64).color != batch.color[0]).any()
    assert fresh_renderer.stats.programs_compiled == compiled


def test_it_pickles_and_saves_in_a_material_file_but_not_in_gltf(tmp_path):
    attrib = bn.RenderModeAttrib(2.5, 3, 12.5, (0.25, 0.5, 1, 0.5))
    bn.save_material(tmp_path / "a.json", bn.RenderState().with_attrib(attrib))
    for copy in pickle.loads(pickle.dumps(attrib)), bn.load_material(tmp_path / "a.json").attribs[0]:
        assert (copy.point_size, copy.line_width, copy.edges, *copy.edge_color) == (
            2.5,
            3,
            12.5,
            0.25,
            0.5,
            1,
            0.5,
        )
    assert [
        pickle.loads(pickle.dumps(bn.RenderModeAttrib(edges=edges))).edges for edges in ("all", None)
    ] == ["all", None]
    with pytest.warns(bn.SaveWarning, match="edges"):
        bn.save(bn.Node(mesh=quad()).set_attrib(attrib), tmp_path / "a.glb")


@pytest.mark.parametrize(
    "settings", [{"point_size": 0}, {"line_width": np.nan}, {"edges": "some"}, {"edges": 200}], ids=str
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        bn.RenderModeAttrib(**settings)


@pytest.mark.parametrize(("count", "size"), [(5000, 256), (40000, 700)])
def test_a_file_of_points_gets_a_size_that_closes_its_surface(tmp_path, count, size):
    points = np.random.default_rng(0).uniform(-1, 1, (count, 3)) * (1, 1, 0)
    bn.save(bn.Node(mesh=bn.Mesh(points, mode="points")), tmp_path / "cloud.glb")
    assert run("render", "cloud.glb", "--orbit=0,0", f"--size={size}", cwd=tmp_path).returncode == 0
    covered = pixels(tmp_path / "cloud.png")[..., 3] / 255
    assert 0.97 < covered[size // 8 : -size // 8, size // 8 : -size // 8].mean() < 0.9995
    model = bn.load(tmp_path / "cloud.glb")
    np.testing.assert_array_equal(bn.render(model, orbit=(0, 0), size=size).color[..., 3] / 255, covered)
    assert not model.state.get_attrib(bn.RenderModeAttrib)
    assert bn.render(model, orbit=(0, 0), size=size, point_size=1).color[..., 3].mean() < 30


def test_the_command_draws_edges(tmp_path):
    bn.save(bn.Node(mesh=quad(), material=matte()), tmp_path / "card.glb")
    assert (
        run(
            "render", "card.glb", "--orbit=0,0", "--size=100", "--edges=all", "--line-width=6", cwd=tmp_path
        ).returncode
        == 0
    )
    assert (pixels(tmp_path / "card.png")[50, :, :3].max(axis=-1) == 0)[10:90].sum() in (7, 8)  # 6 / cos(45)


def test_srgb_vertex_colours_come_out_as_given(renderer):
    given = np.array([(68, 1, 84, 128)] * 4, np.uint8)
    mesh = quad(colors=given, color_space="srgb")
    assert (color(renderer, bn.Node(mesh=mesh, material=unlit())) == (68, 1, 84, 255)).all()
    assert mesh.colors[0, 3] == pytest.approx(128 / 255)
    np.testing.assert_allclose(
        quad().update(colors=given / 255, color_space="srgb").colors, mesh.colors, atol=1e-6
    )
    np.testing.assert_allclose(
        label(renderer, bn.Node(mesh=quad(colors=given)), "base_color")[4, 4], given[0, :3] / 255, atol=1e-6
    )
