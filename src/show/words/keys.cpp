#include "show/words/keys.hpp"

#include <algorithm>

#include "core/model/validate.hpp"
#include "show/words/words.hpp"

namespace sidestep::report {

std::string Key::name() const {
  const std::string as_switch = hazards.empty() ? "" : "switch for " + listed(hazards);
  return gates.empty() ? as_switch : "key to " + listed(gates) + (hazards.empty() ? "" : ", and " + as_switch);
}

std::vector<Key> keys_of(const Scenario& scenario) {
  std::vector<Key> keys;
  const auto key_with = [&](const Cells& cells) -> Key& {
    const int known = find_key(keys, cells);
    return known >= 0 ? keys[known] : keys.emplace_back(Key{cells});
  };
  for (const Gate& gate : scenario.gates) {
    if (!gate.key.empty()) {
      key_with(gate.key).gates.push_back(gate.name);
    }
  }
  for (const Hazard& hazard : scenario.hazards) {
    if (!until_of(hazard).empty()) {
      key_with(until_of(hazard)).hazards.push_back(name_of(hazard));
    }
  }
  return keys;
}

int find_key(std::span<const Key> keys, const Cells& cells) {
  const auto found = std::ranges::find_if(keys, [&](const Key& key) { return key.cells == cells; });
  return found == keys.end() ? -1 : static_cast<int>(found - keys.begin());
}

}  // namespace sidestep::report
