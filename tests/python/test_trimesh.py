"""from_trimesh, on files that the tests write."""

import numpy as np
import pytest
import trimesh
from gltf_file import GltfFile, data_uri, encode
from helpers import color, front_camera, grid, label, middle, quad, to_linear
from PIL import Image
from trimesh.path.entities import Arc, Bezier, BSpline, Line, Text
from trimesh.visual.material import MultiMaterial, PBRMaterial, SimpleMaterial

import burnish as bn

QUARTERS = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]]).repeat(8, 0).repeat(8, 1)


def corners(picture):
    return picture[[2, 2, 6, 6], [2, 6, 2, 6]]


def test_an_obj_keeps_its_map_the_right_way_up(renderer, tmp_path):
    Image.fromarray(QUARTERS).save(tmp_path / "map.png")
    (tmp_path / "a.mtl").write_text("newmtl paint\nNs 0\nmap_Kd map.png\n")
    lines = [
        "mtllib a.mtl",
        "usemtl paint",
        *(f"v {x} {y} 0\nvt {x > 0:d} {y > 0:d}" for x, y, _ in quad().positions),
    ]
    (tmp_path / "a.obj").write_text("\n".join([*lines, "f 1/1 2/2 3/3 4/4\n"]))
    node = bn.from_trimesh(trimesh.load(tmp_path / "a.obj"))
    np.testing.assert_allclose(
        corners(label(renderer, node, "base_color")), QUARTERS[::8, ::8].reshape(4, 3) / 255, atol=1e-3
    )
    assert (node.material.name, node.material.metallic) == ("paint", 0)


def test_an_stl_keeps_its_edges(renderer, tmp_path):
    trimesh.creation.box((2, 2, 2)).export(tmp_path / "a.stl")
    normals = label(renderer, bn.from_trimesh(trimesh.load(tmp_path / "a.stl")), "normal")
    np.testing.assert_allclose(normals - (0, 0, 1), 0, atol=1e-5)


@pytest.mark.parametrize("colored", ["vertex_colors", "face_colors"])
def test_a_ply_keeps_its_colours(renderer, tmp_path, colored):
    trimesh.Trimesh(quad().positions, quad().indices, **{colored: (200, 100, 50)}).export(tmp_path / "a.ply")
    seen = label(renderer, bn.from_trimesh(trimesh.load(tmp_path / "a.ply")), "base_color")
    assert middle(seen) == pytest.approx(to_linear(np.divide((200, 100, 50), 255)), abs=1e-5)


def test_a_scene_draws_as_its_gltf_does(renderer, tmp_path):
    file = GltfFile()
    del file.material["extensions"]
    file.paint(data_uri(encode(QUARTERS), "image/png"))
    file.material["pbrMetallicRoughness"].update(baseColorFactor=[1, 0.6, 0.2, 1], roughnessFactor=0.3)
    file.material["emissiveFactor"] = [0.1, 0, 0]
    file["nodes"] = [
        {"name": "top", "scale": [0.5] * 3, "children": [1, 2]},
        *({"mesh": 0, "translation": [x, 0, 0]} for x in (-1, 1)),
    ]
    (tmp_path / "a.glb").write_bytes(file.glb())
    converted = bn.from_trimesh(trimesh.load(tmp_path / "a.glb"))
    for output in "base_color", "roughness", "metallic", "emission":
        np.testing.assert_allclose(
            label(renderer, converted, output, 4), label(renderer, file.load(), output, 4), atol=2e-3
        )
    assert len({node.mesh for node in converted.find("top").walk()} - {None}) == 1


def test_points_convert_and_other_things_are_refused():
    assert bn.from_trimesh(trimesh.PointCloud([(1, 2, 3)])).mesh.mode == bn.PrimitiveMode.POINTS
    with pytest.raises(TypeError, match="not a str"):
        bn.from_trimesh("a.obj")


SQUARE = [f"v {x} {y} 0\nvt {x > 0:d} {y > 0:d}" for x, y, _ in quad().positions] + ["f 1/1 2/2 3/3 4/4"]
LEFT_HALF = np.uint8([[255, 0]]).repeat(32, 0).repeat(16, 1)


