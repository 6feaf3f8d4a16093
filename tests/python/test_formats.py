"""OBJ, STL, PLY, OFF, 3MF, COLLADA and FBX."""

import json
import os
import pickle
import warnings

import model_files as files
import numpy as np
import pytest
from gltf_file import GltfFile, encode, leaves, validator_errors
from helpers import color, difference, label, run, scene_of, to_linear
from model_files import SQUARE, SQUARE_OBJ, WEDGE, WEDGE_FACES

import burnish as bn

MESH_FILES = {
    "a.obj": files.obj,
    "a.off": files.off,
    "a.ply": files.ply,
    "b.PLY": files.binary_ply,
    "a.stl": files.stl,
    "b.STL": files.binary_stl,
}
WEDGES = {name: write() for name, write in MESH_FILES.items()} | {
    "a.dae": files.collada(),
    "a.fbx": files.fbx(),
}
Y_UP, Z_UP = np.array([(0, 0, 0), (1, 2, 3)]), np.array([(0, 0, -2), (1, 3, 0)])


def box_of(model):
    return np.array(model.bounds())


def load_square(folder, mtl, maps=None, **options):
    for name, pixels in (maps or {}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(encode(pixels))
    (folder / "a.mtl").write_text(f"newmtl paint\n{mtl}\n")
    (folder / "a.obj").write_text(SQUARE_OBJ)
    return bn.load(folder / "a.obj", **options)


def prism(sides):
    """A closed cylinder about Y, of radius 1."""
    angles = np.arange(sides) * 2 * np.pi / sides
    ring = np.column_stack([np.cos(angles), np.zeros(sides), -np.sin(angles)])
    vertices = np.vstack([ring, ring + np.array([0, 1, 0]), [(0, 0, 0), (0, 1, 0)]])
    faces = []
    for i in range(sides):
        j = (i + 1) % sides
        faces += [
            (i, j, sides + j),
            (i, sides + j, sides + i),
            (j, i, 2 * sides),
            (sides + i, sides + j, 2 * sides + 1),
        ]
    return vertices, np.array(faces)


@pytest.mark.parametrize("name", WEDGES)
def test_each_format_loads_from_a_path_or_bytes(tmp_path, name):
    (tmp_path / name).write_bytes(WEDGES[name])
    for source in tmp_path / name, WEDGES[name]:
        model = pickle.loads(pickle.dumps(bn.load(source)))
        assert box_of(model) == pytest.approx(Y_UP, abs=1e-6)
        (leaf,) = leaves(model)
        assert len(leaf.mesh.indices) == 4
        assert leaf.material.double_sided == (name != "a.dae")
    assert box_of(bn.load(tmp_path / name, up="z")) == pytest.approx(Z_UP, abs=1e-6)


@pytest.mark.parametrize(
    ("content", "metres"),
    [
        (files.collada(0.0254, "Z_UP"), 0.0254),
        (files.fbx(2.54, z_up=True), 0.0254),
        (files.three_mf("inch"), 0.0254),
        (files.three_mf(None), 0.001),
        (files.three_mf("centimeter", apart=True), 0.01),
    ],
    ids=["dae", "fbx", "3mf", "3mf without a unit", "3mf in parts"],
)
def test_a_file_gives_its_unit_and_up_axis(content, metres):
    assert box_of(bn.load(content)) == pytest.approx(Z_UP * metres, abs=1e-7)
    assert box_of(bn.load(content, up="z")) == pytest.approx(Z_UP * metres, abs=1e-7)
    assert box_of(bn.load(content, up="y")) == pytest.approx(Y_UP * metres, abs=1e-7)


def test_gltf_takes_an_up_axis_and_any_suffix(tmp_path):
    (tmp_path / "a.obj").write_bytes(GltfFile().glb())
    model = bn.load(tmp_path / "a.obj", up="z")
    assert box_of(model) == pytest.approx(np.array([(-1, 0, -1), (1, 0, 1)]), abs=1e-6)
    assert np.array_equal(model.matrix, np.eye(4))
    with pytest.raises(ValueError, match="'x'"):
        bn.load(tmp_path / "a.obj", up="x")


@pytest.mark.parametrize("name", ["a.obj", "a.off", "a.ply", "a.stl", "a.dae", "a.fbx"])
@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\n  ").encode(),
        lambda text: text.replace("\n", " \n\n").encode(),
        lambda text: text.rstrip().encode(),
    ],
    ids=["BOM", "UTF-16", "CRLF", "CR", "indented", "blank lines", "no last newline"],
)
def test_text_as_people_save_it(tmp_path, name, respell):
    (tmp_path / name).write_bytes(respell(WEDGES[name].decode()))
    mesh, clean = (leaves(bn.load(source))[0].mesh for source in (tmp_path / name, WEDGES[name]))
    assert np.array_equal(mesh.positions[mesh.indices], clean.positions[clean.indices])


