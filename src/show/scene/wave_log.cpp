#include "show/scene/wave_log.hpp"

#include <algorithm>

#include "core/model/pace.hpp"
#include "planner/watch.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

constexpr int changes_until_stale = 200;
/// A change costs this many flips besides its own.
constexpr std::size_t change_cost = 8;

std::vector<Interval> instants(const std::vector<Tick>& ticks) {
  return mapped(ticks, [](Tick tick) { return Interval{tick, tick}; });
}

}  // namespace

WaveLog::WaveLog(const World& world, const Agent& agent, const Raster& raster, Tick at_least, Tick through,
                 std::size_t max_flips, const Options& options, std::uint64_t work) {
  // These tell a wave that advances from one that only returns to cells it has left.
  std::vector<bool> visited(static_cast<std::size_t>(cell_count(area_of(world.grid()))));
  std::vector<bool> inside = visited;
  int returns = 0;
  Tick reached = agent.start_tick - 1;
  WaveWatcher watcher;
  watcher.on_change = [&](Tick tick, std::span<const Cell> flipped) {
    bool advanced = false;
    bool returned = false;
    for (const Cell cell : flipped) {
      const std::size_t index = static_cast<std::size_t>(cell.y) * world.grid().width() + cell.x;
      inside[index].flip();
      if (inside[index]) {
        (visited[index] ? returned : advanced) = true;
        visited[index] = true;
      }
      if (raster.samples(cell)) {
        flips_.push_back(raster.index_of(cell));
      }
    }
    reached = tick;
    ticks_.push_back(tick);
    starts_.push_back(flips_.size());
    returns = advanced ? 0 : returns + (returned ? 1 : 0);
    if (advanced) {
      advances_.push_back(tick);
    }
    if (flips_.size() + change_cost * ticks_.size() > max_flips) {
      end_ = End::size;
    } else if (tick > at_least && returns >= changes_until_stale) {
      end_ = End::stale;
    }
    return end_ == End::complete;
  };
  watcher.on_repeat = [&](Tick from, Tick to, Tick lap) {
    repeats_.push_back({from, to, lap});
    reached = to;
  };
  if (!within_limits([&] { watch_wave(world, agent, through, watcher, options, work); })) {
    end_ = End::limit;
  }
  known_through_ = end_ == End::complete ? through : reached;
}

int WaveLog::changes_by(Tick tick) const {
  if (tick > known_through_) {
    return absent;
  }
  // The tick that a repeat copies may itself lie in an earlier one.
  while (true) {
    const auto repeat = std::ranges::partition_point(repeats_, [&](const Repeat& r) { return r.to < tick; });
    if (repeat == repeats_.end() || repeat->from >= tick) {
      return static_cast<int>(std::ranges::upper_bound(ticks_, tick) - ticks_.begin());
    }
    tick = repeat->from - repeat->lap + 1 + (tick - repeat->from - 1) % repeat->lap;
  }
}

std::vector<Interval> WaveLog::advances() const { return instants(advances_); }

std::vector<Interval> WaveLog::moments() const {
  constexpr Tick least_shown = 8;
  constexpr Tick most_shown = 120;
  std::vector<Interval> all = instants(ticks_);
  for (const Repeat& repeat : repeats_) {
    const Tick shown = std::clamp(repeat.lap, least_shown, most_shown);
    all.push_back({repeat.from, std::min(saturated_sum(repeat.from, shown), repeat.to)});
  }
  return all;
}

}  // namespace sidestep::render
