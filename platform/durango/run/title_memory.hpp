/// What a workload keeps in memory: its resources, and what the driver adds for it.
#pragma once

#include <durango/analysis/hazard_log.hpp>
#include <durango/recording/resource_use.hpp>
#include <durango/run/back_door.hpp>
#include <durango/runtime/buffer_set.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango {

struct SocConfig;

namespace detail {

class TitleMemory {
public:
    /// Takes the SoC's port `l2_port` into the L2. The resources must outlive this.
    /// Throws `InputError` if there is no room for them.
    TitleMemory(Soc& soc, const SocConfig& config, unsigned l2_port, Random random,
                const std::vector<Resource>& resources);

    /// For the driver's own needs. Both throw `InputError` if there is no room.
    VirtualAddress allocate(Bytes size, const PageFlags& flags = {}) {
        return allocator_.allocate(size, flags);
    }
    BufferSet& add_driver_set(const BufferSet::Description& description) {
        return sets_.emplace_back(allocator_, description, driver_);
    }

    static ResourceId id_of(std::size_t resource) { return static_cast<ResourceId>(resource + 1); }
    /// Of the buffer that is reached after so many swaps; for a driver's set, of its current one.
    AddressRange range_of(std::size_t resource, std::uint64_t swaps = 0) const;
    std::vector<AddressRange> ranges_of(std::size_t resource) const { return placed_[resource].ranges(); }
    PageFlags flags_of(std::size_t resource) const {
        return pages_.page_of(VirtualAddress{range_of(resource).first}).flags;
    }
    BufferSet& driver_set(std::size_t resource) const { return *placed_[resource].set; }
    /// Null for a buffer.
    const Surface* surface_of(std::size_t resource) const { return placed_[resource].surface.get(); }
    /// The metadata of the surface at `base`. This and the next throw `InputError` if there is no room.
    std::uint64_t metadata_of(std::size_t resource, std::uint64_t base);
    void remap_esram(std::size_t resource, VirtualAddress base, bool maps, Time now);
    const std::vector<Lease>& leases() const { return leases_; }
    /// Every buffer that the CPU can cache.
    std::vector<AddressRange> cacheable_ranges() const;
    /// The smallest resource that holds the address.
    std::optional<HazardLog::Where> locate(std::uint64_t address) const;
    BackDoor& back_door() { return back_door_; }

    /// These work once the simulation has started. They take a set's buffers one after the other.
    void initialise();
    std::uint64_t count_wrong_words(std::size_t resource);
    std::string bytes_of(std::size_t resource);

private:
    struct Placed {
        const Resource* resource;
        std::vector<AddressRange> buffers;
        BufferSet* set = nullptr;
        std::unique_ptr<Surface> surface = {};

        std::vector<AddressRange> ranges() const;
    };

    Placed place(const Resource& resource);
    void open_lease(std::size_t resource, std::uint64_t base, Time now);
    std::string bytes_at(AddressRange range);
    template <class Visitor>
    void for_each_page(const Placed& placed, const Fill& fill, Visitor visit);

    const PageTable& pages_;
    DriverConfig driver_;
    Allocator allocator_;
    Random random_;
    BackDoor back_door_;
    std::deque<BufferSet> sets_;
    std::vector<Placed> placed_;
    std::vector<Lease> leases_;
    std::map<std::uint64_t, std::uint64_t> metadata_;
};

/// The flags of shader code and command buffers.
constexpr PageFlags executable_pages{false, false, true, true};

} // namespace detail
} // namespace durango
