// Default names for agents, hazards, gates and jobs.
#include <string_view>
#include <unordered_set>

#include "core/model/limits.hpp"
#include "core/model/validate.hpp"

namespace sidestep {
namespace {

std::string& own_name(auto& entry) { return entry.name; }

std::string& own_name(Hazard& hazard) {
  return std::visit([](auto& kind) -> std::string& { return kind.name; }, hazard);
}

template <typename Entry>
void name_entries(std::span<Entry> entries, const std::string& kind, std::size_t limit) {
  if (entries.size() > limit) {
    throw InputError("there are " + std::to_string(entries.size()) + " " + kind + "s, over the limit of " +
                     std::to_string(limit));
  }
  bool any_given = false;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::string& name = own_name(entries[i]);
    if (name.empty()) {
      name.assign(kind).append(std::to_string(i));
    } else {
      any_given = true;
    }
  }
  if (!any_given || entries.size() == 1) {
    return;
  }
  std::unordered_set<std::string_view> names(entries.size());
  for (Entry& entry : entries) {
    if (!names.insert(own_name(entry)).second) {
      throw InputError("two " + kind + "s have the name '" + own_name(entry) + "'");
    }
  }
}

}  // namespace

void assign_names(std::span<Agent> agents) { name_entries(agents, "agent", limits::agents); }

void assign_names(std::span<Hazard> hazards) { name_entries(hazards, "hazard", limits::hazards); }

void assign_names(std::span<Gate> gates) { name_entries(gates, "gate", limits::gates); }

void assign_names(std::span<Job> jobs) { name_entries(jobs, "job", limits::jobs); }

}  // namespace sidestep
