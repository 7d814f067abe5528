#include "fleet/dispatch/reservations.hpp"

#include <cmath>

#include "fleet/conflict.hpp"
#include "fleet/holds.hpp"

namespace sidestep::dispatch {
namespace {

Tick margin_of(const Agent& a, const Agent& b) { return std::min(std::max(a.margin, b.margin), latest_tick); }

/// Whether two steps of one kind of robot go the same way, and the one in front begins and ends no later.
bool one_follows(const Claim& a, const Claim& b, double radii) {
  const auto way_of = [](const Claim& claim) { return Cell{claim.to.x - claim.from.x, claim.to.y - claim.from.y}; };
  const auto [front, rear] =
      advance_of({a.from, a.to}) > advance_of({b.from, b.to}) ? std::pair{&a, &b} : std::pair{&b, &a};
  return a.from != a.to && !is_jump(a.from, a.to) && way_of(a) == way_of(b) && front->begin <= rear->begin &&
         front->end <= rear->end && !overlap({a.to, a.to}, Segment{b.to, b.to}, radii);
}

}  // namespace

Reservations::Reservations(std::span<const Worker> workers, const Nodes& nodes, const Ground& ground, int window,
                           bool as_table, Budget& budget)
    : workers_(workers),
      nodes_(&nodes),
      floors_(ground.floors()),
      forbids_swaps_(ground.rules().swaps == Swaps::deadly),
      window_(window),
      used_by_(workers.size()) {
  if (as_table) {
    charge_.cover(slot(static_cast<Node>(nodes.size()), 0) * sizeof(WorkerId), budget);
    table_.assign(slot(static_cast<Node>(nodes.size()), 0), none);
    return;
  }
  for (const Worker& worker : workers) {
    const Agent& agent = worker.kind->agent();
    const int bodies = agent.radius ? static_cast<int>(std::ceil(2 * *agent.radius)) + 1 : 1;
    reach_ = std::max({reach_, static_cast<int>(agent.clearance), bodies + (agent.radius == 0.0 ? 1 : 0)});
    // A slow step sets off well before its tick.
    const Tick lead = worker.kind->pace().ticks_for_units(1);
    slack_ = std::max(slack_, (margin_of(agent, agent) + 2 * lead) * whole);
  }
  shift_ = static_cast<int>(std::bit_width(static_cast<unsigned>(reach_))) - 1;
  const Layout& layout = ground.layout();
  columns_ = (layout.columns() * tile_side >> shift_) + 1;
  rows_ = (layout.rows() * tile_side >> shift_) + 1;
  const std::size_t count = static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_);
  charge_.cover(count * sizeof(std::vector<Claim>) + workers.size() * 32 * sizeof(Claim), budget);
  buckets_.resize(count);
}

bool Reservations::suits_table(const Worker& worker, Tick now) {
  const Agent& agent = worker.kind->agent();
  return agent.speed == Speed{} && agent.moves == 4 && agent.wait && agent.margin == 0 && agent.clearance < 1 &&
         !agent.radius && !worker.kind->has_dangers() && worker.trail.front().ticks.first <= now;
}

void Reservations::restart(Tick now) {
  for (std::vector<std::size_t>& used : used_by_) {
    for (const std::size_t index : used) {
      if (is_table()) {
        table_[index] = none;
      } else {
        buckets_[index].clear();
      }
    }
    used.clear();
  }
  now_ = now;
  for (std::size_t id = 0; id < workers_.size() && !is_table(); ++id) {
    std::ranges::for_each(workers_[id].trail, [this](const Claim& claim) { file(claim); });
  }
}

Claim Reservations::claim_of(WorkerId id, Node from, Parts begin, const Move& move) const {
  const Kind& kind = *workers_[id].kind;
  const Pace pace = kind.pace();
  const bool may_begin_early = is_step(move.arc) && !kind.roads().is_exact();
  // Both ends of a link are held at its first and last instants too.
  const Parts more = is_step(move.arc) && kind.roads().is_link(move.arc) ? 1 : 0;
  return {.from = nodes_->cell(from),
          .to = nodes_->cell(kind.roads().node_of(move.pose)),
          .begin = pace.instant_of(may_begin_early ? begin / whole * whole : begin) - more,
          .end = pace.instant_of(move.end, true) + more,
          .ticks = {pace.tick_of(begin), pace.tick_of(move.end)},
          .owner = id};
}

