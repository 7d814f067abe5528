// The project that a Tiled map belongs to, which holds the defaults of its classes and the values of its enums.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/import/bounds.hpp"
#include "io/import/common.hpp"
#include "io/level/properties.hpp"

namespace sidestep::foreign {

/// The nearest `.tiled-project` beside the map, or above it with the map in one of its folders. It is sought when
/// first needed.
class TiledProject {
 public:
  /// Both must outlive it.
  TiledProject(const Source& map, Loader& loader) : map_(&map), loader_(&loader) {}

  /// Adds the defaults of the class and of the properties that are classes, and names the values of enums.
  void complete(Properties& properties, std::string_view class_name);

 private:
  struct Type {
    Properties members{};
    std::vector<std::string> values{};
  };

  void seek();
  /// False if it does not hold the map.
  bool read(const std::filesystem::path& file, const std::filesystem::path& map);
  void add_defaults(Properties& properties, std::string_view type, std::string_view owner, int depth);
  void name_value(Property& property) const;

  const Source* map_;
  Loader* loader_;
  bool is_sought_ = false;
  std::map<std::string, Type, std::less<>> types_;
  Allowance bytes_{bounds::object_bytes, "bytes in the defaults of the project's classes"};
};

}  // namespace sidestep::foreign
