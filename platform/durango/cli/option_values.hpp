/// The values that some options and operands choose among. Their commands and shell completion both read
/// them.
#pragma once

#include <durango/analysis/dram_command_log.hpp>
#include <durango/core/names.hpp>
#include <durango/replay/replay_run.hpp>

namespace durango::detail {

/// A trace of kernels has no target.
inline Choices<std::optional<Replay::Target>> replay_targets() {
    using Target = Replay::Target;
    return {{"dct", Target::dct},     {"garlic", Target::garlic}, {"onion", Target::onion},
            {"esram", Target::esram}, {"cpu", Target::cpu},       {"gpu", std::nullopt}};
}

inline Choices<DramCommandLog::Format> dram_command_formats() {
    using Format = DramCommandLog::Format;
    return {{"drampower4", Format::drampower4}, {"drampower5", Format::drampower5}};
}

/// Whether it is the schema of a machine's file.
inline Choices<bool> schema_kinds() {
    return {{"scenario", false}, {"machine", true}};
}

} // namespace durango::detail
