// A proof that an agent is never stuck, for any rules. A world without its cycles soon repeats, and holds every state
// in which the agent can come to rest for good. If it wins from all of those in the true world, it is never stuck.
#pragma once

#include "core/questions/prospects.hpp"

namespace sidestep {

class RestingStates {
 public:
  /// All must outlive it.
  RestingStates(const Search& search, StateWorld& world, Prospects& prospects);

  /// Goes on for so much work. True once the proof is complete; never, if it has failed.
  [[nodiscard]] bool all_win(std::uint64_t work);

 private:
  /// Returns whether a run goes on from the label.
  bool examine(LabelId id);

  const Search* search_;
  StateWorld* world_;
  Prospects* prospects_;
  Relaxation without_cycles_{.stretches = {{0, forever}}};
  Repeating repeating_;
  StateSpace space_;
  StateSearch labels_;
  bool has_failed_ = false;
};

}  // namespace sidestep
