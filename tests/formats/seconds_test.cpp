#include "io/schema/seconds.hpp"

#include <cmath>
#include <random>
#include <set>

#include "core/model/route.hpp"
#include "formats/support.hpp"
#include "io/text/text.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {
namespace {

using formats::concat;
using formats::TrackPoint;

/// A map of 3 by 2 cells of half a metre, with ticks of a tenth of a second.
std::string with_hazard(const std::string& keys) {
  return "sidestep: 1\nmap: [..., ...]\nframe: {cell_size: 0.5, tick_seconds: 0.1}\nhazards: [{" + keys + "}]";
}

std::vector<Tick> onset_of(const std::string& text, const std::filesystem::path& name = "s.yaml") {
  return std::get<Onset>(parse(text, name).hazards.at(0)).ticks;
}

TEST(OnsetSeconds, AreRoundedDownWithoutAWarning) {
  const std::vector<Tick> ticks{3, 2, forever, 0, 70, forever};
  EXPECT_EQ(onset_of(with_hazard("type: onset, seconds: [[0.3, 0.299, null], [0.05, 7, inf]]")), ticks);
  const Folder folder;
  folder.write("t.csv", "Smoke (s);;\r\n0,3;0,299;\r\n0,05;7;inf\r\n");
  const std::string text = with_hazard("type: onset, seconds: {file: t.csv}");
  EXPECT_EQ(onset_of(text, folder / "s.yaml"), ticks);
  EXPECT_TRUE(warnings_in(text, folder / "s.yaml").empty());
}

TEST(OnsetSeconds, AreRefusedWithTheCause) {
  const auto error = [](const std::string& keys) { return error_in(with_hazard("type: onset, " + keys)); };
  EXPECT_TRUE(
      mentions(error("seconds: [[1, 1, 1], [1, -2, 1]]"), "s.yaml:4: hazards[0].seconds[1][1]: -2 is negative"));
  EXPECT_TRUE(mentions(error("seconds: [[1, 1, 1], [1, 1e15, 1]]"), "over the limit"));
  EXPECT_TRUE(mentions(error("seconds: [], ticks: []"), "either 'ticks' or 'seconds'"));
  EXPECT_TRUE(mentions(error("second: []"), "did you mean 'seconds'"));
  EXPECT_TRUE(mentions(error_in("sidestep: 1\nmap: .\nhazards: [{type: onset, seconds: [[1]]}]"), "needs a 'frame'"));
}

/// The cells that a mover makes deadly at a tick, by the rule.
std::set<std::pair<int, int>> deadly_at(const Mover& mover, const Route& route, Tick tick) {
  std::set<std::pair<int, int>> cells;
  if (tick >= mover.start) {
    for (WideTick step = tick == mover.start ? 0 : steps_made(mover, tick - 1) + 1; step <= steps_made(mover, tick);
         ++step) {
      if (const auto cell = route.place_after(step)) {
        cells.emplace(cell->x, cell->y);
      }
    }
  }
  return cells;
}

/// A random track over a turned map of 8 by 8 cells. Half of its numbers lie on borders between cells or ticks.
class RandomTrack {
 public:
  static constexpr Rect area{0, 0, 8, 8};

  explicit RandomTrack(unsigned seed) : random_(seed) {
    ending = static_cast<Ending>(seed % 4);
    frame = {.origin_x = -1, .origin_y = 2, .yaw = seed % 3 == 0 ? 0.7 : 0, .cell_size = 0.3, .tick_seconds = 0.4};
    double ticks = number(3);
    for (unsigned i = 0; i < 2 + seed % 5; ++i) {
      const double right = number(7.5) * frame.cell_size;
      const double up = number(7.5) * frame.cell_size;
      points.push_back({{frame.origin_x + right * std::cos(frame.yaw) - up * std::sin(frame.yaw),
                         frame.origin_y + right * std::sin(frame.yaw) + up * std::cos(frame.yaw)},
                        ticks * frame.tick_seconds});
      ticks += 0.25 + number(6);
    }
    if (repeats()) {
      const double lap = std::ceil(4 * (ticks + 1 - points[0].seconds / frame.tick_seconds)) / 4;
      points.push_back({points[0].at, points[0].seconds + lap * frame.tick_seconds});
    }
  }

  [[nodiscard]] bool repeats() const { return ending == Ending::loop || ending == Ending::bounce; }

