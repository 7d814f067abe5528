// Puts in a scene what each agent holds, and when that changes the things on the map.
#include <algorithm>
#include <set>

#include "show/scene/marks.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

/// For each asset, the triggers that depend on it.
using Dependents = std::multimap<Asset, std::pair<const Trigger*, int>>;

std::vector<Change> flips_of(std::span<const Amount> changes, const Dependents& dependents, const Scene& scene) {
  std::vector<Change> flips;
  std::set<int> flipped;
  Holdings holdings;
  for (const Amount& next : changes) {
    holdings[next.asset] = next.amount;
    for (auto [entry, end] = dependents.equal_range(next.asset); entry != end; ++entry) {
      const auto [trigger, index] = entry->second;
      if ((trigger->is_met(holdings) != (scene.met_at_first[index] != 0)) != flipped.contains(index)) {
        flips.push_back(
            {trigger->at_once ? scene.axis.frame_from(next.tick) : scene.axis.frame_after(next.tick), index});
        if (flipped.erase(index) == 0) {
          flipped.insert(index);
        }
      }
    }
  }
  return flips;
}

std::vector<Held> held_of(std::span<const Amount> changes, const SceneSource& source, const TimeAxis& axis) {
  std::vector<Held> all;
  std::map<Asset, std::size_t> places;
  for (const auto& [tick, asset, amount] : changes) {
    if (asset.kind > Asset::Kind::lever) {
      continue;
    }
    const auto [place, is_new] = places.try_emplace(asset, all.size());
    if (is_new) {
      all.push_back(held_mark(source.scenario, source.keys, asset));
    }
    const Change change{axis.frame_from(tick),
                        amount == 0 && asset.kind != Asset::Kind::energy ? absent : static_cast<int>(amount)};
    std::vector<Change>& amounts = all[place->second].amounts;
    if (!amounts.empty() && amounts.back().frame == change.frame) {
      amounts.pop_back();
    }
    if (change.value != (amounts.empty() ? absent : amounts.back().value)) {
      amounts.push_back(change);
    }
  }
  return all;
}

}  // namespace

int SceneSource::number(Trigger trigger) {
  const int next = static_cast<int>(triggers.size());
  return trigger.assets().empty() ? absent : triggers.try_emplace(std::move(trigger), next).first->second;
}

void add_holdings(const SceneSource& source, Scene& scene) {
  Dependents dependents;
  scene.met_at_first.resize(source.triggers.size());
  for (const auto& [trigger, index] : source.triggers) {
    scene.met_at_first[index] = trigger.is_met({}) ? 1 : 0;
    for (Asset& asset : trigger.assets()) {
      dependents.emplace(std::move(asset), std::pair{&trigger, index});
    }
  }
  for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
    const std::vector<Amount> changes =
        amounts_of(source.scenario, source.keys, source.plan(agent), source.events[agent]);
    scene.agents[agent].flips = flips_of(changes, dependents, scene);
    scene.agents[agent].held = held_of(changes, source, scene.axis);
  }
}

std::vector<int> frames_met(const Scene& scene, int trigger) {
  std::vector<int> frames(trigger == absent ? 0 : scene.met_at_first[trigger], 0);
  if (const int agent = scene.layers.front().agent; agent != absent && trigger != absent) {
    for (const Change flip : scene.agents[agent].flips) {
      if (flip.value == trigger) {
        frames.push_back(flip.frame);
      }
    }
  }
  return frames;
}

bool is_met(const Scene& scene, int trigger, int frame) {
  const std::vector<int> frames = frames_met(scene, trigger);
  return (std::ranges::upper_bound(frames, frame) - frames.begin()) % 2 == 1;
}

}  // namespace sidestep::render
