/// The attributes that travel with every request: who issued it, and how to treat it.
#pragma once

#include <cstdint>

namespace durango {

using AgentId = std::uint16_t;
using StepId = std::uint32_t;
using ResourceId = std::uint32_t;
using JobId = std::uint32_t;

/// A kind of memory, cache or buffer that can hold data.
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
    db,
    gds
};

struct Place {
    Holder holder = Holder::none;
    std::uint8_t instance = 0; ///< the index among the holders of that kind

    friend constexpr bool operator==(Place a, Place b) {
        return a.holder == b.holder && a.instance == b.instance;
    }
};

/// The defaults describe a plain request.
/// The platform assigns the identifiers. They index tables, so keep them small.
struct Attributes {
    AgentId agent = 0;
    StepId step = 0;
    ResourceId resource = 0;

    std::uint8_t priority = 0; ///< higher goes first
    bool coherent = false;     ///< the MCT probes the CPU's caches
    bool encrypted = false;    ///< DRAM holds it in 16-byte cipher blocks
    Place origin{};            ///< the cache that fills or writes back; none for an agent's own access
    bool polls = false;        ///< the reader polls, so a stale value is no hazard
    JobId job = 0;             ///< the piece of submitted work that it belongs to, if any
    bool streaming = false;    ///< the line will not be used again, so the L2 evicts it first
};

} // namespace durango
