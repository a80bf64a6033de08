#!/usr/bin/env bash
# Rewrites the manual's tables of parameters and metrics from the program.
set -euo pipefail
cd "$(dirname "$0")/.."

# page TITLE COMMAND NOTE
page() {
    local listing
    listing=$(scripts/run.sh "$2")
    printf '%s\n' "# $1" "" "This is what \`durango $2\` prints. \`scripts/reference.sh\` rewrites it." \
        "[The glossary](glossary.md#blocks) explains the names of the blocks." "$3" "" '```' "$listing" '```'
}

page Parameters params "Change one with \`--set NAME=VALUE\`; [provenance](command-line.md#provenance) says where a default comes from." >docs/parameters.md
page Metrics metrics "[Results](results.md) says where they appear." >docs/metrics.md
