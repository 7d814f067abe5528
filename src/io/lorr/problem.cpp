// A problem of the League of Robot Runners: a JSON file that names a map, a list of starts and a list of tasks.
#include <cmath>
#include <numeric>

#include "core/model/limits.hpp"
#include "io/import/readers.hpp"
#include "io/schema/node_values.hpp"

namespace sidestep::foreign {
namespace {

/// The lists of 2023 may come round only after robots × tasks jobs, so no more than this are made.
constexpr std::size_t most_turns = 2'000'000;

Source read_part(Node root, std::string_view key, Loader& loader) {
  Source source = read_named_file(root.at(key), loader);
  source.decode();
  return source;
}

/// MovingAI's layout, in which every mark is floor but two.
Grid read_league_map(const Source& source, Loader& loader) {
  std::string text(source.content());
  std::string_view rows = text;
  for (std::string_view line = "?"; !line.empty() && !same_word(line, "map");) {
    line = take_line(rows);
  }
  for (std::size_t i = text.size() - rows.size(); i < text.size(); ++i) {
    text[i] = text[i] == '@' || text[i] == 'T' || trimmed({&text[i], 1}).empty() ? text[i] : '.';
  }
  const Source plain(source.path(), std::move(text));
  return loader.with_options({}, [&] { return read_movingai_map(plain, loader).grid; });
}

/// A count, and then so many lines of cells, each numbered row by row. Lines that begin with # are comments.
class CellLines {
 public:
  CellLines(const Source& source, const Grid& grid) : source_(&source), grid_(&grid), rest_(source.content()) {
    const std::string_view line = next_line();
    const auto count = to_integer(line);
    if (count.value_or(-1) < 0) {
      source.fail(line.empty() ? 0 : source.line_of(line), "expected the number of the lines that follow");
    }
    count_ = *count;
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] Place place() const { return {*source_, line_}; }

  [[nodiscard]] std::vector<Cell> next(std::size_t most) {
    if (line_ = next_line(); line_.empty()) {
      source_->fail(concat("the file announces ", counted(count_, "line"), ", but ends before that"));
    }
    std::vector<Cell> cells;
    for (std::string_view words = line_; !words.empty();) {
      const std::string_view word = trimmed(take_until(words, ','));
      const std::int64_t number = to_integer(word).value_or(-1);
      if (number < 0 || number >= cell_count(area_of(*grid_))) {
        place().fail(concat("expected the number of a cell, from 0 to ", cell_count(area_of(*grid_)) - 1,
                            ", but found ", in_quotes(word)));
      }
      cells.push_back({static_cast<int>(number % grid_->width()), static_cast<int>(number / grid_->width())});
      if (!grid_->is_floor(cells.back()) || cells.size() > most) {
        place().fail(cells.size() > most ? concat("expected at most ", counted(most, "cell"), " on the line")
                                         : concat("cell ", number, " is a wall"));
      }
    }
    return cells;
  }

 private:
  std::string_view next_line() {
    std::string_view line = take_line(rest_);
    while (line.starts_with('#')) {
      line = take_line(rest_);
    }
    return line;
  }

