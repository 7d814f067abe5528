#include "output.hpp"

#include <cerrno>

#include "io/text/text.hpp"
#include "os/file.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::cli {

void print_result(std::string_view text) {
  if (!os::write_or_take_back(os::standard_output, text) && errno != EPIPE) {
    throw OutputFailed("cannot write to standard output: " + os::system_cause());
  }
}

void print_message(std::string_view text) {
  os::write_fully(os::standard_error, formats::concat("sidestep: ", formats::printable(text), '\n'));
}

void print_error(const std::exception& error) {
  if (dynamic_cast<const InDoubt*>(&error) == nullptr) {
    print_message(error.what());
    return;
  }
  // Its lines are already safe on a terminal. The last holds only options, so that it can be copied whole.
  std::string text;
  for (std::string_view rest = error.what(); !rest.empty();) {
    const std::string_view line = formats::take_until(rest, '\n');
    formats::append(text, rest.empty() ? "" : "sidestep: ", line, '\n');
  }
  os::write_fully(os::standard_error, text);
}

}  // namespace sidestep::cli
