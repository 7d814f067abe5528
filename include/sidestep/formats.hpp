// Reading and writing files (sidestep::formats). Bad input throws InputError, naming the file, place and cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/check.hpp"
#include "sidestep/error.hpp"
#include "sidestep/options.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// What a ROS map's unknown cells become.
enum class Unknown { wall, floor };

/// Something in a file that may decide a verdict, and that has more than one reading.
struct Ambiguity {
  /// An option and its value as the command line spells them, such as "--role" and "Enemy=guard".
  struct Setting {
    std::string option{};
    std::string value{};

    friend bool operator==(const Setting&, const Setting&) = default;
  };

  /// Names the file, the place and the cause.
  std::string message{};
  /// The options that choose the suggested reading. Empty if only `guess` or a change to the file settles it.
  std::vector<Setting> settings{};

  friend bool operator==(const Ambiguity&, const Ambiguity&) = default;
};

/// Thrown for a file in doubt. The message lists every ambiguity, and ends with the options that settle them.
class InDoubt : public InputError {
 public:
  /// `error` is what stopped the reading after those were found, if anything did.
  explicit InDoubt(std::vector<Ambiguity> ambiguities, std::string_view error = {});
  [[nodiscard]] const std::vector<Ambiguity>& ambiguities() const { return ambiguities_; }

 private:
  std::vector<Ambiguity> ambiguities_;
};

/// Named as the command line's options. One that does not apply to the file's format is an error.
struct LoadOptions {
  std::optional<std::filesystem::path> scen{};
  std::optional<std::size_t> agents{};
  std::optional<std::filesystem::path> paths{};
  std::optional<std::string> walls{};
  std::optional<std::string> level{};
  /// A level's own class names, each mapped to a role such as start, goal, guard or key.
  std::map<std::string, std::string> roles{};
  std::optional<Unknown> unknown{};
  std::optional<double> robot_radius{};
  std::optional<double> cell_size{};
  /// Receives each warning, such as a part of the file that could not be honoured.
  std::function<void(const std::string&)> on_warning{};
  /// Receives the path of each file just before it is opened. It may throw to forbid that.
  std::function<void(const std::filesystem::path&)> on_file{};
  /// Loading throws LimitReached past `max_seconds` or `max_memory`, or when `cancel` or `on_progress` stops it.
  Options limits{};
  /// Tiled: the property of the tiles that are walls, or "shapes" for those with a collision shape.
  std::optional<std::string> solid{};
  /// The side of a plain picture's pixel, in metres.
  std::optional<double> resolution{};
  /// Nav2's filter masks, as walls and as costs.
  std::optional<std::filesystem::path> keepout{};
  std::optional<std::filesystem::path> speed_mask{};
  /// Stands for the file system, as for a game's archive: a file's bytes, or nothing if there is no such file.
  /// Its paths have forward slashes, and no `.` or `..` that can be left out. It may be asked twice for a file.
  /// The name `*.tiled-project` asks for any file in that folder with that ending.
  std::function<std::optional<std::string>(const std::filesystem::path&)> read_file{};
  /// Takes the likeliest reading of a file in doubt, with a warning for each ambiguity, instead of throwing InDoubt.
  bool guess = false;
  /// The readings that a refusal has described and that are right, each by the name that it gave, such as "fences".
  std::vector<std::string> accept{};
  /// A YAML or JSON file with the options that a project's levels share: `role`, `walls`, `solid`, `level` and
  /// `accept`. Those given here win. Implies `shared`.
  std::optional<std::filesystem::path> options{};
  /// The options for levels serve many files, so those that name what this file lacks are passed over.
  bool shared = false;
  /// The scenario will be solved with `closest`, so a goal may be a wall.
  bool for_closest = false;
  /// It will be asked for a travel map, so an agent needs no start. One without is put on its goal.
  bool for_travel = false;
};

/// A scenario file or another tool's file, recognised by its content; "-" is standard input.
/// Every agent and hazard comes back named.
[[nodiscard]] Scenario load(const std::filesystem::path& file, const LoadOptions& options = {});

/// The same from memory. Messages call it `name`, and the files that it names are sought beside `name`.
[[nodiscard]] Scenario parse(std::string_view content, const std::filesystem::path& name = "<input>",
                             const LoadOptions& options = {});

/// A result file, or a MAPF solver's plans as a `fleet` result for the scenario's agents.
/// Of `options`, only `on_warning`, `on_file` and `limits` play a part.
[[nodiscard]] Result load_result(const std::filesystem::path& file, const Scenario& scenario,
                                 const LoadOptions& options = {});
[[nodiscard]] Result parse_result(std::string_view content, const Scenario& scenario,
                                  const std::filesystem::path& name = "<input>", const LoadOptions& options = {});

/// A scenario file with its map inline.
[[nodiscard]] std::string to_yaml(const Scenario& scenario);
[[nodiscard]] std::string to_json(const Scenario& scenario);

struct JsonOptions {
  /// Adds "seconds".
  bool stats = false;
};

/// A result file. The scenario's frame, if it has one, adds each plan's trajectory in metres.
[[nodiscard]] std::string to_json(const Result& result, const Scenario& scenario, const JsonOptions& options = {});

/// The outcome of `check`.
[[nodiscard]] std::string to_json(const std::optional<Fault>& fault);

}  // namespace sidestep
