// Time in the SVG.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/svg_parts.hpp"

namespace sidestep::render {
namespace {

constexpr double frames_a_second = 4;
constexpr double most_seconds = 40;
constexpr double rest_seconds = 1.5;

double playing_seconds(int frames) { return std::min(frames / frames_a_second, most_seconds); }

void add_point(std::vector<Point>& points, Point point) {
  if (points.size() >= 2) {
    const Point before = points[points.size() - 2];
    const Point corner = points.back();
    const double first = corner.time - before.time;
    const double second = point.time - corner.time;
    const auto even = [&](int a, int b, int c) { return std::abs((b - a) * second - (c - b) * first) < 1e-9; };
    if (first > 0 && second > 0 && even(before.cell.x, corner.cell.x, point.cell.x) &&
        even(before.cell.y, corner.cell.y, point.cell.y)) {
      points.pop_back();
    }
  }
  points.push_back(point);
}

}  // namespace

Loop::Loop(int frames)
    : length_(frames * (1 + rest_seconds / playing_seconds(frames))),
      seconds_(playing_seconds(frames) + rest_seconds),
      decimals_(frames < 150 ? 3 : 4) {}

std::string Loop::share(double time) const {
  std::string text = fmt::format("{:.{}f}", std::clamp(time / length_, 0.0, 1.0), decimals_);
  text.erase(text.find_last_not_of('0') + 1);
  return text.size() == 2 ? text.substr(0, 1) : text;
}

std::string Loop::blink(std::span<const int> frames, std::string_view content) const {
  if (frames.empty()) {
    return {};
  }
  bool shown = frames.front() == 0;
  frames = frames.subspan(shown ? 1 : 0);
  if (frames.empty()) {
    return std::string{content};
  }
  const char* const at_first = shown ? "" : R"( opacity="0")";
  std::string values = shown ? "1" : "0";
  std::string times = "0";
  for (const int frame : frames) {
    shown = !shown;
    values += shown ? ";1" : ";0";
    times += ";" + share(frame - 0.5);  // Halfway through the steps that lead to the frame.
  }
  return fmt::format(R"(<g{}>{}<animate attributeName="opacity" calcMode="discrete" values="{}" keyTimes="{}" )"
                     R"(dur="{:g}s" repeatCount="indefinite"/></g>)"
                     "\n",
                     at_first, content, values, times, seconds_);
}

std::string Loop::glide(std::string_view attribute, std::vector<Pose> poses) const {
  std::string values = poses.front().value;
  std::string times = "0";
  poses.push_back({length_, poses.back().value});
  for (const Pose& pose : poses) {
    values += ";" + pose.value;
    times += ";" + share(pose.time);
  }
  return fmt::format(R"(<{} attributeName="{}" values="{}" keyTimes="{}" dur="{:g}s" repeatCount="indefinite"/>)",
                     attribute == "transform" ? R"(animateTransform type="translate")" : "animate", attribute, values,
                     times, seconds_);
}

std::vector<Point> points_of(const Figure& figure, const Reel& reel) {
  std::vector<Point> points;
  for (auto key = figure.keys.begin(); key != figure.keys.end();) {
    const int frame = key->frame;
    const auto end = std::find_if(key, figure.keys.end(), [&](const Key& other) { return other.frame != frame; });
    const bool cut = points.empty() || reel.opens_span(frame);
    for (const auto first = key; key != end; ++key) {
      if (key->cell == nowhere || (cut && key + 1 != end)) {
        continue;
      }
      const double time =
          cut ? frame - 0.5 : frame - static_cast<double>(end - key - 1) / static_cast<double>(end - first);
      const double leaves = cut ? time : frame - 1;
      if (!points.empty() && points.back().time < leaves) {
        add_point(points, {leaves, points.back().cell});
      }
      add_point(points, {time, key->cell});
    }
  }
  return points;
}

std::vector<int> sampled_frames(const Reel& reel, int count) {
  count = std::min(count, reel.frames());
  std::vector<int> frames(count);
  for (int i = 1; i < count; ++i) {
    frames[i] = i * (reel.frames() - 1) / (count - 1);
  }
  return frames;
}

}  // namespace sidestep::render