  /// Where it truly is, at a time in ticks.
  [[nodiscard]] std::optional<Cell> cell_at(double ticks) const {
    const double first = points.front().seconds;
    const double lap = points.back().seconds - first;
    double time = ticks * frame.tick_seconds - first;
    if (time < 0 || (time > lap && ending == Ending::vanish)) {
      return std::nullopt;
    }
    time = ending == Ending::loop     ? std::fmod(time, lap)
           : ending == Ending::bounce ? lap - std::abs(lap - std::fmod(time, 2 * lap))
                                      : std::min(time, lap);
    std::size_t i = 1;
    while (i + 1 < points.size() && points[i].seconds < first + time) {
      ++i;
    }
    const auto& [a, from] = points[i - 1];
    const auto& [b, to] = points[i];
    const double share = (first + time - from) / (to - from);
    return formats::cell_at({a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)}, frame, area);
  }

  [[nodiscard]] Mover mover() const {
    const LoadOptions options;
    formats::Loader loader(options);
    Mover mover{.ending = ending};
    formats::follow_track(mover, points, frame, area, loader);
    return mover;
  }

  Ending ending;
  Frame frame;
  std::vector<TrackPoint> points;

 private:
  double number(double most) {
    const double value = most * static_cast<double>(random_() % 10'000) / 10'000;
    return random_() % 2 == 0 ? value : std::floor(2 * value) / 2;
  }

  std::mt19937 random_;
};

constexpr int samples_in_tick = 64;

/// The middle of a sample, which is never on a border.
double time_of(Tick tick, int sample) { return static_cast<double>(tick) + (sample + 0.37) / samples_in_tick; }

TEST(Track, IsDeadlyWhereItIsWithinATickAndNowhereFarFromThat) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const RandomTrack track(seed);
    const Mover mover = track.mover();
    const Route route(mover);
    for (Tick tick = 1; tick < 120; ++tick) {
      const auto deadly = deadly_at(mover, route, tick);
      std::set<std::pair<int, int>> truth;
      for (int sample = -samples_in_tick; sample < samples_in_tick; ++sample) {
        if (const auto cell = track.cell_at(time_of(tick, sample))) {
          truth.emplace(cell->x, cell->y);
        }
      }
      ASSERT_TRUE(std::includes(deadly.begin(), deadly.end(), truth.begin(), truth.end()))
          << "seed " << seed << ", tick " << tick;
      for (const auto& cell : tick > mover.start + 2 ? deadly : truth) {
        const auto touches = [&](auto other) {
          return std::abs(other.first - cell.first) <= 1 && std::abs(other.second - cell.second) <= 1;
        };
        ASSERT_TRUE(std::any_of(truth.begin(), truth.end(), touches)) << "seed " << seed << ", tick " << tick;
      }
    }
  }
}

/// A plan does not say when in its tick a step is taken, so the agent may be on either cell at any time of it.
TEST(Track, NoPlanSharesACellWithItAtAnyTimeUnderAnyOrder) {
  int plans = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const RandomTrack track(seed);
    const Scenario scenario{
        .grid = Grid{8, 8},
        .agents = {{.start = {0, 3}, .start_tick = 1, .goal = Cell{7, 4}, .speed = 1 + static_cast<int>(seed % 2)}},
        .hazards = {track.mover()},
        .rules = {static_cast<Order>(seed / 3 % 3), Swaps::allowed}};
    const std::vector<Step> steps = Planner{}.ask(scenario, Question::solve).agents.at(0).steps;
    plans += steps.empty() ? 0 : 1;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Tick leaves = steps[std::min(i + 1, steps.size() - 1)].tick;
      for (Tick tick = std::max<Tick>(steps[i].tick - 1, 1); tick < leaves; ++tick) {
        for (int sample = 0; sample < samples_in_tick; ++sample) {
          ASSERT_NE(track.cell_at(time_of(tick, sample)), steps[i].cell) << "seed " << seed << ", step " << i;
        }
      }
    }
  }
  EXPECT_GT(plans, 100);
}

Mover mover_of(const std::string& keys) {
  return std::get<Mover>(parse(with_hazard("type: mover, " + keys)).hazards.at(0));
}

std::vector<Tick> danger_of(const std::string& text) {
  return Planner{}.ask(parse(text), Question::danger).cells.value().ticks;
}

