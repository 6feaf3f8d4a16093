# Written by `./dev stubs` from python/src. Do not edit.
import typing

import numpy.typing

import burnish

class _Bound(type): ...

class Expr(metaclass=_Bound):
    """
    A colour at each point of a surface. A number is a grey, and a field of one number takes the red.

    +, -, *, / and ** act on red, green and blue. Alpha is coverage, and multiplies.
    """
    def __add__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __mul__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __neg__(self) -> Expr: ...
    def __pow__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __radd__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __rmul__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __rpow__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __rsub__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __rtruediv__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __sub__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def __truediv__(self, other: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr: ...
    def swizzle(self, letters: str) -> Expr:
        """One, three or four of 'rgba'. One gives a grey, and fewer than four an alpha of 1."""
    @property
    def a(self) -> Expr:
        """That swizzle."""
    @property
    def b(self) -> Expr:
        """That swizzle."""
    @property
    def g(self) -> Expr:
        """That swizzle."""
    @property
    def r(self) -> Expr:
        """That swizzle."""
    @property
    def rgb(self) -> Expr:
        """That swizzle."""

def average(
    base: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    top: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
) -> Expr:
    """Paints `top` on `base` in this mode, as far as its alpha and the opacity say."""

def constant(value: Expr | burnish.Texture | numpy.typing.ArrayLike | str) -> Expr:
    """A number or a colour."""

def desaturate(
    base: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    top: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
) -> Expr:
    """Paints `top` on `base` in this mode, as far as its alpha and the opacity say."""

def difference(
    base: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    top: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
) -> Expr:
    """Paints `top` on `base` in this mode, as far as its alpha and the opacity say."""

def effect(name: str = "expression", **parameters: typing.Any) -> burnish.Effect:
    """An effect that sets each keyword's field of the surface, such as `base_color`, `roughness` or `normal_map`."""

def glsl(code: str, /, **parameters: typing.Any) -> Expr:
    """A GLSL expression. It may name all that a surface hook can, and each keyword as a vec4."""

def mix(
    a: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    b: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    share: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
) -> Expr:
    """From `a`, at 0, to `b`, at 1."""

def multiply(
    base: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    top: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
) -> Expr:
    """Paints `top` on `base` in this mode, as far as its alpha and the opacity say."""

def over(
    base: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    top: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
) -> Expr:
    """Paints `top` on `base` in this mode, as far as its alpha and the opacity say."""

def overlay(
    base: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    top: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
) -> Expr:
    """Paints `top` on `base` in this mode, as far as its alpha and the opacity say."""

def param(name: str, value: numpy.typing.ArrayLike | str) -> Expr:
    """A live number or colour, which the effect has under this name."""

def screen(
    base: Expr | burnish.Texture | numpy.typing.ArrayLike | str,
    top: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    opacity: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
) -> Expr:
    """Paints `top` on `base` in this mode, as far as its alpha and the opacity say."""

def texture(
    texture: burnish.Texture,
    *,
    uv_set: int = 0,
    scale: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 1.0,
    offset: Expr | burnish.Texture | numpy.typing.ArrayLike | str = 0.0,
    channel: str | None = None,
    swizzle: str = "rgba",
    untiled: bool = False,
    name: str = "",
) -> Expr:
    """Its texels are sRGB where they feed a colour, and else data. `untiled` hides the pattern of its repeats."""

def uv(uv_set: int = 0) -> Expr:
    """A set from 0 to 7, in red and green."""

def vertex_color() -> Expr:
    """The mesh's, or white."""
