// Files as editors save them and people type them.
#include "formats/support.hpp"

namespace sidestep {
namespace {

std::string with_line_ends(const std::string& text, const std::string& line_end) {
  std::string changed;
  for (const char letter : text) {
    changed += letter == '\n' ? line_end : std::string(1, letter);
  }
  return changed;
}

std::string utf16_bytes(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(AsSaved, LineEndsMarksAndPadding) {
  for (const char* name : {"scenario.yaml", "scenario.json"}) {
    const std::string text = content_of(std::string(SIDESTEP_SOURCE_DIR "/tests/formats/saved/") + name);
    for (const std::string& variant :
         {with_line_ends(text, "\r\n"), with_line_ends(text, "\r"), with_line_ends(text, "\r\r\n"),
          with_line_ends(text, "  \n"), with_line_ends(text, "\t\r\n"), with_line_ends(text, "\n\n"),
          with_line_ends(text, "\n \t\n"), "  " + with_line_ends(text, "\n  "), "\xEF\xBB\xBF" + text, "\n\n" + text,
          text.substr(0, text.size() - 1)}) {
      EXPECT_TRUE(parse(variant, name) == parse(text, name)) << variant;
    }
  }
}

TEST(AsSaved, WithTheEndOfFileMarkOfDos) { EXPECT_EQ(parse("sidestep: 1\r\nmap: S.G\r\n\x1A").grid.width(), 3); }

TEST(AsSaved, Utf16) {
  const std::u16string text = u"sidestep: 1\r\nmap: [S.]\r\nagents: [{name: 守卫🔥, start: S}]\r\n";
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(parse(utf16_bytes(text, big_endian)).agents.at(0).name, "守卫🔥");
    EXPECT_EQ(parse(utf16_bytes(u"\uFEFF" + text, big_endian)).agents.at(0).name, "守卫🔥");
    EXPECT_TRUE(mentions(error_in(utf16_bytes(text, big_endian) + "x"), ":4: the UTF-16 text has a broken character"));
  }
}

TEST(AsSaved, Utf32) {
  std::string bytes;
  for (const char letter : small_map) {
    bytes += {letter, 0, 0, 0};
  }
  EXPECT_TRUE(parse(bytes) == parse(small_map));
}

TEST(AsSaved, OtherEncodingsAreExplained) {
  EXPECT_TRUE(mentions(error_in(small_map + "# caf\xE9\n"), ":5: the byte \\xe9 is not UTF-8"));
  EXPECT_TRUE(mentions(error_in(small_map + '\0'), "zero byte"));
  EXPECT_TRUE(mentions(error_in(small_map + '\0' + "agents: []"), ":5: this is not a text file"));
  EXPECT_TRUE(mentions(error_in(small_map + "# \xE5\xAE"), ":5: the byte \\xe5 is not UTF-8"));
  EXPECT_TRUE(mentions(error_in(utf16_bytes(u"a:\r\n\xDC00 ", false)), ":2: the UTF-16 text has a broken character"));
}

TEST(AsSaved, RowsThatYamlWouldMisread) {
  const Grid grid = Grid::from_rows({"###", "..#", "#.#"});
  for (const char* map : {
           " |\n  ###\n  S.#\n  #.#",
           " >- # the hall\n  ###\n  S.#\n\n  #.#\n# the rest",
           " |\n\t###\n\tS.#\n\t#.#",
           " |\n   ###\n   S.#\n  #.#",
           "\n  # the hall\n  ###\n  S.#\n  #.#",
           "\n  - ###\n  - S.#  # the door\n  # - ...\n  - #.#",
           "\n- '###'\n- \"S.#\"\n- #.#",
           " [###, S.#, #.#]",
           " [\n  ###,  # the top\n  S.#,\n  #.#\n]",
           " \"###\\nS.#\\n#.#\"",
           " &hall |\n  ###\n  S.#\n  #.#",
       }) {
    EXPECT_TRUE(parse(std::string("sidestep: 1\nmap:") + map + "\nagents: [{start: S}]").grid == grid) << map;
  }
  const Scenario words = parse("sidestep: 1\nmap:\n- 1.50\n- true\n- null\n- 0012\n- 1e10", "s.yaml", {.guess = true});
  EXPECT_EQ(words.grid.height(), 5);
  EXPECT_TRUE(words.places.at("5") == Cells(Cell{2, 0}));
}

TEST(AsSaved, BadRowsAreExplained) {
  const auto error_for = [](const std::string& map) { return error_in("sidestep: 1\nmap:" + map); };
  EXPECT_TRUE(mentions(error_for(" |\n  ...\n  ..\n"), ":4: map[1]: row 1 has 2 cells, but row 0 has 3"));
  EXPECT_TRUE(mentions(error_for(" |\n  ...\n  .█.\n"), ":4: map[1]: '█' at [1, 1] has no meaning"));
  EXPECT_TRUE(mentions(error_for(" |\n  ...\n  # #\n"), "a space at [1, 1]"));
  EXPECT_TRUE(mentions(error_for(" |\n###\n#S#\n"), ":3: indent every row"));
  EXPECT_TRUE(mentions(error_for(" |\n  #S#\n###\n"), ":4: indent every row"));
  EXPECT_TRUE(mentions(error_for(" #S.G#\n"), "YAML takes '#S.G#' for a comment"));
}

TEST(AsSaved, NamesThatYamlWouldMisread) {
  const auto agent = [](const std::string& name) { return small_map + "agents:\n- start: S\n  name: " + name; };
  for (const char* name : {"no", "007", "1.50", "true", "2024-01-02", "Ωμέγα"}) {
    EXPECT_EQ(parse(agent(name)).agents.at(0).name, name);
  }
  EXPECT_TRUE(mentions(error_in(agent("#1")), "YAML takes '#1' for a comment"));
  EXPECT_TRUE(mentions(warnings_in(agent("robot #1")).at(0), "so the name is 'robot'"));
  EXPECT_TRUE(warnings_in(agent("robot  # the first")).empty());
}

TEST(AsSaved, LinesAreRightAfterOtherScripts) {
  EXPECT_TRUE(mentions(error_in("# 仓库的平面图，第一层，东侧\n" + small_map + "# Ωμέγα\nrules:\n  swaps: x"),
                       ":8: rules.swaps"));
}

TEST(AsSaved, SyntaxErrorsHaveLineAndAdvice) {
  EXPECT_TRUE(mentions(error_in(small_map + "rules:\n\torder: together"), ":6: this is not valid YAML"));
  EXPECT_TRUE(mentions(error_in(small_map + "rules:\n\torder: together"), "indent with spaces"));
  EXPECT_TRUE(mentions(error_in(small_map + "agents: [{name: #1, start: S}]"), "start of a comment"));
  EXPECT_TRUE(mentions(error_in("sidestep:\u00A01\nmap: [..]"), "no-break space"));
  EXPECT_TRUE(mentions(error_in("```yaml\n" + small_map + "```"), "Markdown"));
  EXPECT_TRUE(mentions(error_in(small_map + "---\n" + small_map), "a second YAML document"));
  EXPECT_TRUE(mentions(error_in("{\"sidestep\": 1,\n\"map\": [\"..\" \"..\"]}"), ":2: this is not valid JSON"));
  EXPECT_TRUE(mentions(error_in("{\"sidestep\": 1,\n\"map\": [\"..\"\n"), ":2: the JSON ends too early"));
}

}  // namespace
}  // namespace sidestep
