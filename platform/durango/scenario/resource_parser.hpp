#pragma once

#include <durango/scenario/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// One entry of `resources`. It may be placed in an `earlier` one.
Resource read_resource(const Field& entry, const std::vector<Resource>& earlier);

/// The index of the item that a field names.
template <class Named>
std::size_t find_named(const std::string& kind, const Field& name, const std::vector<Named>& all) {
    const std::string wanted = name.text();
    std::vector<std::string> names;
    for (const Named& item : all) {
        if (item.name == wanted) {
            return names.size();
        }
        names.push_back(item.name);
    }
    throw InputError(name.place(), unknown_name(kind, wanted, names));
}

inline std::size_t find_resource(const Field& name, const std::vector<Resource>& resources) {
    return find_named("resource", name, resources);
}

/// The keys `resource`, `offset` and `bytes`. By default it reaches to the resource's end.
Extent read_extent(const Fields& fields, const std::vector<Resource>& resources,
                   const std::string& resource_key = "resource", const std::string& offset_key = "offset",
                   const std::string& size_key = "bytes");

/// The keys `in` and `offset`, for the resource that is `placed` there.
Extent read_placement(const Fields& fields, const std::vector<Resource>& resources, const Resource& placed);

/// Fails at `field` if some of the extent is in ESRAM, which `who` cannot reach.
void check_outside_esram(const Field& field, const std::string& who, const std::vector<Resource>& resources,
                         Extent extent);

/// A size from `min` to `max`, which may be a sum or a product.
Bytes read_size(const Field& field, Bytes min, Bytes max);

} // namespace durango::detail
