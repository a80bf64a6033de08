#include <durango/functional/untimed_memory.hpp>

#include <durango/core/direct_access.hpp>
#include <durango/functional/lane_mover.hpp>

namespace durango::detail {

UntimedMemory::UntimedMemory(const PageTable& pages, bool is_l2_unused)
    : pages_(pages), is_l2_unused_(is_l2_unused), remap_handler_(pages.on_remap([this] {
          stripes_.clear();
          ++generation_;
      })) {}

Stripe UntimedMemory::look_up(std::uint64_t address) {
    const Page page = pages_.page_of(VirtualAddress{address});
    if (page.location == Location::unmapped) {
        return {};
    }
    Stripe stripe{nullptr, true, !page.flags.gpu_readonly};
    if (is_l2_unused_ && !page.flags.gpu_coherent) {
        const bool goes_straight = to_dram && page.location == Location::dram;
        Transaction& request = direct_requests_.make(
            tlm::TLM_READ_COMMAND, goes_straight ? page.translate(VirtualAddress{address}).value : address, 1,
            {});
        DirectAccess& granted = request.extension<DirectAccess>() = {};
        granted.is_internal = true;
        request.flags().has_foreign_extensions = true; // so that each port passes the extension on
        if ((goes_straight ? to_dram(request) : to_l2.debug(request)) && granted.after >= stripe_size - 1) {
            stripe.bytes = granted.byte;
        }
        request.release();
    }
    return stripe;
}

unsigned UntimedMemory::perform(LaneAccess& access) {
    return LaneMover(*this, pieces_, access).perform();
}

bool UntimedMemory::transfer(bool writes, std::uint64_t address, std::uint8_t* data, unsigned size) {
    const Stripe stripe = stripe_of(address);
    if (writes && !stripe.is_writable) {
        return stripe.is_mapped;
    }
    if (stripe.bytes != nullptr) {
        std::uint8_t* const place = stripe.bytes + address % stripe_size;
        copy_bytes(writes ? place : data, writes ? data : place, size);
    } else if (stripe.is_mapped) {
        transport(writes, address, data, size);
    } else {
        std::fill_n(data, size, 0);
    }
    return stripe.is_mapped;
}

void UntimedMemory::transport(bool writes, std::uint64_t address, std::uint8_t* data, unsigned size) {
    for (unsigned done = 0, part = 0; done < size; done += part) {
        part = std::min(size - done, line_size - offset_in_line(address + done));
        Transaction& request =
            pool_.make(writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, address + done, part, {});
        request.set_data_ptr(data + done);
        to_l2.debug(request);
        request.release();
    }
}

} // namespace durango::detail
