// Holds one call to its limits on time and memory.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <utility>

#include "sidestep/options.hpp"

namespace sidestep {

/// One for each call, shared by its threads. `options` must outlive it.
class Budget {
 public:
  /// A Meter that has spent `work` units counts as out of seconds.
  explicit Budget(const Options& options, std::uint64_t work = UINT64_MAX);

  /// For a part of a call that one thread does, to learn its `peak_bytes`. The limits stay those of the whole.
  explicit Budget(Budget* whole) : options_(whole->options_), work_(whole->work_), whole_(whole) {}
  [[nodiscard]] std::uint64_t peak_bytes() const { return peak_bytes_; }

  [[nodiscard]] const Options& options() const { return *options_; }
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// Throws LimitReached if time is up or the call is cancelled, and reports progress when due. Reads the clock.
  void poll(Tick tick = 0);

  /// Stops every thread at its next poll.
  void cancel() { cancelled_ = true; }

  /// Call before allocating. Throws LimitReached if the bytes would pass the limit.
  void charge(std::uint64_t bytes);
  void refund(std::uint64_t bytes) {
    assert(bytes <= bytes_);
    bytes_ -= bytes;
    if (whole_ != nullptr) {
      whole_->bytes_ -= bytes;
    }
  }
  /// Charges for part of the call's result, which alone is never refunded.
  void charge_for_result(std::uint64_t bytes) {
    charge(bytes);
    result_bytes_ += bytes;
  }
  /// What is still to be refunded. Only while no other thread works.
  [[nodiscard]] std::uint64_t bytes_in_use() const { return bytes_ - result_bytes_; }

  void expect_agents(std::size_t count) { agents_ = count; }
  void set_agents_done(std::size_t count) { agents_done_ = count; }
  void count_agent_done() { ++agents_done_; }
  void set_costs(Tick sum_of_costs, Tick bound) {
    sum_of_costs_bound_ = bound;
    sum_of_costs_ = sum_of_costs;
  }

  [[nodiscard]] double elapsed_seconds() const;

 private:
  const Options* options_;
  std::uint64_t work_;
  Budget* whole_ = nullptr;
  std::uint64_t peak_bytes_ = 0;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  double last_report_ = 0;
  std::size_t agents_ = 1;
  std::atomic<std::size_t> agents_done_ = 0;
  /// Negative until a fleet has plans.
  std::atomic<Tick> sum_of_costs_ = -1;
  std::atomic<Tick> sum_of_costs_bound_ = 0;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::atomic<std::uint64_t> result_bytes_ = 0;
  std::atomic<bool> cancelled_ = false;
};

/// For work that is in proportion to its input, and that nothing should stop.
[[nodiscard]] inline const Options& no_limits() {
  static const Options options{.max_seconds = std::numeric_limits<double>::infinity(), .max_memory = SIZE_MAX};
  return options;
}

/// Doubles a vector's room if it is full, and returns the bytes that it charged for that.
template <class Vector>
std::size_t make_room(Vector& items, Budget& budget) {
  if (items.size() < items.capacity()) {
    return 0;
  }
  const std::size_t more = std::max<std::size_t>(items.capacity(), 32);
  budget.charge(more * sizeof(typename Vector::value_type));
  items.reserve(items.capacity() + more);
  return more * sizeof(typename Vector::value_type);
}

/// Bytes that stay charged to a budget until this ends.
class Reservation {
 public:
  explicit Reservation(Budget& budget) : budget_(&budget) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { budget_->refund(bytes_); }

  void add(std::uint64_t bytes) {
    budget_->charge(bytes);
    bytes_ += bytes;
  }

  template <class Vector>
  void make_room(Vector& items) {
    bytes_ += sidestep::make_room(items, *budget_);
  }

 private:
  Budget* budget_;
  std::uint64_t bytes_ = 0;
};

/// The charge for scratch memory that may outlast a budget. Each search pays for all that it needs, whether or not that
/// is allocated already, so that no answer depends on the searches before it.
class ScratchCharge {
 public:
  ScratchCharge() = default;
  ScratchCharge(const ScratchCharge&) = delete;
  ScratchCharge& operator=(const ScratchCharge&) = delete;
  ~ScratchCharge() { release(); }

  /// Raises the charge to `bytes` if it is lower. The budget must last until `release`.
  void cover(std::uint64_t bytes, Budget& budget) {
    assert(bytes_ == 0 || budget_ == &budget);
    if (bytes > bytes_) [[unlikely]] {
      budget.charge(bytes - bytes_);
      budget_ = &budget;
      bytes_ = bytes;
    }
  }

  /// Covers a vector that is about to get one more item.
  template <class Vector>
  void cover_next(const Vector& items, Budget& budget) {
    cover(std::bit_ceil(items.size() | 63U) * sizeof(typename Vector::value_type), budget);
  }

  /// Returns the bytes that it refunds.
  std::uint64_t release() {
    if (bytes_ != 0) {
      budget_->refund(bytes_);
    }
    return std::exchange(bytes_, 0);
  }

 private:
  Budget* budget_ = nullptr;
  std::uint64_t bytes_ = 0;
};

/// Thrown by a Meter whose allowance has run out. Whoever set the allowance catches it.
struct AllowanceSpent {};

/// Counts one thread's work, and polls the budget about once a millisecond.
class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(&budget) {}

  /// A unit is some ten nanoseconds of work.
  void spend(std::uint64_t units) {
    spent_ += units;
    if (spent_ >= next_poll_) {
      poll();
    }
  }

  /// The same, noting how far the work has got for progress reports.
  void spend(std::uint64_t units, Tick tick) {
    tick_ = tick;
    spend(units);
  }

  static constexpr std::uint64_t unlimited = UINT64_MAX / 2;

  /// Runs `work`, and returns false if it was stopped for having spent `units`. Calls may be nested.
  template <class Work>
  bool within(std::uint64_t units, Work work) {
    const struct Restore {
      std::uint64_t& allowed;
      std::uint64_t outer;
      ~Restore() { allowed = outer; }
    } restore{allowed_, allowed_};
    allowed_ = std::min(allowed_, spent_ + std::min(units, unlimited));
    next_poll_ = std::min(next_poll_, allowed_);
    try {
      work();
    } catch (const AllowanceSpent&) {
      if (spent_ >= restore.outer) {
        throw;
      }
      return false;
    }
    return true;
  }

  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

 private:
  static constexpr std::uint64_t units_between_polls = 1U << 15U;

  void poll();

  Budget* budget_;
  Tick tick_ = 0;
  std::uint64_t spent_ = 0;
  std::uint64_t allowed_ = unlimited;
  std::uint64_t next_poll_ = units_between_polls;
};

}  // namespace sidestep
