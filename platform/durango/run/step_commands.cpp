#include <durango/run/step_commands.hpp>

#include <durango/core/names.hpp>
#include <durango/device/commands.hpp>
#include <durango/device/driver.hpp>
#include <durango/device/pipeline_draw.hpp>
#include <durango/device/program_loader.hpp>
#include <durango/scenario/pipeline_calls.hpp>

namespace durango::detail {
namespace {

struct StepTranslator {
    const Step& step;
    const Agent& agent;
    const StepContext& context;
    const Bindings& bindings;
    CommandList& list;

    /// For the commands that `CommandList` has no function for.
    void append(Command::Action action) const { CommandListAccess::append(list, std::move(action)); }

    std::optional<Program> program_for(std::optional<std::size_t> kernel) const {
        if (!kernel) {
            return std::nullopt;
        }
        std::vector<Buffer> arguments;
        for (const std::size_t resource : context.scenario.kernels[*kernel].arguments) {
            arguments.push_back(bindings[resource]);
        }
        return context.programs[*kernel].with(std::move(arguments));
    }

    Program program_for(std::size_t kernel, const StepArguments& arguments) const {
        ArgumentValues values = arguments.values;
        for (const auto& [name, extent] : arguments.extents) {
            const Buffer whole = bindings[extent.resource];
            const Buffer part = bindings[extent];
            auto& memory = std::get<MemoryArgument>(values[name]);
            memory.resource = part.resource;
            memory.addresses = part.addresses;
            memory.surface = part.size() == whole.size() ? whole.surface : nullptr;
        }
        return ProgramLoader::with_arguments(context.programs[kernel], std::move(values));
    }

    /// `draw` has what the step's calls share.
    DrawDesc with_call(DrawDesc draw, const PipelineCall& call) const {
        const auto compiled = [&](isa::Stage stage, const std::optional<Program>& otherwise = {}) {
            const auto use = call.stages.find(stage);
            return use != call.stages.end() ? program_for(use->second.kernel, use->second.arguments)
                                            : otherwise;
        };
        PipelineDraw pipeline{call.assembly,
                              call.range,
                              {},
                              call.raster,
                              compiled(isa::Stage::hull),
                              compiled(isa::Stage::domain),
                              compiled(isa::Stage::geometry)};
        for (const auto& [name, extent, format, stride, step_rate] : call.attributes) {
            pipeline.attributes.push_back({name, bindings[extent], format, stride, step_rate});
        }
        for (const auto& [to, outputs, stream, counter] : call.stream_outs) {
            pipeline.stream_outputs.push_back({bindings[to], outputs, stream, bindings[counter]});
        }
        if (call.indices) {
            draw.indices = bindings[call.indices->extent];
            draw.index_size = call.indices->size;
        }
        draw.vertex_program = compiled(isa::Stage::vertex, draw.vertex_program);
        draw.pixel_program = compiled(isa::Stage::pixel, draw.pixel_program);
        draw.pipeline = std::make_shared<PipelineDraw>(std::move(pipeline));
        return draw;
    }

    void operator()(const Dispatch& dispatch) const {
        if (context.scenario.kernels[dispatch.kernel].compiled) {
            append(command::Dispatch{program_for(dispatch.kernel, dispatch.arguments), dispatch.size});
        } else {
            list.dispatch(*program_for(dispatch.kernel), dispatch.grid);
        }
    }
    void operator()(const GpuBarrier& /*barrier*/) const { list.barrier(); }
    void operator()(const GpuFlush& flush) const {
        append(command::Flush{bindings[flush.extent], bindings.moved()});
    }

    void operator()(const FenceStep& fence) const {
        const Fence word = context.device.create_fence(bindings[fence.word]);
        fence.waits ? list.wait(word, fence.value) : list.signal(word, fence.value);
    }

    void operator()(const PageMapping& mapping) const {
        const bool has_esram = context.device.driver().config.esram.size != Bytes{};
        for (const Extent& part : mapping.parts) {
            list.map_pages(bindings[part], mapping.location == Location::esram && !has_esram
                                               ? Location::dram
                                               : mapping.location);
        }
    }

    void operator()(const EsramMapping& mapping) const {
        mapping.maps ? list.map_esram(bindings[mapping.resource])
                     : list.unmap_esram(bindings[mapping.resource]);
    }

