/// Rewrites the tables of docs/validation.md. It works in the current folder.

#include "support/dram_patterns.hpp"
#include "support/dram_reference.hpp"
#include "validation/runs.hpp"

#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <numeric>

namespace durango::validation {
namespace {

constexpr const char* page_path = DURANGO_ROOT "/docs/validation.md";

/// If the published figure is a range, the error is the distance to its nearer end.
double error_of(const Figure& figure, double simulated) {
    const double nearest = std::clamp(simulated, figure.low, figure.high);
    return simulated == nearest ? 0 : simulated / nearest - 1;
}

std::string number(double value) {
    return fmt::format("{:.{}g}", value, value < 1e4 ? 4 : 5);
}

std::string error_text(double error) {
    return error == 0 ? "0"
                      : fmt::format(std::fabs(error) > 0.1 ? "**{:+.1f} %**" : "{:+.1f} %", error * 100);
}

std::string table_of(const std::vector<Figure>& figures, const Runs& runs, bool has_kinds = true) {
    std::string text = has_kinds
                           ? "| Figure | Published | Simulated | Error | Kind |\n|---|---|---|---|---|\n"
                           : "| Figure | Published | Simulated | Error |\n|---|---|---|---|\n";
    for (const Figure& figure : figures) {
        const std::string published =
            std::isinf(figure.high)
                ? "over " + number(figure.low)
                : number(figure.low) + (figure.high > figure.low ? " to " + number(figure.high) : "");
        text += fmt::format("| {} | {} | {} | {} |{}\n", figure.name, published, number(runs[figure]),
                            error_text(error_of(figure, runs[figure])),
                            has_kinds ? " " + figure.kind + " |" : "");
    }
    return text;
}

std::string mean_errors(const std::vector<Figure>& figures, const Runs& runs) {
    std::string text = "| Figures | Count | Mean absolute error | Median |\n|---|---|---|---|\n";
    for (const std::string kinds : {"fitted", "predicted", "fitted and predicted"}) {
        std::vector<double> errors;
        for (const Figure& figure : figures) {
            if (kinds.find(figure.kind) != std::string::npos) {
                errors.push_back(100 * std::fabs(error_of(figure, runs[figure])));
            }
        }
        std::sort(errors.begin(), errors.end());
        text += fmt::format("| {} | {} | {:.1f} % | {:.1f} % |\n", kinds, errors.size(),
                            std::accumulate(errors.begin(), errors.end(), 0.0) /
                                static_cast<double>(errors.size()),
                            (errors[errors.size() / 2] + errors[(errors.size() - 1) / 2]) / 2);
    }
    return text;
}

std::string frame_table(const Runs& runs) {
    std::string text = "| Pass | ms | GARLIC, GB/s | ESRAM, GB/s |\n|---|---|---|---|\n";
    for (const std::string pass :
         {"shadows", "g_buffer", "eviction", "lighting", "particles", "post", "frame"}) {
        const auto of = [&](const char* metric) {
            return runs[{"", 0, 0, "", {"run frame/deferred_1080p", "steps." + pass + "." + metric}}];
        };
        text += fmt::format("| {} | {:.2f} | {:.1f} | {:.1f} |\n", pass, of("time_ns") / 1e6,
                            of("garlic.gb_per_s"), of("esram.gb_per_s"));
    }
    return text;
}

std::string dram_table() {
    std::vector<Figure> figures;
    for (const test::Published& row : test::published_by_dramsys()) {
        std::ofstream(std::string(row.pattern) + ".stl")
            << test::pattern_as_stl(row.pattern, test::published_requests);
        const std::string run =
            fmt::format("replay {}.stl --into dct --preset reference-dct --set {}", row.pattern, row.setting);
        figures.push_back({row.name, row.gb_per_s, row.gb_per_s, "", {run, "dram.gb_per_s"}});
        figures.push_back(
            {row.name, row.read_latency_ns, row.read_latency_ns, "", {run, "dram.read_latency_ns.mean"}});
    }
    const Runs runs(figures);
    const auto cells = [&](const Figure& figure) {
        return figure.low == 0 ? " | | |"
                               : fmt::format(" {} | {} | {} |", number(figure.low), number(runs[figure]),
                                             error_text(error_of(figure, runs[figure])));
    };
    std::string text = "| Pattern | DRAMSys, GB/s | Simulated | Error | DRAMSys, read ns | Simulated | Error "
                       "|\n|---|---|---|---|---|---|---|\n";
    for (std::size_t index = 0; index < figures.size(); index += 2) {
        text += "| " + figures[index].name + " |" + cells(figures[index]) + cells(figures[index + 1]) + "\n";
    }
    return text;
}

std::vector<Figure> headlines_with(const std::string& setting) {
    std::vector<Figure> figures = headline_results();
    for (Figure& figure : figures) {
        figure.probe.run += setting.empty() ? "" : " --set " + setting;
    }
    return figures;
}

std::string assumption_table() {
    constexpr double notable = 0.05;
    std::vector<std::string> settings;
    std::vector<Figure> all = headlines_with("");
    for (const nlohmann::json& parameter : json_from("params")) {
        for (const double factor : {0.5, 2.0}) {
            if (parameter["provenance"] == "assumed" && parameter["value"].is_number() &&
                parameter["value"] != 0) {
                settings.push_back(fmt::format("{}={:.0f}", parameter["name"].get<std::string>(),
                                               std::ceil(parameter["value"].get<double>() * factor)));
                const std::vector<Figure> varied = headlines_with(settings.back());
                all.insert(all.end(), varied.begin(), varied.end());
            }
        }
    }
    const Runs runs(all);
    std::string text = "| Setting | Moves |\n|---|---|\n";
    std::vector<std::string> refused;
    for (const std::string& setting : settings) {
        std::vector<std::string> moves;
        const std::vector<Figure> varied = headlines_with(setting);
        if (!std::all_of(varied.begin(), varied.end(),
                         [&](const Figure& figure) { return runs.has(figure); })) {
            refused.push_back(setting);
            continue;
        }
        for (std::size_t index = 0; index < varied.size(); ++index) {
            if (const double change = runs[varied[index]] / runs[all[index]] - 1;
                std::fabs(change) > notable) {
                moves.push_back(fmt::format("{} {:+.0f} %", varied[index].name, change * 100));
            }
        }
        text += moves.empty() ? "" : fmt::format("| `{}` | {} |\n", setting, fmt::join(moves, ", "));
    }
    return text + fmt::format("\n{} settings were tried.", settings.size()) +
           (refused.empty() ? "" : fmt::format(" These do not run: `{}`.", fmt::join(refused, "`, `"))) +
           "\n";
}

/// Replaces the text between a table's start and end markers.
void publish(const std::string& name, const std::string& table) {
    std::ifstream old(page_path);
    std::string page{std::istreambuf_iterator<char>(old), {}};
    const std::string mark = "<!-- " + name + " -->\n";
    const std::size_t end = page.find("<!-- end -->", page.find(mark));
    if (end == std::string::npos) {
        throw std::runtime_error(std::string(page_path) + " has no marks for " + name);
    }
    const std::size_t start = page.find(mark) + mark.size();
    std::ofstream(page_path) << page.replace(start, end - start, table);
    std::cout << table << std::endl;
}

} // namespace
} // namespace durango::validation

int main(int argc, char* argv[]) {
    using namespace durango::validation;
    const bool tries_assumptions = argc == 1;
    if (!tries_assumptions && std::string(argv[1]) != "--figures") {
        std::cerr << "Usage: validate.sh [--figures]\n--figures leaves out the assumed parameters, which "
                     "take longest.\n";
        return 2;
    }
    try {
        std::vector<Figure> all = measured_on_the_console();
        for (const std::vector<Figure>& more : {compiled_counters(), texel_figures(), other_figures()}) {
            all.insert(all.end(), more.begin(), more.end());
        }
        const Runs runs(all);
        publish("errors", mean_errors(measured_on_the_console(), runs));
        publish("console", table_of(measured_on_the_console(), runs));
        publish("compiled", table_of(compiled_counters(), runs, false));
        publish("frame", frame_table(runs));
        publish("texels", table_of(texel_figures(), runs, false));
        publish("others", table_of(other_figures(), runs));
        publish("dram", dram_table());
        if (tries_assumptions) {
            publish("assumptions", assumption_table());
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
