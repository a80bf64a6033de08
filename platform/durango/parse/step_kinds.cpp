#include <durango/parse/step_kinds.hpp>

#include <durango/parse/cpu_step_parser.hpp>
#include <durango/parse/dma_step_parser.hpp>
#include <durango/parse/draw_parser.hpp>
#include <durango/parse/gpu_step_parser.hpp>
#include <durango/parse/page_mapping_parser.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/traffic_parser.hpp>

namespace durango::detail {
namespace {

template <class Reader, class... Extra>
auto reading(Reader reader, Extra... extra) {
    return [=](const Fields& fields, ScenarioDraft& scenario, const Agent& /*agent*/) -> Step::Action {
        return reader(fields, scenario, extra...);
    };
}

template <class Reader>
auto drawing(Reader reader) {
    return [reader](const Fields& fields, ScenarioDraft& scenario, const Agent& agent) -> Step::Action {
        if (!agent.draws) {
            fields.fail(agent.name + " has no rasteriser; expected the step on graphics or graphics1");
        }
        return reader(fields, scenario);
    };
}

template <class Action>
Action bare(const Fields& /*fields*/, const ScenarioData& /*scenario*/) {
    return {};
}

Unmap read_unmap(const Fields& fields, const ScenarioData& scenario) {
    return {find_resource(fields["resource"], scenario.resources)};
}

} // namespace

const std::vector<StepKind>& step_kinds() {
    const Keys extent{"resource", "offset", "bytes"};
    const std::vector<AgentKind> queues{AgentKind::queue};
    const std::vector<AgentKind> cores{AgentKind::core};
    const std::vector<AgentKind> engines{AgentKind::dma};
    const Keys coding_keys{"from", "to", "from_offset", "to_offset", "bytes", "room"};
    const auto coding = [](Transfer::Codec codec) {
        return [codec](const Fields& fields, const ScenarioData& scenario, const Agent& agent) {
            return read_dma_coding(fields, scenario, agent, codec);
        };
    };
    static const std::vector<StepKind> all{
        {"traffic",
         traffic_keys(),
         {AgentKind::generator, AgentKind::device, AgentKind::core},
         [](const Fields& fields, const ScenarioData& scenario, const Agent& agent) {
             return read_traffic(fields, agent, scenario.resources);
         }},
        {"dispatch", Keys{"kernel", "groups", "threads", "first_thread", "args", "isolate"}, queues,
         reading(read_dispatch)},
        {"barrier", Keys{}, queues, reading(bare<GpuBarrier>)},
        {"flush_gpu_caches", extent, queues, reading(read_gpu_flush)},
        {"fence", Keys{"resource", "offset", "value"}, queues, reading(read_fence, false)},
        {"wait_fence", Keys{"resource", "offset", "value"}, queues, reading(read_fence, true)},
        {"draw", draw_keys(), queues, drawing(read_draw)},
        {"clear", Keys{"target", "color", "depth", "stencil"}, queues, drawing(read_clear)},
        {"resolve", Keys{"from", "to"}, queues, drawing(read_resolve)},
        {"map_esram", Keys{"resource"}, queues, reading(read_esram_mapping, true)},
        {"unmap_esram", Keys{"resource"}, queues, reading(read_esram_mapping, false)},
        {"map_pages", Keys{"resource", "pages", "mip", "memory"}, queues, reading(read_page_mapping, true)},
        {"unmap_pages", Keys{"resource", "pages", "mip"}, queues, reading(read_page_mapping, false)},
        {"copy",
         Keys{"from", "to", "from_offset", "to_offset", "bytes", "rectangle", "at", "mip", "from_layer",
              "to_layer"},
         engines, reading(read_dma_copy)},
        {"fill", Keys{"resource", "offset", "bytes", "value", "color", "rectangle", "mip"}, engines,
         reading(read_dma_fill)},
        {"lz_encode", coding_keys, engines, coding(Transfer::Codec::lz_encoder)},
        {"lz_decode", coding_keys, engines, coding(Transfer::Codec::lz_decoder)},
        {"jpeg_decode", coding_keys, engines, coding(Transfer::Codec::jpeg_decoder)},
        {"flip", flip_keys(), {AgentKind::display}, reading(read_flip)},
        {"scan_out", Keys{"frames"}, {AgentKind::display}, reading(read_scan_out)},
        {"read", Keys{"resource", "offset", "bytes", "expect"}, cores, reading(read_cpu_access, false)},
        {"write", Keys{"resource", "offset", "bytes", "value"}, cores, reading(read_cpu_access, true)},
        {"copy", Keys{"from", "to", "from_offset", "to_offset", "bytes"}, cores, reading(read_cpu_copy)},
        {"flush_cpu_cache", extent, cores, reading(read_cpu_flush)},
        {"write_barrier", Keys{}, cores, reading(bare<WriteBarrier>)},
        {"map", Keys{"resource", "type", "allow_default", "context"}, cores, reading(read_map)},
        {"unmap", Keys{"resource"}, cores, reading(read_unmap)},
        {"submit", Keys{"queue", "commands", "vertices", "next_vertex_size", "steps"}, cores},
        {"swap", Keys{"resource"}, {}, reading(read_swap)},
        {"set_placement", Keys{"resource", "in", "offset"}, {}, reading(read_set_placement)},
        {"signal", std::nullopt, {}},
        {"wait", std::nullopt, {}},
        {"delay", std::nullopt, {}},
        {"repeat", Keys{"count", "var", "values", "warmup", "steps"}, {}},
    };
    return all;
}

bool is_for(const StepKind& kind, AgentKind agent) {
    return kind.agents.empty() || std::count(kind.agents.begin(), kind.agents.end(), agent) > 0;
}

std::vector<std::string> steps_of(std::optional<AgentKind> agent) {
    std::vector<std::string> names;
    for (const StepKind& kind : step_kinds()) {
        if ((!agent || is_for(kind, *agent)) && std::count(names.begin(), names.end(), kind.name) == 0) {
            names.push_back(kind.name);
        }
    }
    return names;
}

} // namespace durango::detail