void Reservations::file(const Claim& claim) {
  for_each_bucket(claim, 0, [&](std::size_t bucket) {
    buckets_[bucket].push_back(claim);
    used_by_[claim.owner].push_back(bucket);
  });
}

void Reservations::mark(WorkerId id, WorkerId value) {
  const Worker& worker = workers_[id];
  const Roads& roads = worker.kind->roads();
  std::vector<std::size_t>& used = used_by_[id];
  if (value == none) {
    const auto is_planned = [id](const Claim& claim) { return claim.owner == id && !claim.is_firm; };
    std::erase_if(used, [&](std::size_t index) {
      if (is_table()) {
        table_[index] = none;
        return true;
      }
      std::erase_if(buckets_[index], is_planned);
      return std::ranges::find(buckets_[index], id, &Claim::owner) == buckets_[index].end();
    });
    return;
  }
  Move last{waiting, worker.pose, worker.free};
  // The ticks of a table are written, and the claims of rests are made, when the worker leaves a node.
  Tick tick = now_;
  Parts rests_since = worker.free;
  const auto leave = [&](Parts effort) {
    const Node node = roads.node_of(last.pose);
    for (; is_table() && tick <= std::min(effort / whole, now_ + window_); ++tick) {
      assert(table_[slot(node, tick)] == none);
      table_[used.emplace_back(slot(node, tick))] = id;
    }
    if (!is_table() && rests_since < effort) {
      file(claim_of(id, node, rests_since, {waiting, last.pose, effort}));
    }
  };
  for (const Move& move : worker.plan.moves) {
    if (is_step(move.arc)) {
      leave(last.end);
      if (!is_table()) {
        file(claim_of(id, roads.node_of(last.pose), last.end, move));
      }
      rests_since = move.end;
    }
    last = move;
  }
  leave(never);
}

bool Reservations::conflict(const Claim& a, const Claim& b) const {
  if (a.owner == b.owner) {
    return false;
  }
  const Agent& one = workers_[a.owner].kind->agent();
  const Agent& other = workers_[b.owner].kind->agent();
  const Tick margin = margin_of(one, other);
  const bool at_once = a.ticks.first < a.ticks.end && b.ticks.first < b.ticks.end &&
                       a.ticks.first - margin < b.ticks.end && b.ticks.first - margin < a.ticks.end;
  if (at_once && floors_.within_reach(a.to, b.to, std::max(one.clearance, other.clearance))) {
    return true;
  }
  if (forbids_swaps_ && a.from != a.to && a.ticks.first == b.ticks.first && swap_steps(a.from, a.to, b.from, b.to)) {
    return true;
  }
  return have_bodies(one, other) && bodies_conflict(a, b, margin);
}

bool Reservations::bodies_conflict(const Claim& a, const Claim& b, Tick margin) const {
  if (a.end + margin * whole <= b.begin || b.end + margin * whole <= a.begin) {
    return false;
  }
  const Kind& kind = *workers_[a.owner].kind;
  const Kind& other = *workers_[b.owner].kind;
  const double radii = sum_of_radii(kind.agent(), other.agent());
  const auto any_way = [](const Claim& claim, const auto& test) {
    return is_jump(claim.from, claim.to) ? test(Segment{claim.from, claim.from}) || test(Segment{claim.to, claim.to})
                                         : test(Segment{claim.from, claim.to});
  };
  const bool touch = any_way(a, [&](Segment ours) {
    return any_way(b, [&](Segment theirs) { return bodies_overlap(ours, theirs, radii, floors_); });
  });
  const bool keep_step = margin == 0 && kind.pace().speed == other.pace().speed && kind.pace().has_body &&
                         other.pace().has_body && kind.roads().is_exact() && other.roads().is_exact();
  return touch && !(keep_step && one_follows(a, b, radii));
}

Meeting Reservations::meeting_of(const Claim& claim, const Claim& other) const {
  const Tick margin = margin_of(workers_[claim.owner].kind->agent(), workers_[other.owner].kind->agent());
  // A claim that begins just before a tick is over, as on appearing, begins in that tick.
  const auto first_tick = [](const Claim& one) { return (one.begin + whole) / whole; };
  const Tick tick = std::max(first_tick(claim), first_tick(other) - margin);
  return {other.owner, claim.is_firm ? tick : std::max(tick, now_ + 1), other.is_firm};
}

}  // namespace sidestep::dispatch
