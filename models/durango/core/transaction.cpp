#include <durango/core/transaction.hpp>

namespace durango {

Transaction::Transaction() {
    set_extension(&extension_);
}

Transaction::~Transaction() {
    // The base class would delete it.
    clear_extension(&extension_);
}

tlm::tlm_extension_base& Transaction::attach(unsigned id, tlm::tlm_extension_base* extension) {
    attached_ids_.at(attached_count_) = id;
    attached_[attached_count_++] = extension;
    set_extension(id, extension);
    return *extension;
}

void Transaction::enable_only(ByteMask data_mask) {
    const unsigned length = get_data_length();
    enabled_ = data_mask & first_bytes(length);
    if (enabled_ == first_bytes(length)) {
        set_byte_enable_ptr(nullptr);
        set_byte_enable_length(0);
        return;
    }
    for (unsigned byte = 0; byte < length; ++byte) {
        byte_enables_[byte] = (enabled_ >> byte & 1) != 0 ? TLM_BYTE_ENABLED : TLM_BYTE_DISABLED;
    }
    set_byte_enable_ptr(byte_enables_.data());
    set_byte_enable_length(length);
}

Transaction& TransactionPool::make(tlm::tlm_command command, std::uint64_t address, unsigned length,
                                   const Attributes& attributes) {
    Transaction& transaction = pool_.take();
    transaction.set_mm(this);
    transaction.acquire();
    transaction.set_command(command);
    transaction.set_address(address);
    transaction.set_data_length(length);
    transaction.set_streaming_width(length);
    transaction.set_byte_enable_ptr(nullptr);
    transaction.set_byte_enable_length(0);
    transaction.set_dmi_allowed(false);
    transaction.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    transaction.attributes() = attributes;
    transaction.enabled_ = first_bytes(length);
    transaction.depth_ = 0;
    transaction.hop() = {};
    if (length > line_size) {
        transaction.long_data_.resize(length);
    }
    transaction.set_data_ptr(length > line_size ? transaction.long_data_.data() : transaction.data_.data());
    return transaction;
}

Transaction& TransactionPool::make_in_line(tlm::tlm_command command, std::uint64_t line, ByteMask bytes,
                                           const Attributes& attributes) {
    const unsigned first = bytes == 0 ? 0 : lowest_bit(bytes);
    const unsigned end = bytes == 0 ? 1 : line_size - static_cast<unsigned>(__builtin_clzll(bytes));
    Transaction& transaction = make(command, line + first, end - first, attributes);
    transaction.enable_only(bytes >> first);
    return transaction;
}

void TransactionPool::free(tlm::tlm_generic_payload* payload) {
    payload->reset();
    pool_.give(static_cast<Transaction&>(*payload));
}

} // namespace durango
