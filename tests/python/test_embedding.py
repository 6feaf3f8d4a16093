"""The installed C++ package, used from outside the tree."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from gltf_file import GltfFile
from helpers import ROOT
from PIL import Image


def call(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build(source, prefix):
    call("cmake", "-G", "Ninja", "-S", source, "-B", source / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    call("cmake", "--build", source / "build")
    return source / "build"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """It has been moved since it was installed."""
    folder = tmp_path_factory.mktemp("package")
    call("cmake", "--install", ROOT / "build" / "dev", "--component", "library", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def samples(prefix):
    return build(shutil.copytree(ROOT / "samples" / "cpp", prefix.parent / "samples"), prefix)


def test_the_package_names_no_folder_of_its_build(prefix):
    files = list(prefix.rglob("*.cmake"))
    assert files
    assert [file.name for file in files if str(ROOT) in file.read_text()] == []


def test_the_headless_sample(samples, tmp_path):
    (tmp_path / "a.glb").write_bytes(GltfFile().glb())
    call(samples / "model_and_ball", tmp_path / "a.glb", tmp_path / "a.png")
    picture = np.asarray(Image.open(tmp_path / "a.png"), dtype=int)
    assert (picture == 255).all(axis=-1).mean() > 0.2, "the white square"
    assert (picture[..., 0] > picture[..., 2] + 40).mean() > 0.01, "the gold ball"


def test_the_game_plays_itself(samples, tmp_path):
    def play(frames):
        log = call(samples / "robot_game", frames, tmp_path / "a.png")
        red, green, blue = np.asarray(Image.open(tmp_path / "a.png"), dtype=int)[..., :3].transpose(2, 0, 1)
        first, second = (red > green + 80) & (red > blue + 80), (blue > red + 80)
        return log.splitlines(), first.sum(), second.sum()

    log, first, second = play(7)
    assert (log, first > 500, second > 500) == ([], True, True)
    log, first, second = play(19)
    assert log == ["caught robot 1", "caught robot 2"]
    assert first < 200, "the red robot has dissolved"
    assert second > 200, "the blue robot has only begun to"


def test_the_tinygltf_sample(samples, tmp_path):
    (tmp_path / "a.glb").write_bytes(GltfFile().glb())
    call(samples / "with_tinygltf", tmp_path / "a.glb", tmp_path / "a.png")
    picture = np.asarray(Image.open(tmp_path / "a.png"), dtype=int)
    assert picture[256, 256].tolist() == [255, 255, 0, 255], "the square, as the program has painted it"


def test_a_host_shares_its_depth_buffer(samples, desktop, tmp_path):
    call(samples / "own_window", tmp_path / "a.png", env=desktop)
    row = np.asarray(Image.open(tmp_path / "a.png"), dtype=int)[180, :, :3]
    # The triangles lie in the plane of the ball's centre, 2.5 m away, and reach from there to x = -1 and 1.
    focal = 180 / np.tan(np.radians(22.5))
    outline, tip = focal * np.tan(np.arcsin(0.5 / 2.5)), focal / 2.5
    x = np.arange(480) + 0.5 - 240
    between = (abs(x) > outline + 1.5) & (abs(x) < tip - 1)
    assert (row[abs(x) < outline - 1.5].argmax(axis=-1) == 0).all()
    assert (row[between & (x < 0)] == (0, 255, 0)).all()
    assert (row[between & (x > 0)] == (0, 0, 255)).all()
    assert (row[abs(x) > tip + 1] == 51).all()


@pytest.fixture
def without_imgui(tmp_path_factory, monkeypatch):
    """pkg-config finds every library but that one."""
    folder = tmp_path_factory.mktemp("pkgconfig")
    searched = call("pkg-config", "--variable", "pc_path", "pkg-config").strip().split(os.pathsep)
    files = {file.name: file for path in reversed(searched) for file in Path(path).glob("*.pc")}
    del files["imgui.pc"]
    for name, file in files.items():
        shutil.copy(file, folder / name)
    monkeypatch.setenv("PKG_CONFIG_LIBDIR", str(folder))
    monkeypatch.delenv("PKG_CONFIG_PATH", raising=False)


def test_loading_needs_neither_opengl_nor_imgui(prefix, tmp_path, without_imgui):
    (tmp_path / "CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.22)
        project(count CXX)
        find_package(burnish 0.1 REQUIRED)
        add_executable(count count.cpp)
        target_link_libraries(count burnish::gltf)""")
    (tmp_path / "count.cpp").write_text("""#include <burnish/gltf/load.hpp>
        #include <cstdio>
        int main(int, char** names) {
            std::printf("%zu", burnish::load(names[1])->get_materials().size());
        }""")
    (tmp_path / "a.glb").write_bytes(GltfFile().glb())
    program = build(tmp_path, prefix) / "count"
    assert call(program, tmp_path / "a.glb") == "1"
    assert b"libEGL" not in program.read_bytes()


