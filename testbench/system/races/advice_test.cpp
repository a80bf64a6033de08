/// Does what a finding says, and expects a clean run with right data.
#include "race_fixture.hpp"

#include <fstream>
#include <numeric>
#include <regex>

namespace durango::test {
namespace {

using testing::HasSubstr;

/// A scenario with one step on each line.
class Lines {
public:
    explicit Lines(const std::string& text) {
        std::istringstream stream(text);
        for (std::string line; std::getline(stream, line);) {
            lines_.push_back(line + "\n");
        }
    }

    void put_before(const nlohmann::json& party, const std::string& step) {
        at(party).insert(0, line_of(step));
    }
    void put_after(const nlohmann::json& party, const std::string& step) { at(party) += line_of(step); }
    std::string take(const nlohmann::json& party) { return std::exchange(at(party), ""); }
    std::string& at(const nlohmann::json& party) {
        const std::string place = party.at("place");
        return lines_.at(std::stoul(place.substr(place.rfind(':') + 1)) - 1);
    }

    std::string text() const { return std::accumulate(lines_.begin(), lines_.end(), std::string()); }

private:
    static std::string line_of(const std::string& step) { return "    - " + step + "\n"; }

    std::vector<std::string> lines_;
};

/// The first step in quotes after "Fix:".
std::string step_proposed_by(const nlohmann::json& finding) {
    const std::string message = finding.at("message");
    std::smatch match;
    EXPECT_TRUE(std::regex_search(message, match, std::regex("Fix:[^']*'([^']*)'"))) << message;
    return match[1];
}

std::string with_fix(const std::string& text, const nlohmann::json& race) {
    Lines lines(text);
    const nlohmann::json& first = race["first"];
    const nlohmann::json& second = race["second"];
    if (race["fix"] == "wait") {
        if (!race["flush"].is_null()) {
            lines.put_after(first, step_proposed_by(race));
        }
        lines.put_after(first, "signal: fixed");
        lines.put_before(second, "wait: fixed");
    } else if (race["fix"] == "unmap_later") {
        lines.at(second) += lines.take(first);
    } else if (race["fix"] == "move_resource") {
        lines.at(first).insert(0, lines.take(second) + "    - barrier\n");
    } else if (race["kind"] == "unflushed_write") {
        lines.put_after(first, step_proposed_by(race));
    } else {
        lines.put_before(second, step_proposed_by(race));
    }
    return lines.text();
}

class Advice : public RaceFixture {
protected:
    static std::string text_of_case(const std::string& name) {
        std::string text;
        std::getline(std::ifstream(path_of_case(name)), text, '\0');
        return text;
    }

    /// `data` starts as ones. `copy` puts it into `result`, and `fill` sets it to twos.
    static std::string sharing(const std::string& memory, unsigned result, const std::string& streams) {
        return "version: 1\nresources:\n  data: {size: 256, init: 1, memory: " + memory +
               "}\n  result: {size: 256, expect: " + std::to_string(result) + R"(}
kernels:
  copy: {code: [load: {from: data, offset: thread * 4, as: word}, store: {to: result, offset: thread * 4, value: word}]}
  look: {code: [load: {from: data, offset: lane * 4}, wait: loads]}
  fill: {code: [alu: 100, store: {to: data, offset: thread * 4, value: 2}]}
streams:)" + streams +
               "\n";
    }

    /// The first race must be this one, and its fix must be enough.
    void follow(const std::string& text, const std::string& finding) const {
        write("test.yaml", text);
        const nlohmann::json results = results_of("test.yaml");
        ASSERT_EQ(findings_in(results), Findings{finding});
        expect_fixed(with_fix(text, results["races"][0]));
    }

    /// For a fix that takes more than to add or move steps.
    void follow(const std::string& text, const std::string& finding, const std::string& wrong,
                const std::string& right) const {
        write("test.yaml", text);
        ASSERT_EQ(findings_in(results_of("test.yaml")), Findings{finding});
        expect_fixed(std::regex_replace(text, std::regex(wrong), right));
    }

    /// The step that the hazard proposes takes the place of the text's `delay`.
    void follow_hazard(const std::string& text, const std::string& kind, const std::string& fix) const {
        write("test.yaml", text);
        const nlohmann::json hazard = results_of("test.yaml")["hazards"].at(0);
        EXPECT_EQ(hazard["kind"], kind);
        EXPECT_EQ(hazard["fix"], fix);
        expect_fixed(std::regex_replace(text, std::regex("delay: 1 ns"), step_proposed_by(hazard)));
    }

