# Written by `./dev stubs` from python/src. Do not edit.
import collections.abc
import enum
import os
import pathlib
import types
import typing

import numpy
import numpy.typing
import typing_extensions

from burnish import datasets as datasets
from burnish import effects as effects
from burnish import expr as expr
from burnish import presets as presets
from burnish._files import render_files as render_files
from burnish._mujoco import from_mujoco as from_mujoco
from burnish._trimesh import from_trimesh as from_trimesh

_NodeT = typing.TypeVar("_NodeT", bound="Node")
_AttribT = typing.TypeVar("_AttribT", bound="RenderAttrib")

class _Bound(type): ...

class AlphaMode(enum.IntEnum):
    """What a material's alpha means, as in glTF."""

    OPAQUE = 0
    MASK = 1
    BLEND = 2

class Animation(metaclass=_Bound):
    """One of a model's animations."""
    @property
    def duration(self) -> float:
        """Seconds until its last key."""
    @property
    def index(self) -> int:
        """Its number in the model."""
    @property
    def name(self) -> str:
        """It may be empty."""

class Anisotropy(metaclass=_Bound):
    """A highlight that is stretched along the tangent, as on brushed metal."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_rotation(self) -> float:
        """Degrees, anticlockwise from the tangent."""
    def get_strength(self) -> float:
        """How far the roughness rises along the direction."""
    def set_rotation(self, rotation: float) -> typing_extensions.Self:
        """Degrees, anticlockwise from the tangent."""
    def set_strength(self, strength: float) -> typing_extensions.Self:
        """How far the roughness rises along the direction."""
    @property
    def rotation(self) -> float:
        """Degrees, anticlockwise from the tangent."""
    @rotation.setter
    def rotation(self, arg1: float) -> None: ...
    @property
    def strength(self) -> float:
        """How far the roughness rises along the direction."""
    @strength.setter
    def strength(self, arg1: float) -> None: ...

class Annotation(metaclass=_Bound):
    """What one picture shows of an object, which is a node and all below it."""
    @property
    def amodal_box(self) -> tuple[int, int, int, int] | None:
        """The same for `amodal_mask`."""
    @property
    def amodal_mask(self) -> numpy.typing.NDArray[numpy.bool_]:
        """bool (H, W): where it would be seen if nothing hid it."""
    @property
    def box(self) -> tuple[int, int, int, int] | None:
        """(x, y, width, height) of `mask` in pixels, or None if that is empty."""
    @property
    def mask(self) -> numpy.typing.NDArray[numpy.bool_]:
        """bool (H, W): where it is seen."""
    @property
    def node(self) -> Node:
        """The object."""
    @property
    def object_to_camera(self) -> numpy.typing.NDArray[numpy.float32]:
        """(4, 4): from the node's axes to OpenCV's of the camera, with the node's scale in the world."""
    @property
    def visible_fraction(self) -> float:
        """The pixels of `mask` over those of `amodal_mask`, or 0."""

class Axis(enum.IntEnum):
    """One of a space's three."""

    X = 0
    Y = 1
    Z = 2

class Clearcoat(metaclass=_Bound):
    """A thin, clear varnish over all else."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_factor(self) -> float:
        """How much of it there is."""
    def get_normal_scale(self) -> float:
        """Scales its own normal map's X and Y."""
    def get_roughness(self) -> float:
        """Perceptual roughness."""
    def set_factor(self, factor: float) -> typing_extensions.Self:
        """How much of it there is."""
    def set_normal_scale(self, normal_scale: float) -> typing_extensions.Self:
        """Scales its own normal map's X and Y."""
    def set_roughness(self, roughness: float) -> typing_extensions.Self:
        """Perceptual roughness."""
    @property
    def factor(self) -> float:
        """How much of it there is."""
    @factor.setter
    def factor(self, arg1: float) -> None: ...
    @property
    def normal_scale(self) -> float:
        """Scales its own normal map's X and Y."""
    @normal_scale.setter
    def normal_scale(self, arg1: float) -> None: ...
    @property
    def roughness(self) -> float:
        """Perceptual roughness."""
    @roughness.setter
    def roughness(self, arg1: float) -> None: ...

class ColorSpace(enum.IntEnum):
    """How integer texels are read. AUTO leaves it to the stage."""

    AUTO = 0
    SRGB = 1
    LINEAR = 2

