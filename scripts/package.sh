#!/usr/bin/env bash
# Makes the Debian package in build/package, with profile-guided optimisation: it builds the program with counters,
# runs a mix of scenarios, and builds it again with their profile.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${program_packages[@]}" "${package_packages[@]}"
folder=$root/build/package

# build_with_profile generate|use
build_with_profile() {
    configure package OFF -DDURANGO_PROFILE="$1"
    build package durango
}

# train SCENARIO [OPTIONS]: on one thread, since the counters are not atomic. Only a failed run's messages are shown.
train() {
    "$folder/bin/durango" run --threads 1 "$@" &>"$folder/training.log" || {
        cat "$folder/training.log" >&2
        return 1
    }
}

# Short runs of lines at random places, with a write now and then.
print_trace() {
    awk 'BEGIN {
        for (i = 0; i < 300000; ++i) {
            line = rand() < 0.2 ? int(rand() * 2^24) : line + 1
            printf "0x%x %s 0\n", 64 * line, rand() < 0.125 ? "WRITE" : "READ"
        }
    }'
}

build_with_profile generate
find "$folder" -name '*.gcda' -delete

# scripts/bench.sh runs none of these, so its figures show what other work gains.
echo "Training" >&2
cd "$folder"
for timing in full sampled off; do
    for scenario in compiled/{aos_soa,blur,histogram,reduction,scan} gltf_scene \
        graphics/{block_compression,msaa,render_target,sprites,tessellation,z_prepass} shaders/{async_compute,occupancy}; do
        train "$scenario" --timing $timing
    done
done
train shaders/aos_soa --set vars.records=262144 --timing sampled
for scenario in engines/lz_streaming memory/buses sharing/{cpu_contention,memory_types}; do
    train "$scenario"
done
print_trace | bin/durango replay - --into dct >/dev/null

build_with_profile use
cpack --config CPackConfig.cmake
