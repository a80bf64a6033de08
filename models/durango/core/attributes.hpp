#pragma once

#include <cstdint>

namespace durango {

using AgentId = std::uint16_t;
using StepId = std::uint32_t;
using ResourceId = std::uint32_t;
using JobId = std::uint32_t;

/// A kind of place that keeps bytes.
enum class Holder : std::uint8_t {
    none,
    dram,
    esram,
    tcp,
    tcc,
    scalar_cache,
    instruction_cache,
    cpu_cache,
    write_combining,
    mct,
    mcd,
    cb,
    db
};

struct Place {
    Holder holder = Holder::none;
    std::uint8_t instance = 0; ///< which one, of several such holders

    friend constexpr bool operator==(Place a, Place b) {
        return a.holder == b.holder && a.instance == b.instance;
    }
};

/// Who a request is for, and how to treat it. The defaults describe a plain request.
/// The platform chooses the numbers; they index tables, so keep them small.
struct Attributes {
    AgentId agent = 0;
    StepId step = 0;
    ResourceId resource = 0;

    std::uint8_t priority = 0; ///< higher goes first
    bool coherent = false;     ///< the MCT probes the CPU's caches
    bool encrypted = false;    ///< DRAM holds it in 16-byte cipher blocks
    Place origin{};            ///< the cache that fills or writes back; none for an agent's own access
    bool polls = false;        ///< the reader asks again until it likes the value, so an old one does no harm
    JobId job = 0;             ///< the piece of submitted work that it belongs to, if any
};

} // namespace durango
