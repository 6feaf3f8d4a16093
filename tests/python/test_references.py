"""The scorers that come with the public assets."""

import subprocess
import sys

from helpers import COMMAND


def score(assets, script, *options):
    command = [sys.executable, assets.parent / script, *options]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_good_quality_is_nearer_to_a_path_tracer_than_any_peer(assets):
    score(assets, "fidelity.py", "--burnish", COMMAND, "--assets", assets, "--ratio", "0.95")


def test_ambient_occlusion_brings_it_nearer_still(assets):
    options = "--assets", assets, "--extra=--ambient-occlusion", "--ratio", "0.9"
    score(assets, "fidelity.py", "--burnish", COMMAND, *options)


def test_the_best_quality_is_far_nearer(assets):
    options = "--assets", assets, "--quality", "best", "--ratio", "0.5"
    score(assets, "fidelity.py", "--burnish", COMMAND, *options)


def test_the_best_quality_matches_mitsuba_in_rooms_mirrors_and_glass(assets):
    score(assets, "transport.py")


def test_quirky_files_give_their_right_result(assets):
    score(assets, "quirks.py", "--burnish", COMMAND)
