#include <durango/functional/untimed_memory.hpp>

#include <durango/core/direct_access.hpp>
#include <durango/texture/addressing.hpp>
#include <durango/texture/filter.hpp>

namespace durango::detail {

UntimedMemory::UntimedMemory(const PageTable& pages, bool is_l2_unused)
    : pages_(pages), is_l2_unused_(is_l2_unused),
      remap_handler_(pages.on_remap([this] { stripes_.fill({}); })) {}

UntimedMemory::Stripe UntimedMemory::look_up(std::uint64_t address) {
    const Page page = pages_.page_of(VirtualAddress{address});
    if (page.location == Location::unmapped) {
        return {}; // not kept, since mapping a new page calls no handler
    }
    Stripe stripe{address, nullptr, true, !page.flags.gpu_readonly};
    if (is_l2_unused_ && !page.flags.gpu_coherent) {
        Transaction& request = direct_requests_.make(tlm::TLM_READ_COMMAND, address, 1, {});
        DirectAccess& granted = request.extension<DirectAccess>() = {};
        granted.is_internal = true;
        request.flags().has_foreign_extensions = true; // so that each port passes the extension on
        if (to_l2.debug(request) && granted.after >= stripe_size - 1) {
            stripe.bytes = granted.byte;
        }
        request.release();
    }
    return stripe;
}

void UntimedMemory::perform(LaneAccess& access) {
    if (access.surface() != nullptr) {
        address_access(access, pieces_);
        if (pieces_.is_footprint) {
            fetch_texels(access);
            return;
        }
    }
    if (access.kind == LaneAccess::Kind::atomic) {
        apply_atomics(access);
    } else if (access.size == word_size) {
        move_lanes<word_size>(access);
    } else {
        move_lanes<0>(access);
    }
}

/// `Size` is the access's if that is the common one, which makes a copy a single move; otherwise 0.
template <unsigned Size>
void UntimedMemory::move_lanes(LaneAccess& access) {
    const unsigned size = Size != 0 ? Size : access.size;
    const bool writes = access.kind == LaneAccess::Kind::store;
    for_each_lane(access.active, [&](unsigned lane) {
        const std::uint64_t address = access.address[lane];
        const Stripe& stripe = stripe_of(address);
        std::uint8_t* const data = &access.data[lane * size];
        if (stripe.bytes == nullptr || address % stripe_size + size > stripe_size) {
            const bool is_mapped = transfer(writes, address, data, size);
            access.unmapped |= is_mapped || writes ? 0 : LaneMask{1} << lane;
        } else if (!writes) {
            std::memcpy(data, stripe.bytes + address % stripe_size, size);
        } else if (stripe.is_writable) {
            std::memcpy(stripe.bytes + address % stripe_size, data, size);
        }
    });
}

void UntimedMemory::apply_atomics(LaneAccess& access) {
    for_each_lane(access.active, [&](unsigned lane) {
        std::array<std::uint8_t, sizeof(std::uint64_t)> word{};
        const bool is_mapped = transfer(false, access.address[lane], word.data(), access.size);
        access.unmapped |= is_mapped ? 0 : LaneMask{1} << lane;
        access.apply_atomic_of(lane, word.data());
        transfer(true, access.address[lane], word.data(), access.size);
    });
}

void UntimedMemory::fetch_texels(LaneAccess& access) {
    for (Piece& piece : pieces_.all) {
        LineData line;
        if (transfer(false, piece.line(), line.data(), line_size)) {
            read_piece(piece, line.data(), pieces_, access);
        } else {
            mark_unmapped(piece, pieces_, access);
        }
    }
    filter_texels(pieces_, access);
}

bool UntimedMemory::transfer(bool writes, std::uint64_t address, std::uint8_t* data, unsigned size) {
    bool is_mapped = true;
    for (unsigned part = 0; size > 0; address += part, data += part, size -= part) {
        part = std::min(size, line_size - offset_in_line(address));
        const Stripe& stripe = stripe_of(address);
        is_mapped = is_mapped && stripe.is_mapped;
        if (writes && !stripe.is_writable) {
            continue;
        }
        if (!stripe.is_mapped) {
            std::fill_n(data, part, 0);
        } else if (stripe.bytes != nullptr) {
            std::uint8_t* const place = stripe.bytes + address % stripe_size;
            std::memcpy(writes ? place : data, writes ? data : place, part);
        } else {
            Transaction& request =
                pool_.make(writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, address, part, {});
            request.set_data_ptr(data);
            to_l2.debug(request);
            request.release();
        }
    }
    return is_mapped;
}

} // namespace durango::detail
