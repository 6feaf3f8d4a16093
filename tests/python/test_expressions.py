"""Expressions and layers."""

import numpy as np
import pytest
from helpers import grid, label, matte, middle, quad, radiance, scene_of, unit

import burnish as bn
from burnish import expr

A, B = np.array([0.2, 0.5, 0.9]), np.array([0.7, 0.4, 0.1])


def value(renderer, expression, size=3, mesh=None):
    return label(
        renderer, bn.Node(mesh=mesh or quad()).add_effect(expr.effect(emission=expression)), "emission", size
    )


def test_the_operators(renderer):
    def formula(a, b):
        return (2 * a - b) / (a + 1) + -(a**2) + (1 - b) * (3 / a) + 2**b + A * b

    assert middle(value(renderer, formula(expr.constant(A), expr.constant(B)))) == pytest.approx(
        formula(A, B), rel=1e-4
    )
    assert middle(value(renderer, expr.mix(A, B, 0.25))) == pytest.approx(0.75 * A + 0.25 * B)


@pytest.mark.parametrize(
    ("mode", "painted"),
    [
        ("over", B),
        ("multiply", A * B),
        ("screen", 1 - (1 - A) * (1 - B)),
        ("overlay", np.where(A <= 0.5, 2 * A * B, 1 - 2 * (1 - A) * (1 - B))),
        ("difference", abs(A - B)),
        ("average", (A + B) / 2),
        ("desaturate", A + (A @ (0.2126, 0.7152, 0.0722) - A) * B),
    ],
)
def test_a_paint_mode_counts_as_far_as_alpha_and_opacity_say(renderer, mode, painted):
    assert middle(value(renderer, getattr(expr, mode)(A, (*B, 0.5), opacity=0.8))) == pytest.approx(
        A + 0.4 * (painted - A), abs=1e-5
    )


def test_a_texture_with_its_set_scale_offset_channel_and_swizzle(renderer):
    texture = bn.Texture(np.arange(16.0).reshape(1, 4, 4), filter="nearest")
    mesh = quad(uvs=[[(0.1, 0)] * 4, [(0.3, 0)] * 4])
    for options, expected in [
        ({}, [0, 1, 2]),
        ({"uv_set": 1}, [4, 5, 6]),
        ({"scale": (6, 1)}, [8, 9, 10]),
        ({"offset": 0.7}, [12, 13, 14]),
        ({"channel": "a"}, [3, 3, 3]),
        ({"swizzle": "bar"}, [2, 3, 0]),
    ]:
        assert middle(value(renderer, expr.texture(texture, **options), mesh=mesh)).tolist() == expected


def test_a_texture_is_srgb_only_where_it_feeds_a_colour(renderer):
    texture = expr.texture(bn.Texture(np.full((1, 1), 128, np.uint8)))
    node = bn.Node(mesh=quad()).add_effect(
        expr.effect(base_color=texture, roughness=texture, emission=texture.g)
    )
    seen = [
        np.ravel(middle(label(renderer, node, name)))[0] for name in ("base_color", "roughness", "emission")
    ]
    assert seen == pytest.approx([0.2159, 0.502, 0.502], abs=1e-3)


def test_untiled_hides_the_repeats_and_keeps_the_mean(renderer):
    texture = bn.Texture(np.random.default_rng(0).random((8, 8)))
    tiled, untiled = (
        value(renderer, expr.texture(texture, scale=16, untiled=on), 256)[..., 0] for on in (False, True)
    )
    assert (
        abs(tiled - np.roll(tiled, 64, 1)).mean() < 0.01 < 0.1 < abs(untiled - np.roll(untiled, 64, 1)).mean()
    )
    assert untiled.mean() == pytest.approx(tiled.mean(), abs=0.02)


