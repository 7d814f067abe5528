// Time in the SVG.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "show/pictures/svg_parts.hpp"
#include "show/words/events.hpp"

namespace sidestep::render {
namespace {

constexpr double frames_a_second = 4;
constexpr double most_seconds = 40;
constexpr double rest_seconds = 1.5;

double playing_seconds(int frames) { return std::min(frames / frames_a_second, most_seconds); }

}  // namespace

Animation::Animation(const Scene& scene)
    : frames_(scene.axis.frames()),
      length_(frames_ * (1 + rest_seconds / playing_seconds(frames_))),
      seconds_(playing_seconds(frames_) + rest_seconds),
      decimals_((frames_ < 150 ? 3 : 4) + (scene.has_robots ? 3 : 0)),
      lead_(scene.has_robots ? frame_lead : 0.5) {}

std::string Animation::share(double time) const {
  std::string text = fmt::format("{:.{}f}", std::clamp(time / length_, 0.0, 1.0), decimals_);
  text.erase(text.find_last_not_of('0') + 1);
  return text.size() == 2 ? text.substr(0, 1) : text;
}

std::string Animation::toggled(std::span<const int> frames, std::string_view content) const {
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
    times += ";" + share(frame - lead_);
  }
  return fmt::format(R"(<g{}>{}<animate attributeName="opacity" calcMode="discrete" values="{}" keyTimes="{}" )"
                     R"(dur="{:g}s" repeatCount="indefinite"/></g>)"
                     "\n",
                     at_first, content, values, times, seconds_);
}

std::string Animation::toggled(std::vector<int> frames, int end, std::string_view content) const {
  frames.erase(std::lower_bound(frames.begin(), frames.end(), end), frames.end());
  if (frames.size() % 2 == 1 && end < frames_) {
    frames.push_back(end);
  }
  return toggled(frames, content);
}

std::string Animation::while_present(const Figure& figure, const std::string& content) const {
  if (figure.poses.empty()) {
    const Position last = figure.positions.back();
    return toggled({figure.positions.front().frame}, last.cell == nowhere ? last.frame : frames_, content);
  }
  const double first = figure.poses.front().time;
  const double last = figure.poses.back().time;
  const std::string before = first > 0 ? "0" : "1";
  const std::string after = last < frames_ - 1 ? "0" : "1";
  return "<g>" + content + interpolated("opacity", {{first, before}, {first, "1"}, {last, "1"}, {last + 0.01, after}}) +
         "</g>\n";
}

std::string Animation::interpolated(std::string_view attribute, std::vector<Keyframe> keyframes) const {
  std::string values = keyframes.front().value;
  std::string times = "0";
  keyframes.push_back({length_, keyframes.back().value});
  for (const Keyframe& keyframe : keyframes) {
    values += ";" + keyframe.value;
    times += ";" + share(keyframe.time);
  }
  const bool transforms = attribute == "translate" || attribute == "rotate";
  return fmt::format(R"(<{} attributeName="{}" values="{}" keyTimes="{}" dur="{:g}s" repeatCount="indefinite"/>)",
                     transforms ? fmt::format(R"(animateTransform type="{}")", attribute) : "animate",
                     transforms ? "transform" : attribute, values, times, seconds_);
}

std::vector<Pose> poses_of(const Figure& figure, const Scene& scene) {
  if (scene.has_robots) {
    return figure.poses;
  }
  std::vector<Pose> poses;
  Cell cell{};
  for (auto position = figure.positions.begin(); position != figure.positions.end();) {
    const int frame = position->frame;
    const auto end =
        std::find_if(position, figure.positions.end(), [&](const Position& other) { return other.frame != frame; });
    const bool cut = poses.empty() || scene.axis.opens_span(frame);
    for (const auto first = position; position != end; ++position) {
      if (position->cell == nowhere || (cut && position + 1 != end)) {
        continue;
      }
      const double time =
          cut ? frame - 0.5 : frame - static_cast<double>(end - position - 1) / static_cast<double>(end - first);
      const double leaves = cut ? time : frame - 1;
      if (!poses.empty() && poses.back().time < leaves) {
        add_pose(poses, {leaves, cell});
      }
      if (!poses.empty() && report::is_jump(cell, position->cell)) {
        const double halfway = (poses.back().time + time) / 2;
        add_pose(poses, {halfway, cell});
        add_pose(poses, {.time = halfway, .place = position->cell, .jump = true});
      }
      cell = position->cell;
      add_pose(poses, {time, cell});
    }
  }
  return poses;
}

std::vector<int> sampled_frames(const TimeAxis& axis, int count) {
  count = std::min(count, axis.frames());
  std::vector<int> frames(count);
  for (int i = 1; i < count; ++i) {
    frames[i] = i * (axis.frames() - 1) / (count - 1);
  }
  return frames;
}

}  // namespace sidestep::render
