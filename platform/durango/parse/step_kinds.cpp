#include <durango/parse/step_kinds.hpp>

#include <durango/parse/cpu_step_parser.hpp>
#include <durango/parse/dma_step_parser.hpp>
#include <durango/parse/draw_keys.hpp>
#include <durango/parse/draw_parser.hpp>
#include <durango/parse/gpu_step_parser.hpp>
#include <durango/parse/page_mapping_parser.hpp>
#include <durango/parse/resource_keys.hpp>
#include <durango/parse/resource_parser.hpp>
#include <durango/parse/step_keys.hpp>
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

std::vector<StepKind> declare_step_kinds() {
    const std::vector<AgentKind> queues{AgentKind::queue};
    const std::vector<AgentKind> cores{AgentKind::core};
    const std::vector<AgentKind> engines{AgentKind::dma};
    const Keys resource = select_keys(extent_keys(), {"resource"});
    const Keys transfer = transfer_keys();
    const Keys copy = select_keys(transfer, {"from", "to", "from_offset", "to_offset", "bytes"});
    const Keys coding_keys = copy + select_keys(transfer, {"room"});
    const auto coding = [](Transfer::Codec codec) {
        return [codec](const Fields& fields, const ScenarioData& scenario, const Agent& agent) {
            return read_dma_coding(fields, scenario, agent, codec);
        };
    };
    std::vector<StepKind> all{
        {"traffic",
         "Plain reads and writes in a pattern",
         traffic_keys(),
         {AgentKind::generator, AgentKind::device, AgentKind::core},
         [](const Fields& fields, const ScenarioData& scenario, const Agent& agent) {
             return read_traffic(fields, agent, scenario.resources);
         }},
        {"dispatch", "Runs a kernel", dispatch_keys(), queues, reading(read_dispatch)},
        {"barrier", "Waits for the queue's earlier work, then drops what the L1 and scalar caches hold",
         Keys{}, queues, reading(bare<GpuBarrier>)},
        {"flush_gpu_caches", "A barrier that also writes back and drops the L2 and the back ends' caches",
         flush_keys(), queues, reading(read_gpu_flush)},
        {"fence", "Writes a word after the queue's earlier work", fence_keys(), queues,
         reading(read_fence, false)},
        {"wait_fence", "Polls memory until a word has at least this value", fence_keys(), queues,
         reading(read_fence, true)},
        {"draw", "Draws, on a graphics queue", draw_keys(), queues, drawing(read_draw)},
        {"clear", "Clears a target, on a graphics queue", clear_keys(), queues, drawing(read_clear)},
        {"resolve", "Averages a target's samples, on a graphics queue", select_keys(transfer, {"from", "to"}),
         queues, drawing(read_resolve)},
        {"map_esram", "A barrier, behind which a transient resource gets its ESRAM", resource, queues,
         reading(read_esram_mapping, true)},
        {"unmap_esram", "A barrier, behind which a transient resource gives its ESRAM back", resource, queues,
         reading(read_esram_mapping, false)},
        {"map_pages", "Gives memory to pages of a partially resident resource", page_mapping_keys(), queues,
         reading(read_page_mapping, true)},
        {"unmap_pages", "Frees pages of a partially resident resource",
         select_keys(page_mapping_keys(), {"resource", "pages", "mip"}), queues,
         reading(read_page_mapping, false)},
        {"copy", "Copies bytes, or a rectangle of texels",
         copy + select_keys(transfer, {"rectangle", "at", "mip", "from_layer", "to_layer"}), engines,
         reading(read_dma_copy)},
        {"fill", "Writes a word or a colour everywhere", dma_fill_keys(), engines, reading(read_dma_fill)},
        {"lz_encode", "Compresses a chunk, on dma3", coding_keys, engines,
         coding(Transfer::Codec::lz_encoder)},
        {"lz_decode", "Decompresses a chunk, on dma3", coding_keys, engines,
         coding(Transfer::Codec::lz_decoder)},
        {"jpeg_decode", "Decodes a JPEG picture, on engine 4", coding_keys, engines,
         coding(Transfer::Codec::jpeg_decoder)},
        {"flip",
         "Ends at the vertical blank from which a plane shows a surface",
         flip_keys(),
         {AgentKind::display},
         reading(read_flip)},
        {"scan_out",
         "Waits for frames to end",
         Keys{{"frames", form::number(), "How many; 1 by default"}},
         {AgentKind::display},
         reading(read_scan_out)},
        {"read", "Reads bytes", extent_keys() + select_keys(traffic_keys(), {"expect"}), cores,
         reading(read_cpu_access, false)},
        {"write", "Writes a word everywhere", extent_keys() + select_keys(traffic_keys(), {"value"}), cores,
         reading(read_cpu_access, true)},
        {"copy", "Copies bytes", copy, cores, reading(read_cpu_copy)},
        {"flush_cpu_cache", "Both CPU modules write back and drop their lines", flush_keys(), cores,
         reading(read_cpu_flush)},
        {"write_barrier", "Empties this core's write-combining buffers", Keys{}, cores,
         reading(bare<WriteBarrier>)},
        {"map", "Direct3D's Map, which may wait for the GPU. It flushes nothing", map_keys(), cores,
         reading(read_map)},
        {"unmap", "Direct3D's Unmap. It flushes nothing", resource, cores, reading(read_unmap)},
        {"submit", "Records GPU steps in a command buffer, and submits it",
         submit_keys(steps_form(AgentKind::queue)), cores},
        {"swap",
         "Moves a resource's name on to its next buffer, for this stream",
         resource,
         {},
         reading(read_swap)},
        {"set_placement",
         "Moves a resource within another's memory, for this stream's later steps",
         resource + select_keys(resource_keys(), {"in", "offset"}),
         {},
         reading(read_set_placement)},
        {"signal", "Raises the signal of this name after the stream's earlier steps", std::nullopt, {}},
        {"wait", "A stream's nth wait for a name needs the nth signal", std::nullopt, {}},
        {"delay", "Waits for the stream's earlier steps, and then for this long", std::nullopt, {}},
        {"repeat", "Repeats steps", repeat_keys(form::nothing()), {}},
    };
    for (StepKind& kind : all) {
        if (kind.keys) {
            kind.keys = *kind.keys + common_step_keys();
        }
    }
    return all;
}

