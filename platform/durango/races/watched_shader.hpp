/// Stands between a shader and whatever runs it, and adds its waves' accesses to the command's footprint.
#pragma once

#include <durango/isa/code_object.hpp>
#include <durango/links/wave_program.hpp>
#include <durango/races/footprint.hpp>

namespace durango::detail {

/// Only a compiled shader has `code` and `stage`. The footprint must last until the last wave has ended.
std::shared_ptr<Shader> watch_shader(std::shared_ptr<Shader> shader, const CodePlace& code,
                                     std::optional<isa::Stage> stage, Footprint& footprint);

} // namespace durango::detail
