#include "arguments.hpp"

#include <limits>

#include "core/model/validate.hpp"
#include "io/formats/map_file.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/readers.hpp"
#include "io/text/source.hpp"
#include "planner.hpp"

namespace sidestep::c {
namespace {

using formats::Loader;
using formats::Node;

static_assert(SIDESTEP_DISPATCH + 1 == formats::keywords<Question>.size());

/// Gives `read` the root of the text, which messages call `name`.
template <typename Read>
auto read_tree(std::string_view json, const char* name, const LoadOptions& options, Read read) {
  Loader loader(options);
  formats::Source source = loader.copy(json, name);
  source.decode();
  const formats::Document document(source, loader);
  auto value = read(document.root(), loader);
  loader.refuse_if_in_doubt();
  return value;
}

template <typename Read>
auto read_option_tree(const char* json, Read read) {
  return read_tree(json != nullptr && *json != '\0' ? json : "{}", "<options>", {},
                   [&](const Node& root, Loader& /*loader*/) { return read(root); });
}

template <typename Value>
void read_option(const Node& node, Value& value) {
  using Range = std::numeric_limits<Value>;
  if constexpr (std::is_same_v<Value, bool>) {
    value = node.boolean();
  } else if constexpr (std::is_enum_v<Value>) {
    value = formats::keyword_from<Value>(node);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = node.text();
  } else if (node.is_scalar() && formats::spells_forever(node.text())) {
    value = Range::has_infinity ? Range::infinity() : Range::max();
  } else if constexpr (std::is_integral_v<Value>) {
    const auto number = static_cast<std::uint64_t>(node.integer(0, INT64_MAX));
    value = static_cast<Value>(std::min<std::uint64_t>(number, Range::max()));
  } else if (value = node.number(); value < 0) {
    node.fail(formats::concat("must not be negative, but is ", value));
  }
}

template <typename Value>
void read_option(const Node& node, std::optional<Value>& value) {
  read_option(node, value.emplace());
}

template <typename Value>
void read_option(const Node& root, std::string_view key, Value& value) {
  if (const auto node = root.find(key)) {
    read_option(*node, value);
  }
}

template <typename Entry>
Entry read_entry(const Node& node, const Scenario& scenario, Loader& loader) {
  Entry entry;
  formats::CellReader cells(scenario, {}, loader);
  formats::read_record(node, entry, cells, loader);
  return entry;
}

/// One entry, or a list.
template <typename Entry>
std::vector<Entry> read_entries(std::string_view json, const char* name, const Scenario& scenario,
                                const LoadOptions& options) {
  return read_tree(json, name, options, [&](const Node& root, Loader& loader) {
    loader.charge(root.is_list() ? root.size() * sizeof(Entry) : 0);
    return mapped(formats::one_or_more(root), [&](const Node& node) {
      loader.spend(100);
      return read_entry<Entry>(node, scenario, loader);
    });
  });
}

}  // namespace

Question question_from(SidestepQuestion number) {
  if (number < SIDESTEP_SOLVE || number > SIDESTEP_DISPATCH) {
    throw InputError(formats::concat("no question has the number ", number));
  }
  return static_cast<Question>(number);
}

std::filesystem::path path_from(const char* name) { return formats::path_of(name != nullptr ? name : "<input>"); }

std::string_view bytes_from(const void* content, std::size_t size) {
  return {size == 0 ? "" : &required(static_cast<const char*>(content), "content"), size};
}

std::pair<Options, JsonOptions> read_options(const char* json) {
  return read_option_tree(json, [](const Node& root) {
    std::vector<std::string_view> known(formats::key_names<Options>.begin(), formats::key_names<Options>.end());
    known.emplace_back("stats");
    root.expect_keys(known);
    std::pair<Options, JsonOptions> options;
    formats::edit_keys(options.first, [&](const char* key, auto& value, formats::Presence /*presence*/) {
      read_option(root, key, value);
    });
    read_option(root, "stats", options.second.stats);
    return options;
  });
}

LoadOptions read_format_options(const char* json) {
  return read_option_tree(json, [](const Node& root) { return formats::read_load_options(root); });
}

RenderOptions read_picture_options(const char* json) {
  return read_option_tree(json, [](const Node& root) {
    root.expect_keys({"title", "check", "seconds", "searches"});
    RenderOptions options;
    read_option(root, "title", options.title);
    read_option(root, "check", options.checked);
    read_option(root, "seconds", options.seconds);
    read_option(root, "searches", options.searches);
    return options;
  });
}

Hazard read_hazard(std::string_view json, const Scenario& scenario, const LoadOptions& options) {
  return read_tree(json, "<hazard>", options,
                   [&](const Node& root, Loader& loader) { return read_entry<Hazard>(root, scenario, loader); });
}

Edit read_edit(std::string_view json, const Scenario& origin, const World& world, const LoadOptions& options) {
  return read_tree(json, "<edit>", options,
                   [&](const Node& root, Loader& loader) { return formats::read_edit(root, origin, world, loader); });
}

std::vector<Agent> read_agents(std::string_view json, const Scenario& scenario, const LoadOptions& options) {
  std::vector<Agent> agents = read_entries<Agent>(json, "<agents>", scenario, options);
  assign_names(agents);
  return agents;
}

std::vector<Job> read_jobs(std::string_view json, const Scenario& scenario, const LoadOptions& options) {
  return read_entries<Job>(json, "<jobs>", scenario, options);
}

}  // namespace sidestep::c
