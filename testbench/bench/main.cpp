/// Measures how fast the `durango` program simulates, alone or against other DRAM simulators. It works in the
/// current folder.

#include "bench/workloads.hpp"

#include <boost/program_options.hpp>
#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <iostream>

namespace durango::bench {
namespace {

struct Settings {
    unsigned pairs = 5;
    std::string dramsim3;
    std::string dramsys;
    std::string oclgrind;
    std::string only;
};

class Benchmarks {
public:
    explicit Benchmarks(Settings settings) : settings_(std::move(settings)) {}

    void run() {
        fmt::print("{:<34}{:>8}{:>6}  {:<12}{:>8}{:>6}{:>7}\n", "Benchmark", "CPU s", "MiB", "against",
                   "CPU s", "MiB", "ratio");
        compare("floor", [] { return Command{DURANGO_FLOOR}; });
        double log_sum = 0;
        const std::vector<std::string> patterns{"seq_read", "random_read", "random_mix", "copy", "streams16"};
        for (const std::string& pattern : patterns) {
            log_sum += std::log(against_peers(
                "dct " + pattern, [&] { return replay_of(pattern); }, pattern));
        }
        if (std::isfinite(log_sum)) {
            fmt::print("dct: the geometric mean against the faster peer is {:.2f}\n",
                       std::exp(log_sum / static_cast<double>(patterns.size())));
        }
        against_peers(
            "streaming kernel", [] { return streaming_kernel(); }, "seq_read");
        compare("deferred frame", [] { return Command{DURANGO_PROGRAM, "run", "frame/deferred_1080p"}; });
        compare("small scenario", [] { return Command{DURANGO_PROGRAM, "run", "sharing/missing_flush"}; });
        compare(
            "scaling: streaming kernel", [] { return streaming_kernel(standard_lines / 2); }, "ten times",
            [] { return streaming_kernel(5 * standard_lines); });
        compare(
            "scaling: trace", [] { return replay_of("random_mix"); }, "ten times",
            [] { return replay_of("random_mix", 10 * standard_lines); });
        compare(
            "scaling: resources", [] { return many_resources(4'000); }, "ten times",
            [] { return many_resources(40'000); });
        multiply_adds("matrix product, timing off", 1024,
                      [](unsigned size) { return matrix_product(size, "off"); });
        multiply_adds("matrix product, timing full", 512,
                      [](unsigned size) { return matrix_product(size, "full"); });
        if (!settings_.oclgrind.empty()) {
            multiply_adds("matrix product, Oclgrind", 128, [this](unsigned size) {
                return oclgrind_on_matrix_product(settings_.oclgrind, size);
            });
        }
        compare("100,000 named steps", [] { return many_steps(100'000); });
        compare("init and expect of 4 GiB", [] { return large_expectation(4); });
        compare(
            "shared memory without hazards",
            [] {
                Command command = shared_memory();
                command.emplace_back("--no-hazards");
                return command;
            },
            "with them", shared_memory);
        cost_of_races("shared memory", shared_memory);
        cost_of_races("matrix product", [] { return matrix_product(256, "full"); });
        cost_of_races("matrix product, timing off", [] { return matrix_product(512, "off"); });
        cost_of_races("small draws", [] { return small_draws(2'000); });
        compare(
            "races: scaling", [] { return handed_over(2'000); }, "ten times",
            [] { return handed_over(20'000); });
    }

private:
    using Maker = std::function<Command()>;

    /// Returns the ratio; zero if there is none.
    double compare(const std::string& name, const Maker& first, const std::string& other = "",
                   const Maker& second = {}) const {
        if (name.find(settings_.only) == std::string::npos) {
            return 0;
        }
        const Comparison result = paired_runs(first(), second ? second() : Command{}, settings_.pairs);
        fmt::print("{:<34}{:>8.3f}{:>6.0f}", name, result.first.cpu_seconds, result.first.peak_mebibytes);
        if (second) {
            fmt::print("  {:<12}{:>8.3f}{:>6.0f}{:>7.2f}", other, result.second.cpu_seconds,
                       result.second.peak_mebibytes, result.ratio);
        }
        std::cout << std::endl;
        return result.ratio;
    }

    /// `--fail-on-races` turns race detection on again, but not that of hazards.
    void cost_of_races(const std::string& name, const Maker& make) const {
        const auto with = [&make](const Command& options) {
            Command command = make();
            command.insert(command.end(), options.begin(), options.end());
            return command;
        };
        compare(
            "races: " + name, [&] { return with({"--no-hazards"}); }, "with them",
            [&] {
                return with({"--no-hazards", "--fail-on-races"});
            });
    }

    /// Each program gets a size at which its start takes little of the time, so the rates can be compared.
    void multiply_adds(const std::string& name, unsigned size,
                       const std::function<Command(unsigned)>& make) const {
        if (name.find(settings_.only) != std::string::npos) {
            const Cost cost = paired_runs(make(size), {}, settings_.pairs).first;
            fmt::print("{:<34}{:>8.3f}{:>6.0f}  {:.3g} million multiply-adds a second\n", name,
                       cost.cpu_seconds, cost.peak_mebibytes, std::pow(size, 3) / cost.cpu_seconds / 1e6);
        }
    }

    /// Returns the time ratio against the faster of the other simulators.
    double against_peers(const std::string& name, const Maker& ours, const std::string& pattern) const {
        std::vector<double> ratios;
        if (!settings_.dramsim3.empty()) {
            ratios.push_back(
                compare(name, ours, "DRAMsim3", [&] { return dramsim3_on(settings_.dramsim3, pattern); }));
        }
        if (!settings_.dramsys.empty()) {
            ratios.push_back(
                compare(name, ours, "DRAMSys", [&] { return dramsys_on(settings_.dramsys, pattern); }));
        }
        return ratios.empty() ? compare(name, ours) : *std::min_element(ratios.begin(), ratios.end());
    }

    Settings settings_;
};

} // namespace
} // namespace durango::bench

int main(int argc, char* argv[]) {
    namespace po = boost::program_options;
    try {
        durango::bench::Settings settings;
        po::options_description options("Options");
        auto add = options.add_options();
        add("dramsim3", po::value(&settings.dramsim3), "the full path of a dramsim3main to compare with");
        add("dramsys", po::value(&settings.dramsys), "the full path of a DRAMSys 5.1 to compare with");
        add("oclgrind", po::value(&settings.oclgrind), "the full path of an oclgrind-kernel to compare with");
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
        durango::bench::Benchmarks(settings).run();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
