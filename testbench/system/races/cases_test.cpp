/// The scenarios of cases/: each race is found at every timing, and its twin with the fix is clean.
#include "race_fixture.hpp"

namespace durango::test {
namespace {

struct RaceCase {
    const char* name;
    const char* other_timing; // at which the race gives wrong data
    const char* finding;      // a regular expression
};

class RaceCases : public RaceFixture, public testing::WithParamInterface<RaceCase> {};

TEST_P(RaceCases, AreFoundAtEveryTimingAndTheirTwinsAreClean) {
    const auto [name, other_timing, finding] = GetParam();
    for (const std::string options : {"", other_timing, "--timing off", "--perturb --seed 3"}) {
        EXPECT_THAT(
            findings_in(results_of("'" + path_of_case(name) + "' " + options)),
            testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(testing::MatchesRegex(finding))))
            << options;
        expect_clean("'" + path_of_case(name + std::string("_fixed")) + "' " + options);
    }
}

constexpr const char* small_gap = "--set vars.gap=1ns";
constexpr const char* small_lead = "--set vars.lead=1";

INSTANTIATE_TEST_SUITE_P(
    All, RaceCases,
    testing::Values(RaceCase{"race_cpu_reads_early", small_gap, "read_after_write result wait"},
                    RaceCase{"race_dma_upload", small_gap, "read_after_write texture wait"},
                    RaceCase{"race_esram_alias", small_gap, "[a-z]+_after_[a-z]+ shadow wait"},
                    RaceCase{"race_esram_alias_in_order", "--seed 2", "aliased shadow move_resource"},
                    RaceCase{"race_lds_no_barrier", small_lead, "read_after_write LDS group_barrier"},
                    RaceCase{"race_no_barrier", small_lead, "read_after_write middle barrier"},
                    RaceCase{"race_war_two_queues", small_gap,
                             "(write_after_read|read_after_write) shared wait"}),
    [](const auto& test) { return test.param.name; });

class RaceReports : public RaceFixture {
protected:
    nlohmann::json results_of_case(const std::string& name) const {
        return results_of("'" + path_of_case(name) + "'");
    }
};

TEST_F(RaceReports, NameBothAccessesAndTheFix) {
    const nlohmann::json race = results_of_case("race_war_two_queues")["races"].at(0);
    EXPECT_EQ(race["kind"], "write_after_read");
    EXPECT_EQ(race["first"]["agent"], "graphics");
    EXPECT_EQ(race["first"]["step"], "reader");
    EXPECT_EQ(race["second"]["step"], "writer");
    EXPECT_EQ(race["second"]["place"], path_of_case("race_war_two_queues") + ":19");
    EXPECT_THAT(race["message"],
                testing::ContainsRegex("'signal' after .*:16, and a 'wait' for it before .*:19"));
}

TEST_F(RaceReports, NameBothResourcesThatShareMemory) {
    for (const char* name : {"race_esram_alias", "race_esram_alias_in_order"}) {
        EXPECT_THAT(results_of_case(name)["races"].at(0)["message"],
                    testing::AllOf(testing::HasSubstr("'shadow'"), testing::HasSubstr("'bloom'")));
    }
}

TEST_F(RaceReports, FindMemoryThatIsUnmappedOrUnwritten) {
    EXPECT_EQ(findings_in(results_of_case("draw_never_mapped")), Findings{"not_mapped lit map_first"});
    const nlohmann::json inherited = results_of_case("inherited_esram");
    EXPECT_EQ(findings_in(inherited), Findings{"never_written bloom write_first"});
    EXPECT_THAT(inherited["unneeded_flushes"], testing::IsEmpty());
}

TEST_F(RaceReports, GiveTheirFixToTheHazardsThatFollowFromThem) {
    for (const auto& [name, finding] : {std::pair{"advice_use_after_unmap", "not_mapped scratch unmap_later"},
                                        {"feedback_advice", "feedback color second_surface"},
                                        {"advice_early_flip", "read_after_write screen wait"}}) {
        const nlohmann::json results = results_of_case(name);
        ASSERT_EQ(findings_in(results), Findings{finding});
        EXPECT_EQ(results["hazards"].at(0)["fix"], results["races"][0]["fix"]) << name;
        EXPECT_THAT(results["unneeded_flushes"], testing::IsEmpty()) << name;
    }
    EXPECT_EQ(results_of_case("advice_early_flip")["races"][0]["second"]["agent"], "display");
}

TEST_F(RaceReports, FailARunOnlyOnRequest) {
    const std::string file = "'" + path_of_case("race_no_barrier") + "'";
    const Outcome plain = durango("run " + file + " --html report.html");
    EXPECT_EQ(plain.status, 0);
    EXPECT_THAT(plain.out, testing::HasSubstr("Race: read_after_write of 'middle'"));
    EXPECT_THAT(read("report.html"), testing::HasSubstr("nothing orders"));
    EXPECT_EQ(durango("run " + file + " --fail-on-races").status, 1);
    EXPECT_THAT(results_of(file + " --no-hazards")["races"], testing::IsEmpty());

    const auto status_with = [&](const std::string& races) {
        return shell("(cat " + file + "; echo 'expect: {races: " + races + "}') | durango run -").status;
    };
    EXPECT_EQ(status_with("[resource: middle]"), 0);
    EXPECT_EQ(status_with("[]"), 1);
    EXPECT_EQ(status_with("[resource: middle, resource: result]"), 1);
    EXPECT_EQ(status_with("[resource: LDS]"), 1);
    EXPECT_EQ(status_with("[resource: midle]"), 2);
}

} // namespace
} // namespace durango::test
