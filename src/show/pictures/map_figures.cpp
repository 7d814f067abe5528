// A drawing's figures and callouts.
#include <algorithm>
#include <cmath>

#include "show/pictures/labels.hpp"
#include "show/pictures/map_view.hpp"
#include "show/words/words.hpp"

namespace sidestep::render {
namespace {

using Property = Animation::Property;

Place centre_of(Place place) { return {place.x + 0.5, place.y + 0.5}; }
Place centre_of(Rect rect) { return {rect.x + rect.width / 2.0, rect.y + rect.height / 2.0}; }

Lines route_lines(std::span<const Place> route) {
  Lines lines;
  bool lifted = true;
  for (const Place place : route) {
    if (place != nowhere) {
      (lifted ? lines.emplace_back() : lines.back()).push_back(centre_of(place));
    }
    lifted = place == nowhere;
  }
  return lines;
}

Element placed(Place at, Element element) {
  element.at = at;
  return element;
}

class FigureLayers {
 public:
  explicit FigureLayers(const MapView& view) : view_(view) {}

  void add_to(Element& map) && {
    for (const Figure& figure : scene_.figures) {
      if (const std::optional<Place> place = resting_place(figure)) {
        labels_.keep_off(*place, radius_of(figure));
      }
    }
    for (std::size_t agent = 0; agent < scene_.agents.size() && still_; ++agent) {
      keep_off_held(scene_.figures[agent], scene_.agents[agent]);
    }
    for (const Callout& callout : scene_.callouts) {
      add_callout(callout);
    }
    for (std::size_t i = scene_.figures.size(); i-- > 0;) {
      const Figure& figure = scene_.figures[i];
      const AgentFacts* const facts = i < scene_.agents.size() && figure.detailed() ? &scene_.agents[i] : nullptr;
      const std::vector<Pose> poses = view_.poses_of(figure);
      add_areas(figure);
      if (facts != nullptr) {
        add_destinations(figure, *facts);
      } else if (figure.kind == Kind::badge) {
        add_badge(figure);
      } else if (figure.kind != Kind::agent && !figure.cells.empty()) {
        add_outline(figure);
      }
      add_route(figure, poses);
      // Where a dispatch's robots start would only hide where they wait.
      if (!poses.empty() && (!scene_.jobs || !over_heat_ || figure.kind != Kind::agent)) {
        add_body(figure, facts, poses);
      }
    }
    // The badges that come last in the scene are on top, as in the other outputs.
    std::ranges::reverse(badges_.children);
    for (Element* const layer : {&areas_, &lines_, &icons_, &badges_, &bodies_, &callouts_, &names_}) {
      map.add(std::move(*layer));
    }
  }

 private:
  [[nodiscard]] Element ring(Ink ink, double radius, double dash = 0) const {
    return {
        .geometry = Circle{radius}, .stroke = ink, .width = 2 * point_, .dash = dash * point_, .gap = dash * point_};
  }

  [[nodiscard]] Element outline(const Shape& shape, Ink ink, double dash, Paint fill = {}, double opacity = 1) const {
    return {.geometry = shape,
            .fill = fill,
            .opacity = opacity,
            .stroke = ink,
            .width = 1.6 * point_,
            .dash = dash * point_,
            .gap = dash * point_};
  }

  /// Text of a fixed size on screen.
  [[nodiscard]] Element label(std::string text, Place centre, double size = 1) const {
    return {.geometry = Text{std::move(text), Text::Style::label, 0.5},
            .at = {centre.x, centre.y + 4 * size * point_},
            .scale = size * point_};
  }

  /// An icon on each rectangle, with the tag at its corner. Later names keep off them.
  [[nodiscard]] Element icons(const Shape& shape, std::string_view icon, Ink ink, const std::string& tag = {}) {
    Element all;
    for (const Rect& rect : icon_rects(shape)) {
      const Place at = centre_of(rect);
      const double shift = icon.empty() ? 0 : 0.43;
      labels_.keep_off(at, size_ / 2);
      all.add(icon.empty() ? Element{} : icon_element(icon, at, 0.9 * size_, ink));
      all.add(tag.empty() || size_ > 1 ? Element{} : label(tag, {at.x + shift, at.y + shift}, icon.empty() ? 1 : 0.9));
    }
    return all;
  }

