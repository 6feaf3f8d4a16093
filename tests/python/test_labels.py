"""The ground truth outputs, against closed forms and against OpenCV."""

import cv2
import numpy as np
import OpenEXR
import pytest
from gltf_file import CORNERS, GltfFile, leaves
from helpers import front_camera, middle, quad, scene_of, unit, unlit
from PIL import Image

import burnish as bn

ALL = [output.name.lower() for output in bn.Output]
INTRINSICS = np.array([[210.0, 0, 71.3], [0, 180.0, 66.8], [0, 0, 1]])


def pixel_rays(camera, size):
    """Origins, and directions that go one metre along the view's axis, from the lens's own numbers."""
    width, height = size
    x, y = np.meshgrid(np.arange(width) + 0.5 - width / 2, height / 2 - np.arange(height) - 0.5)
    lateral = np.dstack([x, y, 0 * x]) / height
    axes, eye = camera.world_matrix[:3, :3].astype(float), camera.world_matrix[:3, 3].astype(float)
    if camera.projection == bn.Projection.ORTHOGRAPHIC:
        return eye + camera.height * lateral @ axes.T, np.broadcast_to(-axes[:, 2], lateral.shape)
    return eye + 0 * lateral, (2 * np.tan(np.radians(camera.fov_y / 2)) * lateral - (0, 0, 1)) @ axes.T


def labels(renderer, scene, *outputs, size=9, camera=None, **options):
    return renderer.render(scene, camera or front_camera(), size, outputs=outputs, **options)


@pytest.mark.parametrize("camera", [bn.Camera.perspective(40), bn.Camera.orthographic(2.5)], ids=repr)
def test_a_sphere_matches_its_closed_form(renderer, camera):
    centre, size = np.array([3, -2, 1]), (96, 64)
    scene = scene_of(bn.Node(mesh=bn.Mesh.sphere(1, 1024), position=centre))
    camera.orbit(centre + 0.1, 30, 20, 4)
    frame = labels(
        renderer,
        scene,
        "depth",
        "position",
        "normal",
        "geometric_normal",
        "distance",
        "camera_normal",
        size=size,
        camera=camera,
    )

    origins, directions = pixel_rays(camera, size)
    a, b = np.sum(directions**2, -1), np.sum((origins - centre) * directions, -1)
    discriminant = b**2 - a * (np.sum((origins - centre) ** 2, -1) - 1)
    hit = discriminant > 0.005
    depth = ((-b - np.sqrt(np.abs(discriminant))) / a)[hit]
    position = origins[hit] + depth[:, None] * directions[hit]
    assert hit.sum() > 1000
    np.testing.assert_allclose(frame.depth[hit], depth, rtol=1e-4)
    np.testing.assert_allclose(frame.position[hit], position, atol=3e-4)
    np.testing.assert_allclose(frame.normal[hit], position - centre, atol=1e-3)
    np.testing.assert_allclose(frame.geometric_normal[hit], position - centre, atol=0.01)
    np.testing.assert_allclose(frame.distance[hit], depth * np.sqrt(a[hit]), rtol=1e-4)
    np.testing.assert_allclose(
        frame.camera_normal[hit], (position - centre) @ camera.world_matrix[:3, :3], atol=1e-3
    )
    assert not frame.depth[discriminant < 0].any()


def test_depth_holds_from_a_centimetre_to_a_kilometre_in_one_picture(renderer):
    camera = bn.Camera.perspective(60, position=(0, 0.005, 0))
    scene = scene_of(bn.Node(mesh=bn.Mesh.plane(2000)), bn.Node(mesh=quad(2000), position=(0, 0, -1000)))
    depth = labels(renderer, scene, "depth", size=256, camera=camera).depth
    slope = pixel_rays(camera, (256, 256))[1][..., 1]
    expected = np.where(slope < 0, -0.005 / slope, 1000)
    assert expected.min() < 0.01
    np.testing.assert_allclose(depth, expected, rtol=1e-4)


