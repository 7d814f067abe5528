// A level's stairs and teleporters.
#include <array>
#include <cmath>

#include "core/model/validate.hpp"
#include "io/level/steps.hpp"

namespace sidestep::foreign {
namespace {

class LinkMaker {
 public:
  LinkMaker(std::span<LevelObject> objects, const Grid& grid, Ties& ties, Remarks& remarks)
      : objects_(objects), grid_(&grid), ties_(&ties), remarks_(&remarks) {}

  std::vector<Link> make() && {
    std::map<std::string, std::vector<std::size_t>> undirected;
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      if (objects_[i].role == Role::link && !add_directed(i)) {
        undirected[objects_[i].name].push_back(i);
      }
    }
    for (auto& [name, ends] : undirected) {
      std::erase_if(ends, [&](std::size_t end) { return destinations_.contains(end); });
      if (ends.size() == 2 && !name.empty()) {
        add(ends[0], {cell_of(ends[1])}, true);
      } else if (!ends.empty()) {
        remarks_->ask_to_accept("lost-links", "links that lead nowhere are ignored",
                                in_quotes(name.empty() ? objects_[ends[0]].type : name),
                                "give each the property 'to', or give two of them one name");
      }
    }
    return joined_steps();
  }

 private:
  using Ends = std::array<int, 4>;

  [[nodiscard]] Cell cell_of(std::size_t index) const {
    return objects_[index].place.blame("", [&] { return standing_cell(objects_[index], *grid_); });
  }

  /// False if the object does not say where it leads.
  bool add_directed(std::size_t index) {
    const LevelObject& object = objects_[index];
    std::vector<Cell> ends;
    for (const std::size_t target : ties_->take_targets(index, destination_keys)) {
      ends.push_back(cell_of(target));
      destinations_.insert(target);
    }
    const bool is_line = ends.empty() && object.shape.kind == Shape::Kind::line;
    if (const auto point = is_line ? object.shape.points.back() : object.destination) {
      ends.push_back(object.place.blame("", [&] { return cell_at(*point, *grid_); }));
    }
    if (!ends.empty()) {
      add(index, ends, is_line);
    }
    return !ends.empty();
  }

  void add(std::size_t index, const std::vector<Cell>& ends, bool both_ways) {
    LevelObject& object = objects_[index];
    Link link{.from = cell_of(index), .both_ways = both_ways};
    object.place.blame(object.title(), [&] { take_properties(object.properties, link); });
    for (const Cell end : ends) {
      link.to = end;
      try {
        validate(link, *grid_);
      } catch (const InputError& error) {
        remarks_->ask_to_accept("lost-links", "links are left out", concat(object.title(), " (", error.what(), ')'));
        continue;
      }
      Link step = link;
      step.both_ways = false;
      steps_.insert_or_assign({step.from.x, step.from.y, end.x, end.y}, step);
      if (link.both_ways) {
        std::swap(step.from, step.to);
        steps_.try_emplace({end.x, end.y, step.to.x, step.to.y}, step);
      }
    }
  }

  /// Opposite steps that are otherwise alike become one link.
  std::vector<Link> joined_steps() {
    std::vector<Link> links;
    for (const auto& [ends, step] : steps_) {
      const auto back = steps_.find({ends[2], ends[3], ends[0], ends[1]});
      Link& link = links.emplace_back(step);
      if (back != steps_.end() && back->second.cost == step.cost && back->second.sealed == step.sealed) {
        link.both_ways = true;
        steps_.erase(back);
      }
    }
    return links;
  }

  std::span<LevelObject> objects_;
  const Grid* grid_;
  Ties* ties_;
  Remarks* remarks_;
  std::map<Ends, Link> steps_;
  Ties::Objects destinations_;
};

}  // namespace

std::vector<Link> take_links(std::span<LevelObject> objects, const Grid& grid, Ties& ties, Remarks& remarks) {
  return LinkMaker(objects, grid, ties, remarks).make();
}

Cell standing_cell(const LevelObject& object, const Grid& grid) {
  if (object.shape.kind != Shape::Kind::polygon) {
    return cell_at(object.spot, grid);
  }
  Allowance steps{bounds::outline_steps, "cells in the outlines of objects"};
  const Cells covered = cells_of(object.shape, grid, steps);
  const Cell middle = cell_at(centre_of(object.shape), grid);
  const auto distance = [&](Cell cell) { return std::hypot(cell.x - middle.x, cell.y - middle.y); };
  std::optional<Cell> nearest;
  for (const Rect rect : covered.rects()) {
    const Cell cell{std::clamp(middle.x, rect.x, rect.x + rect.width - 1),
                    std::clamp(middle.y, rect.y, rect.y + rect.height - 1)};
    nearest = nearest && distance(*nearest) <= distance(cell) ? nearest : cell;
  }
  return nearest.value_or(middle);
}

}  // namespace sidestep::foreign