    void expect_fixed(const std::string& text) const {
        SCOPED_TRACE(text);
        write("test.yaml", text);
        expect_clean("test.yaml");
        expect_clean("test.yaml --perturb");
    }
};

TEST_F(Advice, OrdersQueuesEnginesAndCores) {
    follow(text_of_case("race_no_barrier"), "read_after_write middle barrier");
    follow(text_of_case("race_war_two_queues"), "write_after_read shared wait");
    follow(text_of_case("race_dma_upload"), "read_after_write texture wait");
    follow(text_of_case("race_cpu_reads_early"), "read_after_write result wait");
    follow(text_of_case("advice_early_flip"), "read_after_write screen wait");
    follow(sharing("write_combined", 1, R"(
  compute0:
    - dispatch: {kernel: copy, groups: 1}
  dma1:
    - delay: 20 us
    - fill: {resource: result, value: 1})"),
           "write_after_write result wait");
}

TEST_F(Advice, FlushesATargetThatTheNextDrawSamples) {
    follow(R"(version: 1
resources:
  first: {width: 16, height: 16}
  second: {width: 16, height: 16, compression: false, expect: {color: [1, 0, 0, 1]}}
kernels:
  copy: {code: [load: {from: first, as: texel}, export: {color: texel}]}
streams:
  graphics:
    - draw: {target: first, color: [1, 0, 0, 1]}
    - draw: {target: second, pixel_kernel: copy})",
           "read_after_write first flush_gpu_caches");
}

TEST_F(Advice, FlushesWhatAnotherAgentCannotSee) {
    const std::string cpu_first = R"(
  cpu0:
    - write: {resource: data, bytes: 8, value: 1}
    - signal: go
  compute0:
    - wait: go
    - dispatch: {kernel: copy, groups: 1})";
    follow(sharing("cached_noncoherent", 1, cpu_first), "unflushed_write data flush_cpu_cache");
    follow(sharing("write_combined", 1, cpu_first), "unflushed_write data write_barrier");
    follow(sharing("write_combined", 2, R"(
  compute0:
    - dispatch: {kernel: fill, groups: 1}
    - signal: go
    - flush_gpu_caches
  dma1:
    - wait: go
    - delay: 50 us
    - copy: {from: data, to: result})"),
           "unflushed_write data flush_gpu_caches");
}

TEST_F(Advice, DropsAStaleCopy) {
    follow(sharing("write_combined", 2, R"(
  compute0:
    - dispatch: {kernel: look, groups: 1}
    - signal: looked
    - wait: filled
    - dispatch: {kernel: copy, groups: 1}
  dma1:
    - wait: looked
    - fill: {resource: data, value: 2}
    - signal: filled)"),
           "stale_copy data flush_gpu_caches");
}

TEST_F(Advice, KeepsAResourceMappedAndApart) {
    const auto with_result = [](const std::string& text, const std::string& word) {
        return std::regex_replace(text, std::regex("result: \\{size: 4 KiB"), "$&, expect: " + word);
    };
    follow(text_of_case("draw_never_mapped"), "not_mapped lit map_first");
    follow(with_result(text_of_case("advice_use_after_unmap"), "2"), "not_mapped scratch unmap_later");
    follow(text_of_case("race_esram_alias_in_order"), "aliased shadow move_resource");
    follow(with_result(text_of_case("inherited_esram"), "0"), "never_written bloom write_first",
           "(streams:[^]*map_esram: \\{resource: bloom\\})",
           "  clear: {code: [store: {to: bloom, offset: thread * 4, value: 0}]}\n"
           "$1\n    - dispatch: {kernel: clear, groups: 16}\n    - barrier");
}

TEST_F(Advice, ChangesAKernelOrADraw) {
    follow(text_of_case("race_lds_no_barrier"), "read_after_write LDS group_barrier", "- alu: \\$\\{lead\\}",
           "- barrier");
    follow(text_of_case("feedback_advice"), "feedback color second_surface", "(kernels:[^]*target:) color",
           "  blurred: {width: 128, height: 128}\n$1 blurred");
    follow(R"(version: 1
resources: {sum: {size: 4, expect: 8}}
kernels: {count: {code: [load: {from: sum, offset: 0, as: old}, store: {to: sum, offset: 0, value: old + 1}]}}
streams: {compute0: [dispatch: {kernel: count, groups: 8, threads: 1}]})",
           "write_after_read sum split_work", "load.*\\}\\]\\}\\}", "atomic: {to: sum, offset: 0}]}}");
}

