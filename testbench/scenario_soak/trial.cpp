#include "trial.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <fstream>
#include <sstream>

namespace durango::soak {
namespace {

/// Both are far above what any plan needs. They end a run that polls or loops for ever.
constexpr const char* simulated_time_limit = "50ms";
constexpr unsigned cpu_seconds_limit = 120;

std::string contents_of(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

std::string kind_of_failure(int status, const std::string& output) {
    if (!WIFEXITED(status)) {
        return "crash";
    }
    switch (WEXITSTATUS(status)) {
    case 1:
        return output.find("Hazard:") != std::string::npos ? "hazard"
               : output.find("Race:") != std::string::npos ? "false race"
                                                           : "failed expectation";
    case 2:
        return "refusal";
    case 3:
        return output.find("deadlock") != std::string::npos ? "deadlock" : "simulation error";
    default:
        return "crash";
    }
}

/// The data of such a run mean nothing.
std::optional<Failure> check_races(const Scenario& scenario, int status, const std::string& output) {
    for (const std::string& resource : scenario.raced_on) {
        if (output.find("failed: a race on '" + resource + "'") == std::string::npos) {
            const bool has_ended = WIFEXITED(status) && WEXITSTATUS(status) <= 1;
            return Failure{has_ended ? "missed race" : kind_of_failure(status, output),
                           "expected a race on " + resource + "\n" + output};
        }
    }
    return std::nullopt;
}

} // namespace

Trial::Trial(std::filesystem::path program, std::filesystem::path folder, Omission omission)
    : program_(std::move(program)), folder_(std::move(folder)), omission_(omission) {}

Trial::~Trial() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Trial::options_for(const Plan& plan) const {
    return fmt::format("--max-time {} {}{}", simulated_time_limit,
                       omission_ == Omission::flushes ? "--no-hazards " : "--fail-on-races ",
                       fmt::join(plan.options, " "));
}

std::optional<Failure> Trial::run(const Plan& plan) const {
    const Scenario scenario = make_scenario(plan, omission_);
    std::filesystem::remove_all(folder_);
    std::filesystem::create_directories(folder_);
    std::ofstream(folder_ / "random.yaml") << scenario.text;
    std::vector<std::string> dumps;
    for (const auto& [resource, expected] : scenario.expected) {
        std::ofstream(folder_ / (resource + ".expected"), std::ios::binary)
            .write(reinterpret_cast<const char*>(expected.bytes.data()),
                   static_cast<std::streamsize>(expected.bytes.size()));
        dumps.push_back(fmt::format("--dump {0}={0}.dump", resource));
    }
    const int status =
        std::system(fmt::format("cd '{}' && ulimit -t {} && exec '{}' run random.yaml {} {} >output 2>&1",
                                folder_.string(), cpu_seconds_limit, program_.string(), options_for(plan),
                                fmt::join(dumps, " "))
                        .c_str());
    if (omission_ == Omission::needed_step) {
        return check_races(scenario, status, contents_of(folder_ / "output"));
    }
    if (status == 0 || (WIFEXITED(status) && WEXITSTATUS(status) == 1)) {
        for (const auto& [resource, expected] : scenario.expected) {
            if (std::optional<Failure> failure = compare(resource, expected)) {
                return failure;
            }
        }
    }
    if (status == 0) {
        return std::nullopt;
    }
    const std::string output = contents_of(folder_ / "output");
    return Failure{kind_of_failure(status, output), output};
}

std::optional<Failure> Trial::compare(const std::string& resource, const Scenario::Expected& expected) const {
    const std::string dump = contents_of(folder_ / (resource + ".dump"));
    if (dump.size() < expected.bytes.size()) {
        return Failure{"wrong byte", fmt::format("the dump of {} has only {} bytes", resource, dump.size())};
    }
    for (std::size_t offset = 0; offset < expected.bytes.size(); ++offset) {
        const auto byte = static_cast<std::uint8_t>(dump[offset]);
        if (byte != expected.bytes[offset] && expected.is_known[offset]) {
            return Failure{"wrong byte", fmt::format("byte {} of {} is {}; expected {}", offset, resource,
                                                     byte, expected.bytes[offset])};
        }
    }
    return std::nullopt;
}

void Trial::shrink(Plan& plan, Failure& failure) const {
    const auto remove_each = [&](auto list, std::size_t least) {
        const std::size_t before = (plan.*list).size();
        for (std::size_t index = before; index-- > 0 && (plan.*list).size() > least;) {
            Plan smaller = plan;
            (smaller.*list).erase((smaller.*list).begin() + static_cast<std::ptrdiff_t>(index));
            if (const std::optional<Failure> other = run(smaller); other && other->kind == failure.kind) {
                plan = std::move(smaller);
                failure = *other;
            }
        }
        return before - (plan.*list).size();
    };
    for (std::size_t removed = 1; removed > 0;) {
        removed = remove_each(&Plan::operations, 1);
        removed += remove_each(&Plan::options, 0);
        removed += remove_each(&Plan::settings, 0);
    }
}

std::string Trial::save(const Plan& plan, const std::filesystem::path& folder) const {
    run(plan);
    std::filesystem::remove_all(folder);
    std::filesystem::rename(folder_, folder);
    const std::filesystem::path file = folder / "random.yaml";
    return fmt::format("{}Reproduce it with: durango run {} {}\n", contents_of(file), file.string(),
                       options_for(plan));
}

} // namespace durango::soak
