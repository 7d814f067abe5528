// The planner's handle, and the guard that keeps exceptions from leaving a call.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "io/text/source.hpp"
#include "sidestep/formats.hpp"
#include "sidestep/planner.hpp"
#include "sidestep/sidestep.h"

struct SidestepPlanner {
  SidestepPlanner() { options.cancel = cancelled.get(); }

  /// Call it in a handler: makes the current exception the last error.
  void note_failure() noexcept;
  /// Keeps text for the caller.
  const char* hand_over(std::string content) { return (text = std::move(content)).c_str(); }
  /// Planner::ask with the options. Gives the scratch memory back if memory has run out.
  template <typename... Arguments>
  sidestep::Result ask(Arguments&&... arguments) {
    sidestep::Result result =
        (scratch ? *scratch : scratch.emplace()).ask(std::forward<Arguments>(arguments)..., options);
    if (result.limit == sidestep::Limit::memory) {
      scratch.reset();
    }
    return result;
  }
  /// `given`, with the planner's limits and callbacks.
  [[nodiscard]] sidestep::LoadOptions for_loading(sidestep::LoadOptions given = {}) const;

  std::optional<sidestep::Planner> scratch;
  sidestep::Options options;
  sidestep::JsonOptions json;
  /// Only the callbacks are set.
  sidestep::LoadOptions hooks;
  /// Shared with the dispatchers that it makes, which may outlive it.
  std::shared_ptr<std::atomic<bool>> cancelled = std::make_shared<std::atomic<bool>>(false);
  bool busy = false;

  std::string text;
  std::optional<SidestepError> error;
  /// What `error` points into.
  std::string message;
  std::string ambiguities;
  sidestep::formats::SourceError::Parts parts;
};

namespace sidestep::c {

struct NullArgument {
  const char* name;
};

template <typename T>
T& required(T* argument, const char* name) {
  if (argument == nullptr) {
    throw NullArgument{name};
  }
  return *argument;
}

template <typename T>
void set_if_wanted(T* place, T value) {
  if (place != nullptr) {
    *place = value;
  }
}

inline std::string_view required_text(const char* text, const char* name) { return &required(text, name); }

/// What `work` returns, or null or 0 if it throws.
template <typename Work>
auto guarded(SidestepPlanner* planner, Work work) noexcept -> decltype(work()) {
  if (planner == nullptr) {
    return {};
  }
  const bool was_busy = std::exchange(planner->busy, true);
  decltype(work()) value{};
  try {
    if (was_busy) {
      throw InputError("the planner is in the middle of another call");
    }
    value = work();
    planner->error.reset();
  } catch (...) {
    planner->note_failure();
  }
  planner->busy = was_busy;
  return value;
}

}  // namespace sidestep::c
