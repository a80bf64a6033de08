/// Counts and sizes that would divide by zero, wrap round or exhaust the host's memory.
#include "rig.hpp"

#include <durango/shader/expression.hpp>

namespace durango::test {
namespace {

template <class Block>
void expect_count_refused(unsigned Block::Config::*member, const std::string& name,
                          const std::vector<unsigned>& counts) {
    for (const unsigned count : counts) {
        typename Block::Config config;
        config.*member = count;
        EXPECT_THAT([&] { Block(sc_core::sc_gen_unique_name("block"), config); },
                    is_refused(name + " is " + std::to_string(count)));
    }
}

TEST(BadSize, InABlocksConfigIsRefused) {
    constexpr unsigned wrapped = UINT32_MAX;
    using Cp = CommandProcessor;
    expect_count_refused<Cp>(&Cp::Config::compute_units, "compute_units", {0, wrapped});
    expect_count_refused<Cp>(&Cp::Config::queues, "queues", {wrapped});
    expect_count_refused<Cp>(&Cp::Config::read_caches, "read_caches", {wrapped});
    expect_count_refused<Cp>(&Cp::Config::write_back_caches, "write_back_caches", {wrapped});
    expect_count_refused<Rasteriser>(&Rasteriser::Config::backends, "backends", {0, 3, 32});
    expect_count_refused<RenderBackend>(&RenderBackend::Config::backends, "backends", {0, 3, 32});
    expect_count_refused<RenderBackend>(&RenderBackend::Config::instance, "instance", {4});
    expect_count_refused<RenderBackend>(&RenderBackend::Config::channels, "channels", {0, wrapped});
    expect_count_refused<Gds>(&Gds::Config::clients, "clients", {wrapped});
    expect_count_refused<ShaderCache>(&ShaderCache::Config::clients, "clients", {wrapped});
    expect_count_refused<ShaderCache>(&ShaderCache::Config::slices, "slices", {0, wrapped});
    expect_count_refused<Tcr>(&Tcr::Config::slices, "slices", {0, wrapped});
    expect_count_refused<Tca>(&Tca::Config::slices, "slices", {wrapped});
    expect_count_refused<Tca>(&Tca::Config::clients, "clients", {wrapped});
    expect_count_refused<Tcc>(&Tcc::Config::slices, "slices", {0, wrapped});
    expect_count_refused<Tcc>(&Tcc::Config::inputs, "inputs", {wrapped});
}

TEST(BadSize, OfALayoutIsRefused) {
    EXPECT_THAT([] { Layout({UINT32_MAX, 8, 4}); }, is_refused("width"));
    EXPECT_THAT([] { Layout({8, UINT32_MAX, 4}); }, is_refused("height"));
    EXPECT_THAT([] { Layout({8, 8, UINT32_MAX}); }, is_refused("element"));
    EXPECT_THAT([] { Layout({8, 8, 4, most_samples + 1}); }, is_refused("planes"));
    for (const unsigned pipes : {0U, 3U, 32U}) {
        EXPECT_THAT(
            [&] {
                Surface({8, 8, &find_format("r8")}, pipes);
            },
            is_refused("expected 1, 2, 4, 8 or 16"));
    }
}

TEST(BadSize, OfGeneratedGeometryIsRefused) {
    const auto generating = [](double size, double overdraw, unsigned width) {
        return [=] {
            GeneratedGeometry({Geometry::Topology::triangles, std::nullopt, size, overdraw}, width, 64);
        };
    };
    for (const double bad : {0.0, -1.0, double{NAN}, double{INFINITY}}) {
        EXPECT_THAT(generating(bad, 1, 64), is_refused("more than zero"));
        EXPECT_THAT(generating(4, bad, 64), is_refused("more than zero"));
    }
    EXPECT_THAT(generating(4, 1, 0), is_refused("more than zero"));
    EXPECT_THAT(generating(1e-9, 1, 64), is_refused("too many primitives"));
    EXPECT_THAT(generating(4, 1e30, 64), is_refused("too many primitives"));
}

TEST(BadExpression, IsRefused) {
    using Terms = std::vector<Expression::Term>;
    using Operator = Expression::Operator;
    EXPECT_THAT([] { Expression(Terms{}); }, is_refused("no terms"));
    EXPECT_THAT(
        [] {
            Expression(Terms{{Operator::constant, 1}, {Operator::add}});
        },
        is_refused("lacks operands"));
}

} // namespace
} // namespace durango::test
