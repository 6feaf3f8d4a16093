"""Physical lights that are about as bright, at an exposure of 1, as those of MuJoCo's OpenGL renderer."""

import math
from typing import Any

import numpy as np

import burnish as bn
from burnish._mujoco_cube_maps import equirectangular
from burnish._mujoco_materials import SKYBOX, pixels_of

SPOT, DIRECTIONAL, POINT, IMAGE = range(4)  # mjtLightType
WHITE_LUX = math.pi  # It makes a white matte surface one nit, as a diffuse colour of 1 does in MuJoCo.
MEAN_COSINE = 2 / 3  # Between the normal and the view, over the picture of a sphere.
UNLIT_AMBIENT = 0.3  # MuJoCo's, for a model with no light at all.
FILL_ELEVATION = 25


def falloff(attenuation: Any, distance: float) -> dict[str, float]:
    """The power law that has the value and slope of OpenGL's attenuation at that distance."""
    terms = np.maximum(attenuation, 0) * distance ** np.arange(3)
    total = float(terms.sum()) or 1
    decay = float(terms[1] + 2 * terms[2]) / total
    return {"intensity": WHITE_LUX * distance**decay / total, "decay": decay}


def cone(cutoff: float, exponent: float) -> dict[str, float]:
    """The angles at which glTF's falloff halves where OpenGL's power of the cosine does."""
    cutoff = math.radians(min(max(cutoff, 0.1), 90))
    half = max(0.5 ** (1 / exponent) if exponent > 0 else 0, math.cos(0.95 * cutoff))
    outer = max(math.cos(cutoff), 1 - (1 - half) / (1 - math.sqrt(0.5)))
    inner = min(outer + (half - outer) / math.sqrt(0.5), 1)
    return {"inner_angle": math.degrees(math.acos(inner)), "outer_angle": math.degrees(math.acos(outer))}


def convert_light(model: Any, rest: Any, index: int) -> bn.Node:
    """One that is not active, or is an image, is an empty node."""
    name, kind = model.light(index).name, model.light_type[index]
    if kind == IMAGE or not model.light_active[index]:
        return bn.Node(name)
    values: dict[str, Any] = {
        "color": np.maximum(model.light_diffuse[index], 0),
        "casts_shadow": bool(model.light_castshadow[index]),
    }
    if kind == DIRECTIONAL:
        return bn.DirectionalLight(name, intensity=WHITE_LUX, **values)
    distance = max(math.dist(rest.light_xpos[index], model.stat.center), 0.1 * model.stat.extent)
    values |= falloff(model.light_attenuation[index], distance)
    if kind == POINT:
        return bn.PointLight(name, **values)
    values |= cone(float(model.light_cutoff[index]), float(model.light_exponent[index]))
    return bn.SpotLight(name, **values)


def ambient_color(model: Any) -> Any:
    """With the headlight's mean, since a light on one camera would also shine in the others' pictures."""
    headlight, active = model.vis.headlight, model.light_active.astype(bool)
    if not headlight.active and not active.any():
        return np.full(3, UNLIT_AMBIENT)
    from_headlight = bool(headlight.active) * (headlight.ambient + MEAN_COSINE * headlight.diffuse)
    return np.maximum(model.light_ambient[active].sum(axis=0) + from_headlight, 0)


def fill_lights(color: Any) -> bn.Node:
    """Three lights from all round, which together give a level surface about that ambient light."""
    node = bn.Node("fill lights")
    lux = WHITE_LUX / (3 * math.sin(math.radians(FILL_ELEVATION)))
    for yaw in 0, 120, 240:
        node.add(bn.DirectionalLight(color=color, intensity=lux)).set_euler(yaw, -FILL_ELEVATION)
    return node


def add_ambient_light(model: Any, scene: bn.Scene) -> None:
    """It is the studio, unless a skybox has to be the environment."""
    color, skyboxes = ambient_color(model), np.flatnonzero(model.tex_type == SKYBOX)
    if len(skyboxes):
        scene.environment = bn.Environment(equirectangular(pixels_of(model, int(skyboxes[0]))[..., :3]))
        scene.background = "environment"
        if color.any():
            scene.add(fill_lights(color))
    elif color.any():
        scene.environment = bn.Environment.studio().set_intensity(color.mean())
