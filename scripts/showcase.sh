#!/usr/bin/env bash
# Makes the showcase in build/showcase, runs it with the given options, and writes its picture there.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${showcase_packages[@]}"
folder=$root/build/showcase
/usr/bin/python3 -B "$root/scripts/showcase/make.py" "$folder" >&2
exec "$root/scripts/run.sh" run "$folder/temple.yaml" --dump "picture=$folder/temple.png" "$@"