  [[nodiscard]] double radius_of(const Figure& figure) const {
    return std::max(0.52 * size_, figure.radius.value_or(0));
  }

  /// Where a body is when its label's side is chosen. In a loop, only a blamed one's is: for where it ends.
  [[nodiscard]] std::optional<Place> resting_place(const Figure& figure) const {
    const std::vector<Pose> poses = still_ || figure.blamed ? view_.poses_of(figure) : std::vector<Pose>{};
    return poses.empty() ? std::nullopt : std::optional{centre_of(poses.back().place)};
  }

  [[nodiscard]] Place label_offset(std::optional<Place> centre, double radius, std::string_view text) {
    return centre ? labels_.take(*centre, radius, point_ * view_.format.measure(text, Text::Style::label).second)
                  : labels_.above(radius);
  }

  /// About the origin, which will be at `centre`. It changes when the figure's trigger is met.
  void add_name(const Figure& figure, std::optional<Place> centre, Element& parent) {
    const int trigger = figure.word_when_met.empty() ? absent : figure.trigger;
    const std::string other = figure.name + " (" + std::string{figure.word_when_met} + ')';
    const Place at =
        label_offset(centre, radius_of(figure), is_met(scene_, trigger, scene_.opening_frame) ? other : figure.name);
    parent.add(view_.unless_met(trigger, label(figure.name, at)));
    parent.add(view_.when_met(trigger, label(other, at)));
  }

  void add_fixed_name(const Figure& figure, Place centre) {
    Element name{.at = centre};
    add_name(figure, centre, name);
    names_.add(std::move(name));
  }

  void add_callout(const Callout& callout) {
    const Ink ink = callout.fault ? Ink::fault : Ink::text;
    for (const Disc& disc : callout.discs) {
      callouts_.add(placed(centre_of(disc.centre), ring(ink, disc.radius)));
    }
    const Place at = centre_of(callout.place);
    const double radius = !callout.discs.empty() ? 3 * point_ : (callout.fault ? 0.72 : 0.55) * size_;
    callouts_.add(placed(at, ring(ink, radius)));
    labels_.keep_off(at, radius);
    if (!still_) {  // The name of a figure that comes here will be above it.
      labels_.keep_off({at.x, at.y + labels_.above(radius).y}, radius);
    }
    if (callout.fault || scene_.agents.empty() || !scene_.figures.front().in_crowd) {
      const Place offset = label_offset(at, callout.discs.empty() ? radius : 18 * point_, callout.label);
      names_.add(label(callout.label, {at.x + offset.x, at.y + offset.y}));
    }
  }

  /// A shut gate hides the routes through it. On a still heat map, any other tint would pass for a value.
  void add_areas(const Figure& figure) {
    const bool sees = figure.kind == Kind::mover;
    const bool is_gate = figure.kind == Kind::gate;
    if (still_ && over_heat_ && !is_gate) {
      return;
    }
    Element areas{.fill = sees ? Ink::sight : figure.ink, .opacity = sees ? 0.45 : 0.88, .crisp = true};
    Element signs;
    for (const auto& [shape, frames] : view_.frames_by_value(figure.areas)) {
      areas.add(view_.unless_met(figure.trigger, {.geometry = scene_.shapes[shape]}, frames));
      signs.add(is_gate
                    ? view_.unless_met(figure.trigger, icons(figure.cells, figure.icon, Ink::floor, figure.tag), frames)
                    : Element{});
    }
    (is_gate ? icons_ : areas_).add(std::move(areas));
    icons_.add(std::move(signs));
  }

  void add_badge(const Figure& figure) {
    const auto badge = [&](std::string_view icon, Ink ground, Ink ink) {
      Element all;
      // Danger on its cell must show through, or the cell would look safe.
      all.add(outline(figure.cells, figure.ink, 0, ground, ground == Ink::floor && !over_heat_ ? 0.45 : 0.9));
      all.add(icons(figure.cells, icon, ink, figure.tag));
      return all;
    };
    if (figure.icon_when_met.empty()) {
      lines_.add(view_.when_met(figure.trigger, outline(figure.cells, figure.ink, 3)));
    } else {
      badges_.add(view_.when_met(figure.trigger, badge(figure.icon_when_met, figure.ink, Ink::floor)));
    }
    badges_.add(view_.unless_met(figure.trigger, badge(figure.icon, Ink::floor, figure.ink)));
    if (figure.labelled && figure.detailed() && !figure.cells.empty()) {
      add_fixed_name(figure, centre_of(figure.cells.front()));
    }
  }

