#include "core/questions/cycle_relaxations.hpp"

#include <cassert>

#include "core/questions/cycle_choices.hpp"

namespace sidestep {
namespace {

using Next = CycleChoices::Next;

/// Each round has four times the work of the last. It tries the true world, and then:
/// - easier worlds, from which all but a few cycles are gone for all time;
/// - the harder world, whose cycles are solid except for a margin of ticks round each one-off change;
/// - if that could be searched, easier worlds that are true within the same margins.
/// The easier worlds that keep no cycle go first. The margin grows more slowly than the work, so it is always crossed.
class Rounds {
 public:
  Rounds(Search& search, const OpenQuestion& question, const std::function<Settled(Side)>& attempt)
      : search_(&search),
        question_(&question),
        attempt_(&attempt),
        plans_(search.plans),
        choices_(question.motions, question.cells, search.meter) {}
  Rounds(const Rounds&) = delete;
  Rounds& operator=(const Rounds&) = delete;

  ~Rounds() {
    search_->relaxation = {};
    search_->plans = plans_;
  }

  void run() {
    const Grid& grid = question_->motions[0]->ground().grid();
    Tick margin = search_->forced() ? 2 : 256 + 2 * (Tick{grid.width()} + grid.height());
    std::set<Tick> done_for_all_time;
    for (allowance_ = first_allowance();; allowance_ = std::min(4 * allowance_, Meter::unlimited / 8)) {
      if (try_in({}, Side::exact) == Settled::all || try_easier(all_time(), done_for_all_time, 1)) {
        return;
      }
      Relaxation relaxed = relaxation_with(margin);
      relaxed.cycles = Relaxation::Cycles::solid;
      const std::optional<Settled> harder = try_in(relaxed, Side::harder);
      relaxed.cycles = Relaxation::Cycles::absent;
      std::set<Tick> done;
      if (harder == Settled::all || (harder && try_easier(relaxed, done, 1)) ||
          try_easier(all_time(), done_for_all_time, longest_period(), question_->cells ? 2 * allowance_ : allowance_) ||
          (harder && try_easier(relaxed, done, longest_period(), allowance_ / 2))) {
        return;
      }
      margin = harder ? std::min(2 * margin, far_future / 64) : margin;
    }
  }

 private:
  [[nodiscard]] static Relaxation all_time() { return {.stretches = {{0, forever}}}; }
  /// A longer one could not be seen to repeat within the allowance.
  [[nodiscard]] Tick longest_period() const { return static_cast<Tick>(allowance_ / 32); }

  /// Enough for most searches in the true world, and more if its period is short enough to wait for.
  [[nodiscard]] std::uint64_t first_allowance() const {
    constexpr Tick short_period = 512;
    Tick period = 1;
    for (const Tick cycle : choices_.periods()) {
      period = joint_period(period, cycle);
    }
    const Motion& motion = *question_->motions[0];
    const std::size_t choices = motion.takes_keys_in_order() ? motion.collect().size() : motion.choices();
    const std::uint64_t layers = 4 * motion.via().size() + (std::uint64_t{1} << std::min<std::size_t>(choices, 8)) / 4;
    const std::uint64_t allowance = search_->quick_work(motion) / 16 * (16 + layers);
    return search_->forced() ? 256 : period <= short_period ? 16 * allowance : allowance;
  }

  /// Nothing if the attempt ran out of work.
  std::optional<Settled> try_in(Relaxation relaxed, Side side) {
    const Shortcut shortcut = question_->cells             ? Shortcut::relaxed_map
                              : relaxed.settled == forever ? Shortcut::relaxed_cycles
                                                           : Shortcut::solid_cycles;
    if (side != Side::exact && !search_->is_on(shortcut)) {
      return std::nullopt;
    }
    search_->relaxation = std::move(relaxed);
    search_->plans = plans_ && side != Side::easier;
    std::optional<Settled> settled;
    try {
      // When forced, the relaxations go first.
      search_->meter.within(side == Side::exact && search_->forced() ? allowance_ / 16 : allowance_,
                            [&] { settled = (*attempt_)(side); });
    } catch (const LimitReached& reached) {
      // What an easier world cannot do by the last tick, the true one cannot; but a map may have more cells to settle.
      if (reached.limit() != Limit::ticks || side == Side::exact || (side == Side::easier && !question_->cells)) {
        throw;
      }
      return Settled::nothing;
    }
    assert(side != Side::exact || settled.value_or(Settled::all) == Settled::all);
    if (side != Side::exact && settled.value_or(Settled::nothing) != Settled::nothing) {
      search_->count(shortcut);
    }
    return settled;
  }

  /// Returns whether all is settled. Adds to `done` the choices that need no second try.
  bool try_easier(Relaxation relaxed, std::set<Tick>& done, Tick longest, std::uint64_t work = Meter::unlimited / 2) {
    std::optional<Settled> settled;
    bool settled_some = false;
    choices_.for_each(done, longest, work, [&](Tick period) {
      relaxed.kept_period = period;
      if (settled = try_in(relaxed, Side::easier); settled) {
        done.insert(period);
      }
      if (settled == Settled::part && period != 1) {
        settled_some = true;
        done.erase(1);
      }
      return settled == Settled::all ? Next::stop : settled == Settled::part ? Next::choose_anew : Next::go_on;
    });
    // What one choice has ruled out may let another rule out more.
    if (settled_some) {
      done.clear();
    }
    return settled == Settled::all;
  }

  void list_changes() {
    std::set<const Dangers*> all;
    for (const Motion* motion : question_->motions) {
      if (all.insert(&motion->dangers()).second) {
        for (const Dangers::Source& source : motion->dangers().sources()) {
          append_one_off_changes(source.timeline, changes_, search_->meter);
        }
      }
    }
    for (const Tick tick : question_->landmarks) {
      append_change(changes_, tick);
    }
    append_change(changes_, 0);
    std::ranges::sort(changes_, {}, &Window::first);
  }

  [[nodiscard]] Relaxation relaxation_with(Tick margin) {
    if (changes_.empty()) {
      list_changes();
    }
    Relaxation relaxed{.settled = 0};
    for (const Window change : changes_) {
      if (change.first - relaxed.settled > 3 * margin) {
        relaxed.stretches.push_back({relaxed.settled + margin, change.first - margin});
      }
      relaxed.settled = std::max(relaxed.settled, change.end);
    }
    relaxed.stretches.push_back({relaxed.settled + margin, forever});
    return relaxed;
  }

  Search* search_;
  const OpenQuestion* question_;
  const std::function<Settled(Side)>* attempt_;
  bool plans_;
  CycleChoices choices_;
  std::uint64_t allowance_ = 0;
  std::vector<Window> changes_;
};

}  // namespace

void settle_by_relaxations(Search& search, const OpenQuestion& question, const std::function<Settled(Side)>& attempt) {
  if (has_cycles(question.motions)) {
    Rounds(search, question, attempt).run();
  } else {
    attempt(Side::exact);
  }
}

}  // namespace sidestep
