"""Gives a repaired wheel a private C++ library: python bundle_libstdcxx.py WHEEL PREFIX

conda-forge's libraries need a newer libstdc++ than old systems have. The process will hold the system's too,
since Mesa and NumPy link it, so the two must share no symbol. The copy gets another soname, and other names
for its symbol versions.
"""

import io
import subprocess
import sys
from pathlib import Path

from auditwheel.wheeltools import InWheel
from elftools.elf.elffile import ELFFile

SONAME = "libburnish-stdc++.so.6"


def without_unique_symbols(library: bytes) -> bytes:
    """The loader merges STB_GNU_UNIQUE symbols whatever their versions, so they become weak."""
    unique, weak = 10, 2
    table = ELFFile(io.BytesIO(library)).get_section_by_name(".dynsym")
    assert table is not None
    result, start = bytearray(library), table["sh_offset"]
    for info in range(start + 4, start + table["sh_size"], table["sh_entsize"]):  # Each Elf64_Sym's st_info.
        if result[info] >> 4 == unique:
            result[info] = weak << 4 | result[info] & 15
    return bytes(result)


def main(wheel: Path, prefix: Path) -> None:
    with InWheel(wheel, wheel) as root:
        own = root / "burnish.libs" / SONAME
        subprocess.run(["strip", "-o", own, prefix / "lib/libstdc++.so.6"], check=True)
        own.write_bytes(without_unique_symbols(own.read_bytes()))
        subprocess.run(["patchelf", "--set-soname", SONAME, "--remove-rpath", own], check=True)
        for path in root.rglob("*"):
            if (
                path.is_file()
                and (content := path.read_bytes()).startswith(b"\x7fELF")
                and b"stdc++.so.6" in content
            ):
                path.write_bytes(
                    content.replace(b"GLIBCXX_3.", b"BURNISH_3.").replace(b"CXXABI_1.", b"BURABI_1.")
                )
                subprocess.run(["patchelf", "--replace-needed", "libstdc++.so.6", SONAME, path], check=True)
                if path.parent == own.parent:
                    subprocess.run(["patchelf", "--set-rpath", "$ORIGIN", path], check=True)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
