#include <durango/geometry/tessellator.hpp>

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>
#include <set>

namespace durango::test {
namespace {

using detail::Domain;
using detail::Partitioning;
using detail::tessellate;
using detail::Tessellation;
using detail::TessellationFactors;

constexpr std::int64_t domain_edge = Tessellation::one;

TessellationFactors all_factors(float factor) {
    return {{factor, factor, factor, factor}, {factor, factor}};
}

/// Twice the area, which is positive for a triangle that is clockwise with v down.
std::int64_t doubled_domain_area(const Tessellation& made, std::size_t first) {
    const auto from_first = [&](std::size_t corner) {
        const Tessellation::Point origin = made.points[made.indices[first]];
        const Tessellation::Point point = made.points[made.indices[first + corner]];
        return std::pair(std::int64_t{point.u} - origin.u, std::int64_t{point.v} - origin.v);
    };
    return from_first(1).first * from_first(2).second - from_first(1).second * from_first(2).first;
}

/// The values of u on the edge v = 0, in order.
std::vector<std::int64_t> top_edge(Domain domain, Partitioning partitioning,
                                   const TessellationFactors& factors) {
    std::vector<std::int64_t> places;
    for (const Tessellation::Point point : tessellate({domain, partitioning}, factors).points) {
        if (point.v == 0) {
            places.push_back(point.u);
        }
    }
    std::sort(places.begin(), places.end());
    return places;
}

/// The edges of triangles that no other triangle runs along the other way.
std::size_t open_edges(const Tessellation& made) {
    std::multiset<std::pair<unsigned, unsigned>> edges;
    for (std::size_t at = 0; at < made.indices.size(); ++at) {
        edges.emplace(made.indices[at], made.indices[at % 3 == 2 ? at - 2 : at + 1]);
    }
    return static_cast<std::size_t>(std::count_if(edges.begin(), edges.end(), [&](const auto& edge) {
        return edges.count(edge) != 1 || edges.count({edge.second, edge.first}) != 1;
    }));
}

unsigned segments_for(float factor, Partitioning partitioning) {
    const auto whole = static_cast<unsigned>(std::ceil(factor));
    return partitioning == Partitioning::integer          ? whole
           : partitioning == Partitioning::fractional_odd ? whole | 1U
                                                          : whole + whole % 2;
}

TEST(Tessellator, WholeFactorsGiveTheCountsOfARegularGrid) {
    for (std::size_t factor = 1; factor <= 64; ++factor) {
        const TessellationFactors factors = all_factors(static_cast<float>(factor));
        const Tessellation quad = tessellate({Domain::quads}, factors);
        EXPECT_EQ(quad.points.size(), (factor + 1) * (factor + 1));
        EXPECT_EQ(quad.indices.size() / 3, 2 * factor * factor);
        EXPECT_EQ(tessellate({Domain::triangles}, factors).indices.size() / 3, 3 * factor * factor / 2);
        EXPECT_EQ(tessellate({Domain::isolines}, factors).indices.size() / 2, factor * factor);
        EXPECT_EQ(tessellate({Domain::quads, Partitioning::integer, true}, factors).indices.size(),
                  quad.points.size());
    }
}

TEST(Tessellator, TrianglesCoverTheDomainOnceWithoutGaps) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> any_factor(0.5F, 20);
    for (unsigned round = 0; round < 600; ++round) {
        const bool is_quad = round % 2 == 0;
        const auto partitioning = static_cast<Partitioning>(round / 2 % 3);
        const bool is_clockwise = round / 6 % 2 == 0;
        TessellationFactors factors{{}, {any_factor(random), any_factor(random)}};
        std::size_t border = 0;
        for (unsigned edge = 0; edge < (is_quad ? 4U : 3U); ++edge) {
            factors.edges[edge] = any_factor(random);
            border += segments_for(factors.edges[edge], partitioning);
        }
        const Tessellation made = tessellate(
            {is_quad ? Domain::quads : Domain::triangles, partitioning, false, is_clockwise}, factors);
        std::int64_t area = 0;
        for (std::size_t first = 0; first < made.indices.size(); first += 3) {
            const std::int64_t own = doubled_domain_area(made, first) * (is_clockwise ? 1 : -1);
            ASSERT_GE(own, 0) << round;
            area += own;
        }
        ASSERT_EQ(area, domain_edge * domain_edge * (is_quad ? 2 : 1)) << round;
        ASSERT_EQ(open_edges(made), border) << round;
    }
}

TEST(Tessellator, AnEdgeIsSymmetricAndDependsOnlyOnItsOwnFactor) {
    for (unsigned round = 0; round < 3 * 160; ++round) {
        const auto partitioning = static_cast<Partitioning>(round % 3);
        const float factor = 1 + 0.129F * static_cast<float>(round);
        const std::vector<std::int64_t> edge =
            top_edge(Domain::quads, partitioning, {{3, factor, 7, 1}, {4, 5}});
        ASSERT_EQ(edge.size(), segments_for(factor, partitioning) + 1);
        ASSERT_EQ(edge, top_edge(Domain::triangles, partitioning, {{2, factor, 9}, {6}}));
        ASSERT_EQ(edge, top_edge(Domain::isolines, partitioning, {{2, factor}}));
        for (std::size_t point = 0; point < edge.size(); ++point) {
            ASSERT_EQ(edge[point], domain_edge - edge[edge.size() - 1 - point]);
        }
    }
}

/// Just above an even factor, the new points lie on old ones. Those are split from the outside in, and start
/// again at each power of two.
TEST(Tessellator, PointsSplitInTheOrderOfTheRulerFunction) {
    const std::map<float, std::size_t> split_points{{2, 1},  {4, 1},  {6, 3},  {8, 1},
                                                    {10, 3}, {12, 5}, {14, 7}, {16, 1}};
    for (const auto& [factor, point] : split_points) {
        const std::vector<std::int64_t> edge =
            top_edge(Domain::isolines, Partitioning::fractional_even, {{1, factor + 0.001F}});
        EXPECT_LT(edge[point + 1] - edge[point], 32) << factor;
        EXPECT_NEAR(static_cast<double>(edge[point]) / domain_edge, static_cast<double>(point) / factor,
                    0.001);
    }
}

TEST(Tessellator, FactorsAreClampedOrCullTheirPatch) {
    for (const float factor : {0.0F, -1.0F, NAN}) {
        EXPECT_TRUE(tessellate({Domain::quads}, {{1, 1, 1, factor}, {1, 1}}).indices.empty());
        EXPECT_TRUE(tessellate({Domain::isolines}, {{1, factor}}).indices.empty());
        EXPECT_EQ(tessellate({Domain::triangles}, {{1, 1, 1, factor}, {factor}}).indices.size(), 3U);
    }
    EXPECT_EQ(top_edge(Domain::quads, Partitioning::integer, all_factors(INFINITY)).size(), 65U);
    EXPECT_EQ(top_edge(Domain::quads, Partitioning::fractional_odd, all_factors(100)).size(), 64U);
    EXPECT_EQ(top_edge(Domain::quads, Partitioning::fractional_even, all_factors(0.1F)).size(), 3U);
}

} // namespace
} // namespace durango::test
