#!/usr/bin/env bash
# Measures simulation speed. --help lists the options, such as a peer to compare with.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

run_test_program durango_bench "$@"
