#include <support/bench.hpp>

namespace durango::test {

void fail_test(const Violation& found) {
    ADD_FAILURE() << found.where << ": " << found.rule << ": " << found.detail;
}

Bench::Bench() : wiring(fail_test) {
    sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
}

void Bench::run() {
    sc_core::sc_start();
    wiring.check_finished();
    EXPECT_GT(wiring.transactions_checked(), 0U);
}

double Bench::metric(const StatisticsList& blocks, const std::string& name, const Selection& selection) {
    const std::vector<Reading> readings = measure(blocks, Time{sc_core::sc_time_stamp().value()}, selection);
    const Reading* reading = find_reading(readings, name);
    if (reading == nullptr) {
        throw std::invalid_argument("no metric " + name);
    }
    return reading->value.value();
}

void Bench::stream(Driver& driver, bool write, std::uint64_t first, unsigned lines, Attributes attributes) {
    for (std::uint64_t address = first; address < first + std::uint64_t{lines} * line_size;
         address += line_size) {
        (write ? driver.write(address, Data(line_size, 1)) : driver.read(address)).with(attributes);
    }
}

} // namespace durango::test
