/// A device's buffers and images, and the memory that the driver takes for itself.
#pragma once

#include <durango/device/target_key.hpp>
#include <durango/hazards/hazard_detector.hpp>
#include <durango/runtime/buffer_set.hpp>
#include <durango/runtime/lease.hpp>
#include <durango/soc/soc_config.hpp>

#include <deque>

namespace durango::detail {

/// The flags of shader code and command buffers.
constexpr PageFlags executable_pages{false, false, true, true};

/// Whatever allocates throws `InputError` if there is no room.
class ResourceTable {
public:
    struct Entry {
        std::string name;
        Bytes size;
        BufferUsage usage;
        PageFlags flags = {};
        std::vector<Location> pages = {};
        bool is_transient = false;
        bool is_placed = false;  // in the memory of another
        bool is_movable = false; // so its buffer may be anywhere
        std::vector<AddressRange> buffers = {};
        BufferSet* set = nullptr; // in place of `buffers`, for the driver's vertex and command buffers

        std::optional<Surface> surface = {};
        bool is_compressible = false;
        Location metadata = Location::dram;

        /// Every buffer that it has had.
        std::vector<AddressRange> ranges() const;
    };

    /// It tells `hazards` which resources need watching.
    ResourceTable(PageTable& pages, const SocConfig& config, HazardDetector& hazards);

    Buffer create(const BufferDesc& desc);
    Buffer create(const ImageDesc& desc);
    Buffer create(const std::string& name, const BufferSet::Description& set);
    /// Gives a resource one more buffer, for double or triple buffering.
    void add_buffer(ResourceId resource);
    /// Unmaps its pages, and lets later resources have their frames, with the bytes that they hold. No
    /// command or cache may still have a use for it. It keeps its name and its addresses, for the results.
    void destroy(ResourceId resource, Time now);

    /// Lets commands use the resource at any address.
    void allow_moving(ResourceId resource) { entries_[resource - 1].is_movable = true; }

    /// For the driver's own needs. These are no resources.
    VirtualAddress allocate(Bytes size, const PageFlags& flags = {}) {
        return allocator_.allocate(size, flags);
    }
    BufferSet& allocate(const BufferSet::Description& set) {
        return sets_.emplace_back(allocator_, set, config_.driver);
    }

    /// Resources are numbered from 1, in order of creation.
    const Entry& operator[](ResourceId resource) const { return entries_[resource - 1]; }
    std::size_t size() const { return entries_.size(); }
    /// By `ResourceId`, so the first is empty.
    std::vector<std::string> names() const;
    /// The buffer that is current after so many swaps; of a driver's set, its current one.
    Buffer buffer_of(ResourceId resource, std::uint64_t swaps = 0) const;
    PageFlags page_flags_of(ResourceId resource) const;
    /// The images that are read uncompressed, in order of creation.
    const std::vector<ResourceId>& images_to_decompress() const { return images_to_decompress_; }

    /// Throws `InputError` if the buffer is none of this table's, or its usage does not allow the write.
    void check(const Buffer& buffer, bool writes) const;

    /// The address of an image's compression metadata, which the first call allocates.
    std::uint64_t metadata_of(const Buffer& image);
    void remap_esram(const Buffer& buffer, bool maps, Time now);
    /// Puts whole pages of a resource into `location`. Returns the addresses of those that get a new frame.
    std::vector<std::uint64_t> remap_pages(const Buffer& part, Location location, Time now);
    /// Throws `InputError` unless `remap_pages` may get the part.
    void check_remapping(const Buffer& part, Location location) const;
    const std::vector<Lease>& leases() const { return leases_; }

    /// Every buffer that the CPU can cache.
    std::vector<AddressRange> cacheable_ranges() const;
    /// The buffer of the smallest resource that holds the address.
    std::optional<Buffer> locate(std::uint64_t address) const;

private:
    Entry entry_for(const BufferDesc& desc);
    AddressRange allocate_buffer(const Entry& entry);
    AddressRange allocate_in_gds(const Entry& entry);
    Buffer add(Entry entry);
    Lease* newest_lease(std::uint64_t base);
    void open_lease(ResourceId resource, std::uint64_t base, Time now);

    const PageTable& pages_;
    const SocConfig& config_;
    HazardDetector& hazards_;
    Allocator allocator_;
    std::deque<BufferSet> sets_;
    std::deque<Entry> entries_;
    std::vector<ResourceId> images_to_decompress_;
    std::vector<Lease> leases_;
    std::map<TargetKey, std::uint64_t> metadata_;
    std::optional<AddressRange> free_gds_; // none until the GDS is mapped
};

} // namespace durango::detail
