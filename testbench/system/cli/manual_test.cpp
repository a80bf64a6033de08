/// The manual's examples run, its quotations are true, and its links lead somewhere.

#include "support/program.hpp"

#include <boost/algorithm/string.hpp>

#include <fstream>
#include <regex>

namespace durango::test {
namespace {

const std::filesystem::path project_root = DURANGO_ROOT;

std::string text_of(const std::filesystem::path& file) {
    std::ifstream stream(file);
    return {std::istreambuf_iterator<char>(stream), {}};
}

std::vector<std::string> manual_pages() {
    std::set<std::string> pages{"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(project_root / "docs")) {
        if (entry.path().extension() == ".md") {
            pages.insert("docs" / entry.path().filename());
        }
    }
    return {pages.begin(), pages.end()};
}

std::string without_spaces(std::string text) {
    text.erase(std::remove_if(text.begin(), text.end(), boost::is_space()), text.end());
    return text;
}

class Manual : public Program, public testing::WithParamInterface<std::string> {
protected:
    void check_block(const std::string& language, const std::string& code) const {
        if ((language == "yaml" && code.rfind("# ", 0) == 0) || language == "opencl" || language == "hlsl") {
            const std::size_t name = code.find(' ') + 1; // the first line is a comment that names the file
            write(code.substr(name, code.find('\n') - name), code);
        } else if (language == "yaml") {
            write("example.yaml", code);
            report("run example.yaml");
        } else if (language == "sh") {
            run_commands(code);
        } else if (language == "cpp") {
            EXPECT_THAT(
                without_spaces(
                    shell("cd '" DURANGO_ROOT "' && cat testbench/consumer/*pp scenarios/opencl/*pp").out),
                testing::HasSubstr(without_spaces(code)));
        } else if (GetParam() == "docs/parameters.md" || GetParam() == "docs/metrics.md") {
            EXPECT_EQ(code, durango(GetParam() == "docs/metrics.md" ? "metrics" : "params").out)
                << "scripts/reference.sh rewrites it";
        }
    }

private:
    /// The frame runs at a small size.
    void run_commands(std::string code) const {
        boost::replace_all(code, "\\\n", "");
        boost::replace_all(
            code, "frame/deferred_1080p",
            "frame/deferred_1080p --set vars.width=96 --set vars.height=56 --set display.refresh_rate=1kHz");
        boost::replace_all(code, "1920:1080", "96:56");
        boost::replace_all(code, "1600:904", "80:48");
        std::istringstream lines(code);
        for (std::string line; std::getline(lines, line);) {
            line = std::regex_replace(line, std::regex("^scripts/run.sh +#"), "durango run showcase #");
            boost::replace_first(line, "scripts/run.sh", "durango");
            if (line.rfind("durango", 0) == 0) {
                const Outcome outcome = shell("ln -sfn '" DURANGO_ROOT "/scenarios' scenarios && " + line);
                EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.errors;
            }
        }
    }
};

TEST_P(Manual, Holds) {
    const std::filesystem::path page = project_root / GetParam();
    const std::string text = text_of(page);
    EXPECT_THAT(text, testing::StartsWith("# "));
    for (std::size_t open = text.find("\n```"); open != std::string::npos;) {
        const std::size_t code = text.find('\n', open + 1) + 1;
        const std::size_t close = text.find("\n```", code);
        ASSERT_NE(close, std::string::npos);
        check_block(text.substr(open + 4, code - open - 5), text.substr(code, close + 1 - code));
        open = text.find("\n```", close + 4);
    }
    const std::regex reference(R"(\]\(([^#): ]+)(?:#[^)]*)?\)|`((scripts|scenarios|testbench)/[\w/.]+))");
    for (std::sregex_iterator match(text.begin(), text.end(), reference); match != std::sregex_iterator();
         ++match) {
        EXPECT_TRUE(std::filesystem::exists((*match)[1].matched ? page.parent_path() / match->str(1)
                                                                : project_root / match->str(2)))
            << match->str();
    }
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, testing::ValuesIn(manual_pages()), [](const auto& page) {
    return boost::replace_all_copy(std::filesystem::path(page.param).stem().string(), "-", "_");
});

} // namespace
} // namespace durango::test
