#include <durango/dram/scheduler.hpp>

namespace durango {
namespace {

class FrFcfs final : public DramScheduler {
public:
    std::size_t choose(const BankView& bank) override {
        std::optional<std::size_t> oldest;
        for (std::size_t index = 0; index < bank.waiting.size(); ++index) {
            const DramRequest& request = *bank.waiting[index];
            if (request.priority != bank.top_priority) {
                continue;
            }
            if (!bank.open_row || request.row == *bank.open_row) {
                return index;
            }
            oldest = oldest.value_or(index);
        }
        return oldest.value_or(0);
    }
};

} // namespace

DramSchedulerFactory fr_fcfs() {
    return [] { return std::make_unique<FrFcfs>(); };
}

} // namespace durango
