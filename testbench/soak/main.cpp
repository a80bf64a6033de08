/// Runs one random machine after another, each in a process of its own.
#include "machine.hpp"

#include <boost/program_options.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>

namespace {

[[noreturn]] void run_machine(std::uint64_t seed, std::uint64_t transactions) {
    const auto report = [](const durango::Violation& violation) {
        std::cerr << violation.where << ": " << violation.rule << ": " << violation.detail << std::endl;
        _exit(1);
    };
    durango::soak::Machine machine("machine", seed, transactions, report);
    sc_core::sc_start();
    _exit(machine.finish() == transactions ? 0 : 1);
}

} // namespace

int sc_main(int argc, char* argv[]) {
    namespace po = boost::program_options;
    std::uint64_t first = 0;
    std::uint64_t machines = 0;
    std::uint64_t transactions = 0;
    po::options_description options("Options");
    options.add_options()("seed", po::value(&first)->default_value(1), "of the first machine")(
        "machines", po::value(&machines)->default_value(1000), "how many")(
        "transactions", po::value(&transactions)->default_value(100'000), "on each; a multiple of 10");
    try {
        po::variables_map values;
        po::store(po::parse_command_line(argc, argv, options), values);
        po::notify(values);
    } catch (const po::error& error) {
        std::cerr << error.what() << '\n' << options;
        return 2;
    }
    std::uint64_t passed = 0;
    for (std::uint64_t seed = first; seed < first + machines; ++seed) {
        if (fork() == 0) {
            run_machine(seed, transactions);
        }
        int status = 1;
        wait(&status);
        passed += status == 0 ? 1 : 0;
        if (status != 0) {
            std::cerr << "Reproduce it with: " << argv[0] << " --machines 1 --transactions " << transactions
                      << " --seed " << seed << std::endl;
        }
    }
    std::cout << passed << " of " << machines << " machines passed, with " << passed * transactions
              << " transactions" << std::endl;
    return passed == machines ? 0 : 1;
}