def test_parameters_vertex_colours_and_snippets(renderer):
    gain = expr.param("gain", 2)
    effect = expr.effect(
        emission=expr.glsl("c.rgb * k.x + s.position.x", c=expr.vertex_color(), k=gain)
        * expr.param("tint", "#ffffff"),
        metallic=gain / 8,
    )
    node = bn.Node(mesh=quad(colors=[A] * 4)).add_effect(effect)
    np.testing.assert_allclose(label(renderer, node, "emission"), 2 * A + grid(9)[0][..., None], atol=1e-4)
    compiled = renderer.stats.programs_compiled
    effect.params.update(gain=4, tint=(1, 0, 1))
    assert middle(label(renderer, node, "emission")) == pytest.approx(4 * A * (1, 0, 1), abs=1e-4)
    assert (renderer.stats.programs_compiled, middle(label(renderer, node, "metallic"))) == (compiled, 0.5)


def test_normal_maps_and_the_fields_of_lobes(renderer):
    node = bn.Node(mesh=quad()).add_effect(expr.effect(normal_map=bn.Texture([[(0.75, 0.6, 1)]])))
    assert middle(label(renderer, node, "normal")) == pytest.approx(unit((0.5, 0.2, 1)), abs=1e-3)
    coated = bn.Node(mesh=quad(), material=matte(0)).add_effect(expr.effect(clearcoat=0.5))
    assert middle(radiance(renderer, scene_of(coated, environment=bn.Environment.uniform(1))))[
        0
    ] == pytest.approx(0.02, abs=1e-3)


def test_bad_expressions_are_refused():
    with pytest.raises(ValueError, match="no field 'colour'"):
        expr.effect(colour=1)
    with pytest.raises(ValueError, match="two values"):
        expr.effect(roughness=expr.param("a", 1) + expr.param("a", 2))
    with pytest.raises(ValueError, match="deep"):
        sum([expr.constant(1)] * 2000)


def mapped_state(seed, **parameters):
    state = bn.RenderState().with_material(bn.PbrMaterial(metallic=0.8, ior=1.7, emissive=0.1, **parameters))
    for stage in bn.StageMode:
        # Unfiltered, since a driver may blend with weights of eight bits, and the packed maps do not.
        state = state.with_texture(
            stage,
            bn.Texture(
                np.random.default_rng([seed, stage]).integers(100, 256, (4, 4, 4)) / 256, filter="nearest"
            ),
        )
    return bn.Node().set_state(state).set_uv_transform(scale=2, rotation=30).state


def test_a_layer_is_its_material_where_the_mask_is_white_and_absent_where_it_is_black(renderer):
    below = mapped_state(0, sheen=bn.Sheen(color=1, roughness=0.5))
    above = mapped_state(
        1,
        clearcoat=bn.Clearcoat(factor=1, roughness=0.3),
        diffuse_transmission=bn.DiffuseTransmission(factor=0.5),
    )
    layered = below.with_effect(bn.layer(above, bn.Texture([[0.0, 1.0]], filter="nearest")))

    def picture(state):
        node = bn.Node(mesh=quad()).set_state(state)
        return radiance(
            renderer,
            scene_of(node, bn.DirectionalLight().set_euler(30), environment=bn.Environment.studio()),
            32,
        )

    for above.material.roughness in (0.3, 0.9):
        np.testing.assert_allclose(picture(layered)[:, :16], picture(below)[:, :16], atol=2e-3)
        np.testing.assert_allclose(picture(layered)[:, 16:], picture(above)[:, 16:], atol=2e-3)


def test_layers_stack_past_the_number_of_samplers(renderer):
    node, expected = bn.Node(mesh=quad(), material=matte(0)), 0
    for i in range(16):
        node.add_effect(
            bn.layer(bn.presets.textured(bn.Texture([[i / 16]])), bn.Texture([[0.5]]), opacity=0.5)
        )
        expected += (i / 16 - expected) / 4
    assert middle(label(renderer, node, "base_color"))[0] == pytest.approx(expected, abs=1e-3)
