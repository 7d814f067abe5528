// A scene is compared with the brute force, and with the result that it shows.
#include "show/scene/scene.hpp"

#include <gtest/gtest.h>

#include "reference/random_play.hpp"
#include "reference/random_scenario.hpp"
#include "reference/reference.hpp"
#include "reference/states.hpp"
#include "show/words/keys.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::render {
namespace {

constexpr Capacity ample{.samples = 1U << 20U, .frames = 100'000, .entries = 1'000'000, .flips = 1'000'000};

Scene scene_of(const Scenario& scenario, Question question, Capacity capacity = ample) {
  return build_scene(scenario, Planner{}.ask(scenario, question), {}, capacity);
}

bool noted(const Scene& scene, std::string_view words) {
  return std::any_of(scene.notes.begin(), scene.notes.end(),
                     [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

std::vector<char> onsets_in(const Scene& scene, int frame) {
  std::vector<char> deadly(scene.raster.size());
  for (const OnsetLayer& layer : scene.onsets) {
    for (std::size_t i = 0; i < deadly.size() && !is_met(scene, layer.trigger, frame); ++i) {
      deadly[i] |= static_cast<char>(layer.holds(i, scene.axis.tick_of(frame)));
    }
  }
  return deadly;
}

/// The cells that the page would call dangerous.
std::vector<char> dangers_in(const Scene& scene, int frame) {
  std::vector<char> deadly = onsets_in(scene, frame);
  for (const Figure& figure : scene.figures) {
    if (is_met(scene, figure.trigger, frame)) {
      continue;
    }
    const Position* const last = figure.kind == Kind::mover ? entry_at(figure.positions, frame) : nullptr;
    for (const Position& position : figure.positions) {
      if (last != nullptr && (&position == last || position.frame == frame) && position.cell != nowhere) {
        deadly[scene.raster.index_of(position.cell)] = 1;
      }
    }
    const Change* const area = entry_at(figure.areas, frame);
    for (const Rect& rect : area == nullptr || area->value == absent ? Shape{} : scene.shapes[area->value]) {
      for (int y = rect.y; y < rect.y + rect.height; ++y) {
        std::fill_n(deadly.begin() + scene.raster.index_of({rect.x, y}), rect.width, 1);
      }
    }
  }
  return deadly;
}

std::vector<char> wave_in(const Scene& scene, int frame) {
  const WaveLog& wave = *scene.layers.front().wave;
  std::vector<char> inside(scene.raster.size());
  for (int change = 0; change < wave.changes_by(scene.axis.tick_of(frame)); ++change) {
    for (const int sample : wave.flips(change)) {
      inside[sample] ^= 1;
    }
  }
  return inside;
}

Scenario scenario_of_seed(int seed) {
  reference::Choices choices(seed);
  return random_scenario(choices, Question::solve, seed % 10 == 0 ? reference::Shape::slow : reference::Shape::small);
}

TEST(Scene, ShowsTheDangersThatTheBruteForceFinds) {
  for (int seed = 1; seed <= 200; ++seed) {
    const Scenario scenario = scenario_of_seed(seed);
    reference::Dangers dangers{scenario};
    const Scene scene = seed % 3 == 0 ? build_scene(scenario, {}, {}, ample) : scene_of(scenario, Question::solve);
    for (int frame = 0; frame < scene.axis.frames(); frame += 1 + scene.axis.frames() / 60) {
      const std::vector<char> shown = dangers_in(scene, frame);
      for (const Cell cell : dangers.ground().floor()) {
        ASSERT_EQ(shown[dangers.ground().index_of(cell)] != 0, dangers.deadly(cell, scene.axis.tick_of(frame)))
            << "seed " << seed << ", frame " << frame << ", cell " << cell.x << ", " << cell.y;
      }
    }
  }
}

TEST(Scene, ShowsGatesAndSwitchedHazardsAsTheAgentMeetsThem) {
  int frames_with_keys = 0;
  for (int seed = 1; seed <= 400; ++seed) {
    reference::Choices choices(seed);
    Scenario scenario = random_scenario(choices, Question::solve, reference::Shape::small, reference::Mix::worlds);
    scenario.agents.resize(1);
    reference::Dangers dangers{scenario};
    const std::vector<report::Key> keys = report::keys_of(scenario);
    const Scene scene = scene_of(scenario, Question::solve);
    const bool arrives = scene.caption.verdict == "found";
    for (int frame = 0; frame < scene.axis.frames(); frame += 1 + scene.axis.frames() / 60) {
      reference::Keys held = 0;
      for (const Held& shown_key : scene.agents.front().held) {
        const auto key = std::ranges::find(keys, shown_key.name, &report::Key::name);
        // A key is held from the tick in which it is taken, and works from the next.
        held |= entry_at(shown_key.amounts, frame - 1) != nullptr ? dangers.ground().bit_of(key->cells) : 0;
      }
      frames_with_keys += held == 0 ? 0 : 1;
      const std::vector<char> shown = dangers_in(scene, frame);
      const reference::Table& table = dangers.table(held, scene.axis.tick_of(frame));
      for (const Cell cell : dangers.ground().floor()) {
        const auto index = dangers.ground().index_of(cell);
        ASSERT_EQ(shown[index] != 0, (table[index] & reference::deadly_bit) != 0)
            << "seed " << seed << ", frame " << frame;
      }
      // Had a key been missed, the agent would be seen in a shut gate or a live hazard.
      const Position* const here = entry_at(scene.figures.front().positions, frame);
      if (arrives && here != nullptr && frame + 1 < scene.agents.front().done) {
        ASSERT_EQ(shown[scene.raster.index_of(here->cell)], 0) << "seed " << seed << ", frame " << frame;
      }
    }
  }
  EXPECT_GT(frames_with_keys, 200);
}

TEST(Scene, ShowsAGameUnderWayAsTheAgentFirstMeetsIt) {
  for (int seed = 1; seed <= 300; ++seed) {
    reference::Choices choices(seed);
    const reference::Mix mix = choices.pick({reference::Mix::worlds, reference::Mix::state});
    Scenario scenario = random_scenario(choices, Question::solve, reference::Shape::small, mix);
    scenario.agents.resize(1);
    play_on(scenario, Question::solve, choices);
    // A lock is drawn shut even for an agent that could open it, and a debt keeps the holdings as they are.
    std::erase_if(scenario.gates, [](const Gate& gate) { return !gate.spends.empty(); });
    AgentState& state = scenario.agents[0].state;
    state = {state.rested_on, {}, state.on, state.items, Cost{1'000'000}};
    reference::Dangers dangers{scenario};
    const reference::Keys held = first_state(dangers.ground(), scenario.agents[0]).keys;
    const Scene scene = build_scene(scenario, {}, {.searches = false}, ample);
    ASSERT_EQ(scene.axis.tick_of(0), scenario.since);
    for (int frame = 0; frame < scene.axis.frames(); frame += 1 + scene.axis.frames() / 60) {
      const std::vector<char> shown = dangers_in(scene, frame);
      const reference::Table& table = dangers.table(held, scene.axis.tick_of(frame));
      for (const Cell cell : dangers.ground().floor()) {
        const auto index = dangers.ground().index_of(cell);
        ASSERT_EQ(shown[index] != 0, (table[index] & reference::deadly_bit) != 0)
            << "seed " << seed << ", frame " << frame;
      }
    }
  }
}

TEST(Scene, TheWaveFirstHoldsEachCellAtItsArrival) {
  for (int seed = 1; seed <= 100; ++seed) {
    const Scenario scenario = scenario_of_seed(seed);
    reference::Dangers dangers{scenario};
    const TickMap arrival = reference::arrival(dangers, scenario.agents.front());
    const Scene scene = build_scene(scenario, {}, {}, ample);
    for (const Cell cell : dangers.ground().floor()) {
      const Tick tick = arrival.at(cell);
      if (tick != TickMap::none && tick <= scene.layers.front().wave->known_through()) {
        const int frame = scene.axis.frame_from(tick);
        ASSERT_EQ(scene.axis.tick_of(frame), tick) << "seed " << seed;
        ASSERT_EQ(wave_in(scene, frame)[dangers.ground().index_of(cell)], 1) << "seed " << seed;
        ASSERT_TRUE(frame == 0 || wave_in(scene, frame - 1)[dangers.ground().index_of(cell)] == 0) << "seed " << seed;
      }
    }
  }
}

Scenario corridor(std::vector<Hazard> hazards, Agent agent = {.start = {0, 0}, .goal = Cell{7, 0}}) {
  return {.grid = Grid{8, 1}, .agents = {std::move(agent)}, .hazards = std::move(hazards)};
}

TEST(Scene, KeepsTheWaveInStepAcrossALongWait) {
  constexpr Tick door = 1'000'000'001;
  const Scene scene = build_scene(corridor({Timed{.cells = Cell{4, 0}, .during = {{0, door}}}},
                                           {.start = {0, 0}, .goal = Cell{7, 0}, .wait = false}),
                                  {}, {}, ample);
  EXPECT_LT(scene.axis.frames(), 100);
  EXPECT_EQ(wave_in(scene, scene.axis.frame_from(door - 1)), (std::vector<char>{1, 0, 1, 0, 0, 0, 0, 0}));
  EXPECT_EQ(wave_in(scene, scene.axis.frame_from(door)), (std::vector<char>{0, 1, 0, 1, 0, 0, 0, 0}));
  EXPECT_EQ(wave_in(scene, scene.axis.frame_from(door + 1)), (std::vector<char>{1, 0, 1, 0, 1, 0, 0, 0}));
}

TEST(Scene, MarksTheBlockersOfAnImpossibleLevel) {
  const Scene scene = scene_of(corridor({Timed{.name = "trap", .cells = Cell{2, 0}, .during = {{9, 9}}},
                                         Mover{.name = "sentry", .route = {{5, 0}}}}),
                               Question::solve);
  EXPECT_EQ(scene.caption.verdict, "impossible");
  EXPECT_EQ(scene.caption.detail,
            "sentry alone blocks it. It can stay uncaught forever. The closest it gets is [4, 0], at tick 4.");
  EXPECT_FALSE(scene.figures[1].blamed);
  EXPECT_TRUE(scene.figures[2].blamed);
  ASSERT_EQ(scene.callouts.size(), 1U);
  EXPECT_EQ(scene.callouts[0].place, (Cell{4, 0}));
}

TEST(Scene, ShowsAPlanThatMakesNoSense) {
  const Result result{.verdict = Verdict::found,
                      .agents = {{.name = "agent0",
                                  .verdict = Verdict::found,
                                  .tick = 3,
                                  .steps = {{{0, 0}, 0}, {{-2, -2}, 9}, {{1 << 30, 5}, -4}, {{1, 0}, forever}}}}};
  const Fault fault{.agent = "agent0", .tick = 9, .cell = {-2, -2}, .rule = Rule::step};
  const Scene scene = build_scene(corridor({}), result, {.fault = fault}, ample);
  EXPECT_EQ(scene.axis.tick_of(scene.opening_frame), 9);
  EXPECT_EQ(scene.figures[0].positions.back().cell, (Cell{8, 1}));
  EXPECT_TRUE(scene.figures[0].blamed);
}

TEST(Scene, SaysWhatItLeavesOut) {
  Scenario scenario{.grid = Grid{300, 3}, .agents = {{.start = {0, 0}, .goal = Cell{299, 0}}}};
  scenario.hazards.assign(3, Mover{.route = {{0, 2}, {299, 2}}});
  EXPECT_TRUE(scene_of(scenario, Question::solve).notes.empty());
  const Scene scene = scene_of(scenario, Question::solve, {.samples = 400, .frames = 90, .entries = 200, .flips = 100});
  EXPECT_TRUE(noted(scene, "blocks of 2 x 2"));
  EXPECT_TRUE(noted(scene, "Only 90 ticks fit"));
  EXPECT_TRUE(noted(scene, "hazards left out"));
  EXPECT_TRUE(noted(scene, "wave of agent0 ends at tick"));
}

TEST(Scene, BreaksTheRouteAtALink) {
  Scenario scenario = corridor({});
  scenario.links = {{{1, 0}, {6, 0}}};
  EXPECT_EQ(scene_of(scenario, Question::solve).figures.front().route,
            (std::vector<Place>{{0, 0}, {1, 0}, nowhere, {6, 0}, {7, 0}}));
}

TEST(Scene, PointsOutAStopThatIsCutOff) {
  Scenario scenario = corridor({}, {.start = {0, 0}, .goal = Cell{2, 0}, .collect = {Cell{6, 0}}});
  scenario.grid.set_wall({4, 0});
  const Scene scene = scene_of(scenario, Question::solve);
  EXPECT_EQ(scene.callouts.back().label, "cut off");
  EXPECT_EQ(scene.callouts.back().place, (Cell{6, 0}));
  EXPECT_TRUE(scene.caption.detail.ends_with("on the goal at tick 2, but only by leaving out a stop."));
}

TEST(Scene, AFailedFleetShowsTheAgentThatCannotArrive) {
  Scenario scenario = corridor({Mover{.name = "crate", .route = {{5, 0}}}}, {.start = {0, 0}, .goal = Cell{1, 0}});
  scenario.agents.push_back({.name = "stuck", .start = {3, 0}, .goal = Cell{7, 0}});
  const Scene scene = scene_of(scenario, Question::fleet);
  EXPECT_TRUE(scene.caption.detail.starts_with("stuck cannot arrive even by itself. crate is in the way."));
  EXPECT_TRUE(scene.figures[2].blamed);
}

TEST(Scene, EndsSearchesThatCannotBeSettledByTheirWorkAlone) {
  Scenario scenario{.grid = Grid{8, 1}, .agents = {{.start = {0, 0}, .goal = Cell{7, 0}}}};
  for (const Tick prime : {101, 103, 107, 109, 113, 127, 131}) {
    scenario.hazards.emplace_back(Timed{.cells = Cell{7, 0}, .during = {{0, prime - 2}}, .every = prime});
  }
  Capacity capacity = ample;
  capacity.interactive = true;
  const Scene scene = build_scene(scenario, {}, {.limits = {.max_seconds = 1e9}}, capacity);
  EXPECT_TRUE(noted(scene, "within the limits: the arrival"));
  EXPECT_EQ(scene.layers.front().maps.back().kind, Question::travel);
}

TEST(Scene, RefusesAResultOfAnotherScenario) {
  EXPECT_THROW((void)build_scene(corridor({}), {.agents = {{.name = "stranger"}}}, {}, ample), InputError);
  EXPECT_THROW((void)build_scene(corridor({}), {.question = Question::arrival, .cells = TickMap{8, 1, {0}}}, {}, ample),
               InputError);
  EXPECT_THROW((void)build_scene({}, {}, {}, ample), InputError);
}

}  // namespace
}  // namespace sidestep::render
