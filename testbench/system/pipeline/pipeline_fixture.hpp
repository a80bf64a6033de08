/// Draws with the functions `vertex_main` and `pixel_main` of some HLSL, as the kernels `v` and `p`.
#pragma once

#include <support/program.hpp>

#include <cstring>

namespace durango::test {

class PipelineProgram : public Program {
protected:
    /// The keys of a draw that name both kernels.
    static constexpr const char* stages = "vertex_kernel: v, pixel_kernel: p";
    /// For `SV_VertexID`s 0 to 2, a triangle that covers the viewport.
    static constexpr const char* covering_triangle =
        "float2 corner(uint id) { return float2(id == 1 ? 3 : -1, id == 2 ? 3 : -1); }\n";

    std::string scenario_of(const std::string& hlsl, const std::string& resources,
                            const std::string& steps) const {
        write("test.hlsl", covering_triangle + hlsl);
        return "resources: {" + resources +
               "}\nkernels: {v: {source: test.hlsl, entry: vertex_main}, p: {source: test.hlsl, entry: "
               "pixel_main}}\n"
               "streams:\n  graphics: [" +
               steps + ", flush_gpu_caches]\n";
    }

    /// The content of the resource `out`, which must be the same with and without timing.
    template <class Value>
    std::vector<Value> result_of(const std::string& scenario) const {
        run(scenario, "--timing off --dump out=untimed.bin");
        run(scenario, "--dump out=out.bin");
        const std::string bytes = read("out.bin");
        EXPECT_TRUE(bytes == read("untimed.bin"));
        std::vector<Value> values(bytes.size() / sizeof(Value));
        std::memcpy(values.data(), bytes.data(), values.size() * sizeof(Value));
        return values;
    }
};

} // namespace durango::test
