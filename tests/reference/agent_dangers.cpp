#include "reference/agent_dangers.hpp"

#include "reference/robot_rule.hpp"

namespace sidestep::reference {

AgentDangers::AgentDangers(Dangers& dangers, const Agent& agent)
    : dangers_(&dangers),
      margin_(agent.margin),
      size_(agent.size),
      cycle_(margin_ == forever ? Cycle{agent.start_tick + 1, agent.speed.ticks()}
                                : Cycle{dangers.cycle().settled + margin_, dangers.cycle().period}) {
  if (agent.radius) {
    robot_ = std::make_shared<RobotRule>(dangers, agent);
    cycle_ = robot_->cycle();
  }
  const int reach = static_cast<int>(agent.clearance);
  for_each_cell(Rect{-reach, -reach, 2 * reach + 1, 2 * reach + 1}, [&](Cell offset) {
    if (offset != Cell{} && offset.x * offset.x + offset.y * offset.y <= agent.clearance * agent.clearance) {
      offsets_.push_back(offset);
    }
  });
}

const Table& AgentDangers::table(Keys keys, Tick tick) {
  if (robot_) {
    return robot_->table(keys, tick);
  }
  if (margin_ == 0 && offsets_.empty() && size_ == Size{}) {
    return dangers_->table(keys, tick);
  }
  Widened& widened = widened_[keys];
  if (widened.tables.empty()) {
    widened.tables.reserve(cycle_.end());
    widened.recent.resize(ground().cell_count());
    widened.last_set.resize(widened.recent.size() * table_bits);
  }
  tick = cycle_.folded(tick);
  for (Tick next = std::ssize(widened.tables); next <= tick; ++next) {
    while (widened.read <= (margin_ == forever ? dangers_->cycle().end() : next + margin_)) {
      read_tick(keys, widened);
    }
    forget_before(next - margin_, widened);
    widened.tables.push_back(widened.recent);
  }
  return widened.tables[tick];
}

void AgentDangers::read_tick(Keys keys, Widened& widened) {
  // On each own cell from which the agent would cover `cell`.
  const auto set = [&](Cell cell, std::uint16_t bits) {
    for (int part = 0; bits != 0 && part < size_.width * size_.height; ++part) {
      const Cell own{cell.x - part % size_.width, cell.y - part / size_.width};
      if (!ground().grid().is_floor(own)) {
        continue;
      }
      const int i = ground().index_of(own);
      widened.recent[i] |= bits;
      for (int bit = 0; bits >> bit != 0; ++bit) {
        Tick& last = widened.last_set[i * table_bits + bit];
        last = (bits >> bit & 1) != 0 ? widened.read : last;
      }
    }
  };
  const Table& plain = dangers_->table(keys, widened.read);
  for (const Cell cell : ground().floor()) {
    const std::uint16_t bits = plain[ground().index_of(cell)];
    set(cell, bits);
    if ((bits & hazard_bit) == 0) {
      continue;
    }
    for (const Cell offset : offsets_) {
      if (const Cell near{cell.x + offset.x, cell.y + offset.y};
          ground().grid().is_floor(near) && ground().may_reach(cell, near)) {
        set(near, deadly_bit);
      }
    }
  }
  ++widened.read;
}

void AgentDangers::forget_before(Tick tick, Widened& widened) const {
  for (const Cell cell : ground().floor()) {
    const int i = ground().index_of(cell);
    for (int bit = 0; widened.recent[i] >> bit != 0; ++bit) {
      if (widened.last_set[i * table_bits + bit] < tick) {
        widened.recent[i] &= static_cast<std::uint16_t>(~(1U << bit));
      }
    }
  }
}

bool AgentDangers::safe_for_ever(Keys keys, Cell cell, Tick from) {
  std::optional<Tick>& last =
      last_deadly_.try_emplace(keys, ground().cell_count()).first->second[ground().index_of(cell)];
  if (!last) {
    Tick tick = cycle_.end() - 1;
    while (tick >= 0 && !deadly(keys, cell, tick)) {
      --tick;
    }
    last = tick >= cycle_.settled ? forever : tick;
  }
  return *last < from;
}

}  // namespace sidestep::reference
