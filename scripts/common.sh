# shellcheck shell=bash
# What the other scripts share: the list of packages, their installation, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The scripts that source this file choose among the lists.
# shellcheck disable=SC2034
{
    program_packages=(g++ cmake ninja-build ccache pkg-config libsystemc-dev libyaml-cpp-dev
        libboost-program-options-dev nlohmann-json3-dev libfmt-dev libarchive-dev zlib1g-dev
        libturbojpeg0-dev libpng-dev libelf-dev libdw-dev nettle-dev ocl-icd-opencl-dev opencl-clhpp-headers
        clang-15 llvm-15 lld-15 rocm-device-libs glslang-tools spirv-tools spirv-headers
        libtinygltf-dev libglm-dev libzstd-dev libjs-chart.js)
    test_packages=(libgtest-dev libgmock-dev libsystemc-doc libxml2-utils gtkwave slurmctld slurmd
        slurm-client iproute2 pocl-opencl-icd python3-opengl python3-numpy python3-yaml python3-pil libegl1
        libopengl0 libgl1-mesa-dri spirv-cross oclgrind
        chromium-driver chromium-headless-shell python3-selenium
        python3-pandas python3-matplotlib python3-pytest python3-jsonschema bash-completion zsh fish)
    showcase_packages=(python3-numpy python3-pil)
    package_packages=(dpkg-dev file git python3-pandas python3-pip python3-setuptools python3-wheel)
    bench_packages=(oclgrind time)
    lint_packages=(clang-format clang-tidy shellcheck flake8 mypy python3-typeshed)
}

# Installs those of the given Debian packages that are missing. Elsewhere it can only name them.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. The build needs the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    # Standard input and output belong to the program: they may carry a trace and its results.
    {
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } </dev/null >&2
}

# configure PRESET TESTS [CMAKE OPTIONS]: with TESTS set to OFF, the program builds without the test libraries.
configure() {
    cmake -S "$root" --preset "$1" -DDURANGO_TESTS="$2" "${@:3}" </dev/null >/dev/null
}

# build PRESET TARGET
build() {
    cmake --build "$root/build/$1" --target "$2" --parallel "$(nproc)" </dev/null >&2
}

# run_test_program TARGET [ARGUMENTS]: builds it for $PRESET, and runs it in a folder that is then removed.
run_test_program() {
    local preset=${PRESET:-release}
    install_packages "${program_packages[@]}" "${test_packages[@]}"
    configure "$preset" ON
    build "$preset" "$1"
    scratch=$(mktemp -d)
    trap 'rm -r "$scratch"' EXIT
    cd "$scratch" || exit
    SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1 "$root/build/$preset/bin/$1" "${@:2}"
}
