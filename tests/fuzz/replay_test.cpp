// Runs every seed and kept finding through its target, with any compiler.
#include <gtest/gtest.h>

#include "formats/support.hpp"
#include "fuzz/targets.hpp"

namespace sidestep::fuzz {
namespace {

const std::filesystem::path corpus = SIDESTEP_SOURCE_DIR "/tests/fuzz/corpus";

TEST(Fuzz, EveryCorpusHasATarget) {
  EXPECT_EQ(static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator(corpus), {})), targets().size());
}

TEST(Fuzz, CorporaReplay) {
  for (const Target& target : targets()) {
    EXPECT_FALSE(is_empty(corpus / target.name)) << target.name;
    for (const auto& file : std::filesystem::directory_iterator(corpus / target.name)) {
      // An exact allocation, so that ASan sees a read past the end.
      const std::string content = content_of(file.path());
      const std::vector<char> bytes(content.begin(), content.end());
      EXPECT_NO_THROW(target.run({bytes.data(), bytes.size()})) << file.path();
    }
  }
}

}  // namespace
}  // namespace sidestep::fuzz
