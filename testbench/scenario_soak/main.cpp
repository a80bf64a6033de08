/// The scenario soak: runs random legal scenarios in the `durango` program, and compares the bytes that they
/// end with to a reference model. Odd seeds use the default machine, and even seeds a random one.
/// Start with plan.hpp; then `Planner` makes a plan, `make_scenario` synchronises it, and `Trial` runs it.
#include "../support/workers.hpp"
#include "trial.hpp"

#include <boost/program_options.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <iostream>
#include <mutex>
#include <thread>

namespace durango::soak {
namespace {

struct SoakOptions {
    std::uint64_t first_seed = 0;
    std::uint64_t scenarios = 0;
    unsigned jobs = 0;
    unsigned shrunk = 0;
    std::string program;
    bool prints = false;
    bool leaves_out_flushes = false;
    bool removes_a_step = false;

    Omission omission() const {
        return leaves_out_flushes ? Omission::flushes
               : removes_a_step   ? Omission::needed_step
                                  : Omission::none;
    }
};

Plan plan_of(std::uint64_t seed) {
    return random_plan(seed, seed % 2 == 1 ? MachineChoice::default_machine : MachineChoice::random_machine);
}

/// Returns the number of failures of each kind.
std::map<std::string, unsigned> run_soak(const SoakOptions& options) {
    std::map<std::string, unsigned> failures;
    std::mutex mutex;
    std::atomic<std::uint64_t> next_seed = options.first_seed;
    std::atomic<std::uint64_t> taken = 0;
    const auto work = [&](unsigned job) {
        const std::filesystem::path program = std::filesystem::absolute(options.program);
        const std::filesystem::path folder =
            std::filesystem::temp_directory_path() / fmt::format("durango-soak-{}-{}", getpid(), job);
        const Trial intact(program, folder, Omission::none);
        const Trial chosen(program, folder, options.omission());
        while (taken++ < options.scenarios) {
            Plan plan = plan_of(next_seed++);
            while (options.removes_a_step && make_scenario(plan, Omission::needed_step).raced_on.empty()) {
                plan = plan_of(next_seed++);
            }
            const std::uint64_t seed = plan.seed;
            std::optional<Failure> failure = options.removes_a_step ? intact.run(plan) : std::nullopt;
            const Trial& trial = failure ? intact : chosen;
            failure = failure ? failure : chosen.run(plan);
            if (!failure) {
                continue;
            }
            std::unique_lock lock(mutex);
            std::cout << "seed " << seed << ": " << failure->kind << std::endl;
            if (++failures[failure->kind] <= options.shrunk) {
                lock.unlock();
                trial.shrink(plan, *failure);
                lock.lock();
                std::cout << "seed " << seed << ", shrunk: " << failure->kind << '\n'
                          << failure->detail << '\n'
                          << trial.save(plan, std::filesystem::temp_directory_path() /
                                                  fmt::format("durango-soak-seed-{}", seed))
                          << std::endl;
            }
        }
    };
    test::run_workers(options.jobs, work);
    return failures;
}

} // namespace
} // namespace durango::soak

int main(int argc, char* argv[]) {
    namespace po = boost::program_options;
    using namespace durango::soak;
    SoakOptions options;
    po::options_description description("Options");
    auto add = description.add_options();
    add("seed", po::value(&options.first_seed)->default_value(1), "of the first scenario");
    add("scenarios", po::value(&options.scenarios)->default_value(20'000), "how many");
    add("jobs", po::value(&options.jobs)->default_value(std::thread::hardware_concurrency()),
        "runs at a time");
    add("shrink", po::value(&options.shrunk)->default_value(2), "failures of each kind to shrink and print");
    add("program", po::value(&options.program)->default_value(DURANGO_PROGRAM),
        "the build of durango to test");
    add("print", po::bool_switch(&options.prints), "print the first scenario, and run nothing");
    add("leave-out-flushes", po::bool_switch(&options.leaves_out_flushes),
        "to see the check of the data fail");
    add("remove-a-step", po::bool_switch(&options.removes_a_step),
        "run each again without a needed wait or barrier, and expect a race");
    try {
        po::variables_map values;
        po::store(po::parse_command_line(argc, argv, description), values);
        po::notify(values);
        if (options.prints) {
            const Plan plan = plan_of(options.first_seed);
            fmt::print("# Options: {}\n{}", fmt::join(plan.options, " "),
                       make_scenario(plan, options.omission()).text);
            return 0;
        }
        std::uint64_t passed = options.scenarios;
        for (const auto& [kind, count] : run_soak(options)) {
            std::cout << kind << ": " << count << '\n';
            passed -= count;
        }
        std::cout << passed << " of " << options.scenarios << " scenarios passed" << std::endl;
        return passed == options.scenarios ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n' << description;
        return 2;
    }
}
