// The benchmark's command line.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <thread>

#include "core/tile/instruction_set.hpp"
#include "os/output_file.hpp"
#include "sections.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::bench {
namespace {

/// Those after "robots", which alone takes arguments.
constexpr std::array sections{
    std::pair{"plans", &run_plans},        std::pair{"stations", &run_stations}, std::pair{"worlds", &run_worlds},
    std::pair{"fleet", &run_fleet},        std::pair{"threads", &run_threads},   std::pair{"fire", &run_fire},
    std::pair{"game", &run_game},          std::pair{"corridor", &run_corridor}, std::pair{"large", &run_large},
    std::pair{"jobs", &run_jobs},          std::pair{"contests", &run_contests}, std::pair{"c", &run_c},
    std::pair{"shortcuts", &run_shortcuts}};

struct Request {
  std::vector<std::string> maps;
  int robots = 200;
  int queries = 100;
  std::vector<std::string> ros_maps;
  std::vector<std::string> only;
  std::string chart;
  std::string save;
};

std::string processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) {
      return line.substr(line.find(':') + 2);
    }
  }
  return "An unnamed processor";
}

/// Fit for a table and a chart as it is.
std::string label_of(const std::filesystem::path& file) {
  std::string label = file.stem().string();
  std::replace_if(
      label.begin(), label.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return label;
}

std::vector<RobotMap> robot_maps(const Request& request) {
  std::vector<RobotMap> maps;
  maps.reserve(request.maps.size());
  for (const std::string& file : request.maps) {
    maps.push_back({label_of(file), load(file).grid, request.robots, request.queries});
  }
  return maps.empty() ? generated_robot_maps() : maps;
}

void run_sections(const Request& request) {
  const auto wanted = [&](const std::string& section) {
    return request.only.empty() ? request.maps.empty() || section == "robots"
                                : std::count(request.only.begin(), request.only.end(), section) > 0;
  };
  const std::vector<RobotMap> maps = robot_maps(request);
  if (!request.save.empty()) {
    return save_robot_scenarios(maps, request.save);
  }
  fmt::print("# Sidestep {} benchmark\n\n{}, {} threads; {}; instruction set {} (scalar is {}).\n", SIDESTEP_VERSION,
             processor_name(), std::thread::hardware_concurrency(), SIDESTEP_COMPILER, instruction_sets().front(),
             instruction_sets().back());
  if (wanted("robots")) {
    const std::string chart = chart_of(run_robots(maps));
    if (!request.chart.empty()) {
      os::write_file(request.chart, chart);
    }
  }
  if (wanted("bodies")) {
    run_bodies(request.ros_maps);
  }
  for (const auto& [section, run] : sections) {
    if (wanted(section)) {
      run();
    }
  }
}

int run_command(int argc, char** argv) {
  Request request;
  CLI::App app("Times Sidestep against plain planners, checks that their answers agree, and prints Markdown.",
               "bench/run");
  app.add_option("maps", request.maps, "MovingAI maps to put robots on, in place of the generated workloads");
  app.add_option("--robots", request.robots, "Robots on each named map")
      ->check(CLI::Range(0, 100'000))
      ->capture_default_str();
  app.add_option("--queries", request.queries, "Queries on each named map")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  std::vector<std::string> names{"robots", "bodies"};
  for (const auto& section : sections) {
    names.emplace_back(section.first);
  }
  app.add_option("--ros", request.ros_maps, "ROS maps for the section bodies, in place of the generated hall");
  app.add_option("--only", request.only, "Run just these sections")->check(CLI::IsMember(names));
  app.add_option("--chart", request.chart, "Write the robots section as an SVG chart")->take_last();
  app.add_option("--save", request.save, "Only write the robots section's scenarios into this folder");
  CLI11_PARSE(app, argc, argv);
  run_sections(request);
  return 0;
}

}  // namespace
}  // namespace sidestep::bench

int main(int argc, char** argv) {
  try {
    return sidestep::bench::run_command(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
