/// What a command buffer holds. The encoding is Durango's own: 32 bytes each, in the host's byte order.
#pragma once

#include <durango/core/attributes.hpp>

namespace durango {

struct Packet {
    enum class Opcode : std::uint16_t {
        nop,
        dispatch, ///< `count` groups of `threads`, of the shader whose handle is `address`
        draw,     ///< the draw whose handle is `address`
        barrier,  ///< waits for the queue's earlier work, then drops what the L1 caches hold
        flush,    ///< likewise, and writes back and drops the L2's lines; of `count` bytes at `address`
        fence, ///< writes `value` to `address` after the queue's earlier work, without holding up later work
        wait,  ///< polls `address` until the word there is at least `value`
    };

    Opcode opcode = Opcode::nop;
    std::uint16_t threads = 0;
    StepId step = 0;
    std::uint64_t address = 0;
    std::uint64_t count = 0;
    std::uint32_t value = 0;
    ResourceId resource = 0;
};

static_assert(sizeof(Packet) == 32);

} // namespace durango
