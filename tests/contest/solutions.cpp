#include "contest/solutions.hpp"

#include <cstdlib>
#include <map>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

namespace sidestep::contest::solutions {
namespace {

/// Row and column.
using Spot = std::pair<int, int>;
using Spots = std::set<Spot>;

struct Board {
  Board(std::istream& in, int height) : rows(height) {
    for (std::string& row : rows) {
      in >> row;
    }
  }

  [[nodiscard]] Spots find(char letter) const {
    Spots found;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (auto at = rows[row].find(letter); at != std::string::npos; at = rows[row].find(letter, at + 1)) {
        found.emplace(row, at);
      }
    }
    return found;
  }

  [[nodiscard]] std::vector<Spot> around(Spot spot, char wall) const {
    const auto [row, column] = spot;
    std::vector<Spot> open{{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}};
    std::erase_if(open, [&](Spot next) {
      return next.first < 0 || next.second < 0 || next.first >= std::ssize(rows) ||
             next.second >= std::ssize(rows[0]) || rows[next.first][next.second] == wall;
    });
    return open;
  }

  std::vector<std::string> rows;
};

/// For each phase, where the zombies stand.
std::vector<Spots> read_zombies(std::istream& in, int count, int length) {
  std::vector<Spots> phases(2 * length - 2);
  for (int zombie = 0; zombie < count; ++zombie) {
    Spot start;
    std::string way;
    in >> start.first >> start.second >> way;
    const Spot step = std::map<char, Spot>{{'U', {-1, 0}}, {'D', {1, 0}}, {'L', {0, -1}}, {'R', {0, 1}}}.at(way[0]);
    for (int phase = 0; phase < std::ssize(phases); ++phase) {
      const int along = std::min(phase, 2 * length - 2 - phase);
      phases[phase].emplace(start.first - 1 + along * step.first, start.second - 1 + along * step.second);
    }
  }
  return phases;
}

bool is_haunted(const Spots& ghosts, Spot spot, int tick) {
  for (const Spot& ghost : ghosts) {
    if (std::abs(ghost.first - spot.first) + std::abs(ghost.second - spot.second) <= 2 * tick) {
      return true;
    }
  }
  return false;
}

int meeting_tick(const Board& board, const Spots& ghosts, NightmareMistake mistake) {
  Spots boy = board.find('M');
  Spots girl = board.find('G');
  for (int tick = 1; !boy.empty() && !girl.empty(); ++tick) {
    const int ghost_tick = mistake == NightmareMistake::ghosts_move_last ? tick - 1 : tick;
    const auto advance = [&](Spots& spots, int steps) {
      const auto haunted = [&](Spot spot) { return is_haunted(ghosts, spot, ghost_tick); };
      std::erase_if(spots, haunted);
      for (; steps > 0; --steps) {
        for (const Spot& spot : Spots(spots)) {
          const std::vector<Spot> next = board.around(spot, 'X');
          spots.insert(next.begin(), next.end());
        }
        std::erase_if(spots, haunted);
      }
    };
    advance(boy, mistake == NightmareMistake::slow_boy ? 2 : 3);
    advance(girl, 1);
    for (const Spot& spot : girl) {
      if (boy.contains(spot)) {
        return tick;
      }
    }
  }
  return -1;
}

}  // namespace

std::string arcade(const std::string& input, ArcadeMistake mistake) {
  std::istringstream in(input);
  int height = 0;
  int width = 0;
  int count = 0;
  int length = 0;
  in >> height >> width >> count >> length;
  const Board board(in, height);
  const std::vector<Spots> zombies = read_zombies(in, count, length);
  std::vector<Spots> seen(zombies.size());
  std::map<Spot, int> visits;
  Spots front = board.find('L');
  for (std::size_t tick = 1; !front.empty(); ++tick) {
    const std::size_t phase = tick % zombies.size();
    for (const Spot& spot : std::exchange(front, {})) {
      std::vector<Spot> choices = board.around(spot, '&');
      if (mistake == ArcadeMistake::stands_still) {
        choices.push_back(spot);
      }
      for (const Spot& next : choices) {
        const bool swaps = zombies[phase].contains(spot) && zombies[(tick - 1) % zombies.size()].contains(next);
        if (zombies[phase].contains(next) || (mistake == ArcadeMistake::deadly_swaps && swaps) ||
            !seen[phase].insert(next).second || (mistake == ArcadeMistake::few_visits && ++visits[next] > 4)) {
          continue;
        }
        if (board.rows[next.first][next.second] == 'A') {
          return std::to_string(tick);
        }
        front.insert(next);
      }
    }
  }
  return "Oh no";
}

std::string nightmare(const std::string& input, NightmareMistake mistake) {
  std::istringstream in(input);
  std::string output;
  Spots ghosts;
  int cases = 0;
  for (in >> cases; cases > 0; --cases) {
    int height = 0;
    int width = 0;
    in >> height >> width;
    const Board board(in, height);
    if (mistake != NightmareMistake::remembers_ghosts) {
      ghosts.clear();
    }
    ghosts.merge(board.find('Z'));
    output += std::to_string(meeting_tick(board, ghosts, mistake)) + '\n';
  }
  return output;
}

}  // namespace sidestep::contest::solutions
