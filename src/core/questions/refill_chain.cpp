// An agent that every step drains has a range, so its way is a chain of refills, each within range of the one before.
#include <queue>

#include "core/questions/solve.hpp"
#include "core/questions/state_arrival.hpp"

namespace sidestep {
namespace {

/// A* over the refills, with a flood from each that it expands. Dangers, costs and the drain of terrain are left out.
class RefillChain {
 public:
  RefillChain(const Search& search, const Motion& motion)
      : search_(&search), motion_(&motion), refills_(motion.layout().size()) {
    motion.layout().for_each_tile([&](TileIndex tile, Cell) {
      refills_[tile] = motion.ground().effects().refilling(tile) & motion.ground().floor()[tile];
    });
    const Place start = motion.layout().place_of(motion.agent().start);
    set(refills_.data(), start);
    for (Flood& flood = search.flood_from(motion.goal().cells(), motion, FloodArea::Kind::backward); !flood.finished();
         flood.step()) {
      for_each_fresh_refill(flood, [&](Place place) {
        stops_[place].steps_to_go = flood.steps();
        search.meter.spend(64);
      });
    }
    reach(start, start, 0, motion.agent().energy.value_or(0));
  }

  /// The fewest steps; nothing if no chain leads to the goal.
  std::optional<std::int64_t> run() {
    while (!queue_.empty() && std::get<0>(queue_.top()) < shortest_) {
      const Place place = std::get<2>(queue_.top());
      queue_.pop();
      if (Stop& stop = stops_.at(place); !std::exchange(stop.is_expanded, true)) {
        expand(place, stop);
      }
    }
    return shortest_ == no_distance ? std::nullopt : std::optional{shortest_};
  }

  /// In order, without the start.
  [[nodiscard]] std::vector<Place> chain() const {
    std::vector<Place> chain;
    for (Place place = last_; stops_.at(place).before != place; place = stops_.at(place).before) {
      chain.push_back(place);
    }
    std::ranges::reverse(chain);
    return chain;
  }

 private:
  struct Stop {
    std::int64_t steps_to_go = 0;
    std::int64_t steps = no_distance;
    std::int64_t range = 0;
    Place before = 0;
    bool is_expanded = false;
  };

  template <class Visitor>
  void for_each_fresh_refill(const Flood& flood, Visitor visit) const {
    flood.for_each_fresh(
        [&](TileIndex tile, const Tile& fresh) { fresh.for_each([&](Spot spot) { visit(tile * no_spot + spot); }); },
        refills_.data());
  }

  // To come to a refill with more than it gives is no better than to pass it by.
  void reach(Place place, Place before, std::int64_t steps, std::int64_t energy = 0) {
    if (const auto found = stops_.find(place); found != stops_.end() && steps < found->second.steps) {
      Stop& stop = found->second;
      stop = {stop.steps_to_go, steps, std::max(energy, motion_->refill(place)) / motion_->agent().drain, before};
      queue_.emplace(steps + stop.steps_to_go, stop.steps_to_go, place);
    }
  }

  void expand(Place place, const Stop& stop) {
    if (stop.steps_to_go <= stop.range) {
      shortest_ = stop.steps + stop.steps_to_go;
      last_ = place;
      return;
    }
    for (Flood& flood = search_->flood_from({patch_of(place)}, *motion_, FloodArea::Kind::forward);
         !flood.finished() && flood.steps() <= stop.range; flood.step()) {
      for_each_fresh_refill(flood, [&](Place next) { reach(next, place, stop.steps + flood.steps()); });
    }
  }

  const Search* search_;
  const Motion* motion_;
  /// With the start.
  std::vector<Tile> refills_;
  std::unordered_map<Place, Stop> stops_;
  using Entry = std::tuple<std::int64_t, std::int64_t, Place>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  std::int64_t shortest_ = no_distance;
  Place last_ = 0;
};

}  // namespace

std::optional<Answer> plan_by_refills(ArrivalTask& task) {
  const Motion& motion = task.motion;
  RefillChain refills(task.search, motion);
  const auto steps = refills.run();
  if (!steps) {
    return no_way();
  }
  task.least = std::max(task.least, task.tick_after(*steps));
  // The plan of an agent that may not wait has a step for every tick, and may be far too long to keep.
  if (motion.has_stops() || motion.standing() || !(motion.agent().wait || task.search.plans)) {
    return std::nullopt;
  }
  const std::vector<Place> chain = refills.chain();
  Agent leg = motion.agent();
  Answer answer{.steps = {{leg.start, leg.start_tick}}};
  for (std::size_t i = 0; i <= chain.size(); ++i) {
    Search search = task.inner_search();
    search.plans = search.is_deadline = true;
    search.any_will_do = false;
    search.must_outlive = search.must_outlive || i < chain.size();
    const Motion to_goal = Motion(motion.dangers(), leg, Aim::goal, search.meter).without_state_rules();
    const Answer part = solve(search, i == chain.size() ? to_goal : to_goal.heading_for({patch_of(chain[i])}));
    if (!part.tick) {
      break;
    }
    answer.steps.insert(answer.steps.end(), part.steps.begin() + 1, part.steps.end());
    if (i == chain.size()) {
      answer.verdict = Verdict::found;
      answer.tick = part.tick;
      return answer;
    }
    leg = at_rest(std::move(leg));
    leg.start = motion.layout().cell_at(chain[i]);
    leg.start_tick = *part.tick;
  }
  return std::nullopt;
}

}  // namespace sidestep
