#include "bench/workloads.hpp"

#include "support/dram_patterns.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace durango::bench {

Command replay_of(const std::string& pattern, std::uint64_t requests) {
    const std::string file = fmt::format("{}_{}.trace", pattern, requests);
    test::DramPattern source(pattern);
    std::ofstream trace(file);
    for (std::uint64_t index = 0; index < requests; ++index) {
        const test::DramPattern::Request request = source.next();
        trace << fmt::format("{:#x} {} {}\n", request.address, request.write ? "WRITE" : "READ",
                             request.cycle);
    }
    return {DURANGO_PROGRAM, "replay", file, "--into", "dct", "--preset", "reference-dct"};
}

/// DRAMsim3 runs for a given number of clocks, so it is given the length of Durango's replay.
Command dramsim3_on(const std::string& program, const std::string& pattern) {
    Command replay = replay_of(pattern);
    replay.insert(replay.end(), {"--json", "results.json"});
    timed_run(replay);
    const double time_ns = nlohmann::json::parse(std::ifstream("results.json"))["metrics"]["time_ns"];
    const std::string config = DURANGO_ROOT "/testbench/bench/dramsim3.ini";
    return {program,   config, "-t",
            replay[2], "-c",   std::to_string(static_cast<std::uint64_t>(time_ns / 0.9375))};
}

/// DRAMSys requires currents in its config even with power analysis off, so they are zero.
Command dramsys_on(const std::string& program, const std::string& pattern) {
    std::filesystem::create_directory("traces");
    // Written straight to the file, because a child process inherits this program's peak memory use.
    std::ofstream trace("traces/pattern.stl");
    test::write_as_stl(trace, pattern, standard_lines);
    return {program, DURANGO_ROOT "/testbench/bench/dramsys.json", "."};
}

Command streaming_kernel(std::uint64_t lines) {
    const std::string file = fmt::format("stream_{}.yaml", lines);
    std::ofstream(file) << fmt::format(R"(version: 1
resources: {{input: {{size: {}}}}}
kernels:
  stream: {{code: [loop: {{var: i, count: 5, code: [load: {{from: input, offset: (i * groups * 64 + thread) * 16, size: 16}}]}}]}}
streams:
  compute0: [dispatch: {{kernel: stream, groups: {}}}])",
                                       lines * 64, lines / 5 / 16);
    return {DURANGO_PROGRAM, "run", file};
}

Command shared_memory() {
    std::ofstream("shared.yaml") << R"(version: 1
resources: {input: {size: 16 MiB, memory: cached_noncoherent}, output: {size: 16 MiB, memory: cached_coherent}}
kernels:
  copy: {code: [load: {from: input, offset: thread * 16, size: 16, as: v}, store: {to: output, offset: thread * 16, size: 16, value: v}]}
streams:
  cpu0: [repeat: {count: 2, steps: [write: {resource: input, value: 1}, flush_cpu_cache: {resource: input},
    submit: {steps: [dispatch: {kernel: copy, groups: 16384}, flush_gpu_caches, signal: done]},
    wait: done, read: {resource: output, expect: 1}]}])";
    return {DURANGO_PROGRAM, "run", "shared.yaml"};
}

Command small_draws(unsigned count) {
    std::ofstream("draws.yaml") << R"(version: 1
resources: {color: {width: 1920, height: 1080}, depth: {width: 1920, height: 1080, format: d32f}}
streams:
  graphics: [repeat: {steps: [draw: {target: color, depth: depth, depth_test: greater_equal, geometry: {triangles: 20, size: 8}}], count: )"
                                << count << "}]";
    return {DURANGO_PROGRAM, "run", "draws.yaml"};
}

Command handed_over(unsigned count) {
    const std::string file = fmt::format("handed_over_{}.yaml", count);
    std::ofstream(file) << "version: 1\nvars: {count: " << count << R"(}
resources: {data: {size: 1 KiB}, copy: {size: 1 KiB}}
kernels: {fill: {code: [store: {to: data, offset: thread * 8, value: 1}]}}
streams:
  compute0: [repeat: {count: "${count}", steps: [dispatch: {kernel: fill, groups: 2}, flush_gpu_caches, signal: full, wait: empty]}]
  dma1: [repeat: {count: "${count}", steps: [wait: full, copy: {from: data, to: copy}, signal: empty]}])";
    return {DURANGO_PROGRAM, "run", file, "--fail-on-races"};
}

Command matrix_product(unsigned size, const std::string& mode) {
    return {DURANGO_PROGRAM, "run", "compiled/matrix_product", "--set", fmt::format("vars.n={}", size),
            "--timing",      mode};
}

Command oclgrind_on_matrix_product(const std::string& program, unsigned size) {
    std::filesystem::copy_file(DURANGO_ROOT "/scenarios/compiled/matrix_product.cl", "product.cl",
                               std::filesystem::copy_options::overwrite_existing);
    std::ofstream("product.sim") << fmt::format(
        "product.cl\nmultiply\n{0} {0} 1\n16 16 1\n<size={1} fill=3>\n"
        "<size={1} fill=5>\n<size={1} fill=0>\n<size=4> {0}\n",
        size, size * size * 4);
    return {program, "--num-threads", "1", "product.sim"};
}

Command many_resources(unsigned count) {
    const std::string file = fmt::format("resources_{}.yaml", count);
    std::ofstream text(file);
    text << "version: 1\nplatform: {set: {dram.title_memory: 8 GiB}}\n";
    for (const auto& [section, entry] :
         {std::pair{"resources:", "  r{0}: {{size: 64}}"},
          std::pair{"kernels:", "  k{0}: {{code: [load: {{from: r{0}}}]}}"},
          std::pair{"streams:\n  compute0:", "    - dispatch: {{kernel: k{0}, groups: 1}}"}}) {
        text << section << '\n';
        for (unsigned index = 0; index < count; ++index) {
            text << fmt::format(fmt::runtime(entry), index) << '\n';
        }
    }
    return {DURANGO_PROGRAM, "run", file, "--dry-run"};
}

Command many_steps(unsigned count) {
    std::ofstream text("steps.yaml");
    text << "version: 1\nresources: {a: {size: 256}}\nkernels: {k: {code: [load: {from: a, offset: thread * "
            "4}]}}\n"
            "streams:\n  compute0:\n";
    for (unsigned index = 0; index < count; ++index) {
        text << fmt::format("    - dispatch: {{kernel: k, groups: 1, name: s{}}}\n", index);
    }
    return {DURANGO_PROGRAM, "run", "steps.yaml"};
}

Command large_expectation(unsigned gibibytes) {
    std::ofstream("expect.yaml") << fmt::format(R"(version: 1
resources: {{a: {{size: {} GiB, init: index, expect: index}}}}
streams: {{gen0: [traffic: {{resource: a, bytes: 1 MiB, via: l2}}]}})",
                                                gibibytes);
    return {DURANGO_PROGRAM, "run", "expect.yaml"};
}

} // namespace durango::bench
