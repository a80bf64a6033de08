#!/usr/bin/env bash
# Usage: compare_timing.sh [--only WORKLOAD...] [--cache FOLDER]
# Runs 43 workloads with --timing full and --timing sampled, and compares their times and their data.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages python3
"$root/scripts/run.sh" --version >&2
python3 -B "$root/testbench/sampling_accuracy/compare.py" "$root/build/release/bin/durango" "$@"
