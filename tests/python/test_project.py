"""The shape of the repository, and its docs."""

import re
import shlex
import subprocess
import sys

import numpy as np
import pytest
from docs_scripts import docs_script
from gltf_file import encode, rich_file
from helpers import ROOT, quad, run
from PIL import Image

import burnish as bn

MAY_INCLUDE = {
    "core": set(),
    "shaders": {"core"},
    "shading": {"core", "shaders"},
    "gltf": {"core", "shaders", "shading"},
    "render": {"core", "shaders", "shading"},
    "app": {"core", "shaders", "shading", "gltf", "render"},
    "python": {"core", "shaders", "shading", "gltf", "render", "app"},
}


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_a_folder_includes_only_what_it_may(folder):
    files = list((ROOT / folder).rglob("*.[ch]pp"))
    assert files
    for path in files:
        for name in re.findall(r'#include [<"](.*)[>"]', path.read_text()):
            parts = name.split("/")
            assert ".." not in parts, path
            assert (
                parts[0] != "burnish"
                or parts[1] in {folder, *MAY_INCLUDE[folder]}
                or (folder, name) == ("python", "burnish/burnish.hpp")
            ), (path, name)
            assert folder == "render" or parts[0] not in ("glad", "GL", "EGL", "GLFW"), (path, name)
            # tinygltf.hpp is compiled against the host's own tinygltf, and no other header includes it.
            is_public = "include" in path.relative_to(ROOT).parts and (path.name, name) != (
                "tinygltf.hpp",
                "tiny_gltf.h",
            )
            assert not is_public or parts[0] in ("burnish", "glm") or re.fullmatch(r"\w+", name), (path, name)


def test_the_stubs_match_the_module():
    allowed = ROOT / "tests" / "data" / "stubtest-allowlist.txt"
    result = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "burnish", "--concise", "--allowlist", allowed],
        cwd=ROOT / "build",
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout


# The blocks of a guide build on each other, and test_guides.py runs them.
GUIDES = docs_script("make_pictures").PAGES
PAGES = [ROOT / "README.md", *sorted(set((ROOT / "docs").glob("*.md")) - set(GUIDES))]


def blocks(language):
    found = [
        (page.name, text)
        for page in PAGES
        for text in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
    ]
    assert found
    return [pytest.param(text, id=f"{name}-{i}") for i, (name, text) in enumerate(found)]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The files that the examples name."""
    file = rich_file()
    file["animations"][0]["name"] = "Run"
    file["extensions"]["KHR_materials_variants"]["variants"][0]["name"] = "Velvet"
    (tmp_path / "models").mkdir()
    for name in "helmet", "fox", "chair", "models/a":
        (tmp_path / f"{name}.glb").write_bytes(file.glb())
    (tmp_path / "wood.jpg").write_bytes(encode([[(90, 60, 30)]], "JPEG"))
    (tmp_path / "park.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + b"\x80" * 8)
    (tmp_path / "part.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", blocks("python"))
def test_a_python_example_runs(text, renderer, readers_folder, desktop, monkeypatch):
    """With the names that the docs take for granted."""
    if 'to="cuda"' in text:
        pytest.importorskip("torch", reason="it needs PyTorch and an NVIDIA GPU")
    scene = bn.Scene()
    node = scene.add(bn.Node(mesh=quad(uvs=[[(0, 0)] * 4] * 2), material=bn.PbrMaterial()))
    names = {
        "bn": bn,
        "np": np,
        "__name__": "__main__",
        "renderer": renderer,
        "scene": scene,
        "node": node,
        "paint": node.material,
    }
    names |= {"camera": bn.Camera.perspective().frame(scene), "K": [(500, 0, 320), (0, 500, 240), (0, 0, 1)]}
    names |= {"array": np.eye(4), "texture": bn.Texture(Image.new("L", (4, 4))), "poses": [np.eye(4)]}
    show, frames = bn.Window.show, iter([True, True, False])
    monkeypatch.setenv("DISPLAY", desktop["DISPLAY"])
    monkeypatch.setattr(
        bn.Window, "show", lambda *arguments, **options: show(*arguments, **options) and next(frames)
    )
    exec(text, names)
    renderer.render(scene, names["camera"], (4, 3))  # What it has attached compiles.


@pytest.mark.parametrize("text", blocks("sh"))
def test_a_shell_example_runs(text, readers_folder):
    """Those that build or install are what CI itself and test_embedding.py run."""
    for command in (shlex.split(line, comments=True) for line in text.splitlines()):
        if command[0] == "burnish":
            result = run(*command[1:], *["--passes", 1] * (command[1] == "render"))
            assert result.returncode == 0, result.stderr
        elif command[0] == "./dev":
            assert f"  {command[1]} " in subprocess.check_output([ROOT / "dev", "help"], text=True)


@pytest.mark.parametrize("page", sorted({*PAGES, *GUIDES}), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    for path, anchor in re.findall(r"\]\(([^#)]*)#?([^)]*)\)", prose):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in re.findall(
            r"^#+-(.*)", target.read_text().lower().replace(" ", "-"), re.M
        ), anchor