class CudaArray(metaclass=_Bound):
    """An array in a GPU's memory, which `torch.from_dlpack` and its kin take without a copy."""
    def __dlpack__(
        self,
        *,
        stream: typing.Any = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> typing.Any:
        """All writes are complete, so any stream may read it. A copy or another device raises `BufferError`."""
    def __dlpack_device__(self) -> tuple[int, int]: ...
    @property
    def shape(self) -> tuple[int, ...]:
        """As NumPy's would be."""

class CudaFrame(metaclass=_Bound):
    """A batch that stayed on the GPU. No later frame overwrites it."""
    def __bool__(self) -> bool: ...
    def __getitem__(self, index: int) -> CudaFrame:
        """One view of a batch, or the batch of one world. It shares its pixels."""
    def __iter__(self) -> collections.abc.Iterator[CudaFrame]: ...
    def __len__(self) -> int: ...
    @property
    def base_color(self) -> CudaArray:
        """float32 (H, W, 3): linear."""
    @property
    def camera_normal(self) -> CudaArray:
        """float32 (H, W, 3): `normal`, in the camera node's own axes."""
    @property
    def color(self) -> CudaArray:
        """uint8 (H, W, 4): sRGB with straight alpha."""
    @property
    def depth(self) -> CudaArray:
        """float32 (H, W): metres along the view's axis, or 0."""
    @property
    def diffuse(self) -> CudaArray:
        """float32 (H, W, 3): the diffuse albedo."""
    @property
    def distance(self) -> CudaArray:
        """float32 (H, W): metres along the pixel's ray, or 0."""
    @property
    def emission(self) -> CudaArray:
        """float32 (H, W, 3): nits."""
    @property
    def flow(self) -> CudaArray:
        """float32 (H, W, 2): where the point lies in the snapshot's picture, less where it lies here, in pixels."""
    @property
    def flow_visible(self) -> CudaArray:
        """bool (H, W): whether the snapshot's camera saw the point."""
    @property
    def geometric_normal(self) -> CudaArray:
        """float32 (H, W, 3): the triangle's, in the world."""
    @property
    def id(self) -> CudaArray:
        """uint32 (H, W): the drawn node's id, or 0."""
    @property
    def label(self) -> CudaArray:
        """uint32 (H, W): the drawn node's label, or 0."""
    @property
    def metallic(self) -> CudaArray:
        """float32 (H, W)."""
    @property
    def normal(self) -> CudaArray:
        """float32 (H, W, 3): in the world, with normal maps."""
    @property
    def occlusion(self) -> CudaArray:
        """float32 (H, W)."""
    @property
    def outputs(self) -> list[str]:
        """The names of the outputs that it holds."""
    @property
    def position(self) -> CudaArray:
        """float32 (H, W, 3): in the world."""
    @property
    def radiance(self) -> CudaArray:
        """float32 (H, W, 4): nits before exposure, with premultiplied alpha."""
    @property
    def roughness(self) -> CudaArray:
        """float32 (H, W)."""
    @property
    def size(self) -> tuple[int, int]:
        """(width, height)."""
    @property
    def specular(self) -> CudaArray:
        """float32 (H, W, 3): the reflectance head on."""
    @property
    def tangent_normal(self) -> CudaArray:
        """float32 (H, W, 3): the normal map's vector."""
    @property
    def triangle(self) -> CudaArray:
        """int32 (H, W): the triangle's index in its mesh, or -1."""
    @property
    def uv(self) -> CudaArray:
        """float32 (H, W, 2): the mesh's first set, untransformed."""

class CullMode(enum.IntEnum):
    """Which faces are not drawn. AUTO yields to an ancestor's mode, and else follows the material."""

    BACK = 0
    FRONT = 1
    NONE = 2
    AUTO = 3

class DepthTest(enum.IntEnum):
    """A comparison of distances from the camera."""

    NEVER = 0
    LESS = 1
    EQUAL = 2
    LESS_EQUAL = 3
    GREATER = 4
    NOT_EQUAL = 5
    GREATER_EQUAL = 6
    ALWAYS = 7

class DeviceWarning(UserWarning):
    """'auto' has passed over a GPU that does not open."""

class DiffuseTransmission(metaclass=_Bound):
    """Light from behind glows through, as with paper or a leaf."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Tints what goes through."""
    def get_factor(self) -> float:
        """The share of the diffuse light that goes through instead."""
    def set_color(self, color: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """Tints what goes through."""
    def set_factor(self, factor: float) -> typing_extensions.Self:
        """The share of the diffuse light that goes through instead."""
    @property
    def color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Tints what goes through."""
    @color.setter
    def color(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def factor(self) -> float:
        """The share of the diffuse light that goes through instead."""
    @factor.setter
    def factor(self, arg1: float) -> None: ...

class Effect(metaclass=_Bound):
    """GLSL hooks that are spliced into every pass of the nodes that have them. The text is fixed, and the parameters are live."""
    @staticmethod
    def parse(name: str, text: str) -> Effect:
        """From the format of the built-in effects' files."""
    def __copy__(self) -> typing_extensions.Self:
        """An effect with the same text and parameters of its own."""
    def __init__(
        self,
        name: str = "",
        params: collections.abc.Mapping[str, typing.Any] | None = None,
        *,
        vertex: str = "",
        clip: str = "",
        surface: str = "",
        light: str = "",
        finish: str = "",
        functions: str = "",
        margin: float | str = 0.0,
        color_textures: collections.abc.Sequence[str] = (),
        lobes: collections.abc.Sequence[str] = (),
    ) -> None:
        """
        A parameter's first value fixes its type, so write 1.0 for a float.

        `margin` is how far the vertex hook moves a vertex at most: metres, or a parameter's name. `color_textures` names the textures that are sRGB, and `lobes` those lobes whose fields the hooks set.
        """
    @property
    def clip(self) -> str:
        """Its GLSL."""
    @property
    def finish(self) -> str:
        """Its GLSL."""
    @property
    def functions(self) -> str:
        """Its GLSL."""
    @property
    def light(self) -> str:
        """Its GLSL."""
    @property
    def margin(self) -> float | str:
        """Metres, or the name of the parameter that holds them."""
    @property
    def name(self) -> str:
        """For messages."""
    @property
    def params(self) -> EffectParams:
        """They are live, on every node that has not overridden them."""
    @property
    def surface(self) -> str:
        """Its GLSL."""
    @property
    def vertex(self) -> str:
        """Its GLSL."""

class EffectParams(metaclass=_Bound):
    """An effect's parameters by name. Setting one is live, and its type stays."""
    def __contains__(self, name: typing.Any) -> bool: ...
    def __getitem__(self, name: str) -> typing.Any: ...
    def __iter__(self) -> collections.abc.Iterator[str]: ...
    def __len__(self) -> int: ...
    def __setitem__(self, name: str, value: typing.Any) -> None: ...
    def items(self) -> list[tuple[str, typing.Any]]:
        """The names with their values."""
    def keys(self) -> list[str]:
        """The names, in order."""
    def update(
        self, values: collections.abc.Mapping[str, typing.Any] | None = None, /, **parameters: typing.Any
    ) -> None:
        """Sets several at once."""

class Environment(metaclass=_Bound):
    """
    Light from every direction, in nits.

    In its equirectangular image the top row is +Y, the centre column is +X and u = 0.75 is +Z.
    """
    @staticmethod
    def hemisphere(sky: numpy.typing.ArrayLike | str, ground: numpy.typing.ArrayLike | str) -> Environment:
        """One colour above the horizon and another below."""
    @staticmethod
    def load(path: os.PathLike[str] | str | bytes) -> Environment:
        """Reads an .hdr or .exr file, or an ordinary picture. NaN and infinity are repaired, with a warning."""
    @staticmethod
    def studio() -> Environment:
        """A neutral room with soft boxes."""
    @staticmethod
    def uniform(color: numpy.typing.ArrayLike | str = 1.0) -> Environment:
        """The same light from all sides."""
    def __copy__(self) -> typing_extensions.Self:
        """An independent environment with the same image."""
    def __init__(self, array: numpy.typing.ArrayLike) -> None:
        """From an equirectangular image. Floats are nits, and integers are sRGB with white as 1 nit."""
    def get_intensity(self) -> float:
        """Multiplies the image."""
    def get_rotation(self) -> float:
        """Degrees about +Y."""
    def set_intensity(self, intensity: float) -> typing_extensions.Self:
        """Multiplies the image."""
    def set_rotation(self, rotation: float) -> typing_extensions.Self:
        """Degrees about +Y."""
    @property
    def intensity(self) -> float:
        """Multiplies the image."""
    @intensity.setter
    def intensity(self, arg1: float) -> None: ...
    @property
    def rotation(self) -> float:
        """Degrees about +Y."""
    @rotation.setter
    def rotation(self, arg1: float) -> None: ...

class Error(RuntimeError):
    """The base of Burnish's own errors."""

class DeviceError(Error):
    """No device can render, or the one in use failed."""

class Filter(enum.IntEnum):
    """How a texture's texels are blended."""

    NEAREST = 0
    LINEAR = 1

class Frame(metaclass=_Bound):
    """
    The pictures of one render, as arrays with the top row first. Those of a batch have a leading N.

    No later frame overwrites them.
    """
    def __array__(
        self, dtype: numpy.typing.DTypeLike | None = None, copy: bool | None = None
    ) -> numpy.typing.NDArray[typing.Any]:
        """The colour."""
    def __bool__(self) -> bool: ...
    def __getitem__(self, index: int) -> Frame:
        """One view of a batch, or the batch of one world. It shares its pixels."""
    def __iter__(self) -> collections.abc.Iterator[Frame]: ...
    def __len__(self) -> int: ...
    def _repr_png_(self) -> bytes: ...
    def preview(self, name: Output | str = "color") -> numpy.typing.NDArray[numpy.uint8]:
        """Any output as uint8 (H, W, 4), coloured for the eye."""
    def save(
        self,
        path: os.PathLike[str] | str | bytes,
        output: Output | str | None = None,
        *,
        fps: float = 30.0,
        scale: float | None = None,
    ) -> None:
        """
        Writes .png, .jpg (laid on white), .webp, .exr or .npz, by the suffix.

        The output is by default the colour, and for .npz all. Depth, positions, UVs and ids are never written with loss: where the format cannot hold them, it raises. A batch goes to .npz, or to an animated .webp.

        With `scale`, a .png holds depth or distance times that, in 16 bits. It raises if a value does not fit.
        """
    @property
    def base_color(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): linear."""
    @property
    def camera_normal(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): `normal`, in the camera node's own axes."""
    @property
    def color(self) -> numpy.typing.NDArray[typing.Any]:
        """uint8 (H, W, 4): sRGB with straight alpha."""
    @property
    def depth(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W): metres along the view's axis, or 0."""
    @property
    def diffuse(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): the diffuse albedo."""
    @property
    def distance(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W): metres along the pixel's ray, or 0."""
    @property
    def emission(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): nits."""
    @property
    def flow(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 2): where the point lies in the snapshot's picture, less where it lies here, in pixels."""
    @property
    def flow_visible(self) -> numpy.typing.NDArray[typing.Any]:
        """bool (H, W): whether the snapshot's camera saw the point."""
    @property
    def geometric_normal(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): the triangle's, in the world."""
    @property
    def id(self) -> numpy.typing.NDArray[typing.Any]:
        """uint32 (H, W): the drawn node's id, or 0."""
    @property
    def label(self) -> numpy.typing.NDArray[typing.Any]:
        """uint32 (H, W): the drawn node's label, or 0."""
    @property
    def metallic(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W)."""
    @property
    def normal(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): in the world, with normal maps."""
    @property
    def occlusion(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W)."""
    @property
    def outputs(self) -> list[str]:
        """The names of the outputs that it holds."""
    @property
    def position(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): in the world."""
    @property
    def radiance(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 4): nits before exposure, with premultiplied alpha."""
    @property
    def roughness(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W)."""
    @property
    def size(self) -> tuple[int, int]:
        """(width, height)."""
    @property
    def specular(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): the reflectance head on."""
    @property
    def tangent_normal(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 3): the normal map's vector."""
    @property
    def triangle(self) -> numpy.typing.NDArray[typing.Any]:
        """int32 (H, W): the triangle's index in its mesh, or -1."""
    @property
    def uv(self) -> numpy.typing.NDArray[typing.Any]:
        """float32 (H, W, 2): the mesh's first set, untransformed."""

class GeneratedShader(metaclass=_Bound):
    """A key and its GLSL 4.50."""
    @property
    def fragment(self) -> str:
        """The fragment shader."""
    @property
    def key(self) -> ShaderKey:
        """What the source was made from."""
    @property
    def vertex(self) -> str:
        """The vertex shader."""

class Hits(metaclass=_Bound):
    """The first surface along each of N rays. A miss has zeros, and a `triangle` of -1."""
    def __len__(self) -> int: ...
    @property
    def distance(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N,): metres from the origin."""
    @property
    def id(self) -> numpy.typing.NDArray[numpy.uint32]:
        """(N,): that of the node that draws it."""
    @property
    def label(self) -> numpy.typing.NDArray[numpy.uint32]:
        """(N,): that node's label."""
    @property
    def normal(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N, 3): in the world."""
    @property
    def position(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N, 3): in the world."""
    @property
    def triangle(self) -> numpy.typing.NDArray[numpy.int32]:
        """(N,): its index in the node's mesh."""

class Iridescence(metaclass=_Bound):
    """A thin film, whose colour changes with the angle."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_factor(self) -> float:
        """How much of it there is."""
    def get_ior(self) -> float:
        """The film's index of refraction."""
    def get_thickness_maximum(self) -> float:
        """Nanometres, where the map is 1 or absent."""
    def get_thickness_minimum(self) -> float:
        """Nanometres, where the map is 0."""
    def set_factor(self, factor: float) -> typing_extensions.Self:
        """How much of it there is."""
    def set_ior(self, ior: float) -> typing_extensions.Self:
        """The film's index of refraction."""
    def set_thickness_maximum(self, thickness_maximum: float) -> typing_extensions.Self:
        """Nanometres, where the map is 1 or absent."""
    def set_thickness_minimum(self, thickness_minimum: float) -> typing_extensions.Self:
        """Nanometres, where the map is 0."""
    @property
    def factor(self) -> float:
        """How much of it there is."""
    @factor.setter
    def factor(self, arg1: float) -> None: ...
    @property
    def ior(self) -> float:
        """The film's index of refraction."""
    @ior.setter
    def ior(self, arg1: float) -> None: ...
    @property
    def thickness_maximum(self) -> float:
        """Nanometres, where the map is 1 or absent."""
    @thickness_maximum.setter
    def thickness_maximum(self, arg1: float) -> None: ...
    @property
    def thickness_minimum(self) -> float:
        """Nanometres, where the map is 0."""
    @thickness_minimum.setter
    def thickness_minimum(self, arg1: float) -> None: ...

class LensModel(enum.IntEnum):
    """How a perspective lens bends its rays."""

    PINHOLE = 0
    DISTORTED = 1
    FISHEYE = 2
    EQUIRECTANGULAR = 3

class Limits(metaclass=_Bound):
    """What one load may take. Each is checked before the memory is."""
    def __init__(
        self,
        *,
        file_bytes: int = 4294967296,
        decoded_bytes: int = 8589934592,
        vertices: int = 100000000,
        nodes: int = 2000000,
        image_side: int = 16384,
        json_depth: int = 256,
    ) -> None: ...
    @property
    def decoded_bytes(self) -> int:
        """JSON, vertices, key frames and pixels, together."""
    @decoded_bytes.setter
    def decoded_bytes(self, arg0: int) -> None: ...
    @property
    def file_bytes(self) -> int:
        """The model and the files that it names, together."""
    @file_bytes.setter
    def file_bytes(self, arg0: int) -> None: ...
    @property
    def image_side(self) -> int:
        """Pixels. It cannot be raised."""
    @image_side.setter
    def image_side(self, arg0: int) -> None: ...
    @property
    def json_depth(self) -> int:
        """How deeply the JSON may nest."""
    @json_depth.setter
    def json_depth(self, arg0: int) -> None: ...
    @property
    def nodes(self) -> int:
        """With the leaves and instances that the load adds."""
    @nodes.setter
    def nodes(self, arg0: int) -> None: ...
    @property
    def vertices(self) -> int:
        """A mesh counts once, however often it is drawn."""
    @vertices.setter
    def vertices(self, arg0: int) -> None: ...

class LoadError(Error):
    """A model or image is broken, unsupported or past a limit."""

class LoadWarning(UserWarning):
    """What a load repaired or skipped."""

class Material(metaclass=_Bound):
    """A classic material, as older engines have it. `PbrMaterial.from_material` converts it."""
    def __init__(
        self,
        name: str = "",
        *,
        base_color: numpy.typing.ArrayLike | str | None = None,
        diffuse: numpy.typing.ArrayLike | str | None = None,
        metallic: float = 0.0,
        roughness: float | None = None,
        shininess: float = 0.0,
        emission: numpy.typing.ArrayLike | str = 0.0,
        refractive_index: float = 1.0,
    ) -> None: ...
    def get_base_color(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """The base colour."""
    def get_diffuse(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """Serves where there is no base colour."""
    def get_emission(self) -> numpy.typing.NDArray[numpy.float32]:
        """Nits."""
    def get_metallic(self) -> float:
        """From dielectric to metal."""
    def get_name(self) -> str:
        """For people."""
    def get_refractive_index(self) -> float:
        """1 or less means unset."""
    def get_roughness(self) -> float | None:
        """Perceptual roughness."""
    def get_shininess(self) -> float:
        """The Blinn-Phong exponent. Serves where there is no roughness."""
    def set_base_color(self, base_color: numpy.typing.ArrayLike | str | None) -> typing_extensions.Self:
        """The base colour."""
    def set_diffuse(self, diffuse: numpy.typing.ArrayLike | str | None) -> typing_extensions.Self:
        """Serves where there is no base colour."""
    def set_emission(self, emission: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """Nits."""
    def set_metallic(self, metallic: float) -> typing_extensions.Self:
        """From dielectric to metal."""
    def set_name(self, name: str) -> typing_extensions.Self:
        """For people."""
    def set_refractive_index(self, refractive_index: float) -> typing_extensions.Self:
        """1 or less means unset."""
    def set_roughness(self, roughness: float | None) -> typing_extensions.Self:
        """Perceptual roughness."""
    def set_shininess(self, shininess: float) -> typing_extensions.Self:
        """The Blinn-Phong exponent. Serves where there is no roughness."""
    @property
    def base_color(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """The base colour."""
    @base_color.setter
    def base_color(self, arg1: numpy.typing.ArrayLike | str | None) -> None: ...
    @property
    def diffuse(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """Serves where there is no base colour."""
    @diffuse.setter
    def diffuse(self, arg1: numpy.typing.ArrayLike | str | None) -> None: ...
    @property
    def emission(self) -> numpy.typing.NDArray[numpy.float32]:
        """Nits."""
    @emission.setter
    def emission(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def metallic(self) -> float:
        """From dielectric to metal."""
    @metallic.setter
    def metallic(self, arg1: float) -> None: ...
    @property
    def name(self) -> str:
        """For people."""
    @name.setter
    def name(self, arg1: str) -> None: ...
    @property
    def refractive_index(self) -> float:
        """1 or less means unset."""
    @refractive_index.setter
    def refractive_index(self, arg1: float) -> None: ...
    @property
    def roughness(self) -> float | None:
        """Perceptual roughness."""
    @roughness.setter
    def roughness(self, arg1: float | None) -> None: ...
    @property
    def shininess(self) -> float:
        """The Blinn-Phong exponent. Serves where there is no roughness."""
    @shininess.setter
    def shininess(self, arg1: float) -> None: ...

class Mesh(metaclass=_Bound):
    """Geometry that any number of nodes may draw. Its arrays read back as read-only ones."""
    @staticmethod
    def box(size: numpy.typing.ArrayLike = 1.0) -> Mesh:
        """A box around the origin, of one size or three."""
    @staticmethod
    def capsule(radius: float = 0.25, height: float = 1.0, segments: int = 32) -> Mesh:
        """Along Y. `height` includes the two round ends."""
    @staticmethod
    def cone(radius: float = 0.5, height: float = 1.0, segments: int = 32) -> Mesh:
        """With its tip toward +Y."""
    @staticmethod
    def cylinder(radius: float = 0.5, height: float = 1.0, segments: int = 32) -> Mesh:
        """Along Y, with both caps."""
    @staticmethod
    def plane(size: numpy.typing.ArrayLike = 1.0, segments: int = 1) -> Mesh:
        """In XZ, facing +Y, with `segments` squares along each side."""
    @staticmethod
    def sphere(radius: float = 0.5, segments: int = 32, rings: int = 0) -> Mesh:
        """`segments` go around, and `rings` from pole to pole; 0 rings means half as many as segments."""
    @staticmethod
    def torus(radius: float = 0.5, tube_radius: float = 0.2, segments: int = 32) -> Mesh:
        """Around Y. `radius` reaches the middle of the tube."""
    def __copy__(self) -> typing_extensions.Self:
        """An independent mesh with the same arrays."""
    def __init__(
        self,
        positions: numpy.typing.ArrayLike,
        indices: numpy.typing.ArrayLike | None = None,
        *,
        normals: numpy.typing.ArrayLike | None = None,
        uvs: numpy.typing.ArrayLike | collections.abc.Mapping[str, numpy.typing.ArrayLike] | None = None,
        colors: numpy.typing.ArrayLike | None = None,
        tangents: numpy.typing.ArrayLike | None = None,
        mode: PrimitiveMode | str = "triangles",
        color_space: ColorSpace | str = "linear",
    ) -> None:
        """
        Front faces wind anticlockwise. Without normals, triangles are shaded flat.

        `uvs` is one set, a list of sets, or a dict of named sets. `colors` are uint8, uint16 or float. Give `color_space='srgb'` for those of a colour map or a photograph.
        """
    def update(
        self,
        positions: numpy.typing.ArrayLike | None = None,
        indices: numpy.typing.ArrayLike | None = None,
        *,
        normals: numpy.typing.ArrayLike | None = None,
        uvs: numpy.typing.ArrayLike | collections.abc.Mapping[str, numpy.typing.ArrayLike] | None = None,
        colors: numpy.typing.ArrayLike | None = None,
        tangents: numpy.typing.ArrayLike | None = None,
        color_space: ColorSpace | str = "linear",
    ) -> typing_extensions.Self:
        """Replaces the arrays that are given. Only those are uploaded again."""
    def with_flat_normals(self) -> Mesh:
        """A new mesh in which each triangle has its own vertices and normal."""
    def with_smooth_normals(self) -> Mesh:
        """A new mesh whose normals are averaged over all faces that meet at a position."""
    def with_tangents(self, uv_set: int = 0) -> Mesh:
        """A new mesh with MikkTSpace's tangents. Vertices on a mirror seam are split."""
    @property
    def _extras_text(self) -> str:
        """`extras` as JSON."""
    @_extras_text.setter
    def _extras_text(self, arg1: str) -> None: ...
    @property
    def colors(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """(N, 4), linear."""
    @property
    def extras(self) -> dict[str, typing.Any]:
        """Your own data, as glTF's `extras`: anything that JSON can hold. Edit it in place, or replace it."""
    @extras.setter
    def extras(self, arg1: dict[str, typing.Any]) -> None: ...
    @property
    def indices(self) -> numpy.typing.NDArray[numpy.uint32] | None:
        """(M, 3) for triangles, (M, 2) for lines, and else flat. It is None if the mesh has no indices."""
    @property
    def mode(self) -> PrimitiveMode:
        """How the vertices join up."""
    @property
    def normals(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """(N, 3)."""
    @property
    def positions(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N, 3)."""
    @property
    def tangents(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """(N, 4), as in glTF."""
    @property
    def uv_sets(self) -> list[numpy.typing.NDArray[numpy.float32]]:
        """Every UV set."""
    @property
    def uvs(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """(N, 2): the first UV set."""

class Method(enum.IntEnum):
    """How the first surface in each pixel is found. The picture is the same either way."""

    AUTO = 0
    RASTER = 1
    RAYS = 2

class Node(metaclass=_Bound):
    """A place in the scene graph, which may draw one mesh."""
    def __copy__(self) -> typing_extensions.Self:
        """Copies the subtree, and shares its meshes, materials and textures."""
    def __init__(
        self,
        name: str = "",
        *,
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> None: ...
    def add(self, child: _NodeT) -> _NodeT:
        """Returns the child. Raises if it has a parent already, or is an ancestor of this node."""
    def add_effect(self, effect: Effect, /, **parameters: typing.Any) -> typing_extensions.Self:
        """Gives the subtree an effect, after those that it has. Keywords override its parameters, also where it has the effect already."""
    def bounds(self) -> numpy.typing.NDArray[numpy.float32] | None:
        """The lowest and highest corner, in the world, of the visible and posed vertices, or None."""
    def clear_attrib(self, cls: type[RenderAttrib]) -> typing_extensions.Self:
        """Takes the node's own attribute of that class away."""
    def clear_override(self) -> typing_extensions.Self:
        """Undoes `override_material`."""
    def detach(self) -> typing_extensions.Self:
        """Takes this node from its parent, if it has one."""
    def find(self, name: str) -> Node:
        """The first node with that name, else the first that matches it as a glob. Raises KeyError."""
    def find_all(self, glob: str) -> list[Node]:
        """Every node whose name matches."""
    def get_attrib(self, cls: type[_AttribT]) -> _AttribT | None:
        """The node's own attribute of that class, or None."""
    def get_casts_shadow(self) -> bool:
        """False holds for the whole subtree."""
    def get_label(self) -> int | None:
        """Your 32-bit number for segmentation. With None, the nearest ancestor's serves, else 0."""
    def get_material(self) -> PbrMaterial | None:
        """The node's own material. Unless the node has set them, culling and blending follow it."""
    def get_matrix(self) -> numpy.typing.NDArray[numpy.float32]:
        """To the parent's space, for column vectors. It keeps shear."""
    def get_mesh(self) -> Mesh | None:
        """What it draws."""
    def get_morph_weights(self) -> numpy.typing.NDArray[numpy.float32]:
        """One for each of the mesh's morph targets. Missing ones are 0."""
    def get_name(self) -> str:
        """What `find` looks for."""
    def get_position(self) -> numpy.typing.NDArray[numpy.float64]:
        """Metres, in the parent's space. They are kept as doubles."""
    def get_rotation(self) -> numpy.typing.NDArray[numpy.float32]:
        """A quaternion (x, y, z, w)."""
    def get_scale(self) -> numpy.typing.NDArray[numpy.float32]:
        """Three numbers, or one for all."""
    def get_state(self) -> RenderState:
        """The node's own attributes."""
    def get_texture(self, stage: TextureStage | StageMode | str = "modulate") -> Texture | None:
        """The node's own texture for that mode, or None."""
    def get_visible(self) -> bool:
        """False hides the whole subtree."""
    def look_at(
        self, target: numpy.typing.ArrayLike, up: numpy.typing.ArrayLike = (0, 1, 0)
    ) -> typing_extensions.Self:
        """Points -Z at a place in the world."""
    def override_material(
        self, material: PbrMaterial, keep_textures: bool = False, keep_shape: bool = False
    ) -> typing_extensions.Self:
        """
        Repaints the whole subtree until `clear_override()`.

        With `keep_shape`, each surface keeps its alpha, cut-outs and sidedness, so ids and depth stay as they were.
        """
    def remove_effect(self, effect: Effect) -> typing_extensions.Self:
        """Takes one of the node's own effects away."""
    def reset_effect(self, effect: Effect, *arguments: object) -> typing_extensions.Self:
        """Makes the node follow the effect again in the named parameters, or with no names in all."""
    def set_attrib(self, attrib: RenderAttrib, priority: int = 0) -> typing_extensions.Self:
        """A child's attribute replaces its ancestor's, unless that has the higher priority."""
    def set_casts_shadow(self, casts_shadow: bool) -> typing_extensions.Self:
        """False holds for the whole subtree."""
    def set_euler(self, yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> typing_extensions.Self:
        """Turns about Y, then the new X, then the new Z, in degrees."""
    def set_label(self, label: int | None) -> typing_extensions.Self:
        """Your 32-bit number for segmentation. With None, the nearest ancestor's serves, else 0."""
    def set_material(self, material: PbrMaterial | None, priority: int = 0) -> typing_extensions.Self:
        """The node's own material. Unless the node has set them, culling and blending follow it."""
    def set_matrix(self, matrix: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """To the parent's space, for column vectors. It keeps shear."""
    def set_mesh(self, mesh: Mesh | None) -> typing_extensions.Self:
        """What it draws."""
    def set_morph_weights(self, morph_weights: collections.abc.Sequence[float]) -> typing_extensions.Self:
        """One for each of the mesh's morph targets. Missing ones are 0."""
    def set_name(self, name: str) -> typing_extensions.Self:
        """What `find` looks for."""
    def set_position(self, position: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """Metres, in the parent's space. They are kept as doubles."""
    def set_rotation(self, rotation: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """A quaternion (x, y, z, w)."""
    def set_scale(self, scale: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """Three numbers, or one for all."""
    def set_state(self, state: RenderState) -> typing_extensions.Self:
        """The node's own attributes."""
    def set_texture(
        self, stage: TextureStage | StageMode | str, texture: Texture | None, priority: int = 0
    ) -> typing_extensions.Self:
        """Gives the subtree a map for a stage or a mode, such as 'modulate'. None takes it away."""
    def set_uv_transform(
        self,
        stage: TextureStage | StageMode | str | None = None,
        *,
        scale: numpy.typing.ArrayLike = 1.0,
        rotation: float = 0.0,
        pivot: numpy.typing.ArrayLike = (0, 0),
        offset: numpy.typing.ArrayLike = (0, 0),
    ) -> typing_extensions.Self:
        """Scales the UVs, rotates them about the pivot, and offsets them. None means every stage."""
    def set_visible(self, visible: bool) -> typing_extensions.Self:
        """False hides the whole subtree."""
    def walk(self) -> list[Node]:
        """This node and all below it, parents first."""
    @property
    def _extras_text(self) -> str:
        """`extras` as JSON."""
    @_extras_text.setter
    def _extras_text(self, arg1: str) -> None: ...
    @property
    def casts_shadow(self) -> bool:
        """False holds for the whole subtree."""
    @casts_shadow.setter
    def casts_shadow(self, arg1: bool) -> None: ...
    @property
    def children(self) -> list[Node]:
        """A new list."""
    @property
    def extras(self) -> dict[str, typing.Any]:
        """Your own data, as glTF's `extras`: anything that JSON can hold. Edit it in place, or replace it."""
    @extras.setter
    def extras(self, arg1: dict[str, typing.Any]) -> None: ...
    @property
    def id(self) -> int:
        """Unique, and never 0."""
    @property
    def label(self) -> int | None:
        """Your 32-bit number for segmentation. With None, the nearest ancestor's serves, else 0."""
    @label.setter
    def label(self, arg1: int | None) -> None: ...
    @property
    def material(self) -> PbrMaterial | None:
        """The node's own material. Unless the node has set them, culling and blending follow it."""
    @material.setter
    def material(self, arg1: PbrMaterial | None) -> None: ...
    @property
    def matrix(self) -> numpy.typing.NDArray[numpy.float32]:
        """To the parent's space, for column vectors. It keeps shear."""
    @matrix.setter
    def matrix(self, arg1: numpy.typing.ArrayLike) -> None: ...
    @property
    def mesh(self) -> Mesh | None:
        """What it draws."""
    @mesh.setter
    def mesh(self, arg1: Mesh | None) -> None: ...
    @property
    def morph_weights(self) -> numpy.typing.NDArray[numpy.float32]:
        """One for each of the mesh's morph targets. Missing ones are 0."""
    @morph_weights.setter
    def morph_weights(self, arg1: collections.abc.Sequence[float]) -> None: ...
    @property
    def name(self) -> str:
        """What `find` looks for."""
    @name.setter
    def name(self, arg1: str) -> None: ...
    @property
    def net_state(self) -> RenderState:
        """The state with all that it inherits."""
    @property
    def parent(self) -> Node | None:
        """A node does not keep its parent alive."""
    @property
    def position(self) -> numpy.typing.NDArray[numpy.float64]:
        """Metres, in the parent's space. They are kept as doubles."""
    @position.setter
    def position(self, arg1: numpy.typing.ArrayLike) -> None: ...
    @property
    def rotation(self) -> numpy.typing.NDArray[numpy.float32]:
        """A quaternion (x, y, z, w)."""
    @rotation.setter
    def rotation(self, arg1: numpy.typing.ArrayLike) -> None: ...
    @property
    def scale(self) -> numpy.typing.NDArray[numpy.float32]:
        """Three numbers, or one for all."""
    @scale.setter
    def scale(self, arg1: numpy.typing.ArrayLike) -> None: ...
    @property
    def state(self) -> RenderState:
        """The node's own attributes."""
    @state.setter
    def state(self, arg1: RenderState) -> None: ...
    @property
    def visible(self) -> bool:
        """False hides the whole subtree."""
    @visible.setter
    def visible(self, arg1: bool) -> None: ...
    @property
    def world_matrix(self) -> numpy.typing.NDArray[numpy.float32]:
        """To the world, for column vectors."""

class Camera(Node):
    """A node that looks down its -Z. It need not be in the scene, and its scale is ignored."""
    @staticmethod
    def equirectangular(
        *,
        name: str = "",
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> Camera:
        """Sees all directions, with -Z in the middle of the picture. Its default size is 1024x512."""
    @staticmethod
    def from_opencv(
        K: numpy.typing.ArrayLike,
        size: int | collections.abc.Sequence[int],
        world_to_camera: numpy.typing.ArrayLike | None = None,
        distortion: numpy.typing.ArrayLike | None = None,
        fisheye: bool = False,
        *,
        name: str = "",
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> Camera:
        """
        OpenCV's axes are x right, y down and z forward, and the top left pixel's centre is (0, 0).

        `world_to_camera` is 3x4 or 4x4. Without it the camera stays at the origin, and looks down -Z with +Y up, like any other. `distortion` holds the coefficients of `cv2.projectPoints`, or with `fisheye` those of `cv2.fisheye`.
        """
    @staticmethod
    def orthographic(
        height: float,
        near: float | None = None,
        far: float | None = None,
        *,
        name: str = "",
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> Camera:
        """`height` is that of the picture, in metres. A plane that is None fits the scene in each frame."""
    @staticmethod
    def perspective(
        fov_y: float = 45.0,
        near: float | None = None,
        far: float | None = None,
        *,
        name: str = "",
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> Camera:
        """`fov_y` is vertical, in degrees. A plane that is None fits the scene in each frame."""
    def frame(
        self, node: Node, *, size: int | collections.abc.Sequence[int] | None = None, margin: float = 0.05
    ) -> typing_extensions.Self:
        """Moves, without turning, until the node fills a picture of that size but for a margin on each side."""
    def get_aperture(self) -> float:
        """The lens's diameter in metres, for depth of field at the best quality. At 0, all is sharp."""
    def get_far(self) -> float | None:
        """Metres along the axis, or None to fit the scene."""
    def get_focus_distance(self) -> float:
        """Metres along the axis to what is sharp."""
    def get_fov_y(self) -> float:
        """Vertical, in degrees, if uncalibrated. A file's camera widens it in a narrow picture."""
    def get_height(self) -> float:
        """Of an orthographic picture, in metres. A file's camera raises it in a narrow picture."""
    def get_near(self) -> float | None:
        """Metres along the axis, or None to fit the scene."""
    def intrinsics(
        self, size: int | collections.abc.Sequence[int] | None = None
    ) -> numpy.typing.NDArray[numpy.float32]:
        """OpenCV's camera matrix for a picture of that size."""
    def opencv_extrinsics(self) -> numpy.typing.NDArray[numpy.float32]:
        """OpenCV's 4x4 matrix from the world to the camera."""
    def orbit(
        self, target: numpy.typing.ArrayLike, azimuth: float, elevation: float, distance: float
    ) -> typing_extensions.Self:
        """Looks at `target` from `distance` metres. The azimuth turns from +Z toward +X."""
    def project(
        self, points: numpy.typing.ArrayLike, size: int | collections.abc.Sequence[int] | None = None
    ) -> numpy.typing.NDArray[numpy.float64]:
        """
        From (N, 3) in the world to (N, 2) pixels, with the top left pixel's centre at (0, 0).

        They may lie outside the picture. A point behind the camera, or past the rim of its lens, gives NaN.
        """
    def projection_matrix(
        self, size: int | collections.abc.Sequence[int] | None = None
    ) -> numpy.typing.NDArray[numpy.float32]:
        """OpenGL's, with depth from -1 to 1."""
    def set_aperture(self, aperture: float) -> typing_extensions.Self:
        """The lens's diameter in metres, for depth of field at the best quality. At 0, all is sharp."""
    def set_far(self, far: float | None) -> typing_extensions.Self:
        """Metres along the axis, or None to fit the scene."""
    def set_focus_distance(self, focus_distance: float) -> typing_extensions.Self:
        """Metres along the axis to what is sharp."""
    def set_fov_y(self, fov_y: float) -> typing_extensions.Self:
        """Vertical, in degrees, if uncalibrated. A file's camera widens it in a narrow picture."""
    def set_height(self, height: float) -> typing_extensions.Self:
        """Of an orthographic picture, in metres. A file's camera raises it in a narrow picture."""
    def set_near(self, near: float | None) -> typing_extensions.Self:
        """Metres along the axis, or None to fit the scene."""
    @property
    def aperture(self) -> float:
        """The lens's diameter in metres, for depth of field at the best quality. At 0, all is sharp."""
    @aperture.setter
    def aperture(self, arg1: float) -> None: ...
    @property
    def distortion(self) -> numpy.typing.NDArray[numpy.float32]:
        """OpenCV's coefficients. A pinhole has none."""
    @property
    def far(self) -> float | None:
        """Metres along the axis, or None to fit the scene."""
    @far.setter
    def far(self, arg1: float | None) -> None: ...
    @property
    def focus_distance(self) -> float:
        """Metres along the axis to what is sharp."""
    @focus_distance.setter
    def focus_distance(self, arg1: float) -> None: ...
    @property
    def fov_y(self) -> float:
        """Vertical, in degrees, if uncalibrated. A file's camera widens it in a narrow picture."""
    @fov_y.setter
    def fov_y(self, arg1: float) -> None: ...
    @property
    def height(self) -> float:
        """Of an orthographic picture, in metres. A file's camera raises it in a narrow picture."""
    @height.setter
    def height(self, arg1: float) -> None: ...
    @property
    def lens_model(self) -> LensModel:
        """How it bends its rays."""
    @property
    def near(self) -> float | None:
        """Metres along the axis, or None to fit the scene."""
    @near.setter
    def near(self, arg1: float | None) -> None: ...
    @property
    def projection(self) -> Projection:
        """Perspective or orthographic."""

class Light(Node):
    """A node that shines down its -Z. Its `casts_shadow` concerns this light alone."""
    def get_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Multiplies the intensity."""
    def get_intensity(self) -> float:
        """Lux for a directional light, candela for the others."""
    def set_color(self, color: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """Multiplies the intensity."""
    def set_intensity(self, intensity: float) -> typing_extensions.Self:
        """Lux for a directional light, candela for the others."""
    @property
    def color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Multiplies the intensity."""
    @color.setter
    def color(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def intensity(self) -> float:
        """Lux for a directional light, candela for the others."""
    @intensity.setter
    def intensity(self, arg1: float) -> None: ...

class DirectionalLight(Light):
    """Parallel light, as from the sun, in lux."""
    def __init__(
        self,
        name: str = "",
        *,
        color: numpy.typing.ArrayLike | str = 1.0,
        intensity: float = 1.0,
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> None: ...

class Model(Node):
    """
    A scene of a model file.

    Each of the file's nodes is a node below this one. Each primitive, camera and light is a leaf below that, and only leaves carry materials and maps.
    """
    def _repr_png_(self) -> bytes: ...
    def blend(
        self, animations: collections.abc.Sequence[tuple[int | str | Animation, float, float]]
    ) -> typing_extensions.Self:
        """
        As `pose`, with the weighted mean of several poses. Each is (animation, time, weight).

        What the weights leave of 1 goes to the rest pose, and weights that sum to more are scaled down.
        """
    def pose(self, animation: int | str | Animation | None, time: float = 0.0) -> typing_extensions.Self:
        """
        Sets what an animation drives to its value at `time` seconds.

        It first puts back what the last pose drove. None does only that. Outside its keys an animation holds still.
        """
    def set_variant(self, name: int | str | None) -> typing_extensions.Self:
        """Shows one of `variants`, or with None the file's default materials."""
    @property
    def animations(self) -> list[Animation]:
        """In the file's order."""
    @property
    def cameras(self) -> list[Camera]:
        """In the file's order."""
    @property
    def lights(self) -> list[Light]:
        """In the file's order."""
    @property
    def materials(self) -> list[PbrMaterial]:
        """In the file's order. They are live."""
    @property
    def variants(self) -> list[str]:
        """The names of its material variants."""
    @property
    def warnings(self) -> list[str]:
        """What the load repaired or skipped."""

class NodeGroup(metaclass=_Bound):
    """Reads and writes the local transforms of many nodes in one call."""
    def __init__(self, nodes: collections.abc.Sequence[Node]) -> None: ...
    def __len__(self) -> int: ...
    def get_matrices(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N, 4, 4)."""
    def get_positions(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N, 3)."""
    def set_matrices(self, matrices: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """(N, 4, 4)."""
    def set_positions(self, positions: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """(N, 3)."""
    @property
    def matrices(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N, 4, 4)."""
    @matrices.setter
    def matrices(self, arg1: numpy.typing.ArrayLike) -> None: ...
    @property
    def nodes(self) -> list[Node]:
        """A new list."""
    @property
    def positions(self) -> numpy.typing.NDArray[numpy.float32]:
        """(N, 3)."""
    @positions.setter
    def positions(self, arg1: numpy.typing.ArrayLike) -> None: ...

class OnShaderError(enum.IntEnum):
    """With FALLBACK, effects that do not compile are left out, with one warning."""

    RAISE = 0
    FALLBACK = 1

class Output(enum.IntEnum):
    """One of the pictures that a render can give."""

    COLOR = 0
    RADIANCE = 1
    DEPTH = 2
    POSITION = 3
    NORMAL = 4
    GEOMETRIC_NORMAL = 5
    ID = 6
    LABEL = 7
    TRIANGLE = 8
    BASE_COLOR = 9
    DIFFUSE = 10
    SPECULAR = 11
    EMISSION = 12
    TANGENT_NORMAL = 13
    METALLIC = 14
    ROUGHNESS = 15
    OCCLUSION = 16
    UV = 17
    DISTANCE = 18
    CAMERA_NORMAL = 19
    FLOW = 20
    FLOW_VISIBLE = 21

class PbrMaterial(metaclass=_Bound):
    """
    How a face is shaded: what a glTF material can say, less its maps, which belong to nodes.

    Every number is live: the next frame shows it, and nothing is compiled.
    """

    AM_blend: typing.ClassVar[AlphaMode]
    AM_mask: typing.ClassVar[AlphaMode]
    AM_opaque: typing.ClassVar[AlphaMode]
    SM_standard: typing.ClassVar[ShadingModel]
    SM_unlit: typing.ClassVar[ShadingModel]
    @staticmethod
    def from_material(material: Material) -> PbrMaterial:
        """Converts a classic material."""
    @staticmethod
    def get_class_type() -> type:
        """This class."""
    def __copy__(self) -> typing_extensions.Self:
        """An independent copy, lobes included."""
    @typing.overload
    def __init__(self, name: str = "", **parameters: typing.Any) -> None:
        """Each property is a keyword."""
    @typing.overload
    def __init__(self, other: PbrMaterial, **parameters: typing.Any) -> None:
        """A copy, with any keywords changed."""
    def _repr_png_(self) -> bytes: ...
    def assign(self, other: PbrMaterial) -> typing_extensions.Self:
        """Takes the other's name and values, with copies of its lobes."""
    def compare_values(self, other: PbrMaterial) -> bool:
        """Whether everything but the name is equal."""
    def get_alpha_cutoff(self) -> float:
        """In mask mode, a lower alpha is not drawn."""
    def get_alpha_mode(self) -> AlphaMode:
        """What alpha means. It re-specialises the shader."""
    def get_anisotropy(self) -> Anisotropy | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def get_base_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Multiplies the base colour map and the vertex colour."""
    def get_clearcoat(self) -> Clearcoat | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def get_diffuse_transmission(self) -> DiffuseTransmission | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def get_double_sided(self) -> bool:
        """Back faces are lit from their own side. It re-specialises the shader."""
    def get_emission(self) -> numpy.typing.NDArray[numpy.float32]:
        """`emissive` times `emissive_strength`, in nits."""
    def get_emission_luminance(self) -> float:
        """The luminance of the emission, in nits."""
    def get_emissive(self) -> numpy.typing.NDArray[numpy.float32]:
        """Times emissive_strength, the emission in nits."""
    def get_emissive_strength(self) -> float:
        """Times emissive, the emission in nits."""
    def get_f0_dielectric(self) -> numpy.typing.NDArray[numpy.float32]:
        """A dielectric's reflectance head on, as the shader has it."""
    def get_ior(self) -> float:
        """The index of refraction: 1 or more, or glTF's special 0."""
    def get_iridescence(self) -> Iridescence | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def get_metallic(self) -> float:
        """From dielectric to metal. It multiplies the map's B."""
    def get_name(self) -> str:
        """For people."""
    def get_normal_scale(self) -> float:
        """Scales the normal map's X and Y."""
    def get_occlusion_strength(self) -> float:
        """How much of the occlusion map applies."""
    def get_roughness(self) -> float:
        """Perceptual roughness. It multiplies the map's G."""
    def get_shading_model(self) -> ShadingModel:
        """Lit or unlit. It re-specialises the shader."""
    def get_sheen(self) -> Sheen | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def get_specular_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Tints a dielectric's reflection head on."""
    def get_specular_factor(self) -> float:
        """Scales a dielectric's reflection. 0 leaves pure diffuse."""
    def get_specular_glossiness(self) -> SpecularGlossiness | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def get_transmission(self) -> Transmission | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def get_volume(self) -> Volume | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def output(self) -> str:
        """One line, with what differs from the defaults."""
    def set_alpha_cutoff(self, alpha_cutoff: float) -> typing_extensions.Self:
        """In mask mode, a lower alpha is not drawn."""
    def set_alpha_mode(self, alpha_mode: AlphaMode | str) -> typing_extensions.Self:
        """What alpha means. It re-specialises the shader."""
    def set_anisotropy(self, anisotropy: Anisotropy | None) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def set_base_color(self, base_color: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """Multiplies the base colour map and the vertex colour."""
    def set_clearcoat(self, clearcoat: Clearcoat | None) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def set_diffuse_transmission(
        self, diffuse_transmission: DiffuseTransmission | None
    ) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def set_double_sided(self, double_sided: bool) -> typing_extensions.Self:
        """Back faces are lit from their own side. It re-specialises the shader."""
    def set_emission_luminance(
        self, color: numpy.typing.ArrayLike | str, nits: float
    ) -> typing_extensions.Self:
        """Scales the colour to a luminance of 1 and makes `nits` the strength. Black emits nothing."""
    def set_emissive(self, emissive: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """Times emissive_strength, the emission in nits."""
    def set_emissive_strength(self, emissive_strength: float) -> typing_extensions.Self:
        """Times emissive, the emission in nits."""
    def set_ior(self, ior: float) -> typing_extensions.Self:
        """The index of refraction: 1 or more, or glTF's special 0."""
    def set_iridescence(self, iridescence: Iridescence | None) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def set_metallic(self, metallic: float) -> typing_extensions.Self:
        """From dielectric to metal. It multiplies the map's B."""
    def set_name(self, name: str) -> typing_extensions.Self:
        """For people."""
    def set_normal_scale(self, normal_scale: float) -> typing_extensions.Self:
        """Scales the normal map's X and Y."""
    def set_occlusion_strength(self, occlusion_strength: float) -> typing_extensions.Self:
        """How much of the occlusion map applies."""
    def set_roughness(self, roughness: float) -> typing_extensions.Self:
        """Perceptual roughness. It multiplies the map's G."""
    def set_shading_model(self, shading_model: ShadingModel | str) -> typing_extensions.Self:
        """Lit or unlit. It re-specialises the shader."""
    def set_sheen(self, sheen: Sheen | None) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def set_specular_color(self, specular_color: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """Tints a dielectric's reflection head on."""
    def set_specular_factor(self, specular_factor: float) -> typing_extensions.Self:
        """Scales a dielectric's reflection. 0 leaves pure diffuse."""
    def set_specular_glossiness(
        self, specular_glossiness: SpecularGlossiness | None
    ) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def set_transmission(self, transmission: Transmission | None) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def set_volume(self, volume: Volume | None) -> typing_extensions.Self:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    def write(self) -> str:
        """Every parameter, a line each."""
    @property
    def _extras_text(self) -> str:
        """`extras` as JSON."""
    @_extras_text.setter
    def _extras_text(self, arg1: str) -> None: ...
    @property
    def alpha_cutoff(self) -> float:
        """In mask mode, a lower alpha is not drawn."""
    @alpha_cutoff.setter
    def alpha_cutoff(self, arg1: float) -> None: ...
    @property
    def alpha_mode(self) -> AlphaMode:
        """What alpha means. It re-specialises the shader."""
    @alpha_mode.setter
    def alpha_mode(self, arg1: AlphaMode | str) -> None: ...
    @property
    def anisotropy(self) -> Anisotropy | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @anisotropy.setter
    def anisotropy(self, arg1: Anisotropy | None) -> None: ...
    @property
    def base_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Multiplies the base colour map and the vertex colour."""
    @base_color.setter
    def base_color(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def clearcoat(self) -> Clearcoat | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @clearcoat.setter
    def clearcoat(self, arg1: Clearcoat | None) -> None: ...
    @property
    def diffuse_transmission(self) -> DiffuseTransmission | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @diffuse_transmission.setter
    def diffuse_transmission(self, arg1: DiffuseTransmission | None) -> None: ...
    @property
    def double_sided(self) -> bool:
        """Back faces are lit from their own side. It re-specialises the shader."""
    @double_sided.setter
    def double_sided(self, arg1: bool) -> None: ...
    @property
    def emissive(self) -> numpy.typing.NDArray[numpy.float32]:
        """Times emissive_strength, the emission in nits."""
    @emissive.setter
    def emissive(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def emissive_strength(self) -> float:
        """Times emissive, the emission in nits."""
    @emissive_strength.setter
    def emissive_strength(self, arg1: float) -> None: ...
    @property
    def extras(self) -> dict[str, typing.Any]:
        """Your own data, as glTF's `extras`: anything that JSON can hold. Edit it in place, or replace it."""
    @extras.setter
    def extras(self, arg1: dict[str, typing.Any]) -> None: ...
    @property
    def ior(self) -> float:
        """The index of refraction: 1 or more, or glTF's special 0."""
    @ior.setter
    def ior(self, arg1: float) -> None: ...
    @property
    def iridescence(self) -> Iridescence | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @iridescence.setter
    def iridescence(self, arg1: Iridescence | None) -> None: ...
    @property
    def metallic(self) -> float:
        """From dielectric to metal. It multiplies the map's B."""
    @metallic.setter
    def metallic(self, arg1: float) -> None: ...
    @property
    def name(self) -> str:
        """For people."""
    @name.setter
    def name(self, arg1: str) -> None: ...
    @property
    def normal_scale(self) -> float:
        """Scales the normal map's X and Y."""
    @normal_scale.setter
    def normal_scale(self, arg1: float) -> None: ...
    @property
    def occlusion_strength(self) -> float:
        """How much of the occlusion map applies."""
    @occlusion_strength.setter
    def occlusion_strength(self, arg1: float) -> None: ...
    @property
    def roughness(self) -> float:
        """Perceptual roughness. It multiplies the map's G."""
    @roughness.setter
    def roughness(self, arg1: float) -> None: ...
    @property
    def shading_model(self) -> ShadingModel:
        """Lit or unlit. It re-specialises the shader."""
    @shading_model.setter
    def shading_model(self, arg1: ShadingModel | str) -> None: ...
    @property
    def sheen(self) -> Sheen | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @sheen.setter
    def sheen(self, arg1: Sheen | None) -> None: ...
    @property
    def specular_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Tints a dielectric's reflection head on."""
    @specular_color.setter
    def specular_color(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def specular_factor(self) -> float:
        """Scales a dielectric's reflection. 0 leaves pure diffuse."""
    @specular_factor.setter
    def specular_factor(self, arg1: float) -> None: ...
    @property
    def specular_glossiness(self) -> SpecularGlossiness | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @specular_glossiness.setter
    def specular_glossiness(self, arg1: SpecularGlossiness | None) -> None: ...
    @property
    def transmission(self) -> Transmission | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @transmission.setter
    def transmission(self, arg1: Transmission | None) -> None: ...
    @property
    def volume(self) -> Volume | None:
        """An optional lobe. Giving or taking it re-specialises the shader, and its factors are live."""
    @volume.setter
    def volume(self, arg1: Volume | None) -> None: ...

class PbrShaderGenerator(metaclass=_Bound):
    """Turns the structure of a state into GLSL. It needs no OpenGL context."""
    def __init__(
        self,
        *,
        environment: bool = True,
        directional_lights: bool = False,
        point_lights: bool = False,
        spot_lights: bool = False,
        tone_mapping: ToneMapping | str = "neutral",
    ) -> None:
        """The keywords say which kinds of light the scene has."""
    def generate(self, state: RenderState, mesh: Mesh, skinned: bool = False) -> GeneratedShader:
        """For a node's `net_state` and its mesh."""

class Pick(metaclass=_Bound):
    """The surface at one pixel."""
    @property
    def node(self) -> Node:
        """The node that draws it."""
    @property
    def normal(self) -> numpy.typing.NDArray[numpy.float32]:
        """In the world, with normal maps."""
    @property
    def position(self) -> numpy.typing.NDArray[numpy.float32]:
        """In the world."""
    @property
    def triangle(self) -> int:
        """Its index in the node's mesh."""

class PictureWarning(UserWarning):
    """A picture from `render` is blank or nearly so."""

class PositionalLight(Light):
    """A light that shines from a point."""
    def get_decay(self) -> float:
        """It falls as the distance to this power. Only 2 is physical."""
    def get_range(self) -> float | None:
        """Metres at which it has faded smoothly to nothing, or None."""
    def set_decay(self, decay: float) -> typing_extensions.Self:
        """It falls as the distance to this power. Only 2 is physical."""
    def set_range(self, range: float | None) -> typing_extensions.Self:
        """Metres at which it has faded smoothly to nothing, or None."""
    @property
    def decay(self) -> float:
        """It falls as the distance to this power. Only 2 is physical."""
    @decay.setter
    def decay(self, arg1: float) -> None: ...
    @property
    def range(self) -> float | None:
        """Metres at which it has faded smoothly to nothing, or None."""
    @range.setter
    def range(self, arg1: float | None) -> None: ...

class PointLight(PositionalLight):
    """Light in all directions, in candela."""
    def __init__(
        self,
        name: str = "",
        *,
        color: numpy.typing.ArrayLike | str = 1.0,
        intensity: float = 1.0,
        range: float | None = None,
        decay: float = 2.0,
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> None: ...

class PrimitiveMode(enum.IntEnum):
    """How a mesh's vertices join up."""

    POINTS = 0
    LINES = 1
    LINE_LOOP = 2
    LINE_STRIP = 3
    TRIANGLES = 4
    TRIANGLE_STRIP = 5
    TRIANGLE_FAN = 6

class Projection(enum.IntEnum):
    """A camera's kind."""

    PERSPECTIVE = 0
    ORTHOGRAPHIC = 1

class Quality(enum.IntEnum):
    """FAST has no anti-aliasing, GOOD has four samples in each pixel, and BEST is path traced."""

    FAST = 0
    GOOD = 1
    BEST = 2

class RenderAttrib(metaclass=_Bound):
    """One immutable aspect of how a subtree is drawn."""

class ColorScaleAttrib(RenderAttrib):
    """A tint on the base colour, and an opacity. It multiplies down the graph."""
    def __init__(self, color: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Linear RGBA."""

class CullFaceAttrib(RenderAttrib):
    """Which faces are not drawn. Without this attribute, the back ones."""
    def __init__(self, mode: CullMode | str) -> None: ...
    @property
    def mode(self) -> CullMode:
        """The faces."""

class DepthTestAttrib(RenderAttrib):
    """How a surface's distance must compare with that of what is drawn already."""
    def __init__(self, comparison: DepthTest | str = "less_equal", write: bool = True) -> None: ...
    @property
    def comparison(self) -> DepthTest:
        """The test."""
    @property
    def write(self) -> bool:
        """Whether the surface hides what is drawn later."""

class EffectAttrib(RenderAttrib):
    """Effects in order, ancestors' first, with this node's overrides."""
    def __init__(
        self, effects: collections.abc.Sequence[Effect | tuple[Effect, dict[str, typing.Any]]] = ()
    ) -> None:
        """Each is an effect, or a pair of one and a dict of overrides."""
    @property
    def effects(self) -> list[tuple[Effect, dict[str, typing.Any]]]:
        """Pairs of an effect and its overrides."""

class PbrMaterialAttrib(RenderAttrib):
    """How a material reaches a node. The material stays live."""
    def __init__(self, material: PbrMaterial) -> None: ...
    @property
    def material(self) -> PbrMaterial:
        """The material."""

class RenderModeAttrib(RenderAttrib):
    """Gives points and lines a size on the screen, and draws edges over the faces of meshes."""
    def __init__(
        self,
        point_size: float = 1.0,
        line_width: float = 1.0,
        edges: float | str | None = None,
        edge_color: numpy.typing.ArrayLike | str = 0.0,
    ) -> None: ...
    @property
    def edge_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Linear, with alpha. Edges are not lit."""
    @property
    def edges(self) -> float | str | None:
        """None, 'all', or degrees: the boundaries, and the edges at which the faces turn by more than that."""
    @property
    def line_width(self) -> float:
        """In pixels, for edges too."""
    @property
    def point_size(self) -> float:
        """A point's diameter, in pixels."""

class RenderState(metaclass=_Bound):
    """An immutable set of attributes, at most one of each class."""
    def __init__(self) -> None:
        """An empty one."""
    def compose(self, child: RenderState) -> RenderState:
        """What a node has when it inherits this state and sets `child`."""
    def get_attrib(self, cls: type[_AttribT]) -> _AttribT | None:
        """The attribute of that class, or None."""
    def with_attrib(self, attrib: RenderAttrib, priority: int = 0) -> RenderState:
        """A new state with this attribute in place of any other of its class."""
    def with_effect(self, effect: Effect, /, **parameters: typing.Any) -> RenderState:
        """A new state, as `Node.add_effect` would leave it."""
    def with_material(self, material: PbrMaterial, priority: int = 0) -> RenderState:
        """A new state, as `Node.set_material` would leave it."""
    def with_texture(
        self, stage: TextureStage | StageMode | str, texture: Texture, priority: int = 0
    ) -> RenderState:
        """A new state, as `Node.set_texture` would leave it."""
    def without_attrib(self, cls: type[RenderAttrib]) -> RenderState:
        """A new state that lacks this class of attribute."""
    @property
    def attribs(self) -> list[RenderAttrib]:
        """All of them."""
    @property
    def material(self) -> PbrMaterial | None:
        """Its material, or None."""

class RenderStats(metaclass=_Bound):
    """A renderer's counts at one moment."""
    @property
    def bytes_uploaded(self) -> int:
        """Since the renderer was made."""
    @property
    def draw_calls(self) -> int:
        """That drew meshes, in the last call."""
    @property
    def gpu_bytes(self) -> int:
        """Held now, in buffers and textures."""
    @property
    def passes(self) -> dict[str, float]:
        """The seconds on the device of each pass of the last call, if the renderer has `profile=True`."""
    @property
    def programs_compiled(self) -> int:
        """Since the renderer was made."""
    @property
    def triangles(self) -> int:
        """In the last call."""

class Renderer(metaclass=_Bound):
    """Draws scenes on one device, with no display. It caches what it uploads and compiles."""
    def __enter__(self) -> typing_extensions.Self: ...
    def __exit__(self, *arguments: object) -> None: ...
    def __init__(
        self, device: str = "auto", *, on_shader_error: OnShaderError | str = "raise", profile: bool = False
    ) -> None:
        """'cpu', 'gpu', 'gpu:N' or 'auto', which means the variable BURNISH_DEVICE, else a GPU, else the CPU. With `profile`, `stats.passes` has the time of each pass."""
    def annotate(
        self,
        scene: Scene,
        camera: Camera,
        objects: collections.abc.Sequence[Node],
        size: int | collections.abc.Sequence[int] | None = None,
        label_alpha: float = 0.5,
        time: float = 0.0,
    ) -> list[Annotation]:
        """The masks, boxes and pose of each of `objects`. A node stands for its whole subtree."""
    def cast_rays(
        self,
        scene: Scene,
        origins: numpy.typing.ArrayLike,
        directions: numpy.typing.ArrayLike,
        max_distance: float = ...,
        time: float = 0.0,
    ) -> Hits:
        """
        The first surface along each ray, within `max_distance` metres. Both arrays are (N, 3), in the world.

        A direction may have any length but 0. Rays meet both sides of a triangle, and no point or line.
        """
    def close(self) -> None:
        """Frees everything. Any later call but this one raises."""
    def pick(
        self,
        scene: Scene,
        camera: Camera,
        size: int | collections.abc.Sequence[int],
        pixel: numpy.typing.ArrayLike,
        *,
        time: float = 0.0,
    ) -> Pick | None:
        """What a picture of that size shows at (x, y), or None. The top left pixel's centre is (0, 0)."""
    def prepare(
        self,
        scene: Scene,
        size: int | collections.abc.Sequence[int] | None = None,
        *,
        outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
        quality: Quality | str = "good",
        exposure: float | str | None = None,
        tone_mapping: ToneMapping | str = "neutral",
        passes: int = 32,
        bloom: float = 0.0,
        bounces: int = 32,
        denoise: bool | str = True,
        seed: int = 0,
        method: Method | str = "auto",
        ambient_occlusion: bool | float = False,
        label_alpha: float = 0.5,
        flow_to: Snapshot | None = None,
    ) -> None:
        """Compiles and uploads, ahead of time, what a render with these options needs."""
    def render(
        self,
        scene: Node,
        camera: Camera,
        size: int | collections.abc.Sequence[int] | None = None,
        *,
        time: float = 0.0,
        outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
        quality: Quality | str = "good",
        exposure: float | str | None = None,
        tone_mapping: ToneMapping | str = "neutral",
        passes: int = 32,
        bloom: float = 0.0,
        bounces: int = 32,
        denoise: bool | str = True,
        seed: int = 0,
        method: Method | str = "auto",
        ambient_occlusion: bool | float = False,
        label_alpha: float = 0.5,
        flow_to: Snapshot | None = None,
    ) -> Frame:
        """
        `size` is (width, height) or one number; by default that of a camera from OpenCV, else 512.

        `exposure` is 'auto' or multiplies nits: at 1, the default, one nit is display white before tone mapping. `time` poses nothing.

        The best quality traces `passes` paths for each pixel, each of up to `bounces` bounces. `denoise` is True, False or 'oidn'. The same `seed` gives the same picture on the same device.

        `method` is 'raster' or 'rays', for how the first surface is found; 'auto' takes the quicker.

        A blended surface counts in the AOVs where its alpha is `label_alpha` or more. The outputs `flow` and `flow_visible` need `flow_to`, from `snapshot`.
        """
    def render_batch(
        self,
        scene: Scene | collections.abc.Sequence[Scene],
        camera: Camera | collections.abc.Sequence[Camera],
        size: int | collections.abc.Sequence[int] | None = None,
        *,
        poses: numpy.typing.ArrayLike | None = None,
        to: str = "numpy",
        time: float = 0.0,
        outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
        quality: Quality | str = "good",
        exposure: float | str | None = None,
        tone_mapping: ToneMapping | str = "neutral",
        passes: int = 32,
        bloom: float = 0.0,
        bounces: int = 32,
        denoise: bool | str = True,
        seed: int = 0,
        method: Method | str = "auto",
        ambient_occlusion: bool | float = False,
        label_alpha: float = 0.5,
        flow_to: Snapshot | None = None,
    ) -> typing.Any:
        """
        What N calls of `render` would give, in arrays with a leading N.

        It takes one scene or N, and N cameras or one. One camera may have N `poses`, which are world matrices. With `to='cuda'` the pixels stay on an NVIDIA GPU, for `torch.from_dlpack`.
        """
    def render_to_texture(
        self,
        scene: Scene,
        camera: Camera,
        size: int | collections.abc.Sequence[int] | None = None,
        *,
        texture: Texture | None = None,
        time: float = 0.0,
        outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
        quality: Quality | str = "good",
        exposure: float | str | None = None,
        tone_mapping: ToneMapping | str = "neutral",
        passes: int = 32,
        bloom: float = 0.0,
        bounces: int = 32,
        denoise: bool | str = True,
        seed: int = 0,
        method: Method | str = "auto",
        ambient_occlusion: bool | float = False,
        label_alpha: float = 0.5,
        flow_to: Snapshot | None = None,
    ) -> Texture:
        """
        Draws the colour into `texture`, or a new one, with no read-back, and returns that.

        Only this renderer shows the picture. The texture's own pixels stay as they were.
        """
    def render_worlds(
        self,
        worlds: Worlds,
        cameras: Camera | collections.abc.Sequence[Camera],
        size: int | collections.abc.Sequence[int] | None = None,
        *,
        to: str = "numpy",
        time: float = 0.0,
        outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
        quality: Quality | str = "good",
        exposure: float | str | None = None,
        tone_mapping: ToneMapping | str = "neutral",
        passes: int = 32,
        bloom: float = 0.0,
        bounces: int = 32,
        denoise: bool | str = True,
        seed: int = 0,
        method: Method | str = "auto",
        ambient_occlusion: bool | float = False,
        label_alpha: float = 0.5,
        flow_to: Snapshot | None = None,
    ) -> typing.Any:
        """
        Each world from each camera, in arrays with a leading (worlds, cameras).

        A camera at or below a listed node follows it. `to` is as in `render_batch`.
        """
    def snapshot(self, scene: Scene, camera: Camera, time: float = 0.0) -> Snapshot:
        """Keeps the poses of this moment, for `flow_to`. `time` is the shaders' clock."""
    @property
    def device(self) -> str:
        """As `devices()` names it."""
    @property
    def driver(self) -> str:
        """The chip and the OpenGL version."""
    @property
    def stats(self) -> RenderStats:
        """The counts as they are now."""

class SaveWarning(UserWarning):
    """What glTF cannot hold, and a save left out."""

class Scene(Node):
    """The root of what is rendered. A new one is lit by the studio, on a transparent background."""
    def __init__(
        self,
        name: str = "",
        *,
        environment: Environment | None | types.EllipsisType = ...,
        background: numpy.typing.ArrayLike | str | Texture | None = None,
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> None: ...
    def get_background(self) -> numpy.typing.NDArray[numpy.float32] | str | Texture | None:
        """None for transparent, 'environment', or a colour or a `Texture`, which come out exactly as given."""
    def get_background_blur(self) -> float:
        """From 0 to 1, for an environment that is shown."""
    def get_environment(self) -> Environment | None:
        """The light all around, or None for darkness."""
    def get_shadow_bias(self) -> float:
        """Scales how far a surface is lifted to keep it from shadowing itself."""
    def get_shadow_casters(self) -> Node | None:
        """The one subtree that casts shadows, or None for all."""
    def get_shadow_map_size(self) -> int:
        """Texels a side."""
    def get_shadow_softness(self) -> float:
        """How wide each light is, in degrees, at the best quality."""
    def get_shadow_strength(self) -> float:
        """The share of a light that its shadow takes away."""
    def get_shadows(self) -> bool:
        """False turns all shadows off, the environment's too."""
    def set_background(
        self, background: numpy.typing.ArrayLike | str | Texture | None
    ) -> typing_extensions.Self:
        """None for transparent, 'environment', or a colour or a `Texture`, which come out exactly as given."""
    def set_background_blur(self, background_blur: float) -> typing_extensions.Self:
        """From 0 to 1, for an environment that is shown."""
    def set_environment(self, environment: Environment | None) -> typing_extensions.Self:
        """The light all around, or None for darkness."""
    def set_shadow_bias(self, shadow_bias: float) -> typing_extensions.Self:
        """Scales how far a surface is lifted to keep it from shadowing itself."""
    def set_shadow_casters(self, shadow_casters: Node | None) -> typing_extensions.Self:
        """The one subtree that casts shadows, or None for all."""
    def set_shadow_map_size(self, shadow_map_size: int) -> typing_extensions.Self:
        """Texels a side."""
    def set_shadow_softness(self, shadow_softness: float) -> typing_extensions.Self:
        """How wide each light is, in degrees, at the best quality."""
    def set_shadow_strength(self, shadow_strength: float) -> typing_extensions.Self:
        """The share of a light that its shadow takes away."""
    def set_shadows(self, shadows: bool) -> typing_extensions.Self:
        """False turns all shadows off, the environment's too."""
    @property
    def background(self) -> numpy.typing.NDArray[numpy.float32] | str | Texture | None:
        """None for transparent, 'environment', or a colour or a `Texture`, which come out exactly as given."""
    @background.setter
    def background(self, arg1: numpy.typing.ArrayLike | str | Texture | None) -> None: ...
    @property
    def background_blur(self) -> float:
        """From 0 to 1, for an environment that is shown."""
    @background_blur.setter
    def background_blur(self, arg1: float) -> None: ...
    @property
    def environment(self) -> Environment | None:
        """The light all around, or None for darkness."""
    @environment.setter
    def environment(self, arg1: Environment | None) -> None: ...
    @property
    def shadow_bias(self) -> float:
        """Scales how far a surface is lifted to keep it from shadowing itself."""
    @shadow_bias.setter
    def shadow_bias(self, arg1: float) -> None: ...
    @property
    def shadow_casters(self) -> Node | None:
        """The one subtree that casts shadows, or None for all."""
    @shadow_casters.setter
    def shadow_casters(self, arg1: Node | None) -> None: ...
    @property
    def shadow_map_size(self) -> int:
        """Texels a side."""
    @shadow_map_size.setter
    def shadow_map_size(self, arg1: int) -> None: ...
    @property
    def shadow_softness(self) -> float:
        """How wide each light is, in degrees, at the best quality."""
    @shadow_softness.setter
    def shadow_softness(self, arg1: float) -> None: ...
    @property
    def shadow_strength(self) -> float:
        """The share of a light that its shadow takes away."""
    @shadow_strength.setter
    def shadow_strength(self, arg1: float) -> None: ...
    @property
    def shadows(self) -> bool:
        """False turns all shadows off, the environment's too."""
    @shadows.setter
    def shadows(self, arg1: bool) -> None: ...

class ShaderAttrib(RenderAttrib):
    """A whole vertex and fragment shader. It draws as an unlit surface does, in every pass."""
    def __init__(
        self,
        vertex: str,
        fragment: str,
        uniforms: collections.abc.Mapping[str, typing.Any] | None = None,
        *,
        margin: float = 0.0,
    ) -> None: ...
    @property
    def fragment(self) -> str:
        """Its GLSL."""
    @property
    def uniforms(self) -> EffectParams:
        """By name, and live."""
    @property
    def vertex(self) -> str:
        """Its GLSL."""

class ShaderError(Error):
    """The driver refused a shader."""

class ShaderKey(metaclass=_Bound):
    """All that a generated shader depends on. Equal keys share one program."""
    def __eq__(self, other: typing.Any) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def alpha_mode(self) -> AlphaMode:
        """The material's."""
    @property
    def double_sided(self) -> bool:
        """The material's."""
    @property
    def shading_model(self) -> ShadingModel:
        """The material's."""
    @property
    def stages(self) -> list[StageMode]:
        """The maps that the shader reads."""
    @property
    def transparency(self) -> TransparencyMode:
        """The node's, never AUTO."""

class ShaderWarning(UserWarning):
    """Effects did not compile, and are left out."""

class ShadingModel(enum.IntEnum):
    """UNLIT shows the base colour as it is, neither exposed nor tone mapped."""

    STANDARD = 0
    UNLIT = 1

class ShadowCatcher(Node):
    """A ground that shows only the shadow on it. The best quality traces the environment's shadow. Below that, the red of its mesh's vertex colours says how much of the environment's light arrives."""
    def __init__(
        self,
        size: float = 10.0,
        *,
        name: str = "",
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> None: ...

class Sheen(metaclass=_Bound):
    """The soft rim of cloth."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Black turns it off."""
    def get_roughness(self) -> float:
        """How far the fibres lean. The shader raises it to 0.1."""
    def set_color(self, color: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """Black turns it off."""
    def set_roughness(self, roughness: float) -> typing_extensions.Self:
        """How far the fibres lean. The shader raises it to 0.1."""
    @property
    def color(self) -> numpy.typing.NDArray[numpy.float32]:
        """Black turns it off."""
    @color.setter
    def color(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def roughness(self) -> float:
        """How far the fibres lean. The shader raises it to 0.1."""
    @roughness.setter
    def roughness(self, arg1: float) -> None: ...

class ShellAttrib(RenderAttrib):
    """Draws each mesh a second time, with this state alone, no shadow and no labels."""
    def __init__(self, state: RenderState) -> None: ...
    @property
    def state(self) -> RenderState:
        """The shell's."""

class Snapshot(metaclass=_Bound):
    """The poses of a scene and a camera at one moment, for `flow_to`. Only the renderer that made it can use it."""

class Space(enum.IntEnum):
    """OBJECT moves and turns with the node. Both are in metres."""

    OBJECT = 0
    WORLD = 1

class SpecularGlossiness(metaclass=_Bound):
    """The older workflow. It takes the place of metallic, roughness, ior and the specular factors, and the base colour becomes the diffuse colour."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_glossiness(self) -> float:
        """One minus the roughness. It multiplies the map's A."""
    def get_specular(self) -> numpy.typing.NDArray[numpy.float32]:
        """The reflectance head on. It multiplies the map's RGB."""
    def set_glossiness(self, glossiness: float) -> typing_extensions.Self:
        """One minus the roughness. It multiplies the map's A."""
    def set_specular(self, specular: numpy.typing.ArrayLike | str) -> typing_extensions.Self:
        """The reflectance head on. It multiplies the map's RGB."""
    @property
    def glossiness(self) -> float:
        """One minus the roughness. It multiplies the map's A."""
    @glossiness.setter
    def glossiness(self, arg1: float) -> None: ...
    @property
    def specular(self) -> numpy.typing.NDArray[numpy.float32]:
        """The reflectance head on. It multiplies the map's RGB."""
    @specular.setter
    def specular(self, arg1: numpy.typing.ArrayLike | str) -> None: ...

class SpotLight(PositionalLight):
    """A cone of light, in candela."""
    def __init__(
        self,
        name: str = "",
        *,
        color: numpy.typing.ArrayLike | str = 1.0,
        intensity: float = 1.0,
        range: float | None = None,
        decay: float = 2.0,
        inner_angle: float = 0.0,
        outer_angle: float = 45.0,
        mesh: Mesh | None = None,
        material: PbrMaterial | None = None,
        position: numpy.typing.ArrayLike | None = None,
        rotation: numpy.typing.ArrayLike | None = None,
        scale: numpy.typing.ArrayLike | None = None,
        matrix: numpy.typing.ArrayLike | None = None,
        visible: bool = True,
        casts_shadow: bool | None = None,
        label: int | None = None,
    ) -> None: ...
    def get_inner_angle(self) -> float:
        """Degrees from the axis within which it is full."""
    def get_outer_angle(self) -> float:
        """Degrees from the axis beyond which it is dark."""
    def set_inner_angle(self, inner_angle: float) -> typing_extensions.Self:
        """Degrees from the axis within which it is full."""
    def set_outer_angle(self, outer_angle: float) -> typing_extensions.Self:
        """Degrees from the axis beyond which it is dark."""
    @property
    def inner_angle(self) -> float:
        """Degrees from the axis within which it is full."""
    @inner_angle.setter
    def inner_angle(self, arg1: float) -> None: ...
    @property
    def outer_angle(self) -> float:
        """Degrees from the axis beyond which it is dark."""
    @outer_angle.setter
    def outer_angle(self, arg1: float) -> None: ...

class StageMode(enum.IntEnum):
    """What a map means. Channels are as in glTF."""

    MODULATE = 0
    METALLIC_ROUGHNESS = 1
    OCCLUSION_METALLIC_ROUGHNESS = 2
    OCCLUSION = 3
    NORMAL = 4
    EMISSION = 5
    SPECULAR = 6
    SPECULAR_COLOR = 7
    SPECULAR_GLOSSINESS = 8
    CLEARCOAT = 9
    CLEARCOAT_ROUGHNESS = 10
    CLEARCOAT_NORMAL = 11
    SHEEN_COLOR = 12
    SHEEN_ROUGHNESS = 13
    TRANSMISSION = 14
    THICKNESS = 15
    IRIDESCENCE = 16
    IRIDESCENCE_THICKNESS = 17
    ANISOTROPY = 18
    DIFFUSE_TRANSMISSION = 19
    DIFFUSE_TRANSMISSION_COLOR = 20

class TessellationAttrib(RenderAttrib):
    """Cuts triangles on the GPU, before effects move their vertices."""
    def __init__(self, level: int = 16, *, edge_length: float = 0.0) -> None: ...
    @property
    def edge_length(self) -> float:
        """Metres. Cutting stops at parts of this length."""
    @property
    def level(self) -> int:
        """Into how many parts an edge is cut at most, up to 64."""

class TexGenAttrib(RenderAttrib):
    """Projects every map onto the surface, which then needs no UVs."""
    def __init__(
        self,
        mode: TexGenMode | str = "triplanar",
        *,
        density: float = 1.0,
        sharpness: float = 4.0,
        space: Space | str = "object",
        axis: Axis | str = "y",
        radius: float = 0.5,
    ) -> None: ...
    @property
    def axis(self) -> Axis:
        """The plane's normal, or the axis of the cylinder or sphere."""
    @property
    def density(self) -> float:
        """Repeats a metre."""
    @property
    def mode(self) -> TexGenMode:
        """The projection."""
    @property
    def radius(self) -> float:
        """Where a cylinder or sphere has that density."""
    @property
    def sharpness(self) -> float:
        """Of the blend between the three planes: an exponent."""
    @property
    def space(self) -> Space:
        """What the maps are fixed to."""

class TexGenMode(enum.IntEnum):
    """How maps are projected onto a surface."""

    TRIPLANAR = 0
    PLANAR = 1
    CYLINDRICAL = 2
    SPHERICAL = 3
    OFF = 4

class TexMatrixAttrib(RenderAttrib):
    """For each stage mode, a 3x3 matrix that multiplies (u, v, 1). An ancestor's applies after it."""
    def __init__(self, stage: TextureStage | StageMode | str | None, matrix: numpy.typing.ArrayLike) -> None:
        """A stage of None means every stage."""
    def get_matrix(self, stage: TextureStage | StageMode | str) -> numpy.typing.NDArray[numpy.float32] | None:
        """None if the stage has none."""
    def with_matrix(
        self, stage: TextureStage | StageMode | str | None, matrix: numpy.typing.ArrayLike
    ) -> TexMatrixAttrib:
        """A new attribute that has this matrix too."""

class Texture(metaclass=_Bound):
    """An image and the way to sample it. UV (0, 0) is its top left corner."""
    @staticmethod
    def load(
        path_or_bytes: str | os.PathLike[str] | bytes | bytearray | memoryview,
        *,
        filter: Filter | str = "linear",
        wrap: Wrap | str | tuple[Wrap | str, Wrap | str] = "repeat",
        color_space: ColorSpace | str = "auto",
        mipmaps: bool = True,
    ) -> Texture:
        """Reads PNG, JPEG, WebP, Radiance .hdr, EXR, DDS, KTX2, BMP, TGA or GIF."""
    def __copy__(self) -> typing_extensions.Self:
        """An independent texture with the same pixels."""
    def __init__(
        self,
        array: numpy.typing.ArrayLike,
        *,
        filter: Filter | str = "linear",
        wrap: Wrap | str | tuple[Wrap | str, Wrap | str] = "repeat",
        color_space: ColorSpace | str = "auto",
        mipmaps: bool = True,
    ) -> None:
        """Copies a PIL image, or (H, W) or (H, W, 1 to 4) of uint8, uint16 or float. Floats are always linear. `wrap` may be a pair, for u and v."""
    def get_color_space(self) -> ColorSpace:
        """How integer texels are read."""
    def get_filter(self) -> Filter:
        """How texels are blended."""
    def get_mipmaps(self) -> bool:
        """Whether it is averaged where it is drawn small."""
    def get_wrap(self) -> Wrap:
        """What lies beyond the edges. It may be set to a pair, for u and v, and then reads as u's."""
    def set_color_space(self, color_space: ColorSpace | str) -> typing_extensions.Self:
        """How integer texels are read."""
    def set_filter(self, filter: Filter | str) -> typing_extensions.Self:
        """How texels are blended."""
    def set_mipmaps(self, mipmaps: bool) -> typing_extensions.Self:
        """Whether it is averaged where it is drawn small."""
    def set_wrap(self, wrap: Wrap | str | tuple[Wrap | str, Wrap | str]) -> typing_extensions.Self:
        """What lies beyond the edges. It may be set to a pair, for u and v, and then reads as u's."""
    def update(self, array: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """Replaces the pixels, with any size or type. The next frame shows them and compiles nothing."""
    @property
    def color_space(self) -> ColorSpace:
        """How integer texels are read."""
    @color_space.setter
    def color_space(self, arg1: ColorSpace | str) -> None: ...
    @property
    def filter(self) -> Filter:
        """How texels are blended."""
    @filter.setter
    def filter(self, arg1: Filter | str) -> None: ...
    @property
    def mipmaps(self) -> bool:
        """Whether it is averaged where it is drawn small."""
    @mipmaps.setter
    def mipmaps(self, arg1: bool) -> None: ...
    @property
    def pixels(self) -> numpy.ndarray:
        """A read-only (H, W, 4) array."""
    @property
    def size(self) -> tuple[int, int]:
        """(width, height)."""
    @property
    def wrap(self) -> Wrap:
        """What lies beyond the edges. It may be set to a pair, for u and v, and then reads as u's."""
    @wrap.setter
    def wrap(self, arg1: Wrap | str | tuple[Wrap | str, Wrap | str]) -> None: ...

class TextureAttrib(RenderAttrib):
    """At most one texture for each stage mode. These merge down the graph mode by mode."""
    @staticmethod
    def off() -> TextureAttrib:
        """Drops inherited textures."""
    def __init__(self, textures: dict[TextureStage | StageMode | str, Texture] = {}) -> None:
        """From stages, or their modes, to textures."""
    def with_texture(
        self, stage: TextureStage | StageMode | str, texture: Texture, priority: int = 0
    ) -> TextureAttrib:
        """A new attribute that has this texture too."""
    def without_texture(self, stage: TextureStage | StageMode | str) -> TextureAttrib:
        """A new attribute that lacks this mode."""
    @property
    def is_off(self) -> bool:
        """Whether it drops inherited textures."""
    @property
    def textures(self) -> dict[TextureStage, Texture]:
        """From stages to textures."""

class TextureStage(metaclass=_Bound):
    """What a map means, and the UV set that it is read with."""

    M_anisotropy: typing.ClassVar[StageMode]
    M_clearcoat: typing.ClassVar[StageMode]
    M_clearcoat_normal: typing.ClassVar[StageMode]
    M_clearcoat_roughness: typing.ClassVar[StageMode]
    M_diffuse_transmission: typing.ClassVar[StageMode]
    M_diffuse_transmission_color: typing.ClassVar[StageMode]
    M_emission: typing.ClassVar[StageMode]
    M_iridescence: typing.ClassVar[StageMode]
    M_iridescence_thickness: typing.ClassVar[StageMode]
    M_metallic_roughness: typing.ClassVar[StageMode]
    M_modulate: typing.ClassVar[StageMode]
    M_normal: typing.ClassVar[StageMode]
    M_occlusion: typing.ClassVar[StageMode]
    M_occlusion_metallic_roughness: typing.ClassVar[StageMode]
    M_sheen_color: typing.ClassVar[StageMode]
    M_sheen_roughness: typing.ClassVar[StageMode]
    M_specular: typing.ClassVar[StageMode]
    M_specular_color: typing.ClassVar[StageMode]
    M_specular_glossiness: typing.ClassVar[StageMode]
    M_thickness: typing.ClassVar[StageMode]
    M_transmission: typing.ClassVar[StageMode]
    def __eq__(self, other: typing.Any) -> bool: ...
    def __hash__(self) -> int: ...
    def __init__(self, mode: StageMode | str = "modulate", texcoord: int | str = 0) -> None:
        """`texcoord` is a UV set's number or name."""
    @property
    def mode(self) -> StageMode:
        """What the map means."""
    @property
    def texcoord(self) -> int | str:
        """The UV set's number or name."""

class ToneMapping(enum.IntEnum):
    """How light becomes a display's colour. NEUTRAL is Khronos PBR Neutral."""

    NEUTRAL = 0
    ACES = 1
    AGX = 2
    NONE = 3

class Transmission(metaclass=_Bound):
    """Glass: light goes through, tinted by the base colour. Without a volume, the surface is thin."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_factor(self) -> float:
        """The share of the diffuse light that goes through instead."""
    def set_factor(self, factor: float) -> typing_extensions.Self:
        """The share of the diffuse light that goes through instead."""
    @property
    def factor(self) -> float:
        """The share of the diffuse light that goes through instead."""
    @factor.setter
    def factor(self, arg1: float) -> None: ...

class TransparencyAttrib(RenderAttrib):
    """What a surface's alpha does. Without this attribute, nothing."""
    def __init__(self, mode: TransparencyMode | str) -> None: ...
    @property
    def mode(self) -> TransparencyMode:
        """The way of blending."""

class TransparencyMode(enum.IntEnum):
    """What alpha does. AUTO yields to an ancestor's mode, and else follows the material."""

    NONE = 0
    ALPHA = 1
    ADDITIVE = 2
    DITHER = 3
    AUTO = 4

class Volume(metaclass=_Bound):
    """What a closed, transmissive mesh is filled with. It bends, absorbs and disperses light."""
    def __init__(self, **parameters: typing.Any) -> None:
        """Each factor is a keyword."""
    def get_attenuation_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """What white light has become after attenuation_distance."""
    def get_attenuation_distance(self) -> float:
        """Metres. By default the largest float, for no absorption."""
    def get_dispersion(self) -> float:
        """20 over the Abbe number."""
    def get_thickness(self) -> float:
        """In the mesh's own units. 0 means thin."""
    def set_attenuation_color(
        self, attenuation_color: numpy.typing.ArrayLike | str
    ) -> typing_extensions.Self:
        """What white light has become after attenuation_distance."""
    def set_attenuation_distance(self, attenuation_distance: float) -> typing_extensions.Self:
        """Metres. By default the largest float, for no absorption."""
    def set_dispersion(self, dispersion: float) -> typing_extensions.Self:
        """20 over the Abbe number."""
    def set_thickness(self, thickness: float) -> typing_extensions.Self:
        """In the mesh's own units. 0 means thin."""
    @property
    def attenuation_color(self) -> numpy.typing.NDArray[numpy.float32]:
        """What white light has become after attenuation_distance."""
    @attenuation_color.setter
    def attenuation_color(self, arg1: numpy.typing.ArrayLike | str) -> None: ...
    @property
    def attenuation_distance(self) -> float:
        """Metres. By default the largest float, for no absorption."""
    @attenuation_distance.setter
    def attenuation_distance(self, arg1: float) -> None: ...
    @property
    def dispersion(self) -> float:
        """20 over the Abbe number."""
    @dispersion.setter
    def dispersion(self, arg1: float) -> None: ...
    @property
    def thickness(self) -> float:
        """In the mesh's own units. 0 means thin."""
    @thickness.setter
    def thickness(self, arg1: float) -> None: ...

class Window(metaclass=_Bound):
    """
    A window whose loop is the script's: `while window.show(scene, camera): ...`.

    Use all windows from one thread.
    """
    def __enter__(self) -> typing_extensions.Self: ...
    def __exit__(self, *arguments: object) -> None: ...
    def __init__(
        self,
        size: int | collections.abc.Sequence[int] = (960, 640),
        *,
        title: str = "Burnish",
        device: str = "auto",
        on_shader_error: OnShaderError | str = "raise",
    ) -> None:
        """Raises DeviceError if there is no display."""
    def close(self) -> None:
        """From now on, `show` returns False."""
    def set_title(self, title: str) -> typing_extensions.Self:
        """The text in its frame."""
    def show(
        self,
        scene: Scene,
        camera: Camera,
        size: int | collections.abc.Sequence[int] | None = None,
        *,
        time: float = 0.0,
        outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
        quality: Quality | str = "good",
        exposure: float | str | None = None,
        tone_mapping: ToneMapping | str = "neutral",
        passes: int = 32,
        bloom: float = 0.0,
        bounces: int = 32,
        denoise: bool | str = True,
        seed: int = 0,
        method: Method | str = "auto",
        ambient_occlusion: bool | float = False,
        label_alpha: float = 0.5,
        flow_to: Snapshot | None = None,
    ) -> bool:
        """
        Renders the first of `outputs`, by default at the window's size, shows it and reads the input.

        Returns False once the window is closed.
        """
    def show_image(self, picture: numpy.typing.ArrayLike) -> bool:
        """As `show`, for an array of uint8, which is scaled to fit."""
    @property
    def dropped(self) -> list[pathlib.Path]:
        """The files that were dropped on it since the frame before."""
    @property
    def keys(self) -> set[str]:
        """Those held now, such as 'a', 'space', 'left', 'shift' and 'mouse_left'."""
    @property
    def mouse(self) -> numpy.typing.NDArray[numpy.float32]:
        """(x, y) in pixels from the top left."""
    @property
    def mouse_motion(self) -> numpy.typing.NDArray[numpy.float32]:
        """Pixels since the frame before."""
    @property
    def pressed(self) -> set[str]:
        """The keys that went down since the frame before."""
    @property
    def scroll(self) -> float:
        """Steps of the wheel since the frame before, away from the user."""
    @property
    def size(self) -> tuple[int, int]:
        """(width, height) in pixels."""

class Worlds(metaclass=_Bound):
    """
    Copies of a scene that differ only in N of its nodes, for `Renderer.render_worlds`.

    What lies below a listed node follows it. What is not set is as in the scene, which stays live and is never written to. Each setter copies an array of NumPy's or, through DLPack, of CUDA's.
    """
    def __init__(self, scene: Scene, nodes: collections.abc.Sequence[Node], count: int = 1) -> None:
        """Each node is listed once, and lies in the scene unless it is a camera."""
    def set_color_scales(self, colors: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """(count, N, 4), in place of each node's `ColorScaleAttrib`. On a light it multiplies the colour."""
    def set_environments(
        self,
        rotations: numpy.typing.ArrayLike | None = None,
        intensities: numpy.typing.ArrayLike | None = None,
    ) -> typing_extensions.Self:
        """Each is (count,), in place of the environment's own. None changes nothing."""
    def set_visible(self, flags: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """(count, N), in place of each node's `visible`."""
    def set_world_matrices(self, matrices: numpy.typing.ArrayLike) -> typing_extensions.Self:
        """(count, N, 4, 4). Packed float32 in CUDA's memory stays on the GPU, and NaN there hides its node."""
    def set_world_poses(
        self, positions: numpy.typing.ArrayLike, rotations: numpy.typing.ArrayLike
    ) -> typing_extensions.Self:
        """(count, N, 3), and (count, N, 4) quaternions (x, y, z, w), in place of matrices. Each node keeps its scale."""
    @property
    def count(self) -> int:
        """The number of worlds."""
    @property
    def nodes(self) -> list[Node]:
        """Those that differ, in the order of the arrays."""
    @property
    def scene(self) -> Scene:
        """What all worlds share."""

class Wrap(enum.IntEnum):
    """What lies beyond a texture's edges."""

    REPEAT = 0
    CLAMP = 1
    MIRROR = 2

def convert_normal_map(
    normals: Texture | numpy.typing.ArrayLike, channels: str = "rgb", *, flip_green: bool = False
) -> Texture:
    """A normal map in glTF's form. `channels` is 'rgb', or the two of 'rgba' that hold x and y: 'ra' for an array of two channels."""

def detail_field(size: int = 256, seed: int = 0) -> Texture:
    """Fractal noise that tiles, for the detail effect."""

def devices() -> list[str]:
    """'gpu:0' and so on, as far as CUDA_VISIBLE_DEVICES allows, then 'cpu'."""

def layer(
    state: RenderState | PbrMaterial,
    mask: expr.Expr | Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: float = 1.0,
) -> Effect:
    """An effect that blends a material, or a state's material and maps, over the surface where the mask's red is 1."""

def load(
    path_or_bytes: str | os.PathLike[str] | bytes | bytearray | memoryview,
    *,
    scene: int | str | None = None,
    lights: bool = True,
    root: os.PathLike[str] | str | bytes | None = None,
    limits: Limits | None = None,
    up: str | None = None,
) -> Model:
    """
    Reads glTF, OBJ, STL, PLY, OFF, 3MF, COLLADA or FBX. It needs no OpenGL, and never uses the network.

    `scene` is a name or a number. The model may read only inside its own folder and `root`. `up` is 'y' or 'z', in place of the file's own up axis.
    """

def load_material(path_or_bytes: str | os.PathLike[str] | bytes | bytearray | memoryview) -> RenderState:
    """Reads what `save_material` wrote. It may hold GLSL: trust it as you would a script."""

def normal_from_height(heights: Texture | numpy.typing.ArrayLike, height: float = 0.02) -> Texture:
    """A normal map of the red channel. `height` is that of white, as a share of the map's width. It wraps if the texture repeats."""

def orbit_poses(
    target: numpy.typing.ArrayLike,
    azimuths: numpy.typing.ArrayLike,
    elevations: numpy.typing.ArrayLike,
    distance: numpy.typing.ArrayLike,
) -> numpy.typing.NDArray[numpy.float32]:
    """(N, 4, 4): what `Camera.orbit` gives. Each of the last three has N values, or one."""

def poses_from_opencv(world_to_cameras: numpy.typing.ArrayLike) -> numpy.typing.NDArray[numpy.float32]:
    """(N, 4, 4): a camera's world matrices, from OpenCV's extrinsics."""

def preview(
    material_or_state: RenderState | PbrMaterial,
    size: int | collections.abc.Sequence[int] | None = None,
    *,
    time: float = 0.0,
    device: str = "auto",
    outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
    quality: Quality | str = "good",
    exposure: float | str | None = None,
    tone_mapping: ToneMapping | str = "neutral",
    passes: int = 32,
    bloom: float = 0.0,
    bounces: int = 32,
    denoise: bool | str = True,
    seed: int = 0,
    method: Method | str = "auto",
    ambient_occlusion: bool | float = False,
    label_alpha: float = 0.5,
    flow_to: Snapshot | None = None,
) -> Frame:
    """A ball with that material or state, always in the same light. `size` is by default 256."""

def render(
    path_or_node: str | os.PathLike[str] | bytes | Node,
    camera: Camera | int | str | None = None,
    size: str | int | collections.abc.Sequence[int] | None = None,
    *,
    time: float | None = None,
    device: str = "auto",
    eye: numpy.typing.ArrayLike | None = None,
    target: numpy.typing.ArrayLike | None = None,
    orbit: numpy.typing.ArrayLike | None = None,
    fov: float | None = None,
    environment: types.EllipsisType | Environment | str | os.PathLike[str] | str | bytes | None = ...,
    background: numpy.typing.ArrayLike | str | Texture | types.EllipsisType | None = ...,
    animation: int | str | Animation | None = None,
    variant: int | str | None = None,
    turntable: int = 0,
    frames: int = 0,
    ground: bool = False,
    scene: int | str | None = None,
    root: os.PathLike[str] | str | bytes | None = None,
    limits: Limits | None = None,
    aperture: float | None = None,
    focus_distance: float | None = None,
    margin: float | None = None,
    environment_rotation: float | None = None,
    environment_intensity: float | None = None,
    lights: bool = True,
    turn: str = "camera",
    fps: float | None = None,
    all_variants: bool = False,
    up: str | None = None,
    views: int = 0,
    normalize: bool = False,
    point_size: float | None = None,
    line_width: float | None = None,
    edges: float | str | None = None,
    outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
    quality: Quality | str = "good",
    exposure: float | str | None = None,
    tone_mapping: ToneMapping | str = "neutral",
    passes: int = 32,
    bloom: float = 0.0,
    bounces: int = 32,
    denoise: bool | str = True,
    seed: int = 0,
    method: Method | str = "auto",
    ambient_occlusion: bool | float = False,
    label_alpha: float = 0.5,
    flow_to: Snapshot | None = None,
) -> Frame:
    """
    A picture of a file or a node, framed and lit with no set-up.

    `camera` is a Camera, or the name or number of one in the model, and `size='camera'` takes its aspect ratio. In its place, give `eye` and `target`, or `orbit` as (azimuth, elevation). `margin` is the share of a framed picture that stays empty on each side.

    `environment` is an Environment, a file, 'studio' or None. `environment_rotation` and `environment_intensity` replace its own. `lights=False` leaves out the lights of files.

    `animation` is posed at `time`. `turntable` or `frames` gives a batch, which goes round the model or plays the animation. With `turn='model'` the environment stays fixed to the camera.

    `views` gives a batch from all round a sphere. `normalize` draws the model centred on the origin, with its longest side 1.

    `all_variants` gives a batch too, with the model's variants in their order.

    At the best quality a file's lights cast shadows, and `aperture` gives depth of field. Without a `focus_distance`, a Camera keeps its own, and any other view focuses on the target or the model's middle.

    The node is left as it was. Each call starts a device: for many pictures, keep a Renderer.
    """

def save(node: Node, path: os.PathLike[str] | str | bytes) -> None:
    """Writes a subtree as one self-contained .glb or .gltf file, which appears whole or not at all."""

def save_material(path: os.PathLike[str] | str | bytes, state: RenderState | PbrMaterial) -> None:
    """Writes a state or a material as one JSON file, with its maps, effects and overrides."""

def set_thread_count(count: int | None) -> None:
    """
    Lets each call use at most `count` threads of Burnish's own, the calling one included.

    It holds for the whole process, and takes the place of the variable BURNISH_THREADS; None returns to that default. The driver's threads are not counted.
    """

def tone_map(
    radiance: numpy.typing.ArrayLike, exposure: float = 1.0, tone_mapping: ToneMapping | str = "neutral"
) -> numpy.typing.NDArray[numpy.uint8]:
    """The `color` of a `radiance` output, as uint8 (..., 4). It takes any array of (..., 3) or (..., 4)."""

def view(
    path_or_node: str
    | os.PathLike[str]
    | bytes
    | Node
    | collections.abc.Iterable[str | os.PathLike[str]]
    | None = None,
    camera: Camera | int | str | None = None,
    size: str | int | collections.abc.Sequence[int] | None = None,
    *,
    time: float | None = None,
    device: str = "auto",
    eye: numpy.typing.ArrayLike | None = None,
    target: numpy.typing.ArrayLike | None = None,
    orbit: numpy.typing.ArrayLike | None = None,
    fov: float | None = None,
    environment: types.EllipsisType | Environment | str | os.PathLike[str] | str | bytes | None = ...,
    background: numpy.typing.ArrayLike | str | Texture | types.EllipsisType | None = ...,
    animation: int | str | Animation | None = None,
    variant: int | str | None = None,
    turntable: int = 0,
    frames: int = 0,
    ground: bool = False,
    scene: int | str | None = None,
    root: os.PathLike[str] | str | bytes | None = None,
    limits: Limits | None = None,
    aperture: float | None = None,
    focus_distance: float | None = None,
    margin: float | None = None,
    environment_rotation: float | None = None,
    environment_intensity: float | None = None,
    lights: bool = True,
    turn: str = "camera",
    fps: float | None = None,
    all_variants: bool = False,
    up: str | None = None,
    views: int = 0,
    normalize: bool = False,
    point_size: float | None = None,
    line_width: float | None = None,
    edges: float | str | None = None,
    outputs: Output | str | collections.abc.Sequence[Output | str] = ("color",),
    quality: Quality | str = "good",
    exposure: float | str | None = None,
    tone_mapping: ToneMapping | str = "neutral",
    passes: int = 32,
    bloom: float = 0.0,
    bounces: int = 32,
    denoise: bool | str = True,
    seed: int = 0,
    method: Method | str = "auto",
    ambient_occlusion: bool | float = False,
    label_alpha: float = 0.5,
    flow_to: Snapshot | None = None,
) -> None:
    """
    Opens the viewer, and returns when it is closed. It takes a node, a file, a folder or a list of files and folders, and with nothing it starts empty. The options of `render` say how it starts.

    It shows a copy of a node. Materials are shared, so the panel's edits to them stay.
    """

__version__: str
