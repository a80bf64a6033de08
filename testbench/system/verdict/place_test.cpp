/// `durango place` with an ESRAM that is too small, and the check of `--dry-run` for one.

#include "support/program.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace durango::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Place : public Program {
protected:
    nlohmann::json place(const std::string& scenario, const std::string& options = "") const {
        write("given.yaml", scenario);
        const Outcome outcome = durango("place given.yaml --jobs 1 --out placed.yaml --json - " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return nlohmann::json::parse(outcome.out);
    }
};

/// Three passes, each of which reads what the one before wrote. Two of their buffers fit at a time.
const std::string chain = R"(# Three passes.
version: 1
platform:
  set: {esram.size: 512 KiB, gpu.tcc.slice_size: 8 KiB} # small
resources:
  first: &buffer {size: 256 KiB}   # an anchor
  second:
    <<: *buffer
    memory: esram # mine
  third: *buffer
  result:
    size: 256 KiB
    expect: index / 4 * 4 + 3
kernels:
  a: {code: [store: {to: first, offset: thread * 16, size: 16, value: thread * 4}]}
  b: {code: [load: {from: first, offset: thread * 16, size: 16, as: v}, store: {to: second, offset: thread * 16, size: 16, value: v.x + 1}]}
  c: {code: [load: {from: second, offset: thread * 16, size: 16, as: v}, store: {to: third, offset: thread * 16, size: 16, value: v.x + 1}]}
  d: {code: [load: {from: third, offset: thread * 16, size: 16, as: v}, store: {to: result, offset: thread * 16, size: 16, value: v.x + 1}]}
streams:
  graphics:
    # the passes
    - dispatch: {name: a, kernel: a, groups: 256} # first
    - flush_gpu_caches
    - dispatch:
        name: b
        kernel: b
        groups: 256
    - flush_gpu_caches:
    - dispatch: {name: c, kernel: c, groups: 256}
    - barrier
    - dispatch: {name: d, kernel: d, groups: 256}
    - flush_gpu_caches
# The end.)";

TEST_F(Place, StartsFromAnOverfullEsram) {
    const nlohmann::json found = place(R"(version: 1
resources:
  hot: {size: 20 MiB, memory: esram}
  cold: {size: 20 MiB, memory: esram}
streams:
  gen0:
    - traffic: {resource: hot, bytes: 2 MiB}
    - traffic: {resource: cold, bytes: 256 KiB})");
    EXPECT_TRUE(found["candidates"]["The scenario's own pages"].is_null());
    EXPECT_GE(found["pages"]["hot"], 2048 / 64);
    EXPECT_LT(found["best"], found["baseline"]);
    EXPECT_EQ(report("run placed.yaml")["dram.read_bytes"], 0);
}

TEST_F(Place, AddsStepsThatShareEsramAndKeepsTheComments) {
    for (const std::string& text : {chain, "\xEF\xBB\xBF" + boost::replace_all_copy(chain, "\n", "\r\n")}) {
        const nlohmann::json found = place(text);
        EXPECT_EQ(found["pages"], R"({"first": 4, "second": 4, "third": 4, "result": 4})"_json);
        EXPECT_EQ(found["mapped"]["second"], R"({"from": "b", "to": "c"})"_json);
        EXPECT_LT(found["best"], found["candidates"]["Busiest pages, no added steps"]);
        EXPECT_LT(found["effects"][0]["after"]["dram_bytes"], 16 * 1024); // only packets and code
        for (const char* part : {"# Three passes.", "# small", "# an anchor", "# mine", "# the passes",
                                 "# first", "# The end.", "    - unmap_esram: {resource: first}"}) {
            EXPECT_THAT(read("placed.yaml"), HasSubstr(part));
        }
        const Report placed = report("run placed.yaml"); // which checks the result
        EXPECT_EQ(placed["time_ns"], found["best"]);
        EXPECT_EQ(placed["mcd.unmapped_writes"], 0);
    }
}

TEST_F(Place, MapsInsideARepeatAndInFlowLists) {
    const std::string frames =
        chain.substr(0, chain.find("streams:")) + R"(streams: {graphics: [repeat: {count: 2, steps: [
  dispatch: {kernel: a, groups: 256}, barrier, dispatch: {kernel: b, groups: 256}, barrier, # half
  dispatch: {kernel: c, groups: 256}, barrier, dispatch: {kernel: d, groups: 256}, flush_gpu_caches]}]})";
    const nlohmann::json found = place(frames, "--set esram.size=768KiB");
    EXPECT_EQ(found["pages"].size(), 4);
    EXPECT_THAT(read("placed.yaml"), HasSubstr("steps: [\n  map_esram: {resource: first}, dispatch"));
    EXPECT_EQ(report("run placed.yaml")["mcd.unmapped_writes"], 0);
}

TEST_F(Place, AddsNoStepsThatWouldChangeAnOutput) {
    // Half of `third` is never written, so `result` needs the zeros that it starts with.
    std::string partial =
        boost::replace_first_copy(chain, "kernel: c, groups: 256", "kernel: c, groups: 128");
    boost::replace_first(partial, "    expect: index / 4 * 4 + 3\n", "");
    place(partial);
    EXPECT_THAT(durango("place given.yaml --jobs 1 --out placed.yaml").out, HasSubstr("changes result"));
    durango("run given.yaml --dump result=given.bin");
    durango("run placed.yaml --dump result=placed.bin");
    EXPECT_TRUE(read("given.bin") == read("placed.bin"));
}

TEST_F(Place, AddsNoStepsWhenAllFits) {
    place(chain, "--set esram.size=1MiB");
    EXPECT_THAT(read("placed.yaml"), Not(HasSubstr("map_esram")));
}

const std::string two_transients = R"(resources:
  shadow: {size: 20 MiB, memory: esram, transient: true}
  lit: {size: 20 MiB, memory: esram, transient: true}
streams:
)";

TEST_F(Place, ADryRunRefusesWhatOneStreamCannotMap) {
    const std::string both = "  graphics: [map_esram: {resource: shadow}, map_esram: {resource: lit}]";
    EXPECT_THAT(refusal(two_transients + both, "--dry-run"),
                testing::AllOf(HasSubstr("'lit' needs 20 MiB"), HasSubstr("'shadow' holds 20 MiB")));
}

TEST_F(Place, WhatDependsOnAnotherStreamIsLeftToTheRun) {
    const std::string first =
        "  graphics: [map_esram: {resource: shadow}, delay: 10 us, map_esram: {resource: lit}]\n";
    run(two_transients + first + "  compute0: [delay: 5 us, unmap_esram: {resource: shadow}]");
    EXPECT_THAT(
        refusal(two_transients + first + "  compute0: [delay: 20 us, unmap_esram: {resource: shadow}]"),
        testing::AllOf(HasSubstr("'lit'"), HasSubstr("beside 'shadow'")));
}

} // namespace
} // namespace durango::test
