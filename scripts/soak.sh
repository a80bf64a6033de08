#!/usr/bin/env bash
# Usage: soak.sh [traffic|scenarios|kernels|verdicts [OPTIONS]]
#   traffic:   100 million random transactions on random machines, unless --machines or --transactions says less.
#   scenarios: 20,000 random legal scenarios against a reference model, unless --scenarios says less.
#   kernels:   5,000 random OpenCL kernels against PoCL, unless --kernels says less.
#   verdicts:  250 random workloads and machines, on which the verdict's parameter must help.
# Without an argument it runs all four. Options alone go to the first.
# PRESET=sanitize picks another build.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

case ${1:-all} in
all | both)
    "$0" traffic
    "$0" scenarios
    "$0" kernels
    "$0" verdicts
    ;;
kernels) run_test_program durango_kernel_soak "${@:2}" ;;
scenarios) run_test_program durango_scenario_soak "${@:2}" ;;
verdicts)
    install_packages python3
    "$root/scripts/run.sh" --version >&2
    python3 -B "$root/testbench/verdict_soak/soak.py" "$root/build/release/bin/durango" "${@:2}"
    ;;
traffic) run_test_program durango_soak "${@:2}" ;;
*) run_test_program durango_soak "$@" ;;
esac
