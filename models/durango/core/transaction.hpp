/// The payload that blocks handle: a pooled generic payload with attributes and a buffer of its own.
#pragma once

#include <durango/core/attributes.hpp>
#include <durango/core/line.hpp>
#include <durango/core/pool.hpp>
#include <durango/core/prefetch.hpp>
#include <durango/core/units.hpp>

#include <tlm>
#include <typeinfo>

namespace durango {

/// A payload extension that copies as a plain value.
template <class Self>
struct Extension : tlm::tlm_extension<Self> {
    tlm::tlm_extension_base* clone() const override { return new Self(static_cast<const Self&>(*this)); }
    void copy_from(const tlm::tlm_extension_base& other) override {
        static_cast<Self&>(*this) = static_cast<const Self&>(other);
    }
};

/// The ignorable extension that carries `Attributes` on any generic payload.
struct AttributesExtension : Extension<AttributesExtension> {
    Attributes attributes;
};

inline Attributes attributes_of(const tlm::tlm_generic_payload& payload, const Attributes& otherwise = {}) {
    const auto* extension = payload.get_extension<AttributesExtension>();
    return extension != nullptr ? extension->attributes : otherwise;
}

class InitiatorEnd;
class TargetEnd;
class Transaction;

namespace detail {

struct Split;

/// The state that one block keeps for a transaction while it is in that block or further downstream.
struct Hop {
    TargetEnd* port;       // the port by which it arrived; null in the block that created it
    std::uint64_t address; // on arrival
    Time accepted;
    Split* split;       // the payload that it is a piece of, if this block or its port split one
    std::uint64_t note; // for the block's own use
    void* context;      // for the block's own use
};

/// State that applies to a transaction in every block that it passes.
struct TransactionFlags {
    enum class Error : std::uint8_t {
        unreported,
        page_fault, ///< the MCD rejected it and counted it, which is normal operation
        reported,
    };

    Error error = Error::unreported;
    bool has_foreign_extensions = false; ///< a host may have attached some with `set_extension`
    bool is_fast_transport = false;      ///< it takes the debug path, but page permissions apply
};

/// Whether a payload has any extension besides the `AttributesExtension`.
bool has_other_extensions(tlm::tlm_generic_payload& payload);

/// Copies the values of the extensions that both payloads have, except the attributes.
void update_extensions(tlm::tlm_generic_payload& original, const tlm::tlm_generic_payload& copy);

} // namespace detail

class alignas(detail::host_line_size) Transaction final : public tlm::tlm_generic_payload {
public:
    Transaction();
    ~Transaction() override;

    /// The payload as a `Transaction`, or null if it is of another class.
    static Transaction* behind(tlm::tlm_generic_payload& payload) {
        return typeid(payload) == typeid(Transaction) ? static_cast<Transaction*>(&payload) : nullptr;
    }

    Attributes& attributes() { return extension_.attributes; }
    const Attributes& attributes() const { return extension_.attributes; }

    /// The extension of that type, which is attached on first use. It stays attached when the transaction is
    /// recycled, so give each protocol its own pool.
    template <class Kind>
    Kind& extension() {
        Kind* found = find<Kind>();
        return found != nullptr ? *found : attach_new<Kind>();
    }

    /// The extension of that type, or null. This is much faster than `get_extension`.
    template <class Kind>
    Kind* find() const {
        for (unsigned index = 0; index < attached_count_; ++index) {
            if (attached_ids_[index] == Kind::ID) {
                return static_cast<Kind*>(attached_[index]);
            }
        }
        return flags_.has_foreign_extensions ? get_extension<Kind>() : nullptr;
    }

    /// Clones the extensions of `original`, except the attributes. The clones are freed with the transaction.
    void copy_extensions_from(const tlm::tlm_generic_payload& original);

    detail::TransactionFlags& flags() { return flags_; }
    const detail::TransactionFlags& flags() const { return flags_; }

    /// Whether it is a piece of a larger or foreign payload, whose initiator gets its response status.
    bool is_piece() const { return hops_[0].split != nullptr; }

