#!/usr/bin/env bash
# Runs every published figure, and rewrites the tables and the plot of docs/validation.md. --help lists what else it does.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${program_packages[@]}" "${test_packages[@]}"
[[ -f $root/build/release/build.ninja ]] || configure release OFF
build release durango
(($# > 0)) || set -- --write
PYTHONPATH=$root/testbench:$root/platform/python exec /usr/bin/python3 -B -m validation "$@"
