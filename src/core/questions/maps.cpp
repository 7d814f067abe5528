#include "core/questions/maps.hpp"

#include "core/world/world_access.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

using Better = TickTable::Better;

void find_first_dangers(const World& world, TickTable& table, Meter& meter) {
  Reservation memory(meter.budget());
  Dangers dangers = WorldAccess::dangers(world);
  for (const HazardOrGate danger : WorldAccess::all_dangers(world)) {
    if (danger.gate != nullptr) {
      dangers.remove(danger, memory, meter);
    }
  }
  std::array<Tick, no_spot> firsts{};
  const ThreatSink note = [&](const Threat& threat) {
    threat.cells.for_each(
        [&](Spot spot) { firsts[spot] = std::min(firsts[spot], std::max<Tick>(threat.during.first, world.since())); });
  };
  dangers.layout().for_each_tile([&](TileIndex tile, Cell) {
    firsts.fill(forever);
    dangers.find_threats({}, tile, table.unsettled()[tile], world.since(), note, meter);
    table.settle_tile(tile, [&](Spot spot) { return firsts[spot] == forever ? TickMap::none : firsts[spot]; });
    meter.spend(64);
  });
}

void require_meaningful_slack(const Dangers& dangers, const Agent& agent) {
  if (!agent.wait || !dangers.only_grows()) {
    const char* cause =
        !agent.wait ? "the agent may not wait"
        : std::ranges::any_of(dangers.sources(), [](const Dangers::Source& source) { return source.unless != no_key; })
            ? "a key or a switch can make deadly cells safe"
            : "a hazard makes cells deadly and then safe again";
    throw InputError(std::string("slack would mislead here, because ") + cause +
                     ": some ticks between a cell's arrival and its deadline may not work. "
                     "Ask for the arrival and deadline maps instead");
  }
}

/// No agent stands anywhere before the last edit.
TickMap deadlines_since(Tick since, TickTable& table) {
  TickMap map = table.take();
  if (since > 0) {
    std::ranges::replace_if(
        map.ticks, [since](Tick tick) { return tick >= 0 && tick < since; }, TickMap::none);
  }
  return map;
}

Tick slack_of(Tick arrival, Tick deadline) {
  if (arrival == TickMap::none || deadline == TickMap::none) {
    return TickMap::none;
  }
  if (arrival == TickMap::undecided || deadline == TickMap::undecided) {
    return TickMap::undecided;
  }
  return deadline == forever ? forever : deadline - arrival;
}

}  // namespace

void leave_open_only_joined(const Search& search, const TileSet& ends, const Motion& motion, FloodArea::Kind kind,
                            TickTable& table) {
  Flood& flood = search.flood_from(ends, motion, kind);
  flood.extend_to(UINT64_MAX);
  table.leave_open_only([&](TileIndex tile) { return flood.reached(tile); });
}

std::optional<Limit> make_map(Search& search, const World& world, const Agent& agent, Question kind,
                              std::optional<TickMap>& map) {
  std::optional<TickTable> table;
  std::optional<TickTable> deadlines;
  const auto limit = limit_reached_by([&] {
    const Dangers& own = WorldAccess::dangers(world);
    if (kind == Question::slack) {
      require_meaningful_slack(own, agent);
      deadlines.emplace(own.ground(), Better::later, search.meter);
    }
    table.emplace(own.ground(), kind == Question::deadline ? Better::later : Better::earlier, search.meter);
    search.meter.budget().poll();
    if (kind == Question::danger || kind == Question::travel) {
      kind == Question::danger ? find_first_dangers(world, *table, search.meter)
                               : find_travel_times(search, world, agent, *table);
      return;
    }
    const auto dangers = WorldAccess::dangers_for(world, agent, search.meter.budget());
    if (kind != Question::deadline) {
      find_arrivals(search, Motion(*dangers, agent, Aim::roam, search.meter), *table);
    }
    if (kind != Question::arrival) {
      find_deadlines(search, *dangers, agent, deadlines ? *deadlines : *table);
    }
  });
  if (table) {
    map = kind == Question::deadline ? deadlines_since(world.since(), *table) : table->take();
  }
  if (table && deadlines) {
    std::ranges::transform(map->ticks, deadlines_since(world.since(), *deadlines).ticks, map->ticks.begin(), slack_of);
  }
  return limit;
}

}  // namespace sidestep
