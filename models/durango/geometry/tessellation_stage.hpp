/// Turns batches of patches into batches for the domain shader. It launches a group of the vertex and the
/// hull shader once both rings have room for it, reads the group's factors from the L2, and tessellates the
/// patches in order. The shader engines' tessellators share the work evenly. Batches of other draws pass in
/// their turn.
#pragma once

#include <durango/geometry/batch_packer.hpp>
#include <durango/geometry/l2_client.hpp>
#include <durango/geometry/wave_launcher.hpp>

namespace durango::detail {

class TessellationStage {
public:
    struct Config {
        unsigned groups; ///< in flight
        unsigned primitives_per_clock;
        Bytes tessellation_ring;
        Bytes factor_ring;
    };

    TessellationStage(const Config& config, Statistics& statistics, WaveLauncher& launcher, L2Client& l2,
                      BatchSource source);

    /// A `BatchSource`.
    std::shared_ptr<Batch> next(Time now);

private:
    class Group;

    bool launch_group(Time now);
    void tessellate_patch(Group& group, Time now);
    Time occupy(const Attributes& who, std::size_t primitives, Time now);

    unsigned most_groups_;
    FineTime primitive_time_;
    WaveLauncher& launcher_;
    L2Client& l2_;
    BatchSource source_;

    std::shared_ptr<Batch> waiting_; // for the rings, or for its turn to pass
    std::deque<std::shared_ptr<Group>> groups_;
    BatchPacker packer_;
    Lane lane_;

    Counter patches_;
    Counter culled_;
    Counter primitives_;
    Cause busy_;
    RingSpace ring_;
    RingSpace factor_ring_;
};

} // namespace durango::detail
