#include "io/document/document.hpp"

#include "formats/support.hpp"

namespace sidestep::formats {
namespace {

std::string outline_of(const Node& node) {
  std::string text;
  if (node.is_map()) {
    for (const auto& [key, value] : node.members()) {
      append(text, key.text(), '=', outline_of(value), ' ');
    }
    return concat(node.size(), '{', text, '}');
  }
  if (node.is_list()) {
    for (const Node item : node) {
      append(text, outline_of(item), ' ');
    }
    return concat(node.size(), '[', text, ']');
  }
  return node.is_null() ? "~" : concat(node.is_number() ? "#" : "", node.text());
}

std::string outline(const std::string& text, const char* name = "d.yaml") {
  const LoadOptions options;
  Loader loader(options);
  const Source source(name, text);
  try {
    return outline_of(Document(source, loader).root());
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Document, JsonAndYamlGiveOneTree) {
  for (const std::string text :
       {R"([[1, 2], [ 16383 ,0 ], [16384, 1], [1, 2, 3], [-1, 2], [1.5, 2], [], [7]])",
        R"([1, null, "a", 20, -3, 4, 1e5, "5", true, "b\"\u00e9", "", 123456789012345678901234])",
        R"({"a": {"b": [[0, 0], {"at": [1, 1]}, [2, 2]]}, "": null, "c": [1, 2, ]})"}) {
    EXPECT_EQ(outline(text, "d.json"), outline("--- " + text));
  }
  EXPECT_EQ(outline(R"([[1, 22], "3", null])"), "3[2[#1 #22 ] 3 ~ ]");
}

TEST(Document, JsonMayHaveCommentsAndInfinity) {
  EXPECT_EQ(outline("// a\n[1, /* b */ Infinity, -Infinity, NaN]", "d.json"), "4[#1 Infinity -Infinity NaN ]");
}

TEST(Document, BrokenJsonIsRefused) {
  for (const char* text :
       {"[1 2]", "[[1, 2] [3, 4]]", "[1,, 2]", "[,]", "[1] x", "[nullx]", "[\"a\nb\"]", R"(["\udc00"])"}) {
    EXPECT_TRUE(mentions(outline(text, "d.json"), "this is not valid JSON")) << text;
  }
  EXPECT_TRUE(mentions(outline("{\"a\": 1,\n\"\\u0061\": 2}"), "d.yaml:2: the key 'a' is repeated"));
}

TEST(Document, FlowYamlMayBeginLikeJson) { EXPECT_EQ(outline(R"({"a": [b, 1/2]})"), "1{a=2[b 1/2 ] }"); }

TEST(Document, TagsAreIgnored) { EXPECT_EQ(outline("a: !!python/tuple [1, !!int 2, !!str 3]"), "1{a=3[#1 #2 3 ] }"); }

TEST(Document, AliasesAndMerges) {
  EXPECT_EQ(outline("- &a {x: 1, y: &n 2}\n- {<<: *a, y: 3}\n- {y: *n, <<: [{z: 4, x: 5}, *a]}"),
            "3[2{x=#1 y=#2 } 2{y=#3 x=#1 } 3{y=#2 z=#4 x=#5 } ]");
  EXPECT_TRUE(mentions(outline("a: &a [*a]"), "follows no finished anchor"));
  EXPECT_TRUE(mentions(outline("a: {<<: 1}"), "needs a mapping"));
}

TEST(Document, NestingIsLimited) {
  EXPECT_TRUE(mentions(outline(repeated("[", 100) + repeated("]", 100)), "0[]"));
  for (const std::string& text : {repeated("[", 100) + "[1, 2]" + repeated("]", 100), repeated("[", 100'000),
                                  repeated("{a: ", 100'000), repeated("- ", 100'000)}) {
    EXPECT_TRUE(mentions(outline(text), "deeper than the limit of 100"));
  }
}

TEST(Document, AliasesAreLimited) {
  std::string wide = "a0: &a0 x\n";
  std::string deep = wide;
  for (int i = 1; i < 200; ++i) {
    append(wide, 'a', i, ": &a", i, " [", repeated(concat("*a", i - 1, ", "), 9), "]\n");
    append(deep, 'a', i, ": &a", i, " [*a", i - 1, "]\n");
  }
  EXPECT_TRUE(mentions(outline(wide), "more than the limit of 10000000 values"));
  EXPECT_TRUE(mentions(outline(deep), "deeper than the limit"));
}

TEST(Text, PrintableDisarmsControls) {
  const std::string safe = printable("é\x1b[2J\n\xC2\x9B\xFF\xE2\x80\xAE\xE2\x80\xAC");
  EXPECT_EQ(safe, R"(é\x1b[2J\x0a\u009b\xff\u202e\u202c)");
  EXPECT_EQ(printable(safe), safe);
  EXPECT_EQ(in_quotes(repeated("é", 61)), "'" + repeated("é", 60) + "...'");
}

TEST(Text, IntegersAreExact) {
  EXPECT_EQ(to_integer("9007199254740993.0"), 9'007'199'254'740'993);
  EXPECT_EQ(to_integer("-1200e-2"), -12);
  for (const char* text : {"", "-", "+-1", "1.5", "1e-1", "1e19", "0x10", "1 ", "nan", "_1", "9223372036854775808"}) {
    EXPECT_FALSE(to_integer(text)) << text;
  }
}

}  // namespace
}  // namespace sidestep::formats
