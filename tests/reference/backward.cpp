// The questions that ask from where and when an agent can still succeed.
#include <cstdint>

#include "reference/reference.hpp"
#include "reference/tick_rules.hpp"

namespace sidestep::reference {
namespace {

/// For each tick, number of stops served and cell: whether an agent that stands there uncaught can succeed.
class Prospects {
 public:
  Prospects(Dangers& dangers, const Agent& agent)
      : dangers_(dangers), agent_(agent), stages_(agent.via.size() + 1), good_(table_size()) {
    // The repeating ticks depend on one another, so go round them until nothing changes.
    for (bool changed = true; changed;) {
      changed = false;
      for (Tick tick = dangers.settled() + dangers.period(); tick-- > dangers.settled();) {
        changed = update(tick) || changed;
      }
    }
    for (Tick tick = dangers.settled(); tick-- > 0;) {
      update(tick);
    }
  }

  [[nodiscard]] bool good(Tick tick, std::size_t served, Cell cell) const {
    return good_[offset(tick, served) + dangers_.index_of(cell)] != 0;
  }

 private:
  using Flags = std::vector<std::uint8_t>;

  [[nodiscard]] std::size_t table_size() const {
    return (dangers_.settled() + dangers_.period()) * stages_ * dangers_.cell_count();
  }

  [[nodiscard]] std::size_t offset(Tick tick, std::size_t served) const {
    return (dangers_.folded(tick) * stages_ + served) * dangers_.cell_count();
  }

  /// Sets `ends_` to the cells on which it is good to end `tick`, and `onward_` to those from which steps lead there.
  void look_back(const TickRules& rules, Tick tick, std::size_t served) {
    const std::size_t row = offset(tick, served);
    ends_.assign(&good_[row], &good_[row] + dangers_.cell_count());
    for (const Cell cell : dangers_.floor()) {
      if (!rules.may_end(cell) && rules.may_end(cell, true) && succeeds(dangers_, agent_, served, cell, tick)) {
        ends_[dangers_.index_of(cell)] = 1;
      }
    }
    onward_.assign(ends_.size(), 0);
    for (Tick step = 0; step < rules.steps(); ++step) {
      fewer_ = onward_;
      for (const Cell cell : dangers_.floor()) {
        for (const Cell way : directions_of(agent_)) {
          const Cell next{cell.x + way.x, cell.y + way.y};
          if (rules.may_step(cell, next) && (ends_[dangers_.index_of(next)] | fewer_[dangers_.index_of(next)]) != 0) {
            onward_[dangers_.index_of(cell)] = 1;
            break;
          }
        }
      }
    }
  }

  bool update(Tick tick) {
    const TickRules rules(dangers_, agent_, tick + 1);
    bool changed = false;
    for (std::size_t served = stages_; served-- > 0;) {
      look_back(rules, tick + 1, served);
      const std::size_t row = offset(tick, served);
      for (const Cell cell : dangers_.floor()) {
        const int i = dangers_.index_of(cell);
        if (good_[row + i] != 0 || dangers_.deadly(cell, tick)) {
          continue;
        }
        const std::size_t now_served = served_after(agent_, served, cell);
        const bool goes_on = rules.may_leave(cell) && (onward_[i] != 0 || (rules.may_stand() && ends_[i] != 0));
        if (now_served > served ? good(tick, now_served, cell)
                                : goes_on || succeeds(dangers_, agent_, served, cell, tick)) {
          good_[row + i] = 1;
          changed = true;
        }
      }
    }
    return changed;
  }

  Dangers& dangers_;
  const Agent& agent_;
  std::size_t stages_;
  Flags good_;
  Flags ends_;
  Flags onward_;
  Flags fewer_;
};

}  // namespace

std::optional<Tick> latest(Dangers& dangers, const Agent& agent) {
  if (dangers.deadly(agent.start, agent.start_tick)) {
    return std::nullopt;
  }
  if (succeeds(dangers, agent, 0, agent.start, agent.start_tick)) {
    return forever;
  }
  const Prospects prospects(dangers, agent);
  std::optional<Tick> last;
  for (Tick tick = agent.start_tick; tick < dangers.settled() + dangers.period(); ++tick) {
    if (dangers.deadly(agent.start, tick)) {
      return last;
    }
    if (prospects.good(tick, 0, agent.start)) {
      last = tick;
    }
  }
  return last >= dangers.settled() ? forever : last;
}

TickMap deadline(Dangers& dangers, const Agent& agent) {
  Agent direct = agent;
  direct.via.clear();
  const Prospects prospects(dangers, direct);
  TickMap map = blank_map(dangers);
  for (const Cell cell : dangers.floor()) {
    for (Tick tick = dangers.settled() + dangers.period(); tick-- > 0;) {
      if (prospects.good(tick, 0, cell)) {
        map.ticks[dangers.index_of(cell)] = tick >= dangers.settled() ? forever : tick;
        break;
      }
    }
  }
  return map;
}

TickMap slack(Dangers& dangers, const Agent& agent) {
  const TickMap first = arrival(dangers, agent);
  TickMap map = deadline(dangers, agent);
  for (std::size_t i = 0; i < map.ticks.size(); ++i) {
    if (first.ticks[i] == TickMap::none) {
      map.ticks[i] = TickMap::none;
    } else if (map.ticks[i] != TickMap::none && map.ticks[i] != forever) {
      map.ticks[i] -= first.ticks[i];
    }
  }
  return map;
}

bool only_grows(Dangers& dangers) {
  for (Tick tick = 0; tick < dangers.settled() + dangers.period(); ++tick) {
    for (const Cell cell : dangers.floor()) {
      if (dangers.deadly(cell, tick) && !dangers.deadly(cell, tick + 1)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace sidestep::reference
