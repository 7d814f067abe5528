#include "foreign/tiled_maps.hpp"

namespace sidestep {
namespace {

using tmx::with;

class LevelRoles : public Levels {
 protected:
  /// An object in the column `x` of a single row. Its id is one more.
  static std::string at(int x, const std::string& type, const std::string& inside = "", const std::string& name = "") {
    return "<object id='" + std::to_string(x + 1) + "' type='" + type + "' name='" + name + "' x='" +
           std::to_string(10 * x + 5) + "' y='5'>" + inside + "</object>";
  }

  Scenario row_of(const std::string& objects, LoadOptions options = {}) {
    options.walls = "none";
    options.guess = true;
    return read(tmx::map(9, 1, tmx::objects(objects)), options);
  }
};

TEST_F(LevelRoles, AGoalRefersToItsStart) {
  const std::string starts = at(0, "start") + at(1, "start", "", "1");
  const Scenario scenario =
      row_of(starts + at(4, "goal", with({{"agent", "@1"}})) + at(5, "goal", with({{"agent", "@0"}})));
  EXPECT_EQ(scenario.agents.at(0).goal, Cells(Cell{4, 0}));
  EXPECT_EQ(scenario.agents.at(1).goal, Cells(Cell{5, 0}));
  EXPECT_TRUE(fails_with("'coin', which is not a start", [&] {
    row_of(at(0, "coin") + at(4, "goal", with({{"agent", "@1"}})));
  }));
  const Scenario json = read(R"({"width": 3, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [
    {"type": "objectgroup", "objects": [{"id": 7, "type": "start"},
      {"type": "goal", "x": 2, "properties": [{"name": "agent", "type": "object", "value": 7}]}]}]})",
                             {.walls = "none"});
  EXPECT_EQ(json.agents.at(0).goal, Cells(Cell{2, 0}));
}

TEST_F(LevelRoles, AStartStandsInTheMiddleOfItsPolygon) {
  const auto start = [&](const std::string& points) {
    const std::string object = "<object type='start'><polygon points='" + points + "'/></object>";
    return read(tmx::map(5, 3, tmx::objects(object)), {.walls = "none"}).agents.at(0).start;
  };
  EXPECT_EQ(start("0,0 50,0 50,30 0,30"), (Cell{2, 1}));
  EXPECT_EQ(start("0,0 50,0 50,10 10,10 10,30 0,30"), (Cell{2, 0}));
}

TEST_F(LevelRoles, KeysAndGatesAreTiedFromEitherEnd) {
  const std::vector<Gate> expected{{.name = "vault", .cells = Cell{4, 0}, .key = Cell{1, 0}}};
  const std::string key = at(1, "key", "", "Red key");
  const std::string gate = at(4, "gate", "", "vault");
  for (const std::string& objects :
       {key + at(4, "gate", with({{"key", "red_key"}}), "vault"), key + at(4, "gate", with({{"needs", "@2"}}), "vault"),
        at(1, "key", with({{"type", "Ruby"}})) + at(4, "gate", with({{"lockedWith", "Ruby"}}), "vault"),
        at(1, "switch", with({{"opens", "vault"}})) + gate, at(1, "switch", with({{"wire", "@5"}})) + gate,
        at(1, "switch", "<properties><property name='all'><item type='object' value='5'/></property></properties>") +
            gate}) {
    EXPECT_EQ(row_of(objects).gates, expected) << objects;
    EXPECT_EQ(warnings(), "") << objects;
  }
}

TEST_F(LevelRoles, AButtonOnAWallIsWorkedFromBesideIt) {
  const Scenario scenario =
      row_of(at(0, "wall") + at(1, "wall") + at(1, "switch", with({{"opens", "gate"}})) + at(4, "gate"));
  EXPECT_EQ(scenario.gates.at(0).key, Cells(Cell{2, 0}));
  EXPECT_TRUE(warned("worked from the floor beside it: 'switch'"));
}

