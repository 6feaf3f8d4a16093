"""The mechanism of effects, and whole shaders."""

import copy
import random

import numpy as np
import pytest
from helpers import color, front_camera, grid, label, matte, middle, quad, radiance, scene_of, to_bytes, unlit

import burnish as bn


def wall(*effects, material=None, **keywords):
    node = bn.Node(mesh=quad(), material=material or matte(), **keywords)
    for effect in effects:
        node.add_effect(effect)
    return node


def tint(value=1.0):
    return bn.Effect("tint", {"value": value}, surface="s.base_color.rgb *= params.value;")


def test_each_type_of_parameter_reaches_the_shader_and_is_live(renderer):
    params = {
        "a": 1.0,
        "b": 2,
        "c": True,
        "d": (3, 4),
        "e": "#ffffff",
        "f": (5, 6, 7, 8),
        "g": np.eye(4),
        "h": bn.Texture([[0.5]]),
    }
    params |= {f"p{i}": float(i) for i in range(100)}
    effect = bn.Effect(
        "all",
        params,
        surface="""s.emission = vec3(
        params.a + float(params.b) + float(params.c) + params.d.y, params.e.g + params.f.w + params.g[3].x,
        texture(params.h, s.uv).r + params.p99);""",
    )
    node = wall(effect)
    assert middle(label(renderer, node, "emission")).tolist() == [8, 9, 99.5]
    compiled = renderer.stats.programs_compiled
    moved = np.eye(4)
    moved[0, 3] = 10
    effect.params.update(a=2, b=-5, c=False, d=1, e=(0, 2, 0), f=(0, 0, 0), g=moved, h=bn.Texture([[0.25]]))
    effect.params["p99"] = 0.1
    assert middle(label(renderer, node, "emission")) == pytest.approx([-2, 13, 0.35])
    assert (renderer.stats.programs_compiled, effect.params["p99"], len(dict(effect.params))) == (
        compiled,
        0.1,
        108,
    )


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("f", "x", TypeError),
        ("i", 0.5, TypeError),
        ("f", np.nan, ValueError),
        ("v", (1, 2), ValueError),
        ("t", None, TypeError),
        ("b", "yes", TypeError),
        ("other", 1, KeyError),
    ],
)
def test_a_bad_parameter_changes_nothing(name, value, error):
    effect = bn.Effect("e", {"f": 1.0, "i": 1, "b": True, "v": (1, 1, 1), "t": bn.Texture([[1.0]])})
    before = repr(effect.params)
    with pytest.raises(error):
        effect.params[name] = value
    with pytest.raises(error):
        bn.Node().add_effect(effect, **{name: value})
    assert repr(effect.params) == before


def test_overrides_are_sparse_and_nodes_share_a_draw_call(renderer):
    effect = bn.Effect("e", {"a": 1.0, "b": 2.0}, surface="s.emission = vec3(params.a, params.b, 0);")
    mesh = quad(0.5)
    left, right = (bn.Node(mesh=mesh, position=(x, 0, 0)) for x in (-0.5, 0.5))
    scene = scene_of(left, right.add_effect(effect, a=5)).add_effect(effect)

    def seen():
        return label(renderer, scene, "emission", 8)[4, [1, 6], :2].tolist()

    assert (seen(), renderer.stats.draw_calls) == ([[1, 2], [5, 2]], 1)
    effect.params.update(a=3, b=4)
    assert seen() == [[3, 4], [5, 4]]
    right.reset_effect(effect, "a")
    assert seen() == [[3, 4], [3, 4]]
    scene.remove_effect(effect)
    assert seen() == [[0, 0], [3, 4]]
    assert copy.copy(effect).params["a"] == 3


