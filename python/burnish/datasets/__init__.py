"""Writers of annotated pictures, in the formats that training code reads."""

from burnish.datasets._bop import BopWriter
from burnish.datasets._coco import CocoWriter

__all__ = ["BopWriter", "CocoWriter"]
