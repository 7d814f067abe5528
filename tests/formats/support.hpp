// What the tests of the formats share.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "sidestep/error.hpp"
#include "sidestep/formats.hpp"

namespace sidestep {

/// Lines 1 to 4 of a scenario. `S` is [0, 0], `a` is [2, 0], `G` is [4, 2], and `F` is two cells.
inline const std::string small_map = "sidestep: 1\nmap: [S.a..,\n  .##F.,\n  ...FG]\n";

/// The message of the InputError that `work` throws.
template <typename Work>
std::string error_from(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline std::string error_in(const std::string& text, const char* name = "s.yaml") {
  return error_from([&] { return parse(text, name); });
}

inline testing::AssertionResult mentions(const std::string& message, const std::string& part) {
  return testing::AssertionResult(message.find(part) != std::string::npos)
         << '"' << message << "\" lacks \"" << part << '"';
}

inline std::vector<std::string> warnings_in(const std::string& text, const std::filesystem::path& name = "s.yaml") {
  std::vector<std::string> warnings;
  (void)parse(text, name, {.on_warning = [&](const std::string& warning) { warnings.push_back(warning); }});
  return warnings;
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) {
    all += text;
  }
  return all;
}

inline std::string content_of(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

/// A scratch folder whose name has a space and an accent.
class Folder {
 public:
  Folder() {
    std::string name = testing::TempDir() + "sidestep é XXXXXX";
    path_ = ::mkdtemp(name.data());
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  std::filesystem::path write(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace sidestep
