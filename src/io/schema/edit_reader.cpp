// A change to a world, written like the parts of a scenario.
#include "io/schema/costs.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/readers.hpp"

namespace sidestep::formats {
namespace {

/// The items of a list, or a single one that stands for the list.
std::vector<Node> entries_of_edit(const Node& root, std::string_view key) {
  const auto list = root.find(key);
  return list ? one_or_more(*list) : std::vector<Node>{};
}

}  // namespace

Edit read_edit(const Node& root, const Scenario& origin, const World& world, Loader& loader, Words others) {
  std::vector<std::string_view> known{"walls", "floor", "terrain", "add", "remove"};
  known.insert(known.end(), others.begin(), others.end());
  root.expect_keys(known);
  CellReader cells(origin, world, {}, loader);
  const auto cells_from = [&](const Node& node) { return cells.cells(node); };
  const auto add = [&]<typename Entry>(const Node& node, std::vector<Entry>& entries) {
    loader.spend(100);
    loader.charge(2 * sizeof(Entry));
    read_record(node, entries.emplace_back(), cells, loader);
  };
  Edit edit;
  read_key(root, "walls", edit.walls, cells_from);
  read_key(root, "floor", edit.floor, cells_from);
  std::vector<std::size_t> infinite;
  for (const Node& node : entries_of_edit(root, "terrain")) {
    add(node, edit.terrain);
    if (has_infinite_cost(node)) {
      infinite.push_back(edit.terrain.size() - 1);
    }
  }
  for (const Node& node : entries_of_edit(root, "add")) {
    add(node, edit.add);
  }
  for (const Node& name : entries_of_edit(root, "remove")) {
    loader.charge(2 * sizeof(std::string) + name.text().size());
    edit.remove.emplace_back(name.text());
  }
  if (!infinite.empty()) {
    blame(root.at("terrain"), [&] { bar_infinite_costs(edit, infinite, world.links(), loader); });
  }
  return edit;
}

}  // namespace sidestep::formats
