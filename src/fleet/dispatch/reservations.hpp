// Who is to be where in the next few ticks.
#pragma once

#include "base/cells.hpp"
#include "fleet/dispatch/worker.hpp"

namespace sidestep::dispatch {

/// A worker that a move runs into, and about when.
struct Meeting {
  WorkerId other = none;
  Tick tick = 0;
  /// The other has already begun that move.
  bool is_firm = false;
};

/// Holds each worker's trail and, unless it is withdrawn, its plan and its rest after that.
class Reservations {
 public:
  /// All must outlive it. With `as_table`, it keeps a worker for each node and each of `window` ticks. That is far
  /// quicker than claims, but requires `suits_table`.
  Reservations(std::span<const Worker> workers, const Nodes& nodes, const Ground& ground, int window, bool as_table,
               Budget& budget);

  /// Whether the worker is a point that has appeared, takes straight steps at speed 1, keeps no distance, and never
  /// has to plan past the window.
  [[nodiscard]] static bool suits_table(const Worker& worker, Tick now);
  [[nodiscard]] bool is_table() const { return !table_.empty(); }

  /// Forgets everything, and then holds the trails alone.
  void restart(Tick now);
  void add(WorkerId id) { mark(id, id); }
  /// Requires the plan that was added.
  void withdraw(WorkerId id) { mark(id, none); }

  /// The claim of a move from a node that begins at an effort.
  [[nodiscard]] Claim claim_of(WorkerId id, Node from, Parts begin, const Move& move) const;

  /// Calls `visit(meeting)` for each other worker that the move would run into, perhaps more than once. Stops and
  /// returns false as soon as that does.
  template <class Visitor>
  bool all_met(WorkerId id, Node from, Node to, Parts begin, const Move& move, Visitor visit) const {
    if (!is_table()) {
      return all_met(claim_of(id, from, begin, move), visit);
    }
    const Tick first = begin / whole + 1;
    const Tick last = std::min(move.end / whole, now_ + window_);
    for (Tick tick = first; tick <= last; ++tick) {
      if (const WorkerId other = table_[slot(to, tick)]; other != none && !visit(Meeting{other, tick})) {
        return false;
      }
    }
    const WorkerId other = from != to && forbids_swaps_ ? table_[slot(from, first)] : none;
    return other == none || other != table_[slot(to, first - 1)] || visit(Meeting{other, first});
  }

  template <class Visitor>
  bool all_met(const Claim& claim, Visitor visit) const {
    bool all = true;
    for_each_bucket(claim, reach_, [&](std::size_t bucket) {
      for (auto other = buckets_[bucket].begin(); all && other != buckets_[bucket].end(); ++other) {
        if (other->begin <= claim.end + slack_ && claim.begin <= other->end + slack_ && conflict(claim, *other)) {
          all = visit(meeting_of(claim, *other));
        }
      }
    });
    return all;
  }

 private:
  [[nodiscard]] std::size_t slot(Node node, Tick tick) const {
    return node * static_cast<std::size_t>(window_ + 1) + static_cast<std::size_t>(tick - now_);
  }
  /// Visits the buckets within `reach` of the claim's cell, and of both ends of a link.
  template <class Visitor>
  void for_each_bucket(const Claim& claim, int reach, Visitor visit) const {
    for (const Cell cell : {claim.to, claim.from}) {
      for (int y = std::max(cell.y - reach, 0) >> shift_; y <= std::min((cell.y + reach) >> shift_, rows_ - 1); ++y) {
        for (int x = std::max(cell.x - reach, 0) >> shift_; x <= std::min((cell.x + reach) >> shift_, columns_ - 1);
             ++x) {
          visit(static_cast<std::size_t>(y) * static_cast<std::size_t>(columns_) + static_cast<std::size_t>(x));
        }
      }
      if (!is_jump(claim.from, claim.to)) {
        return;
      }
    }
  }

  /// Writes `value` wherever the worker's plan goes.
  void mark(WorkerId id, WorkerId value);
  void file(const Claim& claim);
  [[nodiscard]] bool conflict(const Claim& a, const Claim& b) const;
  [[nodiscard]] bool bodies_conflict(const Claim& a, const Claim& b, Tick margin) const;
  [[nodiscard]] Meeting meeting_of(const Claim& claim, const Claim& other) const;

  std::span<const Worker> workers_;
  const Nodes* nodes_;
  Floors floors_;
  bool forbids_swaps_;
  int window_;
  Tick now_ = 0;
  ScratchCharge charge_;

  /// By node, and by tick from now.
  std::vector<WorkerId> table_;

  /// Claims conflict only if their cells are at most this far apart on each axis, and their instants at most so far.
  int reach_ = 0;
  Parts slack_ = 0;
  /// The side of a bucket is two to this power.
  int shift_ = 0;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::vector<Claim>> buckets_;
  /// The buckets, or the nodes of the table, that may hold something. Workers of two threads never share an entry.
  std::vector<std::vector<std::size_t>> used_by_;
};

}  // namespace sidestep::dispatch