@pytest.mark.parametrize("write", MESH_FILES.values())
@pytest.mark.parametrize("mixed", [False, True])
def test_a_mesh_without_normals_is_smooth_where_curved_and_sharp_at_creases(write, mixed):
    vertices, faces = prism(16)
    if mixed:
        faces[::3] = faces[::3, ::-1]
    mesh = leaves(bn.load(write(vertices, faces)))[0].mesh
    corners, normals = mesh.positions[mesh.indices], mesh.normals[mesh.indices]
    fronts = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    is_cap = np.ptp(corners[..., 1], axis=1) == 0
    expected = np.where(is_cap[:, None, None], (0, 1, 0), corners * (1, 0, 1))
    expected *= np.sign((expected * fronts[:, None]).sum(-1, keepdims=True))
    assert normals == pytest.approx(expected, abs=1e-5)
    assert len(mesh.positions) <= (16 * 4 + 2) * (1 + mixed), "equal vertices are shared"


def test_a_triangle_wound_against_its_normals_is_lit_as_the_rest(renderer):
    model = bn.load(f"{SQUARE}vn 0 0 1\nf 1//1 2//1 3//1\nf 1//1 4//1 3//1\n".encode())
    assert label(renderer, model, "normal")[..., 2] == pytest.approx(1)


def test_lines_points_and_concave_polygons(renderer):
    model = bn.load(f"{SQUARE}v -0.9 0 0\nf 1 2 5 3 4\nl 1 2 3\np 4\n".encode())
    assert {leaf.mesh.mode.name: len(leaf.mesh.positions) for leaf in leaves(model)} == {
        "TRIANGLES": 5,
        "LINES": 3,
        "POINTS": 1,
    }
    assert label(renderer, model, "depth")[4, 6] == 0, "the notch"


def test_vertex_colours_are_srgb_and_a_cloud_keeps_its_points():
    more = "property uchar red\nproperty uchar green\nproperty uchar blue\n"
    cloud = (
        files.ply_header("ascii", 4, 0, more)
        + files.lines([(*point, 255, 128, 0) for point in WEDGE.astype(int)]).encode()
    )
    painted = files.obj(np.hstack([WEDGE, [(1, 128 / 255, 0)] * 4]))
    for content in cloud, painted, files.obj(np.hstack([WEDGE, [(255, 128, 0)] * 4])):
        (leaf,) = leaves(bn.load(content))
        assert leaf.mesh.colors[:, :3] - to_linear(np.array([255, 128, 0]) / 255) == pytest.approx(
            0, abs=1e-4
        )
        assert tuple(leaf.material.base_color) == (1, 1, 1, 1)
    assert np.array_equal(leaves(bn.load(cloud))[0].mesh.positions, WEDGE)


