/// The keys of a scenario's resources, and the values that they choose among.
#pragma once

#include <durango/input/keys.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

enum class FileLayout { stored, rows };

// Here and in the other tables of choices, the first is the default.
Choices<Tiling> tilings();
Choices<Location> mapped_locations();
Choices<Usage> usages();
Choices<BufferSet::Kind> driver_buffer_kinds();
Choices<BufferSet::Memory> driver_memories();
Choices<FileLayout> file_layouts();

Form format_form();
/// A share of a resource's pages, or a list of ranges.
Form pages_form();
/// One to four numbers or expressions.
Form color_form();

const Keys& resource_keys();
/// Those that only a surface has.
const Keys& surface_keys();
/// Those of an entry that places a scene's resource.
Keys scene_memory_keys();
/// The kinds of `init` and `expect`, and the keys that may stand beside one.
const Keys& fill_kinds();
const Keys& fill_options();
/// `resource`, `offset` and `bytes`.
const Keys& extent_keys();

} // namespace durango::detail
