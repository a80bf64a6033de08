/// tinygltf takes a property of the wrong type, or a negative index, for one that is missing. So a file's
/// JSON is checked before it, and what glTF allows but tinygltf misreads is rewritten.
#pragma once

#include <string>
#include <string_view>

namespace durango::detail {

/// A message may quote a whole embedded buffer.
constexpr std::size_t longest_library_message = 300;

/// The JSON for tinygltf, without the parts that a draw does not need. Throws `InputError`, which names the
/// property.
std::string checked_json(std::string_view text);

} // namespace durango::detail
