#!/usr/bin/env bash
# Checks all code, tests too, with clang-format, shellcheck, flake8, mypy, ESLint and clang-tidy.
# An argument limits clang-tidy to the folders whose names it matches.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${program_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"
configure release ON
cd "$root"
find models platform testbench -name '*.[ch]pp' -exec clang-format --dry-run --Werror {} +
shellcheck --external-sources .ci/run scripts/*.sh testbench/system/*.sh platform/completion/durango.bash
mapfile -t python_files < <(find platform/python/durango scenarios scripts testbench -name '*.py')
/usr/bin/python3 -m flake8 "${python_files[@]}"
# Each folder is a program of its own, so two may have modules of the same name.
for folder in $(printf '%s\n' "${python_files[@]}" | cut -d/ -f1,2 | sort -u | grep -vx testbench/python); do
    mapfile -t typed_files < <(printf '%s\n' "${python_files[@]}" | grep "^$folder/")
    MYPYPATH=platform/python /usr/bin/python3 -m mypy "${typed_files[@]}"
done

command -v npm >/dev/null || install_packages npm
npm install --silent --prefix build/eslint eslint@9.30.0 @eslint/js@9.30.0 globals@16.3.0
web=platform/durango/report/web
for page in run sweep compare; do # a page has the common scripts and its own in one element
    cat $web/common/*.js $web/$page/*.js | NODE_PATH=build/eslint/node_modules build/eslint/node_modules/.bin/eslint \
        --config $web/eslint.config.cjs --max-warnings 0 --stdin --stdin-filename $page.js
done

run-clang-tidy -quiet -j "$(nproc)" -p build/release "${1:-.}"
