/// The way to the L2 for the tessellators and for stream-out. It keeps a limited number of requests in
/// flight.
#pragma once

#include <durango/core/delay_line.hpp>
#include <durango/links/atomic.hpp>
#include <durango/memory/interleave.hpp>

namespace durango::detail {

class L2Client {
public:
    using Data = std::vector<std::uint8_t>;
    using Done = std::function<void(const Data&, Time)>;

    /// Untimed shaders pass the caches, so with `is_untimed` it uses debug transport, which does too.
    /// `on_progress` is called after each response.
    L2Client(sc_core::sc_object& owner, TextureInitiatorPorts& slices, unsigned requests, bool is_untimed,
             std::function<void()> on_progress);

    /// Each makes a request for every line that it touches, of which there must be one.
    void read(std::uint64_t address, std::size_t size, const Attributes& who, Time now, Done done) {
        start(tlm::TLM_READ_COMMAND, address, Data(size), who, now, std::move(done));
    }
    void write(std::uint64_t address, Data data, const Attributes& who, Time now, Done done) {
        start(tlm::TLM_WRITE_COMMAND, address, std::move(data), who, now, std::move(done));
    }

    /// Whether requests wait to be sent.
    bool has_backlog() const { return !waiting_.empty(); }

private:
    struct Transfer {
        Data data;
        Done done;
        std::size_t requests_left = 0;
    };

    void start(tlm::tlm_command command, std::uint64_t address, Data data, const Attributes& who, Time now,
               Done done);
    void send_waiting(Time now);
    void on_response(Transaction& request, Time now);

    TextureInitiatorPorts& slices_;
    Interleave interleave_;
    unsigned free_requests_;
    bool is_untimed_;
    std::function<void()> on_progress_;
    TransactionPool requests_;
    Pool<Transfer> transfers_;
    Ring<Transaction*> waiting_;
    DelayLine<Transaction*> responses_;
};

} // namespace durango::detail
