#include <durango/races/watched_shader.hpp>

#include <durango/core/pool.hpp>
#include <durango/races/race_detector.hpp>
#include <durango/races/shader_accesses.hpp>

namespace durango::detail {
namespace {

class WatchedShader final : public Shader {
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
        WatchedWave& wave = waves_.take();
        wave.shader = this;
        wave.program = &shader_->start(identity);
        wave.group = newest_group_;
        wave.log = &newest_group_->wave(waves > 1 ? identity.wave : 0);
        wave.shares_lds = waves > 1 && needs().lds > Bytes{};
        wave.covered = identity.io != nullptr && stage_.value_or(isa::Stage::pixel) == isa::Stage::pixel
                           ? identity.io->covered()
                           : ~LaneMask{0};
        return wave;
    }

    void finish(WaveProgram& program) override {
        auto& wave = static_cast<WatchedWave&>(program);
        shader_->finish(*wave.program);
        if (wave.group->on_end(footprint_)) {
            groups_.give(*wave.group);
        }
        waves_.give(wave);
    }

private:
    struct WatchedWave final : WaveProgram {
        Instruction next() override {
            const Instruction instruction = program->next();
            unit = instruction.kind;
            offset = instruction.offset;
            if (unit == Instruction::Kind::barrier) {
                group->on_barrier(shader->footprint_);
            }
            return instruction;
        }

        void describe(LaneAccess& access) override {
            program->describe(access);
            shader->add(*this, access);
        }

        void deliver(const LaneAccess& access) override { program->deliver(access); }

        WatchedShader* shader = nullptr;
        WaveProgram* program = nullptr;
        GroupLog* group = nullptr;
        GroupLog::Wave* log = nullptr;
        bool shares_lds = false;
        LaneMask covered = 0;
        Instruction::Kind unit = Instruction::Kind::end; // of the instruction that `next` last gave
        std::uint64_t offset = 0;
    };

    void add(const WatchedWave& wave, const LaneAccess& access) {
        if (access.kind == LaneAccess::Kind::barrier) {
            arrive_at_gds_barrier(access.waves);
            return;
        }
        if (access.active == 0 || access.kind == LaneAccess::Kind::invalidate) {
            return;
        }
        const CodePlace place{code_.kernel, code_.code, wave.offset};
        if (wave.unit == Instruction::Kind::gds) {
            accesses_->add_in_gds(access, place, wave.log->memory);
        } else if (wave.unit != Instruction::Kind::lds) {
            accesses_->add(access, place, wave.covered, wave.log->memory);
        } else if (wave.shares_lds) {
            wave.log->lds.add(access, access_kind_of(access), place);
        }
    }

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
    Pool<WatchedWave> waves_;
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
