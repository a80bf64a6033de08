/// The glTF scenes that a scenario names. Each is loaded once, and its buffers and pictures become resources
/// when a draw first needs them.
#pragma once

#include <durango/gltf/scene.hpp>
#include <durango/input/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

class SceneTable {
public:
    struct Entry {
        Scene scene;
        std::string name;                                  ///< its resources are NAME/PART
        std::string place;                                 ///< where the scenario first names it
        std::map<std::string, std::size_t> resources = {}; ///< by a key of the part
    };

    explicit SceneTable(ScenarioData& scenario) : scenario_(scenario) {}

    /// Keeps an entry of `resources` for later, if it can only mean the memory of a scene's resource.
    bool keep_placement(const Field& entry);
    /// Fails for a kept entry that no scene has used.
    void check_placements() const;

    Entry& load(const Field& file);

    // These give the index of a resource.
    std::size_t vertices_of(Entry& entry);
    std::size_t indices_of(Entry& entry);
    std::size_t texture_of(Entry& entry, const Scene::Texture& texture, const TextureRole& role);

private:
    template <class Maker>
    std::size_t resource_for(Entry& entry, const std::string& key, const std::string& part, Maker make);

    ScenarioData& scenario_;
    std::map<std::filesystem::path, Entry> scenes_;
    std::map<std::string, Field> placements_;
    std::vector<std::string> resource_names_;
};

} // namespace durango::detail
