#include <durango/isa/stage_names.hpp>

namespace durango::detail {

const Choices<isa::Stage>& stage_names() {
    using isa::Stage;
    static const Choices<Stage> all{{"compute", Stage::compute}, {"vertex", Stage::vertex},
                                    {"pixel", Stage::pixel},     {"hull", Stage::hull},
                                    {"domain", Stage::domain},   {"geometry", Stage::geometry}};
    return all;
}

} // namespace durango::detail
