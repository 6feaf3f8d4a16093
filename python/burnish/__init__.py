"""A scene graph and physically based renderer that needs no display.

Start with `render`, or with `Scene` and `Renderer`.
"""

from burnish import _burnish
from burnish._burnish import *  # noqa: F403

# Imported on first use, since the first would double the time that this package takes to load.
_LATER = {
    "render_files": "burnish._files",
    "from_mujoco": "burnish._mujoco",
    "from_trimesh": "burnish._trimesh",
}

__version__ = _burnish.__version__
__all__ = [*_burnish.__all__, "from_mujoco", "from_trimesh", "render_files"]  # noqa: F405


def __getattr__(name: str) -> object:
    if name == "datasets":
        return __import__("burnish.datasets", fromlist=[name])
    if name not in _LATER:
        raise AttributeError(f"module 'burnish' has no attribute {name!r}")
    return getattr(__import__(_LATER[name], fromlist=[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER, "datasets"})
