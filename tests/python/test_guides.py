"""The code of the tutorial, the recipes and the C++ page runs, and draws the pictures that they show."""

import shutil

import numpy as np
import pytest
from docs_scripts import docs_script
from PIL import Image

import burnish as bn

guides = docs_script("make_pictures")
PICTURES = guides.DOCS / "pictures"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    guides.write_models(folder)
    return folder


@pytest.fixture
def small_pictures(monkeypatch):
    """A quarter of each side, and few paths. A calibrated camera keeps its size."""
    render, render_file, render_batch = bn.Renderer.render, bn.render, bn.Renderer.render_batch

    def shrink(size):
        return size and (np.array(size) // 4).tolist()

    def render_small(renderer, scene, camera, size=None, **options):
        return render(renderer, scene, camera, shrink(size), **options | {"passes": 4})

    def render_file_small(model, size, **options):
        return render_file(model, size=shrink(size), **options | {"passes": 4})

    def render_batch_small(renderer, scene, camera, size, poses):
        return render_batch(renderer, scene, camera, shrink(size), poses=poses[:2])

    monkeypatch.setattr(bn.Renderer, "render", render_small)
    monkeypatch.setattr(bn, "render", render_file_small)
    monkeypatch.setattr(bn.Renderer, "render_batch", render_batch_small)


def thumbnail(path):
    picture = Image.open(path).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return np.asarray(on_white.convert("RGB").resize((24, 16), Image.Resampling.BOX), dtype=float)


@pytest.mark.parametrize("page", guides.PAGES, ids=lambda page: page.stem)
def test_a_guide_draws_the_pictures_that_it_shows(page, models, small_pictures, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(models, tmp_path / "reader"))
    guides.run_page(page)
    names = guides.picture_names(page)
    assert names
    for name in names:
        difference = abs(thumbnail(f"{name}.png") - thumbnail(PICTURES / f"{name}.webp")).mean()
        # Of 255. Lines keep their width in a smaller picture, which makes the figure differ by 5.
        assert difference < 8, f"{name} has changed; if that is meant, run docs/make_pictures.py"


def test_each_picture_is_small_and_belongs_to_one_guide():
    files = list(PICTURES.iterdir())
    shown = [name for page in guides.PAGES for name in guides.picture_names(page)]
    assert sorted(file.stem for file in files) == sorted(shown)
    assert [file.name for file in files if file.stat().st_size > 130_000] == []


def test_the_site_lists_every_page():
    site = docs_script("make_site")
    listed = [page for pages in site.SECTIONS.values() for page in pages]
    pages = [page.relative_to(guides.DOCS).with_suffix("").as_posix() for page in guides.DOCS.rglob("*.md")]
    assert sorted(listed) == sorted(pages)
