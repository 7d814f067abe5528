// A wrong solution to the contest problem arcade, for `sidestep stress` to catch. Its search enters each cell only
// once, so it misses the routes on which the player must pace to and fro until a zombie has passed.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

struct Zombie {
  int row = 0;
  int column = 0;
  std::string way;

  [[nodiscard]] bool is_on(int y, int x, int along) const {
    const int down = int{way == "DOWN"} - int{way == "UP"};
    const int right = int{way == "RIGHT"} - int{way == "LEFT"};
    return y == row - 1 + along * down && x == column - 1 + along * right;
  }
};

struct Visit {
  int y = 0;
  int x = 0;
  int tick = 0;
};

int main() {
  int rows = 0;
  int columns = 0;
  int count = 0;
  int track = 0;
  std::cin >> rows >> columns >> count >> track;
  std::vector<std::string> map(rows);
  std::vector<Visit> queue;
  for (int y = 0; y < rows; ++y) {
    std::cin >> map[y];
    if (const auto x = map[y].find('L'); x != std::string::npos) {
      queue.push_back({y, static_cast<int>(x), 0});
    }
  }
  std::vector<Zombie> zombies(count);
  for (Zombie& zombie : zombies) {
    std::cin >> zombie.row >> zombie.column >> zombie.way;
  }

  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Visit from = queue[next];
    const int tick = from.tick + 1;
    const int along = track - 1 - std::abs(tick % (2 * track - 2) - (track - 1));
    for (const auto& [dy, dx] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
      const int y = from.y + dy;
      const int x = from.x + dx;
      if (y < 0 || y >= rows || x < 0 || x >= columns || map[y][x] == '&' || map[y][x] == 'L') {
        continue;
      }
      if (std::any_of(zombies.begin(), zombies.end(), [&](const Zombie& z) { return z.is_on(y, x, along); })) {
        continue;
      }
      if (map[y][x] == 'A') {
        std::cout << tick << '\n';
        return 0;
      }
      map[y][x] = '&';  // The mistake: a later visit to this cell may be the one that gets through.
      queue.push_back({y, x, tick});
    }
  }
  std::cout << "Oh no\n";
}
