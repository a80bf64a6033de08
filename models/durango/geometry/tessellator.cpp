#include <durango/geometry/tessellator.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace durango::detail {
namespace {

constexpr std::uint32_t fixed_one = Tessellation::one;
constexpr std::uint32_t fixed_half = fixed_one / 2;
/// A half of an edge has at most this many segments.
constexpr unsigned most_half_segments = 32;

constexpr unsigned highest_bit_of(unsigned number) {
    return number <= 1 ? number : 2 * highest_bit_of(number / 2);
}

/// As the factor grows, each half of an edge gains segments in the order of the specification's "ruler
/// function": at 1/2 of its length, then at 1/4 and 3/4, then at 1/8, and so on. For each place from the
/// corner to the middle, this gives how many segments the half has before one appears there.
constexpr unsigned ruler_rank(unsigned place) {
    const unsigned tick = place & (~place + 1);
    return place == 0 ? 0 : (most_half_segments + place) / (2 * tick);
}

/// The points of one edge, or of one axis of the inside. They are symmetric about its middle.
class Subdivision {
public:
    /// `factor` is in fixed point, and has been clamped.
    Subdivision(std::uint32_t factor, bool is_odd) : is_odd_(is_odd) {
        const std::uint32_t half = (factor + 1) / 2 + (is_odd ? fixed_half : 0);
        const unsigned coarse = half / fixed_one - (is_odd ? 1 : 0);
        fraction_ = half % fixed_one;
        half_segments_ = coarse + (fraction_ != 0 ? 1 : 0);
        coarse_step_ = reciprocal(2 * coarse + (is_odd ? 1 : 0));
        fine_step_ = reciprocal(segments());
        split_point_ = fraction_ == 0 ? most_half_segments
                       : coarse == 0  ? 0
                                      : 2 * (coarse - highest_bit_of(coarse)) + 1;
    }

    bool is_odd() const { return is_odd_; }
    /// Without the middle one of an odd subdivision.
    unsigned half_segments() const { return half_segments_; }
    unsigned segments() const { return 2 * half_segments_ + (is_odd_ ? 1 : 0); }

    /// A point moves from its place in the next coarser subdivision to that in the next finer one.
    std::uint32_t operator[](unsigned point) const {
        if (2 * point >= segments()) {
            return 2 * point == segments() ? fixed_half : fixed_one - (*this)[segments() - point];
        }
        const std::uint32_t coarse = (point > split_point_ ? point - 1 : point) * coarse_step_;
        return (coarse * (fixed_one - fraction_) + point * fine_step_ * fraction_ + fixed_half) / fixed_one;
    }

private:
    static std::uint32_t reciprocal(unsigned number) { return (fixed_one + number / 2) / number; }

    bool is_odd_;
    std::uint32_t fraction_;
    unsigned half_segments_;
    unsigned split_point_; // it and the next point coincide in the coarser subdivision
    std::uint32_t coarse_step_;
    std::uint32_t fine_step_;
};

/// Clamps the factor, with NaN to the least, and rounds it.
Subdivision subdivide(float factor, Partitioning partitioning, float least = 1) {
    const bool is_odd = partitioning == Partitioning::fractional_odd;
    least = partitioning == Partitioning::fractional_even ? 2 : least;
    factor = std::min(factor > least ? factor : least, is_odd ? 63.0F : 64.0F);
    if (partitioning == Partitioning::integer) {
        const auto whole = static_cast<std::uint32_t>(std::ceil(factor));
        return {whole * fixed_one, whole % 2 == 1};
    }
    return {static_cast<std::uint32_t>(std::lrint(factor * fixed_one)), is_odd};
}

/// Triangles and quads are rings of points within each other. Each side of a ring runs clockwise.
class PatternBuilder {
public:
    PatternBuilder(const TessellatorState& state, const TessellationFactors& factors)
        : state_(state), factors_(factors) {}

    Tessellation build() {
        const unsigned edges = state_.domain == Domain::isolines    ? 2
                               : state_.domain == Domain::triangles ? 3
                                                                    : 4;
        if (!std::all_of(factors_.edges.begin(), factors_.edges.begin() + edges,
                         [](float factor) { return factor > 0; })) {
            return {};
        }
        if (state_.domain == Domain::isolines) {
            add_isolines();
        } else {
            add_surface(edges);
        }
        if (state_.makes_points) {
            result_.indices.resize(result_.points.size());
            std::iota(result_.indices.begin(), result_.indices.end(), 0);
        }
        return std::move(result_);
    }

private:
    using Index = std::uint16_t;
    using Side = std::vector<Index>; // both corners included
    using Ring = std::vector<Side>;

    Index add_point(std::uint32_t u, std::uint32_t v) {
        result_.points.push_back({u, v});
        return static_cast<Index>(result_.points.size() - 1);
    }

