#include "core/world/timeline.hpp"

#include <cassert>
#include <numeric>

#include "core/model/each_kind.hpp"
#include "core/model/portability.hpp"
#include "core/world/widened_field.hpp"

namespace sidestep {
namespace {

using Runs = std::span<const EventBatch::Run* const>;

/// Gathers the cell events of one event list in order of tick: by counting where their ticks lie close, as those of
/// crowds do.
class EventSorter {
 public:
  std::span<const CellEvent> sorted(Runs runs, Reservation& memory) {
    for (const EventBatch::Run* run : runs) {
      prefetch(run->cell_events);
    }
    std::size_t count = 0;
    Window ticks{forever, long_ago};
    for_each_event(runs, [&](const CellEvent& event) {
      ++count;
      ticks = {std::min(ticks.first, event.tick), std::max(ticks.end, event.tick + 1)};
    });
    if (count == 0) {
      return {};
    }
    if (count > cell_events_.size()) {
      memory.add((count - cell_events_.size()) * (sizeof(CellEvent) + 8 * sizeof(std::uint32_t)));
      cell_events_.resize(count);
    }
    const std::span<CellEvent> cell_events(cell_events_.data(), count);
    if (static_cast<std::uint64_t>(ticks.end - ticks.first) <= 8 * count) {
      const auto index_of = [&](Tick tick) { return static_cast<std::size_t>(tick - ticks.first); };
      places_.assign(index_of(ticks.end), 0);
      for_each_event(runs, [&](const CellEvent& event) { ++places_[index_of(event.tick)]; });
      std::exclusive_scan(places_.begin(), places_.end(), places_.begin(), std::uint32_t{0});
      for_each_event(runs, [&](const CellEvent& event) { cell_events[places_[index_of(event.tick)]++] = event; });
    } else {
      auto out = cell_events.begin();
      for_each_event(runs, [&](const CellEvent& event) { *out++ = event; });
      std::sort(cell_events.begin(), cell_events.end(),
                [](const CellEvent& a, const CellEvent& b) { return a.tick < b.tick; });
    }
    return cell_events;
  }

 private:
  template <class Visitor>
  static void for_each_event(Runs runs, Visitor visit) {
    for (const EventBatch::Run* run : runs) {
      std::for_each_n(run->cell_events, run->event_count, visit);
    }
  }