def write_obj(folder, statements, **images):
    """A square with one material. Each image is saved as a PNG of its keyword's name."""
    for name, pixels in images.items():
        Image.fromarray(pixels).save(folder / f"{name}.png")
    (folder / "a.mtl").write_text(f"newmtl paint\n{statements}\n")
    (folder / "a.obj").write_text("\n".join(["mtllib a.mtl", "usemtl paint", *SQUARE]))
    return folder / "a.obj"


def through_trimesh(path, **options):
    return bn.from_trimesh(trimesh.load(path, **options))


def coverage(renderer, node):
    """Alpha at the top left, top right, bottom left and bottom right."""
    return corners(color(renderer, node))[:, 3] / 255


@pytest.mark.parametrize(
    ("statements", "opacity"),
    [
        ("d 0.3", 0.3),
        ("d -halo 0.3", 0.3),
        ("d 7", 1),
        ("Tr 0.25", 0.75),
        ("Tr 0", 1),
        ("Tr 1", 1),
        ("Tr 1\nd 0", 0),
        ("d 0.3\nTr 0.3", 0.3),
    ],
)
def test_an_mtl_keeps_its_opacity(renderer, tmp_path, statements, opacity):
    node = through_trimesh(write_obj(tmp_path, f"Kd 1 0 0\n{statements}"))
    assert coverage(renderer, node) == pytest.approx([opacity] * 4, abs=0.01)
    assert (node.material.alpha_mode == bn.AlphaMode.OPAQUE) == (opacity == 1)


def test_an_opacity_that_is_no_number_warns(tmp_path):
    with pytest.warns(bn.LoadWarning, match="d has no number"):
        assert through_trimesh(write_obj(tmp_path, "d nan")).material.base_color[3] == 1


@pytest.mark.parametrize("size", [2, 32, 64])
@pytest.mark.parametrize(
    ("option", "channels"),
    [("", [1]), ("", [1, 1, 1]), ("", [0, 0, 0, 1]), ("-imfchan g -mm 0 1", [0, 1, 0])],
    ids=["grey", "rgb", "alpha", "green"],
)
def test_an_opacity_map_joins_a_diffuse_map_of_any_size(renderer, tmp_path, size, option, channels):
    holes = (LEFT_HALF[..., None] * np.uint8(channels)).squeeze()
    paint = np.full((size, size, 3), (200, 100, 50), np.uint8)
    path = write_obj(tmp_path, f"map_Kd paint.png\nmap_d {option} holes.png", paint=paint, holes=holes)
    node = through_trimesh(path)
    assert coverage(renderer, node) == pytest.approx([1, 0, 1, 0], abs=0.01)
    assert label(renderer, node, "base_color")[2, 2] == pytest.approx(to_linear(paint[0, 0] / 255), abs=3e-3)


@pytest.mark.parametrize("grey", [np.uint8(102), np.uint16(26214)])
def test_an_opacity_map_is_data_and_multiplies_d(renderer, tmp_path, grey):
    node = through_trimesh(write_obj(tmp_path, "d 0.5\nmap_d veil.png", veil=np.full((4, 4), grey)))
    assert coverage(renderer, node) == pytest.approx([0.2] * 4, abs=0.01)


