#include "os/output_file.hpp"

#include <cerrno>

#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "os/file.hpp"
#include "os/process.hpp"

namespace sidestep::os {
namespace {

constexpr int most_links = 40;
constexpr int most_draft_names = 1000;

[[noreturn]] void fail_to_write(const std::filesystem::path& file, const std::string& cause) {
  formats::Source(file, {}).fail("cannot write the file: " + cause);
}

/// "-" stands for `stream`.
bool is_same_file(const FileStatus& output, const std::filesystem::path& input, int stream = standard_input) {
  const auto status = input == "-" ? status_of(stream) : status_of(input);
  return status && output.kind == FileStatus::Kind::regular && status->kind == output.kind &&
         status->identity == output.identity;
}

/// Follows links, even to a file that is not there yet.
std::filesystem::path link_target(std::filesystem::path file) {
  std::error_code error;
  for (int count = 0; count < most_links && is_symlink(file, error); ++count) {
    file = file.parent_path() / read_symlink(file, error);
  }
  return file;
}

/// Where the content does not tell, the name does.
void require_same_kind(const std::filesystem::path& file, FileKind kind) {
  const File old(file, File::Mode::read);
  std::string head(bytes_that_tell_kind, '\0');
  const auto size = old.is_open() ? read_some(old.descriptor(), head) : std::nullopt;
  head.resize(size.value_or(0));
  const FileKind found = kind_of(head);
  if (found != kind && (found != FileKind::words || !is_named_for(file, kind))) {
    fail_to_write(file, formats::concat("it holds ", name_of(found), ", which ", name_of(kind),
                                        " does not replace; choose another name, or remove the file"));
  }
}

void replace_file(const std::filesystem::path& file, std::string_view content, const std::optional<FileStatus>& old) {
  const std::filesystem::path target = link_target(file);
  for (int attempt = 0; attempt < most_draft_names; ++attempt) {
    const std::filesystem::path draft =
        target.parent_path() / formats::concat(".sidestep-", process_id(), '-', attempt);
    File output(draft, File::Mode::create);
    if (!output.is_open() && errno == EEXIST) {
      continue;
    }
    if (!output.is_open()) {
      break;
    }
    if (old) {
      set_permissions(output.descriptor(), old->permissions);
    }
    std::error_code error;
    if (write_fully(output.descriptor(), content) && output.close()) {
      rename(draft, target, error);
      if (!error) {
        return;
      }
    }
    const std::string cause = error ? error.message() : system_cause();
    output.close();  // Windows removes no open file.
    remove(draft, error);
    fail_to_write(file, cause);
  }
  fail_to_write(file, system_cause());
}

}  // namespace

void require_writable(const std::filesystem::path& file, std::optional<FileKind> kind, Inputs inputs) {
  const auto status = status_of(file);
  if (!status) {
    if (errno == ELOOP || file.empty() || !is_writable(link_target(file).parent_path() / ".")) {
      fail_to_write(file, system_cause());
    }
    return;
  }
  if (status->kind == FileStatus::Kind::folder) {
    fail_to_write(file, "it is a folder");
  }
  for (const std::filesystem::path& input : inputs) {
    if (is_same_file(*status, input)) {
      fail_to_write(file, "it is one of the inputs; choose another name");
    }
  }
  if (is_same_file(*status, "-", standard_output)) {
    fail_to_write(file, "standard output goes there too; choose another name");
  }
  if (!is_writable(file)) {
    fail_to_write(file, system_cause());
  }
  if (kind && status->kind == FileStatus::Kind::regular && status->size > 0) {
    require_same_kind(file, *kind);
  }
}

void write_file(const std::filesystem::path& file, std::string_view content, Inputs inputs) {
  require_writable(file, kind_of(content), inputs);
  if (const auto status = status_of(file); !status || status->kind == FileStatus::Kind::regular) {
    replace_file(file, content, status);
    return;
  }
  File output(file, File::Mode::write);
  if (!output.is_open() || !write_fully(output.descriptor(), content) || !output.close()) {
    fail_to_write(file, system_cause());
  }
}

}  // namespace sidestep::os
