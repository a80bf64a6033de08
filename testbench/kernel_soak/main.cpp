/// The kernel soak: runs random OpenCL kernels on PoCL and in the `durango` program, at -O0 and -O3, and
/// compares every byte. Start with random_kernel.hpp; a `Batch` joins many, and `run_trial` runs it.
#include "../support/workers.hpp"
#include "reference.hpp"
#include "trial.hpp"

#include <boost/program_options.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <iostream>
#include <mutex>
#include <thread>

namespace durango::soak {
namespace {

constexpr std::uint64_t kernels_in_batch = 50;

struct SoakOptions {
    std::uint64_t first_seed = 0;
    std::uint64_t kernels = 0;
    unsigned jobs = 0;
    std::string program;
    std::string reference;
    bool prints = false;
    bool keeps_files = false;
    TrialOptions trial;
};

/// Returns the number of kernels that failed.
std::uint64_t run_soak(const SoakOptions& options) {
    std::uint64_t failed = 0;
    std::mutex mutex;
    std::atomic<std::uint64_t> next = 0;
    const auto work = [&](unsigned /*job*/) {
        for (std::uint64_t done = 0; (done = next.fetch_add(kernels_in_batch)) < options.kernels;) {
            const std::uint64_t seed = options.first_seed + done;
            const auto folder =
                std::filesystem::temp_directory_path() / fmt::format("durango-soak-{}-{}", getpid(), seed);
            const KernelFailures failures =
                run_trial(seed, std::min(kernels_in_batch, options.kernels - done), options.trial, folder);
            const std::lock_guard lock(mutex);
            for (const auto& failure : failures) {
                std::cout << "seed " << failure.first << ":\n" << failure.second << std::flush;
            }
            failed += failures.size();
            if (options.keeps_files) {
                std::cout << "The files are in " << folder.string() << std::endl;
            } else {
                std::filesystem::remove_all(folder);
            }
        }
    };
    test::run_workers(options.jobs, work);
    return failed;
}

} // namespace
} // namespace durango::soak

int main(int argc, char* argv[]) {
    namespace po = boost::program_options;
    using namespace durango::soak;
    SoakOptions options;
    po::options_description description("Options");
    auto add = description.add_options();
    add("seed", po::value(&options.first_seed)->default_value(1), "of the first kernel");
    add("kernels", po::value(&options.kernels)->default_value(5'000), "how many");
    add("timed", po::value(&options.trial.timed)->default_value(1),
        "of every 50, how many also run with timing");
    add("jobs", po::value(&options.jobs)->default_value(std::thread::hardware_concurrency()),
        "runs at a time");
    add("program", po::value(&options.program)->default_value(DURANGO_PROGRAM),
        "the build of durango to test");
    add("option", po::value(&options.trial.build_options),
        "a build option for Durango alone; with --option=-Dfloor=ceil the check fails");
    add("keep", po::bool_switch(&options.keeps_files), "keep the sources, scenarios and results");
    add("print", po::bool_switch(&options.prints), "print the first kernel, and run nothing");
    add("reference", po::value(&options.reference), "run only PoCL, and write its bytes to this file");
    try {
        po::variables_map values;
        po::store(po::parse_command_line(argc, argv, description), values);
        po::notify(values);
    } catch (const po::error& error) {
        std::cerr << error.what() << '\n' << description;
        return 2;
    }
    try {
        if (options.prints) {
            std::cout << Batch(options.first_seed, 1).source;
            return 0;
        }
        if (!options.reference.empty()) {
            std::ofstream(options.reference, std::ios::binary)
                << run_on_pocl(Batch(options.first_seed, options.kernels));
            return 0;
        }
        options.trial.program = std::filesystem::canonical(options.program);
        const std::uint64_t failed = run_soak(options);
        std::cout << options.kernels - failed << " of " << options.kernels << " kernels passed" << std::endl;
        return failed == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
