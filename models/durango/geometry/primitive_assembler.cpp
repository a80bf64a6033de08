#include <durango/geometry/primitive_assembler.hpp>

namespace durango::detail {

unsigned vertices_per_primitive(const InputAssembly& assembly) {
    const std::array<unsigned, 11> sizes{1, 2, 2, 3, 3, 3, 4, 4, 6, 6, assembly.control_points};
    return sizes.at(static_cast<std::size_t>(assembly.topology));
}

bool has_adjacency(Topology topology) {
    return topology >= Topology::line_list_adjacency && topology <= Topology::triangle_strip_adjacency;
}

bool is_strip(Topology topology) {
    return topology == Topology::line_strip || topology == Topology::triangle_strip ||
           topology == Topology::triangle_fan || topology == Topology::line_strip_adjacency ||
           topology == Topology::triangle_strip_adjacency;
}

bool PrimitiveAssembler::add(std::uint64_t vertex) {
    first_ = count_ == 0 ? vertex : first_;
    recent_[count_++ % recent_.size()] = vertex;
    if (topology_ == Topology::triangle_strip_adjacency) {
        // A triangle's neighbour is the next triangle, if there is one. So each waits for the next to be
        // whole.
        const bool completes_next = count_ >= 8 && count_ % 2 == 0;
        if (completes_next) {
            take_triangle_with_adjacency((count_ - 8) / 2, false);
        }
        return completes_next;
    }
    if (count_ < size_) {
        return false;
    }
    take_newest();
    if (topology_ == Topology::triangle_strip && count_ % 2 == 0) {
        std::swap(corners_[1], corners_[2]);
    } else if (topology_ == Topology::triangle_fan) {
        corners_ = {corners_[1], corners_[2], first_};
    } else if (!is_strip(topology_)) {
        count_ = 0;
    }
    return true;
}

bool PrimitiveAssembler::restart() {
    const bool has_last = topology_ == Topology::triangle_strip_adjacency && count_ >= 6;
    if (has_last) {
        take_triangle_with_adjacency((count_ - 6) / 2, true);
    }
    count_ = 0;
    return has_last;
}

void PrimitiveAssembler::take_newest() {
    for (unsigned corner = 0; corner < size_; ++corner) {
        corners_[corner] = at(count_ - size_ + corner);
    }
}

/// The strip's own vertices are the even ones. Each odd one lies across an outer edge.
void PrimitiveAssembler::take_triangle_with_adjacency(std::uint64_t triangle, bool is_last) {
    const std::uint64_t first = 2 * triangle;
    const std::uint64_t before = at(triangle == 0 ? 1 : first - 2);
    const std::uint64_t after = at(first + (is_last ? 5 : 6));
    const std::uint64_t outside = at(first + 3);
    corners_ = triangle % 2 == 0 ? Corners{at(first), before, at(first + 2), after, at(first + 4), outside}
                                 : Corners{at(first), outside, at(first + 4), after, at(first + 2), before};
}

} // namespace durango::detail
