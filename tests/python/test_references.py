"""The scorers that come with the public assets."""

import subprocess
import sys

from helpers import COMMAND


def score(assets, script, *options):
    command = [sys.executable, assets.parent / script, "--burnish", COMMAND, *options]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def test_core_scenes_are_near_a_path_tracer(assets):
    score(assets, "fidelity.py", "--assets", assets, "--group", "core", "--ratio", "1.1")


def test_deformed_scenes_are_near_a_path_tracer(assets):
    score(assets, "fidelity.py", "--assets", assets, "--group", "deform")


def test_quirky_files_give_their_right_result(assets):
    score(assets, "quirks.py")