@pytest.mark.parametrize("again", ["", "map_d leaf.png"])
@pytest.mark.parametrize(("alpha", "mode"), [(0, "MASK"), (102, "BLEND"), (255, "OPAQUE")])
def test_a_diffuse_maps_alpha_counts_once(renderer, tmp_path, again, alpha, mode):
    leaf = np.dstack([LEFT_HALF // 2] * 3 + [np.maximum(LEFT_HALF, alpha)])
    node = through_trimesh(write_obj(tmp_path, f"map_Kd leaf.png\n{again}", leaf=leaf))
    assert coverage(renderer, node) == pytest.approx([1, alpha / 255] * 2, abs=0.01)
    assert node.material.alpha_mode.name == mode


def test_a_diffuse_map_whose_alpha_is_all_zero_is_opaque(renderer, tmp_path):
    node = through_trimesh(write_obj(tmp_path, "map_Kd map.png", map=np.uint8([[(255, 0, 0, 0)]])))
    assert coverage(renderer, node) == pytest.approx([1] * 4)


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("Ke 0.5 0.25 2", [(0.5, 0.25, 2)] * 4),
        ("Ke 0.5", [(0.5, 0.5, 0.5)] * 4),
        ("map_Ke glow.png", QUARTERS[::8, ::8] / 255),
        ("Ke 0 0 0\nmap_Ke glow.png", QUARTERS[::8, ::8] / 255),
        ("Ke 2 2 2\nmap_Ke glow.png", QUARTERS[::8, ::8] / 255 * 2),
    ],
)
def test_an_mtl_keeps_its_emission(renderer, tmp_path, statements, expected):
    node = through_trimesh(write_obj(tmp_path, statements, glow=QUARTERS))
    np.testing.assert_allclose(
        corners(label(renderer, node, "emission")), np.reshape(expected, (4, 3)), atol=3e-3
    )


def test_a_map_may_have_options_spaces_and_backslashes(renderer, tmp_path):
    (tmp_path / "maps").mkdir()
    statement = "map_Kd -s 0.5 0.5 1 -o 0.5 0 -clamp on maps\\a map.png"
    node = through_trimesh(write_obj(tmp_path, statement, **{"maps/a map": QUARTERS}))
    # u runs from 0.5 to 1 and v from 0 to 0.5, which is the bottom right quarter.
    np.testing.assert_allclose(corners(label(renderer, node, "base_color")), [(1, 1, 0)] * 4, atol=1e-3)


@pytest.mark.parametrize("key", ["map_Kd", "map_d", "map_Ke"])
@pytest.mark.parametrize("name", ["missing.png", "a.mtl", "../outside.png"])
def test_a_map_that_is_missing_broken_or_outside_the_folder_warns(renderer, tmp_path, key, name):
    (tmp_path / "model").mkdir()
    Image.fromarray(LEFT_HALF).save(tmp_path / "outside.png")
    with pytest.warns(bn.LoadWarning, match=f"'paint': its {key} '{name}'") as caught:
        node = through_trimesh(write_obj(tmp_path / "model", f"Kd 1 0 0\n{key} {name}"))
    assert caught[0].filename == __file__
    np.testing.assert_allclose(corners(label(renderer, node, "base_color")), [(1, 0, 0)] * 4, atol=1e-3)


def test_maps_come_through_the_callers_resolver(renderer):
    files = {"a.mtl": "newmtl paint\nmap_d holes.png", "holes.png": encode(LEFT_HALF)}
    text = trimesh.util.wrap_as_stream("\n".join(["mtllib a.mtl", "usemtl paint", *SQUARE]))
    node = through_trimesh(text, file_type="obj", resolver=files)
    assert coverage(renderer, node) == pytest.approx([1, 0, 1, 0], abs=0.01)


def test_a_diffuse_map_that_the_caller_removed_stays_away(renderer, tmp_path):
    mesh = trimesh.load(write_obj(tmp_path, "Kd 1 1 1\nmap_Kd map.png", map=QUARTERS))
    mesh.visual.material.image = None
    np.testing.assert_allclose(label(renderer, bn.from_trimesh(mesh), "base_color"), 1)


def test_the_placeholder_image_is_ignored_and_a_file_like_it_is_not(renderer, tmp_path):
    (tmp_path / "bare.obj").write_text("\n".join(SQUARE))
    bare = through_trimesh(tmp_path / "bare.obj")
    plain = bn.from_trimesh(trimesh.Trimesh(quad().positions, quad().indices))
    np.testing.assert_array_equal(color(renderer, bare), color(renderer, plain))
    assert bare.mesh.uvs is not None
    grey = np.full((2, 2, 4), (100, 100, 100, 255), np.uint8)
    node = through_trimesh(write_obj(tmp_path, "map_Kd grey.png", grey=grey))
    assert middle(label(renderer, node, "base_color")) == pytest.approx(to_linear([100 / 255] * 3), abs=1e-3)


