#include <durango/exec/memory_objects.hpp>

#include <durango/device/race_tracker.hpp>
#include <durango/picture/picture.hpp>

namespace durango::detail {
namespace {

constexpr std::string_view buffer_prefix = "buffer";

MemoryDesc memory_named(const std::string& type) {
    return {choose("memory", type, memory_types())};
}

/// The bytes of the image as they lie in memory.
std::string tiled(const MemoryObject& image, const std::string& packed) {
    const Surface& surface = *image.buffer.surface;
    std::string bytes(image.buffer.size().value, '\0');
    tile_picture({surface.width(), surface.height(), &surface.format(), image.layers, false, {packed}},
                 surface, bytes);
    return bytes;
}

/// So that new memory reads as zeros. Pages that were never written stay without storage on the host.
void clear_pages(Device& device, const Buffer& buffer) {
    constexpr std::uint64_t block_size = 16 * page_size;
    const std::string zeros(std::min(block_size, buffer.size().value), '\0');
    std::string block = zeros;
    for (std::uint64_t done = 0; done < buffer.size().value; done += block_size) {
        const Buffer part = buffer.part(done, Bytes{std::min(block_size, buffer.size().value - done)});
        device.read(part, block.data());
        if (std::memcmp(block.data(), zeros.data(), part.size().value) != 0) {
            device.write(part, zeros.data());
        }
    }
}

} // namespace

bool is_buffer_name(const std::string& name) {
    const std::string number = name.substr(std::min(buffer_prefix.size(), name.size()));
    return name == std::string(buffer_prefix) + std::to_string(std::strtoull(number.c_str(), nullptr, 10));
}

std::string MemoryObjects::type_for(const std::string& name, bool is_for_host) const {
    for (const std::string& key : {name, std::string("all")}) {
        if (const auto chosen = types_.find(key); chosen != types_.end()) {
            return chosen->second;
        }
    }
    return is_for_host ? "cached_coherent" : "";
}

protocol::Id MemoryObjects::create(const protocol::Create& request) {
    free_released();
    const std::string name = std::string(buffer_prefix) + std::to_string(created_);
    MemoryObject memory{name, {}, type_for(name, request.is_for_host)};
    const MemoryDesc where = memory.type.empty() ? MemoryDesc{} : memory_named(memory.type);
    const auto [width, height, layers] = request.size;
    std::uint64_t packed_size = width;
    if (request.format.empty()) {
        memory.buffer = runner_.device().create_buffer({name, Bytes{width}, where});
    } else {
        ImageDesc image{name,
                        {static_cast<unsigned>(width), static_cast<unsigned>(height),
                         &find_format(request.format), height > 1 ? Tiling::thin_2d : Tiling::linear},
                        where};
        image.compressible = false;
        image.layers = memory.layers = static_cast<unsigned>(layers);
        memory.buffer = runner_.device().create_image(image);
        packed_size = width * height * layers * image.surface.format->bytes;
    }
    if (!request.data.empty() && request.data.size() != packed_size) {
        throw InputError(name, "its data has another size than it");
    }
    const std::string image =
        request.format.empty() || request.data.empty() ? "" : tiled(memory, request.data);
    const std::string& content = request.format.empty() ? request.data : image;
    if (!content.empty()) {
        runner_.device().write(memory.buffer, content.data());
    }
    if (runner_.recorder() != nullptr) {
        runner_.recorder()->add_memory(memory, content);
    }
    objects_.emplace(++created_, std::move(memory));
    return created_;
}

MemoryObject MemoryObjects::create_for_driver(const std::string& name, Bytes size, const std::string& type) {
    return {name, runner_.device().create_buffer({name, size, memory_named(type)}), type};
}

MemoryObject& MemoryObjects::at(protocol::Id id) {
    const auto found = objects_.find(id);
    if (found == objects_.end()) {
        throw InputError("there is no such buffer");
    }
    return found->second;
}

/// A scenario cannot free memory, so nothing is freed while one is recorded.
void MemoryObjects::release(protocol::Id id) {
    if (kept_.count(at(id).name) == 0 && runner_.recorder() == nullptr) {
        released_.push_back(id);
    }
}

void MemoryObjects::free_released() {
    for (const protocol::Id id : std::exchange(released_, {})) {
        MemoryObject& memory = at(id);
        runner_.flush(memory);
        clear_pages(runner_.device(), memory.buffer);
        runner_.driver().resources.destroy(memory.buffer.resource, runner_.now());
        if (runner_.driver().races) {
            runner_.driver().races->detector.history.forget(memory.buffer.addresses);
        }
        objects_.erase(id);
    }
}

const MemoryObject* MemoryObjects::find(const std::string& name) const {
    const auto found = std::find_if(objects_.begin(), objects_.end(),
                                    [&](const auto& entry) { return entry.second.name == name; });
    return found != objects_.end() ? &found->second : nullptr;
}

std::vector<std::string> MemoryObjects::unused_choices() const {
    std::vector<std::string> names;
    for (const auto& [name, type] : types_) {
        if (is_buffer_name(name) && std::stoull(name.substr(buffer_prefix.size())) >= created_) {
            names.push_back(name);
        }
    }
    return names;
}

} // namespace durango::detail
