// Which ticks a replay shows. Each is a frame; long stretches in which nothing of interest happens have none.
#pragma once

#include <span>
#include <vector>

#include "sidestep/hazard.hpp"

namespace sidestep::render {

class TimeAxis {
 public:
  /// Successive ticks, shown from `frame` on.
  struct Span {
    Tick first = 0;
    Tick last = 0;
    int frame = 0;
  };

  TimeAxis() = default;

  /// Shows `begin`, `end`, and the `moments` between them. If those are more than `max_frames` (at least 9),
  /// it keeps the first, the last and those around `focus`.
  TimeAxis(std::vector<Interval> moments, Tick end, int max_frames, Tick focus = 0, Tick begin = 0);

  [[nodiscard]] std::span<const Span> spans() const { return spans_; }
  [[nodiscard]] int frames() const { return frames_; }
  /// Whether some moments did not fit.
  [[nodiscard]] bool abridged() const { return abridged_; }

  [[nodiscard]] Tick tick_of(int frame) const;
  /// The first frame at or after `tick`; frames() if there is none.
  [[nodiscard]] int frame_from(Tick tick) const;
  /// The first frame after `tick`; frames() if there is none.
  [[nodiscard]] int frame_after(Tick tick) const { return tick == forever ? frames_ : frame_from(tick + 1); }
  /// Whether `frame` is the first, or comes after a skip.
  [[nodiscard]] bool opens_span(int frame) const { return span_of(frame).frame == frame; }

 private:
  [[nodiscard]] const Span& span_of(int frame) const;

  std::vector<Span> spans_{Span{}};
  int frames_ = 1;
  bool abridged_ = false;
};

/// The latest tick of any of them, or 0.
[[nodiscard]] Tick last_of(const std::vector<Interval>& moments);

}  // namespace sidestep::render
