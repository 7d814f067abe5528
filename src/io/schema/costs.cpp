#include "io/schema/costs.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"
#include "core/model/validate.hpp"
#include "io/schema/areas.hpp"

namespace sidestep::formats {
namespace {

constexpr std::int64_t finest_exact_denominator = 1'000'000;

/// A map whose walls are the cells with an infinite cost.
Grid infinite_cells(const Scenario& scenario, const std::vector<std::size_t>& infinite, Loader& loader) {
  const Grid& grid = scenario.grid;
  loader.charge_grid(grid.width(), grid.height());
  Grid barred(grid.width(), grid.height());
  for (std::size_t i = infinite.front(); i < scenario.terrain.size(); ++i) {
    const bool is_infinite = std::ranges::binary_search(infinite, i);
    if (!is_infinite && !scenario.terrain[i].cost) {
      continue;
    }
    for (const Rect rect : scenario.terrain[i].cells.rects()) {
      assert(fits(rect, area_of(grid)));
      set_walls(barred, rect, loader, is_infinite);
    }
  }
  return barred;
}

void drop_steps_into(const Grid& barred, Scenario& scenario) {
  const bool has_spread = std::ranges::any_of(
      scenario.hazards, [](const Hazard& hazard) { return std::holds_alternative<Spread>(hazard); });
  std::vector<Link> kept;
  for (Link link : scenario.links) {
    const bool forth = barred.is_floor(link.to);
    const bool back = link.both_ways && barred.is_floor(link.from);
    if (has_spread && !link.sealed && (!forth || back != link.both_ways)) {
      throw InputError(concat("a link leads to ", cell_text(forth ? link.from : link.to),
                              ", whose cost is infinite, so only spreads could take it; seal or remove it"));
    }
    if (!forth) {
      std::swap(link.from, link.to);
    }
    link.both_ways = forth && back;
    if (forth || back) {
      kept.push_back(link);
    }
  }
  scenario.links = std::move(kept);
}

template <typename Visit>
void for_each_cost(Scenario& scenario, Visit visit) {
  const auto visit_entry = [&](auto& entry) {
    if (entry.cost) {
      visit(*entry.cost);
    }
  };
  std::for_each(scenario.terrain.begin(), scenario.terrain.end(), visit_entry);
  std::for_each(scenario.links.begin(), scenario.links.end(), visit_entry);
}

}  // namespace

bool spells_infinity(std::string_view text) {
  static constexpr auto words = word_list("inf", ".inf", "infinity");
  return find_word(text.substr(text.starts_with('+') ? 1 : 0), words).has_value();
}

bool has_infinite_cost(const Node& entry) {
  const auto cost = entry.find("cost");
  return cost && cost->is_scalar() && spells_infinity(cost->text());
}

void bar_infinite_costs(Scenario& scenario, const std::vector<std::size_t>& infinite, Loader& loader) {
  if (infinite.empty()) {
    return;
  }
  const Grid barred = infinite_cells(scenario, infinite, loader);
  Cells cells = cells_where(
      area_of(barred), [&](Cell cell) { return !barred.is_floor(cell); }, loader);
  std::erase_if(scenario.terrain, [](const Terrain& entry) { return entry == Terrain{entry.cells}; });
  if (!cells.empty()) {
    scenario.terrain.push_back({.cells = std::move(cells), .enter = Directions{}});
  }
  drop_steps_into(barred, scenario);
}

void bar_infinite_costs(Edit& edit, const std::vector<std::size_t>& infinite, std::span<const Link> links,
                        Loader& loader) {
  for (const std::size_t position : infinite) {
    Terrain& barred = edit.terrain[position];
    const auto refuse_link = [&](const Link& link) {
      loader.spend(barred.cells.rects().size());
      if (barred.cells.contains(link.to) || (link.both_ways && barred.cells.contains(link.from))) {
        throw InputError("a link leads into cells with an infinite cost; make them walls, or give them 'enter: []'");
      }
    };
    std::ranges::for_each(links, refuse_link);
    for (const auto& addition : edit.add) {
      if (const Link* link = std::get_if<Link>(&addition)) {
        refuse_link(*link);
      }
    }
    for (const Terrain& later : std::span{edit.terrain}.subspan(position + 1)) {
      const auto is_over = [&](Rect rect) {
        loader.spend(barred.cells.rects().size());
        return !within(barred.cells, rect).empty();
      };
      loader.spend(1);
      if (later.cost && std::ranges::any_of(later.cells.rects(), is_over)) {
        throw InputError("in an edit, no later cost can lie over an infinite one; leave those cells out of it");
      }
    }
    barred.enter = Directions{};
  }
}

void share_denominator(Scenario& scenario) {
  if (common_denominator(scenario.terrain, scenario.links) <= limits::cost_denominator) {
    return;
  }
  std::int64_t exact = 1;
  for_each_cost(scenario, [&](Cost cost) {
    if (cost.denominator() <= finest_exact_denominator && exact <= limits::cost_denominator) {
      exact = std::lcm(exact, cost.denominator());
    }
  });
  const std::int64_t common = limits::cost_denominator / exact * exact;
  for_each_cost(scenario, [&](Cost& cost) {
    if (common > 0 && cost.denominator() > finest_exact_denominator) {
      const std::int64_t parts = cost.denominator();
      cost = Cost(cost.numerator() / parts * common + (cost.numerator() % parts * common + parts / 2) / parts, common);
    }
  });
}

}  // namespace sidestep::formats
