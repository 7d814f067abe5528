#include "core/questions/questions.hpp"
#include "core/questions/stuck.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// Finds blockers one at a time: the last danger of the shortest prefix that, with those found, still blocks is one.
/// That is a bisection each, so k blockers among n dangers take about k · log n searches.
class BlockerSearch {
 public:
  BlockerSearch(const Search& search, const World& world, const Agent& agent)
      : search_(&search),
        world_(&world),
        agent_(&agent),
        all_(WorldAccess::all_dangers(world)),
        suspects_(all_.size()) {}

  void run() {
    Reservation memory(search_->meter.budget());
    for (Dangers blockers =
             WorldAccess::no_dangers(*world_, Dangers::View::of(*agent_), memory, search_->meter.budget());
         suspects_ > 0 && !blocks(blockers); blockers.add({&found_.back(), 1}, memory, search_->meter)) {
      Reservation trial_memory(search_->meter.budget());
      Dangers too_few = blockers;
      for (std::size_t added = 0; added + 1 < suspects_;) {
        const std::size_t middle = (added + suspects_) / 2;
        Dangers trial = too_few;
        trial.add(std::span{all_}.subspan(added, middle - added), trial_memory, search_->meter);
        if (blocks(trial)) {
          suspects_ = middle;
        } else {
          too_few = std::move(trial);
          added = middle;
        }
      }
      found_.push_back(all_[--suspects_]);
    }
    suspects_ = 0;
  }

  /// At any time, dangers that are known to block: the suspects and those found.
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> names;
    const auto add_name = [&](HazardOrGate danger) { names.push_back(name_of(*danger.hazard)); };
    std::for_each_n(all_.begin(), suspects_, add_name);
    std::for_each(found_.rbegin(), found_.rend(), add_name);
    return names;
  }

 private:
  [[nodiscard]] bool blocks(const Dangers& dangers) const {
    return !can_arrive(*search_, Motion(dangers, *agent_, Aim::stops_and_goal, search_->meter), search_->last_tick);
  }

  const Search* search_;
  const World* world_;
  const Agent* agent_;
  std::vector<HazardOrGate> all_;
  /// The first so many dangers are neither found nor cleared.
  std::size_t suspects_;
  std::vector<HazardOrGate> found_;
};

/// An agent that takes the same steps, and makes the first so many of the stops of `via`, then `collect`, then the
/// goal.
Agent walker_through(std::ptrdiff_t places, const Agent& agent, const Grid& grid) {
  const std::ptrdiff_t via = std::min(places, std::ssize(agent.via));
  const std::ptrdiff_t collect = std::min(places - via, std::ssize(agent.collect));
  return {.start = agent.start,
          .goal = places > via + collect ? agent.goal : Rect{0, 0, grid.width(), grid.height()},
          .via = {agent.via.begin(), agent.via.begin() + via},
          .moves = agent.moves,
          .corners = agent.corners,
          .collect = {agent.collect.begin(), agent.collect.begin() + collect},
          .radius = agent.radius,
          .size = agent.size,
          .state = {.rested_on = agent.state.rested_on}};
}

/// The walker's plan without hazards, if `cells` could be entered and left in every direction.
Answer solve_with_two_way(Cells cells, const Search& within, const World& world, const Agent& walker) {
  Scenario map{.grid = world.grid(), .terrain = world.terrain(), .links = world.links(), .gates = world.gates()};
  map.floors = world.floors();
  map.terrain.push_back({std::move(cells), std::nullopt, Directions::all(), Directions::all()});
  const auto drop_cost = [](auto& part) { part.cost.reset(); };
  std::ranges::for_each(map.terrain, drop_cost);
  std::ranges::for_each(map.links, drop_cost);
  Reservation memory(within.meter.budget());
  auto ground = std::make_shared<const Ground>(map, memory, within.meter);
  if (walker.radius) {
    ground = std::make_shared<const Ground>(*ground, world.pixels(), *walker.radius, walker.moves == 8, within.meter);
  } else if (walker.size != Size{}) {
    ground = std::make_shared<const Ground>(*ground, walker.size, within.meter);
  }
  const Dangers none(ground, {});
  Search search(within.workspace, within.meter);
  search.plans = true;
  search.last_tick = far_future;
  return solve(search, Motion(none, walker, Aim::stops_and_goal, search.meter).without_state_rules());
}

