#include <durango/core/block.hpp>

#include <durango/core/target_port.hpp>

#include <cmath>

namespace durango {
namespace {

void set_port_modes(const sc_core::sc_object& parent, Mode mode) {
    for (sc_core::sc_object* child : parent.get_child_objects()) {
        if (auto* port = dynamic_cast<TargetEnd*>(child)) {
            port->set_fast(mode == Mode::fast);
        }
        set_port_modes(*child, mode);
    }
}

} // namespace

void AnyBlock::set_mode(Mode mode) {
    // Before the simulation, the caches are empty and their ports not connected.
    if (mode == Mode::fast && sc_core::sc_start_of_simulation_invoked()) {
        flush();
    }
    set_port_modes(*this, mode);
}

void AnyBlock::flush() {
    for (sc_core::sc_object* child : get_child_objects()) {
        if (auto* block = dynamic_cast<AnyBlock*>(child)) {
            block->flush();
        }
    }
}

void AnyBlock::reset_stats() {
    for (const Statistics* statistics : all_statistics()) {
        statistics->reset();
    }
    counting_since_ = Time{sc_core::sc_time_stamp().value()};
}

Metrics AnyBlock::metrics() const {
    Metrics all;
    for (const Reading& reading :
         measure(all_statistics(), Time{sc_core::sc_time_stamp().value()} - counting_since_)) {
        all[reading.name] = reading.value.value_or(std::nan(""));
    }
    return all;
}

} // namespace durango
