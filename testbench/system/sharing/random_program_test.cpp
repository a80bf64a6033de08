/// Random programs in which cores and GPU queues take turns, with the flushes that the table asks for.
#include <durango/core/random.hpp>
#include <support/program.hpp>

#include <numeric>

namespace durango::test {
namespace {

/// Writes the program, and runs it on a flat memory of words as it goes.
class SynchronisedProgram {
public:
    static constexpr unsigned words = 700;
    using Words = std::vector<std::uint32_t>;

    explicit SynchronisedProgram(std::uint64_t seed) : random_(seed) {
        for (unsigned resource = 0; resource < 3; ++resource) {
            types_.emplace_back(
                pick<const char*>({"cached_coherent", "cached_noncoherent", "write_combined"}));
            resources_ += "  r" + text(resource) + ": {size: " + text(words * 4) +
                          ", init: index, memory: " + types_.back() +
                          (random_.chance(0.3) ? ", flags: [not_graphics]}\n" : "}\n");
            Words& contents = memory_.emplace_back(words);
            std::iota(contents.begin(), contents.end(), 0);
        }
        for (unsigned turn = 0; turn < 10; ++turn) {
            const std::string agent = pick<const char*>({"cpu0", "cpu1", "cpu5", "graphics", "compute0"});
            steps_ = &streams_[agent];
            if (turn > 0) {
                add("wait: turn" + text(turn));
            }
            if (agent.rfind("cpu", 0) == 0) {
                cpu_turn();
            } else {
                gpu_turn();
            }
            add("signal: turn" + text(turn + 1));
        }
    }

    std::string scenario() const {
        std::string all = "resources:\n" + resources_ + "kernels:\n" + kernels_ + "streams:\n";
        for (const auto& [agent, steps] : streams_) {
            all.append("  ").append(agent).append(":\n").append(steps);
        }
        return all;
    }

    /// Half of the programs run on caches so small that lines are evicted all the time.
    std::string options() {
        return random_.chance(0.5) ? "--set gpu.compute_units=3 --set cpu.l2.size=128KiB"
                                   : "--set gpu.compute_units=2 --set cpu.l2.ways=2 --set cpu.l2.size=512 "
                                     "--set cpu.l1.ways=2 "
                                     "--set cpu.l1.size=256 --set gpu.tcc.slice_size=512 --set "
                                     "gpu.tcp.ways=4 --set gpu.tcp.size=512";
    }

    std::string bytes_of(unsigned resource) const {
        return {reinterpret_cast<const char*>(memory_[resource].data()), words * sizeof(std::uint32_t)};
    }

private:
    struct Move {
        unsigned from;
        unsigned to;
        unsigned from_word;
        unsigned to_word;
        unsigned count;
    };

    static std::string text(std::uint64_t number) { return std::to_string(number); }
    unsigned below(unsigned bound) { return static_cast<unsigned>(random_.below(bound)); }
    template <class Item>
    Item pick(const std::vector<Item>& items) {
        return items[random_.below(items.size())];
    }
    void add(const std::string& step) { *steps_ += "    - " + step + "\n"; }

    Move any_move() {
        const unsigned from = below(3);
        const unsigned count = 1 + below(random_.chance(0.5) ? 20 : 500);
        return {from, (from + 1 + below(2)) % 3, below(words - count), below(words - count), count};
    }

    /// Before, it drops what the GPU may have made stale. After, it leaves nothing dirty or combined.
    void flush_cpu() {
        for (unsigned resource = 0; resource < 3; ++resource) {
            if (types_[resource] == "cached_noncoherent") {
                add("flush_cpu_cache: {resource: r" + text(resource) + "}");
            }
        }
        add("write_barrier");
    }

    void cpu_turn() {
        flush_cpu();
        for (unsigned step = below(3); step < 3; ++step) {
            const Move move = any_move();
            const auto to = memory_[move.to].begin() + move.to_word;
            if (random_.chance(0.5)) {
                const unsigned value = below(4); // so that old and new bytes are often equal
                add("write: {resource: r" + text(move.to) + ", offset: " + text(move.to_word * 4) +
                    ", bytes: " + text(move.count * 4) + ", value: " + text(value) + "}");
                std::fill_n(to, move.count, value);
            } else {
                add("copy: {from: r" + text(move.from) + ", to: r" + text(move.to) +
                    ", from_offset: " + text(move.from_word * 4) + ", to_offset: " + text(move.to_word * 4) +
                    ", bytes: " + text(move.count * 4) + "}");
                std::copy_n(memory_[move.from].begin() + move.from_word, move.count, to);
            }
        }
        flush_cpu();
    }

    void gpu_turn() {
        for (unsigned resource = 0; resource < 3; ++resource) {
            add("flush_gpu_caches: {resource: r" + text(resource) + "}");
        }
        std::set<unsigned> written;
        for (unsigned step = below(2); step < 2; ++step) {
            const Move move = any_move();
            const bool adds = random_.chance(0.3);
            const std::string name = "k" + text(kernel_count_++);
            kernels_ += "  " + name + ": {code: [if: {condition: thread < " + text(move.count) +
                        ", then: [load: {from: r" + text(move.from) + ", offset: (thread + " +
                        text(move.from_word) + ") * 4, as: v}, " + (adds ? "atomic" : "store") + ": {to: r" +
                        text(move.to) + ", offset: (thread + " + text(move.to_word) +
                        ") * 4, value: v + 1}]}]}\n";
            add("dispatch: {kernel: " + name + ", groups: " + text(move.count / 64 + 1) + "}");
            add("barrier");
            for (unsigned word = 0; word < move.count; ++word) {
                std::uint32_t& target = memory_[move.to][move.to_word + word];
                target = (adds ? target : 0) + memory_[move.from][move.from_word + word] + 1;
            }
            written.insert(move.to);
        }
        for (const unsigned resource : written) {
            add("flush_gpu_caches: {resource: r" + text(resource) + "}");
        }
    }

    Random random_;
    std::vector<std::string> types_;
    std::vector<Words> memory_;
    std::string resources_;
    std::string kernels_;
    unsigned kernel_count_ = 0;
    std::map<std::string, std::string> streams_;
    std::string* steps_ = nullptr;
};

constexpr unsigned programs_per_batch = 100;

class RandomPrograms : public Program, public testing::WithParamInterface<unsigned> {};

TEST_P(RandomPrograms, HaveNoHazardAndMatchAFlatMemory) {
    for (unsigned seed = GetParam() * programs_per_batch;
         seed < (GetParam() + 1) * programs_per_batch && !HasFailure(); ++seed) {
        SynchronisedProgram program(seed);
        const std::string options = program.options();
        SCOPED_TRACE("seed " + std::to_string(seed) + ", " + options + "\n" + program.scenario());
        write("program.yaml", "version: 1\n" + program.scenario());
        const Outcome outcome =
            durango("run program.yaml --check --dump r0=0 --dump r1=1 --dump r2=2 " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
        for (unsigned resource = 0; resource < 3; ++resource) {
            EXPECT_TRUE(read(std::to_string(resource)) == program.bytes_of(resource)) << "r" << resource;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Sharing, RandomPrograms, testing::Range(0U, 10U));

} // namespace
} // namespace durango::test
