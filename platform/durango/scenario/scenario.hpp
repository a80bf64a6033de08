/// A scenario as typed values. A `place` is FILE:LINE, for errors that are found later.
#pragma once

#include <durango/memory/page_table.hpp>
#include <durango/soc/agents.hpp>
#include <durango/stimulus/pattern.hpp>

#include <map>
#include <optional>
#include <variant>

namespace durango::detail {

/// At a resolution of 1 fs, 64 bits count five hours. This leaves room to add two times.
constexpr Duration longest_run{3600};

constexpr Bytes largest_request = mebibytes(1);

struct Setting {
    std::string name;
    std::string value;
    std::string place;
};

struct Resource {
    std::string name;
    std::string place;
    Bytes size;
    PageFlags flags;
    std::vector<Location> pages;
    std::uint32_t init = 0;
};

struct Traffic {
    std::size_t resource = 0;
    Pattern pattern; // its base counts from the resource's start
    bool via_hub = false;
    std::optional<Bandwidth> rate;
    std::optional<unsigned> outstanding;
    std::uint32_t value = 0;
    std::optional<std::uint32_t> expected;
};

struct Signal {
    std::string name;
};

struct Wait {
    std::string signal;
};

struct Delay {
    Duration span;
};

struct Step;
using Steps = std::vector<Step>;

struct Repeat {
    std::uint64_t count = 0;
    std::uint64_t warmup = 0;
    std::vector<Steps> bodies; // one for each iteration if they differ, otherwise one for all
};

struct Step {
    using Action = std::variant<Traffic, Signal, Wait, Delay, Repeat>;

    std::string place;
    std::string name;
    bool background = false;
    Action action;
};

struct Stream {
    Agent agent;
    Steps steps;
};

/// The bounds are still text: their unit is the metric's, which is known once the machine is built.
struct Expectation {
    std::string metric;
    std::string place;
    std::optional<std::string> min;
    std::optional<std::string> max;
};

struct Scenario {
    std::string name;
    std::string description;
    std::map<std::string, std::string> variables;
    std::optional<Setting> preset;
    std::vector<Setting> settings;
    std::vector<Resource> resources;
    std::vector<Stream> streams;
    std::vector<Expectation> expectations;
};

/// `variables` override the file's `vars`. Both functions throw `InputError`.
Scenario parse_scenario(const std::string& text, const std::string& file,
                        const std::vector<Setting>& variables = {});
Scenario load_scenario(const std::string& path, const std::vector<Setting>& variables = {});

} // namespace durango::detail