def test_effects_stack_in_order_and_keep_their_own_names(renderer):
    def step(formula):
        functions = f"""
            #define SCALE {len(formula)}.0
            struct Pair {{ float normal, k; }};
            const float[1] table = float[1](1.0), other = table;
            float normal = 0.0;
            float apply(Pair p) {{ float x = p.normal; return {formula} + normal * SCALE * other[0]; }}
            // apply
        """
        return bn.Effect(
            "same",
            {"k": 2.0},
            functions=functions,
            surface="s.emission.r = apply(Pair(s.emission.r + 0.0 * s.normal.x, params.k));",
        )

    scene = scene_of(wall(step("x * p.k"), step("x + 0.5"))).add_effect(step("x + p.k + 1.0"))
    assert middle(label(renderer, scene, "emission"))[0] == 6.5


def test_the_hooks_see_the_world(renderer):
    effect = bn.Effect(
        vertex="v.position.z += v.local_position.x * globals.time;",
        margin=2,
        surface="s.emission = vec3(s.position.z, s.uv1.x, object.origin.z);",
    )
    mesh = quad(uvs=[[(0, 0)] * 4, [(0, 0), (0, 0), (8, 0), (8, 0)]])
    node = bn.Node(mesh=mesh, position=(0, 0, 1)).add_effect(effect)
    x, _ = grid(9)
    np.testing.assert_allclose(
        label(renderer, node, "emission", time=2), np.dstack([1 + 2 * x, 4 + 4 * x, x * 0 + 1]), atol=1e-3
    )
    assert renderer.pick(scene_of(node), front_camera(), 9, (8, 4), time=2).position[2] == pytest.approx(
        1 + 16 / 9, abs=1e-3
    )


def test_the_light_hook_replaces_each_response_and_finish_follows(renderer):
    effect = bn.Effect(light="response = vec3(l.direction.z > 0.0 ? 1.0 : 10.0);", finish="color.g *= 2.0;")
    scene = scene_of(
        wall(effect), bn.DirectionalLight(intensity=2), bn.PointLight(position=(0, 0, -2), intensity=4)
    )
    assert middle(radiance(renderer, scene))[:3] == pytest.approx([12, 24, 12], rel=1e-3)
    assert middle(color(renderer, wall(effect, material=unlit(0.25))))[:2] == pytest.approx(
        to_bytes([0.25, 0.5]), abs=1
    )


def test_no_hooks_give_the_same_source_and_equal_sources_one_program(fresh_renderer):
    def fragment(node):
        shader = bn.PbrShaderGenerator().generate(node.net_state, node.mesh)
        return shader.key, shader.vertex, shader.fragment

    assert fragment(wall(bn.Effect("e", {"a": 1.0}, surface=" // nothing"))) == fragment(wall())
    assert fragment(wall(tint())) != fragment(wall())
    color(fresh_renderer, wall(tint(0.5)))
    compiled = fresh_renderer.stats.programs_compiled
    color(fresh_renderer, wall(bn.Effect("other */ name\n", {"value": 0.2}, surface=tint().surface)))
    assert fresh_renderer.stats.programs_compiled == compiled


def test_a_margin_keeps_a_displaced_node_from_being_culled(renderer):
    effect = bn.Effect(params={"far": 0.0}, vertex="v.position.x -= params.far;", margin="far")
    node = wall(effect, position=(50, 0, 0))
    assert not label(renderer, node, "id").any()
    effect.params["far"] = 50
    assert label(renderer, node, "id").all()


@pytest.mark.parametrize("tessellated", [False, True])
def test_a_displaced_dissolved_mesh_has_one_outline_in_every_pass(renderer, tessellated):
    ball = bn.Node(
        mesh=bn.Mesh.sphere(0.5, 12 if tessellated else 64), material=unlit((1, 0, 0)), position=(0, 0, 1)
    )
    ball.add_effect(bn.effects.wobble(amount=0.25)).add_effect(bn.effects.dissolve(density=4)).set_attrib(
        bn.CullFaceAttrib("none")
    )
    ball.set_attrib(bn.TessellationAttrib(8 if tessellated else 1))
    floor = wall(casts_shadow=False)
    scene = scene_of(ball, floor, bn.DirectionalLight(casts_shadow=True))
    outlines = []
    for time in (0, 0.4):
        frame = renderer.render(
            scene, front_camera(), 128, outputs=("color", "depth", "id"), quality="fast", time=time
        )
        outline = frame.id == ball.id
        np.testing.assert_array_equal(frame.depth < 4.9, outline)
        np.testing.assert_array_equal(frame.color[..., 1] == 0, outline | (frame.color[..., 0] == 0))
        below = bn.Camera.orthographic(2, position=(0, 0, 0.1))
        shadow = radiance(renderer, scene, 128, below, time=time)[..., 0] < 0.5 / np.pi
        assert (shadow != outline).sum() < 0.01 * outline.sum()
        outlines.append(outline)
    assert (outlines[0] != outlines[1]).sum() > 0.1 * outlines[0].sum() > 100
    assert not outlines[0][44:84, 44:84].all()