TEST_F(LevelRoles, AGateWithoutAKey) {
  EXPECT_EQ(row_of(at(0, "gate", with({{"shut", "0-2"}, {"every", "5"}, {"opaque", "false"}}))).gates,
            (std::vector<Gate>{{.name = "gate", .cells = Cell{0, 0}, .shut = {{0, 2}}, .every = 5, .opaque = false}}));
  EXPECT_EQ(row_of(at(0, "gate", with({{"key", "gold"}})) + at(1, "key", "", "tin")).gates.size(), 1U);
  EXPECT_TRUE(warned("are shut for ever: 'gate'"));
  EXPECT_TRUE(warned("names what is not in this level: 'gold'"));
  EXPECT_TRUE(warned("open nothing: 'tin'"));
  EXPECT_TRUE(row_of(at(0, "gate", with({{"key", "@0"}})) + at(1, "gate", with({{"locked", "false"}}))).gates.empty());
  EXPECT_TRUE(warned("left open: 'gate', 'gate_2'"));
}

TEST_F(LevelRoles, ASwitchEndsHazardsEvenThroughOtherObjects) {
  const std::string objects =
      at(0, "switch", with({{"a", "@2"}, {"b", "@5"}, {"c", "@6"}})) + at(1, "Repeater", with({{"next", "@3"}})) +
      at(2, "Repeater", with({{"a", "@2"}, {"b", "@4"}})) + at(3, "door") + at(4, "guard") + at(5, "goal");
  const std::vector<Hazard> expected{
      Timed{.name = "door", .cells = Cell{3, 0}, .during = {{0, forever}}, .until = Cell{0, 0}},
      Mover{.name = "guard", .route = {{4, 0}}, .until = Cell{0, 0}}};
  EXPECT_EQ(row_of(objects).hazards, expected);
  EXPECT_TRUE(warned("--role Repeater=relay"));
  EXPECT_TRUE(warned("and not on: 'goal'"));
  EXPECT_TRUE(std::get<Timed>(row_of(objects, {.roles = {{"Repeater", "ignore"}}}).hazards.at(0)).until.empty());
  EXPECT_TRUE(warned("has no key or switch: 'Repeater'"));
}

TEST_F(LevelRoles, LinksLeadWhereTheySay) {
  const std::vector<Link> both{{.from = {0, 0}, .to = {5, 0}}};
  EXPECT_EQ(row_of(at(0, "link", with({{"twin", "@6"}})) + at(5, "link", with({{"twin", "@1"}}))).links, both);
  EXPECT_EQ(row_of(at(0, "link", "", "stairs") + at(5, "link", "", "stairs")).links, both);
  EXPECT_EQ(row_of(at(0, "link", "<polyline points='0,0 20,0 50,0'/>")).links, both);
  EXPECT_EQ(row_of(at(0, "link", with({{"to", "pad"}, {"cost", "4"}})) + at(5, "link", "", "pad")).links,
            (std::vector<Link>{{.from = {0, 0}, .to = {5, 0}, .cost = 4, .both_ways = false}}));
  EXPECT_EQ(warnings(), "");
  EXPECT_TRUE(row_of(at(0, "link", with({{"to", "@2"}})) + at(1, "link") + at(5, "link", "", "lost")).links.empty());
  EXPECT_TRUE(warned("touches"));
  EXPECT_TRUE(warned("lead nowhere are ignored: 'lost'"));
}

