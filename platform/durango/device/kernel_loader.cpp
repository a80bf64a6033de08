#include <durango/device/kernel_loader.hpp>

namespace durango::detail {

CompiledKernel& KernelLoader::load(std::string name, const std::shared_ptr<const isa::CodeObject>& object,
                                   const isa::EntryPoint& entry) {
    auto code = code_.find(object.get());
    if (code == code_.end()) {
        code = code_.emplace(object.get(), load_code(object)).first;
    }
    const unsigned namesakes = names_[name]++;
    name += namesakes > 0 ? " (" + std::to_string(namesakes + 1) + ")" : "";
    return kernels_.emplace_back(
        CompiledKernel{std::move(name), code->second, entry, ShaderProfile(object->image.size())});
}

LoadedCode KernelLoader::load_code(const std::shared_ptr<const isa::CodeObject>& object) {
    std::vector<std::uint8_t> image = object->image;
    PageFlags flags = executable_pages;
    flags.gpu_readonly = !object->has_variables;
    const std::uint64_t address = resources_.allocate(Bytes{image.size()}, flags).value;
    for (const isa::CodeObject::Relocation& relocation : object->relocations) {
        std::uint64_t word = 0;
        std::memcpy(&word, &image[relocation.offset], sizeof(word));
        word += address;
        std::memcpy(&image[relocation.offset], &word, sizeof(word));
    }
    back_door.write({address, address + image.size()}, image.data());

    auto decoded = std::make_shared<isa::Code>([this](std::uint64_t from, void* data, std::size_t size) {
        back_door.read({from, from + size}, data);
    });
    std::vector<std::uint64_t> line_starts;
    for (const isa::SourceLine& line : object->lines) {
        line_starts.push_back(address + line.offset);
    }
    decoded->break_runs_at(std::move(line_starts));
    return {object, address, std::move(decoded)};
}

/// Kernels that get the same size for a wave share the memory, since no two waves have the same slot.
KernelLoader::Scratch KernelLoader::scratch_for(const isa::EntryPoint& entry) {
    constexpr std::uint64_t granule = 1024;
    constexpr std::uint64_t largest = 8191 * granule; // COMPUTE_TMPRING_SIZE.WAVESIZE
    const std::uint64_t needed = std::uint64_t{entry.scratch} * wave_size;
    if (needed == 0) {
        return {};
    }
    if (needed > largest) {
        throw InputError("it needs " + std::to_string(entry.scratch) +
                         " bytes of scratch memory for a thread; expected at most " +
                         std::to_string(largest / wave_size));
    }
    const std::uint64_t slots = std::uint64_t{config.gpu.cu.wave_slots()} * config.gpu.compute_units;
    auto found = scratch_.lower_bound(static_cast<std::uint32_t>(needed));
    if (found == scratch_.end() || found->first > 2 * std::max(needed, granule)) {
        const auto per_wave = static_cast<std::uint32_t>(divide_up(needed, granule) * granule);
        if (per_wave * slots > UINT32_MAX) {
            throw InputError("the scratch memory of all wave slots would pass 4 GiB");
        }
        found = scratch_.emplace(per_wave, resources_.allocate(Bytes{per_wave * slots}).value).first;
    }
    return {found->second, found->first};
}

} // namespace durango::detail