/// Takes a way that only the walls shape, and finds the last point from which making it two-way lets the walker
/// through.
std::optional<Cell> find_one_way_cell(const Search& search, const World& world, const Agent& walker) {
  const Rect everywhere{0, 0, world.grid().width(), world.grid().height()};
  const std::vector<Step> way = solve_with_two_way(everywhere, search, world, walker).steps;
  const Tick first_needed = last_that_holds(0, std::ssize(way) + 1, [&](Tick first) {
    Cells rest;
    std::for_each(way.begin() + static_cast<std::ptrdiff_t>(first), way.end(), [&](Step step) { rest.add(step.cell); });
    return solve_with_two_way(std::move(rest), search, world, walker).verdict == Verdict::found;
  });
  return first_needed < std::ssize(way) ? std::optional{way[static_cast<std::size_t>(first_needed)].cell}
                                        : std::nullopt;
}

/// The first place, of `via`, then `collect`, then the goal, that the map does not let the agent add to those before.
/// Nothing if only its energy or the slides keep it from any.
std::optional<CutOff> find_cut_off(const Search& search, const World& world, const Agent& agent) {
  Reservation memory(search.meter.budget());
  const Dangers none =
      WorldAccess::no_dangers(world, Dangers::View::of(agent), memory, search.meter.budget()).emptied({});
  const auto walker = [&](Tick places) {
    return walker_through(static_cast<std::ptrdiff_t>(places), agent, world.grid());
  };
  const auto can_make = [&](Tick places) {
    return can_arrive(search, Motion(none, walker(places), Aim::stops_and_goal, search.meter).without_state_rules(),
                      far_future);
  };
  const Tick all = std::ssize(agent.via) + std::ssize(agent.collect) + 1;
  if (Motion(none, agent, Aim::roam, search.meter).has_state_rules() && can_make(all)) {
    return std::nullopt;
  }
  const Tick made = last_that_holds(0, all, can_make);
  CutOff place;
  if (const auto index = static_cast<std::size_t>(made); index < agent.via.size()) {
    place = {CutOff::Kind::via, index};
  } else if (index - agent.via.size() < agent.collect.size()) {
    place = {CutOff::Kind::collect, index - agent.via.size()};
  }
  if (WorldAccess::dangers(world).ground().has_one_way()) {
    place.one_way = find_one_way_cell(search, world, walker(made + 1));
  }
  return place;
}

}  // namespace

void find_blockers(const Search& search, const World& world, const Agent& agent, Explanation& why) {
  BlockerSearch blockers(search, world, agent);
  why.minimal = !limit_reached_by([&] { blockers.run(); });
  why.blocking = blockers.names();
  if (why.blocking.empty()) {
    limit_reached_by([&] { why.cut_off = find_cut_off(search, world, agent); });
  }
}

std::string find_what_is_short(const Search& search, const World& world, const Agent& agent, Explanation& why) {
  Shortage shortage;
  limit_reached_by([&] {
    const auto dangers = WorldAccess::dangers_for(world, agent, search.meter.budget());
    shortage = find_shortage_at_start(search, world, Motion(*dangers, agent, Aim::stops_and_goal, search.meter));
  });
  why.short_of = std::move(shortage.names);
  std::string sentence = std::move(shortage.words);
  if (sentence.empty() && why.minimal && why.blocking.empty() && !why.cut_off &&
      WorldAccess::dangers(world).ground().effects().has_slides()) {
    sentence = "the walls leave it a way, but the ice and belts do not";
  }
  // A name keeps its letter case.
  if (sentence.starts_with("the ") || sentence.starts_with("its ") || sentence.starts_with("it ")) {
    sentence[0] = sentence[0] == 't' ? 'T' : 'I';
  }
  return sentence.empty() ? sentence : sentence + ".";
}

}  // namespace sidestep