    /// The corners are given clockwise.
    void add_triangle(Index a, Index b, Index c) {
        result_.indices.insert(result_.indices.end(),
                               {a, state_.is_clockwise ? b : c, state_.is_clockwise ? c : b});
    }

    void add_isolines() {
        const Subdivision lines = subdivide(factors_.edges[0], Partitioning::integer);
        const Subdivision along = subdivide(factors_.edges[1], state_.partitioning);
        for (unsigned line = 0; line < lines.segments(); ++line) {
            Index last = add_point(0, lines[line]);
            for (unsigned point = 1; point <= along.segments(); ++point, ++last) {
                result_.indices.insert(result_.indices.end(), {last, add_point(along[point], lines[line])});
            }
        }
    }

    void add_surface(unsigned sides) {
        std::vector<Subdivision> edges;
        unsigned most_segments = 0;
        for (unsigned side = 0; side < sides; ++side) {
            edges.push_back(subdivide(factors_.edges[side], state_.partitioning));
            most_segments = std::max(most_segments, edges.back().segments());
        }
        for (unsigned axis = 0; axis < sides - 2; ++axis) {
            most_segments =
                std::max(most_segments, subdivide(factors_.inside[axis], state_.partitioning).segments());
        }
        const Ring border = add_ring(
            sides, [&](unsigned side) { return edges[side].segments(); },
            [&](unsigned side, unsigned point) { return on_border(side, edges[side][point]); });
        if (most_segments == 1 && sides == 3) {
            return fill_centre(border);
        }
        if (most_segments == 1) {
            add_triangle(border[1][0], border[2][0], border[0][0]);
            return add_triangle(border[2][0], border[3][0], border[0][0]);
        }
        // The border needs an inside to connect to, so that has more than one segment.
        constexpr float above_one = 1 + 1.0F / fixed_one;
        const Subdivision along_u = subdivide(factors_.inside[0], state_.partitioning, above_one);
        const Subdivision along_v = subdivide(factors_.inside[sides - 3], state_.partitioning, above_one);
        const std::vector<Ring> rings =
            sides == 3 ? add_triangle_rings(along_u) : add_quad_rings(along_u, along_v);
        for (unsigned side = 0; side < sides; ++side) {
            join_border(border[side], edges[side], rings[0][side], side % 2 == 0 ? along_v : along_u);
        }
        for (std::size_t ring = 1; ring < rings.size(); ++ring) {
            for (unsigned side = 0; side < sides; ++side) {
                join_rings(rings[ring - 1][side], rings[ring][side]);
            }
        }
        fill_centre(rings.back());
    }

    /// The point at a distance along a side.
    Tessellation::Point on_border(unsigned side, std::uint32_t distance) const {
        const std::uint32_t rest = fixed_one - distance;
        switch (side) {
        case 0:
            return {0, rest};
        case 1:
            return {distance, 0};
        case 2:
            return {state_.domain == Domain::triangles ? rest : fixed_one, distance};
        default:
            return {rest, fixed_one};
        }
    }

    template <class Segments, class Place>
    Ring add_ring(unsigned sides, Segments segments_of, Place place_of) {
        Ring ring(sides);
        for (unsigned side = 0; side < sides; ++side) {
            for (unsigned point = 0; point < segments_of(side); ++point) {
                const Tessellation::Point place = place_of(side, point);
                ring[side].push_back(add_point(place.u, place.v));
            }
        }
        for (unsigned side = 0; side < sides; ++side) {
            ring[side].push_back(ring[(side + 1) % sides][0]);
        }
        return ring;
    }

    /// A ring's distance from the border is two thirds of its point's distance along an edge.
    std::vector<Ring> add_triangle_rings(const Subdivision& inside) {
        constexpr std::uint32_t third = fixed_one / 3;
        std::vector<Ring> rings;
        for (unsigned ring = 1; 2 * ring < inside.segments(); ++ring) {
            const std::uint32_t inset = (inside[ring] * 2 * third + fixed_half) / fixed_one;
            const auto place_of = [&](unsigned side, unsigned point) -> Tessellation::Point {
                const std::uint32_t along =
                    inside[side == 1 ? ring + point : inside.segments() - ring - point] - (inset + 1) / 2;
                return {side == 0 ? inset : along, side == 0   ? along
                                                   : side == 1 ? inset
                                                               : fixed_one - along - inset};
            };
            rings.push_back(add_ring(
                3, [&](unsigned /*side*/) { return inside.segments() - 2 * ring; }, place_of));
        }
        if (!inside.is_odd()) {
            rings.emplace_back(3, Side{add_point(third, third)});
        }
        return rings;
    }

