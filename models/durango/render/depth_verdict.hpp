/// Hi-Z and hierarchical stencil: what a tile's metadata alone says about a draw's depth and stencil tests,
/// and so which samples the DB has to read and write.
#pragma once

#include <durango/render/depth_metadata.hpp>
#include <durango/render/tile_work.hpp>

namespace durango::detail {

/// A bit each for whether the test passes if the incoming value is less than, equal to or greater than the
/// stored one.
constexpr unsigned passing_orders(Comparison test) {
    constexpr std::array<unsigned, 8> orders{0b001, 0b011, 0b010, 0b100, 0b110, 0b101, 0b111, 0b000};
    return orders[static_cast<unsigned>(test)];
}

constexpr bool passes(unsigned orders, std::uint32_t incoming, std::uint32_t stored) {
    return (orders >> ((incoming >= stored ? 1 : 0) + (incoming > stored ? 1 : 0)) & 1) != 0;
}

/// The stencil value after an update, within the write mask.
std::uint8_t updated_stencil(const RenderState::Stencil& stencil, RenderState::Stencil::Update update,
                             std::uint8_t stored, std::uint8_t reference);

struct DepthVerdict {
    struct Outcomes {
        bool may_pass = true;
        bool may_fail = false;

        bool is_open() const { return may_pass && may_fail; }
    };

    DepthVerdict(const TileWork& work, const Htile& stored);

    /// Metadata that holds whatever the samples turn out to be: at least their planes, range and stencil
    /// bits.
    Htile bound_after(const Htile& stored, unsigned most_planes) const;

    const RenderState::Stencil* stencil = nullptr; ///< of the primitive's face
    Outcomes depth_test;
    Outcomes stencil_test;
    Htile incoming;         ///< the primitive's range of depths in the tile
    bool is_planar = false; ///< its depths can be stored as a plane equation

    bool reads_depth = false;
    bool writes_depth = false;
    bool replaces_depth = false; ///< in every sample
    bool reads_stencil = false;
    bool writes_stencil = false;
    std::optional<std::uint8_t> uniform_stencil; ///< the value that it writes to every sample

private:
    void judge_depth(const TileWork& work, const Htile& stored);
    void judge_stencil(const TileWork& work, const Htile& stored);

    unsigned depth_orders_;
    std::uint8_t stencil_bits_set_ = 0; // those that an update may set
};

} // namespace durango::detail
