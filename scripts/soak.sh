#!/usr/bin/env bash
# Random traffic on random machines: 100 million transactions, unless --machines or --transactions says less.
# PRESET=sanitize picks another build.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

preset=${PRESET:-release}
install_packages "${program_packages[@]}" "${test_packages[@]}"
configure "$preset" ON
build "$preset" durango_soak
SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1 exec "$root/build/$preset/bin/durango_soak" "$@"
