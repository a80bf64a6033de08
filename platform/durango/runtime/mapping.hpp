/// Direct3D's Map and Unmap. Neither flushes anything.
#pragma once

#include <durango/runtime/jobs.hpp>

#include <set>

namespace durango {

enum class Usage { default_usage, dynamic };

struct MapRequest {
    enum class Type { write, read, read_write, write_no_overwrite };

    Type type = Type::write;
    bool allow_default = false; ///< D3D11_MAP_FLAG_ALLOW_USAGE_DEFAULT
    bool deferred = false;      ///< on a deferred context

    /// Throws `InputError` if Direct3D would refuse it for such a resource.
    void check(Usage usage) const;
};

class Mappings {
public:
    explicit Mappings(Jobs& jobs) : jobs_(jobs) {}

    /// Calls `on_mapped` once the GPU is done with the resource; for NO_OVERWRITE, at once.
    /// Throws `InputError` if the request is refused, or the resource is mapped already.
    void map(AddressRange resource, Usage usage, const MapRequest& request, std::function<void()> on_mapped);
    /// Throws `InputError` if it is not mapped.
    void unmap(AddressRange resource);

private:
    Jobs& jobs_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> mapped_;
};

} // namespace durango
