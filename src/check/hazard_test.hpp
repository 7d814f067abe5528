// One hazard or gate as each plan meets it: wider by the agent's clearance, longer by its margin, gone with its key.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "check/trace.hpp"

namespace sidestep::checking {

class HazardTest {
 public:
  /// `rule` is `hazard` or `gate`. Requires a sorted trace.
  HazardTest(const Context& context, std::string name, Rule rule, const Cells& key);

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Rule rule() const { return rule_; }

  /// Calls `visit(exposure, cell)` for each exposure and each floor cell of `area` that it must keep clear of, until
  /// that returns true to say that the other cells have no more to tell of this exposure.
  template <typename Visitor>
  void for_each_exposure(Rect area, const Visitor& visit) const {
    const int span = rule_ == Rule::gate ? 0 : static_cast<int>(context_.trace.most_clearance);
    const int bottom = std::min(area.y + area.height + span, context_.scenario.grid.height());
    for (int y = std::max(area.y - span, 0); y < bottom; ++y) {
      context_.meter.spend(2);
      for (const Exposure& exposure : context_.trace.exposures.at({area.x - span, y}, area.width + 2 * span)) {
        context_.meter.spend(2);
        if (span == 0) {
          visit(exposure, exposure.cell);
        } else {
          for_each_cell_near(exposure, area, visit);
        }
      }
    }
  }

  /// The ticks at which this must not be deadly, or must not step the other way. There may be none.
  [[nodiscard]] Interval ticks_of(const Exposure& exposure) const;
  [[nodiscard]] Interval ticks_of(const Entry& entry) const;
  /// The part of a robot's move, if any, before it comes to rest on the key. It has none as it appears.
  [[nodiscard]] std::optional<Leg> without_key(const Move& move) const;

  /// Danger after this tick cannot be the first fault.
  [[nodiscard]] Tick horizon() const;

  /// `deadly` is the first tick from the start of `ticks_of` at which this makes `cell` deadly, or `forever`.
  void report(const Exposure& exposure, Cell cell, Tick deadly) const;
  void report_swap(const Entry& entry, Tick tick) const;

 private:
  template <typename Visitor>
  void for_each_cell_near(const Exposure& exposure, Rect area, const Visitor& visit) const {
    const double clearance = context_.claims[exposure.where.claim].agent->clearance;
    const int span = static_cast<int>(clearance);
    const auto [x, y] = exposure.cell;
    const Cell first{std::max(area.x, x - span), std::max(area.y, y - span)};
    const Cell last{std::min(area.x + area.width - 1, x + span), std::min(area.y + area.height - 1, y + span)};
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
      for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
        context_.meter.spend(1);
        if (context_.ground.floors().within_reach(exposure.cell, cell, clearance) &&
            context_.scenario.grid.is_floor(cell) && visit(exposure, cell)) {
          return;
        }
      }
    }
  }

  [[nodiscard]] Interval widened(Interval ticks, std::size_t claim) const;
  /// The last tick whose tests the agent takes without the key.
  [[nodiscard]] Tick last_without_key(std::size_t claim) const {
    return key_rests_.empty() ? forever : key_rests_[claim];
  }

  const Context& context_;
  std::string name_;
  Rule rule_;
  std::span<const Tick> key_rests_;
};

void test_hazard(const HazardTest& hazard, const Spread& spread);
void test_hazard(const HazardTest& hazard, const Mover& mover);
void test_hazard(const HazardTest& hazard, const Timed& timed);
void test_hazard(const HazardTest& hazard, const Onset& onset);
void test_gate(const HazardTest& hazard, const Gate& gate);

}  // namespace sidestep::checking
