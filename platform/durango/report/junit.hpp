#pragma once

#include <string>
#include <vector>

namespace durango::detail {

struct TestCase {
    enum class Verdict { passed, failure, error };

    std::string suite;
    std::string name;
    Verdict verdict = Verdict::passed;
    double seconds = 0;
    std::string message; // what went wrong, and the command that reproduces it
};

std::string junit_report(const std::vector<TestCase>& cases);

} // namespace durango::detail
