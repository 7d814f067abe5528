#include "show/scene/holdings.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/lists.hpp"
#include "check/inventory.hpp"
#include "check/walker.hpp"
#include "core/model/start.hpp"

namespace sidestep::render {
namespace {

/// Notes the changes in what `check` finds that one agent has, but for its keys.
class Ledger {
 public:
  explicit Ledger(const checking::Context& context) : context_(&context), inventory_(context, 0) {}

  /// A result's own events are no use here: a closest approach has none, nor need a plan that is checked.
  [[nodiscard]] std::vector<Amount> follow(Tick through) && {
    const checking::Claim& claim = context_->claims.front();
    checking::Walker walker(context_->scenario.grid, context_->ground, *claim.agent);
    const auto rest_by = [&](Tick tick) {
      if (const Step rest{walker.here().cell, walker.rests_from()}; rest.tick <= tick) {
        inventory_.rest(rest);
        note(rest, true);
      }
    };
    const AgentState& state = claim.agent->state;
    note({claim.agent->start, state == AgentState{} ? claim.agent->start_tick : -1}, false);
    note_state(state);
    for (const Step next : claim.steps.subspan(1)) {
      rest_by(next.tick - 1);
      if (next.tick < walker.here().tick || walker.take(next)) {
        return std::move(amounts_);
      }
      inventory_.step(next, {});
      if (context_->faults.first()) {
        return std::move(amounts_);
      }
      note(next, false);
    }
    rest_by(through);
    return std::move(amounts_);
  }

 private:
  using Kind = Asset::Kind;

  void set(const Asset& asset, std::int64_t amount) {
    if (std::exchange(noted_[asset], amount) != amount || amounts_.empty()) {
      amounts_.push_back({tick_, asset, amount});
    }
  }

  void count(Kind kind, const std::string& name) { set({kind, name}, context_->trace.holdings[0].count(name)); }

  void note_items(Rect area) {
    const Scenario& scenario = context_->scenario;
    context_->ground.items().for_each_in(area, context_->meter, [&](std::size_t index, Rect part) {
      for (const Cell cell : CellsIn{part}) {
        set({Kind::emptied_cell, scenario.items[index].name, cell.y * scenario.grid.width() + cell.x}, 1);
      }
      count(Kind::item, scenario.items[index].name);
    });
  }

  void note_state(const AgentState& state) {
    for (const Rect rect : state.rested_on.rects()) {
      note_items(rect);
    }
    for (const auto& item : state.items) {
      count(Kind::item, item.first);
    }
    for (const std::string& gate : state.unlocked) {
      set({Kind::unlocked_gate, gate}, 1);
    }
    for (const std::string& lever : state.on) {
      count(Kind::lever, lever);
    }
  }

  void note(Step step, bool rests) {
    const Scenario& scenario = context_->scenario;
    const Agent& agent = *context_->claims[0].agent;
    const checking::Holdings& held = context_->trace.holdings[0];
    const checking::Ground& ground = context_->ground;
    Meter& meter = context_->meter;
    tick_ = step.tick;
    if (agent.energy) {
      set({}, inventory_.energy());
    }
    const Rect cover = checking::cover_of(agent, step.cell);
    ground.locks().for_each_in(cover, meter, [&](std::size_t index, Rect) {
      const Gate& gate = scenario.gates[index];
      set({Kind::unlocked_gate, gate.name}, held.has_unlocked(gate) ? 1 : 0);
      count(Kind::item, gate.spends);
    });
    ground.levers().for_each_in(cover, meter,
                                [&](std::size_t index, Rect) { count(Kind::lever, scenario.levers[index].name); });
    if (rests) {
      note_items(cover);
    }
  }

