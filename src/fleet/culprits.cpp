#include "fleet/culprits.hpp"

#include "base/lists.hpp"
#include "core/world/world_access.hpp"
#include "fleet/bays.hpp"
#include "fleet/conflict.hpp"
#include "fleet/joint_search.hpp"

namespace sidestep {
namespace {

/// Naming the culprits may take so many times the work of one search.
constexpr std::uint64_t searches_for_blame = 16;

}  // namespace

std::vector<Robot> members_of(const Group& group, std::span<const Robot> robots) {
  return mapped(group, [&](std::size_t robot) { return robots[robot]; });
}

Verdict Groups::settle(std::vector<Robot> robots, Roadmap& roadmap, const Search& search, std::uint64_t work,
                       std::vector<RobotPlan>* plans) {
  if (certain_collision(robots, roadmap.ground().floors(), search.meter) ||
      !assign_bays(robots, roadmap, search).robots.empty()) {
    return Verdict::impossible;
  }
  Verdict verdict = Verdict::undecided;
  const std::optional<Limit> limit = limit_reached_by([&] {
    const std::vector<Driver> drivers = drivers_of(robots, roadmap, search.meter);
    JointSearch joint(drivers, search);
    verdict = joint.run(work);
    if (plans != nullptr) {
      *plans = std::move(joint.plans());
    }
  });
  return ends_the_call(limit) ? throw LimitReached(*limit) : verdict;
}

Verdict Groups::settle(const Group& group, std::uint64_t work, std::vector<RobotPlan>* plans) {
  const Verdict verdict = settle(members_of(group, robots_), *roadmap_, *search_, work, plans);
  if (verdict == Verdict::undecided && (hardest_.empty() || group.size() < hardest_.size())) {
    hardest_ = group;
  }
  return verdict;
}

Group Groups::find_impossible(const std::deque<std::array<std::size_t, 2>>& pairs, const Group& suspects,
                              std::size_t size, std::uint64_t work) {
  hardest_.clear();
  Group found;
  const auto try_pairs = [&] {
    for (auto pair = pairs.begin(); pair != pairs.end() && found.empty() && robots_.size() > 2; ++pair) {
      const auto is_same = [&](const auto& other) { return std::ranges::is_permutation(*pair, other); };
      if (const Group group(pair->begin(), pair->end());
          std::none_of(pairs.begin(), pair, is_same) && settle(group, work) == Verdict::impossible) {
        found = group;
      }
    }
  };
  const auto try_suspects = [&] {
    for (auto suspect = suspects.begin(); suspect != suspects.end() && found.empty(); ++suspect) {
      found = grow(*suspect, std::min(size, robots_.size() - 1), work);
    }
  };
  search_->meter.within(3 * work, try_pairs);
  search_->meter.within(4 * work, try_suspects);
  return found;
}

Group Groups::grow(std::size_t suspect, std::size_t size, std::uint64_t work) {
  Group group{suspect};
  for (std::vector<RobotPlan> plans{robots_[suspect].alone}; group.size() < size;) {
    group.push_back(most_in_the_way(group, plans));
    if (const Verdict verdict = settle(group, work, &plans); verdict != Verdict::found) {
      return verdict == Verdict::impossible ? group : find_impossible_part(group, work);
    }
  }
  return {};
}

/// The robot whose plan alone conflicts with most of the plans, and of those the one that starts or ends nearest.
std::size_t Groups::most_in_the_way(const Group& group, std::span<const RobotPlan> plans) const {
  const auto apart = [](Cell a, Cell b) { return std::int64_t{std::abs(a.x - b.x)} + std::abs(a.y - b.y); };
  std::tuple<int, std::int64_t, std::size_t> best{1, 0, 0};
  for (std::size_t other = 0; other < robots_.size(); ++other) {
    if (std::ranges::find(group, other) != group.end()) {
      continue;
    }
    const RobotPlan& theirs = robots_[other].alone;
    int conflicts = 0;
    std::int64_t distance = INT64_MAX;
    for (std::size_t i = 0; i < group.size(); ++i) {
      conflicts += plans_conflict(robots_[group[i]], plans[i], robots_[other], theirs, roadmap_->ground()) ? 1 : 0;
      distance = std::min({distance, apart(plans[i].steps.front().cell, theirs.steps.front().cell),
                           apart(plans[i].steps.back().cell, theirs.steps.back().cell)});
      search_->meter.spend(plans[i].steps.size() + theirs.steps.size());
    }
    best = std::min(best, {-conflicts, distance, other});
  }
  return std::get<2>(best);
}

Group Groups::find_impossible_part(const Group& group, std::uint64_t work) {
  std::vector<Group> parts;
  for (std::size_t first = 0; first + 1 < group.size(); ++first) {
    parts.push_back({group[first], group.back()});
    for (std::size_t second = first + 1; second + 1 < group.size(); ++second) {
      parts.push_back({group[first], group[second], group.back()});
    }
  }
  std::ranges::stable_sort(parts, {}, &Group::size);
  const auto found = std::ranges::find_if(parts, [&](const Group& part) {
    return part.size() < group.size() && settle(part, work) == Verdict::impossible;
  });
  return found == parts.end() ? Group{} : *found;
}

void Groups::shrink(Group& group, std::uint64_t work) const {
  std::ranges::sort(group);
  const auto is_impossible = [&](const Group& rest) {
    return rest.size() > 1 && settle(members_of(rest, robots_), *roadmap_, *search_, work) == Verdict::impossible;
  };
  limit_reached_by(
      [&] { search_->meter.within(searches_for_blame * work, [&] { shrink_while(group, is_impossible); }); });
}

std::optional<Explanation> Groups::blame_hazards(const Group& group, std::uint64_t work) const {
  std::vector<HazardOrGate> dangers = WorldAccess::all_dangers(roadmap_->world());
  bool are_to_blame = false;
  bool is_minimal = true;
  bool has_ended = false;
  const auto verdict_among = [&](const std::vector<HazardOrGate>& some) {
    Roadmap roadmap(roadmap_->world(), roadmap_->first_tick(), search_->meter, some);
    const Verdict verdict = settle(members_of(group, robots_), roadmap, *search_, work);
    is_minimal = is_minimal && verdict != Verdict::undecided;
    return verdict;
  };
  const auto find_blockers = [&] {
    are_to_blame = !dangers.empty() && verdict_among({}) == Verdict::found;
    if (are_to_blame) {
      shrink_while(dangers, [&](const auto& rest) { return verdict_among(rest) == Verdict::impossible; });
    }
  };
  limit_reached_by([&] { has_ended = search_->meter.within(searches_for_blame * work, find_blockers); });
  if (!are_to_blame) {
    return std::nullopt;
  }
  return Explanation{mapped(dangers, [](HazardOrGate danger) { return name_of(*danger.hazard); }),
                     is_minimal && has_ended};
}

}  // namespace sidestep
