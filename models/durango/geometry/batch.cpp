#include <durango/geometry/batch.hpp>

namespace durango::detail {

Batch::Batch(std::shared_ptr<ActiveDraw> of, unsigned corners_of_primitive, WaveKind shader)
    : draw(std::move(of)), primitive_size(corners_of_primitive), kind(shader),
      exports_(first_parameter + 4 * draw->pipeline.vertices.parameters) {
    const float size = draw->pipeline.is_screen_space ? draw->call.geometry->point_size : 1;
    exports_[point_size].fill(bit_cast<std::uint32_t>(size));
    vertices.reserve(wave_size);
    corners.reserve(std::size_t{most_primitives} * primitive_size);
    primitive_ids.reserve(most_primitives);
    ++draw->unfinished;
}

void Batch::add_corner(const VertexId& id, bool may_share) {
    const auto found = may_share ? std::find(vertices.rbegin(), vertices.rend(), id) : vertices.rend();
    corners.push_back(found != vertices.rend() ? static_cast<std::uint8_t>(vertices.rend() - found - 1)
                                               : add_vertex(id));
}

std::uint8_t Batch::add_vertex(const VertexId& id) {
    const auto lane = static_cast<std::uint8_t>(vertices.size());
    vertices.push_back(id);
    if (draw->pipeline.is_screen_space) {
        const Vertex vertex = draw->call.geometry->vertex(id.index);
        for (const Channel axis : {x, y, z}) {
            set(axis, lane, vertex.position[axis]);
        }
        set(w, lane, 1);
        for (unsigned index = 0; index < Vertex::most_attributes && first_parameter + index < exports_.size();
             ++index) {
            set(first_parameter + index, lane, vertex.attributes[index]);
        }
    }
    return lane;
}

LaneMask Batch::start_wave(unsigned /*wave*/, FirstRegisters& registers) const {
    const Pipeline& pipeline = draw->pipeline;
    const DrawRange& range = pipeline.range;
    const std::uint32_t base =
        draw->call.indices ? static_cast<std::uint32_t>(range.base_vertex) : range.first;
    for (unsigned lane = 0; lane < vertices.size(); ++lane) {
        const auto index = static_cast<std::uint32_t>(vertices[lane].index);
        const std::uint32_t instance = vertices[lane].instance;
        registers.vgprs[0][lane] = base + index;
        registers.vgprs[1][lane] = range.first_instance + instance / pipeline.step_rate;
        registers.vgprs[2][lane] = (pipeline.ids_include_base ? base : 0) + index;
        registers.vgprs[3][lane] = (pipeline.ids_include_base ? range.first_instance : 0) + instance;
    }
    registers.vgprs += 4;
    if (output) {
        *registers.sgprs++ = *output;
    }
    return lanes();
}

void Batch::take(const Export& data) {
    const bool is_parameter = data.target >= Export::first_parameter;
    const unsigned first = is_parameter ? first_parameter + 4 * (data.target - Export::first_parameter)
                                        : 4 * (data.target - Export::first_position);
    if (first >= (is_parameter ? exports_.size() : std::size_t{first_parameter})) {
        return; // no later stage reads it
    }
    for (unsigned channel = 0; channel < data.channels.size(); ++channel) {
        if (const LaneWords* values = data.channels[channel]) {
            copy_lanes(*values, data.lanes, exports_[first + channel]);
        }
    }
}

void Batch::read(Input what, unsigned index, Lanes<std::uint64_t>& values) const {
    for (unsigned lane = 0; lane < vertices.size(); ++lane) {
        const std::int64_t value =
            what == Input::attribute ? to_fixed(real(first_parameter + index, lane)) : 0;
        values[lane] = what == Input::vertex ? vertices[lane].index : static_cast<std::uint64_t>(value);
    }
}

void Batch::write(Output what, unsigned index, LaneMask lanes, const Lanes<std::uint64_t>& values) {
    const unsigned channel = what == Output::position ? index : first_parameter + index;
    if ((what == Output::position || what == Output::attribute) && channel < exports_.size()) {
        for_each_lane(lanes, [&](unsigned lane) {
            set(channel, lane, from_fixed(static_cast<std::int64_t>(values[lane])));
        });
    }
}

} // namespace durango::detail
