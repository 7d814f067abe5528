// All the states that an agent can be in, one tick after another.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reference/tick_rules.hpp"

namespace sidestep::reference {

/// A set of states' numbers that can be listed and emptied in proportion to its size.
class StateSet {
 public:
  [[nodiscard]] const std::vector<int>& ids() const { return ids_; }
  /// Equal only for equal sets.
  [[nodiscard]] std::string members() const { return member_.substr(0, member_.find_last_of('1') + 1); }

  /// False if it was there.
  bool add(int id) {
    if (id >= std::ssize(member_)) {
      member_.resize(2 * id + 1, '0');
    }
    if (member_[id] == '1') {
      return false;
    }
    member_[id] = '1';
    ids_.push_back(id);
    return true;
  }

  void clear() {
    for (const int id : ids_) {
      member_[id] = '0';
    }
    ids_.clear();
  }

 private:
  std::string member_;
  std::vector<int> ids_;
};

class Reach {
 public:
  /// An agent that `strays` wastes its time in every way that it can, and is followed only until it succeeds.
  Reach(Dangers& dangers, const Agent& agent, bool strays = false)
      : dangers_(dangers, agent), graph_(dangers.ground(), agent, strays), strays_(strays) {}

  /// Call for each tick in turn, from the agent's first or earlier. One that `stands` takes no step, and need not.
  void advance(Tick tick, bool stands = false);

  /// Drops the states that it had a whole number of periods earlier: they lead nowhere sooner.
  void drop_repeated(Tick tick);

  [[nodiscard]] AgentDangers& dangers() { return dangers_; }
  [[nodiscard]] StateGraph& graph() { return graph_; }

  /// The states after the tick in which it is uncaught.
  [[nodiscard]] const StateSet& safe() const { return safe_; }
  [[nodiscard]] bool succeeded() const { return succeeded_; }
  /// The indices of the cells on which it can rest, some more than once.
  [[nodiscard]] std::vector<int> resting_cells(Tick tick, bool run_ends);

 private:
  void spend_effort(TickRules& rules, bool stands);

  AgentDangers dangers_;
  StateGraph graph_;
  bool strays_;
  StateSet safe_;
  /// The states in which the tick's effort can leave it, before the test of their cell.
  StateSet ended_;
  StateSet moving_;
  StateSet moved_;
  bool succeeded_ = false;
  /// By the tick's place in the period, then by state.
  std::vector<std::vector<bool>> had_;
};

/// Notices when the states after a tick have been met before, a whole number of periods earlier.
class Repeats {
 public:
  explicit Repeats(Cycle cycle) : cycle_(cycle) {}

  /// The tick at which they were.
  std::optional<Tick> earlier(Tick tick, std::span<const Reach> agents);

 private:
  Cycle cycle_;
  std::map<std::string, Tick> ticks_;
};

}  // namespace sidestep::reference