    void operator()(const Draw& draw) const {
        std::vector<Buffer> colors;
        for (const std::size_t resource : draw.colors) {
            colors.push_back(bindings[resource]);
        }
        const DrawDesc shared{colors,
                              bindings[draw.depth],
                              draw.geometry,
                              draw.state,
                              program_for(draw.vertex_kernel),
                              program_for(draw.pixel_kernel),
                              bindings[draw.vertices],
                              draw.stride,
                              bindings[draw.indices],
                              draw.index_size};
        if (!draw.pipeline) {
            list.draw(shared);
            return;
        }
        for (const PipelineCall& call : *draw.pipeline) {
            list.draw(with_call(shared, call));
        }
    }

    void operator()(const DmaStep& dma) const {
        if (!dma.rectangles.empty()) {
            const auto layer_at = [this](const Extent& extent) {
                Buffer layer = bindings[extent];
                layer.surface = bindings[extent.resource].surface;
                return layer;
            };
            append(command::CopyRectangles{dma.from ? std::optional(layer_at(*dma.from)) : std::nullopt,
                                           layer_at(dma.to), dma.rectangles, dma.color});
        } else if (!dma.from) {
            list.fill(bindings[dma.to], dma.word);
        } else if (dma.codec == Transfer::Codec::none) {
            list.copy(bindings[*dma.from], bindings[dma.to]);
        } else {
            append(
                command::Transcode{dma.codec, bindings[*dma.from], bindings[dma.to], describe_coding(dma)});
        }
    }

    std::string describe_coding(const DmaStep& dma) const {
        const Resource& source = context.scenario.resources[dma.from->resource];
        const Resource& holder = source.placement && !source.init
                                     ? context.scenario.resources[source.placement->resource]
                                     : source;
        const FileFill* file = holder.init ? std::get_if<FileFill>(&*holder.init) : nullptr;
        return (dma.codec == Transfer::Codec::lz_encoder   ? "lz_encode"
                : dma.codec == Transfer::Codec::lz_decoder ? "lz_decode"
                                                           : "jpeg_decode") +
               (step.name.empty() ? "" : " " + in_quotes(step.name)) + " of " + in_quotes(source.name) +
               (file != nullptr ? ", from " + file->path : "");
    }

    void operator()(const Flip& flip) const {
        command::Flip all;
        for (const auto& [plane, eyes, window, opacity, uses_alpha] : flip.changes) {
            all.changes.push_back(
                {plane,
                 eyes ? std::optional(std::array{bindings[eyes->front()], bindings[eyes->back()]})
                      : std::nullopt,
                 window, opacity, uses_alpha});
        }
        append(std::move(all));
    }
    void operator()(const ScanOut& scan) const { append(command::ScanOut{scan.frames}); }

    void operator()(const Traffic& traffic) const {
        Pattern pattern = traffic.pattern;
        pattern.total = step.background ? Bytes::max() : pattern.total;
        append(command::Traffic{bindings[traffic.resource], pattern, entry_for(agent, traffic.way),
                                traffic.rate, traffic.outstanding, traffic.value, traffic.expected});
    }

    void operator()(const CpuAccess& access) const {
        if (access.writes) {
            list.fill(bindings[access.extent], access.word.value_or(0));
        } else {
            append(command::Read{bindings[access.extent], access.word});
        }
    }
    void operator()(const CpuCopy& copy) const { list.copy(bindings[copy.from], bindings[copy.to]); }
    void operator()(const CpuFlush& flush) const { list.flush(bindings[flush.extent]); }
    void operator()(const WriteBarrier& /*barrier*/) const { list.barrier(); }
    void operator()(const Map& map) const {
        append(command::Map{bindings[map.resource], context.scenario.resources[map.resource].usage,
                            map.request});
    }
    void operator()(const Unmap& unmap) const { append(command::Unmap{bindings[unmap.resource]}); }

    template <class Other>
    void operator()(const Other& /*step*/) const {
        throw std::logic_error("a step that needs no agent has reached one");
    }
};

} // namespace

Soc::Entry entry_for(const Agent& agent, Traffic::Way way) {
    if (agent.kind != AgentKind::generator) {
        return agent.kind == AgentKind::core ? Soc::Entry::cpu : Soc::Entry::io;
    }
    return way == Traffic::Way::hub  ? Soc::Entry::hub
           : way == Traffic::Way::l2 ? Soc::Entry::l2
                                     : Soc::Entry::direct;
}

CommandList commands_for(const Step& step, const Agent& agent, const StepContext& context) {
    CommandList list;
    std::visit(StepTranslator{step, agent, context, context.bindings, list}, step.action);
    return list;
}

} // namespace durango::detail
