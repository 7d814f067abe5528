#include "core/world/hazard_list.hpp"

#include <algorithm>

namespace sidestep {

HazardList::HazardList(std::vector<Hazard> hazards) : size_(hazards.size()), ever_added_(size_) {
  auto originals = std::make_shared<Originals>();
  originals->hazards = std::move(hazards);
  originals_ = std::move(originals);
}

const HazardList::Change* HazardList::find_change(std::string_view name) const {
  if (const auto* bucket = changes_.find(bucket_of(name))) {
    for (const Change& change : *bucket) {
      if (change.name == name) {
        return &change;
      }
    }
  }
  return nullptr;
}

const Hazard* HazardList::find_original(std::string_view name) const {
  std::call_once(originals_->indexed, [this] {
    for (const Hazard& hazard : originals_->hazards) {
      originals_->by_name.emplace(name_of(hazard), &hazard);
    }
  });
  const auto found = originals_->by_name.find(name);
  return found == originals_->by_name.end() ? nullptr : found->second;
}

const Hazard* HazardList::find(std::string_view name) const {
  const Change* change = find_change(name);
  return change != nullptr ? change->hazard.get() : find_original(name);
}

std::string HazardList::free_name() const {
  for (std::size_t number = ever_added_;; ++number) {
    if (std::string name = "hazard" + std::to_string(number); find(name) == nullptr) {
      return name;
    }
  }
}

std::vector<HazardList::Change>& HazardList::forget(std::string_view name) {
  std::vector<Change>& bucket = changes_.edit(bucket_of(name));
  std::erase_if(bucket, [name](const Change& change) { return change.name == name; });
  return bucket;
}

const Hazard& HazardList::add(Hazard hazard) {
  const auto added = std::make_shared<const Hazard>(std::move(hazard));
  forget(name_of(*added)).push_back({name_of(*added), ever_added_++, added});
  ++size_;
  return *added;
}

const Hazard& HazardList::replace(Hazard hazard) {
  const auto added = std::make_shared<const Hazard>(std::move(hazard));
  const std::string& name = name_of(*added);
  const Change* change = find_change(name);
  const std::size_t order =
      change != nullptr ? change->order : static_cast<std::size_t>(find_original(name) - originals_->hazards.data());
  forget(name).push_back({name, order, added});
  return *added;
}

void HazardList::remove(std::string_view name) {
  std::vector<Change>& bucket = forget(name);
  if (find_original(name) != nullptr) {
    bucket.push_back({std::string(name), 0, nullptr});
  }
  --size_;
}

std::vector<const Hazard*> HazardList::all() const {
  std::vector<const Hazard*> hazards;
  std::vector<std::pair<std::size_t, const Hazard*>> ordered;
  for (const Hazard& hazard : originals_->hazards) {
    if (changes_.empty() || find_change(name_of(hazard)) == nullptr) {
      ordered.emplace_back(&hazard - originals_->hazards.data(), &hazard);
    }
  }
  changes_.for_each([&](const std::vector<Change>& bucket) {
    for (const Change& change : bucket) {
      if (change.hazard != nullptr) {
        ordered.emplace_back(change.order, change.hazard.get());
      }
    }
  });
  if (!changes_.empty()) {
    std::ranges::sort(ordered);
  }
  hazards.reserve(ordered.size());
  for (const auto& [order, hazard] : ordered) {
    hazards.push_back(hazard);
  }
  return hazards;
}

}  // namespace sidestep