TEST_F(LevelRoles, StopsAndThingsToCollect) {
  const Scenario scenario =
      row_of(at(0, "start") + at(1, "start", "", "bo") + at(2, "stop", with({{"order", "10"}, {"dwell", "3"}})) +
             at(3, "stop", with({{"order", "9"}})) + at(4, "collect") + at(5, "collect", with({{"agent", "bo"}})));
  EXPECT_EQ(scenario.agents.at(0),
            (Agent{.name = "agent0", .via = {Cell{3, 0}, Cell{2, 0}}, .collect = {Cell{4, 0}}, .dwell = {0, 3}}));
  EXPECT_EQ(scenario.agents.at(1).collect, (std::vector<Cells>{Cell{5, 0}}));
  EXPECT_EQ(warnings(), "");
  row_of(at(0, "start") + at(2, "stop") + at(3, "stop"));
  EXPECT_TRUE(warned("the property 'order' ranks them"));
}

TEST_F(LevelRoles, SlowAndOneWayGround) {
  const Directions leftwards{.down = true, .left = true, .up = true};
  const std::vector<Terrain> expected{{.cells = Cell{0, 0}, .cost = Cost{3, 2}},
                                      {.cells = Cell{1, 0}, .enter = leftwards, .leave = leftwards},
                                      {.cells = Cell{2, 0}, .enter = Directions{.right = true, .up = true}},
                                      {.cells = Cell{3, 0}, .cost = 4}};
  const std::string objects = at(0, "slow", with({{"cost", "3/2"}})) + at(1, "OneWay", with({{"direction", "west"}})) +
                              at(2, "one_way", with({{"enter", "up, right"}})) + at(3, "Mud") + at(4, "slow");
  EXPECT_EQ(row_of(objects, {.roles = {{"Mud", "slow:4"}}}).terrain, expected);
  EXPECT_TRUE(warned("slow ground needs a 'cost'"));
}

TEST_F(LevelRoles, LikelyRolesAreSuggested) {
  const std::string objects = at(0, "Player Start") + at(1, "Item", with({{"type", "Ruby"}})) +
                              at(2, "BossDoor", with({{"key", "Ruby"}})) + at(3, "$(x) exit") + at(4, "EnemySpawn") +
                              at(5, "spikes") + at(6, "Monkey") + at(7, "Crate") + at(8, "Warp");
  EXPECT_EQ(arrival(settled(tmx::map(9, 1, tmx::objects(objects)), {.walls = "none"})), 3);
  EXPECT_EQ(suggested(),
            "--role '$(x) exit=goal' --role BossDoor=gate --role Crate=wall --role EnemySpawn=guard --role Item=key "
            "--role Monkey=ignore --role 'Player Start=start' --role spikes=deadly --role Warp=ignore");
}

TEST_F(LevelRoles, AReadingThatMayDecideTheVerdictMustBeAccepted) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {at(1, "door"), "shut-doors"},
      {at(1, "link"), "lost-links"},
      {at(1, "link", with({{"to", "@4"}})) + at(3, "wall"), "lost-links"},
      {at(0, "start") + at(2, "stop") + at(3, "stop"), "stop-order"},
      {at(1, "switch", with({{"opens", "@77"}})), "missing-objects"},
      {at(1, "switch", with({{"opens", "@3"}})) + at(2, "goal"), "switch-targets"},
      {at(1, "wall") + at(1, "switch", with({{"opens", "gate"}})) + at(4, "gate"), "switches-in-walls"}};
  for (const auto& [objects, reading] : cases) {
    settled(tmx::map(9, 1, tmx::objects(objects)), {.walls = "none"});
    EXPECT_EQ(suggested(), "--accept " + reading);
  }
  EXPECT_EQ(
      read(tmx::map(9, 1, tmx::objects(at(1, "door", with({{"locked", "true"}})))), {.walls = "none"}).hazards.size(),
      1U);
}

TEST_F(LevelRoles, TiesAreLimited) {
  std::string names;
  std::string objects;
  for (int i = 0; i < 3200; ++i) {
    names += "k,";
    objects += at(0, "key", "", "k");
  }
  objects += at(1, "gate", with({{"key", names}}));
  EXPECT_TRUE(fails_with("too many ties between objects", [&] { row_of(objects); }));
}

}  // namespace
}  // namespace sidestep
