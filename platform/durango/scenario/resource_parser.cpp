#include <durango/scenario/resource_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/runtime/memory_types.hpp>

#include <cmath>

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

} // namespace

Bytes read_size(const Field& field, Bytes min, Bytes max) {
    const Bytes size = field.parse(parse_bytes);
    if (size < min || size > max) {
        field.fail(in_quotes(field.text()) + " is out of range; expected " + to_text(min) + " to " +
                   to_text(max));
    }
    return size;
}

Resource read_resource(const Field& entry) {
    const Fields fields = entry.fields({"size", "memory", "flags", "init", "esram", "unmapped"});
    const MemoryType type = fields.choice("memory", memory_types());
    Resource resource{
        entry.key(), entry.place(), read_size(fields["size"], Bytes{1}, largest_resource), type.flags, {}, 0};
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
        resource.init = init->word();
    }
    return resource;
}

std::size_t find_resource(const Field& name, const std::vector<Resource>& resources) {
    const std::string wanted = name.text();
    std::vector<std::string> names;
    for (const Resource& resource : resources) {
        if (resource.name == wanted) {
            return names.size();
        }
        names.push_back(resource.name);
    }
    throw InputError(name.place(), unknown_name("resource", wanted, names));
}

} // namespace durango::detail
