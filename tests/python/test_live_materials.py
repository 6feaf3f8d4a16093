"""The core promise: structure specialises the shader, and every value is live."""

import numpy as np
import pytest
from gltf_file import encode
from helpers import color, front_camera, middle, quad, scene_of, unlit

import burnish as bn

# Each visits 0 and 1 where its range has them, and neighbours differ visibly.
FACTORS = {
    "base_color": [(0, 0, 0, 1), (1, 1, 1, 1), (0.2, 0.4, 0.6, 1)],
    "metallic": [0, 1, 0.5],
    "roughness": [0, 1, 0.5],
    "ior": [1, 0, 2.5],
    "specular_factor": [0, 1, 0.3],
    "specular_color": [(0, 0, 0), (1, 1, 1), (9, 0, 0)],
    "emissive": [(0, 0, 0), (1, 1, 1), (0.1, 0, 0)],
    "emissive_strength": [0, 1, 4],
    "normal_scale": [0, 1, -1],
    "occlusion_strength": [0, 1, 0.5],
    "alpha_cutoff": [0, 1, 0.5],
}


def ball_with_every_map():
    material = bn.PbrMaterial(base_color=0.5, metallic=0.2, emissive=0.05, alpha_mode="mask")
    ball = bn.Node(mesh=bn.Mesh.sphere(0.9), material=material)
    texels = np.random.default_rng(1).integers(60, 255, (8, 8, 4), dtype=np.uint8)
    for stage in (
        "modulate",
        "occlusion_metallic_roughness",
        "normal",
        "emission",
        "specular",
        "specular_color",
    ):
        ball.set_texture(stage, bn.Texture(texels))
    return scene_of(ball, bn.DirectionalLight(), environment=bn.Environment.studio()), material


def test_the_table_covers_every_factor():
    names = {name for name, member in vars(bn.PbrMaterial).items() if isinstance(member, property)}
    assert {name for name in names if isinstance(getattr(bn.PbrMaterial(), name), float | np.ndarray)} == set(
        FACTORS
    )


@pytest.mark.parametrize("name", FACTORS)
def test_a_factor_changes_the_picture_and_compiles_nothing(renderer, name):
    scene, material = ball_with_every_map()
    last = color(renderer, scene, 48)
    compiled = renderer.stats.programs_compiled
    for value in FACTORS[name]:
        setattr(material, name, value)
        picture = color(renderer, scene, 48)
        assert not np.array_equal(picture, last), value
        last = picture
    assert renderer.stats.programs_compiled == compiled


@pytest.mark.parametrize(
    ("name", "value"),
    [("alpha_mode", "mask"), ("alpha_mode", "blend"), ("double_sided", True), ("shading_model", "unlit")],
)
def test_structure_compiles_once_and_changing_back_compiles_nothing(fresh_renderer, name, value):
    material = bn.PbrMaterial()
    scene = scene_of(bn.Node(mesh=quad(), material=material), bn.Node(mesh=bn.Mesh.box()))
    original = getattr(material, name)
    counts = []
    for each in (original, value, original, value):
        setattr(material, name, each)
        color(fresh_renderer, scene, quality="good", method="raster")  # "auto" may change methods too.
        counts.append(fresh_renderer.stats.programs_compiled)
    programs = 2 if value == "blend" else 1  # Depth peeling has its own.
    assert np.diff(counts).tolist() == [programs, 0, 0]


@pytest.mark.parametrize("method", ["raster", "rays"])
def test_a_thousand_materials_share_one_program_and_one_draw(forward_renderer, method):
    mesh = quad(0.5)
    color(forward_renderer, scene_of(bn.Node(mesh=mesh, material=unlit())), method=method)
    compiled = forward_renderer.stats.programs_compiled

    colors = np.random.default_rng(2).integers(0, 256, (25, 40, 3))
    scene = scene_of()
    for row, column in np.ndindex(25, 40):
        material = unlit("#" + bytes(colors[row, column].tolist()).hex(), roughness=row / 25)
        scene.add(bn.Node(mesh=mesh, material=material, position=(column - 19.5, 12 - row, 0)))
    picture = color(forward_renderer, scene, (40, 25), front_camera(25), method=method)

    np.testing.assert_array_equal(picture[..., :3], colors)
    stats = forward_renderer.stats
    assert (stats.programs_compiled, stats.draw_calls, stats.triangles) == (compiled, 1, 2000)


def test_lights_textures_and_transforms_are_live(fresh_renderer):
    texture = bn.Texture(np.full((2, 2, 3), 200, np.uint8))
    node = bn.Node(mesh=quad()).set_texture("modulate", texture).set_uv_transform(scale=1)
    light = bn.PointLight(position=(0, 0, 1))
    scene = scene_of(node, light, environment=bn.Environment.uniform(0.2))
    edits = [
        lambda: texture.update(np.random.default_rng(3).random((5, 7, 3))),
        lambda: node.set_uv_transform(scale=2, rotation=30),
        lambda: light.set_intensity(0.3),
        lambda: scene.add(bn.PointLight(position=(1, 0, 1))),
        lambda: scene.environment.set_intensity(0),
        lambda: scene.set_background("#102030"),
        lambda: node.set_scale(0.7),
        lambda: node.set_attrib(bn.ColorScaleAttrib((1, 0, 0))),
    ]
    node.scale = 0.8
    last = color(fresh_renderer, scene, 16)
    compiled = fresh_renderer.stats.programs_compiled
    for number, edit in enumerate(edits):
        edit()
        picture = color(fresh_renderer, scene, 16)
        assert not np.array_equal(picture, last), number
        last = picture
    assert fresh_renderer.stats.programs_compiled == compiled


