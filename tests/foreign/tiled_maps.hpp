// Builds the text of small Tiled maps, whose cells are ten pixels a side.
#pragma once

#include <algorithm>
#include <vector>

#include "foreign/levels.hpp"

namespace sidestep::tmx {

inline std::string map(int width, int height, const std::string& content) {
  return "<map width='" + std::to_string(width) + "' height='" + std::to_string(height) +
         "' tilewidth='10' tileheight='10'>" + content + "</map>";
}

inline std::string layer(const std::string& name, int width, const std::string& tiles) {
  const auto height = (std::count(tiles.begin(), tiles.end(), ',') + 1) / width;
  return "<layer name='" + name + "' width='" + std::to_string(width) + "' height='" + std::to_string(height) +
         "'><data encoding='csv'>" + tiles + "</data></layer>";
}

inline std::string objects(const std::string& content, const std::string& name = "Things") {
  return "<objectgroup name='" + name + "'>" + content + "</objectgroup>";
}

/// Properties. A value such as "@7" refers to the object with that id.
inline std::string with(std::initializer_list<std::pair<std::string, std::string>> properties) {
  std::string xml = "<properties>";
  for (const auto& [name, value] : properties) {
    xml.append("<property name='").append(name);
    xml.append(value.starts_with('@') ? "' type='object' value='" + value.substr(1) : "' value='" + value)
        .append("'/>");
  }
  return xml + "</properties>";
}

/// From what each tile holds. The first has the global id 1.
inline std::string tileset(const std::vector<std::string>& tiles) {
  std::string xml = "<tileset firstgid='1' tilewidth='10' tileheight='10'>";
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    xml.append("<tile id='").append(std::to_string(i)).append("'>").append(tiles[i]).append("</tile>");
  }
  return xml + "</tileset>";
}

}  // namespace sidestep::tmx
