// What the readers of one load share: its options, its limits on time and memory, and its way to files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/cells.hpp"
#include "base/lists.hpp"
#include "core/model/budget.hpp"
#include "core/model/validate.hpp"
#include "io/text/source.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::formats {

/// `options` must outlive it. Reading, charging and spending throw LimitReached when `options.limits` say so.
class Loader {
 public:
  explicit Loader(const LoadOptions& options = no_options) : options_(&options), budget_(options.limits) {}

  [[nodiscard]] const LoadOptions& options() const { return *options_; }
  /// What the question that will be asked lets pass in an agent.
  [[nodiscard]] MayBeWall may_be_wall() const { return {options_->for_travel, options_->for_closest}; }
  /// Calls `work` with other options in force, as for a file that a scenario names. The limits stay as they are.
  template <typename Work>
  auto with_options(const LoadOptions& options, Work work) {
    struct Restore {
      Loader* loader;
      const LoadOptions* outer;
      ~Restore() { loader->options_ = outer; }
    };
    const Restore restore{this, std::exchange(options_, &options)};
    return work();
  }

  /// The bytes of a file, or of standard input for "-". Tells `on_file`. Throws InputError past limits::file_bytes.
  [[nodiscard]] Source read(const std::filesystem::path& file);
  /// The same, decoded.
  [[nodiscard]] Source read_text(const std::filesystem::path& file);
  /// The plainest path of that file, or nothing if there is none.
  [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& file) const;
  /// The files in a folder whose names have this extension, such as ".txt", in order.
  [[nodiscard]] std::vector<std::filesystem::path> find_all(const std::filesystem::path& folder,
                                                            std::string_view extension) const;
  /// Bytes from memory, under the same limits.
  [[nodiscard]] Source copy(std::string_view content, const std::filesystem::path& name);

  /// Whether the files that are now read are maps of a scenario, which may add agents and links of its own.
  [[nodiscard]] bool is_within_scenario() const { return is_within_scenario_; }
  void enter_scenario() { is_within_scenario_ = true; }

  /// Call before an allocation that grows with the input.
  void charge(std::size_t bytes) { budget_.charge(bytes); }
  void charge_grid(std::size_t width, std::size_t height) { charge((width / 8 + 8) * height); }
  void refund(std::size_t bytes) { budget_.refund(bytes); }
  /// Call in every long loop. A unit is some ten nanoseconds of work.
  void spend(std::size_t units) { meter_.spend(units); }
  [[nodiscard]] Meter& meter() { return meter_; }

  /// Passes a message, made safe for a terminal, to `on_warning`. After limits::warnings, says once that more follow.
  void warn(std::string_view message);
  /// Notes something that may decide the verdict; the reader goes on with the likeliest reading. With `guess` this
  /// is a warning. It is dropped if its one setting is `--accept NAME`, and that has been given.
  void note_ambiguity(Ambiguity ambiguity);
  /// Throws InDoubt if anything was noted. Call it when the whole load is done, so that the user sees all at once.
  /// `error` is what has stopped the load, if anything has.
  void refuse_if_in_doubt(std::string_view error = {}) const;
  [[nodiscard]] bool accepts(std::string_view reading) const;
  /// False when a warning would go unheard, so that finding it can be skipped.
  [[nodiscard]] bool wants_warnings() const;

 private:
  static inline const LoadOptions no_options{};

  [[nodiscard]] std::string read_all(int descriptor, const Source& name);
  void wait_for_input(int descriptor);

  const LoadOptions* options_;
  Budget budget_;
  Meter meter_{budget_};
  std::size_t warnings_ = 0;
  std::vector<Ambiguity> ambiguities_;
  bool is_within_scenario_ = false;
};

}  // namespace sidestep::formats
