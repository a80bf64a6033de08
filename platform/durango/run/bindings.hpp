/// What the names of resources stand for in one stream, which `swap` and `set_placement` change.
#pragma once

#include <durango/run/title_memory.hpp>
#include <durango/runtime/placement.hpp>

namespace durango::detail {

class Bindings {
public:
    explicit Bindings(const TitleMemory& memory) : memory_(memory) {}

    AddressRange operator[](std::size_t resource) const {
        const auto binding = changed_.find(resource);
        if (binding == changed_.end()) {
            return memory_.range_of(resource);
        }
        return binding->second.placed.value_or(memory_.range_of(resource, binding->second.swaps));
    }

    /// Throws `InputError` if it passes the end of a driver's buffer, whose size is only known now.
    AddressRange operator[](const Extent& extent) const {
        const AddressRange whole = (*this)[extent.resource];
        const std::uint64_t size = whole.end - whole.first;
        return place_in(whole, extent.offset,
                        extent.to_end ? Bytes{size - std::min(extent.offset, size - 1)} : extent.size);
    }

    void apply(const Swap& swap) {
        changed_[swap.resource] = {changed_[swap.resource].swaps + 1, std::nullopt};
    }
    void apply(const SetPlacement& placement) {
        const AddressRange range = (*this)[placement.where];
        changed_[placement.resource].placed = range;
    }

private:
    struct Binding {
        std::uint64_t swaps = 0;
        std::optional<AddressRange> placed;
    };

    const TitleMemory& memory_;
    std::map<std::size_t, Binding> changed_;
};

} // namespace durango::detail
