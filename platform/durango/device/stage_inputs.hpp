/// What a graphics shader gets from its draw, besides its arguments.
#pragma once

#include <durango/runtime/argument_block.hpp>

namespace durango::detail {

struct StageInputs {
    std::map<isa::UserData, std::vector<std::uint32_t>> tables; ///< the shader gets their addresses
    std::uint32_t instanced_inputs = 0;
    Bytes lds;                                    ///< that a vertex shader and its hull shader share
    std::vector<ArgumentBlock::Binding> bindings; ///< the resources that the tables refer to
};

} // namespace durango::detail
