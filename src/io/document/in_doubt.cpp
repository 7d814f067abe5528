// The message that refuses a file in doubt.
#include <algorithm>
#include <set>

#include "io/text/text.hpp"
#include "sidestep/formats.hpp"

namespace sidestep {
namespace {

std::string refusal_of(const std::vector<Ambiguity>& ambiguities, std::string_view error) {
  std::string text;
  std::string options;
  std::set<std::string> listed;
  const auto add = [&](const std::string& words) { options += listed.insert(words).second ? ' ' + words : ""; };
  for (const Ambiguity& ambiguity : ambiguities) {
    formats::append(text, formats::printable(ambiguity.message), '\n');
    for (const auto& [option, value] : ambiguity.settings) {
      add(value.empty() ? option : formats::concat(option, ' ', formats::shell_word(value)));
    }
  }
  if (std::ranges::any_of(ambiguities, [](const Ambiguity& one) { return one.settings.empty(); })) {
    add("--guess");
  }
  if (!error.empty()) {
    formats::append(text, formats::printable(error), '\n');
  }
  return formats::concat(text, "The file is in doubt: ", ambiguities.size() == 1 ? "this" : "each of these",
                         " may decide the verdict. If the suggested reading is right, add:\n ", options);
}

}  // namespace

InDoubt::InDoubt(std::vector<Ambiguity> ambiguities, std::string_view error)
    : InputError(refusal_of(ambiguities, error)), ambiguities_(std::move(ambiguities)) {}

}  // namespace sidestep
