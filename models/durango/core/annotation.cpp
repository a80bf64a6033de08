#include <durango/core/annotation.hpp>

namespace durango::detail {

void report_violation(const sc_core::sc_object& port, const char* rule) {
    SC_REPORT_ERROR("durango/protocol", (std::string(port.name()) + ": " + rule).c_str());
}

} // namespace durango::detail
