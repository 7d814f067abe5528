#include "plan/questions.hpp"
#include "timeline/world_access.hpp"

namespace sidestep {
namespace {

/// Finds blockers one at a time: the last danger of the shortest prefix that, with those found, still blocks is one.
/// That is a bisection each, so k blockers among n dangers take about k · log n searches.
class BlockerSearch {
 public:
  BlockerSearch(const Search& search, const World& world, const Agent& agent)
      : search_(&search),
        agent_(&agent),
        memory_(search.meter.budget()),
        none_(WorldAccess::no_dangers(world, Dangers::View::of(agent), memory_, search.meter.budget())),
        all_(WorldAccess::all_dangers(world)),
        suspects_(all_.size()) {}

  void run() {
    Reservation memory(search_->meter.budget());
    for (Dangers blockers = none_; suspects_ > 0 && !blocks(blockers);
         blockers.add({&found_.back(), 1}, memory, search_->meter)) {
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
    const auto add_name = [&](Danger danger) { names.push_back(name_of(*danger.hazard)); };
    std::for_each_n(all_.begin(), suspects_, add_name);
    std::for_each(found_.rbegin(), found_.rend(), add_name);
    return names;
  }

 private:
  [[nodiscard]] bool blocks(const Dangers& dangers) const {
    return !can_arrive(*search_, StateGraph(dangers, *agent_, Aim::stops_and_goal, search_->meter), search_->last_tick);
  }

  const Search* search_;
  const Agent* agent_;
  Reservation memory_;
  Dangers none_;
  std::vector<Danger> all_;
  /// The first so many dangers are neither found nor cleared.
  std::size_t suspects_;
  std::vector<Danger> found_;
};

/// The first place, of `via`, then `collect`, then the goal, that the walls do not let the agent add to those before.
CutOff find_cut_off(const Search& search, const Dangers& none, const Agent& agent) {
  const Grid& grid = none.ground().grid();
  const std::ptrdiff_t via_count = std::ssize(agent.via);
  const Tick made = last_that_holds(0, via_count + std::ssize(agent.collect) + 1, [&](Tick tried) {
    const auto stops = static_cast<std::ptrdiff_t>(tried);
    const Agent walker{
        .start = agent.start,
        .goal = Rect{0, 0, grid.width(), grid.height()},
        .via = {agent.via.begin(), agent.via.begin() + std::min(stops, via_count)},
        .moves = agent.moves,
        .corners = agent.corners,
        .collect = {agent.collect.begin(), agent.collect.begin() + std::max<std::ptrdiff_t>(stops - via_count, 0)}};
    return can_arrive(search, StateGraph(none, walker, Aim::stops_and_goal, search.meter), far_future);
  });
  if (made < via_count) {
    return {CutOff::Kind::via, static_cast<std::size_t>(made)};
  }
  const auto collected = static_cast<std::size_t>(made - via_count);
  return collected < agent.collect.size() ? CutOff{CutOff::Kind::collect, collected} : CutOff{};
}

}  // namespace

void find_blockers(const Search& search, const World& world, const Agent& agent, Explanation& why) {
  BlockerSearch blockers(search, world, agent);
  why.minimal = !limit_reached_by([&] { blockers.run(); });
  why.blocking = blockers.names();
  if (why.blocking.empty()) {
    limit_reached_by([&] { why.cut_off = find_cut_off(search, WorldAccess::dangers(world).emptied({}), agent); });
  }
}

}  // namespace sidestep
