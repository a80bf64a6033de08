#pragma once

#include <durango/core/initiator_port.hpp>
#include <durango/memory/page_table.hpp>

namespace durango::detail {

/// Reads and writes the newest bytes at virtual addresses, in no time and unseen.
/// An access stays within one page. An unmapped page reads as zeros.
class BackDoor {
public:
    InitiatorPort port{"back_door"};

    void write(VirtualAddress address, const void* data, unsigned length) {
        Transaction& access = pool_.make(tlm::TLM_WRITE_COMMAND, address.value, length, {});
        std::memcpy(access.get_data_ptr(), data, length);
        port.debug(access);
        access.release();
    }

    void read(VirtualAddress address, void* data, unsigned length) {
        Transaction& access = pool_.make(tlm::TLM_READ_COMMAND, address.value, length, {});
        std::memset(access.get_data_ptr(), 0, length);
        port.debug(access);
        std::memcpy(data, access.get_data_ptr(), length);
        access.release();
    }

private:
    TransactionPool pool_;
};

} // namespace durango::detail
