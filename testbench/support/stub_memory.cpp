#include <support/stub_memory.hpp>

namespace durango::test {

using sc_core::SC_NS;
using sc_core::sc_time;

StubMemory::StubMemory(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_nb_transport_fw(this, &StubMemory::forward);
    socket.register_transport_dbg(this, &StubMemory::transfer);
}

Data StubMemory::bytes_at(std::uint64_t address, unsigned length) {
    Data data;
    while (data.size() < length) {
        data.push_back(cells[address++]);
    }
    return data;
}

void StubMemory::store(std::uint64_t address, const Data& data) {
    for (const std::uint8_t byte : data) {
        cells[address++] = byte;
    }
}

unsigned StubMemory::transfer(tlm::tlm_generic_payload& payload) {
    for (unsigned byte = 0; byte < payload.get_data_length(); ++byte) {
        const unsigned char* enables = payload.get_byte_enable_ptr();
        if (enables != nullptr && enables[byte % payload.get_byte_enable_length()] == 0) {
            continue;
        }
        if (payload.is_write()) {
            cells[payload.get_address() + byte] = payload.get_data_ptr()[byte];
        } else {
            const auto cell = cells.find(payload.get_address() + byte);
            payload.get_data_ptr()[byte] = cell == cells.end() ? 0 : cell->second;
        }
    }
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    return payload.get_data_length();
}

tlm::tlm_sync_enum StubMemory::forward(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_time& delay) {
    if (phase == tlm::END_RESP) {
        phases_.notify(payload, phase, delay);
        return tlm::TLM_COMPLETED;
    }
    const auto* extension = payload.get_extension<AttributesExtension>();
    seen.push_back({payload.is_write(), payload.get_address(), payload.get_data_length(),
                    extension != nullptr ? extension->attributes : Attributes{},
                    (sc_core::sc_time_stamp() + delay).to_seconds() * 1e9});
    transfer(payload);
    if (style == Style::completes_early || style == Style::updates_to_begin_resp) {
        delay += sc_time(latency, SC_NS);
        phase = tlm::BEGIN_RESP;
        return style == Style::completes_early ? tlm::TLM_COMPLETED : tlm::TLM_UPDATED;
    }
    if (style == Style::four_phases) {
        phases_.notify(payload, tlm::END_REQ, delay + sc_time(accept_time, SC_NS));
    }
    phases_.notify(payload, tlm::BEGIN_RESP, delay + sc_time(accept_time + latency, SC_NS));
    return tlm::TLM_ACCEPTED;
}

void StubMemory::on_phase(tlm::tlm_generic_payload& payload, const tlm::tlm_phase& phase) {
    const auto send = [this](tlm::tlm_generic_payload& sent, tlm::tlm_phase as) {
        sc_time delay;
        return socket->nb_transport_bw(sent, as, delay);
    };
    if (phase == tlm::END_REQ) {
        send(payload, phase);
    } else if (phase == tlm::BEGIN_RESP) {
        responses_.push_back(&payload);
    } else {
        responding_ = false;
    }
    for (; !responding_ && !responses_.empty(); responses_.pop_front()) {
        responding_ = send(*responses_.front(), tlm::BEGIN_RESP) == tlm::TLM_ACCEPTED;
    }
}

} // namespace durango::test
