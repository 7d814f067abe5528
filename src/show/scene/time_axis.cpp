#include "show/scene/time_axis.hpp"

#include <algorithm>
#include <array>

#include "core/model/pace.hpp"

namespace sidestep::render {
namespace {

/// A lull longer than `longest_kept` is skipped, but for `margin` ticks at either end.
struct Skipping {
  Tick longest_kept;
  Tick margin;
};

constexpr std::array<Skipping, 3> skippings{{{250, 12}, {24, 4}, {2, 1}}};

std::vector<Interval> joined(const std::vector<Interval>& sorted, Skipping skipping, Interval ends) {
  std::vector<Interval> shown;
  for (const Interval moment : sorted) {
    if (!shown.empty() && moment.first - shown.back().last <= skipping.longest_kept + 1) {
      shown.back().last = std::max(shown.back().last, moment.last);
    } else {
      shown.push_back(moment);
    }
  }
  for (Interval& stretch : shown) {
    stretch = {std::max(stretch.first - skipping.margin, ends.first),
               std::min(saturated_sum(stretch.last, skipping.margin), ends.last)};
  }
  return shown;
}

Tick ticks_before(const std::vector<Interval>& shown, Tick tick) {
  Tick count = 0;
  for (const Interval stretch : shown) {
    count += std::max<Tick>(std::min(stretch.last, tick - 1) - stretch.first + 1, 0);
  }
  return count;
}

/// Appends the ticks of `shown` whose positions in it are in [from, to).
void append_slice(const std::vector<Interval>& shown, Tick from, Tick to, std::vector<Interval>& out) {
  Tick position = 0;
  for (const Interval stretch : shown) {
    const Tick length = stretch.last - stretch.first + 1;
    const Tick low = std::max<Tick>(from - position, 0);
    const Tick high = std::min(to - position, length);
    if (low < high) {
      out.push_back({stretch.first + low, stretch.first + high - 1});
    }
    position += length;
  }
}

std::vector<Interval> excerpts(const std::vector<Interval>& shown, int max_frames, Tick focus) {
  const Tick total = ticks_before(shown, forever);
  const Tick third = max_frames / 3;
  const Tick middle = std::clamp(ticks_before(shown, focus) - third / 2, third, total - 2 * third);
  std::vector<Interval> kept;
  for (const Tick from : {Tick{0}, middle, total - third}) {
    append_slice(shown, from, from + third, kept);
  }
  return joined(kept, {0, 0}, {});
}

}  // namespace

TimeAxis::TimeAxis(std::vector<Interval> moments, Tick end, int max_frames, Tick focus, Tick begin) {
  end = std::clamp(end, begin, forever - 1);
  moments.insert(moments.end(), {{begin, begin}, {end, end}});
  for (Interval& moment : moments) {
    moment = {std::clamp(moment.first, begin, end), std::clamp(moment.last, begin, end)};
  }
  std::ranges::sort(moments, [](Interval a, Interval b) { return a.first < b.first; });

  std::vector<Interval> shown;
  for (const Skipping skipping : skippings) {
    shown = joined(moments, skipping, {begin, end});
    abridged_ = ticks_before(shown, forever) > max_frames;
    if (!abridged_) {
      break;
    }
  }
  if (abridged_) {
    shown = excerpts(shown, max_frames, std::max<Tick>(focus, 0));
  }
  spans_.clear();
  frames_ = 0;
  for (const Interval stretch : shown) {
    spans_.push_back({stretch.first, stretch.last, frames_});
    frames_ += static_cast<int>(stretch.last - stretch.first + 1);
  }
}

const TimeAxis::Span& TimeAxis::span_of(int frame) const {
  return *std::prev(std::ranges::partition_point(spans_, [&](const Span& span) { return span.frame <= frame; }));
}

Tick TimeAxis::tick_of(int frame) const {
  const Span& span = span_of(frame);
  return span.first + (frame - span.frame);
}

int TimeAxis::frame_from(Tick tick) const {
  const auto span = std::ranges::partition_point(spans_, [&](const Span& s) { return s.last < tick; });
  return span == spans_.end() ? frames_ : span->frame + static_cast<int>(std::max(tick, span->first) - span->first);
}

Tick last_of(const std::vector<Interval>& moments) {
  return moments.empty() ? 0 : std::max<Tick>(std::ranges::max(moments, {}, &Interval::last).last, 0);
}

}  // namespace sidestep::render
