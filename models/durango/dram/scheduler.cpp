#include <durango/dram/scheduler.hpp>

namespace durango {
namespace {

class FrFcfs final : public DramScheduler {
public:
    std::size_t choose(const BankView& bank) override {
        const std::size_t count = bank.waiting.size();
        std::size_t oldest = 0;
        while (oldest + 1 < count && bank.waiting[oldest]->priority != bank.top_priority) {
            ++oldest;
        }
        if (bank.open_row) {
            for (std::size_t index = oldest; index < count; ++index) {
                const DramRequest& request = *bank.waiting[index];
                if (request.row == *bank.open_row && request.priority == bank.top_priority) {
                    return index;
                }
            }
        }
        return oldest;
    }
};

} // namespace

DramSchedulerFactory fr_fcfs() {
    return [] { return std::make_unique<FrFcfs>(); };
}

} // namespace durango
