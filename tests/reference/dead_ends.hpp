// The question `stuck`: the states from which an agent can live for ever by doing nothing, but can never succeed.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "reference/prospects.hpp"
#include "reference/reach.hpp"
#include "sidestep/result.hpp"

namespace sidestep::reference {

class DeadEnds {
 public:
  /// Requires an agent that may wait.
  DeadEnds(Dangers& dangers, const Agent& agent);
  DeadEnds(const DeadEnds&) = delete;
  DeadEnds(DeadEnds&&) = delete;
  DeadEnds& operator=(const DeadEnds&) = delete;
  DeadEnds& operator=(DeadEnds&&) = delete;
  ~DeadEnds() = default;

  /// The first tick at which it can be stuck.
  [[nodiscard]] std::optional<Tick> earliest() const { return earliest_; }

  struct Outcome {
    State state;
    /// The first tick after which it could not succeed.
    Tick no_return = 0;
  };

  /// The ways in which the steps leave it stuck after the tick `end`. There can be several if it turns, since steps
  /// do not say when it turned.
  [[nodiscard]] std::vector<Outcome> outcomes_of(std::span<const Step> steps, Tick end);

 private:
  [[nodiscard]] std::optional<Tick> find_earliest();
  [[nodiscard]] bool is_stuck(Tick tick, int id) { return prospects_.after(tick, id) == no_success && lasts(tick, id); }
  /// Whether forced steps alone leave it uncaught for ever.
  [[nodiscard]] bool lasts(Tick tick, int id);
  /// The state after a tick of forced steps alone; nothing if it is caught.
  [[nodiscard]] std::optional<int> drift(Tick tick, int id);
  /// The states after a tick in which it takes just these steps, is not caught and does not succeed.
  [[nodiscard]] std::vector<int> follow(Tick tick, int id, std::span<const Step> steps);

  Reach reach_;
  StateGraph& graph_;
  int first_;
  Prospects prospects_;
  /// It cannot succeed at all.
  bool hopeless_;
  /// By folded tick and state.
  std::map<std::pair<Tick, int>, bool> lasts_;
  std::optional<Tick> earliest_;
};

}  // namespace sidestep::reference
