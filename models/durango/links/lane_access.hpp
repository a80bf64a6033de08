/// One memory instruction of a wave, on its way to the texture unit, the LDS or the GDS.
#pragma once

#include <durango/links/atomic.hpp>
#include <durango/links/lanes.hpp>
#include <durango/surface/surface.hpp>

namespace durango {

namespace detail {
struct ImageRequest;
class WaveTurn;
} // namespace detail

struct LaneAccess : Extension<LaneAccess> {
    enum class Kind {
        load,
        store,
        atomic,
        append,     ///< LDS and GDS: adds the count of active lanes to one word, and gives each a number
        consume,    ///< like `append`, but subtracts
        barrier,    ///< GDS: answered when `waves` waves have arrived at it
        invalidate, ///< empties the CU's L1, or as a scalar load its scalar cache; no lane is active
    };

    enum class Filter { none, point, bilinear, trilinear, gather };

    /// The lanes' coordinates in a surface. Each lane loads or stores four channels in fixed point.
    struct Image {
        const Surface* surface = nullptr; ///< null for a buffer
        std::uint64_t base = 0;
        Filter filter = Filter::none;
        bool is_wanted = false;  ///< if the result is unused, the simulator skips the filtering
        Lanes<std::int32_t> u{}; ///< in fixed point from 0 to 1; without a filter, in texels
        Lanes<std::int32_t> v{};
        Lanes<std::int32_t> lod{}; ///< in fixed point
    };

    static constexpr unsigned largest_size = 16;

    Kind kind = Kind::load;
    AtomicOperation operation = AtomicOperation::add;
    unsigned size = word_size; ///< bytes a lane
    LaneMask active = 0;
    LaneMask out_of_range = 0; ///< lanes whose address is outside the buffer; inactive
    LaneMask unmapped = 0;     ///< set by memory: lanes that met an unmapped page
    std::uint64_t waves = 0;
    ResourceId resource = 0;
    bool answered = false;     ///< for use by the CU
    const void* tag = nullptr; ///< for use by the wave program
    Lanes<std::uint64_t> address{};
    Lanes<std::uint32_t> compare{};

    /// The lanes' data, packed in lane order. An atomic's operands are replaced by the old values.
    std::array<std::uint8_t, wave_size * largest_size> data{};
    Image image;

    bool glc = false; ///< globally coherent: a load misses the L1, and no access leaves its line there
    bool slc = false; ///< system-level coherent: the L2 evicts the lines first
    /// The registers that a load fills, if a format makes them differ from the words of `size`; else 0.
    std::uint8_t channels = 0;
    /// It has the words in range of lanes that cross a buffer's end, which the access before it left out. The
    /// hardware has one instruction for both.
    bool is_remainder = false;
    Lanes<std::uint32_t> compare_high{}; ///< for an atomic of 8 bytes
    /// LDS and GDS: the second half of each lane's bytes lies this far from the first.
    std::optional<std::int64_t> pair_distance;
    /// A compiled shader's image instruction, in place of `address`. It lasts until the access has ended.
    const detail::ImageRequest* request = nullptr;
    /// GDS: an ordered access, which waits until the earlier waves of its launch have had their turn.
    detail::WaveTurn* turn = nullptr;

    /// Resets the members that a wave program need not set.
    void clear() {
        out_of_range = unmapped = 0;
        resource = 0;
        channels = 0;
        answered = glc = slc = is_remainder = false;
        image.surface = nullptr;
        pair_distance.reset();
        request = nullptr;
        turn = nullptr;
    }

    std::uint8_t* data_of(unsigned lane) { return &data[lane * size]; }
    const std::uint8_t* data_of(unsigned lane) const { return &data[lane * size]; }

    std::uint32_t word(unsigned lane) const {
        std::uint32_t value = 0;
        std::memcpy(&value, data_of(lane), word_size);
        return value;
    }

    void set_word(unsigned lane, std::uint32_t value) { std::memcpy(data_of(lane), &value, word_size); }

    /// Performs one lane's atomic on the word at `place`.
    void apply_atomic_of(unsigned lane, std::uint8_t* place) {
        std::uint64_t value = 0;
        std::memcpy(&value, data_of(lane), size);
        value = detail::apply_atomic(operation, size, place, value,
                                     std::uint64_t{compare_high[lane]} << 32 | compare[lane]);
        std::memcpy(data_of(lane), &value, size);
    }

    /// The surface of an image access, or else null.
    const Surface* surface() const;
    unsigned bytes_per_lane() const { return surface() != nullptr ? surface()->format().bytes : size; }
    unsigned channel_count() const { return channels != 0 ? channels : (size + word_size - 1) / word_size; }
    bool reads() const { return kind != Kind::store && kind < Kind::barrier; }
    bool writes() const { return kind != Kind::load && kind < Kind::barrier; }
};

/// The base protocol's phases and rules, with a `LaneAccess` on every payload in place of data.
struct LaneProtocol : tlm::tlm_base_protocol_types {
    static bool is_well_formed(const tlm::tlm_generic_payload& payload) {
        const auto* access = payload.get_extension<LaneAccess>();
        return access != nullptr &&
               (access->active == 0 || (access->size > 0 && access->size <= LaneAccess::largest_size));
    }
};

using LaneInitiatorPort = BasicInitiatorPort<LaneProtocol>;
using LaneTargetPort = BasicTargetPort<LaneProtocol>;

} // namespace durango
