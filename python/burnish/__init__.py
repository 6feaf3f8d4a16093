from burnish import _burnish
from burnish._burnish import *  # noqa: F403

__version__ = _burnish.__version__
__all__ = [*_burnish.__all__, "render_files"]  # noqa: F405


def __getattr__(name: str) -> object:
    """Its imports would double the time that this package takes to load."""
    if name == "render_files":
        from burnish._files import render_files

        return render_files
    raise AttributeError(f"module 'burnish' has no attribute {name!r}")
