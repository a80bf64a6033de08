#include <durango/parse/scene_calls.hpp>

#include <durango/parse/call_binder.hpp>
#include <durango/parse/draw_keys.hpp>
#include <durango/parse/expression_parser.hpp>
#include <durango/parse/vertex_input_parser.hpp>

#include <set>

namespace durango::detail {
namespace {

/// One spelling for `texcoord`, `TEXCOORD0` and glTF's `TEXCOORD_0`: the last.
std::string attribute_key(std::string name) {
    std::transform(name.begin(), name.end(), name.begin(),
                   [](unsigned char letter) { return std::toupper(letter); });
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::string number = digits < name.size() ? name.substr(digits) : "0";
    name.erase(digits > 0 && name[digits - 1] == '_' ? digits - 1 : digits);
    return name + "_" + number;
}

std::vector<const Scene::Primitive*> select_primitives(const Fields& fields, const Scene& scene,
                                                       const CameraView& view) {
    std::set<Scene::Material::AlphaMode> modes;
    for (const Field& mode : fields.items("alpha_mode")) {
        modes.insert(mode.choice(alpha_modes()));
    }
    std::vector<const Scene::Primitive*> selected;
    for (const Scene::Primitive& primitive : scene.primitives) {
        if (modes.empty() ||
            modes.count(scene.materials[scene.shapes[primitive.shape].material].alpha_mode) > 0) {
            selected.push_back(&primitive);
        }
    }
    const auto sign = fields.choice("sort", sort_orders());
    std::stable_sort(selected.begin(), selected.end(), [&](const auto* one, const auto* other) {
        return sign * view.depth_of(one->bounds) < sign * view.depth_of(other->bounds);
    });
    return selected;
}

class SceneCallBuilder {
public:
    SceneCallBuilder(SceneTable::Entry& entry, const PipelineCall& common, ScenarioDraft& scenario)
        : entry_(entry), common_(common), scenario_(scenario),
          inputs_(scenario.kernels[common.stages.at(isa::Stage::vertex).kernel].compiled->entry->inputs),
          vertices_(scenario.scenes.vertices_of(entry)) {}

    PipelineCall call_for(const Scene::Primitive& primitive) const {
        const Scene::Shape& shape = entry_.scene.shapes[primitive.shape];
        const Scene::Material& material = entry_.scene.materials[shape.material];
        PipelineCall call = common_;
        call.assembly = {topology_for(shape), 3, false};
        call.range.count = shape.count;
        if (shape.index_size > 0) {
            call.indices = {{scenario_.scenes.indices_of(entry_), shape.index_offset,
                             Bytes{shape.count * shape.index_size}},
                            shape.index_size};
        }
        call.raster.front_is_clockwise = common_.raster.front_is_clockwise != primitive.is_mirrored;
        if (material.is_double_sided && call.raster.cull == RasterState::Cull::back) {
            call.raster.cull = RasterState::Cull::none;
        }
        const CallBinder binder(call, scenario_.kernels);
        binder.offer_numbers("world", primitive.world);
        binder.offer_numbers("normal_matrix", primitive.normal_matrix);
        for (const auto& [name, numbers] : material.factors) {
            binder.offer_numbers(name, numbers);
        }
        add_attributes(shape, first_set_of(bind_textures(material, binder), shape.material), call);
        return call;
    }

private:
    Topology topology_for(const Scene::Shape& shape) const {
        if (common_.stages.count(isa::Stage::hull) == 0) {
            return shape.topology;
        }
        if (shape.topology != Topology::triangle_list) {
            throw InputError(
                "a hull shader takes only lists of triangles, but the scene has other primitives");
        }
        return Topology::patch_list;
    }

