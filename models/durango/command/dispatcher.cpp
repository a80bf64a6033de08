#include <durango/command/dispatcher.hpp>

namespace durango::detail {

Dispatcher::Dispatcher(sc_core::sc_object& owner, sc_core::sc_vector<LaunchInitiatorPort>& cus,
                       CommandStatistics& statistics, Cycles wave_interval, std::unique_ptr<Arbiter> arbiter)
    : cus_(cus), statistics_(statistics), wave_interval_(wave_interval), arbiter_(std::move(arbiter)),
      alarm_(owner, [this] { launch(); }), responses_(owner, [this](Transaction* response, Time /*time*/) {
          const Hop hop = response->hop();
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
    contenders_.clear();
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (sources_[index]->has_group()) {
            const Attributes& who = sources_[index]->attributes();
            contenders_.push_back({index, who.agent, who.priority, now});
        }
    }
    if (contenders_.empty()) {
        return;
    }
    const std::size_t winner = contenders_.at(arbiter_->choose(contenders_)).port;
    Transaction& message = pool_.make_message(sources_[winner]->attributes());
    auto& group = message.extension<GroupLaunch>();
    message.hop().note = winner;
    message.hop().context = sources_[winner]->take_group(group);
    free_at_ = statistics_.clock().after(now, wave_interval_ * group.grid.waves_per_group());
    statistics_.wave_launch.add(message.attributes(), now, free_at_);
    cus_[launched_++ % cus_.size()].send(message, free_at_);
    wake();
}

} // namespace durango::detail
