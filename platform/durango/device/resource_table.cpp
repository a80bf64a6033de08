#include <durango/device/resource_table.hpp>

#include <durango/runtime/layers.hpp>
#include <durango/runtime/placement.hpp>

namespace durango::detail {
namespace {

constexpr std::size_t most_leases = 10'000;
constexpr Bytes largest_buffer = gibibytes(256);

} // namespace

std::vector<AddressRange> ResourceTable::Entry::ranges() const {
    std::vector<AddressRange> all = buffers;
    if (set != nullptr) {
        for (const BufferSet::Buffer& buffer : set->allocated()) {
            all.push_back(buffer.range);
        }
    }
    return all;
}

ResourceTable::ResourceTable(PageTable& pages, const SocConfig& config, HazardDetector& hazards)
    : pages_(pages), config_(config), hazards_(hazards),
      allocator_(pages, {std::min(config.title_memory, config.dram_capacity()), config.esram.size,
                         config.dram_channels, config.dram_interleave}) {}

Buffer ResourceTable::create(const BufferDesc& desc) {
    return add(at_place(desc.name, [&] { return entry_for(desc); }));
}

Buffer ResourceTable::create(const ImageDesc& desc) {
    return add(at_place(desc.name, [&] {
        const Surface surface(desc.surface, config_.gpu.render_backends);
        const bool is_compressible = desc.compressible && desc.surface.tiling == Tiling::thin_2d &&
                                     surface.format().block_shift() == 0;
        if (!is_compressible && desc.surface.samples > 1 && surface.format().use == Format::Use::color) {
            throw InputError("multisampled colour is always compressed");
        }
        if (desc.memory.placement && desc.memory.placement->addresses.first % Layout::alignment != 0) {
            throw InputError("expected it placed at a multiple of " + std::to_string(Layout::alignment));
        }
        Entry entry = entry_for({desc.name, size_with_layers(surface, desc.layers), desc.memory, desc.usage});
        entry.surface = surface;
        entry.is_compressible = is_compressible;
        entry.metadata = desc.metadata;
        return entry;
    }));
}

Buffer ResourceTable::create(const std::string& name, const BufferSet::Description& set) {
    Entry entry{name, set.size, {}};
    entry.set = at_place(name, [&] { return &allocate(set); });
    return add(std::move(entry));
}

ResourceTable::Entry ResourceTable::entry_for(const BufferDesc& desc) {
    if (desc.size == Bytes{} || desc.size > largest_buffer) {
        throw InputError("its size is out of range; expected 1 B to " + to_text(largest_buffer));
    }
    const MemoryDesc& memory = desc.memory;
    Entry entry{desc.name, desc.size, desc.usage};
    if (memory.placement) {
        check(*memory.placement, desc.usage.writable);
        entry.is_placed = true;
        entry.buffers = {place_in(memory.placement->addresses, 0, desc.size)};
        return entry;
    }
    const MemoryType type =
        memory.type.value_or(MemoryType{Location::dram, flags_of(config_.driver.default_memory)});
    const std::uint64_t pages = divide_up(desc.size.value, page_size);
    if (!memory.pages.empty() && memory.pages.size() != pages) {
        throw InputError("expected a location for each of its " + std::to_string(pages) + " pages");
    }
    entry.flags = type.flags;
    entry.pages = memory.pages.empty() ? std::vector(pages, type.location) : memory.pages;
    entry.is_transient = memory.transient;
    entry.buffers = {allocate_buffer(entry)};
    return entry;
}

AddressRange ResourceTable::allocate_buffer(const Entry& entry) {
    std::vector<Location> pages = entry.pages;
    if (std::count(pages.begin(), pages.end(), Location::gds) > 0) {
        return allocate_in_gds(entry);
    }
    if (entry.is_transient) {
        std::replace(pages.begin(), pages.end(), Location::esram, Location::unmapped);
    }
    const std::uint64_t base = allocator_.allocate(pages, entry.flags).value;
    return {base, base + entry.size.value};
}

/// Resources share the one page of the GDS. They take its bytes in order, for good.
AddressRange ResourceTable::allocate_in_gds(const Entry& entry) {
    if (entry.is_transient || entry.flags.encrypted() || entry.flags.cpu_cached) {
        throw InputError("a resource in the GDS has neither flags nor transient pages");
    }
    const Bytes capacity = std::min(config_.gpu.gds.size, Bytes{page_size});
    const std::uint64_t base = allocator_.allocate(entry.pages).value;
    free_gds_ = free_gds_.value_or(AddressRange{base, base + capacity.value});
    const std::uint64_t alignment = entry.size.value >= Layout::alignment ? Layout::alignment : line_size;
    const std::uint64_t first = std::min(divide_up(free_gds_->first, alignment) * alignment, free_gds_->end);
    if (const Bytes left{line_of(free_gds_->end - first)}; entry.size > left) {
        throw InputError("it needs " + to_text(entry.size) + " of the GDS; expected at most the " +
                         to_text(left) + " that is left of " + to_text(capacity));
    }
    free_gds_->first = first + entry.size.value;
    return {first, free_gds_->first};
}

Buffer ResourceTable::add(Entry entry) {
    const Entry& added = entries_.emplace_back(std::move(entry));
    const auto resource = static_cast<ResourceId>(entries_.size());
    if (!added.usage.writable) {
        hazards_.ignore(resource);
    } else if (added.usage.shared) {
        hazards_.watch(resource);
    }
    if (added.surface && added.usage.read_uncompressed) {
        images_to_decompress_.push_back(resource);
    }
    if (!added.pages.empty() && !added.is_transient) {
        open_lease(resource, added.buffers.front().first, Time{});
    }
    return buffer_of(resource);
}

void ResourceTable::add_buffer(ResourceId resource) {
    Entry& entry = entries_[resource - 1];
    entry.buffers.push_back(at_place(entry.name, [&] { return allocate_buffer(entry); }));
    if (!entry.is_transient) {
        open_lease(resource, entry.buffers.back().first, Time{});
    }
}

void ResourceTable::destroy(ResourceId resource, Time now) {
    Entry& entry = entries_[resource - 1];
    for (const AddressRange range : entry.is_placed ? std::vector<AddressRange>{} : entry.buffers) {
        if (pages_.page_of(VirtualAddress{range.first}).location != Location::gds) {
            allocator_.release(VirtualAddress{range.first}, entry.size);
        }
        if (Lease* const lease = newest_lease(range.first)) {
            lease->until = std::min(lease->until, now);
        }
    }
    entry.pages = std::vector<Location>();
    entry.surface.reset();
    images_to_decompress_.erase(
        std::remove(images_to_decompress_.begin(), images_to_decompress_.end(), resource),
        images_to_decompress_.end());
}

std::vector<std::string> ResourceTable::names() const {
    std::vector<std::string> all{""};
    for (const Entry& entry : entries_) {
        all.push_back(entry.name);
    }
    return all;
}

Buffer ResourceTable::buffer_of(ResourceId resource, std::uint64_t swaps) const {
    const Entry& entry = (*this)[resource];
    return {resource,
            entry.set != nullptr ? entry.set->current().range : entry.buffers[swaps % entry.buffers.size()],
            entry.surface ? &*entry.surface : nullptr};
}

PageFlags ResourceTable::page_flags_of(ResourceId resource) const {
    return pages_.page_of(VirtualAddress{buffer_of(resource).addresses.first}).flags;
}

void ResourceTable::check(const Buffer& buffer, bool writes) const {
    const auto holds = [&](AddressRange own) {
        return own.first <= buffer.addresses.first && buffer.addresses.end <= own.end;
    };
    const auto owns = [&](const Entry& entry) {
        const std::vector<AddressRange> ranges = entry.ranges();
        return (entry.is_movable || std::any_of(ranges.begin(), ranges.end(), holds)) &&
               (buffer.surface == nullptr || (entry.surface && buffer.surface == &*entry.surface));
    };
    if (buffer.resource == 0 || buffer.resource > entries_.size() ||
        buffer.addresses.first > buffer.addresses.end || !owns((*this)[buffer.resource])) {
        throw InputError("a buffer is not this device's; expected one from create_buffer or create_image");
    }
    if (const Entry& entry = (*this)[buffer.resource]; writes && !entry.usage.writable) {
        throw InputError(in_quotes(entry.name) + " would be written, but its usage says that it never is");
    }
}

std::uint64_t ResourceTable::metadata_of(const Buffer& image) {
    if (metadata_.count(target_key_of(image)) == 0) {
        const Surface& surface = *image.surface;
        const std::uint64_t pages =
            divide_up(metadata_size(surface.width(), surface.height(), surface.metadata_bits()), page_size);
        const VirtualAddress address =
            allocator_.allocate(std::vector(pages, (*this)[image.resource].metadata));
        metadata_[target_key_of(image)] = address.value;
    }
    return metadata_[target_key_of(image)];
}

void ResourceTable::remap_esram(const Buffer& buffer, bool maps, Time now) {
    const Entry& entry = (*this)[buffer.resource];
    const std::uint64_t base = buffer.addresses.first;
    try {
        allocator_.remap_esram(VirtualAddress{base}, entry.pages, entry.flags, maps);
    } catch (const InputError& error) {
        std::vector<std::string> holders;
        for (const Lease& lease : leases_) {
            if (lease.until == never && !lease.esram.empty()) {
                holders.push_back(in_quotes((*this)[lease.resource].name));
            }
        }
        throw InputError(in_quotes(entry.name),
                         error.what() + (holders.empty() ? "" : ", beside " + joined(holders)));
    }
    Lease* const newest = newest_lease(base);
    const bool is_open = newest != nullptr && newest->until == never;
    if (is_open && !maps) {
        newest->until = now;
    } else if (!is_open && maps && leases_.size() < most_leases) {
        open_lease(buffer.resource, base, now);
    }
}

void ResourceTable::check_remapping(const Buffer& part, Location location) const {
    check(part, false);
    const Entry& entry = (*this)[part.resource];
    if (entry.pages.empty() || entry.is_transient || entry.is_movable || entry.buffers.size() != 1 ||
        entry.flags.cpu_cached) {
        throw InputError(in_quotes(entry.name),
                         "pages can be mapped only in a resource with one buffer of its own memory, "
                         "which is not transient and which the CPU does not cache");
    }
    if (location == Location::gds || entry.pages.front() == Location::gds) {
        throw InputError(in_quotes(entry.name), "the pages of the GDS cannot be mapped or unmapped");
    }
    if (part.addresses.first % page_size != 0 ||
        (part.addresses.end % page_size != 0 && part.addresses.end != entry.buffers.front().end)) {
        throw InputError(in_quotes(entry.name), "expected whole pages of 64 KiB");
    }
}

std::vector<std::uint64_t> ResourceTable::remap_pages(const Buffer& part, Location location, Time now) {
    Entry& entry = entries_[part.resource - 1];
    const std::uint64_t base = entry.buffers.front().first;
    std::vector<std::uint64_t> added;
    bool changes_esram = false;
    for (std::uint64_t address = part.addresses.first; address < part.addresses.end; address += page_size) {
        if (Location& current = entry.pages[(address - base) / page_size]; current != location) {
            at_place(in_quotes(entry.name),
                     [&] { allocator_.remap(VirtualAddress{address}, location, entry.flags); });
            changes_esram = changes_esram || current == Location::esram || location == Location::esram;
            current = location;
            if (location != Location::unmapped) {
                added.push_back(address);
            }
        }
    }
    if (changes_esram && leases_.size() < most_leases) {
        newest_lease(base)->until = now;
        open_lease(part.resource, base, now);
    }
    return added;
}

Lease* ResourceTable::newest_lease(std::uint64_t base) {
    const auto newest = std::find_if(leases_.rbegin(), leases_.rend(),
                                     [&](const Lease& lease) { return lease.base == base; });
    return newest != leases_.rend() ? &*newest : nullptr;
}

void ResourceTable::open_lease(ResourceId resource, std::uint64_t base, Time now) {
    std::vector<AddressRange>& runs = leases_.emplace_back(Lease{resource, base, now, never, {}}).esram;
    const std::vector<Location>& wanted = (*this)[resource].pages;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (wanted[index] != Location::esram) {
            continue;
        }
        const std::uint64_t frame = pages_.page_of(VirtualAddress{base + index * page_size}).base.value;
        if (runs.empty() || runs.back().end != frame) {
            runs.push_back({frame, frame});
        }
        runs.back().end += page_size;
    }
}

std::vector<AddressRange> ResourceTable::cacheable_ranges() const {
    std::vector<AddressRange> all;
    for (const Entry& entry : entries_) {
        for (const AddressRange range : entry.is_placed ? std::vector<AddressRange>{} : entry.ranges()) {
            for (std::uint64_t page = range.first; page < range.end; page += page_size) {
                if (pages_.page_of(VirtualAddress{page}).flags.cpu_cached) {
                    all.push_back(range);
                    break;
                }
            }
        }
    }
    return all;
}

std::optional<Buffer> ResourceTable::locate(std::uint64_t address) const {
    std::optional<Buffer> found;
    ResourceId resource = 0;
    for (const Entry& entry : entries_) {
        ++resource;
        const auto consider = [&](AddressRange range) {
            if (range.overlaps({address, address + 1}) &&
                (!found || entry.size <= (*this)[found->resource].size)) {
                found = {resource, range};
            }
        };
        std::for_each(entry.buffers.begin(), entry.buffers.end(), consider);
        if (entry.set != nullptr) {
            for (const BufferSet::Buffer& buffer : entry.set->allocated()) {
                consider(buffer.range);
            }
        }
    }
    return found;
}

} // namespace durango::detail
