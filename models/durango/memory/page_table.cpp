#include <durango/memory/page_table.hpp>

#include <durango/core/input_error.hpp>

namespace durango {

void PageTable::map(VirtualAddress address, const Page& page) {
    if (address.value >= address_limit || page.base.value >= address_limit) {
        throw InputError("a page's address is " + std::to_string(std::max(address.value, page.base.value)) +
                         "; expected less than 2^48");
    }
    if (page_of(address).location != Location::unmapped) {
        for (const auto& entry : remap_handlers_) {
            if (const auto handler = entry.lock()) {
                (*handler)();
            }
        }
    }
    pages_[address.value / page_size] = page;
    if (page.location != Location::unmapped) {
        owners_[static_cast<std::size_t>(page.location)][page.base.value / page_size] =
            address.value / page_size;
    }
}

std::shared_ptr<void> PageTable::on_remap(std::function<void()> handler) const {
    auto kept = std::make_shared<std::function<void()>>(std::move(handler));
    remap_handlers_.push_back(kept);
    return kept;
}

} // namespace durango
