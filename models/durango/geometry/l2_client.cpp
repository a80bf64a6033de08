#include <durango/geometry/l2_client.hpp>

#include <utility>

namespace durango::detail {

L2Client::L2Client(sc_core::sc_object& owner, TextureInitiatorPorts& slices, unsigned requests,
                   bool is_untimed, std::function<void()> on_progress)
    : slices_(slices), interleave_(static_cast<unsigned>(slices.size())), free_requests_(requests),
      is_untimed_(is_untimed), on_progress_(std::move(on_progress)),
      responses_(owner, [this](Transaction* request, Time time) { on_response(*request, time); }) {
    for (TextureInitiatorPort& slice : slices) {
        slice.on_response([this, &slice](Transaction& request, Time time) {
            slice.report_if_failed(request);
            responses_.push(&request, time);
        });
    }
}

void L2Client::start(tlm::tlm_command command, std::uint64_t address, Data data, const Attributes& who,
                     Time now, Done done) {
    Transfer& transfer = transfers_.take() = {std::move(data), std::move(done)};
    for (std::size_t offset = 0, size = 0; offset < transfer.data.size(); offset += size) {
        size = std::min<std::size_t>(transfer.data.size() - offset,
                                     line_size - offset_in_line(address + offset));
        Transaction& request = requests_.make(command, address + offset, static_cast<unsigned>(size), who);
        std::copy_n(&transfer.data[offset], size, request.get_data_ptr());
        request.hop().context = &transfer;
        request.hop().note = offset;
        ++transfer.requests_left;
        waiting_.push(&request);
    }
    send_waiting(now);
}

void L2Client::send_waiting(Time now) {
    for (; free_requests_ > 0 && !waiting_.empty(); --free_requests_) {
        Transaction& request = *waiting_.pop();
        TextureInitiatorPort& slice = slices_[interleave_.channel_of(request.get_address())];
        if (is_untimed_) {
            slice.debug(request);
            responses_.push(&request, now);
        } else {
            slice.send(request, now);
        }
    }
}

void L2Client::on_response(Transaction& request, Time now) {
    Transfer& transfer = *static_cast<Transfer*>(request.hop().context);
    std::copy_n(request.get_data_ptr(), request.get_data_length(), &transfer.data[request.hop().note]);
    request.release();
    ++free_requests_;
    if (--transfer.requests_left == 0) {
        std::exchange(transfer.done, nullptr)(transfer.data, now);
        transfers_.give(transfer);
    }
    send_waiting(now);
    on_progress_();
}

} // namespace durango::detail
