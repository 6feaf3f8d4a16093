# Written by `./dev stubs` from python/src. Do not edit.
import numpy.typing

import burnish

def emissive(color: numpy.typing.ArrayLike | str = 1.0, nits: float = 1.0) -> burnish.RenderState:
    """Gives off light of that luminance, and reflects none."""

def flat(color: numpy.typing.ArrayLike | str = 1.0) -> burnish.RenderState:
    """Unlit: the colour comes out as it is."""

def highlight(
    color: numpy.typing.ArrayLike | str = (1.0, 0.4, 0.03), fill: float = 0.2
) -> burnish.RenderState:
    """Only a shell, which casts no shadow and is not picked: `node.state = node.state.compose(highlight())`."""

def overlay(color: numpy.typing.ArrayLike | str = 1.0) -> burnish.RenderState:
    """Unlit, in front of everything, and from both sides."""

def pbr(
    color: numpy.typing.ArrayLike | str = 1.0, metallic: float = 0.0, roughness: float = 0.5
) -> burnish.RenderState:
    """A plain lit surface. An alpha below 1 blends."""

def screen(texture: burnish.Texture, nits: float = 1.0) -> burnish.RenderState:
    """A picture that glows behind glass."""

def textured(texture: burnish.Texture, roughness: float = 0.5) -> burnish.RenderState:
    """A lit surface with a base colour map."""

def thin_glass(tint: numpy.typing.ArrayLike | str = 1.0, roughness: float = 0.0) -> burnish.RenderState:
    """A pane that bends no light."""
