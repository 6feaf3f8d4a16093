import copy
import json
import pickle

import pytest
from gltf_file import json_of, leaves, rich_file, validator_errors

import burnish as bn

DATA = {"id": 2**60 + 1, "tags": ["é", None, 0.1], "extensions": {"not_one": {}}}


def file_with_extras():
    file = rich_file()
    for name in "scenes", "nodes", "meshes", "materials", "cameras":
        file[name][0]["extras"] = DATA | {"on": name}
    file["extensions"]["KHR_lights_punctual"]["lights"][0]["extras"] = "any JSON"
    file["meshes"][0]["primitives"].append(file.primitive | {"extras": {"second": True}})
    return file


def extras_in(model):
    first, second = leaves(model)
    holders = model, first.parent, first.mesh, second.mesh, first.material, model.cameras[0], model.lights[0]
    return [each.extras for each in holders]


def test_extras_are_read_copied_pickled_and_written_back(tmp_path):
    model = file_with_extras().load()
    on = {name: DATA | {"on": name} for name in ("scenes", "nodes", "meshes", "materials", "cameras")}
    second = on["meshes"] | {"second": True}
    expected = [on["scenes"], on["nodes"], on["meshes"], second, on["materials"], on["cameras"], "any JSON"]
    bn.save(model, tmp_path / "a.glb")
    for each in model, copy.copy(model), pickle.loads(pickle.dumps(model)), bn.load(tmp_path / "a.glb"):
        assert extras_in(each) == expected
    written = json_of(tmp_path / "a.glb")
    assert written["meshes"][0]["extras"] == on["meshes"]
    assert [each.get("extras") for each in written["meshes"][0]["primitives"]] == [None, {"second": True}]
    assert "not_one" not in written["extensionsUsed"]
    assert validator_errors(tmp_path / "a.glb") == []


@pytest.mark.parametrize("make", [bn.Node, bn.Mesh.box, bn.PbrMaterial])
def test_extras_are_edited_in_place(make):
    thing = make()
    assert thing.extras == {}
    first, second = thing.extras, thing.extras
    first["a"] = {"list": [1]}
    second.setdefault("b", []).append(2)
    thing.extras["a"]["list"] += [{}]
    thing.extras["a"]["list"][1]["deep"] = True
    expected = {"a": {"list": [1, {"deep": True}]}, "b": [2]}
    for each in thing, copy.copy(thing), pickle.loads(pickle.dumps(thing)):
        assert json.loads(json.dumps(each.extras)) == expected

    for bad in object(), float("nan"):
        with pytest.raises((TypeError, ValueError)):
            thing.extras["bad"] = bad
    copy.deepcopy(thing.extras).clear()
    assert thing.extras == copy.copy(thing).extras == expected
    thing.extras = {"new": 1}
    first["stale"] = 1
    assert thing.extras == {"new": 1}


def test_a_material_file_and_a_derived_mesh_keep_extras(tmp_path):
    bn.save_material(tmp_path / "a.json", bn.PbrMaterial(extras=DATA))
    assert bn.Node().set_state(bn.load_material(tmp_path / "a.json")).material.extras == DATA
    mesh = bn.Mesh.box()
    mesh.extras = DATA
    assert mesh.with_flat_normals().with_smooth_normals().with_tangents().extras == DATA


def test_extras_that_nest_too_deeply():
    file = rich_file()
    deep = file["nodes"][0]["extras"] = json.loads("[" * 220 + "]" * 220)
    with pytest.warns(bn.LoadWarning, match="extras nests"):
        file.load()
    with pytest.raises(ValueError, match="nest at most 200"):
        bn.Node().extras = {"a": deep}
