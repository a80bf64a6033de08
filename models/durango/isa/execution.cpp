#include <durango/isa/execution.hpp>

#include <durango/core/input_error.hpp>
#include <durango/isa/disassembler.hpp>
#include <durango/isa/run.hpp>

#include <utility>

namespace durango::detail::isa {

std::unique_ptr<Execution> Execution::copy() const {
    auto copy = std::make_unique<Execution>(code_, setup_, environment_);
    copy->original_ = this;
    return copy;
}

void Execution::catch_up() {
    regions_ = original_->regions_;
    regions_forgotten_ = original_->regions_forgotten_;
}

bool Execution::agrees_with_original(u64 instructions) const {
    return !original_->has_faulted_ && regions_forgotten_ == original_->regions_forgotten_ &&
           original_->instructions_ + instructions <= setup_.instruction_limit;
}

Run& Execution::run_at(u64 address) {
    if (Run* const known = code_->find(address)) {
        return *known;
    }
    if (is_copy()) {
        throw InputError("the code has not been decoded");
    }
    const Environment::Region region = region_at(address);
    if (!region.is_mapped || address % word_size != 0) {
        throw InputError("the wave goes on at " + hexadecimal(address) +
                         (region.is_mapped ? ", which is not a multiple of 4" : ", which is not mapped"));
    }
    const Environment::Region& following = region_at(region.end);
    return code_->decode_run(address, following.is_mapped ? following.end : region.end);
}

const Environment::Region& Execution::region_at(u64 address) {
    for (const Environment::Region& region : regions_) {
        if (address >= region.first && address < region.end) {
            return region;
        }
    }
    if (is_copy()) {
        throw InputError("the region is not known");
    }
    if (constexpr std::size_t most_regions = 32; regions_.size() == most_regions) {
        regions_forgotten_ += regions_.size();
        regions_.clear();
    }
    return regions_.emplace_back(environment_.region_at(address));
}

void Execution::report(const Fault& fault) {
    if (!std::exchange(has_faulted_, true) && !is_copy()) {
        environment_.on_fault(fault);
    }
}

} // namespace durango::detail::isa
