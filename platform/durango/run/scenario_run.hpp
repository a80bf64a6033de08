#pragma once

#include <durango/run/queue_performer.hpp>
#include <durango/run/shader_library.hpp>
#include <durango/run/strand.hpp>
#include <durango/run/traffic_performer.hpp>
#include <durango/run/workload.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

/// Builds the SoC and the agents that a scenario needs, and runs its streams side by side.
/// The scenario must outlive it.
class ScenarioRun final : public Workload, private Stage {
public:
    /// Throws `InputError` if the machine cannot be built, or the resources or kernels do not fit.
    ScenarioRun(const sc_core::sc_module_name& name, const Scenario& scenario, SocConfig config,
                std::uint64_t seed, bool check);

    double progress() const override;
    void conclude(Results& results, bool run_dry) override;

    /// What the `expect` keys of steps and resources ask for.
    const std::vector<Expectation>& implied_expectations() const { return implied_expectations_; }
    /// The newest bytes of a resource, after the run.
    std::string bytes_of(std::size_t resource) { return memory_->bytes_of(resource); }

private:
    /// It has one of the two performers.
    struct Actor {
        Actor(Agent who, bool in_background) : agent(std::move(who)), background(in_background) {}

        Agent agent;
        bool background;
        Attributes attributes;
        std::optional<TrafficPerformer> traffic;
        std::optional<QueuePerformer> queue;
        std::unique_ptr<Strand> strand;
        double steps = 0;          // that it will run
        unsigned failed_polls = 0; // since any stream got on
    };

    struct Attachment {
        TrafficGenerator* generator;
        Soc::Entry entry;
        unsigned port;
    };

    // scenario_setup.cpp
    Actor& add_actor(const Agent& agent, bool background, const std::vector<NamedStep*>& names,
                     Random random);
    void prepare(const Step& step, Actor& stream, std::vector<NamedStep*> names, double executions);
    void prepare_traffic(const Step& step, const Traffic& traffic, Actor& actor);
    void place_resources();
    void open_queues();
    void expect_none(const std::string& metric, const std::string& place);

    // scenario_run.cpp
    void start() override;
    StepBook& steps() override { return instruments().steps(); }
    std::uint64_t times_signalled(const std::string& signal) const override;
    void signal(const std::string& signal) override;
    void start_background(const Step& step) override;
    void on_strand_paused() override;
    void end_if_stuck();
    void report_waiting(const Strand& strand);

    const Scenario& scenario_;
    SocConfig config_;
    Random random_;
    std::deque<Actor> actors_;
    std::vector<Actor*> streams_;
    std::map<const Step*, Strand*> background_;
    std::map<AgentId, std::uint64_t> background_count_;
    std::map<std::string, std::uint64_t> signals_;
    std::vector<Expectation> implied_expectations_;
    Soc::Ports ports_;
    std::vector<Attachment> attachments_;
    unsigned queues_ = 0;
    bool started_ = false;
    std::unique_ptr<Soc> soc_;
    std::optional<TitleMemory> memory_;
    std::optional<ShaderLibrary> shaders_;
};

} // namespace durango::detail
