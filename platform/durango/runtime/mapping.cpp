#include <durango/runtime/mapping.hpp>

#include <durango/core/input_error.hpp>

namespace durango {

void MapRequest::check(Usage usage) const {
    if (usage == Usage::default_usage && !allow_default) {
        throw InputError("mapping a DEFAULT resource needs D3D11_MAP_FLAG_ALLOW_USAGE_DEFAULT; expected "
                         "'allow_default: true'");
    }
    if (deferred && type != Type::write_no_overwrite) {
        throw InputError("a deferred context cannot wait for the GPU; expected 'type: write_no_overwrite'");
    }
}

void Mappings::map(AddressRange resource, Usage usage, const MapRequest& request,
                   std::function<void()> on_mapped) {
    request.check(usage);
    if (!mapped_.emplace(resource.first, resource.end).second) {
        throw InputError("the resource is mapped already; expected an 'unmap' first");
    }
    if (request.type == MapRequest::Type::write_no_overwrite) {
        on_mapped();
    } else {
        jobs_.when_done_with(resource, std::move(on_mapped));
    }
}

void Mappings::unmap(AddressRange resource) {
    if (mapped_.erase({resource.first, resource.end}) == 0) {
        throw InputError("the resource is not mapped; expected a 'map' first");
    }
}

} // namespace durango