/// The steps inside a `repeat` are those of its agent.
Form body_of(const StepKind& kind, AgentKind agent) {
    return !kind.keys ? form::text()
                      : form::map(kind.name == "repeat" ? repeat_keys(steps_form(agent)) + common_step_keys()
                                                        : *kind.keys);
}

} // namespace

const std::vector<StepKind>& step_kinds() {
    static const std::vector<StepKind> all = declare_step_kinds();
    return all;
}

bool is_for(const StepKind& kind, AgentKind agent) {
    return kind.agents.empty() || std::count(kind.agents.begin(), kind.agents.end(), agent) > 0;
}

std::vector<std::string> steps_of(AgentKind agent) {
    std::vector<std::string> names;
    for (const StepKind& kind : step_kinds()) {
        if (is_for(kind, agent)) {
            names.push_back(kind.name);
        }
    }
    return names;
}

const Keys& every_step() {
    static const Keys all = [] {
        Keys steps;
        for (const StepKind& kind : step_kinds()) {
            if (std::none_of(steps.begin(), steps.end(),
                             [&](const Key& step) { return step.name == kind.name; })) {
                steps.emplace_back(kind.name, form::nothing(), kind.description);
            }
        }
        return steps;
    }();
    return all;
}

Form steps_form(AgentKind agent) {
    return form::named("steps" + std::to_string(static_cast<int>(agent)), [agent] {
        Keys steps;
        for (const StepKind& kind : step_kinds()) {
            if (is_for(kind, agent)) {
                steps.emplace_back(kind.name, body_of(kind, agent), kind.description);
            }
        }
        return form::list(form::tagged(steps, common_step_keys()));
    });
}

} // namespace durango::detail
