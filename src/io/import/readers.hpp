// Each format's test of the content, which costs a glance, and its reader, which requires that the test has passed.
// A reader applies every option except `paths`, and refuses those that it has no use for. What it gives is valid.
#pragma once

#include "io/import/common.hpp"

namespace sidestep::foreign {

/// Call it before decoding the bytes. The scale is the option `resolution`, or else `cell_size`.
[[nodiscard]] bool is_picture(const Source& bytes);
[[nodiscard]] Scenario read_picture(const Source& bytes, Loader& loader);

[[nodiscard]] bool is_movingai_map(std::string_view text);
[[nodiscard]] Scenario read_movingai_map(const Source& source, Loader& loader);

/// A list of starts and goals, which names its map.
[[nodiscard]] bool is_movingai_scen(std::string_view text);
[[nodiscard]] Scenario read_movingai_scen(const Source& source, Loader& loader);

/// libMultiRobotPlanning's inputs.
[[nodiscard]] bool is_lmrp(Node root);
[[nodiscard]] Scenario read_lmrp(Node root, Loader& loader);

/// A problem of the League of Robot Runners.
[[nodiscard]] bool is_lorr(Node root);
[[nodiscard]] Scenario read_lorr(Node root, Loader& loader);

[[nodiscard]] bool is_ros_map(Node root);
[[nodiscard]] Scenario read_ros_map(Node root, Loader& loader);

/// True of any XML, since no other format here is.
[[nodiscard]] bool is_tmx(std::string_view text);
[[nodiscard]] Scenario read_tmx(const Source& source, Loader& loader);

[[nodiscard]] bool is_tmj(Node root);
[[nodiscard]] Scenario read_tmj(Node root, Loader& loader);

/// A project, or one level's own file.
[[nodiscard]] bool is_ldtk(Node root);
[[nodiscard]] Scenario read_ldtk(Node root, Loader& loader);

}  // namespace sidestep::foreign
