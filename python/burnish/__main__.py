"""`python -m burnish` runs the `burnish` command that was installed with this package."""

import os
import sys
from importlib import metadata


def main() -> None:
    files = metadata.files("burnish") or []
    command = next(file.locate() for file in files if file.parts[-2:] == ("bin", "burnish"))
    os.execv(str(command), ["burnish", *sys.argv[1:]])


if __name__ == "__main__":
    main()
