#include "io/tiled/project.hpp"

#include "io/level/ground.hpp"
#include "io/level/names.hpp"
#include "io/tiled/element.hpp"

namespace sidestep::foreign {

void TiledProject::seek() {
  std::error_code error;
  const std::filesystem::path map =
      (loader_->options().read_file ? map_->path() : absolute(map_->path(), error)).lexically_normal();
  for (std::filesystem::path folder = map.parent_path();; folder = folder.parent_path()) {
    for (const std::filesystem::path& file : loader_->find_all(folder, ".tiled-project")) {
      if (read(file, map)) {
        return;
      }
    }
    if (!folder.has_relative_path()) {
      return;
    }
  }
}

bool TiledProject::read(const std::filesystem::path& file, const std::filesystem::path& map) {
  const Source source = loader_->read_text(file);
  const Document document(source, *loader_);
  const Node root = document.root();
  bool holds_map = file.parent_path() == map.parent_path();
  for (const Node folder : items_of(root, "folders", *loader_)) {
    const auto way = map.lexically_relative((file.parent_path() / path_of(folder.text())).lexically_normal());
    holds_map = holds_map || (!way.empty() && *way.begin() != "..");
  }
  for (const Node node : holds_map ? items_of(root, "propertyTypes", *loader_) : std::vector<Node>{}) {
    loader_->charge(2 * sizeof(Type));
    Type& type = types_[std::string(node.at("name").text())];
    if (const auto members = node.find("members")) {
      add_json_properties(*members, type.members, *loader_);
    }
    const auto flags = node.find("valuesAsFlags");
    for (const Node value : flags && flags->boolean() ? std::vector<Node>{} : items_of(node, "values", *loader_)) {
      loader_->charge(2 * sizeof(std::string) + value.text().size());
      type.values.emplace_back(value.text());
    }
  }
  return holds_map;
}

void TiledProject::add_defaults(Properties& properties, std::string_view type, std::string_view owner, int depth) {
  const auto known = types_.find(type);
  if (known == types_.end()) {
    return;
  }
  const Place file(*map_);
  std::vector<std::pair<std::string, std::string>> nested;
  for (const auto& [key, member] : known->second.members) {
    Property value = member;
    value.name = member_name(owner, member.name, depth, file, *loader_);
    const std::size_t bytes = sizeof(Property) + value.name.size() + value.text.size();
    file.blame("", [&] { bytes_.take(static_cast<std::int64_t>(bytes)); });
    loader_->charge(bytes);
    if (!value.custom_type.empty()) {
      nested.emplace_back(value.custom_type, value.name);
    }
    // Within a class, JSON gives a value without its type.
    properties.try_emplace(folded(value.name), value).first->second.custom_type = member.custom_type;
  }
  for (const auto& [member_type, name] : nested) {
    add_defaults(properties, member_type, name, depth + 1);
  }
}

/// Without the project, a name such as RightDownLeftUp still gives the values.
void TiledProject::name_value(Property& property) const {
  const auto known = types_.find(property.custom_type);
  std::vector<std::string> spelt = words_in(property.custom_type);
  std::erase_if(spelt, [](const std::string& word) { return !degrees_of(word); });
  spelt.resize(spelt.size() == 4 ? 4 : 0);
  const std::vector<std::string>& values = known == types_.end() ? spelt : known->second.values;
  if (const auto index = to_integer(property.text); index && *index >= 0 && *index < std::ssize(values)) {
    property.text = values[static_cast<std::size_t>(*index)];
    property.custom_type.clear();
  }
}

void TiledProject::complete(Properties& properties, std::string_view class_name) {
  std::vector<std::pair<std::string, std::string>> typed;
  for (const auto& [key, property] : properties) {
    if (!property.custom_type.empty()) {
      typed.emplace_back(property.custom_type, property.name);
    }
  }
  if (class_name.empty() && typed.empty()) {
    return;
  }
  if (!std::exchange(is_sought_, true)) {
    seek();
  }
  add_defaults(properties, class_name, "", 0);
  for (const auto& [type, name] : typed) {
    add_defaults(properties, type, name, 1);
  }
  for (auto& [key, property] : properties) {
    if (!property.custom_type.empty()) {
      name_value(property);
    }
  }
}

}  // namespace sidestep::foreign
