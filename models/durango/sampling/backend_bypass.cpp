#include <durango/sampling/backend_bypass.hpp>

#include <durango/sampling/untimed_l2.hpp>

namespace durango::detail {

bool BackendBypass::take(Transaction& request, Time time) {
    meter_.add_backend_request(request.get_address());
    if (!is_on_ && held_.empty()) {
        ++in_memory_;
        return false;
    }
    if (in_memory_ > 0) {
        held_.push_back(&request);
    } else {
        serve(request, time);
    }
    return true;
}

void BackendBypass::on_response(Time time) {
    if (--in_memory_ == 0) {
        for (Transaction* request : held_) {
            serve(*request, time);
        }
        held_.clear();
    }
}

void BackendBypass::serve(Transaction& request, Time time) {
    if (request.is_write()) {
        LineData data;
        request.write_to(data.data());
        write_masked(memory_, request.line(), data, request.line_mask());
    } else {
        memory_.transfer(false, request.get_address(), request.get_data_ptr(), request.get_data_length());
    }
    request.set_response_status(tlm::TLM_OK_RESPONSE);
    respond(request, time);
}

} // namespace durango::detail
