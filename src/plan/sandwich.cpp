#include "plan/sandwich.hpp"

#include <numeric>

namespace sidestep {
namespace {

/// Enough for most searches in the true world, and more if its period is short enough to wait for.
std::uint64_t first_allowance(const Timeline& timeline) {
  constexpr Tick short_period = 512;
  Tick period = 1;
  for (const auto& [cycle, count] : timeline.periods()) {
    period = joint_period(period, cycle);
  }
  const std::uint64_t allowance = 100'000 + 256 * timeline.layout().real_tiles();
  return period <= short_period ? 16 * allowance : allowance;
}

}  // namespace

Sandwich::Sandwich(Search& search, std::span<const Tick> landmarks)
    : search_(&search), landmarks_(landmarks), plans_(search.plans) {}

Sandwich::~Sandwich() {
  search_->meter.allow(Meter::unlimited);
  search_->lens = {};
  search_->plans = plans_;
}

void Sandwich::begin_exact() {
  allowance_ = allowance_ == 0 ? first_allowance(search_->timeline) : std::min(4 * allowance_, Meter::unlimited / 8);
  search_->lens = {};
  search_->plans = plans_;
  search_->meter.allow(allowance_);
}

void Sandwich::begin_harder() {
  search_->meter.allow(Meter::unlimited);
  if (margin_ == 0) {
    changes_ = one_off_changes(search_->timeline, search_->meter);
    for (const Tick tick : landmarks_) {
      append_change(changes_, tick);
    }
    std::sort(changes_.begin(), changes_.end(), [](Window a, Window b) { return a.first < b.first; });
    for (const auto& [period, count] : search_->timeline.periods()) {
      periods_.push_back(period);
    }
  }
  const Grid& grid = search_->timeline.grid();
  margin_ = margin_ == 0 ? 256 + 2 * (Tick{grid.width()} + grid.height()) : std::min(4 * margin_, far_future / 64);
  choose_stretches();
  search_->lens.cycles = Lens::Cycles::solid;
  search_->meter.allow(2 * allowance_);
  choice_.reset();
}

void Sandwich::choose_stretches() {
  Lens& lens = search_->lens;
  lens.settled = 0;
  for (const Window change : changes_) {
    if (change.first - lens.settled > 3 * margin_) {
      lens.stretches.push_back({lens.settled + margin_, change.first - margin_});
    }
    lens.settled = std::max(lens.settled, change.end);
  }
  lens.stretches.push_back({lens.settled + margin_, forever});
}

/// Goes through the subsets of the periods, the small ones first.
bool Sandwich::next_choice() {
  if (!choice_) {
    choice_.emplace();
    round_end_ = search_->meter.spent() + 4 * allowance_;
    return true;
  }
  std::vector<std::size_t>& choice = *choice_;
  std::size_t movable = choice.size();
  while (movable > 0 && choice[movable - 1] == periods_.size() - (choice.size() - movable) - 1) {
    --movable;
  }
  if (movable == 0) {
    choice.push_back(0);
    std::iota(choice.begin(), choice.end(), 0);
  } else {
    const auto from = choice.begin() + static_cast<std::ptrdiff_t>(movable) - 1;
    std::iota(from, choice.end(), *from + 1);
  }
  return choice.size() <= periods_.size();
}

bool Sandwich::begin_next_easier() {
  if (!next_choice() || search_->meter.spent() >= round_end_) {
    return false;
  }
  Lens& lens = search_->lens;
  lens.cycles = Lens::Cycles::absent;
  lens.kept_period = 1;
  for (const std::size_t index : *choice_) {
    lens.kept_period = joint_period(lens.kept_period, periods_[index]);
  }
  search_->plans = false;
  search_->meter.allow(2 * allowance_);
  return true;
}

}  // namespace sidestep
