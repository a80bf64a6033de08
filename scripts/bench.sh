#!/usr/bin/env bash
# Measures simulation speed. --help lists the options, such as a peer to compare with.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${program_packages[@]}" "${test_packages[@]}"
configure release ON
build release durango_bench
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
"$root/build/release/bin/durango_bench" "$@"
