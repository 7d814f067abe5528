// Lines of text for a terminal.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "show/terminal/screen.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep::terminal {

/// Joins phrases with `gap` into lines of at most `columns`, where no one phrase is longer.
[[nodiscard]] std::string flowed(const std::vector<std::string>& phrases, std::string_view gap, int columns);

/// A line with each floor's name above its first column; empty if there are no floors.
[[nodiscard]] std::string floor_headings(std::span<const Floor> floors, double columns_a_cell, const Screen& screen);

/// Drops the spaces at the end, and adds a line break.
void end_line(std::string& text);

}  // namespace sidestep::terminal