  std::vector<CellEvent> cell_events_;
  std::vector<std::uint32_t> places_;
};

/// A field costs every look-up on the map, so a spread that stays small is kept as spans instead.
bool is_blast(const Spread& spread) {
  constexpr Tick longest_range = 32;
  return spread.range.value_or(forever) <= longest_range;
}

}  // namespace

void Timeline::set_ground(std::shared_ptr<const Ground> ground) {
  ground_ = std::move(ground);
  for (std::size_t i = 0; ground_ && i < live_movers().size(); ++i) {
    if (!live_movers()[i]->is_on(*ground_)) {
      auto moved = std::make_shared<const LiveMover>(live_movers()[i]->itinerary().mover(), *ground_, widening_);
      edit_wide().live_movers[i] = std::move(moved);
    }
  }
}

Timeline::Wide& Timeline::edit_wide() {
  if (wide_.use_count() > 1) {
    wide_ = std::make_shared<Wide>(*wide_);
  }
  return *wide_;
}

void Timeline::add(std::span<const HazardOrGate> dangers, Reservation& memory, Meter& meter) {
  EventBatch events(meter.budget());
  Compiler compiler(ground(), widening_, events, meter);
  std::vector<std::vector<Spread>> groups;
  for (const HazardOrGate danger : dangers) {
    for_each_kind(
        *danger.hazard,
        [&](const Spread& spread) {
          if (is_blast(spread)) {
            count(compiler.compile(spread), Change::add);
            return;
          }
          const auto group = std::ranges::find_if(
              groups, [&](const std::vector<Spread>& others) { return share_field(others[0], spread, ground()); });
          (group == groups.end() ? groups.emplace_back() : *group).push_back(spread);
          meter.spend(groups.size());
        },
        [&](const Mover& mover) { change_mover(mover, Change::add, compiler, memory); },
        [&](const Timed& timed) { count(compiler.compile(timed, danger.gate != nullptr), Change::add); },
        [&](const Onset& onset) {
          add_field(make_fields(onset, ground().grid(), memory, meter), {nullptr, nullptr, onset.name});
        });
  }
  for (std::vector<Spread>& group : groups) {
    add_spreads(std::move(group), memory, meter);
  }
  apply(events, Change::add, memory, meter);
  size_ += dangers.size();
}

void Timeline::remove(HazardOrGate danger, Reservation& memory, Meter& meter) {
  assert(size_ > 0);
  EventBatch events(meter.budget());
  Compiler compiler(ground(), widening_, events, meter);
  for_each_kind(
      *danger.hazard,
      [&](const Spread& spread) {
        is_blast(spread) ? count(compiler.compile(spread), Change::remove) : remove_field(spread.name, memory, meter);
      },
      [&](const Mover& mover) { change_mover(mover, Change::remove, compiler, memory); },
      [&](const Timed& timed) { count(compiler.compile(timed, danger.gate != nullptr), Change::remove); },
      [&](const Onset& onset) { remove_field(onset.name, memory, meter); });
  apply(events, Change::remove, memory, meter);
  --size_;
}

void Timeline::change_robot(EventBatch& events, Change change, Meter& meter) {
  Reservation scratch(meter.budget());
  apply(events, change, scratch, meter);
  count({.recedes = true}, change);
  size_ += static_cast<int>(change);
}

void Timeline::count(const Compiled& compiled, Change change) {
  receding_ += compiled.recedes ? static_cast<int>(change) : 0;
  if (compiled.period != 0) {
    auto& users = edit_wide().periods[compiled.period];
    users += static_cast<int>(change);
    assert(users >= 0);
    if (users == 0) {
      wide_->periods.erase(compiled.period);
    }
  }
}

void Timeline::change_mover(const Mover& mover, Change change, Compiler& compiler, Reservation& memory) {
  const Compiled compiled = compiler.compile(mover);
  count(compiled, change);
  if (compiled.live && change == Change::add) {
    memory.add(compiled.route_bytes + mover.route.size() * sizeof(Waypoint));
    edit_wide().live_movers.push_back(std::make_shared<const LiveMover>(mover, ground(), widening_));
  } else if (compiled.live) {
    std::erase_if(edit_wide().live_movers,
                  [&](const auto& live) { return live->itinerary().mover().name == mover.name; });
  }
}

void Timeline::add_field(Fields fields, FieldEntry entry) {
  entry.recedes = fields.clearings != nullptr;
  count({.recedes = entry.recedes}, Change::add);
  const bool is_widened =
      widening_.margin > 0 || widening_.clearance > 0 || widening_.body || ground().agent_size() != Size{};
  entry.field = is_widened ? std::make_shared<WidenedField>(std::move(fields), ground(), widening_) : fields.joined();
  edit_wide().fields.push_back(std::move(entry));
}

void Timeline::add_spreads(std::vector<Spread> spreads, Reservation& memory, Meter& meter) {
  Fields fields = make_fields(spreads, ground(), memory, meter);
  add_field(std::move(fields), {nullptr, std::make_shared<const std::vector<Spread>>(std::move(spreads)), {}});
}

void Timeline::remove_field(const std::string& name, Reservation& memory, Meter& meter) {
  const auto named = [&](const Spread& spread) { return spread.name == name; };
  std::vector<FieldEntry>& fields = edit_wide().fields;
  const auto entry = std::find_if(fields.begin(), fields.end(), [&](const FieldEntry& field) {
    return field.spreads ? std::any_of(field.spreads->begin(), field.spreads->end(), named) : field.onset_name == name;
  });
  assert(entry != fields.end());
  std::vector<Spread> others = entry->spreads ? *entry->spreads : std::vector<Spread>{};
  std::erase_if(others, named);
  count({.recedes = entry->recedes}, Change::remove);
  fields.erase(entry);
  if (!others.empty()) {
    add_spreads(std::move(others), memory, meter);
  }
}

void Timeline::apply(EventBatch& events, Change change, Reservation& memory, Meter& meter) {
  constexpr std::size_t bytes_per_list = 320;
  Reservation scratch(meter.budget());
  EventSorter sorter;
  std::vector<Span> spans;
  for (Runs rest = events.sorted_runs(layout().size(), meter); !rest.empty();) {
    const auto elsewhere = [&](const EventBatch::Run* run) {
      return run->tile != rest[0]->tile || run->clock != rest[0]->clock;
    };
    const Runs runs = rest.first(std::find_if(rest.begin(), rest.end(), elsewhere) - rest.begin());
    rest = rest.subspan(runs.size());
    spans.clear();
    for (const EventBatch::Run* run : runs) {
      if (run->span != nullptr) {
        scratch.make_room(spans);
        spans.push_back(*run->span);
      }
    }
    const auto cell_events = sorter.sorted(runs, scratch);
    memory.add(bytes_per_list + cell_events.size() * TileEvents::bytes_per_event +
               spans.size() * Track::bytes_per_span);
    change_tile(runs[0]->tile, runs[0]->clock, change, cell_events, spans);
    meter.spend(32 + cell_events.size() + 32 * spans.size());
  }
}

void Timeline::change_tile(TileIndex tile, Clock clock, Change change, std::span<const CellEvent> cell_events,
                           std::span<const Span> spans) {
  std::vector<TileEvents>& event_lists = tiles_.edit(tile);
  auto events = std::partition_point(event_lists.begin(), event_lists.end(),
                                     [&](const TileEvents& l) { return l.clock() < clock; });
  if (events == event_lists.end() || events->clock() != clock) {
    events = event_lists.emplace(events, clock);
  }
  const auto change_by = [&](auto some) {
    if (!some.empty()) {
      change == Change::add ? events->add(some) : events->remove(some);
    }
  };
  change_by(cell_events);
  change_by(spans);
  if (events->empty()) {
    event_lists.erase(events);
  }
}

}  // namespace sidestep