  const Source* source_;
  const Grid* grid_;
  std::string_view rest_;
  std::string_view line_;
  std::int64_t count_ = 0;
};

void add_robots(Scenario& scenario, Node root, Loader& loader) {
  const Node team = root.at("teamSize");
  const Source source = read_part(root, "agentFile", loader);
  CellLines lines(source, scenario.grid);
  const std::int64_t size = team.integer(1, limits::agents);
  if (size > lines.count()) {
    team.fail(concat("the file of agents has only ", lines.count()));
  }
  for (std::size_t left = agents_to_keep(static_cast<std::size_t>(size), root.source(), loader.options()); left > 0;
       --left) {
    const Cell start = lines.next(1).front();
    add_agent(scenario, {.start = start, .turn_cost = 1, .heading = Heading::right}, lines.place(), loader);
  }
}

std::vector<std::vector<Cell>> read_tasks(Node root, const Grid& grid, std::size_t most_stops, Loader& loader) {
  const Source source = read_part(root, "taskFile", loader);
  CellLines lines(source, grid);
  if (lines.count() < 1 || lines.count() > static_cast<std::int64_t>(limits::jobs)) {
    source.fail(concat("the number of tasks must be from 1 to the limit of ", limits::jobs));
  }
  std::vector<std::vector<Cell>> tasks;
  while (std::ssize(tasks) < lines.count()) {
    loader.charge(64);
    loader.spend(16);
    tasks.push_back(lines.next(most_stops));
  }
  return tasks;
}

void add_task(Scenario& scenario, std::span<const Cell> stops, const std::string& agent, Loader& loader) {
  loader.charge(sizeof(Job) + 64 * stops.size());
  loader.spend(16);
  scenario.jobs.push_back(
      {.name = concat("job", scenario.jobs.size()), .via = {stops.begin(), stops.end()}, .agent = agent});
}

/// The robots take the tasks in turn, round and round.
void add_jobs_of_2023(Scenario& scenario, Node root, Loader& loader) {
  const Node strategy = root.at("taskAssignmentStrategy");
  if (strategy.text() != "roundrobin") {
    strategy.fail(concat("only 'roundrobin' is read, not ", in_quotes(strategy.text())));
  }
  if (const auto reveal = root.find("numTasksReveal"); reveal && reveal->number() != 1) {
    reveal->fail("only 1 is read in a problem of 2023");
  }
  const auto tasks = read_tasks(root, scenario.grid, 1, loader);
  const std::size_t robots = std::max<std::size_t>(scenario.agents.size(), 1);
  const std::size_t lap = tasks.size() / std::gcd(tasks.size(), robots);
  const std::size_t turns = std::min(lap, (std::max(most_turns, tasks.size()) + robots - 1) / robots);
  if (scenario.repeat_jobs = turns == lap; turns < lap) {
    Place(root.at("taskFile"))
        .warn(loader, concat("each robot's tasks come round only after ", lap, ", so it gets just the first ", turns));
  }
  scenario.jobs.reserve(turns * robots);
  for (std::size_t i = 0; i < turns * scenario.agents.size(); ++i) {
    add_task(scenario, tasks[i % tasks.size()], scenario.agents[i % robots].name, loader);
  }
}

void add_jobs_of_2024(Scenario& scenario, Node root, Loader& loader) {
  const auto reveal = root.find("numTasksReveal");
  // A product such as 1.15 × 100 falls just short of its whole number.
  const double open = std::floor((reveal ? reveal->number() : 1) * static_cast<double>(scenario.agents.size()) + 1e-9);
  if (open < 1 || open > static_cast<double>(limits::jobs)) {
    reveal.value_or(root).fail(concat("numTasksReveal times the number of robots must be from 1 to ", limits::jobs));
  }
  scenario.open_jobs = static_cast<std::int64_t>(open);
  scenario.repeat_jobs = true;
  for (const std::vector<Cell>& stops : read_tasks(root, scenario.grid, limits::stops, loader)) {
    add_task(scenario, stops, {}, loader);
  }
}

}  // namespace

bool is_lorr(Node root) { return root.has("mapFile") && root.has("agentFile"); }

Scenario read_lorr(Node root, Loader& loader) {
  refuse_unused_options(root.source(), loader.options(), "a problem of the League of Robot Runners", {"agents"});
  const auto version = root.find("version");
  if (version && version->text() != "2024 LoRR") {
    version->fail(concat("only the problems of 2023, which have no version, and of '2024 LoRR' are read, not ",
                         in_quotes(version->text())));
  }
  report_other_keys(root,
                    {"mapFile", "agentFile", "taskFile", "teamSize", "numTasksReveal",
                     version ? "version" : "taskAssignmentStrategy"},
                    loader);
  Scenario scenario{.grid = read_league_map(read_part(root, "mapFile", loader), loader)};
  add_robots(scenario, root, loader);
  version ? add_jobs_of_2024(scenario, root, loader) : add_jobs_of_2023(scenario, root, loader);
  return scenario;
}

}  // namespace sidestep::foreign
