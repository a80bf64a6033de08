/// The launch protocol: the command processor gives a compute unit one thread group to run.
#pragma once

#include <durango/links/wave_program.hpp>

namespace durango {

namespace detail {
class StageIo;
}

struct GroupLaunch : Extension<GroupLaunch> {
    Shader* shader = nullptr;
    Grid grid;
    std::uint64_t group = 0;
    WaveIo* io = nullptr;             ///< for a group that is one wave of vertices or pixels
    detail::StageIo* stage = nullptr; ///< the same, if it can make a wave wait to export
    Bytes parameter_lds = {}; ///< for the attributes of a pixel wave's primitives, beyond the shader's needs
};

/// The base protocol's phases and rules, with a `GroupLaunch` on every payload in place of data.
/// END_REQ comes when the group has its registers, and the response when its waves and their writes have
/// ended.
struct LaunchProtocol : tlm::tlm_base_protocol_types {
    static bool is_well_formed(const tlm::tlm_generic_payload& payload) {
        return payload.get_extension<GroupLaunch>() != nullptr;
    }
};

using LaunchInitiatorPort = BasicInitiatorPort<LaunchProtocol>;
using LaunchTargetPort = BasicTargetPort<LaunchProtocol>;

} // namespace durango
