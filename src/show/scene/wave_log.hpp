// A record of the cells where an agent could be: a list of changes, any prefix of which is one state of the wave.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "show/scene/raster.hpp"
#include "sidestep/options.hpp"
#include "sidestep/world.hpp"

namespace sidestep::render {

class WaveLog {
 public:
  /// Why the record stops where it does.
  enum class End { complete, stale, size, limit };

  /// Watches through `through`. After `at_least`, it also stops once the wave has long been only revisiting cells.
  /// Throws LimitReached only if cancelled.
  WaveLog(const World& world, const Agent& agent, const Raster& raster, Tick at_least, Tick through,
          std::size_t max_flips, const Options& options, std::uint64_t work);

  [[nodiscard]] End end() const { return end_; }
  /// The last tick whose state is known.
  [[nodiscard]] Tick known_through() const { return known_through_; }
  /// How many changes make the state at `tick`; `absent` if it is not known.
  [[nodiscard]] int changes_by(Tick tick) const;
  [[nodiscard]] std::size_t changes() const { return ticks_.size(); }
  /// The samples that joined or left in one change.
  [[nodiscard]] std::span<const int> flips(std::size_t change) const {
    return std::span{flips_}.subspan(starts_[change], starts_[change + 1] - starts_[change]);
  }

  /// The ticks at which the wave reached a cell for the first time.
  [[nodiscard]] std::vector<Interval> advances() const;
  /// The ticks at which it changed, and a lap or two of each repeat.
  [[nodiscard]] std::vector<Interval> moments() const;

 private:
  struct Repeat {
    Tick from;
    Tick to;
    Tick lap;
  };

  std::vector<Tick> ticks_;
  std::vector<std::size_t> starts_{0};
  std::vector<int> flips_;
  std::vector<Tick> advances_;
  std::vector<Repeat> repeats_;
  Tick known_through_ = forever;
  End end_ = End::complete;
};

}  // namespace sidestep::render