@pytest.mark.parametrize("kind", ["obj", "stl", "ply", "off"])
def test_a_solid_wound_both_ways_has_no_holes(renderer, tmp_path, kind):
    box = trimesh.creation.box((2, 2, 2))
    box.faces[::2] = box.faces[::2, ::-1]
    box.export(tmp_path / f"a.{kind}")
    node = through_trimesh(tmp_path / f"a.{kind}")
    np.testing.assert_allclose(label(renderer, node, "depth"), 4, atol=1e-4)
    np.testing.assert_allclose(label(renderer, node, "normal") - (0, 0, 1), 0, atol=1e-4)


@pytest.mark.parametrize("double_sided", [False, True, None])
def test_gltf_keeps_its_own_sidedness(renderer, tmp_path, double_sided):
    file = GltfFile()
    file["nodes"][0]["rotation"] = [0, 1, 0, 0]
    if double_sided is None:
        del file.primitive["material"]
    else:
        file.material["doubleSided"] = double_sided
    (tmp_path / "a.glb").write_bytes(file.glb())
    assert coverage(renderer, through_trimesh(tmp_path / "a.glb"))[0] == bool(double_sided)


def test_normals_light_a_solid_wound_both_ways_from_outside(renderer):
    ball = trimesh.creation.icosphere(2)
    faces = np.where(np.arange(len(ball.faces))[:, None] % 2, ball.faces, ball.faces[:, ::-1])
    given = trimesh.Trimesh(ball.vertices, faces, vertex_normals=ball.vertices)
    averaged = trimesh.Trimesh(ball.vertices, faces)
    assert averaged.vertex_normals is not None
    x, y = np.multiply(grid(9), 0.5)
    expected = np.dstack([x, y, np.sqrt(1 - x * x - y * y)])
    for mesh, tolerance in (given, 0.02), (averaged, 0.2):
        seen = label(renderer, bn.from_trimesh(mesh), "normal", camera=front_camera(1))
        np.testing.assert_allclose(seen, expected, atol=tolerance)


def test_an_obj_keeps_vertex_colours_beside_uvs(renderer, tmp_path):
    lines = [line.replace(" 0\n", " 0 1 0.5 0\n") for line in SQUARE]
    write_obj(tmp_path, "map_Kd map.png", map=np.uint8([[(128, 255, 255)]]))
    for head, red in ([], 1), (["mtllib a.mtl", "usemtl paint"], 128 / 255):
        (tmp_path / "a.obj").write_text("\n".join(head + lines))
        seen = label(renderer, through_trimesh(tmp_path / "a.obj"), "base_color")
        assert middle(seen) == pytest.approx(to_linear((red, 0.5, 0)), abs=2e-3)


@pytest.mark.parametrize("colored", ["vertex", "face"])
def test_a_ply_keeps_colours_beside_uvs(renderer, tmp_path, colored):
    rgb = {colored: [f"property uchar {name}" for name in ("red", "green", "blue")]}
    values = {colored: " 200 100 50"}
    lines = [
        "ply\nformat ascii 1.0\nelement vertex 4",
        *(f"property float {name}" for name in "xyzst"),
        *rgb.get("vertex", []),
        "element face 2\nproperty list uchar int vertex_indices",
        *rgb.get("face", []),
        "end_header",
        *(f"{x} {y} 0 {x} {y}" + values.get("vertex", "") for x, y, _ in quad().positions),
        *(f"3 {a} {b} {c}" + values.get("face", "") for a, b, c in quad().indices),
    ]
    (tmp_path / "a.ply").write_text("\n".join(lines))
    node = through_trimesh(tmp_path / "a.ply")
    assert node.mesh.uvs is not None
    assert middle(label(renderer, node, "base_color")) == pytest.approx(
        to_linear(np.divide((200, 100, 50), 255)), abs=1e-4
    )


@pytest.mark.parametrize("has_material", [False, True])
@pytest.mark.parametrize(("dtype", "full"), [(np.float32, 1), (np.uint8, 255), (np.uint16, 65535)])
def test_gltf_vertex_colours_are_linear(renderer, tmp_path, has_material, dtype, full):
    file = GltfFile()
    file.attributes["COLOR_0"] = file.accessor(
        np.multiply([(0.2, 0.4, 1, 1)] * 4, full), dtype, normalized=full > 1
    )
    if not has_material:
        del file.primitive["material"]
    (tmp_path / "a.glb").write_bytes(file.glb())
    seen = label(renderer, through_trimesh(tmp_path / "a.glb"), "base_color")
    assert middle(seen) == pytest.approx((0.2, 0.4, 1), abs=1e-3)


