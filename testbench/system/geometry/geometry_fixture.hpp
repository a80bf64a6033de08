/// Checks the stages before the rasteriser by what they stream out.
#pragma once

#include <support/program.hpp>

#include <cstring>

namespace durango::test {

using Numbers = std::vector<float>;

class GeometryStages : public Program {
protected:
    /// The least of everything that these stages wait for.
    static constexpr const char* smallest_machine =
        "--set gpu.raster.vertex_waves=1 --set gpu.raster.tessellation_ring=128KiB --set "
        "gpu.raster.factor_ring=2KiB "
        "--set gpu.raster.esgs_ring=128KiB --set gpu.raster.gsvs_ring=256KiB --set gpu.raster.l2_requests=1 "
        "--set gpu.raster.parameter_cache=1KiB --set gpu.compute_units=1 --set gpu.cu.waves_per_simd=1";

    /// Expects that the resource `out` starts with these numbers and goes on with zeros: on the console, on
    /// the smallest machine, and without timing. Returns the first report.
    Report expect_streamed(const std::string& scenario, const Numbers& expected) const {
        std::vector<Report> reports;
        for (const std::string options : {"", smallest_machine, "--timing off"}) {
            reports.push_back(run(scenario, options + " --dump out=out.bin"));
            const std::string bytes = read("out.bin");
            Numbers found(bytes.size() / sizeof(float));
            std::memcpy(found.data(), bytes.data(), bytes.size());
            Numbers padded = expected;
            padded.resize(std::max(found.size(), expected.size()));
            EXPECT_THAT(found, testing::ContainerEq(padded)) << options;
        }
        return reports.front();
    }

    static void append(Numbers& all, std::initializer_list<unsigned> numbers) {
        for (const unsigned number : numbers) {
            all.push_back(static_cast<float>(number));
        }
    }
};

} // namespace durango::test
