// An agent can rest on some cells by a tick, and last, just if it can last in a world that ends after that tick for
// those who have not rested there. So this bisects over `survive`.
#include "core/questions/lasting_rest.hpp"

#include "core/questions/resume.hpp"
#include "core/questions/survive.hpp"

namespace sidestep {
namespace {

using RankedCells = std::span<const RankedCell>;

class RestFinder {
 public:
  RestFinder(const Search& search, const Motion& motion, Tick most) : search_(&search), motion_(&motion), most_(most) {}

  /// The best rest before the agent's last tick.
  [[nodiscard]] std::optional<std::pair<RankedCell, Tick>> before_the_end(RankedCells cells) const {
    const Tick latest = most_ == forever ? after_all_events / 2 : most_ - 1;
    const std::size_t nearest = first_that_lasts(cells, latest);
    if (nearest == cells.size()) {
      return std::nullopt;
    }
    const RankedCells as_near = std::ranges::equal_range(cells, cells[nearest].distance, {}, &RankedCell::distance);
    const Tick tick =
        last_that_holds(motion_->agent().start_tick - 1, latest, [&](Tick by) { return !lasts(as_near, by); }) + 1;
    return {{as_near[first_that_lasts(as_near, tick)], tick}};
  }

  [[nodiscard]] Closest with_plan(RankedCell rest, Tick tick) const {
    const Motion restricted = resting_by({&rest, 1}, tick);
    if (most_ == forever) {
      return {rest.cell, tick, lasting_plan(*search_, *motion_, restricted, tick)};
    }
    Search search = own_search();
    const std::vector<Step> steps = last_tick_alive(search, restricted).steps;
    const std::span<const Step> so_far = steps_through(steps, tick);
    return {rest.cell, tick, {so_far.begin(), so_far.end()}};
  }

  /// The best rest in its last tick.
  [[nodiscard]] std::optional<Closest> at_the_end(RankedCells cells) const {
    Search search = own_search();
    const Forward forward = search.start_forward(*motion_, search.mode_of(motion_->agent()));
    search.sweep(*forward.wave, {.last_tick = most_, .must_arrive = true, .every_step = true},
                 [](Tick) { return false; });
    const auto held = std::ranges::find_if(cells, [&](RankedCell each) { return forward.wave->has(each.cell); });
    return held == cells.end() ? std::nullopt
                               : std::optional{Closest{held->cell, most_, forward.plans->plan_to(held->cell)}};
  }

 private:
  [[nodiscard]] Search own_search() const {
    Search search(search_->workspace, search_->meter);
    search.plans = true;
    search.last_tick = far_future;
    return search;
  }

  [[nodiscard]] Motion resting_by(RankedCells cells, Tick tick) const {
    TileSet key;
    for (const RankedCell each : cells) {
      key.push_back(patch_of(each.cell, motion_->layout()));
    }
    merge_patches(key);
    search_->meter.spend(4 * cells.size());
    return motion_->with_danger(end_of_world(motion_->ground(), tick + 1), std::move(key));
  }

  [[nodiscard]] bool lasts(RankedCells cells, Tick by) const {
    return by >= motion_->agent().start_tick && lasts_through(*search_, resting_by(cells, by)) == most_;
  }

  /// Their number if none does.
  [[nodiscard]] std::size_t first_that_lasts(RankedCells cells, Tick by) const {
    return static_cast<std::size_t>(last_that_holds(0, std::ssize(cells) + 1, [&](Tick count) {
      return !lasts(cells.first(static_cast<std::size_t>(count)), by);
    }));
  }

  const Search* search_;
  const Motion* motion_;
  Tick most_;
};

}  // namespace

std::optional<Closest> first_lasting_rest(const Search& search, const Motion& motion, RankedCells cells, Tick most) {
  const RestFinder finder(search, motion, most);
  const auto best = finder.before_the_end(cells);
  const auto as_near =
      best ? std::ranges::lower_bound(cells, best->first.distance, {}, &RankedCell::distance) : cells.end();
  if (auto last = most == forever ? std::nullopt : finder.at_the_end({cells.begin(), as_near})) {
    return last;
  }
  return best ? std::optional{finder.with_plan(best->first, best->second)} : std::nullopt;
}

}  // namespace sidestep
