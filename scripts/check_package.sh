#!/usr/bin/env bash
# Uses Durango as others do: installed and moved, through pkg-config, through FetchContent, from a git URL,
# as a wheel and as a .deb.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${program_packages[@]}" "${package_packages[@]}"
[[ -f $root/build/release/build.ninja ]] || configure release OFF
build release durango
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
consumer=$root/testbench/consumer

# build_and_test SOURCE_FOLDER BUILD_FOLDER [CMAKE OPTIONS]
build_and_test() {
    cmake -G Ninja -S "$1" -B "${@:2}" >/dev/null
    cmake --build "$2" --parallel "$(nproc)" >/dev/null
    ctest --test-dir "$2" --output-on-failure --no-tests=error
}

# use_installed PREFIX: an HLSL kernel, an OpenCL program and the Python package, with nothing of the checkout.
use_installed() {
    "$1/bin/durango" run compiled/blur >/dev/null
    [[ $("$1/bin/durango" exec --timing off -- "$scratch/saxpy" 2>/dev/null) == "y[0] = 7" ]]
    use_python "$1/lib/python3/dist-packages"
    grep -q json-schema.org "$1/share/durango/scenario.schema.json"
    [[ -f $1/share/bash-completion/completions/durango ]]
}

# use_python FOLDER: the package in that folder has to find the program by itself.
use_python() {
    env -u DURANGO_PROGRAM PYTHONPATH="$1" /usr/bin/python3 -B -c 'import durango, sys
assert durango.__file__.startswith(sys.argv[1])
assert list(durango.sweep("compiled/blur", vary={"seed": [1]}).status) == ["passed"]' "$1"
}

echo "== An installed copy that has been moved"
cmake --install "$root/build/release" --prefix "$scratch/installed" >/dev/null
mv installed "moved copy"
build_and_test "$consumer" with_package -DCMAKE_PREFIX_PATH="$scratch/moved copy"
build_and_test "$root/testbench/releases" releases -DCMAKE_PREFIX_PATH="$scratch/moved copy"
c++ -std=c++17 "$root/scenarios/opencl/saxpy.cpp" -lOpenCL -o saxpy
use_installed "$scratch/moved copy"
mv "moved copy" moved
find moved/include -name '*.hpp' -printf '#include <%P>\n' | c++ -std=c++17 -fsyntax-only -Imoved/include -x c++ -

echo "== pkg-config"
read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find moved -name durango.pc)") pkg-config --cflags --libs durango)
c++ -std=c++17 "$consumer/own_policies.cpp" "${flags[@]}" -o with_pkg_config
./with_pkg_config run "$consumer/policies.yaml" >/dev/null

echo "== FetchContent"
git init --quiet --initial-branch main origin
cp -r "$root"/{CMakeLists.txt,README.md,cmake,docs,models,platform,scenarios} origin
git -C origin add .
git -C origin -c user.name=Durango -c user.email=durango@localhost commit --quiet --message Snapshot
build_and_test "$consumer" with_fetch -DDURANGO_GIT_URL="file://$scratch/origin"

echo "== Installed from a git URL, and as a wheel"
git clone --quiet "file://$scratch/origin" clone
# Without optimisation it builds sooner.
cmake -G Ninja -S clone -B clone/build -DDURANGO_TESTS=OFF -DCMAKE_BUILD_TYPE=None >/dev/null
cmake --build clone/build --parallel "$(nproc)" >/dev/null
# Python takes this prefix for ~/.local, so it has to find the package there by itself.
PYTHONUSERBASE=$scratch/from_git cmake --install clone/build --prefix "$scratch/from_git" >/dev/null
PYTHONUSERBASE=$scratch/from_git /usr/bin/python3 -B -c 'from durango import run'
/usr/bin/python3 -m pip wheel --quiet --no-index --no-deps --no-build-isolation ./clone/platform/python
rm -rf clone
use_installed "$scratch/from_git"
/usr/bin/python3 -m zipfile --extract durango-*.whl from_wheel
PATH=$scratch/from_git/bin:$PATH use_python "$scratch/from_wheel"

echo "== Another C++ standard is explained"
for source in -DCMAKE_PREFIX_PATH="$scratch/moved" -DDURANGO_GIT_URL="file://$scratch/origin"; do
    complaint=$(cmake -G Ninja -S "$consumer" -B "$(mktemp -dp .)" -DCMAKE_CXX_STANDARD=20 "$source" 2>&1) || true
    grep -q 'Set CMAKE_CXX_STANDARD to' <<<"${complaint//$'\n' /}"
done

echo "== The Debian package, in a root of its own"
cpack --config "$root/build/release/CPackConfig.cmake" -B . >/dev/null
apt-get --simulate --no-install-recommends install ./durango_*.deb >/dev/null
mkdir system empty
# Configuring it would only run ldconfig, which this root does not have.
PATH=$PATH:/usr/sbin:/sbin dpkg --root=system --log=/dev/null --force-depends,not-root --unpack durango_*.deb &>/dev/null
cd empty
use_installed "$scratch/system/usr"
[[ ! -e ../system/etc/OpenCL ]]
