// Items, levers, energy, sizes and dead ends in a scene.
#include <gtest/gtest.h>

#include "show/scene/marks.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::render {
namespace {

constexpr Capacity room_for_dungeons{.samples = 1U << 20U, .frames = 10'000, .entries = 1'000'000};

/// The result of one agent that takes a step a tick along row 0, through these columns.
Result walk_through(const std::vector<int>& columns, Question question = Question::solve) {
  Answer answer{.name = "hero", .verdict = Verdict::found, .tick = std::ssize(columns) - 1};
  for (const int x : columns) {
    answer.steps.push_back({{x, 0}, std::ssize(answer.steps)});
  }
  return {.question = question, .verdict = Verdict::found, .tick = answer.tick, .agents = {answer}};
}

Scenario corridor(int length, int height = 1) {
  return {.grid = Grid(length, height), .agents = {{.name = "hero", .start = {0, 0}, .goal = Cell{length - 1, 0}}}};
}

/// For each frame, `#` where the trigger of the named figure is met.
std::string met_frames(const Scene& scene, const std::string& name) {
  const int trigger = std::ranges::find(scene.figures, name, &Figure::name)->trigger;
  std::string frames;
  for (int frame = 0; frame < scene.axis.frames(); ++frame) {
    frames += is_met(scene, trigger, frame) ? '#' : '.';
  }
  return frames;
}

/// For each frame, the digit of the amount that the first agent holds.
std::string held_frames(const Scene& scene, const std::string& name) {
  const std::vector<Held>& all = scene.agents.front().held;
  const auto held = std::ranges::find(all, name, &Held::name);
  std::string frames;
  for (int frame = 0; frame < scene.axis.frames() && held != all.end(); ++frame) {
    const Change* const change = entry_at(held->amounts, frame);
    frames += change == nullptr || change->value == absent ? '.' : static_cast<char>('0' + change->value);
  }
  return frames;
}

TEST(DungeonScene, ItemsAreTakenAndSpent) {
  Scenario scenario = corridor(7);
  scenario.items = {{"key", Rect{1, 0, 2, 1}}};
  scenario.gates = {{.name = "toll", .cells = Cell{3, 0}, .needs = {{"key", 2}}},
                    {.name = "door", .cells = Cell{4, 0}, .spends = "key"}};
  const Scene scene = build_scene(scenario, walk_through({0, 1, 2, 3, 4, 5, 6}), {}, room_for_dungeons);
  EXPECT_EQ(held_frames(scene, "key"), ".122111");
  EXPECT_EQ(met_frames(scene, "key"), ".######");
  EXPECT_EQ(met_frames(scene, "toll"), "...##..");
  EXPECT_EQ(met_frames(scene, "door"), "....###");
}

TEST(DungeonScene, ALeverSwitchesHazardsBothWays) {
  Scenario scenario = corridor(4, 2);
  scenario.levers = {{"pump", Cell{1, 0}}};
  scenario.hazards = {Timed{.name = "jet", .cells = Cell{0, 1}, .during = {{0, forever}}, .while_ = "pump"},
                      Spread{.name = "water", .sources = Cell{3, 1}, .speed = {1, 99}, .unless = "pump"}};
  const Result result = walk_through({0, 1, 2, 1, 2, 3});
  const Scene scene = build_scene(scenario, result, {}, room_for_dungeons);
  EXPECT_EQ(met_frames(scene, "pump"), ".##...");
  EXPECT_EQ(held_frames(scene, "pump is on"), ".11...");
  EXPECT_EQ(met_frames(scene, "jet"), "##..##");
  EXPECT_EQ(met_frames(scene, "water"), "..##..");
  EXPECT_EQ(scene.onsets.at(0).trigger, std::ranges::find(scene.figures, "water", &Figure::name)->trigger);
  scenario.levers[0].once = true;
  EXPECT_EQ(met_frames(build_scene(scenario, result, {}, room_for_dungeons), "pump"), ".#####");
}

TEST(DungeonScene, EnergyIsDrainedAndRefilled) {
  Scenario scenario = corridor(5);
  scenario.agents[0].drain = 1;
  scenario.terrain = {{.cells = Cell{2, 0}, .drain = 3}, {.cells = Cell{3, 0}, .drain = 0, .refill = 9}};
  scenario.agents[0].energy = 6;
  const Scene scene = build_scene(scenario, walk_through({0, 1, 2, 3, 4}), {}, room_for_dungeons);
  EXPECT_EQ(held_frames(scene, "energy"), "65165");
  EXPECT_EQ(scene.terrain.effect_words, (std::vector<std::string>{"drains 3", "refills to 9"}));
}

TEST(DungeonScene, ALargeAgentTakesWhatItCovers) {
  Scenario scenario = corridor(5, 2);
  scenario.agents[0].size = {2, 2};
  scenario.items = {{"coin", Rect{2, 0, 1, 2}}};
  scenario.gates = {{.name = "door", .cells = Cell{4, 1}, .key = Cell{2, 1}}};
  const Scene scene = build_scene(scenario, walk_through({0, 1, 2, 3}), {}, room_for_dungeons);
  EXPECT_EQ(held_frames(scene, "coin"), ".222");
  EXPECT_EQ(met_frames(scene, "door"), "..##");
}

TEST(DungeonScene, MoversThreatenWhatTheDangerMapSays) {
  Scenario scenario = corridor(12, 7);
  scenario.grid.set_wall({8, 2});
  scenario.terrain = {{.cells = Cell{8, 2}, .sight = Visibility::clear},
                      {.cells = Cell{9, 3}, .sight = Visibility::cover}};
  scenario.hazards = {Mover{.route = {{0, 6}, {3, 6}}, .ending = Ending::wrap, .radius = 1, .size = {2, 3}},
                      Mover{.route = {{8, 0}}, .sight = Sight{4, 30, {}, Sweep{0, 180, 40, 3}}}};
  const Scene scene = build_scene(scenario, {}, {}, room_for_dungeons);
  TickMap shown{12, 7, std::vector<Tick>(84, TickMap::none)};
  for (int frame = scene.axis.frames(); frame-- > 0;) {
    for (const Figure& figure : std::span{scene.figures}.subspan(1)) {
      for (const Rect rect : scene.shapes[entry_at(figure.areas, frame)->value]) {
        std::fill_n(shown.ticks.begin() + scene.raster.index_of({rect.x, rect.y}), rect.width,
                    scene.axis.tick_of(frame));
      }
    }
  }
  EXPECT_EQ(shown.ticks, Planner{}.ask(scenario, Question::danger).cells.value().ticks);
}

TEST(DungeonScene, EachKindOfGroundHasItsOwnMark) {
  const auto legend_of = [](report::Effects effects) {
    return ground_marks().at(ground_mark_of({.effects = effects})).figure.legend;
  };
  EXPECT_EQ(legend_of({.slide = Slide::right}), "belt");
  EXPECT_EQ(legend_of({.drain = 1, .slide = Slide::ahead}), "ice");
  EXPECT_EQ(legend_of({.refill = 1}), "refills energy");
  EXPECT_EQ(legend_of({.drain = 1}), "drains energy");
  EXPECT_EQ(legend_of({.is_bush = true}), "bush, never seen");
  EXPECT_EQ(legend_of({.is_window = true}), "window, hides nothing");
}

TEST(DungeonScene, BeingStuckIsBadNewsAndIsMarked) {
  Result result = walk_through({0, 1, 2, 3}, Question::stuck);
  result.agents[0].no_return = 1;
  const Scene scene = build_scene(corridor(6), result, {}, room_for_dungeons);
  EXPECT_EQ(scene.caption.verdict, "stuck");
  EXPECT_EQ(scene.opening_frame, 3);
  ASSERT_EQ(scene.callouts.size(), 2U);
  EXPECT_EQ(std::tuple(scene.callouts[0].label, scene.callouts[0].place.x, scene.callouts[0].frame),
            std::tuple("no way back", 1, 1));
  EXPECT_EQ(std::tuple(scene.callouts[1].label, scene.callouts[1].place.x, scene.callouts[1].fault),
            std::tuple("stuck", 3, true));
  result = {.question = Question::stuck,
            .verdict = Verdict::impossible,
            .agents = {{.name = "hero", .verdict = Verdict::impossible}}};
  EXPECT_EQ(build_scene(corridor(6), result, {}, room_for_dungeons).caption.verdict, "never stuck");
}

}  // namespace
}  // namespace sidestep::render
