"""Small scenes and formulas that the tests share."""

import json
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import numpy as np
from PIL import Image

import burnish as bn

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(sys.executable).with_name("burnish")


def run(*arguments, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )


def report_of(folder):
    return [json.loads(line) for line in (folder / "report.jsonl").read_text().splitlines()]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def to_linear(encoded):
    """IEC 61966-2-1."""
    encoded = np.asarray(encoded, dtype=float)
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def to_bytes(linear):
    linear = np.clip(np.asarray(linear, dtype=float), 0, 1)
    return 255 * np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def unit(vector):
    return np.asarray(vector, dtype=float) / np.linalg.norm(vector, axis=-1, keepdims=True)


def quad(half=1.0, **arrays):
    """Faces +Z, with UV (0, 0) at its top left."""
    positions = np.array([(-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)]) * half
    arrays = {"normals": [(0, 0, 1)] * 4, "uvs": [(0, 0), (0, 1), (1, 1), (1, 0)], **arrays}
    return bn.Mesh(positions, [(0, 1, 2), (0, 2, 3)], **arrays)


def unlit(color=1.0, **parameters):
    return bn.PbrMaterial(base_color=color, shading_model="unlit", **parameters)


def matte(color=1.0, **parameters):
    """Lambert's surface."""
    return bn.PbrMaterial(base_color=color, specular_factor=0, **parameters)


def scene_of(*nodes, environment=None, background=None):
    scene = bn.Scene(environment=environment, background=background)
    for node in nodes:
        scene.add(node)
    return scene


def front_camera(height=2.0):
    """`quad()` fills its picture exactly."""
    return bn.Camera.orthographic(height, position=(0, 0, 5))


def radiance(renderer, scene, size=9, camera=None, quality="fast", **options):
    return renderer.render(
        scene, camera or front_camera(), size, outputs="radiance", quality=quality, **options
    ).radiance


def color(renderer, scene, size=9, camera=None, quality="fast", **options):
    return renderer.render(scene, camera or front_camera(), size, quality=quality, **options).color


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def middle(picture):
    return picture[picture.shape[0] // 2, picture.shape[1] // 2]


def difference(a, b):
    """The mean, in levels."""
    return np.abs(a.astype(float) - b).mean()


def grid(size):
    """The x and y that `front_camera()` sees at each pixel."""
    across = (np.arange(size) + 0.5) / size * 2 - 1
    return np.meshgrid(across, -across)


def label(renderer, node, name, size=9, camera=None, **options):
    """One output, of a node or a scene."""
    return getattr(renderer.render(node, camera or front_camera(), size, outputs=name, **options), name)


def run_script(text, **options):
    """In a new interpreter, which can import these helpers. The timeout only keeps a hang from lasting."""
    command = [sys.executable, "-X", "faulthandler", "-c", "from helpers import *\n" + textwrap.dedent(text)]
    return subprocess.run(
        command,
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        check=False,
        timeout=300,
        **options,
    )


def busy_scene():
    """Some of everything that a renderer keeps: maps, a shadow, an environment, blending and an effect."""
    scene = bn.Scene()
    scene.add(bn.DirectionalLight(casts_shadow=True)).set_euler(20, -20)
    scene.add(bn.Node("wall", mesh=quad())).set_texture("modulate", bn.Texture(np.eye(4)))
    scene.add(
        bn.Node("ball", mesh=bn.Mesh.sphere(0.4, 8), material=matte((1, 0, 0)), position=(0, 0, 1))
    ).add_effect(bn.effects.rim())
    scene.add(bn.Node("veil", mesh=quad(0.3), position=(0.5, 0.5, 2))).set_state(
        bn.presets.flat((0, 1, 0, 0.5))
    )
    return scene
