// Plain data as bytes, in which a game's agents, edits and results cross to JavaScript many times sooner than as JSON.
// package/packing.js is the other side.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/result.hpp"
#include "sidestep/world.hpp"

namespace sidestep::javascript {

/// A value is its tag, and then what is said here. Sizes and addresses have 32 bits, and nothing is aligned.
enum class Tag : std::uint8_t {
  null,
  no,
  yes,
  number,  ///< A double.
  text,    ///< Its size and its bytes.
  list,    ///< Values, and `end`.
  map,     ///< Keys and values in turn, and `end`.
  end,
  // Only the engine writes these.
  word,   ///< The address and size of a text that never changes.
  steps,  ///< The address and count of Steps.
  ticks,  ///< The address, width and height of a TickMap's ticks.
};

// These read the usual spellings by the tables of keys. They give nothing for any other, or for a fault, and leave
// those to the reader of JSON, which has the messages. `origin` gives the size of the map and its places.

[[nodiscard]] std::optional<std::vector<Agent>> unpack_agents(const char* bytes, const Scenario& origin);
[[nodiscard]] std::optional<Edit> unpack_edit(const char* bytes, const Scenario& origin);
[[nodiscard]] std::optional<std::vector<std::vector<Step>>> unpack_plans(const char* bytes, const Scenario& origin);

// These replace the content of `bytes`, which points into the result.

/// Whether the tables of keys say all that its JSON does, given that its plans are only steps.
[[nodiscard]] bool packs_whole(const Result& result);
void pack_whole(const Result& result, std::string& bytes);
/// A list of the result's JSON, the steps of each answer, and its map.
void pack_in_parts(std::string_view json, const Result& result, std::string& bytes);
/// For each agent, its `start`, which may have been a name, and the other keys in which it differs from what it was.
void pack_changes(std::span<const Agent> before, std::span<const Agent> after, std::string& bytes);

}  // namespace sidestep::javascript
