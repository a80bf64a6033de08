#include <durango/parse/resource_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/expression_parser.hpp>
#include <durango/parse/list_fill_parser.hpp>
#include <durango/parse/resource_keys.hpp>
#include <durango/parse/surface_file_parser.hpp>
#include <durango/parse/surface_parser.hpp>
#include <durango/runtime/memory_types.hpp>
#include <durango/runtime/placement.hpp>

#include <cmath>
#include <filesystem>
#include <fstream>

namespace durango::detail {
namespace {

constexpr std::uint64_t most_buffers = 64;
constexpr std::uint64_t any_word = std::uint64_t{1} << 32;

/// `7`, `0-15` or `[0, 15]`; both ends count.
std::pair<std::uint64_t, std::uint64_t> read_page_range(const Field& field) {
    if (field.is_list()) {
        const std::vector<Field> ends = field.items();
        if (ends.size() != 2) {
            field.fail("expected the first and the last page of a range");
        }
        return {ends[0].parse(parse_count), ends[1].parse(parse_count)};
    }
    return field.parse([](const std::string& text) {
        const std::size_t dash = text.find('-', 1);
        return std::pair{parse_count(text.substr(0, dash)),
                         parse_count(dash == std::string::npos ? text : text.substr(dash + 1))};
    });
}

FileFill fill_with_listed(const Field& list, std::string bytes, Bytes size) {
    if (bytes.size() > size.value) {
        list.fail("they take " + to_text(Bytes{bytes.size()}) + "; expected at most the resource's " +
                  to_text(size));
    }
    return {std::move(bytes)};
}

/// Without a `size`, that of the longer of the lists in `init` and `expect`.
Bytes read_buffer_size(const Fields& fields) {
    std::size_t listed = 0;
    for (const char* key : {"init", "expect"}) {
        if (const std::optional<Field> fill = fields.find(key); fill && !fields.find("size")) {
            listed = std::max(listed, read_list_fill(*fill).value_or("").size());
        }
    }
    return listed > 0 ? Bytes{listed} : read_size(fields["size"], Bytes{1}, largest_resource);
}

/// A number, or a percentage of the expected value.
Tolerance read_tolerance(const Field& field) {
    const bool is_relative = field.text().find('%') != std::string::npos;
    const double distance = field.parse(is_relative ? parse_share : parse_number);
    if (distance < 0) {
        field.fail("expected at least 0");
    }
    return {distance, is_relative};
}

Symbols word_symbols() {
    return {{"index", word_index}, {"offset", word_offset}};
}

Fill read_tagged_fill(const Field& field, Resource& resource, bool is_expected, SurfaceFiles& files) {
    const auto [body, keys] = field.tagged("fill", fill_kinds(), fill_options());
    std::optional<std::string> listed = read_list_fill(field);
    if (!is_expected || body.key() == "random" || (listed && body.key() != "floats")) {
        keys.refuse({"tolerance"}, "only an 'expect' of floats, doubles, colours or a file has one");
    } else if (const std::optional<Field> tolerance = keys.find("tolerance")) {
        resource.tolerance = read_tolerance(*tolerance);
    }
    if (resource.surface && resource.surface->format->block_shift() != 0) {
        keys.refuse({"tolerance"}, "compressed blocks are compared exactly");
    }
    if (body.key() == "file" && resource.surface) {
        return files.read(keys, resource, is_expected);
    }
    keys.refuse({"layout"}, "only the file of a surface has one");
    if (listed) {
        return fill_with_listed(body, std::move(*listed), resource.size);
    }
    if (body.key() == "float" || body.key() == "double") {
        return RealFill{read_real_expression(body, word_symbols()),
                        body.key() == "float" ? word_size : 2 * word_size};
    }
    if (body.key() == "color") {
        if (!resource.surface) {
            body.fail("only a surface has colours");
        }
        return read_color_fill(body);
    }
    return body.key() == "file" ? Fill(read_file_fill(body, resource.size))
                                : RandomFill{read_constant(body, 1, any_word)};
}

Fill read_fill(const Field& field, Resource& resource, bool is_expected, SurfaceFiles& files) {
    if (field.is_map()) {
        return read_tagged_fill(field, resource, is_expected, files);
    }
    if (field.text() == "random") {
        return RandomFill{any_word};
    }
    Expression words = read_expression(field, word_symbols());
    if (words.variables().empty() && (value_of(words) < INT32_MIN || value_of(words) > UINT32_MAX)) {
        field.fail("expected a whole number that fits 32 bits, got " + in_quotes(field.text()));
    }
    return words;
}

void read_memory(const Fields& fields, Resource& resource) {
    const std::optional<Field> split = fields.find("esram");
    if (const auto memory = fields.find("memory")) {
        const MemoryType type = memory->choice(memory_types());
        resource.flags = type.flags;
        resource.pages.assign(resource.pages.size(), split ? Location::dram : type.location);
        if (type.location == Location::gds) {
            fields.refuse({"esram", "unmapped", "flags", "transient"}, "has no effect in the GDS");
        }
        if (resource.usage == Usage::dynamic && !type.flags.gpu_coherent) {
            memory->fail("a DYNAMIC resource is cached and coherent");
        }
    } else if (resource.usage == Usage::dynamic) {
        resource.flags = flags_of(MemoryAccess::cached_coherent);
    } else {
        resource.has_default_memory = true;
    }
    for (const Field& flag : fields.items("flags")) {
        resource.flags.*flag.choice(page_flag_names()) = true;
    }
    if (split) {
        place_pages(*split, Location::esram, resource.pages);
    }
    if (const auto unmapped = fields.find("unmapped")) {
        place_pages(*unmapped, Location::unmapped, resource.pages);
    }
    resource.is_transient = fields.parse("transient", parse_flag).value_or(false);
    if (resource.is_transient) {
        fields.refuse({"init"}, "a transient resource has no memory at the start");
    }
}

/// `memory` is one type for all of the set's buffers, or a list with one for each.
BufferSet::Description read_driver_buffers(const Fields& fields, const Resource& resource) {
    using Memory = BufferSet::Memory;
    BufferSet::Description set{fields["driver"].choice(driver_buffer_kinds()),
                               resource.size,
                               {},
                               fields.parse("write_only", parse_flag).value_or(false)};
    for (const Field& memory : fields.items("memory")) {
        set.buffers.push_back(memory.choice(driver_memories()));
    }
    if (set.buffers.size() <= 1) {
        set.buffers.resize(resource.buffers, set.buffers.empty() ? Memory::system : set.buffers.front());
    } else if (set.buffers.size() > most_buffers ||
               (fields.find("buffers") && set.buffers.size() != resource.buffers)) {
        fields["memory"].fail("expected one type, or one for each of at most " +
                              std::to_string(most_buffers) + " buffers");
    }
    at_place(resource.place + ": " + resource.name, [&] { set.check(); });
    return set;
}

} // namespace

void place_pages(const Field& field, Location location, std::vector<Location>& pages) {
    if (!field.is_list()) {
        const double count = std::round(field.parse(parse_share) * static_cast<double>(pages.size()));
        std::fill_n(pages.begin(), static_cast<std::size_t>(count), location);
        return;
    }
    for (const Field& item : field.items()) {
        const auto [first, last] = read_page_range(item);
        if (first > last || last >= pages.size()) {
            item.fail("the range is out of bounds; expected rising page numbers from 0 to " +
                      std::to_string(pages.size() - 1));
        }
        std::fill_n(&pages[first], last - first + 1, location);
    }
}

FileFill read_file_fill(const Field& field, Bytes size, const std::string& whose) {
    const std::string path = field.path();
    std::error_code error;
    const std::uintmax_t length = std::filesystem::file_size(path, error);
    if (!error && length > size.value) {
        field.fail("it has " + to_text(Bytes{length}) + "; expected at most " + whose + " " + to_text(size));
    }
    FileFill fill{std::string(error ? 0 : length, '\0'), path};
    if (error || !std::ifstream(path, std::ios::binary)
                      .read(fill.bytes.data(), static_cast<std::streamsize>(length))) {
        field.fail(path + " cannot be read: " + (error ? error.message() : std::strerror(errno)));
    }
    return fill;
}

Bytes read_size(const Field& field, Bytes min, Bytes max) {
    const bool is_arithmetic = field.text().find_first_of("*+(<") != std::string::npos;
    const Bytes size =
        is_arithmetic ? Bytes{read_constant(field, min.value, max.value)} : field.parse(parse_bytes);
    if (size < min || size > max) {
        field.fail(in_quotes(field.text()) + " is out of range; expected " + to_text(min) + " to " +
                   to_text(max));
    }
    return size;
}

Resource read_resource(const Field& entry, const Resources& earlier) {
    const Fields fields = entry.fields(resource_keys());
    Resource resource;
    resource.name = entry.key();
    resource.place = entry.place();
    SurfaceFiles files(fields);
    if (fields.find("size") || (!fields.find("width") && files.first_picture() == nullptr)) {
        resource.size = read_buffer_size(fields);
        fields.refuse(key_names(surface_keys()),
                      "a resource has either a 'size', or the 'width' and 'height' of a surface");
    } else {
        fields.refuse({"driver"}, "the driver's buffers are not surfaces");
        read_surface(fields, files, resource);
    }
    resource.usage = fields.choice("usage", usages());
    resource.pages.assign(divide_up(resource.size.value, page_size), Location::dram);
    if (const auto buffers = fields.find("buffers")) {
        resource.buffers = static_cast<unsigned>(buffers->count(1, most_buffers));
    }
    if (fields.find("in")) {
        fields.refuse(
            {"memory", "flags", "esram", "unmapped", "buffers", "driver", "write_only", "transient"},
            "a placement resource has the memory that it is in");
        resource.placement = read_placement(fields, earlier, resource);
    } else if (fields.find("driver")) {
        fields.refuse({"flags", "esram", "unmapped", "offset", "usage", "transient"},
                      "the driver decides that for its buffers");
        resource.driver = read_driver_buffers(fields, resource);
    } else {
        fields.refuse({"offset"}, "has no effect without 'in'");
        fields.refuse({"write_only"}, "has no effect without 'driver'");
        read_memory(fields, resource);
    }
    if (const auto init = fields.find("init")) {
        resource.init = read_fill(*init, resource, false, files);
        if (!init->is_map() && init->text() == "random" && resource.surface &&
            resource.surface->format->encoding == Format::Encoding::real) {
            resource.warnings.push_back(init->place() + ": 'random' gives random bits, so " +
                                        in_quotes(resource.name) + " has NaNs and infinities");
        }
    }
    if (const auto expected = fields.find("expect")) {
        resource.expected = read_fill(*expected, resource, true, files);
    }
    return resource;
}

void read_scene_memory(const Field& entry, Resource& resource) {
    resource.place = entry.place();
    resource.has_default_memory = false;
    read_memory(entry.fields(scene_memory_keys()), resource);
}

Extent read_whole_or_part(const Field& field, const Resources& resources) {
    if (field.is_map()) {
        return read_extent(field.fields(extent_keys()), resources);
    }
    const std::size_t resource = find_resource(field, resources);
    return {resource, 0, resources[resource].size, true};
}

Extent read_extent(const Fields& fields, const Resources& resources, const std::string& resource_key,
                   const std::string& offset_key, const std::string& size_key) {
    Extent extent{find_resource(fields[resource_key], resources), 0, {}, true};
    const Resource& resource = resources[extent.resource];
    const Bytes most = resource.driver ? largest_resource : resource.size;
    if (const auto offset = fields.find(offset_key)) {
        extent.offset = read_size(*offset, Bytes{0}, most - Bytes{1}).value;
    }
    extent.size = most - Bytes{extent.offset};
    if (const auto bytes = fields.find(size_key)) {
        extent.size = read_size(*bytes, Bytes{1}, extent.size);
        extent.to_end = false;
    }
    return extent;
}

Extent read_placement(const Fields& fields, const Resources& resources, const Resource& placed) {
    const Bytes size = placed.size;
    const std::optional<Field> offset = fields.find("offset");
    const Extent extent{find_resource(fields["in"], resources),
                        offset ? read_size(*offset, Bytes{0}, largest_resource).value : 0, size};
    const Resource& heap = resources[extent.resource];
    if (heap.driver || heap.placement || heap.is_transient ||
        std::count(heap.pages.begin(), heap.pages.end(), Location::unmapped) > 0) {
        fields["in"].fail("expected a resource with memory of its own, all of it mapped");
    }
    if (const std::uint64_t alignment = placed.surface ? Layout::alignment : word_size;
        extent.offset % alignment != 0) {
        offset->fail("expected a multiple of " + std::to_string(alignment));
    }
    at_place(fields["in"].place(), [&] { return place_in({0, heap.size.value}, extent.offset, size); });
    return extent;
}

void check_outside_esram(const Field& field, const std::string& who, const Resources& resources,
                         Extent extent) {
    if (const std::optional<Extent>& placement = resources[extent.resource].placement) {
        extent = {placement->resource, placement->offset + extent.offset, extent.size};
    }
    const Resource& resource = resources[extent.resource];
    if (resource.driver) {
        return;
    }
    if (resource.pages.front() == Location::gds) {
        field.fail(who + " cannot reach the GDS; expected a resource in DRAM");
    }
    const Location* end = &resource.pages[(extent.offset + extent.size.value - 1) / page_size] + 1;
    if (std::find(&resource.pages[extent.offset / page_size], end, Location::esram) != end) {
        field.fail(who + " cannot reach ESRAM; expected a resource in DRAM");
    }
}

} // namespace durango::detail
