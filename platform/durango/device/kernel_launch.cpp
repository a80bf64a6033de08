#include <durango/device/kernel_launch.hpp>

#include <durango/core/names.hpp>
#include <durango/host/page_region.hpp>
#include <durango/isa/descriptors.hpp>
#include <durango/isa/source_lines.hpp>

#include <fmt/format.h>

namespace durango::detail {

KernelLaunch::KernelLaunch(KernelLoader& loader, CompiledKernel& kernel, const ArgumentValues& values,
                           const LaunchShape& shape, const StageInputs& inputs, FaultHandler on_fault)
    : loader_(loader), kernel_(kernel), on_fault_(std::move(on_fault)), groups_(shape.groups) {
    ArgumentBlock block(kernel.entry, values, shape);
    Addresses addresses{{isa::UserData::dispatch_packet, ArgumentBlock::packet_offset},
                        {isa::UserData::queue, ArgumentBlock::queue_offset},
                        {isa::UserData::argument_block, ArgumentBlock::arguments_offset}};
    for (const auto& [what, words] : inputs.tables) {
        addresses[what] = block.add_table(words);
    }
    block_ = loader.heap.take(block.bytes().size());
    block.move_to(block_.first);
    loader.back_door.write({block_.first, block_.first + block.bytes().size()}, block.bytes().data());
    bindings_ = block.bindings();
    bindings_.insert(bindings_.end(), inputs.bindings.begin(), inputs.bindings.end());

    Shader::Needs needs = needs_of(kernel.entry, block.lds() + inputs.lds);
    needs.code_address = kernel.code.address;
    needs.code_size = kernel.code.object->image.size();
    needs.profile = &kernel.profile;
    isa::ComputeRegisters registers = registers_for(addresses, inputs.instanced_inputs);
    if (kernel.entry.stage == isa::Stage::compute) {
        registers.rsrc2 |=
            std::min(static_cast<unsigned>(needs.lds.value / isa::lds_granule), isa::largest_lds_size)
            << isa::lds_size_shift;
        registers.groups = shape.groups;
        registers.threads = threads_of(shape, kernel.entry);
    }
    shader_.emplace(kernel.code.decoded, registers, needs, static_cast<Environment&>(*this),
                    loader.config.driver.instruction_limit);
}

isa::ComputeRegisters KernelLaunch::registers_for(const Addresses& addresses,
                                                  std::uint32_t instanced_inputs) const {
    const isa::EntryPoint& entry = kernel_.entry;
    const KernelLoader::Scratch scratch = loader_.scratch_for(entry);
    isa::ComputeRegisters registers;
    registers.code_address = kernel_.code.address + entry.code_offset;
    registers.rsrc1 = entry.rsrc1;
    registers.rsrc2 = entry.rsrc2;
    registers.scratch_per_wave = scratch.per_wave;
    registers.scratch_base = scratch.address;

    std::vector<std::uint32_t> words;
    const auto add_pair = [&](std::uint64_t value) {
        words.insert(words.end(),
                     {static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32)});
    };
    for (const isa::UserData what : entry.user_data) {
        if (what == isa::UserData::scratch_descriptor) {
            const isa::BufferWords descriptor = isa::encode_scratch(scratch.address);
            words.insert(words.end(), descriptor.begin(), descriptor.end());
        } else if (what == isa::UserData::flat_scratch) {
            words.insert(words.end(), {0, scratch.per_wave / wave_size});
        } else if (what == isa::UserData::scratch_size) {
            words.push_back(scratch.per_wave / wave_size);
        } else if (what == isa::UserData::instanced_inputs) {
            words.push_back(instanced_inputs);
        } else {
            const auto offset = addresses.find(what);
            add_pair(offset != addresses.end() ? block_.first + offset->second : 0);
        }
    }
    std::copy_n(words.begin(), std::min(words.size(), registers.user_data.size()),
                registers.user_data.begin());
    return registers;
}

/// Within an argument's buffer, it takes in the neighbouring pages that behave alike. Elsewhere it is at most
/// a page.
isa::Environment::Region KernelLaunch::region_at(std::uint64_t address) {
    constexpr std::uint64_t reach = 1024 * page_size;
    Region region = region_of_page(loader_.pages, address);
    const auto is_alike = [&](std::uint64_t within) {
        const Region other = region_of_page(loader_.pages, within);
        return other.is_mapped == region.is_mapped && other.is_writable == region.is_writable;
    };
    for (const auto& [resource, range, writes] : bindings_) {
        if (address < range.first || address >= range.end) {
            continue;
        }
        while (region.first > range.first && address - region.first < reach && is_alike(region.first - 1)) {
            region.first -= page_size;
        }
        while (region.end < range.end && region.end - address < reach && is_alike(region.end)) {
            region.end += page_size;
        }
        return {std::max(region.first, range.first), std::min(region.end, range.end), region.is_mapped,
                region.is_writable, resource};
    }
    for (const ArgumentBlock::Binding& binding : bindings_) {
        if (binding.addresses.end <= address) {
            region.first = std::max(region.first, binding.addresses.end);
        } else {
            region.end = std::min(region.end, binding.addresses.first);
        }
    }
    return region;
}

void KernelLaunch::on_fault(const isa::Fault& fault) {
    const isa::CodeObject& object = *kernel_.code.object;
    const std::uint64_t offset = fault.address - kernel_.code.address;
    const isa::SourceLine line = isa::source_line_at(object, offset);
    const std::string place = line.line != 0 ? fmt::format("{}:{}", object.files[line.file], line.line)
                              : offset < object.image.size() ? fmt::format("offset {:#x} of its code", offset)
                                                             : fmt::format("address {:#x}", fault.address);
    const std::string wave =
        kernel_.entry.stage != isa::Stage::compute
            ? ""
            : fmt::format(", in wave {} of group [{}, {}, {}]", fault.wave, fault.group % groups_[0],
                          fault.group / groups_[0] % groups_[1], fault.group / groups_[0] / groups_[1]);
    on_fault_(
        InputError(fmt::format("kernel {}, at {}{}: {}", in_quotes(kernel_.name), place, wave, fault.cause)));
}

} // namespace durango::detail
