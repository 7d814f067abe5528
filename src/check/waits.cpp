// A fleet's `waits_for`. The steps are run one at a time, in one order that the rows allow. If the rows order every two
// steps that overlap, then each such pair comes the same way round in every other order, and this run stands for all.
#include <algorithm>
#include <map>
#include <queue>
#include <unordered_map>
#include <utility>
#include <vector>

#include "check/bodies.hpp"
#include "sidestep/error.hpp"

namespace sidestep::checking {
namespace {

/// What a disc covers during a step, or at one end of a link.
struct Sweep {
  Segment way;
  double radius = 0;
  Cell cell;
  PlanStep where;
};

/// `step` may begin once `after` has ended.
struct WaitRow {
  PlanStep step;
  PlanStep after;
};

bool precedes_in_plans(PlanStep a, PlanStep b) { return std::tie(a.claim, a.step) < std::tie(b.claim, b.step); }

/// Sorted by `step`.
std::vector<WaitRow> rows_by_claim(std::span<const Claim> claims, std::span<const Wait> waits) {
  std::unordered_map<std::size_t, std::size_t> by_answer;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    by_answer[claims[i].answer] = i;
  }
  std::vector<WaitRow> rows;
  const auto find = [&](std::size_t agent, std::size_t step) {
    const auto claim = by_answer.find(agent);
    if (claim == by_answer.end() || step >= claims[claim->second].steps.size()) {
      throw InputError("row " + std::to_string(rows.size()) + " of waits_for names step " + std::to_string(step) +
                       " of agent " + std::to_string(agent) + ", which the result does not have");
    }
    return PlanStep{claim->second, step};
  };
  for (const Wait& wait : waits) {
    rows.push_back({find(wait.agent, wait.step), find(wait.other, wait.other_step)});
  }
  std::ranges::stable_sort(rows, precedes_in_plans, &WaitRow::step);
  return rows;
}

class WaitsTest {
 public:
  WaitsTest(const Context& context, std::span<const Wait> waits)
      : context_(context),
        claims_(context.claims),
        rows_(rows_by_claim(claims_, waits)),
        buckets_(context),
        turns_(claims_.size()),
        known_(claims_.size()) {}

  /// Takes the step with the lowest tick that is free to go, so that the run keeps near to the plans' own order.
  void run() {
    std::priority_queue<std::pair<Tick, std::size_t>> ready;
    std::multimap<std::pair<std::size_t, std::size_t>, std::size_t> waiting;
    const auto enqueue = [&](std::size_t claim) {
      if (const PlanStep next = next_step(claim); next.step < claims_[claim].steps.size()) {
        if (const std::optional<PlanStep> after = unfinished_before(next)) {
          waiting.insert({{after->claim, after->step}, claim});
        } else {
          ready.emplace(-step_at(next).tick, claim);
        }
      }
    };
    for (std::size_t claim = 0; claim < claims_.size(); ++claim) {
      enqueue(claim);
    }
    for (std::size_t turn = 0; !ready.empty() && !context_.faults.first(); ++turn) {
      const PlanStep step = next_step(ready.top().second);
      ready.pop();
      take(step);
      turns_[step.claim].push_back(turn);
      enqueue(step.claim);
      while (const auto freed = waiting.extract({step.claim, step.step})) {
        enqueue(freed.mapped());
      }
    }
    if (!waiting.empty() && !context_.faults.first()) {
      report_cycle(next_step(waiting.begin()->second));
    }
  }

 private:
  [[nodiscard]] PlanStep next_step(std::size_t claim) const { return {claim, turns_[claim].size()}; }
  [[nodiscard]] Step step_at(PlanStep where) const { return claims_[where.claim].steps[where.step]; }
  [[nodiscard]] std::size_t turn_of(PlanStep where) const { return turns_[where.claim][where.step]; }

  /// The rows of the steps of one plan from `first` up to `end`.
  [[nodiscard]] std::span<const WaitRow> rows_of(std::size_t claim, std::size_t first, std::size_t end) const {
    const auto from = [&](std::size_t step) {
      return std::ranges::lower_bound(rows_, PlanStep{claim, step}, precedes_in_plans, &WaitRow::step);
    };
    return {from(first), from(end)};
  }

