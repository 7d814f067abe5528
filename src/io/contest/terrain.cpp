// The walls of generated maps.
#include "io/contest/invent.hpp"

namespace sidestep::contest {
namespace {

/// Turns each cell into `letter` with the given chance.
void sprinkle(Puzzle& puzzle, Random& random, char letter, int percent) {
  for (std::string& row : puzzle.rows) {
    for (char& cell : row) {
      cell = random.percent(percent) ? letter : cell;
    }
  }
}

/// A depth-first maze on the even cells. It likes to go straight on, which leaves room for tracks.
void dig_maze(Puzzle& puzzle, Random& random, const Alphabet& alphabet) {
  sprinkle(puzzle, random, alphabet.wall, 100);
  puzzle.set({0, 0}, alphabet.floor);
  std::vector<Cell> trail{{0, 0}};
  Direction way = directions.front();
  while (!trail.empty()) {
    const Cell here = trail.back();
    const auto is_undug = [&](const Direction& next) { return puzzle.holds(next.from(here, 2), alphabet.wall); };
    if (std::none_of(directions.begin(), directions.end(), is_undug)) {
      trail.pop_back();
      continue;
    }
    for (bool turn = random.percent(35); turn || !is_undug(way); turn = false) {
      way = random.one_of(directions);
    }
    puzzle.set(way.from(here), alphabet.floor);
    puzzle.set(way.from(here, 2), alphabet.floor);
    trail.push_back(way.from(here, 2));
  }
  sprinkle(puzzle, random, alphabet.floor, random.between(0, 8));
}

/// Square rooms with one door in each wall.
void build_rooms(Puzzle& puzzle, Random& random, const Alphabet& alphabet) {
  const int pitch = random.between(3, 12);
  const auto build_wall = [&](Cell from, const Direction& way) {
    const int door = random.between(0, pitch - 2);
    for (int step = 0; step < pitch; ++step) {
      if (step != door && puzzle.contains(way.from(from, step))) {
        puzzle.set(way.from(from, step), alphabet.wall);
      }
    }
  };
  for (int y = 0; y < puzzle.height(); y += pitch) {
    for (int x = 0; x < puzzle.width(); x += pitch) {
      build_wall({x + pitch - 1, y}, {"DOWN", 0, 1});
      build_wall({x, y + pitch - 1}, {"RIGHT", 1, 0});
    }
  }
}

/// One corridor that runs to and fro across the whole map: the longest routes that a size allows.
void build_zigzag(Puzzle& puzzle, const Alphabet& alphabet) {
  for (int y = 1; y < puzzle.height(); y += 2) {
    puzzle.rows[y].assign(puzzle.rows[y].size(), alphabet.wall);
    puzzle.set({y % 4 == 1 ? puzzle.width() - 1 : 0, y}, alphabet.floor);
  }
}

}  // namespace

Puzzle invent_terrain(Random& random, int width, int height, const Alphabet& alphabet) {
  Puzzle puzzle;
  puzzle.rows.assign(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), alphabet.floor));
  const int kind = random.between(1, 10);
  if (kind <= 4) {
    sprinkle(puzzle, random, alphabet.wall, random.between(5, 35));
  } else if (kind <= 7) {
    dig_maze(puzzle, random, alphabet);
  } else if (kind == 8) {
    build_rooms(puzzle, random, alphabet);
  } else if (kind == 9) {
    build_zigzag(puzzle, alphabet);
  }
  return puzzle;
}

}  // namespace sidestep::contest