def two_materials(face_materials):
    materials = [SimpleMaterial(diffuse=(255, 0, 0)), PBRMaterial(baseColorFactor=(0, 255, 0))]
    visual = trimesh.visual.TextureVisuals(material=MultiMaterial(materials), face_materials=face_materials)
    return trimesh.Trimesh(quad().positions, quad().indices, visual=visual)


@pytest.mark.parametrize("wrap", [lambda mesh: mesh, trimesh.Scene])
def test_each_face_gets_its_own_material(renderer, wrap):
    seen = corners(label(renderer, bn.from_trimesh(wrap(two_materials([1, 0]))), "base_color"))
    np.testing.assert_allclose(seen[[1, 2]], [(1, 0, 0), (0, 1, 0)])


def test_faces_with_no_choice_of_material_get_the_first():
    assert bn.from_trimesh(two_materials(None)).material.base_color == pytest.approx((1, 0, 0, 1))
    with pytest.warns(bn.LoadWarning, match="face_materials"):
        assert bn.from_trimesh(two_materials([1])).material.base_color == pytest.approx((1, 0, 0, 1))


def world_positions(node):
    """Of every vertex below a node, composed as doubles."""
    below = [world_positions(child) for child in node.children]
    own = np.zeros((0, 3)) if node.mesh is None else node.mesh.positions
    return np.concatenate([own, *below]) @ node.matrix[:3, :3].astype(float).T + node.position


FAR = np.array((500000.123, 100.456, 4500000.789))
TRIANGLE = np.eye(3) * 0.01
KINDS = {
    "triangles": lambda points: trimesh.Trimesh(points, np.arange(len(points)).reshape(-1, 3), process=False),
    "points": trimesh.PointCloud,
    "lines": lambda points: trimesh.path.Path3D([Line(range(len(points)))], points, process=False),
}


@pytest.mark.parametrize("kind", KINDS)
def test_far_vertices_keep_their_precision(kind):
    node = bn.from_trimesh(KINDS[kind](TRIANGLE + FAR))
    np.testing.assert_allclose(world_positions(node) - FAR, TRIANGLE, atol=1e-8)
    node.position = -FAR
    np.testing.assert_allclose(world_positions(node), TRIANGLE, atol=1e-8)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("points", [TRIANGLE + 100, np.eye(3) * 1e6, np.eye(3) * 1000 + 50000])
def test_vertices_that_floats_can_hold_stay_as_they_are(kind, points):
    node = bn.from_trimesh(KINDS[kind](points))
    np.testing.assert_array_equal(node.mesh.positions, np.float32(points))
    assert not node.children
    assert not node.position.any()


@pytest.mark.parametrize(("in_vertices", "in_node"), [(1, 0), (0, 1), (1, -1)])
def test_a_far_scene_keeps_its_precision_under_a_rotation(in_vertices, in_node):
    turn = trimesh.transformations.rotation_matrix(0.7, (1, 2, 3))
    scene = trimesh.Scene()
    scene.graph.update("turned", matrix=turn)
    move = trimesh.transformations.translation_matrix(in_node * FAR)
    scene.add_geometry(
        KINDS["triangles"](TRIANGLE + in_vertices * FAR), parent_node_name="turned", transform=move
    )
    expected = (TRIANGLE + (in_vertices + in_node) * FAR) @ turn[:3, :3].T
    np.testing.assert_allclose(world_positions(bn.from_trimesh(scene)), expected, rtol=0, atol=1e-6)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("flaw", [np.nan, np.inf, -1e300])
def test_vertices_that_are_not_finite_are_dropped(kind, flaw):
    points = np.concatenate([TRIANGLE + FAR, np.full((3, 3), flaw)])
    with pytest.warns(bn.LoadWarning, match=f"{kind} are dropped"):
        node = bn.from_trimesh(KINDS[kind](points))
    np.testing.assert_allclose(world_positions(node) - FAR, TRIANGLE, atol=1e-8)
    with pytest.warns(bn.LoadWarning):
        assert bn.from_trimesh(KINDS[kind](points[3:])).bounds() is None


