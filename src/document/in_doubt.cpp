// The message that refuses a file in doubt.
#include <algorithm>

#include "sidestep/formats.hpp"
#include "text/text.hpp"

namespace sidestep {
namespace {

std::string refusal_of(const std::vector<Ambiguity>& ambiguities) {
  std::string text;
  std::string options;
  std::vector<Ambiguity::Setting> listed;
  for (const Ambiguity& ambiguity : ambiguities) {
    formats::append(text, formats::printable(ambiguity.message), '\n');
    for (const Ambiguity::Setting& setting : ambiguity.settings) {
      if (std::find(listed.begin(), listed.end(), setting) == listed.end()) {
        listed.push_back(setting);
        formats::append(options, ' ', setting.option, ' ', formats::shell_word(setting.value));
      }
    }
  }
  return formats::concat(
      text, "This may decide the verdict. To take the likeliest reading, add:", options.empty() ? " --guess" : options);
}

}  // namespace

InDoubt::InDoubt(std::vector<Ambiguity> ambiguities)
    : InputError(refusal_of(ambiguities)), ambiguities_(std::move(ambiguities)) {}

}  // namespace sidestep
