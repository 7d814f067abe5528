// The arguments of the C API, as the library's own types. Each function throws InputError.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "sidestep/formats.hpp"
#include "sidestep/render.hpp"
#include "sidestep/sidestep.h"
#include "sidestep/world.hpp"

namespace sidestep::c {

[[nodiscard]] Question question_from(SidestepQuestion number);
/// From UTF-8, on every system. Null is "<input>".
[[nodiscard]] std::filesystem::path path_from(const char* name);
[[nodiscard]] std::string_view bytes_from(const void* content, std::size_t size);

/// Each reads a JSON object, and gives the defaults for null.
[[nodiscard]] std::pair<Options, JsonOptions> read_options(const char* json);
[[nodiscard]] LoadOptions read_format_options(const char* json);
[[nodiscard]] RenderOptions read_picture_options(const char* json);

/// Each reads against the scenario's map and places.
[[nodiscard]] Hazard read_hazard(std::string_view json, const Scenario& scenario, const LoadOptions& options);
[[nodiscard]] Edit read_edit(std::string_view json, const Scenario& origin, const World& world,
                             const LoadOptions& options);
[[nodiscard]] std::vector<Job> read_jobs(std::string_view json, const Scenario& scenario, const LoadOptions& options);
[[nodiscard]] std::vector<Agent> read_agents(std::string_view json, const Scenario& scenario,
                                             const LoadOptions& options);

}  // namespace sidestep::c
