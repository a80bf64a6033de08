/// Builds the SoC and the agents that a scenario needs, and runs its streams side by side.
/// The scenario must outlive it.
#pragma once

#include <durango/run/strand.hpp>
#include <durango/run/title.hpp>
#include <durango/run/workload.hpp>

namespace durango::detail {

class ScenarioRun final : public Workload, private Stage {
public:
    struct Setup {
        std::uint64_t seed = 1;
        Oversight oversight;
        bool detect_hazards = true;
        bool stalls_links = false;
        bool counts_pages = false;
    };

    /// Throws `InputError` if the machine cannot be built, or the resources or kernels do not fit.
    ScenarioRun(const sc_core::sc_module_name& name, const Scenario& scenario, SocConfig config,
                const Setup& setup);

    double progress() const override;
    void conclude(Results& results, bool run_dry) override;

    /// What the `expect` keys of steps and resources ask for.
    const std::vector<Expectation>& implied_expectations() const { return implied_expectations_; }
    /// The newest bytes of a resource, after the run.
    std::string bytes_of(std::size_t resource) { return title_->memory.bytes_of(resource); }
    /// After a run that counted pages.
    std::vector<ResourceUse> resources() const {
        return resource_uses(scenario_, title_->memory, page_traffic_.value());
    }
    Soc& soc() const { return *soc_; }

private:
    /// A strand with its performer: a stream, a background step, or a queue that a stream submits to.
    struct Actor {
        enum class Part { stream, background, context };

        Actor(Agent who, Part its_part, Actor* its_parent, Random its_random)
            : agent(std::move(who)), part(its_part), parent(its_parent), random(its_random) {}

        Agent agent;
        Part part;
        Actor* parent; // whose step it serves
        Random random;
        std::vector<NamedStep*> names;
        std::map<Traffic::Way, unsigned> ports;
        std::map<AgentId, Actor*> contexts;
        std::shared_ptr<Bindings> bindings;
        std::unique_ptr<Performer> performer;
        std::unique_ptr<Strand> strand;
        double steps = 0;          // that it will run
        unsigned failed_polls = 0; // since any stream got on
    };

    // scenario_setup.cpp
    Actor& add_actor(const Agent& agent, Actor::Part part, Actor* parent, Random random);
    void prepare(const Step& step, Actor& stream, std::vector<NamedStep*> names, double executions);
    void prepare_action(const Step& step, Actor& actor);
    void need_port(Actor& actor, Traffic::Way way = Traffic::Way::direct);
    void expect_resources();
    void watch_resources();
    void cast(Actor& actor);
    std::unique_ptr<Performer> make_performer(Actor& actor, const Role& role);
    void expect_none(const std::string& metric, const std::string& place);

    // scenario_run.cpp
    void start() override;
    StepBook& steps() override { return instruments().steps(); }
    std::uint64_t times_signalled(const std::string& signal) const override;
    void signal(const std::string& signal) override;
    void start_background(const Step& step) override;
    void on_strand_paused() override;
    void on_error(const InputError& error) override { give_up(error); }
    void end_if_stuck();
    void report_waiting(const Strand& strand);

    const Scenario& scenario_;
    SocConfig config_;
    Setup setup_;
    Random random_;
    Soc::Ports ports_;
    unsigned queues_ = 0;
    std::unique_ptr<Soc> soc_;
    std::optional<Title> title_;
    HazardLog hazards_;
    std::optional<PageTraffic> page_traffic_;
    std::deque<Actor> actors_;
    std::vector<Actor*> foreground_;
    std::map<const Step*, Actor*> background_;
    std::map<AgentId, std::uint64_t> background_count_;
    std::map<std::string, std::uint64_t> signals_;
    std::vector<Expectation> implied_expectations_;
    bool started_ = false;
};

} // namespace durango::detail
