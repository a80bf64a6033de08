/// The TA's work on an access: it turns the lanes' addresses or coordinates into pieces.
#pragma once

#include <durango/texture/pieces.hpp>

namespace durango::detail {

/// Fills in the pieces of any access, to an image or to a buffer. An image store or atomic becomes a buffer
/// access to the encoded texels.
void address_access(LaneAccess& access, Pieces& pieces);

/// The request of an image access that `address_access` has seen.
inline const ImageRequest& request_of(const LaneAccess& access, const Pieces& pieces) {
    return access.request != nullptr ? *access.request : pieces.converted.front();
}

} // namespace durango::detail