  void add_outline(const Figure& figure) {
    Element edge = outline(figure.cells, figure.blamed ? Ink::fault : figure.ink,
                           figure.kind == Kind::spread || figure.blamed ? 0 : 3);
    edge.width *= figure.blamed ? 1.75 : 1;
    (figure.blamed ? icons_ : lines_).add(std::move(edge));
    if (const Rect first = figure.cells.front(); figure.detailed()) {
      add_fixed_name(figure, centre_of(Rect{first.x, first.y, first.width, 1}));
    }
  }

  void add_destinations(const Figure& figure, const AgentFacts& facts) {
    const Paint tint = over_heat_ ? Paint{} : Paint{figure.ink};
    lines_.add(figure.cells.empty() ? Element{} : outline(figure.cells, figure.ink, 0, tint, 0.3));
    for (std::size_t stop = 0; stop < facts.stops.size(); ++stop) {
      lines_.add(outline(facts.stops[stop], figure.ink, 3, tint, 0.15));
      icons_.add(icons(facts.stops[stop], "", figure.ink, std::to_string(stop + 1)));
    }
    std::vector<int> collected(facts.collect.size(), scene_.axis.frames());
    for (const Change change : facts.collected) {
      collected[change.value] = change.frame;
    }
    for (std::size_t stop = 0; stop < facts.collect.size(); ++stop) {
      icons_.add(outline(facts.collect[stop], figure.ink, 3, Ink::floor, 0.85));
      icons_.add(view_.until(collected[stop], icons(facts.collect[stop], collect_icon, figure.ink)));
      icons_.add(view_.from(collected[stop], icons(facts.collect[stop], collected_icon, figure.ink)));
    }
  }

  /// A still has an agent's whole trail, and a crowd's routes as hairlines.
  void add_route(const Figure& figure, std::span<const Pose> poses) {
    if (figure.kind == Kind::badge || figure.route.size() < 2 || !(still_ || figure.detailed())) {
      return;
    }
    const bool is_agent = figure.kind == Kind::agent;
    const bool dotted = figure.detailed() && !(still_ && is_agent);
    const double width = dotted ? 2 * point_ : figure.detailed() ? trail_width_ : 0.3 * point_;
    lines_.add(
        {.geometry = route_lines(figure.route), .stroke = figure.ink, .width = width, .gap = dotted ? 5 * point_ : 0});
    for (auto first = poses.begin(); is_agent && !still_ && !scene_.axis.abridged() && first != poses.end();) {
      const auto end = std::find_if(first + 1, poses.end(), [](const Pose& pose) { return pose.jump; });
      add_trail({first, end}, figure.ink);
      first = end;
    }
  }

  /// A line along a way without jumps, which grows with the way gone.
  void add_trail(std::span<const Pose> poses, Ink ink) {
    Animation growth{Property::length};
    std::vector<Place> way{poses.front().place};
    double gone = 0;
    for (const Pose& pose : poses) {
      gone += std::hypot(pose.place.x - way.back().x, pose.place.y - way.back().y);
      way.resize(way.size() + (pose.place == way.back() ? 0 : 1), pose.place);
      growth.keyframes.push_back({pose.time, gone});
    }
    lines_.add(
        view_.from(static_cast<int>(std::ceil(poses.front().time)),
                   {.geometry = route_lines(way), .stroke = ink, .width = trail_width_, .animations = {growth}}));
  }

