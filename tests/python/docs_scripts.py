"""The scripts in docs/, which is not a package."""

import runpy
from types import SimpleNamespace

from helpers import ROOT


def docs_script(name):
    return SimpleNamespace(**runpy.run_path(str(ROOT / "docs" / f"{name}.py")))
