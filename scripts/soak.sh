#!/usr/bin/env bash
# Random traffic on random machines: 100 million transactions, unless --machines or --transactions says less.
# PRESET=sanitize picks another build.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

run_test_program durango_soak "$@"