def test_colours_stay_with_the_points_that_remain():
    cloud = trimesh.PointCloud([(np.nan, 0, 0), (1, 2, 3)], colors=[(255, 0, 0), (0, 255, 0)])
    with pytest.warns(bn.LoadWarning, match="1 of 2 points"):
        np.testing.assert_allclose(bn.from_trimesh(cloud).mesh.colors, [(0, 1, 0, 1)])


def test_normals_and_uvs_that_are_not_finite_are_repaired():
    mesh = KINDS["triangles"](TRIANGLE)
    mesh.visual = trimesh.visual.TextureVisuals(uv=[(np.nan, 0), (1, 0), (1, 1)])
    mesh.vertex_normals = np.full((3, 3), np.nan)
    with pytest.warns(bn.LoadWarning, match="normals|UVs"):
        converted = bn.from_trimesh(mesh).mesh
    assert converted.normals is None
    np.testing.assert_array_equal(converted.uvs, [(0, 0), (1, 1), (1, 0)])


@pytest.mark.parametrize(
    "make",
    [
        trimesh.Trimesh,
        trimesh.Scene,
        trimesh.path.Path2D,
        trimesh.path.Path3D,
        lambda: trimesh.PointCloud([]),
    ],
)
def test_empty_geometry_draws_nothing(renderer, make):
    assert not color(renderer, bn.from_trimesh(make()))[..., 3].any()


def segments_of(path):
    mesh = bn.from_trimesh(path).mesh
    assert mesh.mode == bn.PrimitiveMode.LINES
    return mesh.positions[mesh.indices]


@pytest.mark.parametrize(("closed", "length"), [(False, np.pi), (True, 2 * np.pi)])
def test_an_arc_follows_its_circle(closed, length):
    segments = segments_of(trimesh.path.Path2D([Arc([0, 1, 2], closed=closed)], [(1, 0), (0, 1), (-1, 0)]))
    np.testing.assert_allclose(np.linalg.norm(segments, axis=2), 1, atol=1e-6)
    assert np.linalg.norm(np.diff(segments, axis=1), axis=2).sum() == pytest.approx(length, rel=1e-3)
    assert not segments[..., 2].any()


@pytest.mark.parametrize("spline", [Bezier([0, 1, 2]), BSpline([0, 1, 2], knots=[0, 0, 0, 1, 1, 1])])
def test_a_quadratic_spline_follows_its_parabola(spline):
    if isinstance(spline, BSpline):
        pytest.importorskip("scipy")
    x, _, z = segments_of(trimesh.path.Path3D([spline], [(-1, 0, 1), (0, 0, -1), (1, 0, 1)])).T
    assert x.size > 20
    np.testing.assert_allclose(z, x * x, atol=1e-6)


def test_a_path_in_a_scene_keeps_its_colours_and_gaps(renderer):
    ends = [(-1, 4 / 9), (1, 4 / 9), (-1, -4 / 9), (1, -4 / 9)]
    path = trimesh.path.Path2D([Line([0, 1]), Line([2, 3])], ends, colors=[(255, 0, 0), (0, 0, 255)])
    seen = label(renderer, bn.from_trimesh(trimesh.Scene(path)), "base_color")
    np.testing.assert_allclose(corners(seen), [(1, 0, 0), (1, 0, 0), (0, 0, 1), (0, 0, 1)])
    assert not middle(seen).any()


def test_text_and_curves_with_a_nan_are_left_out_of_a_path():
    entities = [Line([0, 1]), Arc([0, 1, 2]), Text(0, "label")]
    path = trimesh.path.Path2D(entities, [(0, 0), (1, 0), (np.nan, 0)], process=False)
    with pytest.warns(bn.LoadWarning, match="text|NaN") as caught:
        np.testing.assert_array_equal(segments_of(path), [[(0, 0, 0), (1, 0, 0)]])
    assert len(caught) == 2
