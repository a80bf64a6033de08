/// The running title: what all performers share once the machine has been built.
#pragma once

#include <durango/hazards/hazard_detector.hpp>
#include <durango/run/draw_builder.hpp>
#include <durango/run/shader_library.hpp>
#include <durango/run/title_memory.hpp>
#include <durango/runtime/mapping.hpp>
#include <durango/soc/soc.hpp>

namespace durango::detail {

struct DriverStatistics : Statistics {
    explicit DriverStatistics(const Clock& clock) : Statistics("driver", clock) {}

    Cause map_stall{*this, "map", Cause::Role::window,
                    "Map stalls the CPU until the GPU is done with the resource"};
    Cause swap_stall{*this, "swap", Cause::Role::window,
                     "The CPU waits for the GPU to give back the driver's next buffer"};
    Counter to_system{*this, "swaps_to_system_memory", "",
                      "Swaps that gave a vertex or command buffer in system memory"};
    Counter to_video{*this, "swaps_to_video_memory", "", "Swaps that gave one in video memory"};
    Counter grown{*this, "buffers_grown", "", "Buffers that were replaced by larger ones"};
};

struct Title {
    /// Throws `InputError` if the resources or kernels do not fit.
    Title(const Scenario& played, Soc& machine, const SocConfig& config, unsigned back_door, Random random,
          const IncidentHandler& report, std::function<void(const InputError&)> on_error)
        : scenario(played), soc(machine), memory(machine, config, back_door, random, played.resources),
          shaders(played, config.gpu, memory),
          draws(played, memory, shaders, machine.gpu().command_processor()),
          hazards(machine.page_table(), jobs, report), driver(Clock(config.cpu.clock)),
          give_up(std::move(on_error)) {}

    /// Does a part of a step from inside the simulation, through which no exception can pass.
    void attempt(const Step& step, const std::function<void()>& action) const {
        try {
            at_place(step.place, action);
        } catch (const InputError& error) {
            give_up(error);
        }
    }

    /// Opens the job of a flush step.
    JobId open_flush(const std::string& kind, const Step& step, AgentId agent,
                     const std::optional<Extent>& extent, Job job) {
        job.flush = hazards.flushes().number_of({kind, step.place, agent_with(agent)->name, step.name,
                                                 extent ? scenario.resources[extent->resource].name : ""});
        return jobs.open(std::move(job));
    }

    void close_job(JobId job, Time duration) {
        if (const std::size_t flush = jobs.find(job)->flush; flush != 0) {
            hazards.flushes().add_time(flush, duration);
        }
        jobs.close(job);
    }

    const Scenario& scenario;
    Soc& soc;
    TitleMemory memory;
    ShaderLibrary shaders;
    DrawBuilder draws;
    Jobs jobs;
    Mappings mappings{jobs};
    HazardDetector hazards;
    DriverStatistics driver;
    std::function<void(const InputError&)> give_up;
    std::set<std::size_t> read_uncompressed;
};

} // namespace durango::detail
