#include <durango/parse/cpu_step_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/step_keys.hpp>

namespace durango::detail {
namespace {

Extent read_cpu_extent(const Fields& fields, const ScenarioData& scenario,
                       const std::string& resource_key = "resource",
                       const std::string& offset_key = "offset") {
    const Extent extent = read_extent(fields, scenario.resources, resource_key, offset_key);
    check_outside_esram(fields[resource_key], "the CPU", scenario.resources, extent);
    return extent;
}

std::optional<std::size_t> read_driver_set(const Fields& fields, const std::string& key,
                                           const ScenarioData& scenario) {
    const std::optional<Field> name = fields.find(key);
    if (!name) {
        return std::nullopt;
    }
    const std::size_t index = find_resource(*name, scenario.resources);
    const auto& driver = scenario.resources[index].driver;
    if (!driver || (driver->kind == BufferSet::Kind::command) != (key == "commands")) {
        name->fail(key == "commands"
                       ? "expected a resource with 'driver: command'"
                       : "expected a resource with 'driver: implicit_vertex' or 'explicit_vertex'");
    }
    return index;
}

} // namespace

CpuAccess read_cpu_access(const Fields& fields, const ScenarioData& scenario, bool writes) {
    CpuAccess access{read_cpu_extent(fields, scenario), writes, std::nullopt};
    if (const auto& driver = scenario.resources[access.extent.resource].driver;
        !writes && driver && (driver->write_only || driver->kind == BufferSet::Kind::command)) {
        fields["resource"].fail("it is write-only");
    }
    if (const auto word = fields.find(writes ? "value" : "expect")) {
        access.word = word->word();
    }
    return access;
}

CpuCopy read_cpu_copy(const Fields& fields, const ScenarioData& scenario) {
    return {read_cpu_extent(fields, scenario, "from", "from_offset"),
            read_cpu_extent(fields, scenario, "to", "to_offset")};
}

CpuFlush read_cpu_flush(const Fields& fields, const ScenarioData& scenario) {
    if (!fields.find("resource") && !fields.find("offset") && !fields.find("bytes")) {
        return {};
    }
    return {read_cpu_extent(fields, scenario)};
}

Map read_map(const Fields& fields, const ScenarioData& scenario) {
    Map map{read_cpu_extent(fields, scenario).resource, {}};
    map.request.type = fields.choice("type", map_types());
    map.request.allow_default = fields.parse("allow_default", parse_flag).value_or(false);
    map.request.deferred = fields.choice("context", map_contexts());
    at_place(fields["resource"].place(), [&] { map.request.check(scenario.resources[map.resource].usage); });
    return map;
}

Submit read_submit(const Fields& fields, const ScenarioData& scenario) {
    Submit submit;
    submit.queue = fields.find("queue") ? fields["queue"].parse(find_agent) : find_agent("graphics");
    if (submit.queue.kind != AgentKind::queue) {
        fields["queue"].fail("expected graphics, or a compute queue");
    }
    submit.commands = read_driver_set(fields, "commands", scenario);
    submit.vertices = read_driver_set(fields, "vertices", scenario);
    if (const auto size = fields.find("next_vertex_size")) {
        if (!submit.vertices) {
            size->fail("has no effect without 'vertices'");
        }
        submit.next_vertex_size = read_size(*size, Bytes{1}, largest_resource);
    }
    return submit;
}

Swap read_swap(const Fields& fields, const ScenarioData& scenario) {
    const std::size_t resource = find_resource(fields["resource"], scenario.resources);
    if (scenario.resources[resource].driver) {
        fields["resource"].fail("the driver swaps its own buffers; expected it in a 'submit' step");
    }
    return {resource};
}

SetPlacement read_set_placement(const Fields& fields, const ScenarioData& scenario) {
    const std::size_t resource = find_resource(fields["resource"], scenario.resources);
    if (scenario.resources[resource].driver) {
        fields["resource"].fail("the driver places its own buffers");
    }
    return {resource, read_placement(fields, scenario.resources, scenario.resources[resource])};
}

} // namespace durango::detail