def test_a_thousand_nodes_in_the_wind_are_one_draw_call_in_each_pass(renderer):
    wind, blade = bn.effects.wind(), bn.Mesh.cone(0.01, 0.2, 4)
    scene = scene_of(bn.DirectionalLight(casts_shadow=True))
    for i in range(1000):
        scene.add(bn.Node(mesh=blade, position=(i % 40 / 25 - 0.8, i // 40 / 20 - 0.6, 0))).add_effect(
            wind, strength=i / 1e4, phase=i
        )
    for time, passes in [(0, 3), (1, 3), (1, 2)]:
        renderer.render(scene, front_camera(), 16, outputs=("color", "id"), time=time)
        assert (renderer.stats.draw_calls, renderer.stats.triangles) == (
            passes,
            passes * 1000 * len(blade.indices),
        )


@pytest.mark.parametrize("quality", ["fast", "good"])
@pytest.mark.parametrize("camera", [front_camera(), bn.Camera.perspective(10, position=(0, 0, 5))])
def test_a_hook_reads_the_opaque_scene(renderer, quality, camera):
    effect = bn.Effect(
        finish="color.rgb = vec3(scene_color().r, scene_position().z + 10.0, scene_distance());"
    )
    scene = scene_of(
        wall(effect, position=(0, 0, 1)), wall(material=matte(0, emissive=7), position=(0, 0, -2))
    )
    assert middle(radiance(renderer, scene, 9, camera, quality))[:3] == pytest.approx([7, 8, 3], rel=1e-3)


def test_the_scene_is_copied_only_if_a_hook_asks(fresh_renderer):
    sizes = []
    radiance(fresh_renderer, scene_of(wall()), 256)  # A GPU's second frame makes its second staging buffer.
    for finish in [
        "color.r = 0.0;",
        "color.r = 1.0;",
        "color.r = scene_distance();",
        "color.rgb = scene_color();",
    ]:
        radiance(fresh_renderer, scene_of(wall(bn.Effect(finish=finish))), 256)
        sizes.append(fresh_renderer.stats.gpu_bytes // 256**2)
    assert sizes[0] == sizes[1] < sizes[2] < sizes[3]


@pytest.mark.parametrize("hook", ["vertex", "clip", "surface", "light", "finish", "functions"])
def test_an_error_names_the_effect_the_hook_and_the_line(renderer, hook):
    broken = bn.Effect(
        "broken",
        **{
            "surface": "s.metallic = 0.0;",
            hook: "// one\nfloat a = 1.0;\nfloat b = missing;\nfloat c = 2.0;",
        },
    )
    with pytest.raises(
        bn.ShaderError, match=f"effect 'broken', hook '{hook}', line 3: .*missing.*\n +float b = missing;"
    ):
        color(renderer, scene_of(wall(tint(), broken), bn.DirectionalLight()))
    assert color(renderer, wall(tint())).any()


def test_an_unknown_parameter_is_named(renderer):
    with pytest.raises(bn.ShaderError, match=r"line 1.*params_has_no_hieght"):
        color(renderer, wall(bn.Effect(params={"height": 1.0}, vertex="v.position.y += params.hieght;")))


def test_the_fallback_draws_plain_with_one_warning():
    scene = scene_of(
        wall(tint(0.5), bn.Effect("broken", surface="oops;")), bn.DirectionalLight(casts_shadow=True)
    )
    with (
        bn.Renderer(on_shader_error="fallback") as renderer,
        pytest.warns(bn.ShaderWarning, match="broken") as caught,
    ):
        frames = [renderer.render(scene, front_camera(), 3, outputs=("radiance", "id")) for _ in range(2)]
    assert (len(caught), middle(frames[1].radiance)[0]) == (1, pytest.approx(1 / np.pi, rel=1e-3))


def test_the_fallback_spares_the_surfaces_on_which_the_effect_compiles():
    effect = bn.Effect("coated", surface="s.emission = vec3(s.clearcoat);")
    bare, coated = wall(effect), wall(effect, material=matte(clearcoat=bn.Clearcoat(factor=0.5)))
    with bn.Renderer(on_shader_error="fallback") as renderer:
        with pytest.warns(bn.ShaderWarning, match="coated"):
            assert middle(label(renderer, bare, "emission"))[0] == 0
        assert middle(label(renderer, coated, "emission"))[0] == 0.5


@pytest.mark.parametrize("wrap", ["repeat", "clamp", "mirror"])
@pytest.mark.parametrize("filter_", ["linear", "nearest"])
def test_textures_past_the_last_sampler_read_like_the_first(renderer, wrap, filter_):
    texels = np.random.default_rng(0).integers(0, 256, (3, 5, 4), dtype=np.uint8)
    params = {
        f"t{i}": bn.Texture(texels if i in (0, 39) else [[i / 8]], wrap=wrap, filter=filter_)
        for i in range(40)
    }
    others = " + ".join(f"texture(params.t{i}, s.uv).r" for i in range(1, 39))
    surface = f"""vec2 at = 3.0 * s.uv - 1.01;
        s.emission = vec3(texture(params.t0, at).g, texture(params.t39, at).g, {others});"""
    seen = label(
        renderer,
        wall(bn.Effect("many", params, surface=surface, color_textures=("t0", "t39"))),
        "emission",
        64,
    )
    np.testing.assert_allclose(seen[..., 1], seen[..., 0], atol=0.01)
    assert (seen[..., 0].std() > 0.05, middle(seen)[2]) == (True, pytest.approx(sum(range(39)) / 8))


def test_effects_reach_every_view_of_a_batch(renderer):
    node = bn.Node(mesh=bn.Mesh.sphere(0.5, 8)).add_effect(bn.effects.wobble()).add_effect(bn.effects.rim())
    scene, poses = (
        scene_of(node.set_attrib(bn.TessellationAttrib(4))),
        bn.orbit_poses((0, 0, 0), [0, 70], 20, 2),
    )
    batch = renderer.render_batch(
        scene, bn.Camera.perspective(), 32, poses=poses, outputs=("color", "triangle")
    )
    for view, pose in zip(batch, poses, strict=True):
        alone = renderer.render(scene, bn.Camera.perspective(matrix=pose), 32, outputs=("color", "triangle"))
        np.testing.assert_array_equal(view.color, alone.color)
        np.testing.assert_array_equal(view.triangle, alone.triangle)


@pytest.mark.parametrize("seed", range(12))
def test_random_stacks_over_random_materials_compile(renderer, seed):
    dice = random.Random(seed)
    lobes = {
        "clearcoat": bn.Clearcoat,
        "sheen": bn.Sheen,
        "transmission": bn.Transmission,
        "volume": bn.Volume,
        "anisotropy": bn.Anisotropy,
    }
    material = bn.PbrMaterial(
        alpha_mode=dice.choice(list(bn.AlphaMode)),
        double_sided=dice.random() < 0.5,
        shading_model="unlit" if seed % 5 == 0 else "standard",
        **{name: kind() for name, kind in lobes.items() if dice.random() < 0.3},
    )
    ball = bn.Mesh.sphere(0.8, 8)
    meshes = [
        ball,
        ball.with_tangents(),
        bn.Mesh(ball.positions, ball.indices),
        bn.Mesh(ball.positions, mode="points"),
    ]
    node = bn.Node(mesh=meshes[seed % 4], material=material)
    texture = bn.Texture(np.full((2, 2, 4), 200, np.uint8))
    for stage in dice.sample(list(bn.StageMode), 3):
        node.set_texture(stage, texture)
    node.set_attrib(bn.TexGenAttrib(dice.choice(list(bn.TexGenMode)))).set_attrib(
        bn.TessellationAttrib(dice.choice([1, 1, 2]))
    )
    makers = [getattr(bn.effects, name) for name in dir(bn.effects) if not name.startswith("_")]
    makers += [
        lambda: bn.layer(bn.PbrMaterial(sheen=bn.Sheen()), texture),
        lambda: bn.expr.effect(normal_map=texture),
    ]
    for make in [makers[seed], makers[-seed], *dice.choices(makers, k=3)]:
        node.add_effect(make())
    scene = scene_of(
        node,
        dice.choice([bn.SpotLight, bn.DirectionalLight])(casts_shadow=True, position=(0, 0, 3)),
        environment=dice.choice([None, bn.Environment.studio()]),
    )
    frame = renderer.render(
        scene,
        front_camera(),
        16,
        outputs=("radiance", "normal"),
        quality="best" if seed == 1 else "good",
        passes=1,
    )
    assert np.isfinite(frame.radiance).all()
    assert np.isfinite(frame.normal).all()


def test_an_effect_file():
    text = (
        "\ufeff// Lifts.\r\n#param float up = 2 // Metres.\r\n#margin up\r\n"
        "#hook vertex\r\nv.position.y += params.up;\r\n"
    )
    effect = bn.Effect.parse("lift", text)
    assert (dict(effect.params), effect.margin, effect.vertex) == (
        {"up": 2},
        "up",
        "v.position.y += params.up;\n",
    )
    with pytest.raises(ValueError, match="line 2: a vec3 takes 3 numbers"):
        bn.Effect.parse("bad", "\n#param vec3 a = 1 2")


VERTEX = """#version 450 core
layout(location = 0) in vec3 position;
in vec2 uv;
uniform mat4 model_matrix, view_projection_matrix;
uniform float lift;
out vec2 v;
void main() {
    v = uv;
    gl_Position = view_projection_matrix * model_matrix * vec4(position * 0.5 + vec3(0, 0, lift), 1);
}"""
FRAGMENT = """#version 450 core
uniform sampler2D map;
uniform vec3 tint;
in vec2 v;
layout(location = 0) out vec4 s;
void main() {
    if (v.x > 0.5) discard;
    s = vec4(tint * texture(map, v).rgb, 1);
}"""


@pytest.mark.parametrize("camera", [front_camera(), bn.Camera.perspective(30, position=(0, 0, 5))])
def test_a_whole_shader_draws_in_every_pass_with_live_uniforms(renderer, camera):
    shader = bn.ShaderAttrib(VERTEX, FRAGMENT, {"lift": 0.5, "map": bn.Texture([[0.5]])})
    node = bn.Node(mesh=quad(), position=(0, 0, 0.5)).set_attrib(shader)
    shader.uniforms["tint"] = (1, 0.5, 0)
    frame = renderer.render(node, camera, 16, outputs=("color", "depth"))
    assert frame.color[8, 6] == pytest.approx([*to_bytes([0.5, 0.25, 0]), 255], abs=1)
    assert frame.depth[8, [1, 6, 9]] == pytest.approx([0, 4, 0], abs=1e-4)


def test_a_whole_shaders_faults_are_named(renderer):
    with pytest.raises(ValueError, match="'place' is not position"):
        bn.ShaderAttrib(VERTEX.replace("position", "place"), FRAGMENT)
    with pytest.raises(bn.ShaderError, match="fragment_shader', line 7"):
        color(renderer, wall().set_attrib(bn.ShaderAttrib(VERTEX, FRAGMENT.replace("v.x", "w.x"))))
