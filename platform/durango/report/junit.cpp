#include <durango/report/junit.hpp>

#include <boost/property_tree/xml_parser.hpp>

#include <sstream>

namespace durango::detail {

std::string junit_report(const std::vector<TestCase>& cases) {
    using Verdict = TestCase::Verdict;
    const auto count = [&](Verdict verdict) {
        return std::count_if(cases.begin(), cases.end(),
                             [verdict](const TestCase& one) { return one.verdict == verdict; });
    };
    boost::property_tree::ptree document;
    auto& suite = document.add_child("testsuites.testsuite", {});
    suite.put("<xmlattr>.name", "durango");
    suite.put("<xmlattr>.tests", cases.size());
    suite.put("<xmlattr>.failures", count(Verdict::failure));
    suite.put("<xmlattr>.errors", count(Verdict::error));
    for (const TestCase& one : cases) {
        auto& entry = suite.add_child("testcase", {});
        entry.put("<xmlattr>.classname", one.suite);
        entry.put("<xmlattr>.name", one.name);
        entry.put("<xmlattr>.time", std::to_string(one.seconds));
        if (one.verdict != Verdict::passed) {
            entry.put(one.verdict == Verdict::failure ? "failure" : "error", one.message)
                .put("<xmlattr>.message", one.message.substr(0, one.message.find('\n')));
        }
    }
    std::ostringstream text;
    write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
    return text.str();
}

} // namespace durango::detail
