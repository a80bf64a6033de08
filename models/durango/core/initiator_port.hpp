/// The initiator socket of every block. It implements the TLM-2.0 base protocol, so blocks do not handle
/// phases.
/// Requests and responses carry timestamps, which may be in the future. The port accepts every response at
/// once, so the block must have room for the response before it sends a request. Handlers are never called
/// from inside `send`. If the port is unbound, every request gets an address error.
#pragma once

#include <durango/core/agenda.hpp>
#include <durango/core/annotation.hpp>
#include <durango/core/target_port.hpp>
#include <durango/core/transaction.hpp>

namespace durango {

class InitiatorEnd {
public:
    InitiatorEnd(const InitiatorEnd&) = delete;
    InitiatorEnd& operator=(const InitiatorEnd&) = delete;

    void on_response(std::function<void(Transaction&, Time)> handler) { on_response_ = std::move(handler); }

    /// Called when the backlog has shrunk, unless that happened inside `send`.
    void on_progress(std::function<void()> handler) { on_progress_ = std::move(handler); }

    /// Begins the request at `time`, or as soon after as the requests before it have been accepted.
    void send(Transaction& transaction, Time time);

    /// Passes on a debug access. Returns whether all of it was served.
    bool debug(Transaction& transaction);
    /// Writes some bytes of a line by debug accesses.
    void debug_write(std::uint64_t line, ByteMask bytes, const LineData& data);

    /// Requests that the target has not accepted. The block keeps this within its queue's depth.
    std::size_t backlog() const { return queue_.size() + (awaiting_end_req_ != nullptr ? 1 : 0); }

    /// When the target can be offered another request: `never` while there is a backlog.
    Time free_at() const { return backlog() == 0 ? accepted_at_ : never; }

    bool is_bound() const { return forward_ != nullptr; }

    /// Requests that have been sent and not answered, including the backlog.
    std::size_t unfinished() const { return queue_.size() + (begun_ - answered_) + answered_early_.size(); }

    /// For a response whose status the block cannot pass on to a requester, such as that of a write-back.
    /// Reports an error status as a warning, unless the MCD has already counted or reported it.
    void report_if_failed(Transaction& response) {
        if (response.is_response_error()) {
            report_failure(response);
        }
    }
    /// The failed writes that `report_if_failed` has seen, apart from page faults.
    std::uint64_t lost_writes() const { return lost_writes_; }

protected:
    explicit InitiatorEnd(sc_core::sc_object& socket);
    ~InitiatorEnd() = default;

    void connect(tlm::tlm_fw_nonblocking_transport_if<>* forward, tlm::tlm_transport_dbg_if<>* debug,
                 tlm::tlm_fw_direct_mem_if<>* direct);
    /// Forwards a DMI invalidation through all of the block's target ports.
    void propagate_dmi_invalidation() const;
    tlm::tlm_sync_enum receive(tlm::tlm_generic_payload& payload, const tlm::tlm_phase& phase,
                               const sc_core::sc_time& delay);

private:
    friend class TargetEnd;
    friend struct detail::PortInspector;

    struct Timed {
        Transaction* transaction;
        Time time;
    };

    // For a `partner_`; these are in native_link.cpp.
    void begin_natively(Transaction& transaction, Time time);
    void wake_natively();

    [[gnu::noinline]] void send_by_phases(Transaction& transaction, Time time);
    [[gnu::noinline]] void wake_by_phases();
    void enqueue(Transaction& transaction, Time time) {
        queue_.push({&transaction, time});
        if (awaiting_end_req_ == nullptr) {
            alarm_.set(Time{});
        }
    }
    void send_queued();
    bool must_hold(Time time);
    void report_failure(Transaction& response);
    void begin_request(Transaction& transaction, Time time);
    void end_request(Time time) {
        awaiting_end_req_ = nullptr;
        accepted_at_ = time;
    }
    void on_end_req(Time time) {
        end_request(time);
        if (!queue_.empty()) {
            alarm_.set(Time{});
        }
        if (on_progress_) {
            on_progress_();
        }
    }
    void on_begin_resp(Transaction& transaction, Time time) {
        ++answered_;
        on_response_(transaction, time);
    }

    // What every request uses comes first, so that it shares lines of the host's cache.
    alignas(detail::host_line_size) detail::EventQueue* events_ = nullptr; // that of `alarm_`
    TargetEnd* partner_ = nullptr;
    Transaction* awaiting_end_req_ = nullptr;
    Time accepted_at_;
    std::uint64_t begun_ = 0;
    std::uint64_t answered_ = 0;
    detail::Ring<Timed> queue_;
    std::function<void(Transaction&, Time)> on_response_;
    std::function<void()> on_progress_;
    Alarm alarm_;

    detail::Ring<Timed> answered_early_;
    sc_core::sc_object& socket_;
    tlm::tlm_fw_nonblocking_transport_if<>* forward_ = nullptr;
    tlm::tlm_transport_dbg_if<>* debug_ = nullptr;
    tlm::tlm_fw_direct_mem_if<>* direct_ = nullptr;
    bool holds_requests_ = false;
    std::uint64_t lost_writes_ = 0;
};

template <class Protocol>
class BasicInitiatorPort : public tlm::tlm_initiator_socket<32, Protocol, 1, sc_core::SC_ZERO_OR_MORE_BOUND>,
                           public InitiatorEnd {
public:
    explicit BasicInitiatorPort(const char* name)
        : BasicInitiatorPort::tlm_initiator_socket(name),
          InitiatorEnd(static_cast<sc_core::sc_object&>(*this)) {
        this->bind(interface_);
    }

private:
    struct Interface final : tlm::tlm_bw_transport_if<Protocol>, detail::AnnotationReader {
        explicit Interface(BasicInitiatorPort& owner) : port(owner) {}

        tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                           sc_core::sc_time& delay) override {
            return port.receive(payload, phase, delay);
        }
        void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) override {
            port.propagate_dmi_invalidation();
        }

        BasicInitiatorPort& port;
    };

    void end_of_elaboration() override {
        if (this->size() > 0) {
            connect((*this)[0], (*this)[0], (*this)[0]);
        }
    }

    Interface interface_{*this};
};

using InitiatorPort = BasicInitiatorPort<tlm::tlm_base_protocol_types>;
using InitiatorPorts = sc_core::sc_vector<InitiatorPort>;

} // namespace durango
