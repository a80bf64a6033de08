#include <durango/run/title_memory.hpp>

#include <durango/run/painter.hpp>
#include <durango/runtime/placement.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {
namespace {

constexpr std::size_t most_leases = 10'000;

using PageWords = std::vector<std::uint32_t>;

/// Makes the words of one page.
struct PageFiller {
    PageWords& words;
    std::uint64_t offset;
    Random random;

    void operator()(const Expression& expression) const {
        std::vector<LaneValues> registers(2);
        std::vector<LaneValues> stack;
        for (std::size_t first = 0; first < words.size(); first += wave_size) {
            registers[word_index].set_linear(offset / word_size + first, 1);
            registers[word_offset].set_linear(offset + first * word_size, word_size);
            const LaneValues& values = expression.evaluate(registers, stack);
            for (unsigned lane = 0; lane < wave_size; ++lane) {
                words[first + lane] = static_cast<std::uint32_t>(values[lane]);
            }
        }
    }

    void operator()(const ColorFill& /*fill*/) const {} // painted whole, and not by the page

    void operator()(RandomFill fill) const {
        Random own = random.fork(offset);
        for (std::uint32_t& word : words) {
            word = static_cast<std::uint32_t>(own.below(fill.bound));
        }
    }

    void operator()(const FileFill& fill) const {
        std::fill(words.begin(), words.end(), 0);
        if (offset < fill.bytes.size()) {
            std::memcpy(words.data(), &fill.bytes[offset], std::min(page_size, fill.bytes.size() - offset));
        }
    }
};

} // namespace

TitleMemory::TitleMemory(Soc& soc, const SocConfig& config, unsigned l2_port, Random random,
                         const std::vector<Resource>& resources)
    : pages_(soc.page_table()), driver_(config.driver),
      allocator_(soc.page_table(), {std::min(config.title_memory, config.dram_capacity()), config.esram.size,
                                    config.dram_channels}),
      random_(random), back_door_(soc, l2_port) {
    for (const Resource& resource : resources) {
        placed_.push_back(at_place(resource.place + ": " + resource.name, [&] { return place(resource); }));
        for (const AddressRange buffer : resource.is_transient || resource.placement
                                             ? std::vector<AddressRange>{}
                                             : placed_.back().buffers) {
            open_lease(placed_.size() - 1, buffer.first, Time{});
        }
        if (resource.surface) {
            placed_.back().surface = std::make_unique<Surface>(*resource.surface, config.gpu.render_backends);
        }
    }
}

TitleMemory::Placed TitleMemory::place(const Resource& resource) {
    if (resource.driver) {
        return {&resource, {}, &add_driver_set(*resource.driver)};
    }
    if (resource.placement) {
        return {
            &resource,
            {place_in(range_of(resource.placement->resource), resource.placement->offset, resource.size)}};
    }
    PageFlags flags = resource.flags;
    if (resource.has_default_memory) {
        flags.cpu_cached = durango::flags_of(driver_.default_memory).cpu_cached;
        flags.gpu_coherent = flags.gpu_coherent || durango::flags_of(driver_.default_memory).gpu_coherent;
    }
    Placed placed{&resource, {}};
    std::vector<Location> pages = resource.pages;
    if (resource.is_transient) {
        std::replace(pages.begin(), pages.end(), Location::esram, Location::unmapped);
    }
    while (placed.buffers.size() < resource.buffers) {
        const std::uint64_t base = allocator_.allocate(pages, flags).value;
        placed.buffers.push_back({base, base + resource.size.value});
    }
    return placed;
}

std::vector<AddressRange> TitleMemory::Placed::ranges() const {
    std::vector<AddressRange> all = buffers;
    if (set != nullptr) {
        for (const BufferSet::Buffer& buffer : set->allocated()) {
            all.push_back(buffer.range);
        }
    }
    return all;
}

AddressRange TitleMemory::range_of(std::size_t resource, std::uint64_t swaps) const {
    const Placed& placed = placed_[resource];
    return placed.set != nullptr ? placed.set->current().range
                                 : placed.buffers[swaps % placed.buffers.size()];
}

std::uint64_t TitleMemory::metadata_of(std::size_t resource, std::uint64_t base) {
    if (metadata_.count(base) == 0) {
        const Surface& surface = *surface_of(resource);
        const std::uint64_t pages =
            divide_up(metadata_size(surface.width(), surface.height(), surface.metadata_bits()), page_size);
        metadata_[base] = allocator_.allocate(std::vector(pages, placed_[resource].resource->metadata)).value;
    }
    return metadata_[base];
}

