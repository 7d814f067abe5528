// Holds one call to its limits on time and memory.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <thread>

#include "sidestep/options.hpp"

namespace sidestep {

/// One for each call, shared by its threads. `options` must outlive it.
class Budget {
 public:
  explicit Budget(const Options& options);

  [[nodiscard]] const Options& options() const { return *options_; }

  /// Throws LimitReached if time is up or the call is cancelled, and reports progress when due. Reads the clock.
  void poll(Tick tick = 0);

  /// Stops every thread at its next poll.
  void cancel() { cancelled_ = true; }

  /// Call before allocating. Throws LimitReached if the bytes would pass the limit.
  void charge(std::size_t bytes);
  void refund(std::size_t bytes) { bytes_ -= bytes; }

  void expect_agents(std::size_t count) { agents_ = count; }
  void set_agents_done(std::size_t count) { agents_done_ = count; }
  void count_agent_done() { ++agents_done_; }

  [[nodiscard]] double elapsed_seconds() const;

 private:
  const Options* options_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  double last_report_ = 0;
  std::size_t agents_ = 1;
  std::atomic<std::size_t> agents_done_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<bool> cancelled_ = false;
};

/// Counts one thread's work, and polls the budget about once a millisecond.
class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(&budget) {}

  /// A unit is some ten nanoseconds of work.
  void spend(std::size_t units, Tick tick = 0) {
    spent_ += units;
    if (spent_ >= next_poll_) {
      next_poll_ = spent_ + units_between_polls;
      budget_->poll(tick);
    }
  }

  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

 private:
  static constexpr std::uint64_t units_between_polls = 1U << 15U;

  Budget* budget_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_poll_ = units_between_polls;
};

}  // namespace sidestep
