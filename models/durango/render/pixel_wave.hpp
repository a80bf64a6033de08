/// The inputs and outputs of one pixel shader wave: up to sixteen quads, from one or more tiles. The pixels
/// of a quad that its primitive does not cover are helper lanes: they have inputs, but start inactive.
#pragma once

#include <durango/links/pixel_registers.hpp>
#include <durango/render/export_buffer.hpp>
#include <durango/render/fragment.hpp>

namespace durango::detail {

class PixelWave final : public StageIo {
public:
    /// The lanes from `first` up to `end`, which are quads of one fragment.
    struct Part {
        Fragment* fragment;
        unsigned first;
        unsigned end;

        unsigned quads() const { return (end - first) / pixels_per_quad; }
        LaneMask lanes() const { return first_lanes(end) & ~first_lanes(first); }
    };

    static constexpr unsigned capacity = wave_size / pixels_per_quad;

    Time ready;
    ExportBuffer* export_buffer = nullptr;
    ExportBuffer::Ticket ticket = 0;

    void clear() { parts_.clear(); }
    /// Adds as many of the fragment's `quads` as there is room for, and returns the others.
    PixelMask add(Fragment& fragment, PixelMask quads);

    /// These need at least one quad.
    const std::vector<Part>& parts() const { return parts_; }
    unsigned quads() const { return parts_.back().end / pixels_per_quad; }
    ActiveDraw& draw() const { return parts_.front().fragment->draw(); }

    LaneMask lanes() const override { return first_lanes(parts_.back().end); }
    LaneMask covered() const override;
    /// The VGPRs are those of `Pipeline::pixel_registers`, and one SGPR is for M0.
    LaneMask start_wave(unsigned wave, FirstRegisters& registers) const override;
    void read_plane(unsigned attribute, unsigned channel, Parameter parameter,
                    LaneWords& values) const override;
    void take(const Export& data) override;
    bool may_export() const override { return export_buffer->has_room_for(ticket); }
    void await_export(Time now, const std::function<void(Time)>& resume) override {
        export_buffer->await(ticket, draw().who, now, resume);
    }

    void read(Input input, unsigned index, Lanes<std::uint64_t>& values) const override;
    void write(Output output, unsigned index, LaneMask lanes, const Lanes<std::uint64_t>& values) override;

private:
    /// Where each lane evaluates its inputs, from the corner of its tile.
    struct Places {
        Lanes<float> x;
        Lanes<float> y;
    };

    /// Calls `visit(fragment, pixel, lane)`.
    template <class Visitor>
    void for_each_pixel(LaneMask lanes, Visitor visit) const {
        for (const Part& part : parts_) {
            for_each_lane(lanes & part.lanes(),
                          [&](unsigned lane) { visit(*part.fragment, pixels_[lane], lane); });
        }
    }

    Places places_at(pixel_register::Place place) const;
    template <class FunctionOf>
    Lanes<float> evaluate(const Places& places, FunctionOf function_of) const;
    Lanes<float> position(unsigned axis) const;
    void fill_weights(unsigned input, LaneWords* vgprs) const;
    Lanes<float> real_input(Input input, unsigned index) const;

    void take_color(const Export& data);
    void take_depth(const Export& data);
    void discard(LaneMask lanes);

    std::vector<Part> parts_;
    LaneWords pixels_{}; // each lane's, in its tile
};

} // namespace durango::detail