    /// Returns the sets of coordinates that the bound pictures name.
    std::set<unsigned> bind_textures(const Scene::Material& material, const CallBinder& binder) const {
        using Kind = isa::Argument::Kind;
        std::set<unsigned> sets;
        for (std::size_t index = 0; index < texture_roles.size(); ++index) {
            const std::string role = texture_roles[index].name;
            const Scene::Texture& texture = material.textures[index];
            binder.offer(role + "_texture", Kind::image,
                         [&](const isa::Argument& argument, StepArguments& arguments) {
                             const std::size_t resource =
                                 scenario_.scenes.texture_of(entry_, texture, texture_roles[index]);
                             arguments.values[argument.name] = MemoryArgument{};
                             arguments.extents[argument.name] = {resource, 0,
                                                                 scenario_.resources[resource].size, true};
                             if (texture.image) {
                                 sets.insert(texture.tex_coord);
                             }
                         });
            for (const std::string& name : {role + "_sampler", role + "_texture.sampler"}) {
                binder.offer(name, Kind::sampler,
                             [&](const isa::Argument& /*argument*/, StepArguments& arguments) {
                                 arguments.values[name] = texture.sampler;
                             });
            }
            binder.offer_numbers(role + "_tex_coord", std::vector{static_cast<double>(texture.tex_coord)});
        }
        return sets;
    }

    /// The set that TEXCOORD0 gets.
    unsigned first_set_of(const std::set<unsigned>& sets, std::size_t material) const {
        const bool reads_others = std::any_of(inputs_.begin(), inputs_.end(), [](const isa::Varying& input) {
            const std::string key = attribute_key(label_of(input));
            return key.rfind("TEXCOORD_", 0) == 0 && key != "TEXCOORD_0";
        });
        if (!reads_others && sets.size() > 1) {
            throw InputError(
                "the textures of material " + std::to_string(material) +
                " name several sets of coordinates; expected a vertex shader that reads TEXCOORD" +
                std::to_string(*sets.rbegin()) + " too");
        }
        return reads_others || sets.empty() ? 0 : *sets.begin();
    }

    const Scene::Attribute* attribute_of(const Scene::Shape& shape, const std::string& key) const {
        for (const auto& [name, attribute] : shape.attributes) {
            if (attribute_key(name) == key) {
                return &attribute;
            }
        }
        const auto neutral = entry_.scene.neutral_attributes.find(key.substr(0, key.rfind('_')));
        return neutral != entry_.scene.neutral_attributes.end() ? &neutral->second : nullptr;
    }

    void add_attributes(const Scene::Shape& shape, unsigned first_set, PipelineCall& call) const {
        for (const isa::Varying& input : inputs_) {
            const std::string key = attribute_key(label_of(input));
            const Scene::Attribute* attribute =
                attribute_of(shape, key == "TEXCOORD_0" ? "TEXCOORD_" + std::to_string(first_set) : key);
            if (attribute != nullptr && !has_attribute(call, input)) {
                call.attributes.push_back({label_of(input),
                                           {vertices_, attribute->offset, attribute->size},
                                           attribute->format,
                                           attribute->stride});
            }
        }
    }

    SceneTable::Entry& entry_;
    const PipelineCall& common_;
    ScenarioDraft& scenario_;
    const std::vector<isa::Varying>& inputs_;
    std::size_t vertices_;
};

} // namespace

PipelineCalls read_scene_calls(const Field& geometry, SceneTable::Entry& scene, const PipelineCall& common,
                               const CameraView& view, ScenarioDraft& scenario) {
    const Fields fields = geometry.fields(scene_keys());
    const std::uint64_t instances =
        fields.find("instances") ? read_constant(fields["instances"], 0, UINT32_MAX) : 1;
    const std::vector<const Scene::Primitive*> selected = select_primitives(fields, scene.scene, view);
    const SceneCallBuilder builder(scene, common, scenario);
    PipelineCalls calls;
    at_place(fields["file"].place(), [&] {
        for (const Scene::Primitive* primitive : selected) {
            calls.emplace_back(builder.call_for(*primitive)).range.instances =
                static_cast<std::uint32_t>(instances);
        }
        if (calls.empty()) {
            calls.emplace_back(builder.call_for(scene.scene.primitives.front())).range.count = 0;
        }
    });
    return calls;
}

} // namespace durango::detail
