#include "io/level/remarks.hpp"

#include "io/document/limits.hpp"

namespace sidestep::foreign {
namespace {

std::string with_items(const std::string& finding, const std::set<std::string>& items, const std::string& advice) {
  const std::string list = listed(std::vector(items.begin(), items.end()));
  return concat(finding, list.empty() ? "" : ": ", list, advice.empty() ? "" : "; ", advice);
}

}  // namespace

std::string LevelAmbiguity::message() const { return with_items(finding, items, advice); }

void Remarks::add(std::string finding, std::string item, std::string advice) {
  items_[{std::move(finding), std::move(advice)}].insert(std::move(item));
}

void Remarks::add_at(Place place, std::string_view warning) {
  if (placed_.size() <= limits::warnings) {
    placed_.push_back(place.message(warning));
  }
}

LevelAmbiguity& Remarks::ask(Place place, const std::string& finding, std::string item, Ambiguity::Setting setting) {
  LevelAmbiguity*& known = by_finding_[{finding, setting.value}];
  if (known == nullptr) {
    loader_->charge(2 * (sizeof(LevelAmbiguity) + finding.size() + setting.value.size()));
    // Finding a line costs a pass over the file.
    const Place spot = ambiguities_.size() < limits::warnings ? place : Place(*source_);
    known = &ambiguities_.emplace_back(LevelAmbiguity{spot.message(finding), std::move(setting)});
  }
  known->items.insert(std::move(item));
  return *known;
}

LevelAmbiguity& Remarks::ask_locally(const std::string& finding, std::string item, Ambiguity::Setting setting) {
  LevelAmbiguity& local = ask(Place(*source_), finding, std::move(item), std::move(setting));
  if (!local.cells) {
    local.cells.emplace();
  }
  return local;
}

void Remarks::ask_to_accept(const std::string& name, const std::string& finding, std::string item, std::string advice) {
  if (!loader_->accepts(name)) {
    LevelAmbiguity& asked = ask(Place(*source_), finding, std::move(item), {"--accept", name});
    asked.advice = std::move(advice);
    asked.stage = LevelAmbiguity::Stage::details;
  }
}

std::vector<std::string> Remarks::warnings() const {
  std::vector<std::string> all = placed_;
  for (const auto& [words, items] : items_) {
    all.push_back(Place(*source_).message(with_items(words.first, items, words.second)));
  }
  return all;
}

}  // namespace sidestep::foreign
