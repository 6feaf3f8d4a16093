"""Converts trimesh's materials, with the MTL statements that trimesh keeps as words or drops."""

import itertools
import math
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

import burnish as bn

MAPS = {
    "baseColorTexture": "modulate",
    "metallicRoughnessTexture": "metallic_roughness",
    "normalTexture": "normal",
    "occlusionTexture": "occlusion",
    "emissiveTexture": "emission",
}
# trimesh's name, Burnish's, and glTF's default.
FACTORS = [
    ("metallicFactor", "metallic", 1),
    ("roughnessFactor", "roughness", 1),
    ("emissiveFactor", "emissive", 0),
    ("alphaCutoff", "alpha_cutoff", 0.5),
    ("doubleSided", "double_sided", False),
]
DEFAULT_GREY = (102, 102, 102, 255)  # trimesh's colour for a material that has none.
PLACEHOLDER_GREY = (100, 100, 100, 255)
LUMINANCE = np.array((0.2126, 0.7152, 0.0722), np.float32)  # ITU-R BT.709.
# The options of an MTL map take either up to three numbers or one word.
NUMBER_OPTIONS = {"-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"}
WORD_OPTIONS = {"-blendu", "-blendv", "-cc", "-clamp", "-colorspace", "-imfchan", "-type"}


def is_number(word: str) -> bool:
    try:
        return math.isfinite(float(word))
    except ValueError:
        return False


def forward_slashes(name: str) -> str:
    return name.replace("\\", "/")


@dataclass
class MtlMap:
    name: str
    options: dict[str, list[str]] = field(default_factory=dict)

    @staticmethod
    def parse(words: list[str]) -> "MtlMap":
        options = {}
        while len(words) > 1 and (key := words[0].lower()) in NUMBER_OPTIONS | WORD_OPTIONS:
            values = words[1:2] if key in WORD_OPTIONS else list(itertools.takewhile(is_number, words[1:-1]))
            options[key], words = values, words[1 + len(values) :]
        return MtlMap(forward_slashes(" ".join(words)), options)

    def uv_matrix(self) -> Any:
        """The options -s and -o, which count v from the bottom."""
        scale_u, scale_v, *_ = (*map(float, self.options.get("-s", [])), 1, 1)
        offset_u, offset_v, *_ = (*map(float, self.options.get("-o", [])), 0, 0)
        return np.array([(scale_u, 0, offset_u), (0, scale_v, 1 - scale_v - offset_v), (0, 0, 1)])


class ObjFolder:
    """The files beside an OBJ. All go through trimesh's resolver, which decides what may be read."""

    def __init__(self, source: Any) -> None:
        # The source of a model in an archive is the archive, whose resolver looks beside it and not inside.
        is_obj = getattr(source, "file_type", None) == "obj"
        self.resolver = source.resolver if is_obj else None
        self.obj_name = source.file_name if is_obj else None

    def read(self, name: str | None) -> bytes:
        """A file that is missing or refused reads as empty."""
        if self.resolver is None or not name:
            return b""
        try:
            data = self.resolver[name]
        except Exception:  # Each kind of resolver has errors of its own.
            return b""
        return data.encode() if isinstance(data, str) else bytes(data)

    def texture(self, name: str) -> bn.Texture | None:
        try:
            return bn.Texture.load(self.read(name))
        except bn.LoadError:
            return None

    @cached_property
    def diffuse_maps(self) -> dict[str, list[str]]:
        """Each material's map_Kd. trimesh keeps no trace of one that it could not open."""
        library = re.search(rb"mtllib(.*)", self.read(self.obj_name))
        text = self.read(library[1].decode(errors="replace").strip()) if library else b""
        maps, material = {}, ""
        for key, *words in filter(None, map(str.split, text.decode("utf-8-sig", "replace").splitlines())):
            if key.lower() == "newmtl":
                material = " ".join(words)
            elif key.lower() == "map_kd" and words:
                maps[material] = words
        return maps


def real_image(image: Any) -> Any:
    """None for the grey 2x2 image that trimesh gives to a mesh with UVs and no material."""
    if getattr(image, "size", None) != (2, 2) or image.format or image.info or image.mode != "RGBA":
        return image
    return None if (np.asarray(image) == PLACEHOLDER_GREY).all() else image


def full_scale(pixels: Any) -> int:
    return int(np.iinfo(pixels.dtype).max) if pixels.dtype.kind == "u" else 1


def has_alpha(pixels: Any) -> bool:
    return bool(pixels[..., 3].min() < full_scale(pixels))


