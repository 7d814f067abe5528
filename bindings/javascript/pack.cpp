// Results and resumed agents as packed bytes.
#include <algorithm>
#include <cstring>

#include "io/schema/keys.hpp"
#include "io/schema/keywords.hpp"
#include "packing.hpp"

namespace sidestep::javascript {
namespace {

bool has_map(const Result& result) {
  return std::ranges::find(formats::map_kinds, result.question) != formats::map_kinds.end();
}

/// One overload for each type that a key can have. Each spells it as JSON does.
class Packer {
 public:
  explicit Packer(std::string& bytes) : bytes_(&bytes) {}

  void write_whole(const Result& result) {
    put(Tag::map);
    member("sidestep", 1);
    word("question");
    word(has_map(result) ? "map" : formats::keyword_of(result.question));
    if (has_map(result)) {
      member("kind", result.question);
    }
    member("verdict", result.verdict);
    member("tick", result.tick);
    has_map(result) ? member("cells", result.cells) : member("agents", result.agents);
    put(Tag::end);
  }

  void write_parts(std::string_view json, const Result& result) {
    put(Tag::list);
    write(json);
    list(result.agents, [&](const Answer& answer) { write(answer.steps); });
    write(result.cells ? result.cells : result.partial);
    put(Tag::end);
  }

  void write_changes(std::span<const Agent> before, std::span<const Agent> after) {
    list(after, [&](const Agent& agent) {
      const Agent& old = before[static_cast<std::size_t>(&agent - after.data())];
      const auto write_if_changed = [&](auto key) {
        if (const auto& value = key.get(agent); value != key.get(old) || key.name == std::string_view{"start"}) {
          member(key.name, value);
        }
      };
      put(Tag::map);
      std::apply([&](auto... key) { (write_if_changed(key), ...); }, formats::keys<Agent>);
      put(Tag::end);
    });
  }

 private:
  char* room(std::size_t size) {
    if (size_ + size > bytes_->size()) [[unlikely]] {
      bytes_->resize(size_ + size + 4096);
    }
    return bytes_->data() + std::exchange(size_, size_ + size);
  }

  template <typename... Parts>
  void put(Tag tag, Parts... parts) {
    char* at = room(1 + (sizeof parts + ... + 0));
    *at++ = static_cast<char>(tag);
    (std::memcpy(std::exchange(at, at + sizeof parts), &parts, sizeof parts), ...);
  }

  void word(std::string_view text) { put(Tag::word, text.data(), text.size()); }

  template <typename Value>
  void member(std::string_view key, const Value& value) {
    word(key);
    write(value);
  }

  template <typename Items, typename Write>
  void list(const Items& items, Write write_item) {
    put(Tag::list);
    std::ranges::for_each(items, write_item);
    put(Tag::end);
  }

  template <typename... Values>
  void list_of(const Values&... values) {
    put(Tag::list);
    (write(values), ...);
    put(Tag::end);
  }

  template <typename Value>
  void write(const Value& value) {
    if constexpr (formats::Record<Value>) {
      put(Tag::map);
      formats::visit_written_keys(value, [&](const char* key, const auto& own) { this->member(key, own); });
      put(Tag::end);
    } else if constexpr (std::is_enum_v<Value>) {
      word(formats::keyword_of(value));
    } else {
      put(Tag::number, static_cast<double>(value));
    }
  }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : put(Tag::null);
  }

  template <typename Item>
  void write(const std::vector<Item>& items) {
    list(items, [&](const Item& item) { write(item); });
  }

  void write(std::string_view text) {
    put(Tag::text, text.size());
    std::memcpy(room(text.size()), text.data(), text.size());
  }

  void write(const std::map<std::string, std::int64_t>& counts) {
    put(Tag::map);
    for (const auto& [name, count] : counts) {
      write(name);
      write(count);
    }
    put(Tag::end);
  }

  void write(Rect rect) {
    if (rect == Rect{rect.x, rect.y}) {
      list_of(rect.x, rect.y);
      return;
    }
    put(Tag::map);
    word("rect");
    list_of(rect.x, rect.y, rect.width, rect.height);
    put(Tag::end);
  }

  void write(bool value) { put(value ? Tag::yes : Tag::no); }
  void write(Tick tick) { tick == forever ? word("forever") : put(Tag::number, static_cast<double>(tick)); }
  void write(const std::string& text) { write(std::string_view{text}); }
  void write(Cell cell) { list_of(cell.x, cell.y); }
  void write(Size size) { list_of(size.width, size.height); }
  void write(const Event& event) { list_of(event.tick, event.what, event.name); }
  void write(Speed speed) { speed.ticks() == 1 ? write(speed.steps()) : write(speed.to_string()); }
  void write(Cost cost) { cost.denominator() == 1 ? write(cost.numerator()) : write(cost.to_string()); }
  void write(const std::vector<Step>& steps) { put(Tag::steps, steps.data(), steps.size()); }
  void write(const TickMap& map) { put(Tag::ticks, map.ticks.data(), map.width, map.height); }
  void write(const Cells& cells) {
    list(cells.rects(), [&](Rect rect) { write(rect); });
  }

  std::string* bytes_;
  std::size_t size_ = 0;
};

}  // namespace

bool packs_whole(const Result& result) {
  const bool is_of_each =
      result.question == Question::solve || result.question == Question::survive || result.question == Question::latest;
  const auto is_decided = [](const auto& outcome) { return outcome.verdict != Verdict::undecided; };
  return (is_of_each || (has_map(result) && result.cells)) && result.warnings.empty() && is_decided(result) &&
         std::ranges::all_of(result.agents, is_decided);
}

void pack_whole(const Result& result, std::string& bytes) { Packer(bytes).write_whole(result); }

void pack_in_parts(std::string_view json, const Result& result, std::string& bytes) {
  Packer(bytes).write_parts(json, result);
}

void pack_changes(std::span<const Agent> before, std::span<const Agent> after, std::string& bytes) {
  Packer(bytes).write_changes(before, after);
}

}  // namespace sidestep::javascript
