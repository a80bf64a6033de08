#pragma once

#include <durango/core/random.hpp>
#include <durango/run/back_door.hpp>
#include <durango/runtime/allocator.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango {
class Soc;
struct SocConfig;
class Wiring;
} // namespace durango

namespace durango::detail {

/// What a workload keeps in memory: its resources, and what the driver adds for it.
class TitleMemory {
public:
    /// Takes the SoC's port `l2_port` into the L2.
    TitleMemory(Soc& soc, const SocConfig& config, unsigned l2_port, Random random);

    /// Both throw `InputError` if there is no room. The resource must outlive this.
    void add(const Resource& resource);
    VirtualAddress allocate(Bytes size, const PageFlags& flags = {});

    /// Of a resource, by the order in which they were added.
    VirtualAddress address_of(std::size_t resource, std::uint64_t offset = 0) const {
        return placed_[resource].base + VirtualAddress{offset};
    }
    static ResourceId id_of(std::size_t resource) { return static_cast<ResourceId>(resource + 1); }

    BackDoor& back_door() { return back_door_; }

    /// These work once the simulation has started.
    void initialise();
    std::uint64_t count_wrong_words(std::size_t resource);
    std::string bytes_of(std::size_t resource);

private:
    struct Placed {
        const Resource* resource;
        VirtualAddress base;
    };

    template <class Visitor>
    void for_each_page(const Placed& placed, const Fill& fill, Visitor visit) const;

    Allocator allocator_;
    Random random_;
    BackDoor back_door_;
    std::vector<Placed> placed_;
};

/// The flags of shader code and command buffers.
constexpr PageFlags executable_pages{false, false, true, true};

} // namespace durango::detail
