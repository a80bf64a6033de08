/// The operands of `s_sendmsg` with which a geometry shader ends a vertex or a strip.
#pragma once

namespace durango::detail {

struct GeometryMessage {
    static constexpr unsigned cut = 0x12;
    static constexpr unsigned emit = 0x22;
    static constexpr unsigned stream_shift = 8;
    static constexpr unsigned streams = 4;
};

} // namespace durango::detail