def test_the_colours_of_collada_and_3mf():
    assert bn.load(files.collada()).materials[0].base_color == pytest.approx((0.2, 0.4, 0.6, 1))
    material = bn.load(files.three_mf(color="#FF800080")).materials[0]
    assert material.base_color == pytest.approx(
        (*to_linear(np.array([255, 128, 0]) / 255), 128 / 255), abs=1e-4
    )
    with pytest.warns(bn.LoadWarning, match="opacity of 0"):
        model = bn.load(
            files.collada(
                effect="<transparent><color>1 1 1 1</color></transparent>"
                "<transparency><float>0</float></transparency>"
            )
        )
    assert model.materials[0].base_color[3] == 1


def test_hierarchy_skin_and_animation(tmp_path):
    model = bn.load(files.collada(skinned=True))
    assert model.find("part").parent.name == "holder"
    assert model.animations[0].duration == pytest.approx(2)
    bn.save(model, tmp_path / "a.glb")
    for each in model, bn.load(tmp_path / "a.glb"):
        assert box_of(each.pose(0, 1.5)) == pytest.approx(np.array([(0, 0, 0), (1, 3, 3)]), abs=1e-5)
    assert validator_errors(tmp_path / "a.glb") == []


@pytest.mark.parametrize(
    ("mtl", "expected"),
    [
        ("Kd 0.1 0.2 0.3", {"base_color": (0.1, 0.2, 0.3, 1), "metallic": 0}),
        ("kd 0,5", {"base_color": (0.5, 0.5, 0.5, 1)}),
        ("Kd 1 1 1\nd 0.3\nTr 0", {"base_color": (1, 1, 1, 0.3)}),
        ("Kd 1 1 1\nTr 0.25", {"base_color": (1, 1, 1, 0.75)}),
        ("Kd 1 1 1\nTr 1", {"base_color": (1, 1, 1, 1)}),
        ("Ns 30", {"roughness": 0.5}),  # Walter et al.: alpha = sqrt(2 / (Ns + 2)).
        ("Ns 900\nKs 0 0 0", {"roughness": 1}),
        ("Ns 900\nPr 0.7\nPm 1", {"roughness": 0.7, "metallic": 1}),
        ("Ke 4 2 0", {"emissive": (1, 0.5, 0), "emissive_strength": 4}),
        ("Kd nan 2 -1\nNs nan\nKe inf 0 0", {"base_color": (0, 1, 0, 1)}),
    ],
)
def test_mtl_factors(tmp_path, mtl, expected):
    (material,) = load_square(tmp_path, mtl).materials
    assert (material.name, material.alpha_mode == bn.AlphaMode.BLEND) == ("paint", material.base_color[3] < 1)
    for name, value in expected.items():
        assert getattr(material, name) == pytest.approx(value), name


QUARTERS = np.kron([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]], np.ones((8, 8, 1)))


@pytest.mark.parametrize(
    ("mtl", "name"),
    [
        ("map_Kd a.png", "a.png"),
        ("Kd 0 0 0\nmap_Kd -blendu on -mm 0 1 my map.PNG", "my map.png"),
        ("map_Kd C:\\Users\\me\\maps\\a.png", "maps/a.png"),
        ("map_Kd /home/me/a.png", "textures/a.png"),
        ("map_Kd ../old/100%.png", "100%.png"),
    ],
)
def test_a_colour_map_is_found_and_is_upright(renderer, tmp_path, mtl, name):
    model = load_square(tmp_path, mtl, {name: QUARTERS})
    assert label(renderer, model, "base_color", 2) == pytest.approx(QUARTERS[::8, ::8] / 255, abs=0.02)


def test_a_map_takes_its_scale_and_offset(renderer, tmp_path):
    model = load_square(tmp_path, "map_Kd -s 0.4 0.4 1 -o 0.55 0.55 0 a.png", {"a.png": QUARTERS})
    assert label(renderer, model, "base_color", 4) - (0, 1, 0) == pytest.approx(0, abs=0.02), (
        "the upper right"
    )


