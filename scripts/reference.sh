#!/usr/bin/env bash
# Rewrites the manual's tables of parameters and metrics from the program.
set -euo pipefail
cd "$(dirname "$0")/.."

# page TITLE COMMAND
page() {
    local listing
    listing=$(scripts/run.sh "$2")
    printf '%s\n' "# $1" "" "This is what \`durango $2\` prints. \`scripts/reference.sh\` rewrites it." "" '```' "$listing" '```'
}

page Parameters params >docs/parameters.md
page Metrics metrics >docs/metrics.md