TEST_F(Advice, CuresEachKindOfHazard) {
    const std::string cpu_first = R"(
  cpu0: [write: {resource: data, value: 2, bytes: 252}, write: {resource: data, offset: 252, value: 2}, delay: 1 ns, signal: go]
  compute0: [wait: go, dispatch: {kernel: copy, groups: 1}])";
    follow_hazard(sharing("cached_noncoherent", 2, cpu_first), "stale_read", "flush_cpu_cache");
    follow_hazard(sharing("write_combined", 1, R"(
  cpu0: [write: {resource: data, bytes: 8, value: 1}, delay: 1 ns, signal: go]
  compute0: [wait: go, dispatch: {kernel: copy, groups: 1}])"),
                  "stale_read", "write_barrier");
    follow_hazard(sharing("write_combined", 2, R"(
  compute0: [dispatch: {kernel: fill, groups: 1}, delay: 1 ns, signal: go]
  dma1: [wait: go, copy: {from: data, to: result}])"),
                  "stale_read", "flush_gpu_caches");
    follow_hazard(sharing("write_combined", 2, R"(
  compute0: [dispatch: {kernel: look, groups: 24}, signal: looked, wait: go, delay: 1 ns, dispatch: {kernel: copy, groups: 1}]
  compute1: [wait: looked, dispatch: {kernel: fill, groups: 1}, signal: go])"),
                  "stale_read", "barrier");
    follow_hazard(sharing("write_combined", 3, R"(
  compute0: [dispatch: {kernel: fill, groups: 1}, delay: 1 ns, signal: go, wait: done, flush_gpu_caches, dispatch: {kernel: copy, groups: 1}]
  dma1: [wait: go, fill: {resource: data, value: 3}, signal: done])"),
                  "lost_update", "flush_gpu_caches");

    const std::string overwrite = sharing("cached_coherent", 1, R"(
  compute0:
    - dispatch: {kernel: copy, groups: 1}
  cpu0:
    - delay: 1 us
    - write: {resource: data, value: 2})");
    write("test.yaml", overwrite);
    EXPECT_EQ(results_of("test.yaml")["hazards"].at(0)["kind"], "overwrite_in_use");
    follow(overwrite, "write_after_read data wait");

    const std::string refused = sharing("write_combined, flags: [gpu_readonly]", 2, R"(
  compute0: [dispatch: {kernel: fill, groups: 1}, barrier, dispatch: {kernel: copy, groups: 1}])");
    write("test.yaml", refused);
    EXPECT_THAT(results_of("test.yaml")["hazards"].at(0)["message"], HasSubstr("that is not gpu_readonly"));
    expect_fixed(std::regex_replace(refused, std::regex(", flags: \\[gpu_readonly\\]"), ""));
}

/// In each, the caches happen not to hold what the flush is for, or the audit of this run cannot see its use.
TEST_F(Advice, NeverCallsAFlushNeedlessThatAnotherTimingWouldNeed) {
    for (const char* scenario : {R"(
resources: {data: {size: 256}, copy: {size: 256}, other: {size: 2 MiB}}
kernels:
  fill: {code: [store: {to: data, offset: thread * 4, value: 2}]}
  evict: {code: [load: {from: other, offset: thread * 64}]}
streams:
  compute0: [dispatch: {kernel: fill, groups: 1}, barrier, dispatch: {kernel: evict, groups: 512},
             flush_gpu_caches: {resource: data}, signal: go]
  dma1: [wait: go, copy: {from: data, to: copy}])",
                                 R"(
resources: {flag: {size: 4}}
kernels: {raise: {code: [store: {to: flag, offset: 0, value: 1}]}}
streams:
  compute0: [dispatch: {kernel: raise, groups: 1}, flush_gpu_caches]
  compute1: [wait_fence: {resource: flag, value: 1}])",
                                 R"(
resources: {target: {width: 32, height: 32}}
streams: {graphics: [clear: {target: target}, flush_gpu_caches: {resource: target}]})"}) {
        write("test.yaml", std::string("version: 1") + scenario);
        const nlohmann::json results = results_of("test.yaml");
        EXPECT_THAT(results["unneeded_flushes"], testing::IsEmpty()) << scenario;
        EXPECT_THAT(results["races"], testing::IsEmpty()) << scenario;
    }
}

TEST_F(Advice, NamesTheLineOfANeedlessFlush) {
    const std::string text = sharing("write_combined", 2, R"(
  compute0:
    - dispatch: {kernel: fill, groups: 1}
    - flush_gpu_caches
    - dispatch: {kernel: copy, groups: 1})");
    write("test.yaml", text);
    const nlohmann::json flush = results_of("test.yaml")["unneeded_flushes"].at(0);
    EXPECT_EQ(flush["place"], "test.yaml:12");
    Lines lines(text);
    lines.at(flush) = "    - barrier\n";
    expect_fixed(lines.text());
}

} // namespace
} // namespace durango::test
