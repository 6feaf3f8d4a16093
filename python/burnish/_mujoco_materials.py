"""MuJoCo's colours, materials and textures as render states."""

from typing import Any

import numpy as np

import burnish as bn
from burnish._trimesh import linear

FLAT, CUBE, SKYBOX = range(3)  # mjtTexture
RGB, OCCLUSION, ROUGHNESS, METALLIC, NORMAL, OPACITY, EMISSIVE, RGBA, ORM = range(1, 10)  # mjtTextureRole
DEFAULT_RGBA = (0.5, 0.5, 0.5, 1)
OPAQUE_ALPHA = 0.995  # MuJoCo blends only below this.
WHITE = np.full((1, 1), 255, np.uint8)


def color_of(model: Any, kind: str, index: int) -> Any:
    """That of a geom, site or tendon. Its own wins over its material's, unless it is the default."""
    own, material = getattr(model, f"{kind}_rgba")[index], getattr(model, f"{kind}_matid")[index]
    return model.mat_rgba[material] if material >= 0 and tuple(own) == DEFAULT_RGBA else own


def first_texture(model: Any, material: int) -> int:
    """The one whose type says how all of the material's textures are mapped, or -1."""
    textures = model.mat_texid[material, RGB:] if material >= 0 else ()
    return next((int(texture) for texture in textures if texture >= 0), -1)


def pixels_of(model: Any, texture: int) -> Any:
    """(H, W, 4). A cube map has its six faces from top to bottom."""
    shape = model.tex_height[texture], model.tex_width[texture], model.tex_nchannel[texture]
    start = model.tex_adr[texture]
    pixels = model.tex_data[start : start + np.prod(shape)].reshape(shape)
    if model.tex_type[texture] != FLAT and shape[0] == shape[1]:
        pixels = np.tile(pixels, (6, 1, 1))
    color = pixels[..., :3] if shape[2] >= 3 else pixels[..., (0, 0, 0)]
    return np.dstack([color, pixels[..., -1] if shape[2] in (2, 4) else np.full_like(color[..., 0], 255)])


def packed(*channels: Any) -> Any:
    """One picture from channels of any sizes. The smaller ones repeat their texels."""
    height, width = np.max([channel.shape for channel in channels], axis=0)
    rows, columns = np.arange(height)[:, None], np.arange(width)
    return np.dstack([c[rows * c.shape[0] // height, columns * c.shape[1] // width] for c in channels])


def maps_of(model: Any, material: int) -> dict[str, Any]:
    """Pixels for each of Burnish's stage modes."""
    roles = {role: pixels_of(model, t) for role, t in enumerate(model.mat_texid[material]) if t >= 0}

    def channel(role: int, packed_role: int, number: int) -> Any:
        if role in roles:
            return roles[role][..., 0]
        return roles[packed_role][..., number] if packed_role in roles else WHITE

    maps = {
        stage: roles[role] for stage, role in (("normal", NORMAL), ("emission", EMISSIVE)) if role in roles
    }
    if roles.keys() & {RGB, RGBA, OPACITY}:
        color = roles.get(RGB, roles.get(RGBA, np.dstack([WHITE] * 3)))
        maps["modulate"] = packed(*np.moveaxis(color[..., :3], -1, 0), channel(OPACITY, RGBA, 3))
    if roles.keys() & {OCCLUSION, ROUGHNESS, METALLIC, ORM}:
        parts = [channel(role, ORM, number) for number, role in enumerate((OCCLUSION, ROUGHNESS, METALLIC))]
        maps["occlusion_metallic_roughness"] = packed(*parts)
    return maps


def roughness_of(shininess: float) -> float:
    """From the Phong exponent, which is 128 times the shininess. Walter et al. 2007, section 5.2."""
    return float((2 / (128 * max(shininess, 0) + 2)) ** 0.25)


def factors_of(model: Any, material: int) -> dict[str, Any]:
    """A factor that is not given is 1 where a texture gives its value."""
    has = model.mat_texid[material] >= 0
    metallic, roughness = model.mat_metallic[material], model.mat_roughness[material]
    if metallic < 0:
        metallic = 1 if has[METALLIC] or has[ORM] else 0
    if roughness < 0:
        roughness = 1 if has[ROUGHNESS] or has[ORM] else roughness_of(model.mat_shininess[material])
    emission = max(float(model.mat_emission[material]), 0)
    return {
        "metallic": min(float(metallic), 1),
        "roughness": min(float(roughness), 1),
        "specular_factor": float(np.clip(2 * model.mat_specular[material], 0, 1)),
        "emissive_strength": (emission or 1) if has[EMISSIVE] else emission,
    }


def alpha_mode(alpha: float, base_map: bn.Texture | None) -> str:
    """Masking is far quicker than blending, so it serves where texels are either clear or opaque."""
    texels = WHITE if base_map is None else base_map.pixels[..., 3]
    if alpha < OPAQUE_ALPHA or ((texels > 0) & (texels < 255)).any():
        return "blend"
    return "opaque" if texels.all() else "mask"


class Materials:
    """Geoms of one material and colour share a state, and materials with the same layers share textures."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.states: dict[tuple[Any, ...], bn.RenderState] = {}
        self.textures: dict[tuple[int, ...], dict[str, bn.Texture]] = {}

    def of_geom(self, geom: int) -> bn.RenderState:
        material, rgba = self.model.geom_matid[geom], color_of(self.model, "geom", geom)
        if (key := (material, *rgba)) not in self.states:
            # MuJoCo shows colours as they are given, so they are sRGB.
            color = np.clip(linear(255 * np.clip(rgba.astype(float), 0, 1)), 0, 1)
            self.states[key] = self.state(material, color)
        return self.states[key]

    def textures_of(self, material: int) -> dict[str, bn.Texture]:
        if (first := first_texture(self.model, material)) < 0:
            return {}
        if (key := tuple(self.model.mat_texid[material])) not in self.textures:
            wrap = "repeat" if self.model.tex_type[first] == FLAT else "clamp"
            maps = maps_of(self.model, material)
            self.textures[key] = {stage: bn.Texture(pixels, wrap=wrap) for stage, pixels in maps.items()}
        return self.textures[key]

    def state(self, material: int, color: Any) -> bn.RenderState:
        textures = dict(self.textures_of(material))
        if material < 0:
            result = bn.PbrMaterial(roughness=roughness_of(0.5))
        else:
            result = bn.PbrMaterial(self.model.material(material).name, **factors_of(self.model, material))
        result.set_base_color(color).set_alpha_mode(alpha_mode(color[3], textures.get("modulate")))
        if "emission" in textures:
            result.emissive = 1
        elif material >= 0 and result.emissive_strength > 0:
            result.emissive = color[:3]
            textures |= {"emission": textures["modulate"]} if "modulate" in textures else {}
        state = bn.RenderState().with_material(result)
        for stage, texture in textures.items():
            state = state.with_texture(stage, texture)
        return state
