// Limits on loading, and writing files.
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "formats/support.hpp"
#include "io/text/text.hpp"
#include "os/output_file.hpp"

namespace sidestep {
namespace {

template <typename Work>
std::optional<Limit> limit_reached_by(Work work) {
  try {
    work();
  } catch (const LimitReached& stop) {
    return stop.limit();
  }
  return std::nullopt;
}

TEST(Limits, AHugeFileIsRefusedUnread) {
  const Folder folder;
  std::filesystem::resize_file(folder.write("huge.yaml", ""), std::size_t{1} << 30U);
  EXPECT_TRUE(mentions(error_from([&] { return load(folder / "huge.yaml"); }), "larger than the limit of 640 MiB"));
}

TEST(Limits, MapSides) {
  EXPECT_EQ(parse("sidestep: 1\nmap: " + repeated(".", 32'768)).grid.width(), 32'768);
  EXPECT_TRUE(mentions(error_in("sidestep: 1\nmap: " + repeated(".", 32'769)), "the limit is 32768 a side"));
  EXPECT_TRUE(mentions(error_in("sidestep: 1\nmap: |\n" + repeated(" .\n", 32'769)), "the limit of 32768"));
}

TEST(Limits, TooManyHazardsAreRefusedUnparsed) {
  EXPECT_TRUE(mentions(error_in(small_map + "hazards:\n" + repeated("- [\n", 1'000'001)), "than the limit of 1000000"));
}

TEST(Limits, TimeMemoryAndCancellationHoldWhileLoading) {
  const std::string route = repeated("[0, 0], ", 50'000) + "[0, 0]";
  const std::atomic<bool> cancel = true;
  for (const std::string& text :
       {formats::concat(small_map, "hazards: [{type: mover, route: [", route, "]}]"),
        R"({"sidestep": 1, "map": ".", "hazards": [{"type": "mover", "route": [)" + route + "]}]}"}) {
    const auto limit_with = [&](const Options& limits) {
      return limit_reached_by([&] { return parse(text, "s", {.limits = limits}); });
    };
    EXPECT_EQ(limit_with({.max_seconds = 0}), Limit::seconds);
    EXPECT_EQ(limit_with({.max_memory = 1'000'000}), Limit::memory);
    EXPECT_EQ(limit_with({.cancel = &cancel}), Limit::cancelled);
  }
}

TEST(Limits, ASilentPipeDoesNotOutlastTheLimit) {
  const Folder folder;
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(limit_reached_by([&] { return load(folder / "pipe", {.limits = {.max_seconds = 0.01}}); }), Limit::seconds);
}

TEST(WriteFile, ReplacesThroughALinkAndKeepsPermissions) {
  const Folder folder;
  permissions(folder.write("old", "old"), std::filesystem::perms::owner_all);
  std::filesystem::create_symlink("old", folder / "link");
  os::write_file(folder / "link", "new");
  EXPECT_EQ(content_of(folder / "old"), "new");
  EXPECT_EQ(status(folder / "old").permissions(), std::filesystem::perms::owner_all);
}

TEST(WriteFile, NeverOverAnInput) {
  const Folder folder;
  const std::vector inputs{folder.write("in.yaml", "input")};
  std::filesystem::create_symlink("in.yaml", folder / "soft");
  std::filesystem::create_hard_link(inputs[0], folder / "hard");
  for (const char* name : {"in.yaml", "./in.yaml", "soft", "hard"}) {
    EXPECT_TRUE(mentions(error_from([&] { os::write_file(folder / name, "x", inputs); }), "one of the inputs"));
  }
  EXPECT_EQ(content_of(inputs[0]), "input");
  EXPECT_TRUE(
      mentions(error_from([&] { os::require_writable(folder / "no/such", os::FileKind::png); }), "No such file"));
  EXPECT_TRUE(mentions(error_from([&] { os::require_writable(folder / ".", os::FileKind::png); }), "it is a folder"));
}

TEST(WriteFile, AFailedWriteLeavesTheOldFileAndNoOther) {
  const Folder folder;
  const auto file = folder.write("out", "old");
  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tiny{.rlim_cur = 10, .rlim_max = usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tiny);
  const std::string error = error_from([&] { os::write_file(file, repeated("new", 100)); });
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(mentions(error, "cannot write the file"));
  EXPECT_EQ(content_of(file), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "."), {}), 1);
}

}  // namespace
}  // namespace sidestep
