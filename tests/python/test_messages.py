"""What errors and `help()` say."""

import inspect
import pydoc
import re

import pytest
from gltf_file import GltfFile

import burnish as bn


def message_of(call, error=TypeError):
    with pytest.raises(error) as caught:
        call()
    return caught.value.args[0]


@pytest.mark.parametrize(
    ("call", "name", "keyword", "nearest"),
    [
        (lambda: bn.render("a.glb", qualty="fast"), "render", "qualty", "quality"),
        (lambda: bn.Node(positon=(0, 0, 0)), "Node", "positon", "position"),
        (lambda: bn.Node().look_at(traget=(0, 0, 1)), "Node.look_at", "traget", "target"),
        (lambda: bn.Camera.perspective(fov=30), "Camera.perspective", "fov", "fov_y"),
        (lambda: bn.presets.pbr(colour="red"), "pbr", "colour", "color"),
        (lambda: bn.PbrMaterial(roughnes=1), "PbrMaterial", "roughnes", "roughness"),
        (lambda: bn.Clearcoat(Factor=1), "Clearcoat", "Factor", "factor"),
    ],
)
def test_an_unknown_keyword_names_itself_and_the_nearest(call, name, keyword, nearest):
    expected = f"{name}() got an unexpected keyword argument '{keyword}'; did you mean '{nearest}'?"
    assert message_of(call) == expected


def test_a_keyword_that_is_near_to_none():
    assert message_of(lambda: bn.Mesh.sphere(xyz=1)).endswith("'xyz'; it takes radius, segments, rings")
    assert message_of(lambda: bn.render("a.glb", xyz=1)).endswith("'xyz'; help() lists its keywords")
    assert message_of(lambda: bn.Node().walk(xyz=1)).endswith("'xyz'; it takes no keywords")


def bound_functions():
    for module in bn._burnish, bn.expr, bn.effects, bn.presets:
        for value in vars(module).values():
            if inspect.isbuiltin(value):
                yield value
            elif inspect.isclass(value):
                members = (getattr(value, name) for name in vars(value) if not name.startswith("_"))
                yield from filter(inspect.isbuiltin, (getattr(m, "__func__", m) for m in members))


def test_every_function_names_an_unknown_keyword():
    closed = [function for function in bound_functions() if "**kwargs" not in function.__doc__]
    assert len(closed) > 200
    for function in closed:
        message = message_of(lambda function=function: function(qqqq=1))
        assert "unexpected keyword argument 'qqqq'" in message
        assert len(message) < 250, message


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: bn.Node().add(), "Node.add() needs the argument 'child'"),
        (lambda: bn.Node("a", name="b"), "Node() got two values for the argument 'name'"),
        (lambda: bn.Node("a", None), "Node() takes at most 1 positional argument, not 2"),
        (lambda: bn.Node.walk(None), "Node.walk() cannot be called on None"),
        (lambda: bn.Node().add("a"), "\n    child takes Node, and got str"),
        (lambda: bn.Mesh.sphere(segments=2.5), "\n    segments takes int, and got float 2.5"),
        (lambda: bn.Limits(nodes=-1), "\n    nodes takes int, and got int -1"),
        (
            lambda: setattr(bn.Node(), "visible", "a"),
            "Node.visible cannot take one of these values:\n    it takes bool, and got str",
        ),
    ],
)
def test_other_mistakes_name_the_argument(call, expected):
    assert message_of(call).endswith(expected)


def test_a_keyword_that_is_not_unicode_raises():
    with pytest.raises(UnicodeEncodeError):
        bn.Node(**{"\ud800": 1})


def test_a_type_error_from_within_a_call_is_kept():
    class Path:
        def __fspath__(self):
            raise TypeError("of my own")

    assert message_of(lambda: bn.load(Path())) == "of my own"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("haed", "; did you mean 'Head'?"),
        ("HEAD", "; did you mean 'Head'?"),
        ("Hand", "; did you mean 'rig:LeftHand' or 'rig:RightHand'?"),
        ("Wheel", "; did you mean 'Wheel1' or 'Wheel2' or 'Wheel3'?"),
        ("Tail", ""),
    ],
)
def test_find_suggests_near_names(name, advice):
    root = bn.Node()
    for each in "Head", "Head", "rig:LeftHand", "rig:RightHand", *(f"Wheel{i}" for i in range(1, 6)):
        root.add(bn.Node(each))
    assert message_of(lambda: root.find(name), KeyError) == f"no node is named '{name}'{advice}"


def test_help_shows_short_types():
    assert bn.Node.set_texture.__doc__.startswith(
        "set_texture(self, stage: TextureStage | StageMode | str, texture: Texture | None, priority: int = 0)"
    )
    assert [f.__name__ for f in bound_functions() if re.search("Supports(Float|Int)|self:", f.__doc__)] == []


@pytest.mark.parametrize("name", ["indices", "normals"])
def test_help_shows_that_an_array_may_be_none(name):
    assert re.search(r"Type: .*NDArray.* \| None", pydoc.render_doc(getattr(bn.Mesh, name)))


def test_a_path_with_a_null_opens_no_other_file(tmp_path):
    (tmp_path / "a").write_bytes(GltfFile().glb())
    assert "null character" in message_of(lambda: bn.load(f"{tmp_path}/a\0b"), ValueError)


def test_a_whole_number_is_quoted_whole():
    assert message_of(lambda: bn.Scene().set_shadow_map_size(2**30), ValueError).endswith("not 1073741824")


def test_a_file_past_its_limit_names_the_limit(tmp_path):
    (tmp_path / "a.glb").write_bytes(GltfFile().glb())
    with pytest.raises(bn.LoadError, match=r"a\.glb: .*Limits\.file_bytes"):
        bn.load(tmp_path / "a.glb", limits=bn.Limits(file_bytes=10))
