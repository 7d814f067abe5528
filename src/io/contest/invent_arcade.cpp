// Arcade cases: chance layouts, corridors that force pacing, routes that zombies only just leave open, and goals that
// cannot be reached.
#include "io/contest/invent.hpp"

namespace sidestep::contest {
namespace {

constexpr int crowding_tries = 150;

void paint_tracks(Puzzle& puzzle, char letter) {
  for (const Zombie& zombie : puzzle.zombies) {
    for (int step = 0; step < puzzle.track_length; ++step) {
      puzzle.set(zombie.direction.from(zombie.start, step), letter);
    }
  }
}

/// Adds the first zombie, and clears its track of walls.
void lay_first_track(Puzzle& puzzle, Random& random, int least_length) {
  const int longest = std::min(longest_track, std::max(puzzle.width(), puzzle.height()));
  puzzle.track_length = random.between(std::min(least_length, longest), longest);
  Zombie zombie{};
  do {
    zombie = {random.cell(puzzle.width(), puzzle.height()), random.one_of(directions)};
  } while (!puzzle.contains(zombie.direction.from(zombie.start, puzzle.track_length - 1)));
  puzzle.zombies = {zombie};
  paint_tracks(puzzle, arcade.alphabet.floor);
}

/// Runs `change` while the tracks are hidden under another letter, so that it leaves them alone.
template <typename Change>
void sparing_tracks(Puzzle& puzzle, Change change) {
  paint_tracks(puzzle, 'z');
  change();
  paint_tracks(puzzle, arcade.alphabet.floor);
}

/// Adds a zombie whose track passes through `cell`, if the one that it tries fits.
void try_zombie_through(Puzzle& puzzle, Random& random, Cell cell) {
  const Direction direction = random.one_of(directions);
  const Zombie zombie{direction.from(cell, -random.between(0, puzzle.track_length - 1)), direction};
  if (puzzle.zombies.size() < most_zombies && puzzle.track_holds(zombie, arcade.alphabet.floor)) {
    puzzle.zombies.push_back(zombie);
  }
}

Puzzle sparse_arcade(Random& random, int width, int height) {
  Puzzle puzzle = invent_terrain(random, width, height, arcade.alphabet);
  lay_first_track(puzzle, random, shortest_track);
  sparing_tracks(puzzle, [&] {
    place_marker(puzzle, random, 'L', arcade.alphabet);
    place_marker(puzzle, random, 'A', arcade.alphabet);
  });
  return puzzle;
}

void scatter_zombies(Puzzle& puzzle, Random& random) {
  const int tries = random.between(0, std::min(puzzle.width() * puzzle.height() / 2, 1000));
  for (int attempt = 0; attempt < tries; ++attempt) {
    try_zombie_through(puzzle, random, random.cell(puzzle.width(), puzzle.height()));
  }
}

/// Sends zombies across the best route for as long as some route is left; with `to_the_end`, one more may close it.
void crowd_route(Puzzle& puzzle, Random& random, bool to_the_end) {
  Result best = solve_puzzle(arcade, puzzle);
  // A search of a large map is dear, so there each round adds many zombies.
  const int cells = puzzle.width() * puzzle.height();
  const int rounds = std::clamp(std::min(200'000 / cells, cells / 2), 8, crowding_tries);
  int tries_a_round = cells / 2 < crowding_tries ? 1 : crowding_tries / rounds;
  for (int round = 0; round < rounds && best.tick; ++round) {
    const std::size_t before = puzzle.zombies.size();
    for (int attempt = 0; attempt < tries_a_round; ++attempt) {
      try_zombie_through(puzzle, random, random.one_of(best.agents.front().steps).cell);
    }
    if (puzzle.zombies.size() == before) {
      continue;
    }
    Result next = solve_puzzle(arcade, puzzle);
    if (next.tick || to_the_end) {
      best = std::move(next);
    } else {
      puzzle.zombies.resize(before);
      tries_a_round = (tries_a_round + 2) / 3;
    }
  }
}

/// Digs a short blind passage off the first track, and returns its end.
Cell dig_pocket(Puzzle& puzzle, Random& random, int depth) {
  const Zombie& zombie = puzzle.zombies.front();
  Cell end = zombie.direction.from(zombie.start, random.between(0, puzzle.track_length - 1));
  while (depth > 0) {
    const auto is_wall = [&](const Direction& way) { return puzzle.holds(way.from(end), arcade.alphabet.wall); };
    if (std::none_of(directions.begin(), directions.end(), is_wall)) {
      break;
    }
    if (const Direction way = random.one_of(directions); is_wall(way)) {
      end = way.from(end);
      puzzle.set(end, arcade.alphabet.floor);
      --depth;
    }
  }
  return end;
}

/// The start and the goal lie in pockets off a patrolled corridor, so the player must pace until the way is clear.
std::optional<Puzzle> corridor_arcade(Random& random, int width, int height) {
  Puzzle puzzle;
  puzzle.rows.assign(static_cast<std::size_t>(height), std::string(width, arcade.alphabet.wall));
  lay_first_track(puzzle, random, longest_track / 2);
  for (const char marker : {'L', 'A'}) {
    puzzle.set(dig_pocket(puzzle, random, random.between(1, 4)), marker);
  }
  if (random.percent(30)) {
    dig_pocket(puzzle, random, 1);
  }
  return arcade.keeps_promises(puzzle) ? std::optional{puzzle} : std::nullopt;
}

/// How many ticks the zombies add to the journey; 0 if there is none.
Tick delay_of(Puzzle puzzle) {
  const std::optional<Tick> hindered = solve_puzzle(arcade, puzzle, {.plans = false}).tick;
  puzzle.zombies.clear();
  return hindered ? *hindered - *solve_puzzle(arcade, puzzle, {.plans = false}).tick : 0;
}

/// Of a few corridors, the one that takes the most pacing.
std::optional<Puzzle> pacing_arcade(Random& random, int width, int height) {
  std::optional<Puzzle> best;
  Tick longest = -1;
  for (int tries = random.between(1, 24); tries > 0; --tries) {
    std::optional<Puzzle> next = corridor_arcade(random, width, height);
    if (const Tick delay = next ? delay_of(*next) : -1; delay > longest) {
      longest = delay;
      best = std::move(next);
    }
  }
  return best;
}

}  // namespace

Puzzle invent_arcade(Random& random, int width, int height) {
  // One corridor would leave a large map almost empty; there, mazes and crowded routes force the pacing.
  if (width * height <= 400 && random.percent(35)) {
    if (std::optional<Puzzle> pacing = pacing_arcade(random, width, height)) {
      return *pacing;
    }
  }
  Puzzle puzzle = sparse_arcade(random, width, height);
  const int aim = random.between(1, 10);
  if (aim <= 6) {
    crowd_route(puzzle, random, aim == 1);
    return puzzle;
  }
  if (aim == 7) {
    sparing_tracks(puzzle, [&] { wall_in(puzzle, puzzle.cells_of('A').front(), arcade.alphabet); });
  }
  scatter_zombies(puzzle, random);
  return puzzle;
}

}  // namespace sidestep::contest
