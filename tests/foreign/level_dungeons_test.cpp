#include "foreign/tiled_maps.hpp"

namespace sidestep {
namespace {

using tmx::with;
using Needs = decltype(Gate::needs);

class LevelDungeons : public Levels {
 protected:
  /// An object in the column `x` of the top row. Its id is one more.
  static std::string at(int x, const std::string& type, const std::string& inside = "", const std::string& name = "") {
    return "<object id='" + std::to_string(x + 1) + "' type='" + type + "' name='" + name + "' x='" +
           std::to_string(10 * x + 5) + "' y='5'>" + inside + "</object>";
  }

  /// Nine cells wide, with a layer of walls that is empty.
  static std::string hall(const std::string& objects, const std::string& tiles = "", int height = 1) {
    return tmx::map(9, height, tmx::objects("", "Walls") + tiles + tmx::objects(objects));
  }

  /// The first tile has the class `type`.
  static std::string ground(const std::string& type, const std::string& inside, const std::string& row,
                            const std::string& layer = "Ground") {
    return edited(tmx::tileset({inside}), "<tile id", "<tile type='" + type + "' id") + tmx::layer(layer, 9, row);
  }

  static constexpr const char* third_cell = "0,0,1,0,0,0,0,0,0";
};

TEST_F(LevelDungeons, AGateNeedsItemsByNameOrByReference) {
  const std::string coins = at(1, "Coin") + at(2, "Coin") + at(3, "Coin");
  const std::string list =
      "<properties><property name='needs'><item type='object' value='2'/><item type='object' value='3'/>"
      "</property></properties>";
  for (const std::string& wants : {with({{"needs", "2 coin"}}), with({{"needs", "Coin: 2"}}),
                                   with({{"needs", "coin x2"}}), with({{"needs", "[coin, coin]"}}),
                                   with({{"needs.coin", "2"}}), with({{"needs", "@2"}, {"count", "2"}}), list}) {
    const Scenario scenario = settled(hall(coins + at(5, "gate", wants)));
    EXPECT_EQ(suggested(), "--role Coin=item") << wants;
    EXPECT_EQ(scenario.gates.at(0).needs, (Needs{{"Coin", 2}})) << wants;
    EXPECT_EQ(cells_on(scenario, scenario.items.at(0).cells), ".###.....") << wants;
    EXPECT_EQ(warnings(), "") << wants;
  }
}

TEST_F(LevelDungeons, WhatAGateWantsMustBeUnderstood) {
  const LoadOptions coins{.roles = {{"Coin", "item"}}};
  for (const std::string& wants : {with({{"needs", "2 coin, gem"}}), with({{"needs", "-1 coin"}}),
                                   with({{"spends", "2 coin"}}), with({{"while", "Coin"}})}) {
    EXPECT_TRUE(refuses(hall(at(1, "Coin") + at(5, "gate", wants)), "may matter, and is not understood", coins))
        << wants;
  }
  EXPECT_TRUE(refuses(hall(at(1, "Coin", with({{"value", "5"}}))), "--role Coin.value=ignore", coins));
  EXPECT_TRUE(refuses(hall(at(1, "Coin") + at(1, "Coin")), "--accept lost-items", coins));
  EXPECT_TRUE(refuses(hall(at(1, "Coin") + at(1, "wall")), "--accept lost-items", coins));
}

TEST_F(LevelDungeons, AnItemIsOneHoweverLargeItIsDrawn) {
  const Scenario scenario =
      read(hall("<object type='item' name='gem' x='10' width='30' height='10'/>"), {.roles = {{"item", "item"}}});
  EXPECT_EQ(scenario.items, (std::vector<Item>{{"gem", Cell{2, 0}}}));
  EXPECT_TRUE(warned("no gate needs: 'gem'"));
}

TEST_F(LevelDungeons, ItemsMayBePainted) {
  const Scenario scenario =
      settled(hall(at(5, "gate", with({{"needs", "2 coin"}})), ground("coin", "", "0,1,1,0,0,0,0,0,0")));
  EXPECT_EQ(suggested(), "--role coin=item");
  EXPECT_EQ(cells_on(scenario, scenario.items.at(0).cells), ".##......");
}

TEST_F(LevelDungeons, ASmallKeyOpensOneDoor) {
  const std::string rest =
      at(0, "start") + at(3, "door", with({{"lock", "@2"}})) + at(5, "gate", with({{"key", "@2"}})) + at(8, "goal");
  const Scenario scenario = read(hall(at(1, "SmallKey") + rest));
  ASSERT_EQ(scenario.gates.size(), 2U);
  EXPECT_EQ(scenario.gates.at(0), (Gate{.name = "door", .cells = Cell{3, 0}, .spends = "SmallKey"}));
  EXPECT_EQ(scenario.gates.at(1).spends, "SmallKey");
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(arrival(scenario), -1);
  EXPECT_EQ(arrival(read(hall(at(1, "SmallKey") + at(4, "SmallKey") + rest))), 8);

  EXPECT_EQ(arrival(settled(hall(at(1, "key", with({{"type", "small"}})) + rest))), -1);
  EXPECT_EQ(suggested(), "--role key:small=small_key");
  EXPECT_EQ(arrival(settled(hall(at(1, "Key", with({{"consumed", "true"}})) + rest))), -1);
  EXPECT_EQ(suggested(), "--role Key=small_key");
  EXPECT_EQ(arrival(read(hall(at(1, "SmallKey") + rest), {.roles = {{"SmallKey", "key"}}, .accept = {"lasting-keys"}})),
            8);
  EXPECT_EQ(arrival(read(hall(at(1, "key") + rest))), 8);
  EXPECT_TRUE(warned("open several doors each, and are not used up"));
}

TEST_F(LevelDungeons, ItemsOfOneKindWithDifferentNamesAreInDoubt) {
  const std::string gate = at(5, "gate", with({{"key", "red"}}));
  EXPECT_TRUE(
      refuses(hall(at(1, "small_key", "", "red") + at(2, "small_key", "", "blue") + gate), "--accept item-kinds"));
  const Scenario scenario =
      read(hall(at(1, "small_key", with({{"kind", "red"}})) + at(2, "small_key", with({{"kind", "blue"}})) + gate));
  EXPECT_EQ(scenario.items, (std::vector<Item>{{"red", Cell{1, 0}}, {"blue", Cell{2, 0}}}));
  EXPECT_EQ(scenario.gates.at(0).spends, "red");
}

TEST_F(LevelDungeons, ALeverChangesWhatItIsTiedTo) {
  const Scenario scenario =
      read(hall(at(0, "Lever", with({{"a", "@3"}, {"b", "@4"}, {"starts", "@5"}}), "pull") + at(2, "gate") +
                at(3, "gate", with({{"locked", "false"}})) + at(4, "deadly") +
                at(5, "guard", with({{"unless", "pull"}})) + at(6, "fire", with({{"while", "@1"}}))));
  EXPECT_EQ(scenario.levers, (std::vector<Lever>{{"pull", Cell{0, 0}}}));
  EXPECT_EQ(scenario.gates, (std::vector<Gate>{{.name = "gate", .cells = Cell{2, 0}, .unless = "pull"},
                                               {.name = "gate_2", .cells = Cell{3, 0}, .while_ = "pull"}}));
  EXPECT_EQ(std::get<Timed>(scenario.hazards.at(0)).while_, "pull");
  EXPECT_EQ(std::get<Mover>(scenario.hazards.at(1)).unless, "pull");
  EXPECT_EQ(std::get<Spread>(scenario.hazards.at(2)).while_, "pull");
  EXPECT_EQ(warnings(), "");
}

TEST_F(LevelDungeons, LeversThatStayOnOrShareAGate) {
  const std::string gate = at(5, "gate", with({{"while", "@1"}}));
  EXPECT_TRUE(read(hall(at(0, "lever", with({{"once", "true"}})) + gate)).levers.at(0).once);
  EXPECT_TRUE(read(hall(at(0, "switch") + gate)).levers.at(0).once);
  EXPECT_FALSE(settled(hall(at(0, "Crank") + gate)).levers.at(0).once);
  EXPECT_EQ(suggested(), "--role Crank=lever");
  const Scenario shared = settled(hall(at(0, "lever") + at(2, "lever", with({{"closes", "@6"}})) + gate));
  EXPECT_EQ(suggested(), "--accept shared-levers");
  EXPECT_EQ(cells_on(shared, shared.levers.at(0).cells), "#.#......");
}

TEST_F(LevelDungeons, AnOptionWinsOverAClassThatIsNamedLikeARoleOfDungeons) {
  const Scenario scenario = read(hall(at(0, "Lever") + at(1, "Window") + at(2, "Drain")), {.roles = {{"*", "ignore"}}});
  EXPECT_EQ(scenario, read(hall("")));
}

TEST_F(LevelDungeons, SpikesDrainOnlyThoseWhoHaveEnergy) {
  const std::string things = at(2, "Spikes", with({{"damage", "2"}})) + at(4, "Potion") + at(8, "goal");
  const Scenario scenario = settled(hall(at(0, "start", with({{"energy", "3"}, {"maxEnergy", "5"}})) + things));
  EXPECT_EQ(suggested(),
            "--role Potion=refill:5 --role Spikes=drain:1 --accept endless-refills --role Spikes.damage=drain");
  EXPECT_EQ(scenario.terrain,
            (std::vector<Terrain>{{.cells = Cell{2, 0}, .drain = 2}, {.cells = Cell{4, 0}, .refill = 5}}));
  EXPECT_EQ(scenario.agents.at(0).energy, 3);
  EXPECT_EQ(scenario.agents.at(0).max_energy, 5);
  settled(hall(at(0, "start") + things));
  EXPECT_EQ(suggested(), "--role Potion=ignore --role Spikes=deadly");
}

TEST_F(LevelDungeons, ADrainWithoutEnergyIsInDoubt) {
  const std::string spikes = ground("", with({{"drain", "1"}}), third_cell);
  EXPECT_EQ(settled(hall(at(0, "start", with({{"health", "4"}})), spikes)).agents.at(0).energy, 4);
  EXPECT_EQ(suggested(), "--role start.health=energy");
  settled(hall(at(0, "start"), spikes));
  EXPECT_EQ(suggested(), "--accept no-energy");
  EXPECT_EQ(read(hall(at(0, "start", with({{"energy", "4"}})))).agents.at(0).energy, std::nullopt);
  EXPECT_EQ(read(hall(at(0, "start", with({{"energy", "4"}, {"drain", "1"}})))).agents.at(0).drain, 1);
}

TEST_F(LevelDungeons, TilesGiveTheirOwnAmounts) {
  const std::string level = hall("", ground("", with({{"damage", "3"}, {"cost", "2"}}), third_cell));
  EXPECT_EQ(read(level, {.roles = {{"tile.damage", "drain"}}}).terrain,
            (std::vector<Terrain>{{.cells = Cell{2, 0}, .cost = 2, .drain = 3}}));
  EXPECT_TRUE(refuses(hall("", ground("", with({{"drain", "1.5"}}), third_cell)), "--role tile.drain=deadly"));
  EXPECT_TRUE(refuses(level, "but a setting is", {.roles = {{"tile.damage", "drain:-1"}}}));
}

TEST_F(LevelDungeons, IceAndBelts) {
  const auto slide_of = [](const Scenario& scenario) { return scenario.terrain.at(0).slide; };
  EXPECT_EQ(slide_of(settled(hall("", ground("IceFloor", "", third_cell)))), Slide::ahead);
  EXPECT_EQ(slide_of(settled(hall("", ground("", "", third_cell, "Ice")))), Slide::ahead);
  EXPECT_EQ(slide_of(settled(hall("", ground("Conveyor", with({{"direction", "north"}}), third_cell)))), Slide::up);
  EXPECT_EQ(slide_of(settled(hall(at(2, "BeltLeft")))), Slide::left);
  EXPECT_EQ(slide_of(settled(hall(at(2, "Belt", with({{"direction", "down"}}))))), Slide::down);
  const std::string flipped = hall("", ground("", with({{"slide", "right"}}), "0,0,2147483649,0,0,0,0,0,0"));
  EXPECT_EQ(slide_of(read(flipped)), Slide::left);
  EXPECT_TRUE(read(flipped, {.roles = {{"tile.slide", "ignore"}}}).terrain.empty());
  EXPECT_EQ(walls_of(read(hall("", ground("", "", third_cell, "Ice walls")))), "..#......");
}

TEST_F(LevelDungeons, WindowsAndBushesMatterWhereGuardsSee) {
  const std::string guard = at(8, "guard", with({{"sight", "3"}}));
  const std::string window = ground("Window", "", third_cell, "Walls");
  const std::vector<Terrain> clear{{.cells = Cell{2, 0}, .sight = Visibility::clear}};
  EXPECT_TRUE(read(hall("", window)).terrain.empty());
  for (const Scenario& scenario : {settled(hall(guard, window)), settled(hall(guard + at(2, "GlassPane"))),
                                   read(hall(at(2, "wall", with({{"sight", "clear"}})))),
                                   read(hall("", ground("", with({{"sight", "clear"}}), third_cell, "Walls")))}) {
    EXPECT_EQ(scenario.terrain, clear);
    EXPECT_EQ(walls_of(scenario), "..#......");
  }
  EXPECT_EQ(settled(hall(guard + at(2, "Bush"))).terrain.at(0).sight, Visibility::cover);
  EXPECT_EQ(walls_of(settled(hall(at(2, "Bush")))), "..#......");
}

TEST_F(LevelDungeons, ALargeStartIsInDoubt) {
  const std::string giant = hall("<object type='start' x='10' y='10' width='30' height='20'/>", "", 4);
  const Agent agent = settled(giant).agents.at(0);
  EXPECT_EQ(suggested(), "--role start=start:3x2");
  EXPECT_EQ(agent.start, (Cell{1, 1}));
  EXPECT_EQ(agent.size, (Size{3, 2}));
  EXPECT_EQ(read(giant, {.roles = {{"start", "start:1x1"}}}).agents.at(0).start, (Cell{2, 2}));
  EXPECT_EQ(read(edited(giant, "width='30'", "width='10'")).agents.at(0).size, Size{});
  EXPECT_TRUE(warned("drawn larger than a cell"));
}

TEST_F(LevelDungeons, SizesInCellsAndPixels) {
  const auto sized = [](const std::string& size) { return hall(at(2, "start", with({{"size", size}})), "", 4); };
  EXPECT_EQ(read(sized("2x1")).agents.at(0).size, (Size{2, 1}));
  EXPECT_EQ(settled(sized("2")).agents.at(0).size, (Size{2, 2}));
  EXPECT_EQ(suggested(), "--role start.size=cells");
  EXPECT_EQ(settled(sized("10, 16")).agents.at(0).size, (Size{1, 2}));
  EXPECT_EQ(suggested(), "--role start.size=pixels");
}

TEST_F(LevelDungeons, AWideCartWraps) {
  const std::string cart =
      at(1, "guard", with({{"size", "2x1"}, {"ending", "wrap"}}) + "<polyline points='0,0 50,0'/>");
  EXPECT_EQ(
      read(hall(cart)).hazards,
      (std::vector<Hazard>{Mover{.name = "guard", .route = {{1, 0}, {6, 0}}, .ending = Ending::wrap, .size = {2, 1}}}));
}

TEST_F(LevelDungeons, ACameraSweeps) {
  const std::string level = hall(at(1, "guard",
                                    with({{"sight", "4"},
                                          {"angle", "40"},
                                          {"sweep.from", "right"},
                                          {"sweep.to", "135"},
                                          {"sweepTicks", "6"},
                                          {"sweep_pause", "2"}})));
  const auto sight_of = [](const Scenario& scenario) { return std::get<Mover>(scenario.hazards.at(0)).sight.value(); };
  EXPECT_EQ(sight_of(read(level)), (Sight{.range = 4, .angle = 40, .sweep = Sweep{0, 135, 6, 2}}));
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(sight_of(settled(edited(level, "sweepTicks", "sweepTime"))), Sight{.range = 4});
}

TEST_F(LevelDungeons, AScenarioKeepsTheItemsAndLeversOfItsMap) {
  write("hall.tmx", hall(at(1, "small_key") + at(2, "lever", "", "pull")));
  const Scenario scenario = read(
      "sidestep: 1\nmap: {file: hall.tmx}\ngates: [{cells: [4, 0], spends: small_key}, {cells: [5, 0], while: pull}]");
  EXPECT_EQ(scenario.items, (std::vector<Item>{{"small_key", Cell{1, 0}}}));
  EXPECT_EQ(scenario.levers, (std::vector<Lever>{{"pull", Cell{2, 0}}}));
}

}  // namespace
}  // namespace sidestep