    std::uint64_t line() const { return line_of(get_address()); }

    /// How many aligned beats it touches on a bus of this width, a power of two.
    unsigned beats(Bytes width) const {
        const unsigned shift = lowest_bit(width.value);
        const std::uint64_t last_byte = get_address() + get_data_length() - 1;
        return static_cast<unsigned>((last_byte >> shift) - (get_address() >> shift)) + 1;
    }

    /// The enabled bytes, counted from the start of the data, and from the start of the line.
    ByteMask data_mask() const { return enabled_; }
    ByteMask line_mask() const { return enabled_ << offset_in_line(get_address()); }

    /// Sets byte enables. Only for a transaction of at most one line.
    void enable_only(ByteMask data_mask);

    /// Copy between the data and the line that it lies in, honouring byte enables.
    void read_from(const std::uint8_t* line) const {
        copy_masked(get_data_ptr(), line + offset_in_line(get_address()), enabled_);
    }
    void write_to(std::uint8_t* line) const {
        copy_masked(line + offset_in_line(get_address()), get_data_ptr(), enabled_);
    }

    /// The state of the block that currently holds the transaction.
    detail::Hop& hop() { return hops_[depth_]; }
    const detail::Hop& hop() const { return hops_[depth_]; }

    /// Responds through the port by which it arrived. The block must not use it afterwards.
    void respond(Time time);
    void respond(Time time, tlm::tlm_response_status status) {
        set_response_status(status);
        respond(time);
    }

private:
    friend class InitiatorEnd;
    friend class TargetEnd;
    friend class TransactionPool;

    static constexpr unsigned max_hops = 6;

    static constexpr unsigned max_attached = 3;

    /// Not inlined, because a large constructor would bloat every caller of `extension`.
    template <class Kind>
    [[gnu::noinline]] Kind& attach_new() {
        return static_cast<Kind&>(attach(Kind::ID, new Kind));
    }
    tlm::tlm_extension_base& attach(unsigned id, tlm::tlm_extension_base* extension);

    // Ordered so that a request touches few lines of the host's cache.
    ByteMask enabled_ = 0;
    unsigned depth_ = 0;
    std::uint8_t attached_count_ = 0;
    detail::TransactionFlags flags_;
    AttributesExtension extension_;
    alignas(detail::host_line_size) LineData data_{};
    std::array<detail::Hop, max_hops> hops_{};
    std::array<unsigned, max_attached> attached_ids_{};
    std::array<tlm::tlm_extension_base*, max_attached> attached_{};
    LineData byte_enables_{};
    std::vector<std::uint8_t> long_data_;
    std::array<std::uint64_t, max_hops> sent_addresses_{}; // by hop; a router may overwrite the address
};

namespace detail {
/// Prefetches the members that a block needs to pass a transaction on or to answer it.
inline void prefetch(const Transaction& transaction) {
    prefetch_bytes<7 * host_line_size>(&transaction);
}
} // namespace detail

class TransactionPool : private tlm::tlm_mm_interface {
public:
    /// A transaction with one reference, which the caller releases. Its data is not cleared.
    Transaction& make(tlm::tlm_command command, std::uint64_t address, unsigned length,
                      const Attributes& attributes);

    /// A transaction that spans the `bytes` of a line, and enables only those.
    Transaction& make_in_line(tlm::tlm_command command, std::uint64_t line, ByteMask bytes,
                              const Attributes& attributes);

    /// A transaction without data, for a protocol whose extension carries the whole message.
    Transaction& make_message(const Attributes& attributes) {
        return make(tlm::TLM_READ_COMMAND, 0, 1, attributes);
    }

    std::size_t in_use() const { return pool_.in_use(); }

private:
    void free(tlm::tlm_generic_payload* payload) override;

    detail::Pool<Transaction> pool_;
};

namespace detail {
/// One pool for all caches' plain reads and writes. The transaction that it hands out was released a moment
/// ago, so it is still in the host's cache.
std::shared_ptr<TransactionPool> shared_line_pool();
} // namespace detail

} // namespace durango
