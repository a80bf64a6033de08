#include <durango/core/transaction.hpp>

namespace durango {

bool detail::has_other_extensions(tlm::tlm_generic_payload& payload) {
    payload.resize_extensions();
    for (unsigned id = 0, count = tlm::max_num_extensions(); id < count; ++id) {
        if (id != AttributesExtension::ID && payload.get_extension(id) != nullptr) {
            return true;
        }
    }
    return false;
}

void detail::update_extensions(tlm::tlm_generic_payload& original, const tlm::tlm_generic_payload& copy) {
    for (unsigned id = 0, count = tlm::max_num_extensions(); id < count; ++id) {
        tlm::tlm_extension_base* extension = original.get_extension(id);
        if (id != AttributesExtension::ID && extension != nullptr && copy.get_extension(id) != nullptr) {
            extension->copy_from(*copy.get_extension(id));
        }
    }
}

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

void Transaction::copy_extensions_from(const tlm::tlm_generic_payload& original) {
    flags_.has_foreign_extensions = true;
    resize_extensions();
    for (unsigned id = 0, count = tlm::max_num_extensions(); id < count; ++id) {
        const tlm::tlm_extension_base* extension = original.get_extension(id);
        if (id == AttributesExtension::ID || extension == nullptr) {
            continue;
        }
        if (tlm::tlm_extension_base* kept = get_extension(id)) {
            kept->copy_from(*extension);
        } else if (tlm::tlm_extension_base* clone = extension->clone()) {
            set_auto_extension(id, clone);
        }
    }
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
    transaction.flags_ = {};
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

std::shared_ptr<TransactionPool> detail::shared_line_pool() {
    static const auto pool = std::make_shared<TransactionPool>();
    return pool;
}

void TransactionPool::free(tlm::tlm_generic_payload* payload) {
    payload->reset();
    pool_.give(static_cast<Transaction&>(*payload));
}

} // namespace durango