TEST(Track, IsReadInMetresAndSeconds) {
  constexpr Tick none = TickMap::none;
  // It crosses borders at 1.15 and 1.45 seconds.
  const std::string walk = "type: mover, track: [[0.25, 0.25, 1], [1.25, 0.25, 1.6]]";
  EXPECT_EQ(danger_of(with_hazard(walk)), (std::vector<Tick>{none, none, none, 10, 11, 14}));
  EXPECT_EQ(danger_of(with_hazard(walk + ", jumps: true")), (std::vector<Tick>{none, none, none, 10, none, 16}));
  const Scenario scenario = parse(with_hazard(walk + ", ending: bounce, radius: 1"));
  EXPECT_EQ(parse(to_yaml(scenario)), scenario);
  EXPECT_EQ(danger_of("sidestep: 1\nmap: {floors: {low: ., high: ..}}\nframe: {}\n"
                      "hazards: [{type: mover, track: {floor: high, at: [[1.5, 0.5, 4]]}}]"),
            (std::vector<Tick>{none, none, none, 4}));
}

TEST(Track, StandingStillTakesNoRoom) {
  EXPECT_LT(mover_of("track: [[0.25, 0.25, 0], [0.25, 0.25, 1e12], [0.75, 0.25, 2e12]]").route.size(), 10U);
}

TEST(Track, FacingCountsFromTheFirstPoint) {
  const Mover mover =
      mover_of("track: [[0.45, 0.25, 1], [1, 0.25, 1.1]], sight: {range: 1, angle: 9, facing: [1, 2, 3]}");
  EXPECT_EQ(mover.sight.value().facing.at(10 - mover.start), 1);
}

TEST(Track, IsRefusedWithTheCause) {
  for (const auto& [keys, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"track: [[0, 0, 0], [9, 0, 1]]", "s.yaml:4: hazards[0].track: point 2, [9, 0, 1], is off the map"},
           {"track: [[0, 0, 2], [1, 0, 1]]", "earlier than the point before"},
           {"track: [[0, 0, -1]]", "needs a time from 0"},
           {"track: [[0, 0, 1e300]]", "needs a time from 0"},
           {"track: [[0, 0, 0], [0, 0, 9e13]]", "over the limit"},
           {"track: [[0, 0]]", "[x, y, seconds]"},
           {"track: [0, 0, 1]", "[[x, y, seconds]]"},
           {"track: []", "at least one point"},
           {"track: [[0, 0, 0]], speed: 2", "leave out 'route', 'speed'"},
           {"track: [[0, 0, 0]], route: [[0, 0]]", "leave out 'route'"},
           {"track: [[0, 0, 0]], sight: {range: 2, angle: 90}", "'facing'"},
           {"track: [[0, 0, 0], [1, 0, 1]], ending: loop", "must end in the cell where it begins"},
           {"track: [[0, 0, 0], [1, 0, 1.0000123]], ending: bounce", "a whole number"},
           {"track: [[0, 0, 0]], ending: bounce", "at least one"},
           {"track: [" + repeated("[0, 0, 0], [1.4, 0.9, 0], ", 200) + "[0, 0, 1.0001]], ending: loop", "1000000"}}) {
    EXPECT_TRUE(mentions(error_in(with_hazard("type: mover, " + keys)), cause)) << keys.substr(0, 80);
  }
}

TEST(NearestSpeed, FindsTheFractionThatAFloatCameFrom) {
  for (int steps = 1; steps < 40; ++steps) {
    for (int ticks = 1; ticks < 40; ++ticks) {
      EXPECT_EQ(formats::nearest_speed(concat(steps / 10.0 / (ticks / 10.0))), Speed(steps, ticks));
    }
  }
  EXPECT_EQ(parse(small_map + "agents: [{start: S, speed: 0.58333333333333333333333}]").agents.at(0).speed,
            Speed(7, 12));
}

TEST(NearestSpeed, KeepsWithinTheLimits) {
  EXPECT_EQ(formats::nearest_speed("0.333333333"), Speed(333'333'333, 1'000'000'000));
  // As Python's Fraction.limit_denominator gives them.
  EXPECT_EQ(formats::nearest_speed("3.141592653589793"), Speed(2'698'940'791, 859'099'536));
  EXPECT_EQ(formats::nearest_speed("1.0000000007"), Speed(1'000'000'001, 1'000'000'000));
  for (const char* text : {"1e-10", "100000.0000000001", "1/3000000001", "-0.3333333333333333", "fast"}) {
    EXPECT_THROW((void)formats::nearest_speed(text), InputError) << text;
  }
}

}  // namespace
}  // namespace sidestep
