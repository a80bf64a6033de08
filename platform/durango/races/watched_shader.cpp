#include <durango/races/watched_shader.hpp>

#include <durango/core/pool.hpp>
#include <durango/races/race_detector.hpp>
#include <durango/races/watched_copy.hpp>
#include <durango/races/watched_wave.hpp>

namespace durango::detail {
namespace {

class WatchedShader final : public CopyableShader {
public:
    WatchedShader(std::shared_ptr<Shader> shader, const CodePlace& code, std::optional<isa::Stage> stage,
                  Footprint& footprint)
        : shader_(std::move(shader)), code_(code), stage_(stage), footprint_(footprint) {}

    const Needs& needs() const override { return shader_->needs(); }
    const Needs& needs_of_wave(unsigned wave) const override { return shader_->needs_of_wave(wave); }

    WaveProgram& start(const WaveIdentity& identity) override {
        if (!accesses_) {
            accesses_ = std::make_unique<ShaderAccesses>(footprint_);
        }
        // The two waves of a hull group belong to two shaders, and share only the driver's memory.
        const unsigned waves = identity.io == nullptr ? identity.grid.waves_per_group() : 1;
        if (waves == 1 || identity.wave == 0) {
            newest_group_ = &groups_.take();
            newest_group_->start(waves, waves > 1 ? needs().lds : Bytes{});
        }
        Wave& wave = waves_.take();
        wave.shader = this;
        wave.group = newest_group_;
        wave.log = &newest_group_->wave(waves > 1 ? identity.wave : 0);
        wave.watch(shader_->start(identity), code_,
                   waves > 1 && needs().lds > Bytes{} ? &wave.log->lds : nullptr);
        wave.covered = identity.io != nullptr && stage_.value_or(isa::Stage::pixel) == isa::Stage::pixel
                           ? identity.io->covered()
                           : ~LaneMask{0};
        return wave;
    }

    void finish(WaveProgram& program) override {
        auto& wave = static_cast<Wave&>(program);
        shader_->finish(wave.program());
        if (wave.group->on_end(footprint_)) {
            groups_.give(*wave.group);
        }
        waves_.give(wave);
    }

    std::unique_ptr<ShaderCopy> copy() override {
        auto* const copyable = dynamic_cast<CopyableShader*>(shader_.get());
        std::unique_ptr<ShaderCopy> copy = copyable != nullptr && accesses_ ? copyable->copy() : nullptr;
        return copy != nullptr ? watch_copy(std::move(copy), code_, footprint_, *accesses_) : nullptr;
    }

private:
    struct Wave final : WatchedWave {
        void on_access(const LaneAccess& access, Instruction::Kind unit, const CodePlace& place) override {
            if (access.kind == LaneAccess::Kind::barrier) {
                shader->arrive_at_gds_barrier(access.waves);
            } else if (unit == Instruction::Kind::gds) {
                shader->accesses_->add_in_gds(access, place, log->memory);
            } else {
                shader->accesses_->add(access, place, covered, log->memory);
            }
        }

        void on_barrier() override { group->on_barrier(shader->footprint_); }

        WatchedShader* shader = nullptr;
        GroupLog* group = nullptr;
        GroupLog::Wave* log = nullptr;
        LaneMask covered = 0;
    };

    /// It orders all waves of the dispatch, so what came before it is treated like a command that has ended.
    void arrive_at_gds_barrier(std::uint64_t waves) {
        if (++at_gds_barrier_ < waves) {
            return;
        }
        at_gds_barrier_ = 0;
        for (const std::unique_ptr<GroupLog>& group : groups_.all()) {
            group->commit(footprint_);
        }
        footprint_.detector.commit(footprint_);
    }

    std::shared_ptr<Shader> shader_;
    CodePlace code_;
    std::optional<isa::Stage> stage_;
    Footprint& footprint_;
    std::unique_ptr<ShaderAccesses> accesses_; // from the first wave on, since many commands may be queued
    Pool<Wave> waves_;
    Pool<GroupLog> groups_;
    GroupLog* newest_group_ = nullptr;
    std::uint64_t at_gds_barrier_ = 0;
};

} // namespace

std::shared_ptr<Shader> watch_shader(std::shared_ptr<Shader> shader, const CodePlace& code,
                                     std::optional<isa::Stage> stage, Footprint& footprint) {
    return std::make_shared<WatchedShader>(std::move(shader), code, stage, footprint);
}

} // namespace durango::detail