def test_as_a_subdirectory_only_the_whole_library_needs_imgui(tmp_path, without_imgui):
    (tmp_path / "host.cpp").write_text("int main() {}")
    (tmp_path / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.22)
        project(host CXX)
        add_subdirectory({ROOT} burnish)
        add_executable(host host.cpp)
        target_link_libraries(host burnish::core burnish::gltf burnish::render)""")
    log = call("cmake", "-G", "Ninja", "-S", tmp_path, "-B", tmp_path / "build")
    assert "burnish::burnish needs the package libimgui-dev" in log
    commands = call("ninja", "-C", tmp_path / "build", "-t", "commands")
    assert "libburnish_gltf.a" in commands
    assert re.findall(r"-limgui|libimgui|include/imgui", commands) == []


def test_as_a_subdirectory_it_adds_no_tests_or_samples(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.22)
        project(host CXX)
        include(CTest)
        add_subdirectory({ROOT} burnish)
        add_executable(host {ROOT}/samples/cpp/model_and_ball.cpp)
        target_link_libraries(host burnish::burnish)""")
    call("cmake", "-G", "Ninja", "-S", tmp_path, "-B", tmp_path / "build")
    targets = call("ninja", "-C", tmp_path / "build", "-t", "targets", "all")
    assert "libburnish_app.a" in targets
    assert [name for name in ("burnish_tests", "own_window", "python/") if name in targets] == []


def test_every_header_compiles_alone(prefix):
    headers = sorted((prefix / "include").rglob("*.hpp"))
    assert len(headers) > 50
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda path: call("g++", "-std=c++20", "-fsyntax-only", "-xc++", f"-I{prefix}/include", path),
                headers,
            )
        )


def test_the_libraries_neither_print_nor_exit_nor_export_borrowed_names(prefix):
    symbols = [
        line.split()[-2:] for line in call("nm", "-g", *prefix.rglob("*.a")).splitlines() if " " in line
    ]
    assert ["U", "dlopen"] in symbols
    forbidden = {
        "exit",
        "_exit",
        "abort",
        "puts",
        "printf",
        "fprintf",
        "stdout",
        "stderr",
        "_ZSt4cout",
        "_ZSt4cerr",
    }
    assert {name for kind, name in symbols if kind == "U"} & forbidden == set()
    assert [name for kind, name in symbols if name.lower().startswith(("glad", "stbi", "glfw"))] == []


def test_the_manuals_examples_compile(prefix, tmp_path):
    cmake, cpp = (
        re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / "embedding.md").read_text(), re.S)[1]
        for language in ("cmake", "cpp")
    )
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\nadd_library(app app.cpp)\n{cmake}"
    )
    (tmp_path / "app.cpp").write_text(f"""#include <burnish/burnish.hpp>
        #define GLFW_INCLUDE_NONE
        #include <GLFW/glfw3.h>
        void draw(burnish::Scene* scene, burnish::Camera* camera, int width, int height) {{ {cpp} }}""")
    assert (build(tmp_path, prefix) / "libapp.a").exists()
