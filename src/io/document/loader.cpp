#include "io/document/loader.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "io/document/limits.hpp"
#include "io/text/text.hpp"
#include "os/file.hpp"
#include "os/pages.hpp"

namespace sidestep::formats {
namespace {

constexpr std::size_t first_block_bytes = std::size_t{64} << 10U;
constexpr std::size_t largest_block_bytes = std::size_t{4} << 20U;
/// Small enough to stay in the cache between being cleared and being filled.
constexpr std::size_t bytes_in_one_read = std::size_t{256} << 10U;
constexpr int milliseconds_between_polls = 20;

void require_file_size(std::size_t bytes, const Source& name) {
  if (bytes > limits::file_bytes) {
    name.fail(concat("the file is larger than the limit of ", limits::file_bytes >> 20U, " MiB"));
  }
}

/// Frees each block as it goes, so that the content is never held twice.
std::string joined_blocks(std::vector<std::string>& blocks, std::size_t total) {
  if (blocks.size() == 1) {
    return std::move(blocks.front());
  }
  std::string content;
  content.reserve(total);
  for (std::string& block : blocks) {
    content += block;
    std::string().swap(block);
  }
  return content;
}

std::filesystem::path portable_path(const std::filesystem::path& file) {
  std::string name = text_of(file);
  std::ranges::replace(name, '\\', '/');
  return path_of(name).lexically_normal().generic_u8string();
}

}  // namespace

Source Loader::read(const std::filesystem::path& file) {
  if (file == "-" && !options_->read_file) {
    const Source name("<stdin>", {});
    return {name.path(), read_all(os::standard_input, name)};
  }
  if (options_->on_file) {
    options_->on_file(file);
  }
  const Source name(file, {});
  if (options_->read_file) {
    std::optional<std::string> bytes = options_->read_file(portable_path(file));
    if (!bytes) {
      name.fail("cannot open the file: " + std::generic_category().message(ENOENT));
    }
    require_file_size(bytes->size(), name);
    charge(bytes->size());
    return {file, std::move(*bytes)};
  }
  const os::File input(file, os::File::Mode::read);
  if (!input.is_open()) {
    name.fail("cannot open the file: " + os::system_cause());
  }
  return {file, read_all(input.descriptor(), name)};
}

Source Loader::read_text(const std::filesystem::path& file) {
  Source source = read(file);
  source.decode();
  return source;
}

std::optional<std::filesystem::path> Loader::find(const std::filesystem::path& file) const {
  if (options_->read_file) {
    const std::filesystem::path plain = portable_path(file);
    return options_->read_file(plain) ? std::optional{plain} : std::nullopt;
  }
  std::error_code error;
  const std::filesystem::path plain = file.lexically_normal();
  return is_regular_file(file, error) ? std::optional{equivalent(file, plain, error) ? plain : file} : std::nullopt;
}

std::vector<std::filesystem::path> Loader::find_all(const std::filesystem::path& folder,
                                                    std::string_view extension) const {
  std::vector<std::filesystem::path> files;
  if (options_->read_file) {
    if (const auto any = find(folder / concat('*', extension))) {
      files.push_back(*any);
    }
    return files;
  }
#ifndef __EMSCRIPTEN__  // It has no folders.
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    // macOS leaves a hidden "._NAME" beside each file that it copies to another kind of disk.
    if (const auto name = entry->path().filename(); name.extension() == extension && !text_of(name).starts_with('.')) {
      if (const auto file = find(folder / name)) {
        files.push_back(*file);
      }
    }
  }
  std::ranges::sort(files);
#endif
  return files;
}

Source Loader::copy(std::string_view content, const std::filesystem::path& name) {
  require_file_size(content.size(), Source(name, {}));
  charge(content.size());
  return {name, std::string{content}};
}

/// A regular file goes into one block of its size; a stream goes into growing blocks, joined at the end.
std::string Loader::read_all(int descriptor, const Source& name) {
  const std::size_t known_size = os::size_of(descriptor).value_or(0);
  require_file_size(known_size, name);
  std::vector<std::string> blocks;
  std::size_t total = 0;
  std::size_t room = 0;
  std::size_t filled = 0;
  while (true) {
    if (filled == room) {
      room = total < known_size ? known_size + 1 : std::clamp(total, first_block_bytes, largest_block_bytes);
      charge(room);
      blocks.emplace_back().reserve(room > largest_block_bytes ? room + os::huge_page : room);
      os::prefer_huge_pages(blocks.back().data(), blocks.back().capacity());
      filled = 0;
    }
    std::string& block = blocks.back();
    if (filled == block.size()) {
      block.resize(std::min(room, filled + bytes_in_one_read));
    }
    wait_for_input(descriptor);
    const auto count = os::read_some(descriptor, std::span{block}.subspan(filled));
    if (count == 0U) {
      block.resize(filled);
      return joined_blocks(blocks, total);
    }
    if (!count && !os::is_passing(errno)) {
      name.fail("cannot read the file: " + os::system_cause());
    }
    filled += count.value_or(0);
    total += count.value_or(0);
    require_file_size(total, name);
  }
}

/// Input that is ready at once is read even when time is up, so that a small file still gets its answer or error.
void Loader::wait_for_input(int descriptor) {
  while (!os::wait_for_input(descriptor, milliseconds_between_polls)) {
    budget_.poll();
  }
  spend(first_block_bytes / 16);
}

void Loader::warn(std::string_view message) {
  if (wants_warnings()) {
    options_->on_warning(++warnings_ <= limits::warnings ? printable(message) : "further warnings are left out");
  }
}

bool Loader::accepts(std::string_view reading) const {
  return std::ranges::any_of(options_->accept, [&](const std::string& given) { return same_word(given, reading); });
}

void Loader::note_ambiguity(Ambiguity ambiguity) {
  const auto& settings = ambiguity.settings;
  if (settings.size() == 1 && settings.front().option == "--accept" && accepts(settings.front().value)) {
    return;
  }
  if (options_->guess) {
    warn(ambiguity.message);
  } else {
    charge(sizeof ambiguity + ambiguity.message.size());
    ambiguities_.push_back(std::move(ambiguity));
  }
}

void Loader::refuse_if_in_doubt(std::string_view error) const {
  if (!ambiguities_.empty()) {
    throw InDoubt(ambiguities_, error);
  }
}

bool Loader::wants_warnings() const { return options_->on_warning && warnings_ <= limits::warnings; }

}  // namespace sidestep::formats