  const checking::Context* context_;
  checking::Inventory inventory_;
  Holdings noted_;
  /// That of the changes that are being noted.
  Tick tick_ = 0;
  std::vector<Amount> amounts_;
};

std::vector<Amount> dungeon_amounts(const Scenario& scenario, const report::Plan& plan) {
  const Agent agent = with_body(*plan.agent, scenario.robot_radius);
  const Step start{agent.start, agent.start_tick};
  const bool sets_out = !plan.steps.empty() && plan.steps.front() == start;
  const std::array claims{checking::Claim{.agent = &agent, .steps = sets_out ? plan.steps : std::span{&start, 1}}};
  // The work is in proportion to the plan, which has been made already.
  const Options unlimited{.max_seconds = std::numeric_limits<double>::infinity(), .max_memory = SIZE_MAX};
  Budget budget(unlimited);
  Meter meter(budget);
  Reservation memory(budget);
  const checking::Ground ground(scenario, claims, meter);
  checking::Faults faults;
  faults.turn_to(claims);
  checking::Trace trace;
  trace.holdings.resize(1);
  const checking::Context context{scenario, claims, ground, meter, memory, faults, trace};
  return Ledger(context).follow(plan.through);
}

Trigger trigger_with(int key, const std::string& while_on, const std::string& unless_on) {
  Trigger trigger;
  if (key != absent) {
    trigger.any_of.push_back({Asset::Kind::key, {}, key});
  }
  if (!unless_on.empty()) {
    trigger.any_of.push_back({Asset::Kind::lever, unless_on});
  }
  if (!while_on.empty()) {
    trigger.lacking = {Asset::Kind::lever, while_on};
  }
  return trigger;
}

}  // namespace

std::vector<Amount> amounts_of(const Scenario& scenario, std::span<const report::Key> keys, const report::Plan& plan,
                               std::span<const report::Event> events) {
  const bool is_dungeon = plan.agent->energy || !scenario.items.empty() || !scenario.levers.empty();
  std::vector<Amount> amounts = is_dungeon ? dungeon_amounts(scenario, plan) : std::vector<Amount>{};
  for (int key = 0; key < std::ssize(keys); ++key) {
    if (has_rested_on(plan.agent->state, keys[key].cells)) {
      amounts.push_back({-1, {Asset::Kind::key, {}, key}});
    }
  }
  for (const report::Event& event : events) {
    if (event.kind == report::Event::Kind::key) {
      amounts.push_back({event.tick, {Asset::Kind::key, {}, static_cast<int>(event.index)}});
    }
  }
  std::ranges::stable_sort(amounts, {}, &Amount::tick);
  return amounts;
}

bool Trigger::is_met(const Holdings& holdings) const {
  const auto has = [&](const Asset& asset, std::int64_t least = 1) {
    const auto found = holdings.find(asset);
    return (found == holdings.end() ? 0 : found->second) >= least;
  };
  return std::ranges::any_of(any_of, has) || (lacking && !has(*lacking)) ||
         (!all_of.empty() &&
          std::ranges::all_of(all_of, [&](const auto& need) { return has(need.first, need.second); }));
}

std::vector<Asset> Trigger::assets() const {
  std::vector<Asset> assets = mapped(all_of, &Holdings::value_type::first);
  assets.insert(assets.end(), any_of.begin(), any_of.end());
  if (lacking) {
    assets.push_back(*lacking);
  }
  return assets;
}

Trigger trigger_of(const Hazard& hazard, std::span<const report::Key> keys) {
  return std::visit(
      [&](const auto& kind) { return trigger_with(report::find_key(keys, kind.until), kind.while_, kind.unless); },
      hazard);
}

Trigger trigger_of(const Gate& gate, std::span<const report::Key> keys) {
  if (!gate.spends.empty()) {
    return {.any_of = {{Asset::Kind::unlocked_gate, gate.name}}, .at_once = true};
  }
  Trigger trigger = trigger_with(report::find_key(keys, gate.key), gate.while_, gate.unless);
  for (const auto& [item, count] : gate.needs) {
    trigger.all_of[{Asset::Kind::item, item}] = count;
  }
  return trigger;
}

}  // namespace sidestep::render
