#include "core/model/budget.hpp"

#include <array>

#include "core/model/portability.hpp"

namespace sidestep {

constexpr double seconds_between_reports = 0.05;

/// In the order of Limit.
constexpr std::array limit_messages{"the limit on ticks was reached", "the limit on seconds was reached",
                                    "the limit on memory was reached", "the limit on retries was reached",
                                    "the work was cancelled"};

LimitReached::LimitReached(Limit limit)
    : std::runtime_error(limit_messages.at(static_cast<std::size_t>(limit))), limit_(limit) {}

Budget::Budget(const Options& options, std::uint64_t work) : options_(&options), work_(work) {}

SIDESTEP_NOINLINE void Budget::poll(Tick tick) {  // NOLINT(misc-no-recursion): a part asks its whole
  if (whole_ != nullptr) {
    whole_->poll(tick);
    return;
  }
  const double seconds = elapsed_seconds();
  if (options_->on_progress && std::this_thread::get_id() == caller_ && !cancelled_ &&
      seconds >= last_report_ + seconds_between_reports) {
    last_report_ = seconds;
    const Tick cost = sum_of_costs_;
    if (!options_->on_progress(
            {tick, agents_done_, agents_, cost < 0 ? std::nullopt : std::optional{cost}, sum_of_costs_bound_})) {
      cancel();
    }
  }
  if (cancelled_ || (options_->cancel != nullptr && options_->cancel->load())) {
    throw LimitReached(Limit::cancelled);
  }
  if (seconds > options_->max_seconds) {
    throw LimitReached(Limit::seconds);
  }
}

SIDESTEP_NOINLINE void Budget::charge(std::uint64_t bytes) {  // NOLINT(misc-no-recursion): a part asks its whole
  if (whole_ != nullptr) {
    whole_->charge(bytes);
    peak_bytes_ = std::max(peak_bytes_, bytes_ += bytes);
    return;
  }
  if (bytes > options_->max_memory) {
    throw LimitReached(Limit::memory);
  }
  if (bytes_.fetch_add(bytes) + bytes > options_->max_memory) {
    bytes_ -= bytes;
    throw LimitReached(Limit::memory);
  }
}

double Budget::elapsed_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

SIDESTEP_NOINLINE void Meter::poll() {
  next_poll_ = std::min(spent_ + units_between_polls, allowed_);
  budget_->poll(tick_);
  if (spent_ >= budget_->work()) {
    throw LimitReached(Limit::seconds);
  }
  if (spent_ >= allowed_) {
    throw AllowanceSpent{};
  }
}

}  // namespace sidestep
