#include <durango/cli/option_table.hpp>

namespace durango::detail {

namespace po = boost::program_options;
using Command = Options::Command;

const char* const overview = R"(Durango, a SystemC/TLM-2.0 model of the Xbox One SoC.

  durango run SCENARIO               Simulate a scenario and report
  durango replay TRACE --into T      Play a trace into dct, garlic, onion, esram, cpu or gpu
  durango regress PATH...            Run folders of scenarios with all checkers on
  durango sweep SCENARIO --vary ...  Run every combination of some values, and plot them
  durango compare A.json B.json      Say what changed between two runs, and why
  durango sensitivity SCENARIO       Rank hardware changes by the time that they save
  durango place SCENARIO --out FILE  Choose what goes into ESRAM
  durango params [PART]              List the parameters, or those with PART in their names
  durango metrics [PART]             List the metrics
  durango presets                    List the machines

'durango COMMAND --help' lists a command's options.
Exit status: 0 success, 1 a failed expectation or a hazard, 2 bad input, 3 the simulation failed.
)";

bool simulates(Command command) {
    return command < Command::params && command != Command::compare;
}

po::options_description options_of(Command command) {
    const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
    const auto list = [](const char* name) {
        return po::value<std::vector<std::string>>()->value_name(name);
    };
    po::options_description options("Options", 100);
    auto add = options.add_options();
    if (command == Command::replay) {
        add("into", text("TARGET"),
            "dct (one controller alone), garlic, onion, esram, cpu, or gpu for Accel-Sim's kernel traces");
        add("format", text("NAME"), "stl, rstl, dramsim3, ramulator2 or ramulator1 (default: detect it)");
        add("trace-clock", text("FREQUENCY"), "the clock that the trace's times count (default: DRAM's)");
    }
    if (command == Command::sweep) {
        add("vary", list("KEY=A,B,C"),
            "a parameter, vars.NAME, preset or seed; may be repeated. A value may be a range, 8..16+2 or "
            "1..64*2. KEY:KEY=A:B,C:D move together");
        add("out", text("DIR"),
            "the folder for results.csv, index.html and the points; what it holds is not run again");
        add("slurm", "run the points as Slurm job arrays; the folder must be shared");
        add("sbatch", list("OPTION"), "an option for sbatch, as in --sbatch=--time=10; may be repeated");
        add("point", text("N"), "run only this point, from 0, and write no summary");
    }
    if (command == Command::place) {
        add("out", text("FILE"), "the scenario to write");
    }
    if (command != Command::presets && command != Command::compare) {
        add("preset", text("NAME"),
            "the machine, or a YAML file with one (default: the scenario's, or xbox-one)");
        add("config", text("FILE"), "take the parameters, variables and seed that --dump-config wrote");
        add("set", list("KEY=VALUE"), "set a parameter, or a variable as vars.NAME; may be repeated");
    }
    if (simulates(command)) {
        add("seed", text("N"), "seed of the stimulus (default: 1)");
        add("check", "turn on the protocol and DRAM timing checkers");
        add("max-time", text("T"), "fail if the run has not ended after this much simulated time");
        add("perturb", "jitter latencies and shrink queues, by the seed; skips expectations on metrics");
    }
    if (command == Command::run || command == Command::replay) {
        add("dry-run", "validate the input without simulating");
        add("html", text("FILE"), "write the report as one page that needs no network");
        add("timeline", text("FILE"), "write steps, queues and counters as a trace for Perfetto");
        add("vcd", text("FILE"), "write the memory links' depths and busy flags as waveforms");
        add("requests", text("FILE"), "write every request on the memory links as CSV");
        add("window", text("FROM..TO"),
            "the time for which requests are recorded; it adds them to the timeline");
        add("links", text("PART"), "record only the links with this in their names");
        add("dump-config", text("FILE"), "write every parameter, variable and the seed as YAML");
    }
    if (simulates(command) && command != Command::replay && command != Command::regress) {
        add("goal", text("METRIC"), "what studies try to lower (default: the scenario's, or time_ns)");
    }
    if (command == Command::run || command == Command::sweep) {
        add("no-hazards", "do not look for hazards or needless flushes");
    }
    if (command == Command::regress) {
        add("seeds", text("N"), "run each scenario with so many seeds (default: 1)");
        add("junit", text("FILE"), "write the outcomes as JUnit XML");
    }
    if (simulates(command) && command != Command::run && command != Command::replay) {
        add("jobs,j", text("N"), "simulations at a time (default: one for each processor)");
    }
    if (command == Command::run) {
        add("screenshot", text("FILE"), "write the last frame that the display scanned out, as PNG");

        add("dump", list("RESOURCE=FILE"), "write a resource's bytes after the run; may be repeated");
    }
    add("json", text("FILE"), "write the results as JSON; '-' is standard output");
    add("help,h", "show this text");
    return options;
}

} // namespace durango::detail
