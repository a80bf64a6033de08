#include <support/program.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;

class ShaderTiming : public Program {
protected:
    /// Runs the kernel twice on one CU; the step `warm` finds its code and data in the caches.
    /// A lone wave may have enough loads in flight to cover the latency of the L1.
    Report twice(const std::string& kernel, const std::string& grid = "groups: 1") const {
        return run("resources: {data: {size: 8 KiB}}\nkernels: {k: " + kernel +
                       "}\nstreams: {graphics: [dispatch: {kernel: k, " + grid +
                       "}, dispatch: {name: warm, isolate: true, kernel: k, " + grid + "}]}",
                   "--set gpu.compute_units=1 --set gpu.cu.accesses_per_wave=32");
    }

    double clocks(const std::string& code, const std::string& grid = "groups: 1") const {
        return twice("{lds: 8 KiB, code: [" + code + "]}", grid).of("warm", "pix.GRBM_PERF_SEL_GUI_ACTIVE");
    }
};

TEST_F(ShaderTiming, AnInstructionTakesFourClocksAtFullRate) {
    const double start = clocks("");
    EXPECT_NEAR(clocks("alu: 100") - start, 400, 4);
    EXPECT_NEAR(clocks("alu: {count: 100, rate: transcendental}") - start, 1600, 4);
    EXPECT_NEAR(clocks("alu: {count: 100, rate: add64}") - start, 3200, 4);
    EXPECT_NEAR(clocks("alu: {count: 100, rate: multiply64}") - start, 6400, 4);
}

TEST_F(ShaderTiming, FourSimdsWorkSideBySide) {
    EXPECT_THAT(clocks("alu: 1000", "groups: 4"), within(0.01, 4000));
    EXPECT_THAT(clocks("alu: 1000", "groups: 5"), within(0.01, 8000));
}

TEST_F(ShaderTiming, DifferentTypesFromDifferentWavesIssueTogether) {
    EXPECT_THAT(clocks("if: {condition: group < 4, then: [alu: 1000], else: [scalar: 1000]}", "groups: 8"),
                within(0.02, 4000));
}

TEST_F(ShaderTiming, ASideThatNoLaneTakesCostsByItsMode) {
    const auto cost = [&](const std::string& condition, const std::string& mode) {
        return clocks("if: {condition: " + condition +
                      ", then: [alu: 1000], else: [alu: 1000], mode: " + mode + "}");
    };
    EXPECT_THAT(cost("lane < 64", "jump"), within(0.02, 4000));
    EXPECT_THAT(cost("lane < 32", "jump"), within(0.02, 8000));
    EXPECT_THAT(cost("lane < 64", "predicated"), within(0.02, 8000));
    EXPECT_THAT(cost("lane < 64", "skip"), within(0.02, 5000));
}

TEST_F(ShaderTiming, OnlyARolledLoopPaysForBranches) {
    EXPECT_EQ(twice("{code: [loop: {count: 50, code: [alu: 1]}]}").of("warm", "shader.instructions.branch"),
              0);
    EXPECT_EQ(twice("{code: [loop: {count: 50, unroll: false, code: [alu: 1]}]}")
                  .of("warm", "shader.instructions.branch"),
              50);
}

TEST_F(ShaderTiming, LanesTakeTurnsAtAnLdsBank) {
    const auto conflicts = [&](const std::string& offset) {
        return twice("{lds: 8 KiB, code: [lds: {op: load, offset: " + offset + "}]}")
            .of("warm", "lds.stall_cycles.bank_conflict");
    };
    EXPECT_EQ(conflicts("lane * 4"), 0);
    EXPECT_EQ(conflicts("0"), 0);
    EXPECT_EQ(conflicts("lane * 8"), 2);
    EXPECT_EQ(conflicts("lane * 128"), 62);
}

