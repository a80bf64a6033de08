#include <durango/run/scenario_resources.hpp>

#include <durango/device/driver.hpp>
#include <durango/parse/resource_keys.hpp>
#include <durango/run/word_comparison.hpp>
#include <durango/scenario/resource_survey.hpp>

#include <fmt/format.h>

namespace durango::detail {
namespace {

/// Each read or write of the device has a fixed cost, which is small beside this much data.
constexpr Bytes largest_transfer = mebibytes(2);

} // namespace

ScenarioResources::ScenarioResources(const ScenarioData& scenario, Device& device, Random random)
    : resources_(scenario.resources), device_(device), table_(device.driver().resources),
      has_esram_(device.driver().config.esram.size != Bytes{}), random_(random) {
    const ResourceSurvey survey(scenario);
    for (std::size_t index = 0; index < resources_.size(); ++index) {
        const Resource& resource = resources_[index];
        at_place(resource.place, [&] {
            create(resource, {survey.written.count(index) > 0, survey.shared.count(index) > 0,
                              survey.read_uncompressed.count(index) > 0});
        });
        if (!has_esram_ && (resource.metadata == Location::esram ||
                            std::count(resource.pages.begin(), resource.pages.end(), Location::esram) > 0)) {
            moved_to_dram_.push_back(resource.name);
        }
    }
}

void ScenarioResources::create(const Resource& resource, BufferUsage usage) {
    if (resource.driver) {
        table_.create(resource.name, *resource.driver);
        return;
    }
    const Buffer first =
        resource.surface
            ? device_.create_image({resource.name, *resource.surface, memory_for(resource), usage,
                                    resource.is_compressible, has_esram_ ? resource.metadata : Location::dram,
                                    resource.layers})
            : device_.create_buffer({resource.name, resource.size, memory_for(resource), usage});
    for (unsigned count = 1; count < resource.buffers; ++count) {
        table_.add_buffer(first.resource);
    }
}

MemoryDesc ScenarioResources::memory_for(const Resource& resource) const {
    if (const std::optional<Extent>& heap = resource.placement) {
        return {{}, {}, false, table_.buffer_of(id_of(heap->resource)).part(heap->offset, resource.size)};
    }
    MemoryType type{Location::dram, resource.flags};
    if (resource.has_default_memory) {
        const PageFlags defaults = flags_of(device_.driver().config.driver.default_memory);
        type.flags.cpu_cached = defaults.cpu_cached;
        type.flags.gpu_coherent = type.flags.gpu_coherent || defaults.gpu_coherent;
    }
    MemoryDesc memory{type, resource.pages, resource.is_transient, {}};
    if (!has_esram_) {
        std::replace(memory.pages.begin(), memory.pages.end(), Location::esram, Location::dram);
    }
    return memory;
}

std::string ScenarioResources::describe(std::size_t resource) const {
    const PageFlags flags = table_.page_flags_of(id_of(resource));
    std::vector<std::string> words;
    if (const auto& surface = resources_[resource].surface) {
        words.push_back(fmt::format("{}x{} {}", surface->width, surface->height, surface->format->name));
        words.push_back(name_of(surface->tiling, tilings()) + " tiling");
    }
    words.emplace_back(flags.cpu_cached ? "cached" : "write-combined");
    for (const auto& [name, flag] : page_flag_names()) {
        if (flags.*flag) {
            words.push_back(name);
        }
    }
    for (const auto& [name, applies] :
         {std::pair{"encrypted", flags.encrypted()},
          std::pair{"in the GDS", resources_[resource].pages.front() == Location::gds},
          std::pair{"transient", resources_[resource].is_transient},
          std::pair{"placed in a heap", resources_[resource].placement.has_value()}}) {
        if (applies) {
            words.emplace_back(name);
        }
    }
    return joined(words);
}

std::vector<Buffer> ScenarioResources::buffers_of(std::size_t resource) const {
    std::vector<Buffer> all;
    for (const AddressRange range : table_[id_of(resource)].ranges()) {
        all.push_back({id_of(resource), range});
    }
    return all;
}

/// For a fill of pixels, the surface's bytes with those pixels. Its other bytes stay as they are.
std::optional<Fill> ScenarioResources::tiled(const Fill& fill, const Buffer& buffer, unsigned layers) const {
    const auto* colors = std::get_if<ColorFill>(&fill);
    const auto* picture = std::get_if<PictureFill>(&fill);
    if (colors == nullptr && picture == nullptr) {
        return {};
    }
    const Surface& surface = *table_[buffer.resource].surface;
    std::string bytes(buffer.size().value, '\0');
    device_.read(buffer, bytes.data());
    if (picture != nullptr) {
        tile_picture(*picture->picture, surface, bytes);
    }
    for (unsigned layer = 0; colors != nullptr && layer < layers; ++layer) {
        fill_pixels(surface, layer, *colors, bytes);
    }
    return FileFill{std::move(bytes)};
}

/// Calls `visit` with each run of mapped pages, and the words that `fill` puts there.
template <class Visitor>
void ScenarioResources::for_each_part(std::size_t resource, const Fill& fill, Visitor visit) const {
    const Resource& declared = resources_[resource];
    for (const Buffer& buffer : buffers_of(resource)) {
        const ResourceTable::Entry& entry = table_[buffer.resource];
        // `map_pages` may have changed them.
        const std::vector<Location>& pages = entry.pages.empty() ? declared.pages : entry.pages;
        const std::optional<Fill> image = tiled(fill, buffer, declared.layers);
        for (std::uint64_t offset = 0; offset < declared.size.value;) {
            std::uint64_t end = offset;
            while (end < declared.size.value && end - offset < largest_transfer.value &&
                   pages[end / page_size] != Location::unmapped) {
                end = std::min(end + page_size, declared.size.value);
            }
            if (end > offset) {
                const Buffer part = buffer.part(offset, Bytes{end - offset});
                visit(part,
                      words_of(image ? *image : fill, offset, part.size(), random_.fork(declared.name)));
            }
            offset = std::max(end, offset + page_size);
        }
    }
}

void ScenarioResources::initialise() const {
    for (std::size_t resource = 0; resource < resources_.size(); ++resource) {
        if (const std::optional<Fill>& init = resources_[resource].init) {
            for_each_part(resource, *init, [this](const Buffer& part, const Words& words) {
                device_.write(part, words.data());
            });
        }
    }
}

std::uint64_t ScenarioResources::count_wrong_words(std::size_t resource) const {
    std::uint64_t wrong = 0;
    for_each_part(resource, *resources_[resource].expected, [&](const Buffer& part, const Words& words) {
        Words actual = words; // so that the bytes of a last, partial word that lie past the end agree
        device_.read(part, actual.data());
        wrong += count_differences(resources_[resource], words, actual);
    });
    return wrong;
}

Picture ScenarioResources::picture_of(std::size_t resource) const {
    const Surface& surface = *table_[id_of(resource)].surface;
    const unsigned layers = resources_[resource].layers;
    Picture all{surface.width(),
                surface.height(),
                &surface.format(),
                layers * resources_[resource].buffers,
                false,
                {""}};
    all.check(1);
    for (const Buffer& buffer : buffers_of(resource)) {
        std::string bytes(buffer.size().value, '\0');
        device_.read(buffer, bytes.data());
        all.mips.front() += untile_picture(surface, layers, bytes).mips.front();
    }
    return all;
}

void ScenarioResources::dump(std::size_t resource, std::ostream& file) const {
    std::vector<char> bytes(largest_transfer.value);
    for (const Buffer& buffer : buffers_of(resource)) {
        for (std::uint64_t offset = 0; offset < buffer.size().value && file; offset += bytes.size()) {
            const std::uint64_t length = std::min(bytes.size(), buffer.size().value - offset);
            device_.read(buffer.part(offset, Bytes{length}), bytes.data());
            file.write(bytes.data(), static_cast<std::streamsize>(length));
        }
    }
}

} // namespace durango::detail
