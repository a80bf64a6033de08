#pragma once

#include <durango/run/traffic_performer.hpp>
#include <durango/run/workload.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

/// Builds the SoC and the agents that a scenario needs, and runs its streams side by side.
/// The scenario must outlive it.
class ScenarioRun final : public Workload, private Stage {
public:
    /// Throws `InputError` if the machine cannot be built or the resources do not fit.
    ScenarioRun(const sc_core::sc_module_name& name, const Scenario& scenario, SocConfig config,
                std::uint64_t seed, bool check);

    double progress() const override;
    void conclude(Results& results, bool run_dry) override;

    /// What the steps' own `expect` keys ask for.
    const std::vector<Expectation>& implied_expectations() const { return implied_expectations_; }

private:
    struct Actor {
        Agent agent;
        bool background;
        std::unique_ptr<TrafficPerformer> performer;
        std::unique_ptr<Strand> strand;
        double steps = 0; // that it will run
    };

    struct Attachment {
        TrafficGenerator* generator;
        Soc::Entry entry;
        unsigned port;
    };

    Actor& add_actor(const Agent& agent, bool background, const std::vector<NamedStep*>& names,
                     Random random);
    void prepare(const Step& step, Actor& stream, std::vector<NamedStep*> names, double executions);
    void prepare_traffic(const Step& step, Actor& actor);
    void allocate_resources();
    void initialise(const Resource& resource, VirtualAddress base);

    void start() override;
    StepBook& steps() override { return instruments().steps(); }
    std::uint64_t times_signalled(const std::string& signal) const override;
    void signal(const std::string& signal) override;
    void start_background(const Step& step) override;
    void on_strand_blocked() override;
    void report_waiting(const Strand& strand);

    const Scenario& scenario_;
    SocConfig config_;
    Random random_;
    std::deque<Actor> actors_;
    std::vector<Strand*> streams_;
    std::map<const Step*, Strand*> background_;
    std::map<AgentId, std::uint64_t> background_count_;
    std::map<std::string, std::uint64_t> signals_;
    std::vector<Expectation> implied_expectations_;

    Soc::Ports ports_;
    std::vector<Attachment> attachments_;
    std::unique_ptr<Soc> soc_;
    InitiatorPort loader_{"loader"};
    std::vector<VirtualAddress> bases_;
};

} // namespace durango::detail
