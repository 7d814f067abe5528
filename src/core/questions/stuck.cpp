// The earliest tick at which an agent can be safe for good with no way left to succeed. The search keeps
// every state that it can be in, the worse ones too, and asks of each whether it can still win.
#include "core/questions/stuck.hpp"

#include "core/questions/questions.hpp"
#include "core/questions/resting_states.hpp"
#include "core/search/states/playback.hpp"

namespace sidestep {
namespace {

class StuckSearch {
 public:
  /// The guide, if there is one, leads to every inventory with which the agent can come to be stuck.
  StuckSearch(Search& search, StateWorld& world, Prospects& prospects, StationGraph* guide)
      : search_(&search),
        prospects_(&prospects),
        guide_(guide),
        settled_(world.settled),
        space_(world.transitions, world.true_world, {.keeps_worse = true}, search.meter),
        labels_(space_, {guide != nullptr ? StateSearch::Order::arrival : StateSearch::Order::time, guide, settled_},
                search.meter) {
    const auto start = space_.start();
    if (start && guide_ != nullptr) {
      guide_->measure(start->held, start->place, 32 * search_->quick_work(space_.motion()));
    }
    if (start && labels_.add(*start) && examine(0)) {
      labels_.open(0);
    }
  }

  /// Returns whether it has ended within so much more work.
  bool run(std::uint64_t work) {
    for (const std::uint64_t enough = search_->meter.spent() + work; labels_.next_tick() < stuck_at_;) {
      search_->rule_out(std::min(labels_.next_tick() - 1, search_->last_tick));
      if (labels_.next_tick() > search_->last_tick) {
        search_->run_out_of_ticks();
      }
      if (search_->meter.spent() > enough) {
        return false;
      }
      labels_.advance([this](LabelId id) { return examine(id); });
    }
    if (stuck_at_ != forever && stuck_at_ > search_->last_tick) {
      search_->run_out_of_ticks();
    }
    return true;
  }

  /// `forever` unless it has found the agent stuck.
  [[nodiscard]] Tick tick() const { return stuck_at_; }
  [[nodiscard]] std::vector<Step> plan() const { return labels_.plan_to(stuck_); }

  /// On the way to being stuck, with the turns that it has begun by then.
  [[nodiscard]] State state_at(Tick tick) const {
    LabelId id = stuck_;
    Direction next_step = any_heading;
    for (; labels_[id].tick() > tick || labels_[id].state.phase == State::Phase::moving; id = labels_[id].parent) {
      next_step = labels_[id].state.stepped && labels_[id].tick() > tick ? labels_[id].state.facing : next_step;
    }
    const Motion& motion = space_.motion();
    State state = labels_[id].state;
    const Tick own_tick = tick - labels_[id].shift;
    while (motion.turn_cost(state.facing, next_step) != 0 && state.free < motion.end_of(own_tick)) {
      const auto heading = static_cast<Direction>(next_step == opposite(state.facing) ? next_step ^ 2U : next_step);
      state.free += motion.turn_cost(std::exchange(state.facing, heading), heading);
    }
    return space_.idle_at(state, own_tick);
  }

 private:
  /// Notes when the label is first stuck, if that is the earliest yet. Returns whether a run goes on from it.
  bool examine(LabelId id) {
    const Label label = labels_[id];
    const State& state = label.state;
    if (state.phase == State::Phase::moving) {
      return true;
    }
    if (state.phase == State::Phase::caught || space_.success(state) != forever || label.tick() >= stuck_at_) {
      return false;
    }
    if (guide_ != nullptr && guide_->steps_to_go(state.held, state.place, state.energy) > 0) {
      return true;
    }
    // While it only pays a debt or waits for a forced step, its prospects stay the same. Once the world only repeats,
    // so do those of an agent that may wait for good.
    const bool waits = state.phase == State::Phase::resting && space_.forced_step(state) == no_direction;
    const Tick steady =
        state.served != forever ? state.last : std::max({state.tick, settled_.from, space_.ready_tick(state)});
    const Tick last = waits ? std::min({state.last, steady, stuck_at_ - 1 - label.shift}) : state.tick;
    const auto wins_at = [&](Tick tick) { return prospects_->wins(space_.idle_at(state, tick)); };
    if (idle(space_, state, settled_, search_->meter) != Idling::is_caught && !wins_at(last)) {
      stuck_at_ = last_that_holds(state.tick - 1, last, wins_at) + 1 + label.shift;
      stuck_ = id;
    }
    return true;
  }

  Search* search_;
  Prospects* prospects_;
  StationGraph* guide_;
  Repeating settled_;
  StateSpace space_;
  StateSearch labels_;
  LabelId stuck_ = no_label;
  Tick stuck_at_ = forever;
};

}  // namespace

Answer stuck(Search& search, const World& world, const Dangers& dangers, const Agent& agent) {
  const Motion motion(dangers, agent, Aim::stops_and_goal, search.meter);
  if (!can_arrive(search, motion, far_future)) {
    Answer answer = found_at(agent.start_tick);
    answer.steps = {{agent.start, agent.start_tick}};
    answer.no_return = agent.start_tick;
    const std::string lack = find_shortage_at_start(search, world, motion).words;
    answer.reason = "since it cannot arrive at all" + (lack.empty() ? "" : "; " + lack);
    return answer;
  }
  StateWorld states(search, motion, agent.start_tick);
  Prospects prospects(search, states);
  const bool has_refuges = search.is_on(Shortcut::refuges) && !motion.drains() && !motion.slides();
  const auto risky = has_refuges ? find_risky_groups(search, states, prospects) : std::nullopt;
  std::optional<StationGraph> guide;
  if (risky) {
    search.count(Shortcut::refuges);
    if (risky->empty()) {
      return no_way();
    }
    guide.emplace(states.transitions, agent.start_tick, search.workspace.flood(), search.workspace.shortcuts,
                  search.meter);
    guide->aim_at([&](const Inventory& held) { return risky->contains({held.unlocked, held.on}); });
  }
  StuckSearch finder(search, states, prospects, guide ? &*guide : nullptr);
  // Among cycles, the search ends only after their joint period.
  std::optional<RestingStates> proof;
  if (search.is_on(Shortcut::resting_states) && dangers.longest_period() > 0) {
    proof.emplace(search, states, prospects);
  }
  for (const std::uint64_t work = search.quick_work(motion) / 4; !finder.run(work);) {
    if (proof && finder.tick() == forever && proof->all_win(2 * work)) {
      search.count(Shortcut::resting_states);
      return no_way();
    }
  }
  if (finder.tick() == forever) {
    return no_way();
  }
  Answer answer = found_at(finder.tick());
  answer.steps = finder.plan();
  const auto wins_at = [&](Tick tick) { return prospects.wins(finder.state_at(tick)); };
  // Most ways end with the step that does it.
  answer.no_return = finder.tick() == agent.start_tick || wins_at(finder.tick() - 1)
                         ? finder.tick()
                         : last_that_holds(agent.start_tick - 1, finder.tick() - 1, wins_at) + 1;
  answer.reason = how_it_got_stuck(search, states, world.gates(), finder.state_at(finder.tick()));
  return answer;
}

}  // namespace sidestep
