#include "formats/support.hpp"

namespace sidestep {
namespace {

class Csv : public testing::Test {
 protected:
  std::string scenario_for(const std::string& table, const std::string& map = "[..., ...]") const {
    folder.write("t.csv", table);
    return "sidestep: 1\nmap: " + map + "\nhazards: [{type: onset, ticks: {file: t.csv}}]";
  }
  std::vector<Tick> ticks(const std::string& table, const std::string& map = "[..., ...]") const {
    return std::get<Onset>(parse(scenario_for(table, map), folder / "s.yaml", {.guess = guess}).hazards.at(0)).ticks;
  }
  std::string error(const std::string& table) const {
    return error_from([&] { return ticks(table); });
  }

  Folder folder;
  bool guess = false;
};

TEST_F(Csv, AsSpreadsheetsAndScriptsSaveIt) {
  for (const char* table : {
           "5,,12\n7,0,\n",
           "\uFEFF5;;12\r\n7;0;",
           "sep=;\n5;;12\n7;0;\n",
           "5\t\t12\n7\t0\t\n",
           "  5  inf 12\n  7    0 NaN\n",
           "# time of arrival\n5.000e+00 inf 1.200e+01\n7.000e+00 0.000e+00 inf\n",
           "\"5\", \"\", \"12\"\n7 , 0 , None\n",
           "5,never,12,\n7,0,-,\n",
           "5,,12,,,\n7,0,,,,\n,,,,,\n",
           "Fumée, étage 1\n\n5,,12\n\n7,0,\n\n",
           "Smoke;;\n;;\nA;B;C\n5,0;;12,00\n7,0;0;\n",
           "Run,3,\n5,,12\n7,0,\n",
           "0,1,2\n5,,12\n7,0,\n",
           ",0,1,2\n0,5,,12\n1,7,0,\n",
           "y/x,1,2,3\nnorth,5,,12\nsouth,7,0,\n",
           "north,5,,12\nsouth,7,0,\n",
           "\"5,0\",,12\n7,0,\n",
           "5.000,Infinity,12.000\n7,0,null\n",
       }) {
    EXPECT_EQ(ticks(table), (std::vector<Tick>{5, forever, 12, 7, 0, forever})) << table;
  }
}

TEST_F(Csv, RowsThatLookLikeSomethingElseAreKept) {
  EXPECT_EQ(ticks("0,1,2\n1,2,3\n"), (std::vector<Tick>{0, 1, 2, 1, 2, 3}));
  EXPECT_EQ(ticks("Title\n0,1,2\n1,2,3\n"), (std::vector<Tick>{0, 1, 2, 1, 2, 3}));
  EXPECT_EQ(ticks("Title,,\n,,\n1,2,3\n"), (std::vector<Tick>{forever, forever, forever, 1, 2, 3}));
  EXPECT_EQ(ticks("4\n\n6\n", "[., ., .]"), (std::vector<Tick>{4, forever, 6}));
}

TEST_F(Csv, FractionsOfTicksAndMissingValuesAreInDoubt) {
  EXPECT_TRUE(mentions(error("1;2;3\n4,5;5,5;6\n"), "t.csv:2: times such as 4,5 are not whole ticks"));
  for (const std::string missing : {"#N/A", "NA", "n/a"}) {
    EXPECT_TRUE(mentions(error("1,2,3\n4," + missing + ",6\n"), "t.csv:2: column 2: '" + missing + "' is a missing"));
  }
  guess = true;
  EXPECT_EQ(ticks("1,2,3\n4.5,#N/A,6\n"), (std::vector<Tick>{1, 2, 3, 5, forever, 6}));
}

TEST_F(Csv, AHeaderDoesNotStandInForAMissingRow) {
  for (const char* table : {"0,1,2\n40,9,7\n", "Smoke\n1,2,3\n,,\n"}) {
    EXPECT_TRUE(mentions(error(table), "looks like a header of column numbers")) << table;
  }
  const std::vector<Tick> whole{0, 1, 2, 40, 9, 7};
  EXPECT_EQ(ticks("0,1,2\n0,1,2\n40,9,7\n"), whole);
  EXPECT_EQ(ticks("a,b,c\n0,1,2\n40,9,7\n"), whole);
  folder.write("t.csv", "0,1,2\n40,9,7\n");
  const std::string text =
      "sidestep: 1\nmap: [..., ...]\nhazards: [{type: onset, ticks: {file: t.csv, header: false}}]";
  EXPECT_EQ(std::get<Onset>(parse(text, folder / "s.yaml").hazards.at(0)).ticks, whole);
}

TEST_F(Csv, AFirstRowWithABadFieldIsNoTitle) {
  for (const char* first : {"4,#REF!,4", "4,4O,4", ",oops,", "4,oops,"}) {
    EXPECT_TRUE(mentions(error(first + std::string("\n1,2,3\n,,\n")), "t.csv:1: column 2: ")) << first;
  }
  EXPECT_TRUE(mentions(error("#¡REF!,4,4\n1,2,3\n,,\n"), "t.csv:1: column 1: "));
  EXPECT_TRUE(mentions(error("4,4O,4\n1,2,3\n4,5,6\n"), "t.csv:1: column 2: "));
}

TEST_F(Csv, ATableMayBeginAtTheBottomAndHaveItsOwnCells) {
  const auto laid_out = [&](const std::string& table, const std::string& keys) {
    folder.write("t.csv", table);
    const std::string text =
        "sidestep: 1\nmap: [..., ...]\nframe: {cell_size: 0.2}\nhazards: [{type: onset, ticks: {file: t.csv}, " + keys +
        "}]";
    return std::get<Onset>(parse(text, folder / "s.yaml").hazards.at(0)).ticks;
  };
  EXPECT_EQ(laid_out("7,8,9\n4,5,6\n", "first_row: bottom"), (std::vector<Tick>{4, 5, 6, 7, 8, 9}));
  EXPECT_EQ(laid_out("9,3\n", "cell_size: 0.4"), (std::vector<Tick>{9, 9, 3, 9, 9, 3}));
  // The middle column and the upper row each lie under two entries.
  EXPECT_EQ(laid_out("7,\n9,8\n", "cell_size: 0.3"), (std::vector<Tick>{7, 7, 8, 9, 8, 8}));
  EXPECT_EQ(laid_out("9,8\n7,\n", "cell_size: 0.3, first_row: bottom"), (std::vector<Tick>{7, 7, 8, 9, 8, 8}));
  EXPECT_EQ(laid_out("9,9,9,9,9,9\n9,4,9,9,9,9\n9,9,9,9,5,9\n9,9,9,9,9,9\n", "cell_size: 0.1"),
            (std::vector<Tick>{4, 9, 9, 9, 9, 5}));
  EXPECT_TRUE(mentions(error_from([&] { laid_out("7,8,9\n4,5,6\n", "cell_size: 0.1"); }), "the map is 6 by 4"));
  EXPECT_TRUE(mentions(error_from([&] { laid_out("7", "cell_size: 1e-6"); }), "past the limit"));
}

TEST_F(Csv, AWrongSizeIsPutDownToEmptyRowsWhereTheyMayBeTheCause) {
  EXPECT_TRUE(mentions(error(",,\n,4,\n,,\n"), "has 3 rows, but the map has 2; 2 are empty rows"));
  EXPECT_TRUE(mentions(error(",4,\n\n"), "leave out empty rows at the end"));
  EXPECT_TRUE(mentions(error("1,2\n3,4\n"), "leave out empty columns at the end"));
}

TEST_F(Csv, DoubtIsAnError) {
  EXPECT_TRUE(mentions(error("Fum\351e\n1,2,3\n4,5,6\n"), "t.csv:1: the byte \\xe9 is not UTF-8; save the file as"));
  EXPECT_TRUE(mentions(error("1,2,3\n"), "has 1 rows, but the map has 2"));
  EXPECT_TRUE(mentions(error("1,2\n3,4\n5,6\n"), "may be swapped"));
  EXPECT_TRUE(mentions(error("9,8,7\n1,2,3\n4,5,6\n"), "t.csv:3: the table has 3 rows"));
  EXPECT_TRUE(mentions(error(",,\n1,2,3\n,,\n"), "has 3 rows"));
  EXPECT_TRUE(mentions(error("1,2,3\n4,5\n"), "t.csv:2: this row has 2 values"));
  EXPECT_TRUE(mentions(error("1,5,2,3\n4,5,6\n"), "decimal commas"));
  EXPECT_TRUE(mentions(error("1,2,3\n4,5O,6\n"), "t.csv:2: column 2: '5O' is not a tick"));
  EXPECT_TRUE(mentions(error("1,2,3\n4,-1,6\n"), "'-1' is negative"));
  EXPECT_TRUE(mentions(error("1,2,3\n4,1e30,6\n"), "over the limit"));
  EXPECT_TRUE(mentions(error("1;2;3\n4;1.234;6\n"), "thousands separator"));
  EXPECT_TRUE(mentions(error("1,2,3\n4,\"1,234\",6\n"), "thousands separator"));
  EXPECT_TRUE(mentions(error("0,5,6,\n1,7,8,\n"), "first column numbers the rows"));
}

}  // namespace
}  // namespace sidestep