@pytest.mark.parametrize("camera", [bn.Camera.perspective(), bn.Camera.orthographic(2)], ids=repr)
def test_depth_is_metric_at_every_distance(renderer, camera):
    distances = np.geomspace(0.01, 1000, 16)
    origins, directions = pixel_rays(camera, (16, 1))
    step = (origins[0, 1, 0] - origins[0, 0, 0]) + (directions[0, 1, 0] - directions[0, 0, 0]) * distances
    scene = scene_of()
    for i, distance in enumerate(distances):
        scene.add(bn.Node(mesh=quad(0.3 * step[i]), position=origins[0, i] + directions[0, i] * distance))
    np.testing.assert_allclose(
        labels(renderer, scene, "depth", size=(16, 1), camera=camera).depth[0], distances, rtol=1e-4
    )


def opencv_camera():
    turn, shift = np.array([0.3, -0.5, 0.2]), np.array([0.2, -0.1, 4.0])
    extrinsics = np.eye(4)
    extrinsics[:3] = np.column_stack([cv2.Rodrigues(turn)[0], shift])

    def project(points):
        return cv2.projectPoints(np.float64(points), turn, shift, INTRINSICS, None)[0][:, 0]

    return bn.Camera.from_opencv(INTRINSICS, (160, 120), extrinsics), extrinsics, project


def test_each_pixels_position_projects_back_to_it_in_opencv(renderer):
    camera, _, project = opencv_camera()
    frame = renderer.render(scene_of(bn.Node(mesh=bn.Mesh.torus(1, 0.4))), camera, outputs=("position", "id"))
    rows, columns = np.nonzero(frame.id)
    assert len(rows) > 1000
    np.testing.assert_allclose(
        project(frame.position[rows, columns]), np.column_stack([columns, rows]), atol=0.05
    )


def test_points_are_drawn_where_opencv_projects_them(renderer):
    """The centre of a blob's light finds its place far within a pixel, with no label involved."""
    camera, _, project = opencv_camera()
    across = np.linspace(-1, 1, 128)
    blob = bn.Texture(np.exp(-12 * (across[:, None] ** 2 + across**2)))
    for point in np.random.default_rng(1).uniform(-0.5, 0.5, (5, 3)):
        node = bn.Node(mesh=quad(0.15), material=unlit(), position=point, rotation=camera.rotation)
        light = renderer.render(
            scene_of(node.set_texture("modulate", blob)), camera, outputs="radiance"
        ).radiance[..., 0]
        centre = [(light * index).sum() / light.sum() for index in np.indices(light.shape)[::-1]]
        np.testing.assert_allclose(centre, project([point])[0], atol=0.05)


def test_poses_agree_with_cameras():
    camera, extrinsics, _ = opencv_camera()
    np.testing.assert_allclose(
        bn.poses_from_opencv([extrinsics])[0], np.linalg.inv(extrinsics) @ np.diag([1, -1, -1, 1]), atol=1e-6
    )
    np.testing.assert_allclose(camera.opencv_extrinsics(), extrinsics, atol=1e-6)
    poses = bn.orbit_poses((0, 1, 0), [0, 90], 0, [2, 3])
    np.testing.assert_allclose(poses[:, :3, 3], [(0, 1, 2), (3, 1, 0)], atol=1e-6)
    np.testing.assert_allclose(poses[:, :3, 2], [(0, 0, 1), (1, 0, 0)], atol=1e-6)


@pytest.mark.parametrize("quality", bn.Quality)
def test_ids_and_labels_hold_only_values_of_the_scene(renderer, quality):
    numbers = [1, 2**24 + 1, 2**31, 2**32 - 1]
    scene = scene_of()
    mesh = bn.Mesh.sphere(0.5)
    balls = [
        scene.add(bn.Node(label=n)).add(bn.Node(mesh=mesh, position=(0.4 * i - 0.6, 0, 0.1 * i)))
        for i, n in enumerate(numbers)
    ]
    frame = labels(renderer, scene, "color", "id", "label", size=64, quality=quality)
    pairs = set(zip(frame.id.ravel().tolist(), frame.label.ravel().tolist(), strict=True))
    assert pairs == {(0, 0), *((ball.id, number) for ball, number in zip(balls, numbers, strict=True))}


