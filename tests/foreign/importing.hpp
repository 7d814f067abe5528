// A fixture that loads files from a scratch folder and keeps the warnings.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "sidestep/error.hpp"
#include "sidestep/formats.hpp"

namespace sidestep {

class Importing : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = (std::filesystem::temp_directory_path() / "sidestep é XXXXXX").string();
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }

  void TearDown() override { remove_all(folder_); }

  std::filesystem::path write(const std::string& name, std::string_view content) {
    create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << content;
    return folder_ / name;
  }

  /// The file is called "input", so that nothing can be told from its name.
  Scenario read(std::string_view content, LoadOptions options = {}) {
    return parse(content, folder_ / "input", listening(std::move(options)));
  }

  LoadOptions listening(LoadOptions options = {}) {
    warnings_.clear();
    options.on_warning = [this](const std::string& warning) { warnings_ += warning + '\n'; };
    return options;
  }

  template <typename Work>
  static testing::AssertionResult fails_with(std::string_view part, Work work) {
    try {
      work();
    } catch (const InputError& error) {
      return holds(error.what(), part);
    }
    return testing::AssertionFailure() << "there was no error";
  }

  testing::AssertionResult refuses(std::string_view content, std::string_view part, const LoadOptions& options = {}) {
    return fails_with(part, [&] { read(content, options); });
  }

  [[nodiscard]] testing::AssertionResult warned(std::string_view part) const { return holds(warnings_, part); }
  [[nodiscard]] const std::string& warnings() const { return warnings_; }

 private:
  static testing::AssertionResult holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos ? testing::AssertionSuccess()
                                                     : testing::AssertionFailure() << "it said: " << text;
  }

  std::filesystem::path folder_;
  std::string warnings_;
};

/// Rows with "/" between them, and "#" where `marked` is true.
template <typename Marked>
std::string picture_of(const Grid& grid, Marked marked) {
  std::string rows;
  for (int y = 0; y < grid.height(); ++y) {
    rows += y == 0 ? "" : "/";
    for (int x = 0; x < grid.width(); ++x) {
      rows += marked(Cell{x, y}) ? '#' : '.';
    }
  }
  return rows;
}

inline std::string walls_of(const Grid& grid) {
  return picture_of(grid, [&](Cell cell) { return !grid.is_floor(cell); });
}

inline std::string walls_of(const Scenario& scenario) { return walls_of(scenario.grid); }

inline std::string cells_on(const Scenario& scenario, const Cells& cells) {
  return picture_of(scenario.grid, [&](Cell cell) { return cells.contains(cell); });
}

/// Requires that `old_part` is there.
inline std::string edited(std::string_view text, std::string_view old_part, std::string_view new_part) {
  return std::string(text).replace(text.find(old_part), old_part.size(), new_part);
}

/// With a byte-order mark, spaces and CRLF at the ends of lines, a blank line, and no last line end.
inline std::string as_windows_saves(std::string_view text) {
  std::string saved = "\xEF\xBB\xBF\r\n";
  for (const char letter : text.substr(0, text.find_last_not_of('\n') + 1)) {
    saved += letter == '\n' ? " \r\n" : std::string(1, letter);
  }
  return saved;
}

/// Requires ASCII.
inline std::string as_utf16(std::string_view text) {
  std::string saved = "\xFF\xFE";
  for (const char letter : text) {
    saved += {letter, '\0'};
  }
  return saved;
}

}  // namespace sidestep
