/// A resource's data as a NumPy array. A buffer is its bytes. A surface is its first mip without tiling, with
/// the shape (layers, height, width, channels); a single layer or channel has no axis.
#pragma once

#include <durango/input/npy_file.hpp>
#include <durango/picture/picture.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// Gives the resource that `file` names the array in that file as its `init`. Throws `InputError`.
void load_array(const Setting& file, Resources& resources);

/// Channels of whole bytes keep their numbers. Other formats are decoded to 32 bits for each channel.
NumberArray texel_array_of(Picture picture);

} // namespace durango::detail
