#include "scenario.hpp"

#include "cache_flushes.hpp"
#include "streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace durango::soak {
namespace {

std::set<std::size_t> regions_used_by(const std::vector<Operation>& operations) {
    std::set<std::size_t> used;
    for (const Operation& operation : operations) {
        for (const Use& use : operation.uses) {
            used.insert(use.region);
        }
    }
    return used;
}

/// A flush of everything also decompresses targets, so it must not run beside other work on any surface.
void add_uses_of_full_flushes(Plan& plan) {
    const std::set<std::size_t> used = regions_used_by(plan.operations);
    for (Operation& operation : plan.operations) {
        for (const std::size_t region : used) {
            if (operation.kind == Operation::Kind::flush_everything && plan.regions[region].format) {
                operation.uses.push_back({region, Route::uncached, Use::Kind::write});
            }
        }
    }
}

/// Adds a linear surface, and an operation that copies or resolves `surface` into it.
void add_copy_of(std::size_t surface, Plan& plan) {
    Region copy = plan.regions[surface];
    const std::string source = copy.name;
    const bool resolves = copy.samples > 1;
    copy.name = copy.dumped = source + "_copy";
    copy.declarations = {fmt::format("{}: {{width: {}, height: {}, format: {}, tiling: linear}}", copy.name,
                                     copy.width, copy.height, copy.format->name)};
    copy.is_linear = true;
    copy.is_transient = false;
    copy.samples = 1;
    const std::size_t index = plan.regions.size();
    plan.regions.push_back(copy);
    const Route route = resolves ? Route::render : Route::uncached;
    plan.operations.push_back(
        {resolves ? Agent{Agent::Kind::queue, "graphics"} : Agent{Agent::Kind::dma, "dma2"},
         {fmt::format("{}: {{from: {}, to: {}}}", resolves ? "resolve" : "copy", source, copy.name)},
         {Use{surface, route, resolves ? Use::Kind::write : Use::Kind::read}.covering(
              resolves ? Use::Coverage::none : Use::Coverage::all),
          {index, route, Use::Kind::write}},
         [=](Memory& memory) { memory[index] = memory[surface]; }});
}

/// The reference model knows no tiling, so tiled surfaces are checked through linear copies. Stencil and
/// multisampled depth cannot be copied: they show only in the colours that their tests let through.
void add_linear_copies(Plan& plan) {
    std::vector<bool> is_mapped;
    with_cache_flushes(plan, plan.operations, is_mapped);
    for (const std::size_t index : regions_used_by(plan.operations)) {
        const Region& region = plan.regions[index];
        if (region.format && !region.is_linear && is_mapped[index] &&
            (region.is_color() || region.samples == 1)) {
            add_copy_of(index, plan);
        }
    }
}

/// The rows of a linear surface are padded to 64 pixels.
void append_region(const Region& region, const ByteString& bytes, Scenario::Expected& expected) {
    const std::size_t row = region.format ? region.width * region.format->bytes() : region.size();
    const std::size_t padding = region.format ? (64 - region.width % 64) % 64 * region.format->bytes() : 0;
    for (std::size_t first = 0; first < bytes.size(); first += row) {
        expected.bytes.insert(expected.bytes.end(), &bytes[first], &bytes[first] + row);
        expected.is_known.resize(expected.bytes.size(), true);
        expected.bytes.resize(expected.bytes.size() + padding, 0);
        expected.is_known.resize(expected.bytes.size(), region.is_color());
    }
}

std::string section(const std::string& key, const std::vector<std::string>& entries, const char* indent) {
    std::string text;
    std::set<std::string> seen;
    for (const std::string& entry : entries) {
        text += seen.insert(entry).second ? indent + entry + "\n" : "";
    }
    return text.empty() ? "" : key + ":\n" + text;
}

std::string text_of(const Plan& plan, const std::vector<Operation>& operations,
                    const std::vector<Synchronisation>& before, const std::set<std::string>& names) {
    std::string streams = "streams:\n";
    for (const auto& [agent, steps] : make_streams(plan.regions, operations, before)) {
        streams += fmt::format("  {}:\n    - {}\n", agent, fmt::join(steps, "\n    - "));
    }
    std::vector<std::string> resources;
    std::vector<std::string> kernels;
    for (const Region& region : plan.regions) {
        if (names.count(region.name) > 0) {
            resources.insert(resources.end(), region.declarations.begin(), region.declarations.end());
        }
    }
    std::vector<std::string> optional = plan.driver_buffers;
    optional.push_back(fmt::format("fences: {{size: {}}}", operations.size() * 4));
    std::copy_if(optional.begin(), optional.end(), std::back_inserter(resources),
                 [&](const std::string& entry) {
                     return streams.find(": " + entry.substr(0, entry.find(':')) + ",") != std::string::npos;
                 });
    for (const Operation& operation : operations) {
        resources.insert(resources.end(), operation.resources.begin(), operation.resources.end());
        kernels.insert(kernels.end(), operation.kernels.begin(), operation.kernels.end());
    }
    return fmt::format("version: 1\nplatform:\n  preset: {}\n{}{}{}{}",
                       plan.preset.empty() ? "xbox-one" : plan.preset,
                       section("  set", plan.settings, "    "), section("resources", resources, "  "),
                       section("kernels", kernels, "  "), streams);
}

} // namespace

Scenario make_scenario(const Plan& original, Omission omission) {
    Plan plan = original;
    add_uses_of_full_flushes(plan);
    add_linear_copies(plan);
    std::vector<bool> is_mapped;
    std::vector<Operation> operations = with_cache_flushes(plan, plan.operations, is_mapped);
    if (omission == Omission::flushes) {
        const auto is_flush = [](const Operation& operation) {
            return operation.kind == Operation::Kind::flush;
        };
        operations.erase(std::remove_if(operations.begin(), operations.end(), is_flush), operations.end());
    }
    Memory memory;
    for (const Region& region : plan.regions) {
        memory.push_back(region.initial);
    }
    for (const Operation& operation : operations) {
        operation.apply(memory);
    }
    std::set<std::string> names;
    for (const std::size_t index : regions_used_by(operations)) {
        names.insert(plan.regions[index].name);
    }
    Scenario scenario;
    for (std::size_t index = 0; index < plan.regions.size(); ++index) {
        Region& region = plan.regions[index];
        if (names.count(region.name) == 0 || !is_mapped[index] || (region.format && !region.is_linear)) {
            continue;
        }
        append_region(region, memory[index].bytes, scenario.expected[region.dumped]);
        // `expect` looks when the last step ends, and a dump only after the machine has gone idle.
        if (region.selector.empty() && (!region.format || region.is_color())) {
            std::string& entry = region.declarations.back();
            entry.insert(entry.size() - 1, fmt::format(", expect: {{file: {}.expected}}", region.name));
        }
    }
    std::vector<Synchronisation> before = synchronise(plan.regions, operations);
    if (omission == Omission::needed_step) {
        for (const std::size_t region : remove_needed_step(operations, before, plan.seed)) {
            scenario.raced_on.insert(plan.regions[region].name);
        }
    }
    scenario.text = text_of(plan, operations, before, names);
    return scenario;
}

} // namespace durango::soak
