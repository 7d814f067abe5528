// Both contest problems at their full size and at ten times the cells, against breadth-first searches.
#include <algorithm>
#include <cstdlib>
#include <optional>

#include "board.hpp"
#include "io/contest/problem.hpp"
#include "measure.hpp"
#include "sections.hpp"
#include "workloads.hpp"

namespace sidestep::bench {
namespace {

using contest::Problem;
using contest::Puzzle;

Puzzle puzzle_on(const Grid& grid, char floor, char wall) {
  Puzzle puzzle{.rows = {static_cast<std::size_t>(grid.height()), std::string(grid.width(), floor)}};
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      puzzle.set({x, y}, grid.is_floor({x, y}) ? floor : wall);
    }
  }
  return puzzle;
}

/// The ghosts are in one corner, and the pair in the two corners of the far side.
Puzzle nightmare_on(const Grid& grid) {
  Puzzle puzzle = puzzle_on(grid, '.', 'X');
  puzzle.set({0, 0}, 'Z');
  puzzle.set({1, 0}, 'Z');
  puzzle.set({0, grid.height() - 1}, 'M');
  puzzle.set({grid.width() - 1, grid.height() - 1}, 'G');
  return puzzle;
}

/// From corner to corner, past as many zombies as the statement allows, on its longest tracks.
Puzzle arcade_on(const Grid& grid) {
  Puzzle puzzle = puzzle_on(grid, '#', '&');
  puzzle.set({0, 0}, 'L');
  puzzle.set({grid.width() - 1, grid.height() - 1}, 'A');
  puzzle.track_length = contest::longest_track;
  for (contest::Random random(6); puzzle.zombies.size() < contest::most_zombies;) {
    const contest::Zombie zombie{random.cell(grid.width(), grid.height()), random.one_of(contest::directions)};
    if (puzzle.track_holds(zombie, '#')) {
      puzzle.zombies.push_back(zombie);
    }
  }
  return puzzle;
}

/// One person's flood, a step at a time.
class Walker {
 public:
  Walker(const Board& board, Cell start) : board_(&board), reached_(board.size()), front_{board.index_of(start)} {
    reached_[front_[0]] = 1;
  }

  [[nodiscard]] bool stuck() const { return front_.empty(); }

  /// Says whether it has entered a cell that the other has reached.
  template <typename Safe>
  bool step(const Walker& other, const Safe& safe) {
    std::vector<int> next_front;
    for (const int cell : front_) {
      for (const int offset : board_->offsets()) {
        if (const int next = cell + offset; board_->is_floor(next) && reached_[next] == 0 && safe(cell) && safe(next)) {
          reached_[next] = 1;
          next_front.push_back(next);
        }
      }
    }
    front_ = std::move(next_front);
    return std::any_of(front_.begin(), front_.end(), [&](int cell) { return other.reached_[cell] != 0; });
  }

 private:
  const Board* board_;
  std::vector<std::uint8_t> reached_;
  std::vector<int> front_;
};

std::optional<Tick> plain_nightmare(const Grid& grid, const Puzzle& puzzle) {
  const Board board(grid);
  const std::vector<Cell> ghosts = puzzle.cells_of('Z');
  Walker boy(board, puzzle.cells_of('M').front());
  Walker girl(board, puzzle.cells_of('G').front());
  for (int tick = 1; !boy.stuck() || !girl.stuck(); ++tick) {
    const auto safe = [&](int index) {
      const Cell cell = board.cell_of(index);
      return std::all_of(ghosts.begin(), ghosts.end(), [&](Cell ghost) {
        return std::abs(cell.x - ghost.x) + std::abs(cell.y - ghost.y) > 2 * tick;
      });
    };
    for (int steps = 0; steps < 4; ++steps) {
      if (steps < 3 ? boy.step(girl, safe) : girl.step(boy, safe)) {
        return tick;
      }
    }
  }
  return std::nullopt;
}

/// Breadth-first over cells and the phases of the zombies' lap.
std::optional<Tick> plain_arcade(const Grid& grid, const Puzzle& puzzle) {
  const Board board(grid);
  const int lap = 2 * puzzle.track_length - 2;
  std::vector<std::uint32_t> closed_phases(board.size());
  for (const contest::Zombie& zombie : puzzle.zombies) {
    for (int phase = 0; phase < lap; ++phase) {
      closed_phases[board.index_of(zombie.direction.from(zombie.start, std::min(phase, lap - phase)))] |= 1U << phase;
    }
  }
  const int goal = board.index_of(puzzle.cells_of('A').front());
  std::vector<int> front{board.index_of(puzzle.cells_of('L').front())};
  std::vector<int> behind;
  for (int tick = 1; !front.empty(); ++tick) {
    const std::uint32_t phase = 1U << (tick % lap);
    behind.swap(front);
    front.clear();
    for (const int cell : behind) {
      for (const int offset : board.offsets()) {
        if (const int next = cell + offset; board.is_floor(next) && (closed_phases[next] & phase) == 0) {
          closed_phases[next] |= phase;
          front.push_back(next);
        }
      }
    }
    if (closed_phases[goal] != 0) {
      return tick;
    }
  }
  return std::nullopt;
}

struct Contest {
  const Problem* problem;
  Puzzle (*puzzle_for)(const Grid&);
  std::optional<Tick> (*plain_search)(const Grid&, const Puzzle&);
};

/// Returns Sidestep's seconds.
double run_contest_case(const Contest& kind, int side, int wall_percent, std::optional<double> smaller_seconds) {
  const Problem& problem = *kind.problem;
  const Grid grid = scattered_map(side, wall_percent);
  const Puzzle puzzle = kind.puzzle_for(grid);
  const std::string text = problem.write({puzzle});
  Result ours;
  std::optional<Tick> theirs;
  const auto judge = [&] {
    problem.read(text, {}, [&](Scenario&& scenario) {
      ours = Planner().ask(std::move(scenario), problem.question, {.plans = false});
    });
  };
  const std::string memory = peak_memory(judge);
  const auto seconds = best_seconds({judge, [&] { theirs = kind.plain_search(grid, puzzle); }});
  const std::string name = std::string(problem.name) + (wall_percent == 0 ? ", open" : ", scattered walls");
  cross_check(ours.tick == theirs && ours.verdict != Verdict::undecided, name);
  print_row({name, std::to_string(side), contest::answer_line(problem, ours), time_text(seconds[0]),
             smaller_seconds ? ratio_text(seconds[0] / *smaller_seconds) : "", ratio_text(seconds[1] / seconds[0]),
             memory});
  return seconds[0];
}

}  // namespace

void run_contests() {
  print_heading("Contest problems",
                "Each at its statement's largest size, then with ten times the cells. Sidestep goes from the input's "
                "text to the answer; the breadth-first search starts from a parsed map.",
                {"Input", "Side", "Answer", "Sidestep", "Growth", "Gain over BFS", "Peak memory"});
  for (const Contest& kind : {Contest{&contest::nightmare, nightmare_on, plain_nightmare},
                              Contest{&contest::arcade, arcade_on, plain_arcade}}) {
    for (const int wall_percent : {0, 20}) {
      const int side = kind.problem->greatest_side;
      const double seconds = run_contest_case(kind, side, wall_percent, std::nullopt);
      run_contest_case(kind, side * 3162 / 1000, wall_percent, seconds);
    }
  }
}

}  // namespace sidestep::bench
