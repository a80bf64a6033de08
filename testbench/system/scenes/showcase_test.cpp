#include <support/program.hpp>

namespace durango::test {
namespace {

class Showcase : public Program {
protected:
    static constexpr const char* small = " --set vars.width=96 --set vars.height=54 ";

    std::string picture_with(const std::string& options) const {
        const Outcome outcome =
            durango(std::string("run made/temple.yaml --dump picture=picture.png") + small + options);
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
        return read("picture.png");
    }
};

TEST_F(Showcase, GivesOnePictureWithAnyTimingMachineAndPlacement) {
    const Outcome made = shell("/usr/bin/python3 -B '" DURANGO_ROOT "/scripts/showcase/make.py' made");
    ASSERT_EQ(made.status, 0) << made.errors;
    EXPECT_GE(std::stoul(made.out.substr(made.out.find(" has ") + 5)), 100'000);

    const std::string picture = picture_with("--timing off");
    EXPECT_GT(picture.size(), 96 * 54) << "a PNG without detail would be smaller";
    EXPECT_TRUE(picture_with("--json results.json") == picture);
    EXPECT_TRUE(picture_with("--preset ps4 --set vars.fast=write_combined") == picture);
    const nlohmann::json results = nlohmann::json::parse(read("results.json"));
    EXPECT_THAT(results.at("hazards"), testing::IsEmpty());
    EXPECT_EQ(results.at("steps").size(), 5);
}

TEST_F(Showcase, PlacesAScenesResourcesInAScenarioInAnotherFolder) {
    const Outcome placed = shell("mkdir in out && cp " + shipped("cube.gltf") + " " + shipped("lit.hlsl") +
                                 " in && sed 's/640/64/; s/360/36/' " + shipped("gltf_scene.yaml") +
                                 " > in/cube.yaml && durango place in/cube.yaml --out out/placed.yaml");
    ASSERT_EQ(placed.status, 0) << placed.errors;
    EXPECT_THAT(read("out/placed.yaml"), testing::HasSubstr("cube/vertices"));
    EXPECT_GT(report("run out/placed.yaml")["esram.read_bytes"], 0);
}

} // namespace
} // namespace durango::test
