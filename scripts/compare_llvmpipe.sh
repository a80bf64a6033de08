#!/usr/bin/env bash
# Usage: compare_llvmpipe.sh [cases [PATTERN]|random|watertight|blocks|scenes FILE... [OPTIONS]]
#   cases:      a few draws for each feature, in Durango and on Mesa's llvmpipe.
#   random:     1,000 random draws on both, unless --count says less.
#   watertight: 1,000 meshes that must cover each sample once, in Durango alone.
#   blocks:     random blocks of every BC format, against Pillow's and Mesa's decoders.
#   scenes:     your glTF files on both.
# Without an argument it runs the first three. PRESET=sanitize picks another build.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

if (($# == 0)); then
    "$0" cases
    "$0" random
    exec "$0" watertight
fi
preset=${PRESET:-release}
install_packages "${program_packages[@]}" "${test_packages[@]}"
configure "$preset" ON
build "$preset" durango
command=("$root/testbench/llvmpipe/compare.py" "$1")
[[ $1 != blocks ]] || command=("$root/testbench/llvmpipe/blocks.py")
/usr/bin/python3 -B "${command[@]}" --program "$root/build/$preset/bin/durango" "${@:2}"
