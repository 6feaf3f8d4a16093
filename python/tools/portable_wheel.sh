#!/usr/bin/env bash
# Writes manylinux_2_28 wheels to dist/, one for each Python that is named. `./dev wheel --portable` runs it.
set -euo pipefail

if ! command -v micromamba >/dev/null; then
    echo "A portable wheel is built with conda-forge's compilers and libraries, so it needs the program micromamba." >&2
    exit 1
fi

work=$PWD/build/portable
conda=$work/conda
debian=$work/debian
packages=(
    gcc_linux-64=13 gxx_linux-64=13 sysroot_linux-64=2.28
    assimp=5.4 cli11 dlpack draco embree=4 fmt glm libjpeg-turbo libpng libwebp-base meshoptimizer nlohmann_json
    openexr xxhash zlib zstd
)

# make_environment FOLDER PACKAGE...
make_environment() {
    [[ $(cat "$1/packages.txt" 2>/dev/null) == "${*:2}" ]] && return
    micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@" >/dev/null
    echo "${*:2}" >"$1/packages.txt"
}

# describe NAME LIBRARIES: writes a file for pkg-config.
describe() { printf 'Name: %s\nDescription:\nVersion: 0\nCflags: -I%s\nLibs: %s\n' "$1" "$debian/include/$1" "$2" >"$debian/$1.pc"; }

# conda-forge has no stb, its Dear ImGui links SDL and Vulkan, and its minizip links OpenSSL. Debian 12's static libraries call
# nothing that is newer than glibc 2.28. EGL and GLFW are opened at run time, so their headers are enough.
take_from_debian() {
    local name
    mkdir -p "$debian"/{include,lib}
    for name in EGL KHR GLFW imgui minizip stb; do ln -sfn "/usr/include/$name" "$debian/include/$name"; done
    ln -sf "$conda"/*/sysroot/usr/include/iconv.h "$debian/include" # glibc's, ahead of that of conda's libiconv.
    ln -sf "$(pkg-config --variable=libdir imgui)"/lib{imgui,minizip,stb}.a "$debian/lib"
    describe imgui "-L$debian/lib -limgui -lstb"
    describe minizip "-L$debian/lib -lminizip -L$conda/lib -lz"
}

# build VERSION
build() {
    local python=$work/python$1 raw=$work/wheel flags="-isystem $debian/include -isystem $conda/include"
    make_environment "$python" "python=$1" pip
    "$python/bin/pip" install --quiet --root-user-action=ignore scikit-build-core "$(grep ^pybind11= requirements-dev.txt)"
    rm -rf "$raw"
    PKG_CONFIG_PATH=$debian PKG_CONFIG_LIBDIR=$conda/lib/pkgconfig \
        CFLAGS=$flags CXXFLAGS=$flags LDFLAGS="-L$conda/lib -Wl,-rpath-link,$conda/lib" \
        CC=$conda/bin/x86_64-conda-linux-gnu-gcc CXX=$conda/bin/x86_64-conda-linux-gnu-g++ \
        CMAKE_PREFIX_PATH=$conda:$debian CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)} \
        "$python/bin/pip" wheel --quiet --disable-pip-version-check --no-build-isolation --no-deps --wheel-dir "$raw" . \
        --config-settings=build-dir="$work/build" \
        --config-settings=cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache
    python python/tools/bundle_libraries.py "$raw"/*.whl "$conda"
    # auditwheel gathers the libraries first, and can check the platform only once libstdc++ is among them.
    repair "$raw/gathered" manylinux_2_39_x86_64 "$raw"/*.whl
    python python/tools/bundle_libstdcxx.py "$raw"/gathered/*.whl "$conda"
    python python/tools/bundle_licences.py "$raw"/gathered/*.whl "$conda"
    repair dist manylinux_2_28_x86_64 "$raw"/gathered/*.whl
}

# repair FOLDER PLATFORM WHEEL
repair() {
    AUDITWHEEL_LD_LIBRARY_PATH=$conda/lib auditwheel repair --only-plat --wheel-dir "$1" --plat "$2" "$3" 2>"$work/log" ||
        { cat "$work/log" >&2 && return 1; }
}

(($#)) || set -- 3.10 3.11 3.12 3.13 3.14
make_environment "$conda" "${packages[@]}"
take_from_debian
for version in "$@"; do
    echo "Building for Python $version in build/portable."
    build "$version"
done
ls dist/burnish-*manylinux_2_28*
