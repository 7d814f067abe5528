// Sidestep's own result files.
#include "io/schema/keys.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/readers.hpp"
#include "io/schema/seconds.hpp"

namespace sidestep::formats {
namespace {

/// An answer may lie past the limit on a scenario's ticks, and slack may be negative.
Tick result_tick_from(const Node& node) {
  return node.is_scalar() && same_word(node.text(), "forever") ? forever
                                                               : node.integer(TickMap::undecided + 1, forever - 1);
}

/// One overload for each type that a key can have.
class ResultReader {
 public:
  explicit ResultReader(Loader& loader) : loader_(&loader) {}

  template <typename Value>
  void read_key(const Node& map, std::string_view key, Value& value) {
    if (const auto given = map.find(key)) {
      read(*given, value);
    }
  }

  template <typename Value>
  void read(const Node& node, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = keyword_from<Value>(node);
    } else {
      edit_keys(value, [&](const char* key, auto& member, Presence presence) {
        presence == Presence::required ? this->read(node.at(key), member) : this->read_key(node, key, member);
      });
    }
  }

 private:
  static void read(const Node& node, bool& value) { value = node.boolean(); }
  static void read(const Node& node, int& value) { value = int_from(node); }
  static void read(const Node& node, Cell& cell) { cell = cell_from(node); }
  static void read(const Node& node, std::size_t& value) { value = static_cast<std::size_t>(node.integer(0, forever)); }
  static void read(const Node& node, Tick& value) { value = result_tick_from(node); }
  static void read(const Node& node, double& value) { value = node.number(); }

  static void read(const Node& node, Cost& value) {
    const std::string_view text = node.text();
    value = blame(node, [&] { return nearest_cost(text); });
  }

  void read(const Node& node, std::string& value) {
    loader_->charge(node.text().size());
    value = node.text();
  }

  static void read(const Node& node, Step& step) {
    node.expect_items(3, 4, "a step, [x, y, tick]");  // A fourth number is kept for later formats.
    step = {{int_from(node.item(0)), int_from(node.item(1))}, node.item(2).integer(-forever, forever - 1)};
  }

  void read(const Node& node, std::map<std::string, std::int64_t>& counts) { counts = counts_from(node, *loader_); }

  void read(const Node& list, Cells& cells) {
    loader_->charge(list.size() * 2 * sizeof(Rect));
    for (const Node entry : list) {
      loader_->spend(10);
      if (!entry.is_map()) {
        cells.add(cell_from(entry));
        continue;
      }
      const Node rect = entry.at("rect");
      rect.expect_items(4, 4, "[x, y, width, height]");
      const auto number = [&](std::size_t position, int least) {
        return static_cast<int>(rect.item(position).integer(least, limits::side));
      };
      cells.add(Rect{number(0, 0), number(1, 0), number(2, 1), number(3, 1)});
    }
  }

  /// Later releases may have more kinds of event.
  void read(const Node& list, std::vector<Event>& events) {
    loader_->charge(list.size() * sizeof(Event));
    events.reserve(list.size());
    for (const Node row : list) {
      loader_->spend(10);
      row.expect_items(3, 3, "an event, [tick, what, name]");
      if (const auto what = from_keyword<Event::What>(row.item(1).text())) {
        events.push_back({row.item(0).integer(0, forever - 1), *what});
        read(row.item(2), events.back().name);
      }
    }
  }

  static void read(const Node& node, Wait& wait) {
    node.expect_items(4, 4, "[agent, step, other, other_step]");
    const auto index = [&](std::size_t item) { return static_cast<std::size_t>(node.item(item).integer(0, forever)); };
    wait = {index(0), index(1), index(2), index(3)};
  }

  template <typename Value>
  void read(const Node& node, std::optional<Value>& value) {
    read(node, value.emplace(Value{}));
  }

  template <typename Entry>
  void read(const Node& list, std::vector<Entry>& items) {
    loader_->charge(list.size() * sizeof(Entry));
    items.reserve(list.size());
    for (const Node item : list) {
      loader_->spend(10);
      read(item, items.emplace_back());
    }
  }

  /// Later releases may have more extras.
  static void read(const Node& list, std::vector<Extra>& extras) {
    for (const Node item : list) {
      const auto extra = from_keyword<Extra>(item.text());
      if (extra && std::ranges::find(extras, extra) == extras.end()) {
        extras.push_back(*extra);
      }
    }
  }

  void read(const Node& rows, TickMap& map) {
    rows.expect_items(1, limits::side, "the map's rows");
    rows.item(0).expect_items(1, limits::side, "a row of ticks");
    const std::size_t width = rows.item(0).size();
    const std::string shape = concat("a row as long as the first: a list of ", width);
    for (const Node row : rows) {
      row.expect_items(width, width, shape);
    }
    loader_->charge(width * rows.size() * sizeof(Tick));
    map = {.width = static_cast<int>(width), .height = static_cast<int>(rows.size())};
    map.ticks.reserve(width * rows.size());
    for (const Node row : rows) {
      loader_->spend(2 * width);
      for (const Node entry : row) {
        const bool undecided = entry.is_scalar() && same_word(entry.text(), "undecided");
        map.ticks.push_back(entry.is_null() ? TickMap::none : undecided ? TickMap::undecided : result_tick_from(entry));
      }
    }
  }

  Loader* loader_;
};

/// Without a verdict of its own, an agent has the result's.
Answer answer_from(const Node& node, const Result& result, Loader& loader) {
  Answer answer{.name = concat("agent", result.agents.size()), .verdict = result.verdict};
  loader.spend(100);
  loader.charge(2 * sizeof(Answer));
  ResultReader(loader).read(node, answer);
  if (result.question == Question::meet && answer.verdict == Verdict::found && !node.has("tick")) {
    answer.tick = result.tick;
  }
  return answer;
}

Question question_from(const Node& root) {
  const Node question = root.at("question");
  if (question.is_scalar() && same_word(question.text(), "check")) {
    question.fail("this is the outcome of 'check', which holds no plan");
  }
  if (question.is_scalar() && same_word(question.text(), "map")) {
    return map_kinds.at(root.at("kind").choice(map_kind_names));
  }
  return keyword_from<Question>(question);
}

}  // namespace

Result read_own_result(const Node& root, Loader& loader) {
  if (root.has("sidestep")) {
    require_format(root.at("sidestep"));
  }
  if (root.has("map") && !root.has("question")) {
    root.source().fail("this is a scenario, but a result is expected");
  }
  Result result{.question = question_from(root), .verdict = keyword_from<Verdict>(root.at("verdict"))};
  ResultReader reader(loader);
  edit_keys(result, [&](std::string_view key, auto& value, Presence /*presence*/) {
    // A file spells these in ways of its own.
    if (!find_word(key, word_list("question", "agents", "why", "costs"))) {
      reader.read_key(root, key, value);
    }
  });
  if (root.has("blocking")) {
    reader.read(root, result.why.emplace());
  }
  if (root.find("sum_of_costs") && root.find("makespan")) {
    reader.read(root, result.costs.emplace());
  }
  if (const auto agents = root.find("agents")) {
    for (const Node agent : *agents) {
      result.agents.push_back(answer_from(agent, result, loader));
    }
  }
  return result;
}

}  // namespace sidestep::formats
