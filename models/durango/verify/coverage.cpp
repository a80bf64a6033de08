#include <durango/verify/coverage.hpp>

#include <durango/core/transaction.hpp>

namespace durango {
namespace {

/// Each feature of a request, and whether this one has it.
std::array<std::pair<const char*, bool>, 10> features_of(const tlm::tlm_generic_payload& payload,
                                                         bool is_annotated) {
    const unsigned length = payload.get_data_length();
    return {{{"read", payload.is_read()},
             {"write", payload.is_write()},
             {"unaligned", payload.get_address() % 4 != 0},
             {"crosses a line", offset_in_line(payload.get_address()) + length > line_size},
             {"byte enables", payload.get_byte_enable_ptr() != nullptr},
             {"streaming", payload.get_streaming_width() != 0 && payload.get_streaming_width() < length},
             {"with attributes", payload.get_extension<AttributesExtension>() != nullptr},
             {"without attributes", payload.get_extension<AttributesExtension>() == nullptr},
             {"without a memory manager", !payload.has_mm()},
             {"annotated request", is_annotated}}};
}

} // namespace

void Coverage::merge(const Coverage& other) {
    for (const auto& [bin, hits] : other.bins_) {
        hit(bin, hits);
    }
}

std::vector<std::string> Coverage::holes() const {
    std::vector<std::string> all;
    for (const auto& [bin, hits] : bins_) {
        if (hits == 0) {
            all.push_back(bin);
        }
    }
    return all;
}

LinkCoverage::LinkCoverage(Coverage& coverage) : coverage_(coverage) {
    for (const auto& [bin, is_hit] : features_of(tlm::tlm_generic_payload(), false)) {
        coverage.hit(bin, 0);
    }
    for (const char* bin :
         {"error response", "b_transport", "BEGIN_REQ is accepted", "BEGIN_REQ completes",
          "BEGIN_REQ returns BEGIN_RESP", "BEGIN_REQ returns END_REQ", "BEGIN_RESP is accepted",
          "BEGIN_RESP completes", "BEGIN_RESP returns END_RESP"}) {
        coverage.hit(bin, 0);
    }
}

void LinkCoverage::on_request(const tlm::tlm_generic_payload& payload, const sc_core::sc_time& time) {
    for (const auto& [bin, is_hit] : features_of(payload, time > sc_core::sc_time_stamp())) {
        if (is_hit) {
            coverage_.hit(bin);
        }
    }
}

void LinkCoverage::on_response(const tlm::tlm_generic_payload& payload, const sc_core::sc_time& /*time*/) {
    if (payload.is_response_error()) {
        coverage_.hit("error response");
    }
}

} // namespace durango
