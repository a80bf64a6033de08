/// The target socket of every block. It implements the TLM-2.0 base protocol, so blocks do not handle phases.
/// The block sees one request at a time, called the offer, which lies within one line. It accepts the offer
/// when it has room, and responds when it is done. The port splits larger payloads, and also serves
/// `b_transport`, `transport_dbg` and DMI. A port may stay unbound.
#pragma once

#include <durango/core/agenda.hpp>
#include <durango/core/annotation.hpp>
#include <durango/core/splitter.hpp>

#include <utility>

namespace durango {

class Cause;
class InitiatorEnd;
class TargetEnd;

namespace detail {

/// Lets a Durango initiator port detect that it is bound directly to a Durango target port. The two then call
/// each other without phases and `sc_time`, which is faster. The order and the times stay the same.
struct NativeTarget : AnnotationReader {
    TargetEnd& end;
    explicit NativeTarget(TargetEnd& port) : end(port) {}
};

struct PortInspector;

/// Invalidates the DMI regions that a block's own target ports have granted.
void revoke_direct_access(const sc_core::sc_object& block);

/// A protocol may have a static function `is_well_formed`. A host's payload that fails it gets an error.
using PayloadCheck = bool (*)(const tlm::tlm_generic_payload&);

template <class Protocol, class = void>
inline constexpr PayloadCheck payload_check = nullptr;
template <class Protocol>
inline constexpr PayloadCheck payload_check<Protocol, std::void_t<decltype(&Protocol::is_well_formed)>> =
    &Protocol::is_well_formed;

} // namespace detail

class TargetEnd {
public:
    TargetEnd(const TargetEnd&) = delete;
    TargetEnd& operator=(const TargetEnd&) = delete;

    /// Called when there is a new offer. Its time may be in the future.
    void on_offer(std::function<void()> handler) { on_offer_ = std::move(handler); }

    /// Called for each piece of a debug access. It returns false for a bad address.
    void on_debug(std::function<bool(Transaction&)> handler) { on_debug_ = std::move(handler); }

    /// No offer crosses a multiple of `granule`, a power of two of at most a line.
    void set_granule(unsigned granule) { granule_ = granule; }

    /// The attributes of payloads that have no `AttributesExtension`.
    void set_default_attributes(const Attributes& attributes) { default_attributes_ = attributes; }
    /// Turns `Mode::fast` on or off. It affects only base-protocol ports that serve debug accesses.
    void set_fast(bool is_fast);
    void revoke_direct_access();

    /// Says where the block keeps its current reason for not accepting the offer, for deadlock reports.
    void set_wait_cause(const Cause* const* cause) { wait_cause_ = cause; }

    /// The request that waits to be accepted, or null.
    Transaction* offer() const { return offer_; }
    Time offer_time() const { return offer_time_; }

    /// Accepts the offer (END_REQ) at `time`, which is not before the offer's time. Answer with
    /// `Transaction::respond`. Responses leave in the order of those calls, and their times never decrease.
    Transaction& accept(Time time) {
        Transaction& transaction = *std::exchange(offer_, nullptr);
        transaction.hop().accepted = offer_time_ = time;
        if (!std::exchange(is_offer_native_, false)) {
            accept_arrival(time);
            return transaction;
        }
        end_req_time_ = time;
        if (!receiving_) {
            end_request_natively();
        }
        return transaction;
    }

    /// Requests that have arrived and whose responses the initiator has not yet accepted.
    std::size_t unfinished() const { return arrived_ - finished_; }
    bool is_bound() const { return backward_ != nullptr; }

protected:
    TargetEnd(sc_core::sc_object& socket, bool speaks_base_protocol,
              detail::PayloadCheck is_well_formed = nullptr);
    ~TargetEnd() = default;

