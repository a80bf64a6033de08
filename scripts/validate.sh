#!/usr/bin/env bash
# Runs every published figure, and rewrites the tables of docs/validation.md. --figures leaves out the slow part.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

run_test_program durango_validate "$@"
