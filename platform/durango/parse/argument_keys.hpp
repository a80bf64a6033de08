/// The keys of a shader's arguments: views of memory, samplers and cameras.
#pragma once

#include <durango/input/keys.hpp>
#include <durango/surface/image_view.hpp>

namespace durango::detail {

enum class SamplerFilter { point, linear, bilinear, anisotropic };

Choices<SamplerFilter> sampler_filters();
Choices<unsigned> anisotropies();
Choices<Sampler::Address> address_modes();
Choices<Sampler::Border> border_colors();
Choices<Sampler::Compare> sampler_comparisons();

const Keys& memory_argument_keys();
const Keys& local_argument_keys();
const Keys& sampler_keys();
const Keys& camera_keys();
const Keys& camera_matrix_kinds();

/// The `args` of a dispatch or a draw.
Key arguments_key();

} // namespace durango::detail