    void connect(tlm::tlm_bw_nonblocking_transport_if<>* backward, tlm::tlm_bw_direct_mem_if* direct_users) {
        backward_ = backward;
        dmi_users_ = direct_users;
        holds_responses_ = !detail::reads_annotations(backward, detail::Path::backward);
    }
    tlm::tlm_sync_enum receive(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                               sc_core::sc_time& delay);
    void receive_blocking(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned receive_debug(tlm::tlm_generic_payload& payload);
    bool receive_direct(const tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);

private:
    friend class InitiatorEnd;
    friend class Transaction;
    friend struct detail::PortInspector;

    struct Timed {
        tlm::tlm_generic_payload* payload;
        Time time;
    };
    /// The block works on this copy of a `b_transport` payload. The calling thread may be killed or reset
    /// while it waits, and its payload and data may then be destroyed with its stack.
    struct BlockingCall : tlm::tlm_generic_payload {
        std::vector<unsigned char> data;
        std::vector<unsigned char> enables;
        Time finished = never;
        bool is_abandoned = false;
        sc_core::sc_event done;
    };

    /// When this many responses wait for a slow initiator, the port stops accepting its requests.
    static constexpr std::size_t max_untaken_responses = 16;

    // For a `partner_`; these are in native_link.cpp.
    /// BEGIN_REQ. Returns the time of END_REQ, or `never` if that comes later.
    Time receive_natively(Transaction& transaction, Time time);
    [[gnu::noinline]] void end_request_natively();
    void respond_natively(Transaction& transaction, Time time);

    bool has_response_backlog() const {
        return responses_.size() >= max_untaken_responses &&
               (!holds_responses_ || responses_.front().time < alarm_.now());
    }
    [[gnu::noinline]] void enqueue(tlm::tlm_generic_payload& payload, Time time);
    void make_offer();
    bool answer_untimed(tlm::tlm_generic_payload& payload);
    BlockingCall& copy_of(const tlm::tlm_generic_payload& payload);
    void recycle(BlockingCall& call);
    bool finish_blocking(const tlm::tlm_generic_payload& payload, Time time);
    tlm::tlm_response_status serve_fast(tlm::tlm_generic_payload& payload);
    bool can_read(const Transaction& write);
    bool can_pass_whole(const Transaction& transaction) const {
        const unsigned length = transaction.get_data_length();
        return length != 0 && (transaction.get_address() & (granule_ - 1)) + length <= granule_ &&
               transaction.get_streaming_width() >= length &&
               transaction.get_command() != tlm::TLM_IGNORE_COMMAND &&
               transaction.depth_ + 1 < Transaction::max_hops;
    }
    void offer_to_block(Transaction& transaction, Time time, detail::Split* split) {
        ++transaction.depth_;
        transaction.hop() = {this, transaction.get_address(), time, split, 0, nullptr};
        offer_ = &transaction;
        offer_time_ = time;
        on_offer_();
    }
    void accept_arrival(Time time);
    void end_request(Time time);
    [[gnu::noinline]] void finish_piece(Transaction& piece, Time time);
    [[gnu::noinline]] void finish(tlm::tlm_generic_payload& payload, Time time);
    [[gnu::noinline]] void send_backward();
    void send_response(Timed response);
    void end_response(Time time);

    // What every request uses comes first, so that it shares lines of the host's cache.
    alignas(detail::host_line_size) detail::EventQueue* events_ = nullptr; // that of `alarm_`
    InitiatorEnd* partner_ = nullptr;
    Transaction* offer_ = nullptr;
    Time offer_time_;
    Time end_req_time_ = never; // set while an END_REQ waits to be sent
    Time responses_free_at_;
    std::uint64_t arrived_ = 0;
    std::uint64_t finished_ = 0;
    std::function<void()> on_offer_;
    tlm::tlm_generic_payload* awaiting_end_resp_ = nullptr;
    unsigned granule_ = line_size;
    bool receiving_ = false;
    bool is_fast_ = false;
    bool is_offer_native_ = false; // it came whole from `partner_`, and is not in `arrivals_`
    bool has_arrivals_ = false;    // a copy of `!arrivals_.empty()`
    detail::Ring<Timed> responses_;

    detail::Ring<Timed> arrivals_; // the first is being offered, whole or in pieces
    bool holds_responses_ = false;
    Alarm alarm_;
    sc_core::sc_object& socket_;
    tlm::tlm_bw_nonblocking_transport_if<>* backward_ = nullptr;
    std::function<bool(Transaction&)> on_debug_;
    detail::Split* split_ = nullptr;
    tlm::tlm_generic_payload* awaiting_end_req_ = nullptr;

    std::vector<BlockingCall*> blocking_calls_; // unanswered
    detail::Splitter splitter_;

    bool speaks_base_protocol_;
    Attributes default_attributes_;
    tlm::tlm_bw_direct_mem_if* dmi_users_ = nullptr;
    bool has_granted_ = false;
    TransactionPool untimed_;
    TransactionPool direct_requests_;
    detail::Pool<BlockingCall> call_pool_;
    detail::PayloadCheck is_well_formed_;
    const Cause* const* wait_cause_ = nullptr;
};

template <class Protocol>
class BasicTargetPort : public tlm::tlm_target_socket<32, Protocol, 1, sc_core::SC_ZERO_OR_MORE_BOUND>,
                        public TargetEnd {
public:
    explicit BasicTargetPort(const char* name)
        : BasicTargetPort::tlm_target_socket(name),
          TargetEnd(static_cast<sc_core::sc_object&>(*this),
                    std::is_same_v<Protocol, tlm::tlm_base_protocol_types>, detail::payload_check<Protocol>) {
        this->bind(interface_);
    }

private:
    struct Interface final : tlm::tlm_fw_transport_if<Protocol>, detail::NativeTarget {
        explicit Interface(BasicTargetPort& owner) : NativeTarget(owner), port(owner) {}

        tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                           sc_core::sc_time& delay) override {
            return port.receive(payload, phase, delay);
        }
        void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
            port.receive_blocking(payload, delay);
        }
        unsigned transport_dbg(tlm::tlm_generic_payload& payload) override {
            return port.receive_debug(payload);
        }
        bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override {
            return port.receive_direct(payload, dmi);
        }

        BasicTargetPort& port;
    };

    void end_of_elaboration() override {
        if (this->size() > 0) {
            connect((*this)[0], (*this)[0]);
        }
    }

    Interface interface_{*this};
};

using TargetPort = BasicTargetPort<tlm::tlm_base_protocol_types>;
using TargetPorts = sc_core::sc_vector<TargetPort>;

} // namespace durango
