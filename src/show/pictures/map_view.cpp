#include "show/pictures/map_view.hpp"

#include <algorithm>

namespace sidestep::render {
namespace {

/// A step takes the time before its frame, and a link is taken at once, halfway through that time.
std::vector<Pose> poses_of_steps(const Figure& figure, const TimeAxis& axis) {
  std::vector<Pose> poses;
  Cell cell{};
  for (auto position = figure.positions.begin(); position != figure.positions.end();) {
    const int frame = position->frame;
    const auto end =
        std::find_if(position, figure.positions.end(), [&](const Position& other) { return other.frame != frame; });
    const bool cut = poses.empty() || axis.opens_span(frame);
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
      if (!poses.empty() && is_jump(cell, position->cell)) {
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

}  // namespace

Element MapView::during(std::vector<int> frames, int end, Element element) const {
  frames.erase(std::ranges::lower_bound(frames, end), frames.end());
  if (frames.size() % 2 == 1 && end < scene.axis.frames()) {
    frames.push_back(end);
  }
  const auto passed = std::ranges::upper_bound(frames, scene.opening_frame) - frames.begin();
  if (format.still ? passed % 2 == 0 : frames.empty()) {
    return {};
  }
  if (format.still || (frames.size() == 1 && frames.front() == 0)) {
    return element;
  }
  if (!element.toggles.empty()) {
    element = {.children = {std::move(element)}};
  }
  element.toggles = std::move(frames);
  return element;
}

Element MapView::unless_met(int trigger, Element element, const std::vector<int>& frames) const {
  const std::vector<int> met = frames_met(scene, trigger);
  std::vector<int> edges;
  std::ranges::merge(frames, met, std::back_inserter(edges));
  std::vector<int> shown;
  for (const int frame : edges) {
    const auto holds = [frame](const std::vector<int>& turns) {
      return (std::ranges::upper_bound(turns, frame) - turns.begin()) % 2 == 1;
    };
    if ((holds(frames) && !holds(met)) != (shown.size() % 2 == 1)) {
      shown.push_back(frame);
    }
  }
  return during(std::move(shown), scene.axis.frames(), std::move(element));
}

std::map<int, std::vector<int>> MapView::frames_by_value(const std::vector<Change>& changes) const {
  const Change* const opening = entry_at(changes, scene.opening_frame);
  std::map<int, std::vector<int>> frames_of;
  int shown = absent;
  for (const Change& change : format.still ? std::span{opening, opening == nullptr ? 0U : 1U} : std::span{changes}) {
    frames_of[shown].push_back(change.frame);
    frames_of[shown = change.value].push_back(change.frame);
  }
  frames_of.erase(absent);
  return frames_of;
}

std::vector<Pose> MapView::poses_of(const Figure& figure) const {
  if (format.still && !figure.poses.empty()) {
    const std::optional<Pose> pose = pose_at(figure.poses, std::max(scene.opening_time, figure.poses.front().time));
    return pose ? std::vector{*pose} : std::vector<Pose>{};
  }
  if (format.still && !figure.positions.empty()) {
    const Cell cell = entry_at(figure.positions, std::max(scene.opening_frame, figure.positions.front().frame))->cell;
    return std::vector<Pose>(cell == nowhere ? 0 : 1, {0, cell});
  }
  return scene.has_robots ? figure.poses : poses_of_steps(figure, scene.axis);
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
