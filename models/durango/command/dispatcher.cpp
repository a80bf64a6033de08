#include <durango/command/dispatcher.hpp>

#include <durango/command/sampling_hooks.hpp>

namespace durango::detail {

Dispatcher::Dispatcher(sc_core::sc_object& owner, sc_core::sc_vector<LaunchInitiatorPort>& cus,
                       CommandStatistics& statistics, Cycles wave_interval, std::unique_ptr<Arbiter> arbiter)
    : cus_(cus), statistics_(statistics), wave_interval_(wave_interval), arbiter_(std::move(arbiter)),
      alarm_(owner, [this] { launch(); }), responses_(owner, [this](Transaction* response, Time /*time*/) {
          const Hop hop = response->hop();
          if (sampling_ != nullptr) {
              sampling_->on_group_end(response->extension<GroupLaunch>());
          }
          response->release();
          sources_[hop.note]->group_done(hop.context);
      }) {
    for (LaunchInitiatorPort& cu : cus_) {
        cu.on_progress([this] { wake(); });
        cu.on_response([this](Transaction& response, Time time) { responses_.push(&response, time); });
    }
}

void Dispatcher::launch() {
    const Time now = alarm_.now();
    const Time last_accepted = cus_[(launched_ + cus_.size() - 1) % cus_.size()].free_at();
    if (last_accepted > now) {
        alarm_.set(last_accepted);
        return;
    }
    while ((sampling_ == nullptr || sampling_->may_launch()) && launch_next(now)) {
    }
}

/// Returns whether the next group may follow at once, as it does after an untimed group of a dispatch.
bool Dispatcher::launch_next(Time now) {
    contenders_.clear();
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (sources_[index]->has_group()) {
            const Attributes& who = sources_[index]->attributes();
            contenders_.push_back({index, who.agent, who.priority, now});
        }
    }
    if (contenders_.empty()) {
        return false;
    }
    const std::size_t winner = contenders_.at(arbiter_->choose(contenders_)).port;
    Transaction& message = pool_.make_message(sources_[winner]->attributes());
    auto& group = message.extension<GroupLaunch>();
    message.hop().note = winner;
    void* const context = message.hop().context = sources_[winner]->take_group(group);
    LaunchInitiatorPort& cu = cus_[launched_++ % cus_.size()];
    const bool has_run = sampling_ != nullptr && sampling_->run_untimed(group, message.attributes());
    const bool takes_time = !has_run || group.io != nullptr;
    if (takes_time) {
        free_at_ = statistics_.clock().after(now, wave_interval_ * group.grid.waves_per_group());
    }
    if (has_run) {
        message.release();
        sources_[winner]->group_done(context);
    } else {
        statistics_.wave_launch.add(message.attributes(), now, free_at_);
        cu.send(message, free_at_);
    }
    if (takes_time) {
        wake();
    }
    return !takes_time;
}

} // namespace durango::detail
