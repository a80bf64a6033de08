#include <durango/scenario/resource_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/runtime/memory_types.hpp>

#include "durango/scenario/expression_parser.hpp"
#include <cmath>
#include <filesystem>
#include <fstream>

namespace durango::detail {
namespace {

constexpr Bytes largest_resource = gibibytes(256);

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

/// A share of the pages, counted from the first, or a list of ranges.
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

/// The path counts from the scenario's folder.
FileFill read_file_fill(const Field& field, Bytes size) {
    const std::filesystem::path path = std::filesystem::path(field.scope().file).parent_path() / field.text();
    std::error_code error;
    const std::uintmax_t length = std::filesystem::file_size(path, error);
    if (!error && length > size.value) {
        field.fail("it has " + to_text(Bytes{length}) + "; expected at most the resource's " + to_text(size));
    }
    FileFill fill{std::string(error ? 0 : length, '\0')};
    if (error || !std::ifstream(path, std::ios::binary)
                      .read(fill.bytes.data(), static_cast<std::streamsize>(length))) {
        field.fail(path.string() + " cannot be read: " + (error ? error.message() : std::strerror(errno)));
    }
    return fill;
}

Fill read_fill(const Field& field, Bytes size) {
    constexpr std::uint64_t any_word = std::uint64_t{1} << 32;
    if (field.is_map()) {
        const Field body = field.tagged("fill", {"random", "file"}).first;
        return body.key() == "file" ? Fill(read_file_fill(body, size))
                                    : RandomFill{read_constant(body, 1, any_word)};
    }
    if (field.text() == "random") {
        return RandomFill{any_word};
    }
    Expression words = read_expression(field, {{"index", word_index}, {"offset", word_offset}});
    if (words.variables().empty() && (value_of(words) < INT32_MIN || value_of(words) > UINT32_MAX)) {
        field.fail("expected a whole number that fits 32 bits, got " + in_quotes(field.text()));
    }
    return words;
}

} // namespace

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

Resource read_resource(const Field& entry) {
    const Fields fields = entry.fields({"size", "memory", "flags", "init", "expect", "esram", "unmapped"});
    const MemoryType type = fields.choice("memory", memory_types());
    Resource resource{
        entry.key(), entry.place(), read_size(fields["size"], Bytes{1}, largest_resource), type.flags, {}, {},
        {}};
    for (const Field& flag : fields.items("flags")) {
        resource.flags.*flag.choice(page_flag_names()) = true;
    }
    const std::optional<Field> split = fields.find("esram");
    resource.pages.assign(divide_up(resource.size.value, page_size), split ? Location::dram : type.location);
    if (split) {
        place_pages(*split, Location::esram, resource.pages);
    }
    if (const auto unmapped = fields.find("unmapped")) {
        place_pages(*unmapped, Location::unmapped, resource.pages);
    }
    if (const auto init = fields.find("init")) {
        resource.init = read_fill(*init, resource.size);
    }
    if (const auto expected = fields.find("expect")) {
        resource.expected = read_fill(*expected, resource.size);
    }
    return resource;
}

Extent read_extent(const Fields& fields, const std::vector<Resource>& resources) {
    Extent extent{find_resource(fields["resource"], resources), 0, {}};
    const Bytes whole = resources[extent.resource].size;
    if (const auto offset = fields.find("offset")) {
        extent.offset = read_size(*offset, Bytes{0}, whole - Bytes{1}).value;
    }
    extent.size = whole - Bytes{extent.offset};
    if (const auto bytes = fields.find("bytes")) {
        extent.size = read_size(*bytes, Bytes{1}, extent.size);
    }
    return extent;
}

} // namespace durango::detail