def test_only_what_changed_is_uploaded(fresh_renderer):
    mesh = bn.Mesh.box(0.01)
    nodes = [bn.Node(mesh=mesh, material=bn.PbrMaterial(), position=(i / 2000, 0, 0)) for i in range(2000)]
    scene = scene_of(*nodes)

    def uploaded():
        before = fresh_renderer.stats.bytes_uploaded
        color(fresh_renderer, scene)
        return fresh_renderer.stats.bytes_uploaded - before

    everything = uploaded()
    still = uploaded()
    nodes[700].material.roughness = 0.1
    assert still < uploaded() < everything / 100


def test_an_image_is_uploaded_once_for_each_role(fresh_renderer):
    def cost(*stages):
        texture = bn.Texture(np.zeros((256, 256, 4), np.uint8), mipmaps=False)
        scene = scene_of(*(bn.Node(mesh=quad()).set_texture(stage, texture) for stage in stages))
        before = fresh_renderer.stats.bytes_uploaded
        color(fresh_renderer, scene)
        return (fresh_renderer.stats.bytes_uploaded - before) // (256 * 256 * 4)

    cost()
    assert cost("modulate", "modulate", "emission") == 1
    assert cost("modulate", "occlusion", "metallic_roughness") == 2


def test_two_renderers_both_see_an_edit(renderer, fresh_renderer):
    material = unlit("#ff0000")
    scene = scene_of(bn.Node(mesh=quad(), material=material))
    for hexadecimal in ("00ff00", "0000ff"):
        material.base_color = "#" + hexadecimal
        for each in (renderer, fresh_renderer):
            assert middle(color(each, scene))[:3].tobytes().hex() == hexadecimal


@pytest.mark.parametrize(
    "options", [{}, {"quality": "fast"}, {"exposure": "auto"}, {"bloom": 0.1, "outputs": ("radiance", "uv")}]
)
def test_prepare_leaves_nothing_to_compile(fresh_renderer, options):
    scene, _ = ball_with_every_map()
    scene.add(bn.DirectionalLight(casts_shadow=True))
    scene.set_shadow_map_size(64).set_background("environment")
    fresh_renderer.prepare(scene, **options)
    compiled = fresh_renderer.stats.programs_compiled
    for size in (16, None):  # A CPU supersamples the first, and not the second.
        fresh_renderer.render(scene, front_camera(), size, **options)
    assert fresh_renderer.pick(scene, front_camera(), 16, (0, 0)) is None
    assert fresh_renderer.stats.programs_compiled == compiled > 0


def test_what_is_out_of_view_is_not_drawn(renderer):
    mesh = quad(0.1)
    scene = scene_of(
        *(bn.Node(mesh=mesh, position=place) for place in [(0, 0, 0), (1.05, 0, 0), (1.2, 0, 0), (0, 0, 6)])
    )
    color(renderer, scene)
    assert renderer.stats.triangles == 4


def test_a_still_scene_of_100_000_nodes_uploads_only_the_camera(fresh_renderer):
    scene, mesh, material = bn.Scene(environment=None), bn.Mesh.plane(0.001), bn.PbrMaterial()
    for i in range(100_000):
        scene.add(bn.Node(mesh=mesh, material=material, position=(i / 1e5, 0, 0)))
    camera = bn.Camera.perspective()
    fresh_renderer.render(scene, camera.orbit((0, 0, 0), 0, 10, 5), 8)
    before = fresh_renderer.stats
    fresh_renderer.render(scene, camera.orbit((0, 0, 0), 5, 10, 6), 8)
    after = fresh_renderer.stats
    assert after.bytes_uploaded - before.bytes_uploaded < 1000
    assert (after.draw_calls, after.triangles, after.programs_compiled) == (
        1,
        200_000,
        before.programs_compiled,
    )


@pytest.mark.parametrize("segments", [1, 64])
@pytest.mark.parametrize("outputs", [("color",), ("color", "radiance")])
def test_few_triangles_and_many_cover_an_edge_alike(renderer, segments, outputs):
    """A CPU takes its four samples in another way when the triangles are many."""
    half = bn.Node(mesh=bn.Mesh.plane(2, segments), material=unlit(), position=(-1, 0, 0)).set_euler(0, 90)
    picture = renderer.render(scene_of(half), front_camera(), 5, outputs=outputs).color
    np.testing.assert_allclose(picture[..., 3], [[255, 255, 127.5, 0, 0]] * 5, atol=0.6)
    assert (picture[:, :3, :3] == 255).all()


def test_pixels_that_a_renderer_has_let_go_come_back(renderer, fresh_renderer):
    texture = bn.Texture.load(encode([[(10, 20, 30)]]))
    node = bn.Node(mesh=quad(), material=unlit()).set_texture("modulate", texture)
    assert [color(each, node)[4, 4].tolist() for each in (renderer, fresh_renderer)] == [
        [10, 20, 30, 255]
    ] * 2
    assert texture.pixels.tolist() == [[[10, 20, 30, 255]]]


def test_a_crowd_of_veils_blends_from_the_back(renderer):
    depths, mesh = np.random.default_rng(0).uniform(-3, 3, 400), quad()
    veils = [
        bn.Node(mesh=mesh, position=(0, 0, z)).set_state(bn.presets.flat((abs(z) % 0.1, 0, 0, 0.1)))
        for z in depths
    ]
    expected = 0
    for z in sorted(depths):
        expected += (abs(z) % 0.1 - expected) * 0.1
    frame = renderer.render(scene_of(*veils), front_camera(), 1, outputs="radiance", quality="fast")
    assert frame.radiance[0, 0, 0] == pytest.approx(expected, rel=1e-4)