    /// The inside is a grid. Its last ring may be a line or a point.
    std::vector<Ring> add_quad_rings(const Subdivision& along_u, const Subdivision& along_v) {
        const unsigned width = along_u.segments();
        const unsigned height = along_v.segments();
        const auto at = [width, first = result_.points.size()](unsigned column, unsigned row) {
            return static_cast<Index>(first + std::size_t{row - 1} * (width - 1) + column - 1);
        };
        for (unsigned row = 1; row < height; ++row) {
            for (unsigned column = 1; column < width; ++column) {
                add_point(along_u[column], along_v[row]);
            }
        }
        std::vector<Ring> rings;
        for (unsigned inset = 1; 2 * inset <= std::min(width, height); ++inset) {
            Ring& ring = rings.emplace_back(4);
            for (unsigned row = inset; row <= height - inset; ++row) {
                ring[0].push_back(at(inset, height - row));
                ring[2].push_back(at(width - inset, row));
            }
            for (unsigned column = inset; column <= width - inset; ++column) {
                ring[1].push_back(at(column, inset));
                ring[3].push_back(at(width - column, height - inset));
            }
        }
        return rings;
    }

    /// Fills the strip between two sides from their starts on. Each triangle takes a segment of one of them.
    struct Strip {
        PatternBuilder& builder;
        const Index* outer;
        const Index* inner;

        void take_outer(bool leads_inside = false) {
            leads_inside ? builder.add_triangle(inner[0], outer[0], outer[1])
                         : builder.add_triangle(outer[0], outer[1], inner[0]);
            ++outer;
        }
        void take_inner(bool leads_inside = true) {
            leads_inside ? builder.add_triangle(inner[0], outer[0], inner[1])
                         : builder.add_triangle(outer[0], inner[1], inner[0]);
            ++inner;
        }
        /// Its diagonal starts at the inner side or at the outer one, and so do both of its triangles.
        void take_quad(bool starts_inside) {
            starts_inside ? take_outer(true) : take_inner(false);
            starts_inside ? take_inner(true) : take_outer(false);
        }
    };

    /// Segments that appear at the same place of the ruler make a quad, whose diagonal points to the nearer
    /// corner. The inner side lacks the first and the last segment of its subdivision.
    void join_border(const Side& outer, const Subdivision& edge, const Side& inner,
                     const Subdivision& inside) {
        Strip strip{*this, outer.data(), inner.data()};
        const auto take_inner_at = [&](unsigned place) {
            if (place > 0 && ruler_rank(place) < inside.half_segments()) {
                strip.take_inner();
            }
        };
        const auto take_outer_at = [&](unsigned place) {
            if (ruler_rank(place) < edge.half_segments()) {
                strip.take_outer();
            }
        };
        for (unsigned place = 0; place < most_half_segments; ++place) {
            take_inner_at(place);
            take_outer_at(place);
        }
        if (inside.is_odd()) {
            strip.take_inner();
        }
        if (edge.is_odd()) {
            strip.take_outer(true);
        }
        for (unsigned place = most_half_segments; place-- > 0;) {
            take_outer_at(place);
            take_inner_at(place);
        }
    }

    void join_rings(const Side& outer, const Side& inner) {
        Strip strip{*this, outer.data(), inner.data()};
        strip.take_outer();
        for (std::size_t quad = 0; quad + 1 < inner.size(); ++quad) {
            strip.take_quad(quad >= inner.size() / 2);
        }
        strip.take_outer();
    }

    /// An odd subdivision leaves a triangle, or a row of quads. The diagonal of the middle one makes a Z.
    void fill_centre(const Ring& ring) {
        if (ring[0].size() == 1 || ring[1].size() == 1) {
            return;
        }
        if (ring.size() == 3) {
            return add_triangle(ring[0][0], ring[1][0], ring[2][0]);
        }
        const bool is_wide = ring[1].size() > ring[0].size();
        const Side& first = ring[is_wide ? 1 : 0];
        const Side opposite(ring[is_wide ? 3 : 2].rbegin(), ring[is_wide ? 3 : 2].rend());
        Strip strip{*this, first.data(), opposite.data()};
        const std::size_t quads = first.size() - 1;
        for (std::size_t quad = 0; quad < quads; ++quad) {
            if (is_wide || quads % 2 == 0) {
                strip.take_quad(true);
            } else if (quad == quads / 2) {
                strip.take_quad(false);
            } else { // the same diagonal, but Direct3D's reference starts this triangle at the other side
                strip.take_outer();
                strip.take_inner();
            }
        }
    }

    const TessellatorState& state_;
    const TessellationFactors& factors_;
    Tessellation result_;
};

} // namespace

unsigned corners_of(const TessellatorState& state) {
    return state.makes_points ? 1 : state.domain == Domain::isolines ? 2 : 3;
}

Tessellation tessellate(const TessellatorState& state, const TessellationFactors& factors) {
    return PatternBuilder(state, factors).build();
}

} // namespace durango::detail
