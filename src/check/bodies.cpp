// The motion of each plan, and robots against one another.
#include "check/bodies.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "check/walker.hpp"

namespace sidestep::checking {
namespace {

/// One plan's moves.
class MotionTracer {
 public:
  MotionTracer(const Context& context, std::size_t index)
      : context_(context), claim_(context.claims[index]), agent_(*claim_.agent), where_{index, 0} {
    leaves_ = {claim_.aim == Aim::reach_goal && agent_.at_goal == AtGoal::stay ? forever : claim_.end};
  }

  void run(bool fleet) {
    Walker walker(context_.scenario.grid, context_.ground, agent_);
    Time now{agent_.start_tick};
    if (fleet && agent_.parked && agent_.start_tick > 0) {
      add(agent_.start, agent_.start, {}, now, false);
    }
    if (claim_.steps.empty() || claim_.steps.front() != walker.here()) {
      return;
    }
    std::vector<Time>& ends = context_.trace.step_ends[where_.claim];
    ends.push_back(agent_.radius ? std::max(now, walker.step_end()) : now);
    appears_ = now;
    if (agent_.radius && is_under_way(agent_)) {
      now = std::min(now, walker.step_end());
    }
    for (const Step next : claim_.steps.subspan(1)) {
      const Step here = walker.here();
      if (next.tick < here.tick) {
        return;
      }
      const bool allowed = !walker.take(next);
      const Time begin = std::max(now, agent_.radius ? walker.step_begin() : Time{next.tick - 1});
      if (begin > now || where_.step == 0) {
        add(here.cell, here.cell, now, begin);
      }
      if (!allowed) {
        return;
      }
      ++where_.step;
      now = agent_.radius ? walker.step_end() : Time{next.tick};
      ends.push_back(now);
      add_step(here.cell, next.cell, begin, now);
    }
    add(walker.here().cell, walker.here().cell, now, leaves_);
  }

 private:
  /// For other agents it holds both ends of a link. For hazards it is at the far end, as by the rules on cells.
  void add_step(Cell from, Cell to, Time begin, Time end) {
    if (touching(from, to)) {
      add(from, to, begin, end);
    } else {
      add(from, from, begin, end + just_before, false);
      add(to, to, begin + -just_before, end);
    }
  }

  void add(Cell from, Cell to, Time begin, Time end, bool exposed = true) {
    context_.meter.spend(8);
    if (const auto leg = Leg{{centre_of(from), centre_of(to)}, begin, end}.between(appears_, leaves_)) {
      const bool meets_hazards = exposed && agent_.radius;
      context_.trace.moves.add({to, leg->begin.tick(), where_, *leg, agent_.radius.value_or(0), meets_hazards});
      context_.trace.end = std::max(context_.trace.end, meets_hazards ? leg->end.tick() : 0);
    }
  }

  const Context& context_;
  const Claim& claim_;
  const Agent& agent_;
  PlanStep where_;
  /// A resumed robot's first step may have begun before this.
  Time appears_;
  Time leaves_;
};

/// To a thousandth, rounded down.
std::string length_text(const Context& context, double cells) {
  const std::optional<Frame>& frame = context.scenario.frame;
  const auto thousandths = static_cast<Tick>(std::min(cells * (frame ? frame->cell_size : 1), 1e15) * 1000 + 1e-7);
  std::string text = std::to_string(thousandths / 1000) + "." + std::to_string(1000 + thousandths % 1000).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  text.erase(text.find_last_not_of('.') + 1);
  return text + (frame ? " m" : (thousandths == 1000 ? " cell" : " cells"));
}

/// The fault is that of `later`, which begins no earlier.
void test_two_moves(const Context& context, const Move& earlier, const Move& later) {
  const Agent& other = *context.claims[earlier.where.claim].agent;
  if (earlier.where.claim == later.where.claim || (!other.radius && !context.claims[later.where.claim].agent->radius)) {
    return;
  }
  const double radii = earlier.radius + later.radius;
  const std::optional<Contact> contact = contact_of(earlier.leg, later.leg, radii);
  if (contact && context.ground.floors().may_reach(earlier.cell, later.cell)) {
    const std::string& name = context.faults.name(earlier.where);
    const auto deed = [&] {
      return nearness_text(context, contact->distance,
                           name + (contact->time < Time{other.start_tick} ? " (parked)" : ""), radii);
    };
    context.faults.offer(contact->time.tick(), Rule::collision, later.where, later.cell, deed, name);
  }
}

}  // namespace

std::string nearness_text(const Context& context, double distance, const std::string& other, double needed) {
  if (needed < least_radius) {
    return "runs into " + other;
  }
  return "comes within " + length_text(context, distance) + " of " + other + ", and needs " +
         length_text(context, needed);
}

Buckets::Buckets(const Context& context) {
  double squares = 0;
  for (const Move& move : context.trace.moves.all()) {
    squares += move.radius * move.radius;
  }
  const auto count = static_cast<double>(std::max<std::size_t>(context.trace.moves.all().size(), 1));
  side_ = 3 + static_cast<int>(3 * std::sqrt(squares / count));
}

void trace_motion(const Context& context, bool fleet) {
  if (std::ranges::none_of(context.claims, [](const Claim& claim) { return claim.agent->radius.has_value(); })) {
    return;
  }
  Trace& trace = context.trace;
  const std::size_t steps = steps_in(context.claims);
  for (const Claim& claim : context.claims) {
    trace.most_radius = std::max(trace.most_radius, claim.agent->radius.value_or(0));
  }
  // A step is a wait and a move, or two moves along a link.
  trace.moves.reserve(steps * (context.scenario.links.empty() ? 2 : 3), context.memory);
  context.memory.add(steps * sizeof(Time));
  trace.step_ends.resize(context.claims.size());
  for (std::size_t i = 0; i < context.claims.size(); ++i) {
    if (fleet || context.claims[i].agent->radius) {
      MotionTracer(context, i).run(fleet);
    }
  }
  trace.moves.sort(context.scenario.grid.height(), context.meter);
}

/// In each bucket, a move is tested against those that are under way when it begins.
void test_discs_on_one_another(const Context& context) {
  const Buckets buckets(context);
  Reservation memory(context.meter.budget());
  std::vector<std::pair<std::uint32_t, const Move*>> entries;
  for (const Move& move : context.trace.moves.all()) {
    buckets.for_each(move.leg.way, move.radius, [&](std::uint32_t bucket) {
      memory.make_room(entries);
      entries.emplace_back(bucket, &move);
    });
  }
  std::ranges::sort(entries, [&](const auto& a, const auto& b) {
    context.meter.spend(1);
    return std::tie(a.first, a.second->leg.begin, a.second->where.claim, a.second->where.step) <
           std::tie(b.first, b.second->leg.begin, b.second->where.claim, b.second->where.step);
  });
  std::vector<const Move*> under_way;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Move& move = *entries[i].second;
    if (i > 0 && entries[i].first != entries[i - 1].first) {
      under_way.clear();
    }
    if (move.first <= context.faults.horizon()) {
      std::erase_if(under_way, [&](const Move* earlier) { return earlier->leg.end < move.leg.begin; });
      context.meter.spend(1 + 4 * under_way.size());
      for (const Move* earlier : under_way) {
        test_two_moves(context, *earlier, move);
      }
      under_way.push_back(&move);
    }
  }
}

}  // namespace sidestep::checking
