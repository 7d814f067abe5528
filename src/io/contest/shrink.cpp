#include "io/contest/stress.hpp"

namespace sidestep::contest {
namespace {

/// Removes `count` rows, or columns, from `first` on. Zombies that start there go too.
Puzzle without_lines(Puzzle puzzle, bool rows, int first, int count) {
  if (rows) {
    puzzle.rows.erase(puzzle.rows.begin() + first, puzzle.rows.begin() + first + count);
  } else {
    for (std::string& row : puzzle.rows) {
      row.erase(static_cast<std::size_t>(first), static_cast<std::size_t>(count));
    }
  }
  int Cell::*const axis = rows ? &Cell::y : &Cell::x;
  std::erase_if(puzzle.zombies,
                [&](Zombie zombie) { return zombie.start.*axis >= first && zombie.start.*axis < first + count; });
  for (Zombie& zombie : puzzle.zombies) {
    zombie.start.*axis -= zombie.start.*axis >= first ? count : 0;
  }
  return puzzle;
}

/// Takes the last cell off every track, or the first.
Puzzle with_shorter_tracks(Puzzle puzzle, bool first) {
  --puzzle.track_length;
  for (Zombie& zombie : puzzle.zombies) {
    zombie.start = zombie.direction.from(zombie.start, first ? 1 : 0);
  }
  return puzzle;
}

Puzzle swapped(Puzzle puzzle, Cell a, Cell b) {
  std::swap(puzzle.rows[a.y][a.x], puzzle.rows[b.y][b.x]);
  return puzzle;
}

/// Offers `remove(first, count)` all the items, then halves, quarters and so on down to single ones.
template <typename Size, typename Remove>
void remove_in_chunks(Size size, Remove remove) {
  for (int count = size(); count > 0; count = count == 1 ? 0 : (count + 1) / 2) {
    for (int end = size(); end >= count; end -= count) {
      remove(end - count, count);
    }
  }
}

/// Every change lessens the cases, cells, zombies, track length, walls or the markers' distance from the first
/// cell, and raises none of those before it, so the shrinking ends.
class Shrinker {
 public:
  Shrinker(const Problem& problem, Input input, const FailureTest& fails)
      : problem_(&problem), fails_(&fails), input_(std::move(input)) {}

  Input run() {
    do {
      changed_ = false;
      drop_items(std::identity{});
      for (case_ = 0; case_ < input_.size(); ++case_) {
        shrink_case();
      }
    } while (changed_);
    return input_;
  }

 private:
  [[nodiscard]] const Puzzle& puzzle() const { return input_[case_]; }

  bool offer(Input input) {
    if (input.empty() || !std::all_of(input.begin(), input.end(), problem_->keeps_promises) || !(*fails_)(input)) {
      return false;
    }
    input_ = std::move(input);
    changed_ = true;
    return true;
  }

  bool offer(Puzzle smaller) {
    Input input = input_;
    input[case_] = std::move(smaller);
    return offer(std::move(input));
  }

  void shrink_case() {
    drop_items([&](Input& input) -> auto& { return input[case_].zombies; });
    drop_lines(true);
    drop_lines(false);
    while (puzzle().track_length > 0 &&
           (offer(with_shorter_tracks(puzzle(), false)) || offer(with_shorter_tracks(puzzle(), true)))) {
    }
    // The other changes cost many more runs, and only help to make room for these.
    if (!changed_) {
      move_markers();
    }
    if (!changed_) {
      drop_walls();
    }
  }

  /// Of the list that `list_in` finds in an input.
  template <typename ListIn>
  void drop_items(ListIn list_in) {
    remove_in_chunks([&] { return static_cast<int>(list_in(input_).size()); },
                     [&](int first, int count) {
                       Input input = input_;
                       auto& items = list_in(input);
                       items.erase(items.begin() + first, items.begin() + first + count);
                       offer(std::move(input));
                     });
  }

  void drop_lines(bool rows) {
    remove_in_chunks([&] { return rows ? puzzle().height() : puzzle().width(); },
                     [&](int first, int count) {
                       const Puzzle smaller = without_lines(puzzle(), rows, first, count);
                       if (!offer(smaller) && count == 1 && smaller.track_length > 0) {
                         offer(with_shorter_tracks(smaller, false));
                       }
                     });
  }

  void drop_walls() {
    const auto walls = [&] { return puzzle().cells_of(problem_->alphabet.wall); };
    remove_in_chunks([&] { return static_cast<int>(walls().size()); },
                     [&](int first, int count) {
                       Puzzle smaller = puzzle();
                       const std::vector<Cell> cells = walls();
                       std::for_each_n(cells.begin() + first, count,
                                       [&](Cell cell) { smaller.set(cell, problem_->alphabet.floor); });
                       offer(std::move(smaller));
                     });
  }

  /// Moves markers up and left, which may free the last rows and columns.
  void move_markers() {
    for (const char letter : problem_->alphabet.markers) {
      for (const Cell from : puzzle().cells_of(letter)) {
        const std::array<Cell, 5> targets{{{from.x / 2, from.y},
                                           {from.x, from.y / 2},
                                           {from.x - 1, from.y - 1},
                                           {from.x - 1, from.y},
                                           {from.x, from.y - 1}}};
        for (const Cell to : targets) {
          if (puzzle().holds(to, problem_->alphabet.floor) && offer(swapped(puzzle(), from, to))) {
            break;
          }
        }
      }
    }
  }

  const Problem* problem_;
  const FailureTest* fails_;
  Input input_;
  std::size_t case_ = 0;
  bool changed_ = false;
};

}  // namespace

Input shrink(const Problem& problem, Input input, const FailureTest& fails) {
  return Shrinker(problem, std::move(input), fails).run();
}

}  // namespace sidestep::contest
