#!/usr/bin/env bash
# Checks all code, tests too, with clang-format, shellcheck and clang-tidy.
# An argument limits clang-tidy to the folders whose names it matches.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${program_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"
configure release ON
cd "$root"
find models platform testbench -name '*.[ch]pp' -exec clang-format --dry-run --Werror {} +
shellcheck --external-sources .ci/run scripts/*.sh testbench/system/*.sh
run-clang-tidy -quiet -j "$(nproc)" -p build/release "${1:-.}"