HALVES = np.kron([[0, 255]], np.ones((4, 8)))


@pytest.mark.parametrize(
    ("mtl", "maps", "alphas"),
    [
        ("map_Kd a.png", {"a.png": np.dstack([HALVES * 0 + 9] * 3 + [HALVES])}, (0, 255)),
        ("map_Kd a.png", {"a.png": np.zeros((2, 2, 4))}, (255, 255)),
        ("map_Kd a.png\nmap_d a.png", {"a.png": QUARTERS}, (255, 255)),
        ("map_Kd a.png\nmap_d b.png", {"a.png": QUARTERS, "b.png": HALVES}, (0, 255)),
        ("map_d b.png", {"b.png": HALVES * 0.4 + 51}, (51, 153)),
    ],
)
def test_opacity_maps(renderer, tmp_path, mtl, maps, alphas):
    picture = color(renderer, scene_of(load_square(tmp_path, mtl, maps)), 8)
    assert picture[4, (2, 5), 3] == pytest.approx(alphas, abs=2)


def test_maps_of_roughness_metal_emission_and_bumps(renderer, tmp_path):
    maps = {
        "r.png": np.full((2, 2), 102),
        "m.png": HALVES,
        "n.png": [[(218, 128, 218)]],
        "e.png": [[(255, 0, 0)]],
    }
    model = load_square(tmp_path, "map_Pr r.png\nmap_Pm m.png\nmap_Bump n.png\nmap_Ke e.png", maps)
    assert label(renderer, model, "roughness", 8) == pytest.approx(0.4, abs=0.01)
    assert label(renderer, model.detach(), "metallic", 8)[4, (2, 5)] == pytest.approx((0, 1), abs=0.01)
    assert label(renderer, model.detach(), "emission")[4, 4] == pytest.approx((1, 0, 0))
    assert label(renderer, model.detach(), "normal")[4, 4] == pytest.approx((0.707, 0, 0.707), abs=0.01)
    ramp = load_square(tmp_path, "bump h.png", {"h.png": [np.linspace(0, 255, 6)] * 6})
    x, y, z = label(renderer, ramp, "normal")[4, 4]
    assert (x / z, y) == pytest.approx((-2 / 5, 0), abs=0.02), "white is two texels high"


@pytest.mark.parametrize(
    "mtl",
    [
        "map_Kd gone.png",
        "map_Kd a.mtl",
        "map_d gone.png",
        "map_Kd /etc/passwd",
        "map_Kd http://a.invalid/a.png",
    ],
)
def test_a_missing_or_broken_map_is_a_warning(tmp_path, mtl):
    with pytest.warns(bn.LoadWarning, match="left out"):
        model = load_square(tmp_path, mtl)
    assert leaves(model)[0].get_texture("modulate") is None


def test_material_libraries(tmp_path):
    (tmp_path / "a.obj").write_text(SQUARE_OBJ.replace("a.mtl", "x.mtl sub/y.mtl"))
    with pytest.warns(bn.LoadWarning, match="materials of 'x.mtl sub/y.mtl'"):
        bn.load(tmp_path / "a.obj")
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/y.mtl").touch()
    with pytest.warns(bn.LoadWarning, match="'paint' is in no MTL file"):
        bn.load(tmp_path / "a.obj")
    (tmp_path / "sub/y.mtl").write_text("newmtl paint\r\n\tmap_Kd m.png", encoding="utf-16")
    (tmp_path / "sub/m.png").write_bytes(encode(QUARTERS))
    assert leaves(bn.load(tmp_path / "a.obj"))[0].get_texture("modulate").size == (16, 16)


