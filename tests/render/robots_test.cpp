// Robots in pictures and in words. The plans and faults are written out here, with the places that they must give.
#include <gtest/gtest.h>

#include <cmath>

#include "reference/random_scenario.hpp"
#include "show/scene/scene.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::render {
namespace {

Scenario yard(std::vector<Agent> agents) { return {.grid = Grid{9, 4}, .agents = std::move(agents)}; }

Answer plan(const std::string& name, std::vector<Step> steps) {
  const Tick tick = steps.back().tick;
  return {.name = name, .verdict = Verdict::found, .tick = tick, .steps = std::move(steps)};
}

/// One step a tick along a row, from tick 0.
Answer drive(const std::string& name, Cell from, int to_x) {
  std::vector<Step> steps{{from, 0}};
  while (steps.back().cell.x != to_x) {
    steps.push_back({{steps.back().cell.x + (to_x > from.x ? 1 : -1), from.y}, steps.back().tick + 1});
  }
  return plan(name, steps);
}

Scene shown(const Scenario& scenario, std::vector<Answer> answers, std::optional<Fault> fault = {},
            Question question = Question::fleet) {
  return build_scene(scenario, {.question = question, .verdict = Verdict::found, .agents = std::move(answers)},
                     {.fault = std::move(fault), .searches = false},
                     {.samples = 1U << 16U, .frames = 5'000, .entries = 100'000});
}

testing::AssertionResult is_at(const Figure& figure, double time, Place place, double facing = 0) {
  const std::optional<Pose> pose = pose_at(figure.poses, time);
  if (!pose) {
    return testing::AssertionFailure() << "it is away";
  }
  const double error = std::hypot(pose->place.x - place.x, pose->place.y - place.y) +
                       std::abs(std::remainder(pose->facing - facing, 360));
  return testing::AssertionResult(error < 1e-6) << pose->place.x << ", " << pose->place.y << ", " << pose->facing;
}

TEST(Robots, SpreadASlowStepOverItsTimeAndTurnOnlyAtItsEnd) {
  Scenario scenario = yard({{.name = "ann", .goal = Cell{1, 1}, .radius = 0.4}});
  scenario.terrain = {{.cells = Rect{1, 0, 1, 2}, .cost = 4}};
  const Scene scene = shown(scenario, {plan("ann", {{{0, 0}, 0}, {{1, 0}, 1}, {{1, 1}, 5}})});
  EXPECT_TRUE(is_at(scene.figures[0], 1, {0.25, 0}));
  EXPECT_TRUE(is_at(scene.figures[0], 3, {0.75, 0}));
  EXPECT_TRUE(is_at(scene.figures[0], 6, {1, 0.5}, 90));
  EXPECT_TRUE(is_at(scene.figures[0], 8, {1, 1}, 90));
  EXPECT_EQ(scene.axis.frames(), 9);
}

TEST(Robots, TurnOnTheSpotTheShortWayRound) {
  const Scenario scenario = yard(
      {{.name = "ann", .start = {1, 1}, .goal = Cell{1, 0}, .turn_cost = 2, .heading = Heading::left, .radius = 0.4}});
  const Scene scene = shown(scenario, {plan("ann", {{{1, 1}, 0}, {{1, 0}, 3}})});
  EXPECT_TRUE(is_at(scene.figures[0], 1, {1, 1}, 225));
  EXPECT_TRUE(is_at(scene.figures[0], 2.5, {1, 0.5}, 270));
}

TEST(Robots, AreDrawnForAsLongAsTheyAreThere) {
  Scenario scenario = yard({{.name = "parks", .start_tick = 3, .goal = Cell{1, 0}},
                            {.name = "passes", .start = {0, 2}, .start_tick = 1, .goal = Cell{1, 2}},
                            {.name = "stays", .start = {5, 0}, .goal = Cell{6, 0}}});
  scenario.robot_radius = 0.5;
  scenario.agents[0].parked = true;
  scenario.agents[2].at_goal = AtGoal::stay;
  const Scene scene = shown(scenario, {plan("parks", {{{0, 0}, 3}, {{1, 0}, 4}}),
                                       plan("passes", {{{0, 2}, 1}, {{1, 2}, 2}}), drive("stays", {5, 0}, 6)});
  EXPECT_TRUE(is_at(scene.figures[0], 0, {0, 0}));
  EXPECT_FALSE(pose_at(scene.figures[1].poses, 0.9));
  EXPECT_TRUE(is_at(scene.figures[1], 2, {1, 2}));
  EXPECT_FALSE(pose_at(scene.figures[1].poses, 2.1));
  EXPECT_TRUE(is_at(scene.figures[2], 4, {6, 0}));
  EXPECT_EQ(scene.agents[2].radius_text, "0.5 cells");
  scenario.frame = Frame{.cell_size = 0.6};
  EXPECT_EQ(shown(scenario, {}).agents[2].radius_text, "0.3 m");
}

TEST(Robots, KeepTheirPlacesAcrossASkippedWait) {
  const Scenario scenario = yard({{.name = "ann", .goal = Cell{1, 0}, .speed = Speed{1, 1000}, .radius = 0.4}});
  const Scene scene = shown(scenario, {plan("ann", {{{0, 0}, 0}, {{1, 0}, 1000}})});
  ASSERT_EQ(scene.axis.spans().size(), 2U);
  for (int frame = 0; frame < scene.axis.frames(); ++frame) {
    EXPECT_TRUE(is_at(scene.figures[0], frame, {static_cast<double>(scene.axis.tick_of(frame)) / 1000, 0}));
  }
}

TEST(Robots, SeeMoversWhereTheyReallyAre) {
  Scenario scenario = yard({{.name = "ann", .goal = Cell{8, 0}, .radius = 0.4}});
  scenario.hazards = {Mover{.route = {{0, 2}, {2, 2}}, .ending = Ending::vanish, .speed = Speed{1, 2}},
                      Mover{.route = {{4, 3}, {5, 3}},
                            .ending = Ending::loop,
                            .path = {{4.25, 3.25, 1}, {5.25, 3.25, 2.5}, {4.25, 3.25, 4}}}};
  const Scene scene = shown(scenario, {drive("ann", {0, 0}, 8)});
  EXPECT_TRUE(is_at(scene.figures[1], 1, {0.5, 2}));
  EXPECT_TRUE(is_at(scene.figures[1], 5, {2, 2}));
  EXPECT_FALSE(pose_at(scene.figures[1].poses, 5.1));
  EXPECT_FALSE(pose_at(scene.figures[2].poses, 0.5));
  EXPECT_TRUE(is_at(scene.figures[2], 7.75, {4.75, 3.25}));

  auto& walker = std::get<Mover>(scenario.hazards[1]);
  walker.ending = Ending::bounce;
  walker.path.pop_back();
  const Scene bounced = shown(scenario, {drive("ann", {0, 0}, 8)});
  EXPECT_EQ(bounced.figures[2].route, (std::vector<Place>{{4.25, 3.25}, {5.25, 3.25}}));
  EXPECT_TRUE(is_at(bounced.figures[2], 6.25, {4.75, 3.25}));

  scenario.agents[0].radius = 0;
  const Scene plain = shown(scenario, {drive("ann", {0, 0}, 8)});
  EXPECT_TRUE(plain.figures[0].poses.empty() && plain.figures[2].poses.empty());
}

TEST(Robots, TouchAtAMarkedInstantAndPlace) {
  const Scenario scenario = yard({{.name = "ann", .goal = Cell{8, 0}, .radius = 0.75},
                                  {.name = "bob", .start = {8, 1}, .goal = Cell{0, 1}, .radius = 0.75}});
  const Scene scene = shown(scenario, {drive("ann", {0, 0}, 8), drive("bob", {8, 1}, 0)},
                            Fault{"ann", 4, {4, 0}, Rule::collision, "bob"});
  // They are 1.5 apart at 3.441, and overlap by a fifth of a radius at 3.547.
  EXPECT_NEAR(scene.opening_time, 3.547, 0.003);
  const Callout& contact = scene.callouts.front();
  EXPECT_NEAR(std::hypot(contact.place.x - 4, contact.place.y - 0.5), 0, 1e-6);
  ASSERT_EQ(contact.discs.size(), 2U);
  EXPECT_NEAR(contact.discs[0].centre.x, scene.opening_time, 1e-6);
  EXPECT_NEAR(contact.discs[1].centre.x, 8 - scene.opening_time, 1e-6);
}

TEST(Robots, TouchTheWallsPixelsAndNotItsCell) {
  Scenario scenario = yard({{.name = "ann", .start = {0, 1}, .goal = Cell{8, 1}, .radius = 1.25}});
  scenario.grid.set_wall({5, 2});
  // Half a cell of the map's top row has no pixels.
  scenario.pixels = {{{0, 0, 9, 4}, 2, Grid{18, 7}}};
  scenario.pixels[0].walls.set_wall({11, 4});
  const Scene scene = shown(scenario, {drive("ann", {0, 1}, 8)}, Fault{"ann", 5, {5, 1}, Rule::wall});
  ASSERT_EQ(scene.true_walls.size(), 1U);
  EXPECT_EQ(scene.true_walls[0].top, 0.5);
  EXPECT_EQ(scene.true_walls[0].rects, (Shape{{11, 4, 1, 1}}));
  EXPECT_NEAR(std::hypot(scene.callouts[0].place.x - 5, scene.callouts[0].place.y - 2), 0, 1e-6);
}

TEST(Robots, TouchDeadlyCellsButNotSight) {
  Scenario scenario = yard({{.name = "ann", .goal = Cell{8, 0}, .radius = 0.75}});
  scenario.hazards = {Timed{.name = "door", .cells = Cell{3, 1}, .during = {{0, 9}}},
                      Spread{.name = "fire", .sources = Cell{3, 3}, .speed = Speed{2, 3}},
                      Mover{.name = "guard", .route = {{3, 3}}, .sight = Sight{.range = 3}}};
  const auto callout = [&](const char* hazard) {
    return shown(scenario, {drive("ann", {0, 0}, 8)}, Fault{"ann", 3, {3, 0}, Rule::hazard, hazard}).callouts[0];
  };
  for (const char* hazard : {"door", "fire"}) {
    EXPECT_NEAR(std::hypot(callout(hazard).place.x - 2.5, callout(hazard).place.y - 0.5), 0, 1e-6) << hazard;
  }
  EXPECT_EQ(callout("guard").label, "fault");
  EXPECT_TRUE(callout("guard").discs.empty());
}

TEST(Robots, ShowEachContactThatCheckFinds) {
  int contacts = 0;
  for (int seed = 1; seed <= 1500; ++seed) {
    reference::Choices choices(seed);
    const Question question = seed % 2 == 0 ? Question::fleet : Question::solve;
    Scenario scenario = random_scenario(choices, question, reference::Shape::small);
    const auto allows_a_body = [](const Agent& agent) { return agent.moves == 4; };
    if (!std::all_of(scenario.agents.begin(), scenario.agents.end(), allows_a_body)) {
      continue;
    }
    // Plans for points, driven by discs.
    const Result result = Planner{}.ask(scenario, question, {.max_ticks = 200});
    scenario.robot_radius = 0.15 * (seed % 5);
    const std::optional<Fault> fault = result.verdict == Verdict::found ? check(scenario, result) : std::nullopt;
    if (fault && fault->message.find("comes within") != std::string::npos) {
      EXPECT_TRUE(has_contact(shown(scenario, result.agents, fault, question))) << seed << ": " << fault->message;
      ++contacts;
    }
  }
  EXPECT_GT(contacts, 50);
}

TEST(Robots, ThatDoNotFitGiveTheirReasonToEveryQuestion) {
  using enum Question;
  Scenario scenario = yard({{.name = "ann", .start = {0, 3}, .goal = Cell{8, 3}, .radius = 0.4},
                            {.name = "bob", .goal = Cell{8, 0}, .radius = 0.4}});
  scenario.grid.set_wall({0, 0});
  const std::string reason = "bob does not fit at its start.";
  for (const Question question : {solve, latest, survive, margin, why, meet, fleet}) {
    Result result{.question = question, .verdict = Verdict::impossible};
    if (question == meet || question == fleet) {
      result.agents.push_back({.name = "ann", .verdict = Verdict::impossible});
    }
    result.agents.push_back({.name = "bob", .verdict = Verdict::impossible, .reason = reason});
    result.why = question == why ? std::optional{Explanation{}} : std::nullopt;
    const Scene scene =
        build_scene(scenario, result, {}, {.samples = 1000, .frames = 100, .entries = 1000, .flips = 1000});
    EXPECT_EQ(scene.caption.detail, reason);
    EXPECT_EQ(scene.caption.headline.find("caught"), std::string::npos);
  }
}

}  // namespace
}  // namespace sidestep::render
