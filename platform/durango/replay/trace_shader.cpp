#include <durango/replay/trace_shader.hpp>

#include <fmt/core.h>

namespace durango::detail {

Grid TraceShader::load(const std::string& name, std::unique_ptr<KernelTrace> trace) {
    trace_ = std::move(trace);
    const KernelTraceHeader& header = trace_->header();
    const ComputeUnitConfig& config = program_.config;
    const Grid grid{header.blocks, header.warps() * wave_size};
    const std::uint64_t most_vgprs = config.vgprs / divide_up(header.warps(), simds_per_cu) / 4 * 4;
    needs_.vgprs = static_cast<unsigned>(std::min(header.registers, most_vgprs));
    needs_.lds = std::min(Bytes{header.shared_bytes}, config.lds_size);
    needs_.code_size = 0;
    if (needs_.vgprs < header.registers || needs_.lds.value < header.shared_bytes) {
        program_.warnings.try_emplace(
            TracedProgram::Warning::trimmed,
            "a thread block needs more registers or LDS than a CU has, and runs with what there is");
    }
    at_place(trace_->file(), [&] {
        check_fits(config, needs_, grid);
        if (program_.kernels.count(name) == 0) {
            program_.kernels.try_emplace(
                name, program_.memory.allocate(TracedKernel::code_room, executable_pages).value);
        }
    });
    kernel_ = &program_.kernels.at(name);
    kernel_->attach(needs_);
    return grid;
}

void TraceShader::read_block(const WaveIdentity& first) {
    try {
        block_ = trace_->next_block();
    } catch (const InputError& error) {
        block_.assign(first.grid.waves_per_group(), {});
        program_.on_error(error);
    }
    if (first.group + 1 == first.grid.groups && trace_->missing_blocks() > 0) {
        program_.warnings.try_emplace(TracedProgram::Warning::missing_blocks,
                                      fmt::format("{}: it lacks {} of the {} thread blocks in its header: "
                                                  "they had no instructions, or the file is cut short",
                                                  trace_->file(), trace_->missing_blocks(),
                                                  first.grid.groups));
    }
}

WaveProgram& TraceShader::start(const WaveIdentity& identity) {
    if (identity.wave == 0) {
        read_block(identity);
    }
    for (const TraceRow& row : block_[identity.wave]) {
        needs_.code_size = std::max(needs_.code_size, TracedKernel::offset_of(row.counter) + 1);
        if (row.copy == TraceRow::Copy::bulk) {
            program_.warnings.try_emplace(TracedProgram::Warning::bulk_copies,
                                          "bulk copies (TMA) run as accesses of the warp that starts them, "
                                          "and no warp waits on their barriers");
        }
    }
    TraceWarp& warp = warps_.take();
    warp.start(*kernel_, translation_, std::move(block_[identity.wave]), identity.slot);
    return warp;
}

std::uint64_t TraceShader::translate(std::uint64_t traced) {
    const auto [page, is_new] = program_.pages.try_emplace(traced / page_size);
    if (is_new) {
        try {
            page->second = program_.memory.allocate(Bytes{page_size});
        } catch (const InputError& error) {
            program_.on_error(InputError(trace_->file(), error.what()));
        }
    }
    return page->second.value + traced % page_size;
}

} // namespace durango::detail