def test_triangles_keep_the_users_numbers_in_every_instance(renderer):
    plane = bn.Mesh.plane(2, 60)
    mesh = bn.Mesh(plane.positions, np.random.default_rng(2).permutation(plane.indices))
    nodes = [bn.Node(mesh=mesh, position=(x, 0, 0)) for x in (-1.1, 1.1)]
    frame = labels(
        renderer,
        scene_of(*nodes),
        "triangle",
        "position",
        "id",
        size=96,
        camera=bn.Camera.perspective().orbit((0, 0, 0), 20, 50, 2.5),
    )
    assert (frame.triangle[frame.id == 0] == -1).all()
    for node in nodes:
        seen = frame.id == node.id
        corners = mesh.positions[mesh.indices[frame.triangle[seen]]] + node.position
        assert seen.sum() > 1000
        assert (np.abs(frame.position[seen] - (corners.min(1) + corners.max(1)) / 2) < 1 / 60 + 1e-3).all()


def test_every_output_from_one_call(renderer):
    material = bn.PbrMaterial(
        base_color=(0.8, 0.4, 0.2), metallic=0.25, roughness=0.6, emissive=(1, 2, 3), ior=2
    )
    bumped = unit([0.3, 0.4, 0.8])
    node = bn.Node(mesh=quad(0.5), material=material, label=7, position=(0.1, 0, 1))
    node.set_texture("normal", bn.Texture([[bumped / 2 + 0.5]])).set_texture(
        "occlusion", bn.Texture([[0.3]])
    ).set_uv_transform(scale=5)
    frame = labels(renderer, scene_of(node), *ALL, method="raster")
    assert renderer.stats.draw_calls == 4
    expected = {
        "depth": 4,
        "position": (0, 0, 1),
        "normal": bumped,
        "geometric_normal": (0, 0, 1),
        "id": node.id,
        "label": 7,
        "triangle": 0,
        "base_color": (0.8, 0.4, 0.2),
        "diffuse": (0.6, 0.3, 0.15),
        "emission": (1, 2, 3),
        "specular": 0.75 / 9 + np.array([0.2, 0.1, 0.05]),
        "tangent_normal": bumped,
        "metallic": 0.25,
        "roughness": 0.6,
        "occlusion": 0.3,
        "uv": (0.4, 0.5),
        "distance": 4,
        "camera_normal": bumped,
        "flow": (0, 0),
        "flow_visible": True,
    }
    assert set(expected) == set(ALL[2:])
    for name, value in expected.items():
        array = getattr(frame, name)
        assert array.shape == (9, 9, *np.shape(value)), name
        assert array.dtype == {
            "id": np.uint32,
            "label": np.uint32,
            "triangle": np.int32,
            "flow_visible": bool,
        }.get(name, np.float32)
        np.testing.assert_allclose(middle(array), value, atol=2e-3, err_msg=name)
        assert (array[0, 0] == -(name == "triangle")).all(), name
    for name in ALL:
        preview = frame.preview(name)
        assert (preview.shape, preview.dtype, middle(preview)[3]) == ((9, 9, 4), np.uint8, 255), name
        assert name == "flow" or (preview[0, 0] != middle(preview)).any(), name


@pytest.mark.parametrize(
    ("mode", "alpha", "counts"),
    [
        ("mask", 0.4, False),
        ("mask", 0.6, True),
        ("blend", 0.49, False),
        ("blend", 0.5, True),
        ("opaque", 0, True),
    ],
)
def test_alpha_decides_whether_a_surface_counts(renderer, mode, alpha, counts):
    front = bn.Node(mesh=quad(), material=unlit((1, 1, 1, alpha), alpha_mode=mode), position=(0, 0, 1))
    behind = bn.Node(mesh=quad(), material=unlit(alpha_mode="blend"))
    frame = labels(renderer, scene_of(front, behind), "id", "depth")
    assert (middle(frame.id), middle(frame.depth)) == ((front.id, 4) if counts else (behind.id, 5))


