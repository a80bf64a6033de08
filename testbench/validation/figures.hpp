/// The published figures, and the run and metric that correspond to each.
#pragma once

#include <string>
#include <vector>

namespace durango::validation {

/// A metric of one run: the arguments of `durango`, and the metric's name there.
struct Probe {
    std::string run;
    std::string metric;
    double scale = 1;
};

struct Figure {
    std::string name;
    double low; // the ends of the published range
    double high;
    std::string kind; // input, fitted or predicted
    Probe probe;
    Probe divisor = {}; // if it is a ratio
};

std::vector<Figure> measured_on_the_console();
/// Those of them that the AoS and SoA shaders give, on the shaders compiled from HLSL.
std::vector<Figure> compiled_counters();
/// In fetches per nanosecond.
std::vector<Figure> texel_figures();
/// Figures of other hardware, calculated ones, trends, and ones that contradict each other.
std::vector<Figure> other_figures();
/// The results whose sensitivity to the assumed parameters is measured.
std::vector<Figure> headline_results();

} // namespace durango::validation
