/// The inputs and outputs of one pixel shader wave: up to sixteen quads, from one or more tiles. The pixels
/// of a quad that its primitive does not cover are helper lanes: they have inputs, but start inactive.
#pragma once

#include <durango/render/export_buffer.hpp>
#include <durango/render/fragment.hpp>

namespace durango::detail {

class PixelWave final : public StageIo {
public:
    struct Quad {
        Fragment* fragment;
        unsigned first_pixel;
    };

    static constexpr unsigned capacity = wave_size / pixels_per_quad;

    std::vector<Quad> quads;
    Time ready;
    ExportBuffer* export_buffer = nullptr;
    ExportBuffer::Ticket ticket = 0;

    ActiveDraw& draw() const { return quads.front().fragment->draw(); }

    LaneMask lanes() const override {
        return first_lanes(static_cast<unsigned>(quads.size()) * pixels_per_quad);
    }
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
    /// Calls `visit(fragment, pixel, lane)`.
    template <class Visitor>
    void for_each_pixel(LaneMask lanes, Visitor visit) const {
        for_each_lane(lanes & this->lanes(), [&](unsigned lane) {
            const Quad& quad = quads[lane / pixels_per_quad];
            visit(*quad.fragment, quad.first_pixel + lane % pixels_per_quad, lane);
        });
    }

    void fill_input(unsigned input, LaneWords* vgprs) const;
    void take_depth(const Export& data);
    void discard(LaneMask lanes);
};

} // namespace durango::detail