def test_labels_follow_skins_and_morphs(renderer):
    file = GltfFile()
    file.attributes.update(
        JOINTS_0=file.accessor([(0, 0, 0, 0)] * 4, np.uint8), WEIGHTS_0=file.accessor([(1, 0, 0, 0)] * 4)
    )
    file.primitive["targets"] = [{"POSITION": file.accessor(0 * CORNERS + (0, 0, 1))}]
    file.update(
        skins=[{"joints": [1]}], nodes=[{"mesh": 0, "skin": 0, "weights": [0.5]}, {"translation": [0, 0, 2]}]
    )
    model = file.load()
    frame = labels(renderer, scene_of(model), "depth", "id")
    assert (middle(frame.depth), middle(frame.id)) == (pytest.approx(2.5), leaves(model)[0].id)


def test_pick_agrees_with_the_labels(renderer):
    scene = scene_of(bn.Node(mesh=bn.Mesh.torus()), bn.Node(mesh=bn.Mesh.box(0.4)))
    camera, size = bn.Camera.perspective().orbit((0, 0, 0), 10, 40, 2), (50, 30)
    frame = labels(renderer, scene, "id", "triangle", "position", "normal", size=size, camera=camera)
    found = set()
    for x, y in np.random.default_rng(3).integers(0, size, (60, 2)):
        pick = renderer.pick(scene, camera, size, (x, y))
        found.add(pick and pick.node)
        assert ((pick.node.id, pick.triangle) if pick else (0, -1)) == (frame.id[y, x], frame.triangle[y, x])
        if pick:
            np.testing.assert_allclose(
                [pick.position, pick.normal], [frame.position[y, x], frame.normal[y, x]], atol=2e-3
            )
    assert found == {None, *scene.children}
    with pytest.raises(ValueError, match="outside"):
        renderer.pick(scene, camera, size, (50, 0))


@pytest.fixture
def frame(renderer):
    scene = scene_of(bn.Node(mesh=bn.Mesh.sphere(0.8), label=40000), environment=bn.Environment.studio())
    return labels(renderer, scene, *ALL, size=(24, 16))


def test_npz_holds_everything_exactly(frame, tmp_path):
    frame.save(tmp_path / "a.npz")
    with np.load(tmp_path / "a.npz") as saved:
        assert list(saved) == ALL
        for name in ALL:
            np.testing.assert_array_equal(saved[name], getattr(frame, name), strict=True)


@pytest.mark.parametrize("name", ["radiance", "depth", "normal", "id", "triangle", "uv", "flow_visible"])
def test_exr_loses_nothing(frame, tmp_path, name):
    frame.save(tmp_path / "a.exr", name)
    channels = OpenEXR.File(str(tmp_path / "a.exr"), separate_channels=True).channels()
    planes = [channels[letter].pixels for letter in "RGBAY" if letter in channels]
    np.testing.assert_array_equal(np.dstack(planes), np.atleast_3d(getattr(frame, name)))


def test_a_picture_holds_labels_exactly_or_refuses(frame, renderer, tmp_path):
    frame.save(tmp_path / "a.png", "label")
    np.testing.assert_array_equal(Image.open(tmp_path / "a.png"), frame.label)
    large = labels(renderer, scene_of(bn.Node(mesh=quad(), label=65536)), "label")
    for source, name, file in [
        (frame, "depth", "b.png"),
        (frame, "label", "b.jpg"),
        (frame, "id", "b.webp"),
        (large, "label", "b.png"),
    ]:
        with pytest.raises(ValueError, match="without loss"):
            source.save(tmp_path / file, name)
    assert [file.name for file in tmp_path.iterdir()] == ["a.png"]