def resized(pixels: Any, shape: Any) -> Any:
    """Bilinear, as the sampler would magnify it."""
    for axis, (old, new) in enumerate(zip(pixels.shape[:2], shape, strict=True)):
        if old != new:
            places = np.clip((np.arange(new) + 0.5) * old / new - 0.5, 0, old - 1)
            before = places.astype(int)
            weights = (places - before).astype(np.float32).reshape(-1, *[1] * (2 - axis))
            after = pixels.take(before + 1, axis, mode="clip")
            pixels = pixels.take(before, axis) * (1 - weights) + after * weights
    return pixels


def with_alpha(pixels: Any, opacity: Any) -> Any:
    """Puts an (H, W) opacity into a map's alpha, at the larger of the two sizes."""
    shape = np.maximum(pixels.shape[:2], opacity.shape)
    alpha = resized(opacity[..., None], shape) * full_scale(pixels)
    merged = np.dstack([resized(pixels[..., :3], shape), alpha])
    return (merged.round() if pixels.dtype.kind == "u" else merged).astype(pixels.dtype)


def opacity_of(pixels: Any, channel: str) -> Any:
    """`channel` is a value of MTL's -imfchan, where m is the matte and l the luminance."""
    index = {"r": 0, "g": 1, "b": 2, "m": 3}.get(channel)
    values = pixels[..., :3] @ LUMINANCE if index is None else pixels[..., index].astype(np.float32)
    return np.clip(values / full_scale(pixels), 0, 1)


def alpha_mode_of(opacity: float, pixels: Any) -> str:
    if opacity < 1:
        return "blend"
    if pixels is None or not has_alpha(pixels):
        return "opaque"
    alpha = pixels[..., 3]
    return "blend" if ((alpha > 0) & (alpha < full_scale(pixels))).any() else "mask"


def with_map(state: bn.RenderState, stage: str, pixels: Any, statement: MtlMap) -> bn.RenderState:
    wrap = "clamp" if statement.options.get("-clamp") == ["on"] else "repeat"
    state = state.with_texture(stage, bn.Texture(pixels, wrap=wrap))
    if np.array_equal(matrix := statement.uv_matrix(), np.eye(3)):
        return state
    others = state.get_attrib(bn.TexMatrixAttrib)
    return state.with_attrib(
        others.with_matrix(stage, matrix) if others else bn.TexMatrixAttrib(stage, matrix)
    )


class ClassicMaterial:
    """Reads a SimpleMaterial. Its `kwargs` hold the MTL statements that trimesh does not know."""

    def __init__(self, source: Any, folder: ObjFolder, problems: list[str]) -> None:
        self.source, self.folder, self.problems = source, folder, problems
        self.name = getattr(source, "name", None) or ""
        self.statements = getattr(source, "kwargs", {})

    def report(self, problem: str) -> None:
        self.problems.append(f"material {self.name!r}: {problem}")

    def words(self, key: str) -> list[str]:
        value = self.statements.get(key.lower(), [])
        words = value.split() if isinstance(value, str) else map(str, np.ravel(value))
        return list(itertools.takewhile(lambda word: word != "#", words))

    def numbers(self, key: str) -> list[float]:
        numbers = [max(float(word), 0) for word in self.words(key) if is_number(word)]
        if self.words(key) and not numbers:
            self.report(f"{key} has no number, and is ignored")
        return numbers

    def opacity(self) -> float:
        if dissolve := self.numbers("d"):
            return min(dissolve[0], 1)
        transparency = (self.numbers("Tr") or [0])[0]
        return 1 - transparency if transparency < 1 else 1  # MeshLab writes Tr 1 for opaque.

    def load(self, key: str, statement: MtlMap) -> Any:
        """A map's pixels, or None with a warning."""
        image = self.source.image
        if forward_slashes(getattr(image, "info", {}).get("file_path", "")) == statement.name != "":
            return bn.Texture(image).pixels
        if (texture := self.folder.texture(statement.name)) is not None:
            return texture.pixels
        self.report(f"its {key} {statement.name!r} cannot be found or read, and is left out")
        return None

    def diffuse_map(self) -> tuple[Any, MtlMap]:
        if (image := real_image(self.source.image)) is not None:
            name = getattr(image, "info", {}).get("file_path", "")
            return bn.Texture(image).pixels, MtlMap(forward_slashes(name))
        words = self.folder.diffuse_maps.get(self.name) if self.name else None
        # trimesh opens a plain name itself, so the caller has taken such an image away on purpose.
        if not words or self.folder.texture(" ".join(words)) is not None:
            return None, MtlMap("")
        statement = MtlMap.parse(words)
        return self.load("map_Kd", statement), statement

    def with_opacity_map(self, diffuse: Any, diffuse_statement: MtlMap) -> tuple[Any, MtlMap]:
        """The base colour map, with map_d as its alpha."""
        statement = MtlMap.parse(self.words("map_d"))
        if not statement.name or (pixels := self.load("map_d", statement)) is None:
            # An alpha that is 0 everywhere is the padding of a 32-bit BMP or TGA.
            if diffuse is not None and not diffuse[..., 3].any():
                diffuse = with_alpha(diffuse, np.ones(diffuse.shape[:2], np.float32))
            return diffuse, diffuse_statement
        # A diffuse map that is named again stands for its alpha, even if that is opaque.
        is_matte = has_alpha(pixels) or statement.name == diffuse_statement.name
        opacity = opacity_of(pixels, statement.options.get("-imfchan", ["m" if is_matte else "l"])[0])
        if diffuse is None:
            return with_alpha(np.full((*opacity.shape, 3), 255, np.uint8), opacity), statement
        if not np.array_equal(statement.uv_matrix(), diffuse_statement.uv_matrix()):
            self.report("its map_d is drawn with the scale and offset of its map_Kd")
        return with_alpha(diffuse, opacity), diffuse_statement

    def with_emission(self, state: bn.RenderState, material: bn.PbrMaterial) -> bn.RenderState:
        numbers = self.numbers("Ke")
        color = numbers[:3] if len(numbers) >= 3 else (numbers[:1] or [0]) * 3
        statement = MtlMap.parse(self.words("map_Ke"))
        if not statement.name:
            material.emissive = color
        elif (pixels := self.load("map_Ke", statement)) is not None:
            material.emissive = color if any(color) else 1  # Exporters write Ke 0 0 0 beside a map.
            return with_map(state, "emission", pixels, statement)
        return state

    def state(self, has_colors: bool) -> bn.RenderState:
        pixels, statement = self.diffuse_map()
        is_made_up = (has_colors or pixels is not None) and np.array_equal(self.source.diffuse, DEFAULT_GREY)
        color = np.ones(4) if is_made_up else self.source.diffuse / 255
        color[3] *= self.opacity()
        pixels, statement = self.with_opacity_map(pixels, statement)
        classic = bn.Material(self.name, diffuse=color, shininess=self.source.glossiness)
        material = bn.PbrMaterial.from_material(classic).set_double_sided(True)
        material.alpha_mode = alpha_mode_of(color[3], pixels)
        state = self.with_emission(bn.RenderState().with_material(material), material)
        return state if pixels is None else with_map(state, "modulate", pixels, statement)


