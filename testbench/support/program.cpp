#include <support/program.hpp>

#include <sys/wait.h>

#include <fstream>

namespace durango::test {

namespace fs = std::filesystem;

std::string Report::bottleneck(const std::string& step) const {
    const nlohmann::json& first = (step.empty() ? json : json.at("steps").at(step)).at("verdict");
    return first.at("block").get<std::string>() + " " + first.at("cause").get<std::string>();
}

Program::Program() {
    std::string name = fs::temp_directory_path() / "durango-test-XXXXXX";
    folder_ = mkdtemp(name.data());
}

Program::~Program() {
    fs::remove_all(folder_);
}

void Program::write(const std::string& file, const std::string& content) const {
    fs::create_directories((folder_ / file).parent_path());
    std::ofstream(folder_ / file, std::ios::binary) << content;
}

std::string Program::read(const std::string& file) const {
    std::ostringstream content;
    content << std::ifstream(folder_ / file, std::ios::binary).rdbuf();
    return content.str();
}

Outcome Program::shell(const std::string& command) const {
    const std::string programs = fs::path(DURANGO_PROGRAM).parent_path();
    const int status = std::system(("cd '" + folder_.string() + "' && PATH='" + programs + "':$PATH && { " +
                                    command + "\n} </dev/null >.out 2>.errors")
                                       .c_str());
    return {WEXITSTATUS(status), read(".out"), read(".errors")};
}

Report Program::report(const std::string& arguments, int status) const {
    const Outcome outcome = durango(arguments + " --check --json -");
    EXPECT_EQ(outcome.status, status) << outcome.errors;
    const auto checked = nlohmann::json::parse(outcome.out);
    // With --perturb, --check adds stalls; and in a run that fails, it adds findings.
    if (status <= 1 && arguments.find("--perturb") == std::string::npos) {
        const Outcome plain = durango(arguments + " --json -");
        EXPECT_EQ(plain.status, status) << plain.errors;
        EXPECT_EQ(nlohmann::json::diff(checked, nlohmann::json::parse(plain.out)), nlohmann::json::array())
            << "the results without --check differ from those with it";
    }
    return {checked};
}

Report Program::run(const std::string& scenario, const std::string& options, int status) const {
    write("test.yaml", "version: 1" + std::string(scenario.find('\n') == 0 ? "" : "\n") + scenario);
    return report("run test.yaml " + options, status);
}

std::string Program::refusal(const std::string& scenario, const std::string& options) const {
    write("test.yaml", "version: 1" + std::string(scenario.find('\n') == 0 ? "" : "\n") + scenario);
    const Outcome outcome = durango("run test.yaml " + options);
    EXPECT_EQ(outcome.status, 2) << outcome.errors;
    EXPECT_EQ(outcome.out, "");
    return outcome.errors;
}

std::string Program::shipped(const std::string& scenario) {
    return "'" DURANGO_ROOT "/scenarios/" + scenario + "'";
}

} // namespace durango::test