void TitleMemory::remap_esram(std::size_t resource, VirtualAddress base, bool maps, Time now) {
    allocator_.remap_esram(base, placed_[resource].resource->pages, placed_[resource].resource->flags, maps);
    const auto open = std::find_if(leases_.rbegin(), leases_.rend(),
                                   [&](const Lease& lease) { return lease.base == base.value; });
    const bool is_open = open != leases_.rend() && open->until == never;
    if (is_open && !maps) {
        open->until = now;
    } else if (!is_open && maps && leases_.size() < most_leases) {
        open_lease(resource, base.value, now);
    }
}

void TitleMemory::open_lease(std::size_t resource, std::uint64_t base, Time now) {
    std::vector<AddressRange>& runs = leases_.emplace_back(Lease{resource, base, now, never, {}}).esram;
    const std::vector<Location>& wanted = placed_[resource].resource->pages;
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

std::vector<AddressRange> TitleMemory::cacheable_ranges() const {
    std::vector<AddressRange> all;
    for (const Placed& placed : placed_) {
        for (const AddressRange range :
             placed.resource->placement ? std::vector<AddressRange>{} : placed.ranges()) {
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

std::optional<HazardLog::Where> TitleMemory::locate(std::uint64_t address) const {
    std::optional<HazardLog::Where> found;
    for (std::size_t index = 0; index < placed_.size(); ++index) {
        const Placed& placed = placed_[index];
        const auto consider = [&](AddressRange range) {
            if (range.overlaps({address, address + 1}) &&
                (!found || placed.resource->size <= placed_[found->resource].resource->size)) {
                found = {index, address - range.first};
            }
        };
        std::for_each(placed.buffers.begin(), placed.buffers.end(), consider);
        if (placed.set != nullptr) {
            for (const BufferSet::Buffer& buffer : placed.set->allocated()) {
                consider(buffer.range);
            }
        }
    }
    return found;
}

/// Visits the mapped pages with what `fill` puts there.
template <class Visitor>
void TitleMemory::for_each_page(const Placed& placed, const Fill& fill, Visitor visit) {
    const Resource& resource = *placed.resource;
    PageWords words(page_size / word_size);
    for (const AddressRange buffer : placed.ranges()) {
        std::optional<Fill> painted;
        if (const auto* colors = std::get_if<ColorFill>(&fill)) {
            painted = FileFill{bytes_at(buffer)};
            paint(*placed.surface, *colors, std::get<FileFill>(*painted).bytes);
        }
        for (std::uint64_t offset = 0; offset < resource.size.value; offset += page_size) {
            if (resource.pages[offset / page_size] == Location::unmapped) {
                continue;
            }
            std::visit(PageFiller{words, offset, random_.fork(resource.name)}, painted ? *painted : fill);
            visit(VirtualAddress{buffer.first + offset}, words,
                  static_cast<unsigned>(std::min(page_size, resource.size.value - offset)));
        }
    }
}

void TitleMemory::initialise() {
    for (const Placed& placed : placed_) {
        if (placed.resource->init) {
            for_each_page(placed, *placed.resource->init,
                          [this](VirtualAddress page, const PageWords& words, unsigned length) {
                              back_door_.write(page, words.data(), length);
                          });
        }
    }
}

std::uint64_t TitleMemory::count_wrong_words(std::size_t resource) {
    const Placed& placed = placed_[resource];
    std::uint64_t wrong = 0;
    for_each_page(placed, *placed.resource->expected,
                  [&](VirtualAddress page, const PageWords& words, unsigned length) {
                      PageWords actual = words;
                      back_door_.read(page, actual.data(), length);
                      for (std::size_t index = 0; index < words.size(); ++index) {
                          wrong += actual[index] != words[index] ? 1U : 0U;
                      }
                  });
    return wrong;
}

std::string TitleMemory::bytes_of(std::size_t resource) {
    std::string bytes;
    for (const AddressRange buffer : placed_[resource].ranges()) {
        bytes += bytes_at(buffer);
    }
    return bytes;
}

std::string TitleMemory::bytes_at(AddressRange range) {
    std::string bytes(range.end - range.first, '\0');
    for (std::uint64_t offset = 0; offset < bytes.size(); offset += page_size) {
        back_door_.read(VirtualAddress{range.first + offset}, &bytes[offset],
                        static_cast<unsigned>(std::min(page_size, bytes.size() - offset)));
    }
    return bytes;
}

} // namespace durango::detail
