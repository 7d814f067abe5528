// A search that takes states one at a time, and keeps only those that no other covers. A state that may wait is kept
// once for all the ticks in which its cell is safe, as in safe-interval planning (Phillips and Likhachev, 2011), and
// with the most energy that it can have, so the amount of energy costs nothing.
#pragma once

#include <unordered_map>

#include "core/search/layered/arena.hpp"
#include "core/search/states/state_space.hpp"
#include "core/search/states/station_graph.hpp"
#include "sidestep/result.hpp"

namespace sidestep {

using LabelId = std::uint32_t;
inline constexpr LabelId no_label = UINT32_MAX;

/// A state that has been reached.
struct Label {
  /// Where the world repeats, its ticks are those of the first lap, and the true ones are `shift` later.
  State state;
  Tick shift = 0;
  LabelId parent = no_label;
  /// In the list in which it is looked up.
  LabelId next = no_label;

  [[nodiscard]] Tick tick() const { return state.tick + shift; }
  [[nodiscard]] Tick last() const { return state.last == forever ? forever : state.last + shift; }
};

class StateSearch {
 public:
  enum class Order {
    time,
    /// By the earliest tick at which it could arrive. It needs a guide.
    arrival,
    /// Those that have taken the most first, and then by time.
    progress,
  };

  struct Setting {
    Order order = Order::time;
    /// If set, it drops the states that cannot succeed.
    StationGraph* guide = nullptr;
    /// If set, a state is reached only once in all the laps, and the search ends by itself.
    Repeating repeating{};
    /// It makes no move that could succeed only after this.
    Tick last_tick = forever;
    /// No state succeeds before this, which makes the order by arrival go deep.
    Tick least = 0;
    /// If not, a state of a later lap counts as the same as one of an earlier.
    bool counts_laps = true;
  };

  /// All must outlive it.
  StateSearch(StateSpace& space, const Setting& setting, Meter& meter);

  [[nodiscard]] LabelId size() const { return static_cast<LabelId>(labels_.size()); }
  [[nodiscard]] const Label& operator[](LabelId id) const { return labels_[id]; }

  /// Keeps the state as the last label, unless another covers it. Its moves are not made until it is opened.
  bool add(State state, LabelId parent = no_label, Tick shift = 0);
  void open(LabelId id);

  /// Under the first two orders, no move that is left leads to a label, or to success, before this tick.
  /// `forever` if none is left.
  [[nodiscard]] Tick next_tick() const { return queue_.empty() ? forever : queue_.front().key; }
  [[nodiscard]] bool has_moves() const { return !queue_.empty(); }
  /// Whether it has left out a move because of its `last_tick`.
  [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

  /// Makes the next moves, and opens each new label of which `opens(id)`.
  template <class Opens>
  void advance(Opens opens) {
    const LabelId first = size();
    make_next_moves();
    for (LabelId id = first; id < size(); ++id) {
      if (opens(id)) {
        open(id);
      }
    }
  }

  /// Forgets the moves that are left, and the labels from `size` on.
  void go_back_to(LabelId size);
  /// Forgets the moves that are left. The labels stay, but cover no others.
  void start_over();

  /// As `StateSpace::covers`, for labels of any laps.
  [[nodiscard]] bool covers(const Label& a, const Label& b) const;
  /// The label that a state would be.
  [[nodiscard]] Label label_of(const State& state, Tick shift = 0) const;

  /// The steps that lead to a label, from the first without a parent.
  [[nodiscard]] std::vector<Step> plan_to(LabelId id) const;

 private:
  /// A bit for each direction, and these.
  using Moves = std::uint16_t;
  static constexpr Moves links = 1U << no_direction;
  static constexpr Moves turns = links << 1U;
  static constexpr Moves nothing = turns << 1U;

  /// Moves that a label is to make in a tick.
  struct Attempt {
    Tick key = 0;
    std::int64_t tie = 0;
    Tick tick = 0;
    LabelId label = 0;
    Moves moves = 0;

    /// The newest label goes first among equals.
    friend bool operator<(const Attempt& a, const Attempt& b) {
      return a.key != b.key ? a.key > b.key : a.tie != b.tie ? a.tie > b.tie : a.label < b.label;
    }
  };
  /// For each bit of `Moves` but the last, the next tick in which to try it.
  using Retries = std::array<Tick, no_direction + 2>;
  using Page = std::array<LabelId, no_spot>;

  /// In order of time, a label whose cell has been deadly since covers none that is still to come, and can be dropped.
  [[nodiscard]] bool forgets() const { return setting_.order == Order::time && setting_.repeating.from == forever; }
  /// Patient labels are listed by inventory and cell while those lists stay short. The rest are hashed with their time.
  [[nodiscard]] bool is_hashed(const State& state, bool patient) const {
    return !patient || (!forgets() && (state.safe_through != forever || (space_->keeps_worse() && motion_->drains())));
  }
  /// The list that has the patient labels which could cover the state, or the others.
  [[nodiscard]] LabelId& list_for(const State& state, bool patient) {
    return is_hashed(state, patient) ? hashed_list(state, patient) : cell_list(state);
  }
  [[nodiscard]] LabelId& list_of(const State& state) { return list_for(state, state.patient); }
  [[nodiscard]] LabelId& cell_list(const State& state);
  [[nodiscard]] LabelId& hashed_list(const State& state, bool patient);
  [[nodiscard]] bool covers_on_its_cell(const Label& a, const Label& b) const {
    return a.state.place == b.state.place && a.state.held == b.state.held && covers(a, b);
  }
  [[nodiscard]] bool is_covered(const Label& label);
  [[nodiscard]] bool is_overtaken(LabelId id, Tick tick);
  void grow_hash();

  void schedule(LabelId id, Tick tick, Moves moves);
  void schedule_retries(LabelId id, Retries retries);
  void make_next_moves();

  StateSpace* space_;
  const Motion* motion_;
  Setting setting_;
  Meter* meter_;
  Reservation memory_;
  std::vector<Label> labels_;
  /// The labels before this are in no list.
  LabelId first_listed_ = 0;
  std::vector<Attempt> queue_;
  bool was_cut_short_ = false;

  Arena<Page> page_arena_;
  /// By inventory and tile.
  std::unordered_map<std::uint64_t, Page*> pages_;
  std::pair<std::uint64_t, Page*> last_page_{UINT64_MAX, nullptr};
  std::vector<LabelId> hashed_;
  std::size_t hashed_count_ = 0;
};

}  // namespace sidestep