  /// `reach`, which moves with the figure, cut down to the floor that the figure is on.
  [[nodiscard]] Element within_its_floor(const Figure& figure, Element reach) const {
    if (scene_.floors.empty()) {
      return reach;
    }
    std::vector<Change> floors;
    for (const auto& [frame, cell] : figure.positions) {
      const Floor* floor = report::floor_at(scene_.floors, cell);
      const int index = floor == nullptr ? absent : static_cast<int>(floor - scene_.floors.data());
      if (!floors.empty() && floors.back().frame == frame) {
        floors.pop_back();
      }
      if (floors.empty() || floors.back().value != index) {
        floors.push_back({frame, index});
      }
    }
    Element all;
    for (const auto& [index, frames] : view_.frames_by_value(floors)) {
      all.add(view_.during(frames, scene_.axis.frames(), {.clip = scene_.floors[index].area, .children = {reach}}));
    }
    return all;
  }

  void keep_off_held(const Figure& figure, const AgentFacts& facts) {
    const auto is_held = [&](const Held& held) { return !view_.frames_by_value(held.amounts).empty(); };
    if (const std::optional<Place> place = resting_place(figure); place && std::ranges::any_of(facts.held, is_held)) {
      labels_.keep_off({place->x + 0.9 * size_, place->y + 0.2 * size_}, 0.45 * size_);
    }
  }

  /// The amounts of a loop, thinned to as many as its clock tells.
  [[nodiscard]] std::vector<Change> shown_amounts(const Held& held) const {
    constexpr int most = 100;
    if (still_ || held.amounts.size() <= most) {
      return held.amounts;
    }
    return mapped(sampled_frames(scene_.axis, most), [&](int frame) {
      const Change* const last = entry_at(held.amounts, frame);
      return Change{frame, last == nullptr ? absent : last->value};
    });
  }

  /// The first few things that it holds, since more would hide the map.
  void add_held(const AgentFacts& facts, Element& body) const {
    double y = 0;
    for (const Held& held : std::span{facts.held}.first(std::min<std::size_t>(facts.held.size(), 6))) {
      const auto frames_of = view_.frames_by_value(shown_amounts(held));
      for (const auto& [amount, frames] : frames_of) {
        Element sign = icon_element(held.icon, {0.65 * size_, y}, 0.55 * size_, held.ink);
        if (const std::string text = std::to_string(amount); held.counted) {
          sign = {.children = {std::move(sign),
                               label(text, {0.9 * size_ + 3.2 * point_ * static_cast<double>(text.size()), y}, 0.9)}};
        }
        body.add(view_.during(frames, scene_.axis.frames(), std::move(sign)));
      }
      y += frames_of.empty() ? 0 : held.counted ? std::max(0.4 * size_, 10 * point_) : 0.35 * size_;
    }
  }

  /// All that a large figure covers, as far as that is on the map.
  void add_cover(const Figure& figure, std::span<const Pose> poses) {
    const Shape covered{{0, 0, figure.size.width, figure.size.height}};
    Element cover{.children = {view_.unless_met(
                      figure.trigger, placed({-0.5, -0.5}, outline(covered, figure.ink, 0, figure.ink, 0.3)))}};
    cover = while_present(figure, within_its_floor(figure, moving(std::move(cover), poses)));
    icons_.add({.clip = Rect{0, 0, scene_.width, scene_.height}, .children = {std::move(cover)}});
  }

  /// The sign of a mover, or of an agent that is no robot.
  void add_marker(const Figure& figure, Element& body) const {
    const double size = figure.radius ? 14 * point_ : figure.detailed() ? size_ : std::max(1.0, 5 * point_);
    const Circle shape = figure.kind == Kind::agent ? Circle{0.36 * size} : Circle{0.46 * size, true};
    body.add(figure.radius > 0 ? view_.unless_met(figure.trigger, ring(figure.ink, *figure.radius)) : Element{});
    body.add(view_.unless_met(figure.trigger,
                              {.geometry = shape, .fill = figure.ink, .stroke = Ink::floor, .width = 0.07 * size}));
    body.add(view_.when_met(figure.trigger, {.geometry = shape, .stroke = Ink::muted, .width = 0.07 * size}));
    if (figure.kind == Kind::agent && (still_ || figure.detailed())) {
      for (const auto& [way, frames] : view_.frames_by_value(scene_.agents[&figure - scene_.figures.data()].headings)) {
        body.add(view_.during(frames, scene_.axis.frames(),
                              icon_element(arrow_icon(1U << way), {}, 0.8 * size, Ink::floor)));
      }
    }
  }

