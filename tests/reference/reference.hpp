// The brute force that the engine is compared with: every state, every tick, until all repeats.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reference/dangers.hpp"
#include "sidestep/result.hpp"

namespace sidestep::reference {

// `forever` and the absence of a tick mean what they do in a result.
[[nodiscard]] std::optional<Tick> solve(Dangers& dangers, const Agent& agent);
[[nodiscard]] std::optional<Tick> meet(Dangers& dangers, const std::vector<Agent>& agents);
[[nodiscard]] std::optional<Tick> latest(Dangers& dangers, const Agent& agent);
[[nodiscard]] std::optional<Tick> survive(Dangers& dangers, const Agent& agent);
[[nodiscard]] std::optional<Tick> margin(Dangers& dangers, const Agent& agent);
[[nodiscard]] TickMap arrival(Dangers& dangers, const Agent& agent);
[[nodiscard]] TickMap deadline(Dangers& dangers, const Agent& agent);
[[nodiscard]] TickMap slack(Dangers& dangers, const Agent& agent);
[[nodiscard]] TickMap danger(Dangers& dangers);
[[nodiscard]] TickMap travel(const Scenario& scenario, const Agent& agent);

/// The cell nearest to the goal on which the agent can rest without shortening its life, and the earliest such tick.
[[nodiscard]] std::optional<Step> closest(Dangers& dangers, const Agent& agent);

/// The first place that the agent cannot get to with no hazards or slides and every gate open.
/// Several cells may do as `one_way`, so this says only whether there is one.
[[nodiscard]] std::optional<CutOff> cut_off(const Scenario& scenario, const Agent& agent);

/// Whether, for the agent without keys, no floor cell is ever safe after it has been deadly.
[[nodiscard]] bool only_grows(Dangers& dangers, const Agent& agent);

/// For how many ticks the playback follows a stuck agent's forced steps, at the least.
inline constexpr Tick ticks_adrift = 200;

/// The tick of the first fault in the result's plans, replayed tick by tick. Answers are in the agents' order.
[[nodiscard]] std::optional<Tick> first_fault(const Scenario& scenario, const Result& result);

/// What the valid plan of one of the result's answers does, in order of tick.
[[nodiscard]] std::vector<Event> events_of(Dangers& dangers, const Result& result, std::size_t agent);

/// The scenario for one agent, without the hazards that are not named, and with such gates always open.
[[nodiscard]] Scenario keeping_only(std::span<const std::string> names, Scenario scenario, const Agent& agent);

[[nodiscard]] inline Agent without_stops(Agent agent) {
  agent.via.clear();
  agent.dwell.clear();
  agent.collect.clear();
  return agent;
}

[[nodiscard]] inline Agent tireless(Agent agent) {
  agent.energy = agent.max_energy = std::nullopt;
  agent.drain = 0;
  return agent;
}

[[nodiscard]] inline Agent with_margin(Agent agent, Tick margin) {
  agent.margin = margin;
  return agent;
}

[[nodiscard]] inline TickMap blank_map(const Ground& ground) {
  return {ground.grid().width(), ground.grid().height(), std::vector<Tick>(ground.cell_count(), TickMap::none)};
}

}  // namespace sidestep::reference
