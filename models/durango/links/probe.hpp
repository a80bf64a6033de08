/// Probes: the MCT asks a CPU module for its dirty bytes of one line.
/// The payload is a read of the whole line that carries a `Probe`. The module copies its dirty bytes into the
/// data, from its caches and from write-backs that it has yet to send, and names them in `dirty`.
#pragma once

#include <durango/core/initiator_port.hpp>
#include <durango/core/target_port.hpp>

namespace durango {

struct Probe : Extension<Probe> {
    enum class Kind {
        share,      ///< for a read: the module keeps the line, and its dirty bytes stay its own to write back
        invalidate, ///< for a write: the module drops the line, and the MCT writes its dirty bytes back
    };

    Kind kind = Kind::share;
    ByteMask dirty = 0;
};

/// The base protocol's phases and rules, with a `Probe` on every payload.
struct ProbeProtocol : tlm::tlm_base_protocol_types {};

using ProbeInitiatorPort = BasicInitiatorPort<ProbeProtocol>;
using ProbeTargetPort = BasicTargetPort<ProbeProtocol>;

} // namespace durango
