#pragma once

#include <durango/input/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// One entry of `resources`. It may be placed in an `earlier` one.
Resource read_resource(const Field& entry, const Resources& earlier);

/// Gives a scene's resource, which has its size, the memory that its `entry` in `resources` asks for.
void read_scene_memory(const Field& entry, Resource& resource);

/// The index of the item that a field names.
template <class Named>
std::size_t find_named(const std::string& kind, const Field& name, const NamedList<Named>& all) {
    const std::optional<std::size_t> index = all.index_of(name.text());
    if (!index) {
        throw InputError(name.place(), unknown_name(kind, name.text(), all.names()));
    }
    return *index;
}

inline std::size_t find_resource(const Field& name, const Resources& resources) {
    return find_named("resource", name, resources);
}

/// The keys `resource`, `offset` and `bytes`. By default it reaches to the resource's end.
Extent read_extent(const Fields& fields, const Resources& resources,
                   const std::string& resource_key = "resource", const std::string& offset_key = "offset",
                   const std::string& size_key = "bytes");

/// A resource's name, or `{resource, offset, bytes}`.
Extent read_whole_or_part(const Field& field, const Resources& resources);

/// The keys `in` and `offset`, for the resource that is `placed` there.
Extent read_placement(const Fields& fields, const Resources& resources, const Resource& placed);

/// Fails at `field` if some of the extent is in ESRAM, which `who` cannot reach.
void check_outside_esram(const Field& field, const std::string& who, const Resources& resources,
                         Extent extent);

/// A size from `min` to `max`, which may be a sum or a product.
Bytes read_size(const Field& field, Bytes min, Bytes max);

/// Puts some of the `pages` into `location`: a share of them, counted from the first, or a list of ranges.
void place_pages(const Field& field, Location location, std::vector<Location>& pages);

/// Fails if the file has more than `size`. The message says `whose` size that is.
FileFill read_file_fill(const Field& field, Bytes size, const std::string& whose = "the resource's");

} // namespace durango::detail