  void add_robot(const Figure& figure, double radius, std::span<const Pose> poses, Element& body) const {
    Element arrow{.angle = poses.front().facing,
                  .children = {icon_element(arrow_icon(1), {}, 2.6 * radius, Ink::floor)}};
    if (poses.size() > 1) {
      const auto keyframe = [](Pose pose) { return Animation::Keyframe{pose.time, pose.facing}; };
      arrow.animations = {{Property::angle, mapped(poses, keyframe)}};
    }
    body.add({.geometry = Circle{radius}, .fill = figure.ink});
    body.add(std::move(arrow));
  }

  /// Takes an element that is about the origin along the poses.
  [[nodiscard]] static Element moving(Element element, std::span<const Pose> poses) {
    if (poses.size() > 1) {
      Animation& motion = element.animations.emplace_back();
      for (const Pose& pose : poses) {
        motion.keyframes.push_back({pose.time, centre_of(pose.place).x, centre_of(pose.place).y});
      }
    }
    return placed(centre_of(poses.front().place), std::move(element));
  }

  [[nodiscard]] Element while_present(const Figure& figure, Element element) const {
    if (still_) {
      return element;
    }
    const int frames = scene_.axis.frames();
    if (figure.poses.empty()) {
      const Position last = figure.positions.back();
      return view_.during({figure.positions.front().frame}, last.cell == nowhere ? last.frame : frames,
                          std::move(element));
    }
    const double first = figure.poses.front().time;
    const double last = figure.poses.back().time;
    const Animation presence{
        Property::opacity,
        {{first, first > 0 ? 0.0 : 1.0}, {first, 1}, {last, 1}, {last + 0.01, last < frames - 1 ? 0.0 : 1.0}}};
    return {.children = {std::move(element)}, .animations = {presence}};
  }

  /// `facts` are those of an agent that is shown in detail.
  void add_body(const Figure& figure, const AgentFacts* facts, std::span<const Pose> poses) {
    // A robot has its true size, unless that is too small to see.
    const double radius = std::max(figure.radius.value_or(0), 4 * point_ / view_.format.pixels_per_point);
    Element body;
    if (figure.kind == Kind::agent && figure.radius) {
      add_robot(figure, radius, poses, body);
    } else {
      add_marker(figure, body);
    }
    if (facts != nullptr) {
      add_held(*facts, body);
    }
    if (figure.size != Size{}) {
      add_cover(figure, poses);
    }
    if (facts != nullptr && facts->clearance > 0) {
      bodies_.add(
          while_present(figure, within_its_floor(figure, moving(ring(figure.ink, facts->clearance, 3), poses))));
    }
    if (figure.blamed && !has_contact(scene_)) {
      body.add(ring(Ink::fault, figure.radius ? radius + 4 * point_ : 0.54 * size_));
    }
    if (figure.detailed() && still_) {
      add_fixed_name(figure, centre_of(poses.front().place));
    } else if (figure.detailed()) {
      add_name(figure, resting_place(figure), body);
    }
    // Much of a crowd's size would be in groups of one.
    bodies_.add(
        while_present(figure, moving(std::move(body.children.size() == 1 ? body.children.front() : body), poses)));
  }

  const MapView& view_;
  const Scene& scene_ = view_.scene;
  bool still_ = view_.format.still;
  bool over_heat_ = asked_map(scene_) != nullptr;
  double point_ = 1 / view_.format.points_per_cell;
  /// How wide a figure is drawn: more than a cell where cells are tiny.
  double size_ = std::max(1.0, 9.99 * point_);
  double trail_width_ = std::max(0.16, 2 * point_ / view_.format.pixels_per_point);
  Labels labels_{11 * point_, (2 - view_.side_room) * point_, scene_.width + (view_.side_room - 2) * point_};
  /// From the lowest layer up.
  Element areas_;
  Element lines_;
  Element icons_;
  Element badges_;
  Element bodies_;
  Element callouts_;
  Element names_;
};

}  // namespace

void add_figures(const MapView& view, Element& map) { FigureLayers{view}.add_to(map); }

}  // namespace sidestep::render
