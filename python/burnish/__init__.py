"""A scene graph and physically based renderer.

>>> import burnish as bn
>>> bn.render("helmet.glb", size=512).save("helmet.png")

Space is right-handed with +Y up. Lengths are in metres and angles in degrees. A colour given as
numbers is linear, and one given as "#rrggbb" is sRGB.
"""

from burnish._burnish import *  # noqa: F403
from burnish._burnish import __all__ as __all__
from burnish._burnish import __version__ as __version__
