#include "core/questions/bounds.hpp"

#include <cassert>

#include "core/questions/cycle_choices.hpp"

namespace sidestep {
namespace {

/// Each round has four times the work of the last. It tries the true world, and then:
/// - easier worlds, from which all but a few cycles are gone for all time;
/// - the harder world, whose cycles are solid except for a margin of ticks round each one-off change;
/// - if that could be searched, easier worlds that are true within the same margins.
/// The easier worlds that keep no cycle go first. The margin grows more slowly than the work, so it is always crossed.
class Rounds {
 public:
  Rounds(Search& search, const Doubt& doubt, const std::function<Gain(Side)>& attempt)
      : search_(&search),
        doubt_(&doubt),
        attempt_(&attempt),
        plans_(search.plans),
        choices_(doubt.graphs, doubt.cells, search.meter) {}
  Rounds(const Rounds&) = delete;
  Rounds& operator=(const Rounds&) = delete;

  ~Rounds() {
    search_->cycle_bound = {};
    search_->plans = plans_;
  }

  void run() {
    const Grid& grid = doubt_->graphs[0]->ground().grid();
    Tick margin = search_->forced() ? 2 : 256 + 2 * (Tick{grid.width()} + grid.height());
    std::set<Tick> done_for_all_time;
    for (allowance_ = first_allowance();; allowance_ = std::min(4 * allowance_, Meter::unlimited / 8)) {
      if (try_in({}, Side::exact) == Gain::all || try_easier(all_time(), done_for_all_time, 1)) {
        return;
      }
      CycleBound bound = bound_with(margin);
      bound.cycles = CycleBound::Cycles::solid;
      const std::optional<Gain> harder = try_in(bound, Side::harder);
      bound.cycles = CycleBound::Cycles::absent;
      std::set<Tick> done;
      if (harder == Gain::all || (harder && try_easier(bound, done, 1)) ||
          try_easier(all_time(), done_for_all_time, longest_period(), doubt_->cells ? 2 * allowance_ : allowance_) ||
          (doubt_->proves_worst && doubt_->proves_worst(allowance_)) ||
          (harder && try_easier(bound, done, longest_period(), allowance_ / 2))) {
        return;
      }
      margin = harder ? std::min(2 * margin, far_future / 64) : margin;
    }
  }

  void run_once(std::uint64_t work) {
    allowance_ = work;
    if (std::set<Tick> done; try_in({}, Side::exact) != Gain::all) {
      try_easier(all_time(), done, longest_period(), 2 * work);
    }
  }

 private:
  [[nodiscard]] static CycleBound all_time() { return {.stretches = {{0, forever}}}; }
  /// A longer one could not be seen to repeat within the allowance.
  [[nodiscard]] Tick longest_period() const { return static_cast<Tick>(allowance_ / 32); }

  /// Enough for most searches in the true world, and more if its period is short enough to wait for.
  [[nodiscard]] std::uint64_t first_allowance() const {
    constexpr Tick short_period = 512;
    Tick period = 1;
    for (const Tick cycle : choices_.periods()) {
      period = joint_period(period, cycle);
    }
    const StateGraph& graph = *doubt_->graphs[0];
    const std::uint64_t layers =
        4 * graph.via().size() + (std::uint64_t{1} << std::min<std::size_t>(graph.choices(), 12)) / 4;
    const std::uint64_t allowance =
        (100'000 + 256 * graph.layout().real_tiles()) * (graph.is_plain() ? 1 : 16 + layers);
    return search_->forced() ? 256 : period <= short_period ? 16 * allowance : allowance;
  }

  /// Nothing if the attempt ran out of work.
  std::optional<Gain> try_in(CycleBound bound, Side side) {
    search_->cycle_bound = std::move(bound);
    search_->plans = plans_ && side != Side::easier;
    std::optional<Gain> gain;
    try {
      // When forced, the bounds go first.
      search_->meter.within(side == Side::exact && search_->forced() ? allowance_ / 16 : allowance_,
                            [&] { gain = (*attempt_)(side); });
    } catch (const LimitReached& reached) {
      // What an easier world cannot do by the last tick, the true one cannot; but a map may have more cells to settle.
      if (reached.limit() != Limit::ticks || side == Side::exact || (side == Side::easier && !doubt_->cells)) {
        throw;
      }
      return Gain::nothing;
    }
    assert(side != Side::exact || gain.value_or(Gain::all) == Gain::all);
    if (side != Side::exact && gain.value_or(Gain::nothing) != Gain::nothing) {
      const bool alone = search_->cycle_bound.settled == forever;
      search_->count(doubt_->cells ? Shortcut::cell_bound : alone ? Shortcut::easier_bound : Shortcut::harder_bound);
    }
    return gain;
  }

  /// Returns whether all is settled. Adds to `done` the choices that need no second try.
  bool try_easier(CycleBound bound, std::set<Tick>& done, Tick longest, std::uint64_t work = Meter::unlimited / 2) {
    std::optional<Gain> gain;
    bool gained = false;
    choices_.for_each(done, longest, work, [&](Tick period) {
      bound.kept_period = period;
      if (gain = try_in(bound, Side::easier); gain) {
        done.insert(period);
      }
      if (gain == Gain::part && period != 1) {
        gained = true;
        done.erase(1);
      }
      using Next = CycleChoices::Next;
      return gain == Gain::all ? Next::stop : gain == Gain::part ? Next::choose_anew : Next::go_on;
    });
    // What one choice has ruled out may let another rule out more.
    if (gained) {
      done.clear();
    }
    return gain == Gain::all;
  }

  void list_changes() {
    std::set<const Dangers*> all;
    for (const StateGraph* graph : doubt_->graphs) {
      if (all.insert(&graph->dangers()).second) {
        for (const Dangers::Source& source : graph->dangers().sources()) {
          append_one_off_changes(source.timeline, changes_, search_->meter);
        }
      }
    }
    for (const Tick tick : doubt_->landmarks) {
      append_change(changes_, tick);
    }
    append_change(changes_, 0);
    std::ranges::sort(changes_, {}, &Window::first);
  }

  [[nodiscard]] CycleBound bound_with(Tick margin) {
    if (changes_.empty()) {
      list_changes();
    }
    CycleBound bound{.settled = 0};
    for (const Window change : changes_) {
      if (change.first - bound.settled > 3 * margin) {
        bound.stretches.push_back({bound.settled + margin, change.first - margin});
      }
      bound.settled = std::max(bound.settled, change.end);
    }
    bound.stretches.push_back({bound.settled + margin, forever});
    return bound;
  }

  Search* search_;
  const Doubt* doubt_;
  const std::function<Gain(Side)>* attempt_;
  bool plans_;
  CycleChoices choices_;
  std::uint64_t allowance_ = 0;
  std::vector<Window> changes_;
};

}  // namespace

void settle_by_bounds(Search& search, const Doubt& doubt, const std::function<Gain(Side)>& attempt) {
  if (has_cycles(doubt.graphs)) {
    Rounds(search, doubt, attempt).run();
  } else {
    attempt(Side::exact);
  }
}

void rule_out_by_bounds(Search& search, const Doubt& doubt, std::uint64_t work,
                        const std::function<Gain(Side)>& attempt) {
  Rounds(search, doubt, attempt).run_once(work);
}

}  // namespace sidestep
