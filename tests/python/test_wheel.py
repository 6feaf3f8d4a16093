"""The wheel in dist/, which `./dev test` has built, in a new environment outside the checkout."""

import os
import re
import subprocess
import sys
import tarfile
import zipfile

import pytest
from gltf_file import rich_file
from helpers import ROOT
from model_files import stl
from PIL import Image

FROM_THE_SYSTEM = (
    "linux-vdso",
    "libc.",
    "libm.",
    "libz.",
    "libstdc++.",
    "libgcc_s.",
    "/lib64/ld-linux",
    "/lib/ld-linux",
)
SCRIPT = """import pickle, numpy, burnish as bn
frame = bn.render(pickle.loads(pickle.dumps(bn.load("a.glb"))), size=32)
assert numpy.asarray(frame).shape == (32, 32, 4)
frame.save("c.png")
print(numpy.__version__, bn.__file__)"""
BEST = (
    'import burnish as bn; bn.render("a.glb", size=32, quality="best", passes=2, device="cpu").save("e.png")'
)


@pytest.fixture(scope="module")
def wheel():
    return next((ROOT / "dist").glob("burnish-*manylinux*.whl"))


def libraries_of(folder, names, *command):
    """The files with those names that the loader starts, by its own account."""
    environment = os.environ | {"LD_DEBUG": "libs"}
    log = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=True
    ).stderr
    return re.findall(rf"calling init: (.*/lib(?:{names})[^/\n]*)", log)


def assert_it_traces_with_the_bundled_embree(folder, *command):
    paths = [
        path
        for path in libraries_of(folder, "embree|tbb", *command)
        if "tbbmalloc" not in path and "tbbbind" not in path
    ]
    assert len(paths) == 2, paths
    assert all(path.startswith(str(folder)) and "burnish.libs" in path for path in paths), paths


# The oldest NumPy that has wheels for this Python, and the newest.
@pytest.mark.parametrize("numpy", [{13: "2.1", 14: "2.3"}.get(sys.version_info.minor, "1.26"), "2"])
def test_it_installs_and_renders(wheel, tmp_path, numpy):
    def call(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    call(sys.executable, "-m", "venv", "--without-pip", "env")
    python = tmp_path / "env" / "bin" / "python"
    call(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "-q",
        "--no-compile",
        wheel,
        f"numpy=={numpy}.*",
    )
    (tmp_path / "a.glb").write_bytes(rich_file().glb())
    call("env/bin/burnish", "render", "a.glb")
    call(python, "-m", "burnish", "render", "a.glb", "-o", "b.png")
    version, place = call(python, "-c", SCRIPT).split()
    assert (version.startswith(numpy), place.startswith(str(tmp_path))) == (True, True)
    best = "--quality=best", "--passes=2", "--size=32", "--device=cpu"
    assert_it_traces_with_the_bundled_embree(
        tmp_path, "env/bin/burnish", "render", "a.glb", "-o", "d.png", *best
    )
    assert_it_traces_with_the_bundled_embree(tmp_path, python, "-c", BEST)
    (tmp_path / "f.stl").write_bytes(stl())
    (assimp,) = libraries_of(tmp_path, "assimp", "env/bin/burnish", "render", "f.stl")
    assert assimp.startswith(str(tmp_path))
    for name in "abcdef":
        with Image.open(tmp_path / f"{name}.png") as picture:
            assert picture.getextrema()[3] == (0, 255)
    for line in call("ldd", next(tmp_path.rglob("_burnish*.so"))).splitlines():
        assert "burnish.libs" in line or line.strip().startswith(FROM_THE_SYSTEM), line


def test_the_command_runs_from_a_target_folder(wheel, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path / "layer", wheel], check=True)
    (tmp_path / "a.glb").write_bytes(rich_file().glb())
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "layer")}
    subprocess.run(
        [sys.executable, "-S", "-m", "burnish", "render", "a.glb"], cwd=tmp_path, env=environment, check=True
    )
    assert (tmp_path / "a.png").is_file()


def test_it_is_typed_and_carries_its_licences_and_no_driver(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = " ".join(archive.namelist())
        assert all(
            item.file_size > 200
            for item in archive.infolist()
            if "/bundled/" in item.filename and not item.is_dir()
        )
    for name in (
        "py.typed",
        "__init__.pyi",
        "licenses/LICENSE",
        "bundled/libdraco",
        "bundled/libembree",
        "bundled/libtbb",
        "bundled/libwebp",
        "bundled/libxxhash",
        "bundled/libzstd",
        "bundled/pybind11",
    ):
        assert name in names
    assert [name for name in ("libEGL", "libGL", "libglfw", "libX11") if name in names] == []


def test_the_sdist_has_every_source():
    with tarfile.open(next((ROOT / "dist").glob("burnish-*.tar.gz"))) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    folders = "app", "cmake", "core", "gltf", "render", "shaders", "shading", "python/src"
    assert {
        str(path.relative_to(ROOT)) for folder in folders for path in (ROOT / folder).rglob("*.*")
    } <= packed
