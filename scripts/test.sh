#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to ctest.
# PRESET=debug or PRESET=sanitize picks another build.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

preset=${PRESET:-release}
install_packages "${program_packages[@]}" "${test_packages[@]}"
configure "$preset" ON
build "$preset" all
cd "$root"
exec ctest --preset "$preset" --parallel "$(nproc)" "$@"
