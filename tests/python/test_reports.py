"""What a folder run finds, what it draws again, and whose pictures it keeps."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from gltf_file import GltfFile, encode
from helpers import ROOT, middle, pixels, report_of, run
from model_files import obj

import burnish as bn

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
OUT = Path("out")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def write(path, data):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(data)


def plain(color):
    file = GltfFile()
    file.material["pbrMetallicRoughness"]["baseColorFactor"] = [*(part / 255 for part in color), 1]
    return file.glb()


def textured(uri):
    file = GltfFile()
    file.paint(uri)
    return file.glb()


def draw(folder="in", *flags):
    """Returns the pictures that the run wrote."""

    def states():
        return {file: (file.stat().st_ino, file.stat().st_ctime_ns) for file in OUT.rglob("*.png")}

    before = states()
    result = run("render", folder, "-o", OUT, "--size=8", "--jobs=1", *flags)
    assert result.returncode == 0, result.stderr
    return sorted(str(file.relative_to(OUT)) for file, state in states().items() if before.get(file) != state)


def color_of(name):
    return tuple(middle(pixels(OUT / name))[:3])


def test_a_picture_counts_only_if_it_is_the_one_that_was_written():
    write("in/a.glb", plain(RED))
    write("in/b.glb", plain(GREEN))
    draw()
    shutil.copy(OUT / "b.png", OUT / "a.png")
    os.utime(OUT / "b.png", (1, 1))  # As in a copy of the folder.
    assert draw() == ["a.png"]
    assert color_of("a.png") == RED


def test_force_draws_all():
    write("in/a.glb", plain(RED))
    assert [draw(), draw(), draw("in", "--force")] == [["a.png"], [], ["a.png"]]
    first = bn.render_files("in", OUT, size=8)
    assert first == bn.render_files("in", OUT, size=8) != bn.render_files("in", OUT, size=8, force=True)


def test_a_texture_that_is_supplied_changed_or_linked_anew_redraws_its_model():
    write("in/a.glb", textured("maps/paint.png"))
    write("in/b.glb", plain(RED))
    assert [draw(), draw()] == [["a.png", "b.png"], []]
    write("in/maps/PAINT.png", encode([[RED]]))
    assert (draw(), color_of("a.png"), draw()) == (["a.png"], RED, [])
    write("in/maps/PAINT.png", encode([[GREEN]]))
    assert (draw(), color_of("a.png")) == (["a.png"], GREEN)
    write("in/maps/blue.png", encode([[BLUE]]))
    Path("in/maps/paint.png").symlink_to("blue.png")
    assert (draw(), color_of("a.png")) == (["a.png"], BLUE)


def test_a_changed_buffer_redraws_its_model():
    file = GltfFile()
    write("in/a.gltf", file.text("a.bin"))
    write("in/a.bin", file.binary)
    assert [draw(), draw()] == [["a.png"], []]
    write("in/a.bin", np.float32(-3).tobytes() + file.binary[4:])
    assert draw() == ["a.png"]


def test_a_supplied_mtl_or_map_redraws_its_model():
    write("in/a.obj", b"mtllib paints.mtl\nusemtl paint\n" + obj())
    for name, data in ("paints.mtl", b"newmtl paint\nmap_Kd red.png\n"), ("red.png", encode([[RED]])):
        draw("in", "--all-formats")
        assert draw("in", "--all-formats") == []
        write(f"in/{name}", data)
        assert draw("in", "--all-formats") == ["a.obj.png"]


def test_input_folders_keep_their_own_pictures():
    for folder, color in ("in", RED), ("second", GREEN), ("third", BLUE):
        write(f"{folder}/chair.glb", plain(color))
    write("second/chair-2.glb", plain(RED))
    assert [draw("in"), draw("second")] == [["chair.png"], ["chair-2.png", "chair-3.png"]]
    assert [draw("in"), draw("second")] == [[], []]
    shutil.rmtree("in")
    os.utime("third/chair.glb", (1, 1))
    assert draw("third", "--force") == ["chair-4.png"]
    assert [color_of(f"chair{number}.png") for number in ("", "-3", "-4")] == [RED, GREEN, BLUE]
    assert len(report_of(OUT)) == 4


def test_a_folder_that_is_moved_or_linked_keeps_its_names():
    write("in/chair.glb", plain(RED))
    draw()
    Path("in").rename("moved")
    Path("link").symlink_to("moved")
    assert draw("moved") == draw("link") == ["chair.png"]
    assert len(report_of(OUT)) == 1


def test_linked_subfolders_are_followed_once():
    for name in "in/real/a.glb", "store/deep/b.glb", "store/above.glb", "outside.glb":
        write(name, plain(RED))
    links = {"in/more": "../store/deep", "in/alias": "real", "in/up": "..", "store/deep/back": "../../in"}
    for link, target in (links | {"store/deep/up": "..", "in/self": "self", "in/gone": "nowhere"}).items():
        Path(link).symlink_to(target)
    assert draw() == ["more/b.png", "real/a.png"]


def test_a_report_of_version_1_is_read():
    """Its a.png and b.png are those of `in`, and it gives shared.png to two folders."""
    for name in "a", "b":
        write(f"in/{name}.glb", textured(f"{name}.jpg"))
        write(f"in/{name}.jpg", encode([[RED]], "JPEG"))
    write("in/shared.glb", plain(RED))
    stored = (ROOT / "tests" / "data" / "report-version-1.jsonl").read_text()
    for entry in map(json.loads, stored.splitlines()):
        model = Path(entry["model"]).relative_to("/models")
        if model.exists():
            os.utime(model, (1000, 1000))
        write(OUT / entry["files"][0], encode([[BLUE]]))
    write(OUT / "report.jsonl", stored.replace('"/models/', f'"{Path.cwd()}/').encode())
    while Path("in/b.jpg").stat().st_ctime_ns <= (OUT / "b.png").stat().st_mtime_ns:
        write("in/b.jpg", encode([[GREEN]], "JPEG"))
    assert [draw(), draw()] == [["b.png", "shared.png"], []]
    assert [entry["format_version"] for entry in report_of(OUT)] == [2, 2, 2]
