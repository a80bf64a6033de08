#!/usr/bin/env bash
# Measures simulation speed. --help lists the options, such as a peer to compare with.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${showcase_packages[@]}" "${bench_packages[@]}"
"$root/scripts/run.sh" --version >&2
exec /usr/bin/python3 -B "$root/testbench/bench/bench.py" "$@"