  [[nodiscard]] std::optional<PlanStep> unfinished_before(PlanStep step) const {
    for (const WaitRow& row : rows_of(step.claim, step.step, step.step + 1)) {
      context_.meter.spend(1);
      if (row.after.step >= turns_[row.after.claim].size()) {
        return row.after;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool overlap(const Sweep& a, const Sweep& b) const {
    context_.meter.spend(4);
    return part_near(a.way, b.way, overlap_distance(a.radius + b.radius)) &&
           context_.ground.floors().may_reach(a.cell, b.cell);
  }

  [[nodiscard]] Sweep sweep_of(PlanStep where, Cell from, Cell to) const {
    return {{centre_of(from), centre_of(to)}, claims_[where.claim].agent->radius.value_or(0), to, where};
  }

  void take(PlanStep step) {
    context_.memory.add(2 * sizeof(Sweep));
    for (const WaitRow& row : rows_of(step.claim, step.step, step.step + 1)) {
      learn(step.claim, row.after);
    }
    const Cell to = step_at(step).cell;
    const Cell from = step.step == 0 ? to : step_at({step.claim, step.step - 1}).cell;
    if (from == to || touching(from, to)) {
      cover(sweep_of(step, from, to));
    } else {
      cover(sweep_of(step, from, from));
      cover(sweep_of(step, to, to));
    }
  }

  /// A sweep replaces those that it holds: they come before it, and what overlaps them overlaps it.
  void cover(const Sweep& sweep) {
    std::vector<Sweep> met;
    buckets_.for_each(sweep.way, sweep.radius, [&](std::uint32_t bucket) {
      std::vector<Sweep>& sweeps = swept_[bucket];
      std::ranges::copy_if(sweeps, std::back_inserter(met), [&](const Sweep& earlier) {
        return earlier.where.claim != sweep.where.claim && overlap(earlier, sweep);
      });
      std::erase_if(sweeps, [&](const Sweep& old) { return old.way == sweep.way && old.radius <= sweep.radius; });
      sweeps.push_back(sweep);
    });
    std::ranges::stable_sort(met, std::greater{}, [&](const Sweep& earlier) { return turn_of(earlier.where); });
    std::vector<Sweep> latest;
    for (const Sweep& earlier : met) {
      // One that is in the plan of a later one, or overlaps it, comes before that.
      const auto of_its_plan = [&](const Sweep& later) { return later.where.claim == earlier.where.claim; };
      if (std::ranges::none_of(latest, of_its_plan)) {
        const std::span<const Sweep> later(std::as_const(met).data(), &earlier);
        test_order(earlier, sweep, std::ranges::any_of(later, [&](const Sweep& s) { return overlap(earlier, s); }));
        latest.push_back(earlier);
      }
    }
  }

  void test_order(const Sweep& earlier, const Sweep& sweep, bool known_to_precede) {
    const Claim& other = claims_[earlier.where.claim];
    const std::string step = "step " + std::to_string(earlier.where.step);
    const bool gone = other.agent->at_goal == AtGoal::touch && earlier.where.step + 1 == other.steps.size();
    const bool stands = !gone && earlier.where.step + 1 == turns_[earlier.where.claim].size();
    const Cell end = step_at(earlier.where).cell;
    if (!known_to_precede && !precedes(earlier.where, sweep.where)) {
      report(sweep.where, other, "at the same time as " + step + " of " + other.name + ", which it overlaps");
    } else if (stands && overlap(sweep_of(earlier.where, end, end), sweep)) {
      report(sweep.where, other, "while " + other.name + " stands in its way after " + step);
    } else if (sweep.where.step == 0 && claims_[sweep.where.claim].agent->parked) {
      report(earlier.where, claims_[sweep.where.claim],
             "while " + claims_[sweep.where.claim].name + " is parked in its way");
    }
  }

  void learn(std::size_t claim, PlanStep before) {
    std::size_t& count = known_[claim][before.claim];
    count = std::max(count, before.step + 1);
  }

  /// Whether a chain of rows leads from `earlier` to `step`. Searches back through the steps taken since.
  bool precedes(PlanStep earlier, PlanStep step) {
    if (known_[step.claim][earlier.claim] > earlier.step) {
      return true;
    }
    std::unordered_map<std::size_t, std::size_t> searched;
    for (std::queue<PlanStep> open({step}); !open.empty(); open.pop()) {
      const auto [claim, last] = open.front();
      const auto since = std::ranges::lower_bound(turns_[claim], turn_of(earlier)) - turns_[claim].begin();
      std::size_t& first = searched.try_emplace(claim, since).first->second;
      context_.meter.spend(16);
      for (const WaitRow& row : rows_of(claim, first, std::max(first, last + 1))) {
        if (row.after.claim == earlier.claim && row.after.step >= earlier.step) {
          learn(step.claim, row.after);
          return true;
        }
        open.push(row.after);
      }
      first = std::max(first, last + 1);
    }
    return false;
  }

  /// Each agent that is left waits for another, so following them long enough leads onto a cycle.
  void report_cycle(PlanStep step) const {
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      step = next_step(unfinished_before(step)->claim);
    }
    const std::string& other = claims_[unfinished_before(step)->claim].name;
    const auto deed = [&] {
      return "can never begin step " + std::to_string(step.step) + ": it waits for " + other +
             ", and the rows of waits_for form a cycle";
    };
    context_.faults.offer(step_at(step).tick, Rule::collision, step, step_at(step).cell, deed, other);
  }

  void report(PlanStep step, const Claim& other, const std::string& when) const {
    const auto deed = [&] { return "is free by waits_for to take step " + std::to_string(step.step) + " " + when; };
    context_.faults.offer(step_at(step).tick, Rule::collision, step, step_at(step).cell, deed, other.name);
  }

  const Context& context_;
  std::span<const Claim> claims_;
  std::vector<WaitRow> rows_;
  Buckets buckets_;
  /// By claim, when in the run each of its steps so far was taken,
  std::vector<std::vector<std::size_t>> turns_;
  /// and how many steps of other claims are known to come before its next.
  std::vector<std::unordered_map<std::size_t, std::size_t>> known_;
  std::unordered_map<std::uint32_t, std::vector<Sweep>> swept_;
};

}  // namespace

void test_waits(const Context& context, std::span<const Wait> rows) {
  context.memory.add(rows.size() * 4 * sizeof(WaitRow));
  WaitsTest(context, rows).run();
}

}  // namespace sidestep::checking
