#!/usr/bin/env bash
# Installs what is missing, builds durango, and runs it with the given arguments or on a showcase.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${program_packages[@]}"
[[ -f $root/build/release/build.ninja ]] || configure release OFF
build release durango
(($# > 0)) || set -- run "$root/scenarios/showcase.yaml"
exec "$root/build/release/bin/durango" "$@"