TEST_F(ShaderTiming, CoalescedHitsAreFourTimesAsFast) {
    const auto loads = [&](const std::string& offset) {
        return clocks("loop: {count: 500, code: [load: {from: data, offset: " + offset + "}]}", "groups: 8");
    };
    EXPECT_THAT(loads("lane * 4"), within(0.05, 8 * 500 * 4));
    EXPECT_THAT(loads("lane * 8"), within(0.05, 8 * 500 * 16));
}

TEST_F(ShaderTiming, TheReportNamesWhatLimitsOccupancy) {
    const auto expect_limit = [&](const std::string& needs, const std::string& limiter, double waves) {
        const Report result = twice("{" + needs + ", code: [alu: 1]}");
        EXPECT_EQ(result.of("warm", "shader.limited_by." + limiter), 1) << needs;
        EXPECT_EQ(result.of("warm", "shader.occupancy"), waves) << needs;
    };
    expect_limit("vgprs: 24", "wave_slots", 10);
    expect_limit("vgprs: 65", "vgprs", 3);
    expect_limit("sgprs: 104", "sgprs", 4);
    expect_limit("lds: 8 KiB", "lds", 2);
}

TEST_F(ShaderTiming, ASpilledRegisterTravelsThroughTheTextureUnit) {
    const Report result = twice("{code: [spill: 3, alu: 1, reload: 3]}", "groups: 2");
    EXPECT_EQ(result.of("warm", "shader.write_bytes"), 2 * 3 * 256);
    EXPECT_EQ(result.of("warm", "shader.read_bytes"), 2 * 3 * 256);
}

TEST_F(ShaderTiming, TheDiagnosisTellsConflictsFromMemory) {
    const Report result = report("run " + shipped("shaders/aos_soa.yaml"));
    const std::string aos = result.json["steps"]["aos"]["diagnosis"];
    const std::string soa = result.json["steps"]["soa"]["diagnosis"];
    EXPECT_EQ(result.bottleneck("aos"), "tcp read_conflict");
    EXPECT_THAT(aos, testing::AllOf(HasSubstr("conflict inside the TCP"), HasSubstr("No load coalesced")));
    EXPECT_EQ(result.bottleneck("soa"), "dram data_bus");
    EXPECT_THAT(soa, HasSubstr("DRAM"));
}

TEST_F(ShaderTiming, AKernelThatCannotRunIsRefusedWithItsLine) {
    const auto refused = [&](const std::string& kernel,
                             const std::string& step = "dispatch: {kernel: k, groups: 1, threads: 1024}") {
        return refusal("resources: {data: {size: 64}}\nkernels: {k: " + kernel + "}\nstreams: {graphics: [" +
                       step + "]}");
    };
    EXPECT_THAT(refused("{vgprs: 128, code: []}"), HasSubstr(":4: a group of 16 waves does not fit"));
    EXPECT_THAT(refused("{sgprs: 105, code: []}"), HasSubstr("at most 104"));
    EXPECT_THAT(refused("{code: [lod: {from: data}]}"),
                HasSubstr(":3: unknown key 'lod'; did you mean 'load'"));
    EXPECT_THAT(refused("{code: [load: {from: data, size: 3}]}"), HasSubstr("1, 2, 4, 8, 12 or 16"));
    EXPECT_THAT(refused("{code: [load: {from: data, offset: min(lane, 4)}]}"), HasSubstr("quotes"));
    EXPECT_THAT(refused("{code: [load: {from: data, as: lane}]}"), HasSubstr("built in"));
    EXPECT_THAT(refused("{code: [lds: {op: load}]}"), HasSubstr("has no LDS"));
    EXPECT_THAT(refused("{code: [loop: {count: 99999, code: [loop: {count: 99999, code: []}]}]}"),
                HasSubstr("unroll: false"));
    EXPECT_THAT(refused("{code: []}", "traffic: {resource: data}"), HasSubstr("graphics has no such step"));
}

} // namespace
} // namespace durango::test
