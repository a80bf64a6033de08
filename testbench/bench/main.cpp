/// Measures how fast the `durango` program simulates, alone or against a peer. It works in the current
/// folder.
#include <bench/timed_run.hpp>
#include <support/dram_patterns.hpp>

#include <boost/program_options.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <iostream>

namespace durango::bench {
namespace {

constexpr std::uint64_t requests = 1'000'000;

struct Settings {
    unsigned pairs = 5;
    std::string dramsim3;
    std::string only;
};

double metric_of(Command command, const std::string& metric) {
    command.insert(command.end(), {"--json", "results.json"});
    timed_run(command);
    return nlohmann::json::parse(std::ifstream("results.json"))["metrics"][metric];
}

/// Writes the pattern's trace, and returns the command that plays it into one DCT.
Command replay_of(const std::string& name) {
    test::DramPattern pattern(name);
    std::ofstream trace(name + ".trace");
    for (std::uint64_t index = 0; index < requests; ++index) {
        const test::DramPattern::Request request = pattern.next();
        trace << fmt::format("{:#x} {} {}\n", request.address, request.write ? "WRITE" : "READ",
                             request.cycle);
    }
    return {DURANGO_PROGRAM, "replay", name + ".trace", "--into", "dct", "--preset", "reference-dct"};
}

/// DRAMsim3 runs for a given number of clocks, so it gets as many as `replay` took.
Command peer_for(const Command& replay, const Settings& settings) {
    if (settings.dramsim3.empty()) {
        return {};
    }
    const auto clocks = static_cast<std::uint64_t>(metric_of(replay, "time_ns") / 0.9375);
    const std::string config = DURANGO_ROOT "/testbench/bench/dramsim3.ini";
    return {settings.dramsim3, config, "-t", replay[2], "-c", std::to_string(clocks)};
}

/// Returns the command that streams as many lines through the CUs as a pattern has requests.
Command streaming_kernel() {
    std::ofstream("stream.yaml") << fmt::format(R"(version: 1
resources: {{input: {{size: {}}}}}
kernels:
  stream: {{code: [loop: {{var: i, count: 5, code: [load: {{from: input, offset: (i * groups * 64 + thread) * 16, size: 16}}]}}]}}
streams:
  compute0: [dispatch: {{kernel: stream, groups: {}}}])",
                                                requests * 64, requests / 5 / 16);
    return {DURANGO_PROGRAM, "run", "stream.yaml"};
}

/// Returns the command in which the CPU and the GPU write 16 MiB for each other four times, so that
/// hazard detection has a record for every line that moves.
Command shared_memory() {
    std::ofstream("shared.yaml") << R"(version: 1
resources: {input: {size: 16 MiB, memory: cached_noncoherent}, output: {size: 16 MiB, memory: cached_coherent}}
kernels:
  copy: {code: [load: {from: input, offset: thread * 16, size: 16, as: v}, store: {to: output, offset: thread * 16, size: 16, value: v}]}
streams:
  cpu0: [repeat: {count: 4, steps: [write: {resource: input, value: 1}, flush_cpu_cache: {resource: input},
    submit: {steps: [dispatch: {kernel: copy, groups: 16384}, flush_gpu_caches, signal: done]}, wait: done, read: {resource: output, expect: 1}]}])";
    return {DURANGO_PROGRAM, "run", "shared.yaml"};
}

Command without_hazards(Command command) {
    command.emplace_back("--no-hazards");
    return command;
}

void print(const std::string& name, const Comparison& result) {
    fmt::print("{:<24}{:>8.3f}{:>8.0f}", name, result.first.cpu_seconds, result.first.peak_mebibytes);
    if (result.ratio > 0) {
        fmt::print("{:>12.3f}{:>8.2f}", result.second.cpu_seconds, result.ratio);
    }
    std::cout << std::endl;
}

void run_all(const Settings& settings) {
    fmt::print("{:<24}{:>8}{:>8}{:>12}{:>8}\n", "Benchmark", "CPU s", "MiB", "against, s", "ratio");
    for (const std::string pattern : {"seq_read", "random_read", "random_mix", "copy", "streams16"}) {
        if (const std::string name = "dct " + pattern; name.find(settings.only) != std::string::npos) {
            const Command replay = replay_of(pattern);
            print(name, paired_runs(replay, peer_for(replay, settings), settings.pairs));
        }
    }
    if (const std::string name = "streaming kernel"; name.find(settings.only) != std::string::npos) {
        print(name,
              paired_runs(streaming_kernel(), peer_for(replay_of("seq_read"), settings), settings.pairs));
    }
    if (const std::string name = "deferred frame"; name.find(settings.only) != std::string::npos) {
        print(name, paired_runs({DURANGO_PROGRAM, "run", DURANGO_ROOT "/scenarios/frame/deferred_1080p.yaml"},
                                {}, settings.pairs));
    }
    if (const std::string name = "hazards: on against off"; name.find(settings.only) != std::string::npos) {
        print(name, paired_runs(shared_memory(), without_hazards(shared_memory()), settings.pairs));
    }
}

} // namespace
} // namespace durango::bench

int main(int argc, char* argv[]) {
    namespace po = boost::program_options;
    try {
        durango::bench::Settings settings;
        po::options_description options("Options");
        auto add = options.add_options();
        add("dramsim3", po::value(&settings.dramsim3), "the full path of a dramsim3main to compare with");
        add("pairs", po::value(&settings.pairs), "runs of each benchmark (default: 5)");
        add("only", po::value(&settings.only), "run the benchmarks with this in their names");
        add("help", "show this text");
        po::variables_map values;
        po::store(po::parse_command_line(argc, argv, options), values);
        po::notify(values);
        if (values.count("help") > 0 || settings.pairs == 0) {
            std::cout << options;
            return 0;
        }
        durango::bench::run_all(settings);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