def test_a_model_reads_only_inside_its_folder(tmp_path):
    (folder := tmp_path / "model").mkdir()
    (tmp_path / "secret.png").write_bytes(encode(QUARTERS))
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    for name in "../secret.png", "link.png":
        with pytest.raises(bn.LoadError, match="outside the model's folder"):
            load_square(folder, f"map_Kd {name}")
        assert leaves(load_square(folder, f"map_Kd {name}", root=tmp_path))[0].get_texture("modulate")
    os.mkfifo(folder / "pipe.mtl")
    (folder / "b.obj").write_text(SQUARE_OBJ.replace("a.mtl", "pipe.mtl"))
    with pytest.warns(bn.LoadWarning, match="pipe.mtl"):
        bn.load(folder / "b.obj")


@pytest.mark.parametrize(
    ("content", "limits", "message"),
    [
        (files.ply_header("binary_little_endian", 4 * 10**9, 0), {}, "Limits.vertices"),
        (files.ply_header("ascii", 10**7, 0), {}, "cut short"),
        (b"OFF\n10000000 1 0\n0 0 0\n", {}, "cut short"),
        (files.ply()[:-16], {}, "cut short"),
        (files.binary_ply()[:-20], {}, "cut short"),
        (files.binary_stl()[:-20], {}, "cut short"),
        (files.stl()[:-60], {}, "cut short"),
        (b"ply\nformat ascii 1.0\n", {}, "header does not end"),
        (files.ply(faces=WEDGE_FACES + 1), {}, "names vertex 4"),
        (files.obj(faces=WEDGE_FACES + 1), {}, "cannot be read as .obj"),
        (files.three_mf()[:-30], {}, "ZIP"),
        (files.collada()[:-30], {}, "cannot be read as .dae"),
        (files.three_mf(), {"decoded_bytes": 8 * len(files.three_mf()) + 99}, "inflated"),
        (files.obj(), {"vertices": 3}, "Limits.vertices"),
        (files.collada(), {"nodes": 2}, "Limits.nodes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_or_one_past_a_limit_is_refused(content, limits, message):
    with pytest.raises(bn.LoadError, match=message):
        bn.load(content, limits=bn.Limits(**limits))


def test_coordinates_that_floats_cannot_hold_are_a_warning():
    bn.load(files.obj(WEDGE + 100))
    with pytest.warns(bn.LoadWarning, match="too large for its detail"):
        bn.load(files.obj(WEDGE + 5e6))


def test_a_nan_vertex_takes_only_its_triangles():
    vertices = WEDGE.copy()
    vertices[3] = np.nan
    with pytest.warns(bn.LoadWarning, match="NaN"):
        assert len(leaves(bn.load(files.binary_ply(vertices)))[0].mesh.indices) == 1


def test_a_folder_run_takes_other_formats_only_when_asked(tmp_path):
    (models := tmp_path / "models").mkdir()
    (models / "a.glb").write_bytes(GltfFile().glb())
    (models / "a.stl").write_bytes(files.stl())
    (models / "b.OBJ").write_bytes(files.obj())
    result = run("render", models, "-o", tmp_path / "out", "--size=16")
    assert (result.returncode, "passed over 2 files" in result.stderr) == (0, True)
    written = (tmp_path / "out/a.png").stat().st_mtime_ns
    result = run("render", models, "-o", tmp_path / "out", "--size=16", "--all-formats")
    assert (result.returncode, result.stderr) == (0, "")
    assert sorted(path.name for path in tmp_path.glob("out/*.png")) == ["a.png", "a.stl.png", "b.OBJ.png"]
    assert (tmp_path / "out/a.png").stat().st_mtime_ns == written
    with pytest.warns(bn.LoadWarning, match="passed over 2"):
        assert len(bn.render_files(models, tmp_path / "out", size=16)) == 1
    assert len(bn.render_files(models, tmp_path / "out", size=16, all_formats=True)) == 3


def test_a_picture_never_replaces_a_map(tmp_path):
    load_square(tmp_path, "map_Kd a.png", {"a.png": QUARTERS})
    assert run("render", "a.obj", "--size=16", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.png").read_bytes() == encode(QUARTERS)
    assert (tmp_path / "a.obj.png").exists()


def test_info_takes_an_up_axis(tmp_path):
    (tmp_path / "a.stl").write_bytes(files.stl())
    bounds = json.loads(run("info", tmp_path / "a.stl", "--json", "--up", "z").stdout)["bounds"]
    assert np.array([bounds["min"], bounds["max"]]) == pytest.approx(Z_UP, abs=1e-6)


def test_without_assimp_gltf_works_and_an_obj_names_the_package(tmp_path):
    for major in 5, 6:
        (tmp_path / f"libassimp.so.{major}").touch()  # The dynamic loader stops at this broken one.
    (tmp_path / "a.glb").write_bytes(GltfFile().glb())
    (tmp_path / "a.obj").write_bytes(files.obj())
    environment = os.environ | {"LD_LIBRARY_PATH": str(tmp_path)}
    assert run("info", tmp_path / "a.glb", env=environment).returncode == 0
    assert "install the package libassimp" in run("info", tmp_path / "a.obj", env=environment).stderr


def test_the_public_files_survive_saving(renderer, assets, tmp_path):
    paths = [
        path
        for path in sorted((assets / "formats").glob("*/*"))
        if path.suffix.lower() not in (".ktx2", ".bin", ".mtl", ".jpg")
    ]
    for path in paths:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            bn.save(model := bn.load(path), tmp_path / f"{path.name}.glb")
        again = bn.load(tmp_path / f"{path.name}.glb")
        for each in (model, again) if model.animations else ():
            each.pose(0, 0.5)
        camera = bn.Camera.perspective().orbit((0, 0, 0), 35, 20, 1).frame(model)
        first, second = (
            color(renderer, scene_of(each, environment=bn.Environment.studio()), 96, camera)
            for each in (model, again)
        )
        assert first[..., 3].any(), path.name
        assert difference(first, second) < 0.03, path.name
    assert len(paths) >= 12
    assert validator_errors(*tmp_path.iterdir()) == []


@pytest.mark.parametrize("first", b"\0\n\r\f ")
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_binary_ply_may_start_with_any_byte(first, newline):
    vertices = np.float32(WEDGE)
    vertices[0, 0] = np.frombuffer(bytes([first, first, 0x80, 0x3E]), np.float32)[0]
    header, end, body = files.binary_ply(vertices).partition(b"end_header\n")
    mesh = leaves(bn.load((header + end).replace(b"\n", newline) + body))[0].mesh
    assert np.array_equal(mesh.positions[mesh.indices], vertices[WEDGE_FACES])


def test_comments_and_empty_faces_are_no_data():
    for content in (
        files.obj().replace(b"\n", b" # 1 2 3\n"),
        files.off().replace(b"\n", b"\n# 1 2 3\n"),
        files.ply().replace(b"face 4", b"face 5") + b"0\n",
    ):
        mesh = leaves(bn.load(content))[0].mesh
        assert np.array_equal(mesh.positions[mesh.indices], WEDGE[WEDGE_FACES])
        assert mesh.colors is None


def test_spellings_that_assimp_alone_misreads(tmp_path):
    vertices, _ = prism(12)
    polygon = f"OFF 12 1 0\n{files.lines(vertices[:12])}12 {files.flat(range(12))}\n".encode()
    for name, content, triangles in [
        ("a.off", polygon, 10),
        ("a.stl", files.stl().upper(), 4),
        ("a.stl", files.binary_stl() + bytes(2), 4),
        ("a.obj", b"v -1.#QNAN 0 0\n" + files.obj(faces=WEDGE_FACES + 1), 4),
    ]:
        (tmp_path / name).write_bytes(content)
        assert len(leaves(bn.load(tmp_path / name))[0].mesh.indices) == triangles, name


def test_colours_of_faces_are_a_warning():
    with pytest.warns(bn.LoadWarning, match="colours of faces"):
        bn.load(files.off()[:-1] + b" 255 0 0\n")