def pbr_state(source: Any, is_collada: bool) -> bn.RenderState:
    factors = {
        ours: default if (value := getattr(source, theirs)) is None else value
        for theirs, ours, default in FACTORS
    }
    factors["double_sided"] = factors["double_sided"] or is_collada  # trimesh does not read COLLADA's sides.
    color = 1 if source.baseColorFactor is None else source.baseColorFactor / 255
    material = bn.PbrMaterial(
        source.name or "", base_color=color, alpha_mode=(source.alphaMode or "opaque").lower(), **factors
    )
    state = bn.RenderState().with_material(material)
    for name, stage in MAPS.items():
        if (image := real_image(getattr(source, name))) is not None:
            state = state.with_texture(stage, bn.Texture(image))
    return state


def is_from_gltf(geometry: Any) -> bool:
    return "from_gltf_primitive" in geometry.metadata


def is_placeholder(material: Any) -> bool:
    """Whether trimesh made the whole material up, and nobody has changed it since."""
    image = getattr(material, "image", None)
    return image is not None and real_image(image) is None and np.array_equal(material.diffuse, DEFAULT_GREY)


def plain_state(has_colors: bool, double_sided: bool) -> bn.RenderState:
    material = bn.PbrMaterial("pbr", base_color=1 if has_colors else 0.6, double_sided=double_sided)
    return bn.RenderState().with_material(material)


class Materials:
    """Converts each material once, so that the meshes that shared it still do."""

    def __init__(self, problems: list[str]) -> None:
        self.problems = problems
        self.states: dict[tuple[int, bool], bn.RenderState] = {}
        self.folders: dict[int, ObjFolder] = {}

    def state_of(self, material: Any, geometry: Any, has_colors: bool) -> bn.RenderState:
        if material is None or is_placeholder(material):
            return plain_state(has_colors, double_sided=not is_from_gltf(geometry))
        # Vertex colours change only a material whose own colour trimesh made up.
        key = id(material), has_colors and np.array_equal(getattr(material, "diffuse", ()), DEFAULT_GREY)
        if key not in self.states:
            self.states[key] = self.convert(material, getattr(geometry, "source", None), has_colors)
        return self.states[key]

    def convert(self, material: Any, source: Any, has_colors: bool) -> bn.RenderState:
        if hasattr(material, "baseColorFactor"):
            return pbr_state(material, is_collada=getattr(source, "file_type", None) in ("dae", "zae"))
        folder = self.folders.setdefault(id(source), ObjFolder(source))
        return ClassicMaterial(material, folder, self.problems).state(has_colors)
