# Written by `./dev stubs` from python/src. Do not edit.
import typing

import burnish

def beckmann(**parameters: typing.Any) -> burnish.Effect:
    """The highlights of lights follow Beckmann's distribution, whose tail is shorter than GGX's."""

def blinn_phong(**parameters: typing.Any) -> burnish.Effect:
    """The highlights of lights follow Blinn and Phong, with the exponent that matches the roughness. Walter et al., 2007."""

def cavity(**parameters: typing.Any) -> burnish.Effect:
    """
    Darkens creases under all light, and lets the occlusion map dim direct light too.

    map (a texture): In red. Black is a crease.
    strength (1): Of that map.
    direct_occlusion (1): How far the material's occlusion applies to lights.
    """

def cel(**parameters: typing.Any) -> burnish.Effect:
    """
    Cartoon shading: each light falls in flat bands, with one hard highlight.

    bands (3): Of light, besides the dark side.
    highlight (0.3): Its brightness, as a share of white.
    highlight_size (12): Degrees.
    ambient (0.3): The share of the environment's light that is kept.
    """

def detail(**parameters: typing.Any) -> burnish.Effect:
    """
    Fine bumps, roughness and tint, projected in the world, so that one effect on the scene serves every surface. Bumps that are too far away to see become roughness.

    field (a texture): A normal's x and y, and variations of roughness and tint about one half.
    density (2): Repeats a metre.
    normal (0.5): The strength of the bumps.
    roughness (0.3): The strength of its variation.
    tint (0.3): The strength of the colour's variation.
    fade (20): Metres from the eye at which it is gone.
    """

def displacement(**parameters: typing.Any) -> burnish.Effect:
    """
    Moves each vertex along its normal by a map. A TessellationAttrib gives a coarse mesh the vertices for that.

    map (a texture): In red.
    height (0.1): Metres, from black to white.
    level (0): The value, from 0 to 1, that stays where it is.
    """

def dissolve(**parameters: typing.Any) -> burnish.Effect:
    """
    Eats the surface away along noise that is fixed to the mesh, with a glowing edge.

    amount (0.5): From whole, at 0, to gone, at 1.
    density (8): Holes in each of the mesh's units.
    edge (0.05): Its width, as a share of `amount`.
    edge_color (4, 1, 0.2): In nits.
    """

def fog(**parameters: typing.Any) -> burnish.Effect:
    """
    Fades with distance, by the law of Beer and Lambert. Put it on the scene, and give that a background to match.

    color (0.7, 0.75, 0.8): In nits.
    density (0.1): For each metre.
    start (0): Metres from the eye that are clear.
    """

def hair(**parameters: typing.Any) -> burnish.Effect:
    """
    Two highlights across strands that run along the UVs: a white one, and one in the hair's own colour. Kajiya and Kay, 1989, with the shifts of Scheuermann, "Hair Rendering and Shading", 2004.

    rotation (0): Degrees. At 0, the strands run down the map.
    exponent (80): Higher is narrower.
    shift (0.1): How far the two lie to either side.
    strength (0.3): As a share of white.
    """

def highlight(**parameters: typing.Any) -> burnish.Effect:
    """
    A veil that is densest at the silhouette and lies just in front of the surface. The highlight preset puts it on a shell.

    fill (0.2): Its opacity head on.
    """

def mirror(**parameters: typing.Any) -> burnish.Effect:
    """
    Reflects the environment alike at every angle, with no Fresnel term. The material's roughness blurs it.

    color (1, 1, 1): Tints the reflection.
    amount (1): How far it takes the place of the surface.
    """

def night_emission(**parameters: typing.Any) -> burnish.Effect:
    """
    Shows the material's emission only on the side that no light falls on, as with a planet's cities.

    softness (0.2): The width of the twilight, as a cosine.
    """

def rim(**parameters: typing.Any) -> burnish.Effect:
    """
    A glow at the silhouette.

    color (1, 1, 1): In nits.
    power (3): Higher is thinner.
    light_bias (0): At 1, only the side that faces a light glows.
    """

def subsurface(**parameters: typing.Any) -> burnish.Effect:
    """
    Light wraps past the terminator, as in skin or wax, and keeps its energy. McAuley, "Energy-Conserving Wrapped Diffuse", 2011.

    wrap (0.5): From 0 to 1.
    color (1, 0.4, 0.3): How far each colour wraps, as a share of that.
    """

def water(**parameters: typing.Any) -> burnish.Effect:
    """
    A level surface with a swell, through which the scene shows, and with foam where it is shallow. The swell's normals are exact at every pixel, so only its outline needs a fine mesh.

    amplitude (0.05): Metres from the mean level to the highest crest.
    wavelength (2): Metres, of the longest wave.
    speed (1): At 1, that of waves in deep water.
    color (0.01, 0.09, 0.12): Of deep water.
    clarity (1): Metres of water that leave a third of the light.
    foam (0.1): Metres of depth within which there is foam.
    """

def wind(**parameters: typing.Any) -> burnish.Effect:
    """
    Bends a plant from its origin up. Each object's place gives it a phase of its own, so gusts roll over a field.

    direction (1, 0, 0): In the world.
    strength (0.2): Metres that the top moves at most.
    height (1): Metres from the origin to the top.
    speed (0.5): Gusts a second.
    phase (0): In cycles, added to the object's own.
    """

def wobble(**parameters: typing.Any) -> burnish.Effect:
    """
    Ripples that travel over the surface, as on a jelly.

    amount (0.05): Metres along the normal.
    wavelength (0.5): Metres.
    speed (1): Cycles a second.
    """
