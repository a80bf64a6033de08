/// What scenarios say of surfaces: their shapes, and colours.
#pragma once

#include <durango/input/field.hpp>
#include <durango/parse/expression_parser.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

class SurfaceFiles;

/// Gives the resource its surface and its size.
void read_surface(const Fields& fields, const SurfaceFiles& files, Resource& resource);

/// The resource that a field names, which has to be a surface.
std::size_t find_surface(const Field& name, const Resources& resources);

float read_real(const Field& field, double min = -1e9, double max = 1e9);
/// The one to four items of a colour.
std::vector<Field> channels_of(const Field& field);
/// One to four numbers. Missing channels are 0, and a missing alpha is 1.
Color read_color(const Field& field);
/// Reads an expression in 16.16 fixed point. A number is converted to that if it is the whole expression or
/// has a decimal point; other numbers stay integers.
Expression read_fixed(const Field& field, const Symbols& symbols);
ColorFill read_color_fill(const Field& field);

} // namespace durango::detail
