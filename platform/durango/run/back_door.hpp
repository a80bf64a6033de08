#pragma once

#include <durango/core/initiator_port.hpp>
#include <durango/memory/page_table.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

/// Reads and writes the newest bytes at virtual addresses, in no time and unseen.
/// An unmapped page reads as zeros, and ends the access. A write is for memory that the CPU has not cached.
class BackDoor {
public:
    BackDoor(Soc& soc, unsigned l2_port) : soc_(soc) { port_.bind(soc.port(Soc::Entry::l2, l2_port)); }

    void write(VirtualAddress address, const void* data, unsigned length) {
        Transaction& access = pool_.make(tlm::TLM_WRITE_COMMAND, address.value, length, {});
        std::memcpy(access.get_data_ptr(), data, length);
        port_.debug(access);
        access.release();
    }

    void read(VirtualAddress address, void* data, unsigned length) {
        Transaction& access = pool_.make(tlm::TLM_READ_COMMAND, address.value, length, {});
        std::memset(access.get_data_ptr(), 0, length);
        port_.debug(access);
        splitter_.debug(access, line_size, {}, [this](Transaction& piece) {
            soc_.reconcile(piece);
            return true;
        });
        std::memcpy(data, access.get_data_ptr(), length);
        access.release();
    }

private:
    Soc& soc_;
    InitiatorPort port_{"back_door"};
    TransactionPool pool_;
    Splitter splitter_;
};

} // namespace durango::detail
