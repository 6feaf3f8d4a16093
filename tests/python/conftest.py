import os
from pathlib import Path

import pytest
from desktop import x_server
from helpers import ROOT

import burnish as bn

os.environ["BURNISH_GL_DEBUG"] = "1"


@pytest.fixture(scope="session")
def renderer():
    with bn.Renderer() as shared:
        yield shared


@pytest.fixture
def fresh_renderer():
    """For tests that count what is compiled or uploaded."""
    with bn.Renderer() as fresh:
        yield fresh


@pytest.fixture
def forward_renderer(monkeypatch):
    """A new one that has no visibility buffer, so that the method "raster" always draws forward."""
    monkeypatch.setenv("BURNISH_PROFILE", "gpu")
    with bn.Renderer() as fresh:
        yield fresh


@pytest.fixture(scope="session")
def desktop():
    with x_server() as environment:
        yield environment


@pytest.fixture(scope="session")
def assets():
    """The public models and reference pictures, which are not part of the project."""
    folder = Path(os.environ.get("BURNISH_ASSETS", ROOT.parent / "shared" / "assets"))
    if not folder.is_dir():
        message = f"the public assets are not at {folder}; set BURNISH_ASSETS"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    return folder
