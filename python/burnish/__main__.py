"""`python -m burnish` runs the `burnish` command that was installed with this package."""

import os
import sys
from importlib import metadata
from pathlib import Path, PurePosixPath


def find_command() -> Path:
    """`pip install --target` moves the command into the target, and leaves the record of files as it was."""
    record = metadata.distribution("burnish").read_text("RECORD") or ""
    listed = (PurePosixPath(line.partition(",")[0]) for line in record.splitlines())
    site = Path(__file__).parents[1]
    places = [site / "burnish.scripts/burnish", site / "bin/burnish"]
    for path in [*places, *(site / each for each in listed if each.parts[-2:] == ("bin", "burnish"))]:
        if path.is_file():
            return path
    sys.exit("burnish: the command is missing from this installation; install the package again")


if __name__ == "__main__":
    os.execv(find_command(), ["burnish", *sys.argv[1:]])
