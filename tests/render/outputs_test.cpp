// The files themselves, read back with libraries that did not write them. tests/viewer runs them in a browser.
#include <gtest/gtest.h>
#include <png.h>

#include <cmath>
#include <fstream>
#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "reference/random_scenario.hpp"
#include "show/pictures/drawing.hpp"
#include "show/pictures/heat_legend.hpp"
#include "show/scene/markup.hpp"
#include "sidestep/formats.hpp"
#include "sidestep/render.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::render {
namespace {

const std::filesystem::path checkout = SIDESTEP_SOURCE_DIR;

Scenario burning_room(const std::string& name = "runner") {
  return {.grid = Grid::from_rows({"......", ".##...", "......"}),
          .agents = {{.name = name, .start = {0, 0}, .goal = Cell{5, 2}}},
          .hazards = {Spread{.name = name, .sources = Cell{0, 2}, .speed = Speed{1, 3}}}};
}

std::vector<Colour> pixels_of(const std::string& png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_NE(png_image_begin_read_from_memory(&image, png.data(), png.size()), 0);
  image.format = PNG_FORMAT_RGB;
  std::vector<png_byte> channels(PNG_IMAGE_SIZE(image));
  EXPECT_NE(png_image_finish_read(&image, nullptr, channels.data(), 0, nullptr), 0);
  std::vector<Colour> pixels;
  for (std::size_t i = 0; i < channels.size(); i += 3) {
    pixels.push_back(channels[i] << 16U | channels[i + 1] << 8U | channels[i + 2]);
  }
  return pixels;
}

TEST(Markup, ReplacesWhatXmlCannotHold) {
  EXPECT_EQ(escaped("a<b>&\"' é火"), "a&#60;b&#62;&#38;&#34;&#39; é火");
  EXPECT_EQ(escaped("\x1b[\xff-\xe7\x81"), "\uFFFD[\uFFFD-\uFFFD\uFFFD");
  EXPECT_EQ(grouped(-123'456), "-123,456");
}

TEST(Outputs, ANameStaysText) {
  const std::string name = "</script><b>x";
  const Scenario scenario = burning_room(name);
  const Result result = Planner{}.ask(scenario, Question::solve);
  EXPECT_EQ(to_html(scenario, result, {.title = name}).find("<b>"), std::string::npos);

  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_string(to_svg(scenario, result, {.title = name}).c_str()));
  EXPECT_TRUE(svg.select_nodes("//b | //script").empty());
  EXPECT_EQ(svg.select_nodes("//text[. = '</script><b>x']").size(),
            3U);  // The title, and the tags of the agent and the fire.
}

TEST(Outputs, EveryQuestionHasAllThree) {
  const Scenario scenario = burning_room();
  for (const Question question :
       {Question::solve, Question::meet, Question::latest, Question::survive, Question::arrival, Question::deadline,
        Question::slack, Question::why, Question::fleet, Question::margin, Question::danger, Question::travel}) {
    const Result result = Planner{}.ask(scenario, question);
    pugi::xml_document svg;
    EXPECT_TRUE(svg.load_string(to_svg(scenario, result).c_str()));
    EXPECT_NE(to_html(scenario, result).find(R"(class="found">found<)"), std::string::npos);
    if (question == Question::solve || question == Question::slack) {
      EXPECT_GT(pixels_of(to_png(scenario, result)).size(), 100'000U);
    }
  }
}

TEST(Outputs, AnyWorldMakesAWellFormedSvg) {
  using enum Question;
  constexpr std::array questions{solve, meet, latest, survive, arrival, deadline, why, margin, danger, travel};
  for (int seed = 0; seed < 300; ++seed) {
    reference::Choices choices(seed);
    const Question question = questions.at(seed % questions.size());
    const Scenario scenario = random_scenario(choices, question, reference::Shape::small, reference::Mix::margins);
    const Result result = Planner{}.ask(scenario, question, {.max_ticks = seed % 7 == 0 ? 3 : forever});
    pugi::xml_document svg;
    ASSERT_TRUE(svg.load_string(to_svg(scenario, result).c_str())) << "seed " << seed;
  }
}

TEST(Outputs, ThePngOfAHeatMapHasTheShadeOfEachValue) {
  const Scenario scenario = burning_room();
  const Result result = Planner{}.ask(scenario, Question::arrival);
  const std::vector<Colour> pixels = pixels_of(to_png(scenario, result));
  for (const Colour shade : heat_colours({Question::arrival, Table::of(result.cells->ticks, TickMap::none)})) {
    EXPECT_GT(std::count(pixels.begin(), pixels.end(), shade), 1000) << css_colour(shade);
  }
}

std::string labels_of(const Legend& legend) {
  std::string texts;
  for (const Legend::Label& label : legend.labels) {
    texts += label.text + '@' + std::to_string(std::lround(60 * label.at)) + ' ';
  }
  return texts;
}

HeatMap heat_map_of(Question kind, const std::vector<Tick>& ticks, report::TimeUnit unit = {}) {
  return {.kind = kind, .table = Table::of(ticks, TickMap::none), .unit = unit};
}

TEST(Legend, IsLinearWithRoundLabelsAndZero) {
  const HeatMap map = heat_map_of(Question::arrival, {3, 4, 5, 30, 59});
  const Legend legend = legend_of(map);
  EXPECT_EQ(legend.title, "Earliest arrival (ticks)");
  EXPECT_EQ(labels_of(legend), "0@0 10@10 20@20 30@30 40@40 50@50 60@60 ");
  EXPECT_EQ(heat_colours(map),
            (std::vector{legend.bar[3], legend.bar[4], legend.bar[5], legend.bar[30], legend.bar[59]}));
  EXPECT_EQ(labels_of(legend_of(heat_map_of(Question::deadline, {1'000'001, 1'000'010}))), "1,000,000@0 1,000,010@60 ");
  EXPECT_EQ(labels_of(legend_of(heat_map_of(Question::travel, {0}))), "0@0 1@60 ");
  EXPECT_EQ(legend_of(heat_map_of(Question::arrival, {forever - 2, forever - 1})).labels.size(), 2U);
}

TEST(Legend, SlackChangesHueAtZero) {
  const HeatMap map = heat_map_of(Question::slack, {-4, -1, 0, 9}, {0.1});
  const Legend legend = legend_of(map);
  EXPECT_EQ(legend.title, "Time to spare (seconds)");
  EXPECT_EQ(labels_of(legend), "-0.5@0 0@20 0.5@40 1.0@60 ");
  for (const HeatMap& each : {map, heat_map_of(Question::slack, {-900'000, -1, 0})}) {
    const std::vector<Colour> colours = heat_colours(each);
    for (std::size_t i = 0; i < colours.size(); ++i) {
      EXPECT_EQ(colours[i] >> 16U > (colours[i] & 0xFFU), each.table.values[i] < 0) << "red over blue, at " << i;
    }
  }
}

TEST(Outputs, AMapInSecondsHasItsUnitAndAScaleBar) {
  Scenario scenario = burning_room();
  const Result result = Planner{}.ask(scenario, Question::arrival);
  EXPECT_NE(to_svg(scenario, result).find(">1 cell<"), std::string::npos);
  EXPECT_THROW((void)to_png(scenario, result, {.seconds = true}), InputError);
  scenario.frame = Frame{.cell_size = 0.4, .tick_seconds = 30};
  const std::string svg = to_svg(scenario, result, {.seconds = true});
  for (const char* part : {">0.5 m<", "L160 ", ">Earliest arrival (seconds)<", ">200<", ">never<"}) {
    EXPECT_NE(svg.find(part), std::string::npos) << part;
  }
}

TEST(Outputs, ThePngHasEachLatinGreekAndCyrillicLetter) {
  const Scenario scenario{.grid = Grid{1, 1}};
  std::set<std::string> pictures;
  for (const char* title : {" ", "火", "e", "E", "é", "ß", "ł", "ệ", "λ", "Ω", "ж", "Я", "ї", "\xff"}) {
    EXPECT_TRUE(pictures.insert(to_png(scenario, {}, {.title = title})).second) << title;
  }
}

/// A still's elements, with cells of 40 points and letters as wide as they are high.
std::vector<Element> elements_of(const Scenario& scenario, const RenderOptions& options = {}) {
  Scene scene = build_scene(scenario, {}, options, {.samples = 1000, .frames = 100, .entries = 1000});
  std::vector<Element> all{
      draw(scene, {.still = true, .points_per_cell = 40, .advance = [](char32_t) { return 1.0; }}).root};
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::vector<Element> children = all[i].children;
    all.insert(all.end(), children.begin(), children.end());
  }
  return all;
}

std::map<std::string, Place> texts_of(const std::vector<Element>& elements) {
  std::map<std::string, Place> texts;
  for (const Element& element : elements) {
    if (const Text* const text = std::get_if<Text>(&element.geometry)) {
      texts[text->text] = element.at;
    }
  }
  return texts;
}

TEST(Drawing, KeepsTextWithinItsRoom) {
  Scenario scenario{.grid = Grid{5, 1},
                    .floors = {{"ισόγειο με πολύ μακρύ όνομα", {0, 0, 2, 1}}, {"σοφίτα", {3, 0, 2, 1}}}};
  scenario.grid.set_wall({2, 0});
  const std::string word(50, 'x');  // A line has room for 38 letters.
  const auto texts = texts_of(elements_of(scenario, {.title = "жж жж " + word + " ж"}));
  for (const char* line : {"жж жж", word.c_str(), "ж", "ισόγειο …", "σοφίτα"}) {
    EXPECT_TRUE(texts.contains(line)) << line;
  }
}

TEST(Drawing, PutsANameOnTheSideThatIsFree) {
  const Scenario scenario{.grid = Grid{3, 4},
                          .agents = {{.name = "upper", .start = {1, 1}, .goal = Cell{0, 0}},
                                     {.name = "lower", .start = {1, 2}, .goal = Cell{0, 3}}}};
  const auto texts = texts_of(elements_of(scenario));
  EXPECT_LT(texts.at("upper").y, -0.5);
  EXPECT_GT(texts.at("lower").y, 0.5);
}

TEST(Drawing, AStillHasNothingThatMoves) {
  const std::vector<Element> elements = elements_of(load(checkout / "examples/dungeon.yaml"));
  EXPECT_TRUE(texts_of(elements).contains("skeleton"));
  for (const Element& element : elements) {
    EXPECT_TRUE(element.toggles.empty() && element.animations.empty());
  }
}

TEST(Outputs, APartialMapHasItsUnsettledCellsApart) {
  const Scenario scenario{.grid = Grid{3, 1}};
  const Result result{
      .question = Question::danger, .limit = Limit::seconds, .partial = TickMap{3, 1, {4, TickMap::undecided, 9}}};
  const Legend legend = legend_of({Question::danger, Table::of(result.partial->ticks, TickMap::none)});
  ASSERT_EQ(legend.swatches.size(), 1U);
  EXPECT_EQ(legend.labels.back().text, "10");
  const Colour grey = legend.swatches.front().second;
  const std::vector<Colour> pixels = pixels_of(to_png(scenario, result));
  EXPECT_GT(std::count(pixels.begin(), pixels.end(), grey), 88 * 18 + 1000);  // The swatch, and a cell.
  const std::string svg = to_svg(scenario, result);
  EXPECT_NE(svg.find("<path d=\"m1 0h1v1h-1z\" fill=\"" + css_colour(grey)), std::string::npos);
  EXPECT_NE(to_html(scenario, result).find("and 1 is not settled"), std::string::npos);
}

TEST(Outputs, ThePngHasEachGateInTheColourOfItsKey) {
  Scenario scenario = burning_room();
  const auto count_of = [&](Ink ink) {
    const std::vector<Colour> pixels = pixels_of(to_png(scenario, {}));
    return std::count(pixels.begin(), pixels.end(), light_colour(ink));
  };
  EXPECT_EQ(count_of(Ink::key0), 0);
  scenario.gates = {{.cells = Cell{3, 0}, .key = Cell{1, 0}}};
  EXPECT_GT(count_of(Ink::key0), 200);
}

TEST(Outputs, TheDocsPicturesAreCurrent) {
  const auto kept = [](const std::string& name) {
    std::ostringstream svg;
    svg << std::ifstream{checkout / "docs/images" / (name + ".svg")}.rdbuf();
    return svg.str();
  };
  for (const std::string name : {"heist", "dungeon", "three_storeys"}) {
    const Scenario scenario = load(checkout / "examples" / (name + ".yaml"));
    EXPECT_TRUE(kept(name) == to_svg(scenario, Planner{}.ask(scenario, Question::solve), {.title = name + ".yaml"}))
        << "Run: sidestep solve examples/" << name << ".yaml --svg docs/images/" << name << ".svg";
  }
  const Scenario office = load(checkout / "examples/building_fire.yaml");
  EXPECT_TRUE(kept("building_fire") ==
              to_svg(office, Planner{}.ask(office, Question::slack), {.title = "building_fire.yaml", .seconds = true}))
      << "Run: sidestep map examples/building_fire.yaml --kind slack --seconds --svg docs/images/building_fire.svg";
}

}  // namespace
}  // namespace sidestep::render
