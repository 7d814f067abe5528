#include "show/scene/marks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <set>

#include "core/model/validate.hpp"
#include "show/words/words.hpp"

namespace sidestep::render {
namespace {

constexpr std::string_view dim = "2";
constexpr std::string_view yellow = "33";
constexpr std::string_view dim_yellow = "2;33";
constexpr std::string_view bold_red = "1;31";
constexpr std::string_view bold_yellow = "1;33";
constexpr std::string_view bold_blue = "1;34";
constexpr std::string_view green = "32";
constexpr std::string_view cyan = "36";

constexpr const char* key_icon = "031222333526160503 348486 6466";
constexpr const char* lever_on_icon = "2767 4763 5261726352";
constexpr const char* energy_icon = "51254537634351";

/// Among the ground's marks, slow ground and each set of ways come first.
constexpr int first_slide_mark = 2 + all_ways;

/// 1 to 9, then a to z, then none.
char suffix_for(std::size_t index) {
  constexpr std::string_view signs = "123456789abcdefghijklmnopqrstuvwxyz ";
  return signs[std::min(index, signs.size() - 1)];
}

Shape whole_shape(const Cells& cells) { return {cells.rects().begin(), cells.rects().end()}; }

template <typename Record>
int position_of(const std::vector<Record>& records, const std::string& name) {
  const auto found = std::ranges::find(records, name, &Record::name);
  return found == records.end() ? absent : static_cast<int>(found - records.begin());
}

/// "needs 2 of coin", "while pump is on".
std::vector<std::string> terms_of(const Trigger& trigger) {
  std::vector<std::string> terms;
  for (const auto& [item, count] : trigger.all_of) {
    terms.push_back(fmt::format("needs {} of {}", count, item.name));
  }
  if (trigger.lacking) {
    terms.push_back("while " + trigger.lacking->name + " is on");
  }
  for (const Asset& asset : trigger.any_of) {
    if (asset.kind == Asset::Kind::lever) {
      terms.push_back("while " + asset.name + " is off");
    }
  }
  return terms;
}

struct MarkMaker {
  const Scenario& scenario;
  std::span<const report::Key> keys;
  MarkLimits limits;

  /// Counts the keys, then the kinds of item, then the levers.
  [[nodiscard]] std::size_t number_of(const Asset& asset) const {
    if (asset.kind == Asset::Kind::key) {
      return asset.index;
    }
    return keys.size() + (asset.kind == Asset::Kind::item
                              ? position_of(scenario.items, asset.name)
                              : scenario.items.size() + position_of(scenario.levers, asset.name));
  }

  /// Gives a key, an item or a lever and its gates one colour and one number, which pictures show only if colours run
  /// short.
  [[nodiscard]] Mark paired(Mark mark, const Asset& asset) const {
    const std::size_t number = number_of(asset);
    mark.figure.ink = ink_in_turn(Ink::key0, number);
    mark.figure.tag =
        keys.size() + scenario.items.size() + scenario.levers.size() > inks_in_turn ? std::to_string(number + 1) : "";
    mark.glyph.colour = bold_yellow;
    mark.glyph.suffix = suffix_for(number);
    return mark;
  }

  Mark operator()(const Mover& mover) const {
    return {{.kind = Kind::mover, .ink = Ink::mover, .legend = "guard", .size = mover.size},
            {"@", "", bold_red, "mover's start"}};
  }

  Mark operator()(const Timed& timed) const {
    return {{.kind = Kind::timed, .ink = Ink::timed, .cells = whole_shape(timed.cells), .legend = "trap"},
            {"=", "", yellow, "timed hazard"}};
  }

  /// One that is under way is marked where it began.
  Mark operator()(const Spread& spread) const {
    const auto first = std::ranges::min_element(spread.reached, {}, &Reached::tick);
    const Cells& origin = first == spread.reached.end() ? spread.sources : first->cells;
    return {{.kind = Kind::spread, .ink = Ink::spread, .cells = whole_shape(origin), .legend = "fire"},
            {"*", "", bold_red, "spreads from here"}};
  }

  /// Its sources are the first cells of floor that it takes.
  Mark operator()(const Onset& onset) const {
    const Grid& grid = scenario.grid;
    Mark mark = (*this)(Spread{});
    Shape& sources = mark.figure.cells;
    Tick first = forever - 1;
    for (int i = 0; i < grid.width() * grid.height(); ++i) {
      const Tick tick = spell_of(onset, i).first;
      if (const Cell cell{i % grid.width(), i / grid.width()}; tick <= first && grid.is_floor(cell)) {
        sources.resize(tick < first ? 0 : std::min(sources.size(), limits.sources - 1));
        sources.push_back({cell.x, cell.y});
        first = tick;
      }
    }
    return mark;
  }

  [[nodiscard]] Mark hazard_mark(const Hazard& hazard) const {
    Mark mark = std::visit(*this, hazard);
    mark.figure.name = name_of(hazard);
    mark.trigger = trigger_of(hazard, keys);
    mark.figure.word_when_met = "off";
    mark.glyph_when_met = {"x", "", dim, "hazard, switched off"};
    return mark;
  }

  [[nodiscard]] Mark link_mark(std::size_t index, bool far_end) const {
    const Link& link = scenario.links[index];
    const Cell here = far_end ? link.to : link.from;
    const Cell other = far_end ? link.from : link.to;
    const bool arrives_only = far_end && !link.both_ways;
    const bool climbs = report::floor_at(scenario.floors, here) != report::floor_at(scenario.floors, other);
    const char* const stairs_or_portal = climbs ? "171535335351717717" : "4174471441 4444";
    return {{.kind = Kind::badge,
             .name = fmt::format("{} {}{}{}{}", arrives_only ? "from" : "to", report::cell_name(scenario.floors, other),
                                 link.both_ways ? "" : ", one way", link.cost ? ", cost " + link.cost->to_string() : "",
                                 link.sealed ? ", sealed" : ""),
             .ink = Ink::link,
             .cells = {{here.x, here.y}},
             .icon = arrives_only ? "4145 234563 1777" : stairs_or_portal,
             .tag = std::to_string(index + 1),
             .legend = arrives_only ? "end of a one-way link" : "link, to the same number",
             .topic = "Link",
             .route = {here, other}},
            arrives_only ? Glyph{"l", "", bold_blue, "far end of a one-way link", suffix_for(index)}
                         : Glyph{"L", "≡", bold_blue, "link", suffix_for(index)}};
  }

  [[nodiscard]] Mark gate_mark(const Gate& gate) const {
    const bool spends = !gate.spends.empty();
    const Trigger trigger = trigger_of(gate, keys);
    const std::string terms = spends ? "spends " + gate.spends : fmt::format("{}", fmt::join(terms_of(trigger), ", "));
    const std::string when_shut = gate.shut == Gate{}.shut ? "gate, shut" : "gate, shut at times";
    const char* const padlock_or_bars =
        gate.key.empty() && gate.needs.empty() ? "2127 4147 6167" : "2464672724 3432415254";
    Mark mark{{.kind = Kind::gate,
               .name = gate.name,
               .ink = Ink::gate,
               .cells = floor_shape(gate.cells, scenario.grid),
               .icon = spends ? "32415253443332 4447" : padlock_or_bars,
               .legend = spends ? "gate that spends an item" : "gate",
               .topic = "Gate",
               .terms = terms},
              gate.shut.empty() ? Glyph{"_", "", yellow, "gate, open"}
                                : Glyph{"+", "", yellow, terms.empty() ? when_shut : "gate, " + terms},
              trigger};
    if (const std::vector<Asset> assets = trigger.assets(); !assets.empty()) {
      mark = paired(std::move(mark), spends ? Asset{Asset::Kind::item, gate.spends} : assets.front());
    }
    mark.glyph_when_met = {"_", "", mark.glyph.colour, spends ? "gate, unlocked" : "gate, opened", mark.glyph.suffix};
    return mark;
  }

  [[nodiscard]] Mark key_mark(int index) const {
    const report::Key& key = keys[index];
    const bool is_switch = key.gates.empty();
    const Asset asset{Asset::Kind::key, {}, index};
    return paired({{.kind = Kind::badge,
                    .name = key.name(),
                    .cells = floor_shape(key.cells, scenario.grid),
                    .icon = is_switch ? "22142647667462 4144" : key_icon,
                    .legend = is_switch ? "switch" : "key",
                    .topic = "Item",
                    .word_when_met = "held"},
                   {.ascii = is_switch ? "!" : "k", .meaning = key.name()},
                   {.any_of = {asset}, .at_once = true}},
                  asset);
  }

  [[nodiscard]] Mark lever_mark(const Lever& lever) const {
    const Asset asset{Asset::Kind::lever, lever.name};
    Mark mark = paired({{.kind = Kind::badge,
                         .name = lever.name,
                         .cells = floor_shape(lever.cells, scenario.grid),
                         .icon = "2767 4723 1221322312",
                         .legend = "lever, off to the left",
                         .topic = "Lever",
                         .word_when_met = "on",
                         .icon_when_met = lever_on_icon,
                         .terms = lever.once ? "cannot be thrown back" : "",
                         .labelled = true},
                        {.ascii = "y", .meaning = lever.name + ", off"},
                        {.any_of = {asset}, .at_once = true}},
                       asset);
    mark.glyph_when_met = {"Y", "", mark.glyph.colour, lever.name + ", on", mark.glyph.suffix};
    return mark;
  }

  /// Without its cell. One that a gate spends looks like a key.
  [[nodiscard]] Mark item_mark(const std::string& name) const {
    const bool is_spent = std::ranges::count(scenario.gates, name, &Gate::spends) > 0;
    Mark mark = paired({{.kind = Kind::badge,
                         .name = name,
                         .icon = is_spent ? key_icon : "315173755737151331 4345",
                         .legend = is_spent ? "item that a gate spends" : "item",
                         .topic = "Item",
                         .word_when_met = taken_word,
                         .labelled = true},
                        {.ascii = "i", .meaning = name}},
                       {Asset::Kind::item, name});
    mark.glyph_when_met = {"t", "", dim_yellow, name + ", taken", mark.glyph.suffix};
    return mark;
  }

  /// The first of each kind bears the name.
  void visit_items(const std::function<void(Mark)>& visit) const {
    std::size_t room = limits.items;
    for (auto item = scenario.items.begin(); item != scenario.items.end() && room > 0; ++item) {
      Mark mark = item_mark(item->name);
      std::set<int> seen;
      for (const Rect rect : item->cells.rects()) {
        for (const Cell cell : CellsIn{rect}) {
          if (const int index = cell.y * scenario.grid.width() + cell.x;
              room > 0 && scenario.grid.is_floor(cell) && seen.insert(index).second) {
            mark.figure.cells = {{cell.x, cell.y}};
            mark.trigger = {.any_of = {{Asset::Kind::emptied_cell, item->name, index}}, .at_once = true};
            visit(mark);
            mark.figure.labelled = false;
            --room;
          }
        }
      }
    }
  }
};

}  // namespace

void for_each_mark(const Scenario& scenario, std::span<const report::Key> keys, MarkLimits limits,
                   const std::function<void(Mark)>& visit) {
  const MarkMaker maker{scenario, keys, limits};
  for (const Hazard& hazard : scenario.hazards) {
    visit(maker.hazard_mark(hazard));
  }
  for (std::size_t link = 0; link < std::min(scenario.links.size(), limits.links); ++link) {
    visit(maker.link_mark(link, true));
    visit(maker.link_mark(link, false));
  }
  for (const Gate& gate : scenario.gates) {
    visit(maker.gate_mark(gate));
  }
  for (int key = 0; key < std::ssize(keys); ++key) {
    visit(maker.key_mark(key));
  }
  for (const Lever& lever : scenario.levers) {
    visit(maker.lever_mark(lever));
  }
  maker.visit_items(visit);
}

Held held_mark(const Scenario& scenario, std::span<const report::Key> keys, const Asset& asset) {
  const MarkMaker maker{scenario, keys, {}};
  if (asset.kind == Asset::Kind::energy) {
    return {"energy", Ink::energy, energy_icon, true};
  }
  if (asset.kind == Asset::Kind::lever) {
    return {asset.name + " is on", ink_in_turn(Ink::key0, maker.number_of(asset)), lever_on_icon};
  }
  const bool is_item = asset.kind == Asset::Kind::item;
  const Figure figure = (is_item ? maker.item_mark(asset.name) : maker.key_mark(asset.index)).figure;
  return {figure.name, figure.ink, figure.icon, is_item};
}

const std::vector<Mark>& ground_marks() {
  static const std::vector<Mark> marks = [] {
    std::vector<Mark> all{
        {{.ink = Ink::slow, .icon = "142333556574", .legend = "slow ground"}, {":", "░", dim_yellow, "slow ground"}}};
    constexpr std::array ascii{")", "u", "(", "n"};
    constexpr std::array unicode{"▹", "▿", "◃", "▵"};
    for (unsigned ways = 0; ways <= all_ways; ++ways) {
      const bool is_one = std::has_single_bit(ways);
      const char* const meaning = is_one ? "one way" : "some ways only";
      const int way = std::countr_zero(ways);
      all.push_back({{.ink = Ink::muted, .icon = arrow_icon(ways), .legend = meaning},
                     {is_one ? ascii.at(way) : "%", is_one ? unicode.at(way) : "", dim_yellow, meaning}});
    }
    const auto add = [&all](Ink ink, double tint, const char* icon, Glyph glyph, const char* meaning) {
      glyph.meaning = meaning;
      all.push_back({.figure = {.ink = ink, .icon = icon, .legend = meaning}, .glyph = glyph, .tint = tint});
    };
    assert(all.size() == first_slide_mark);
    add(Ink::gate, 0.25, "224426 426446", {"}", "⇒", cyan}, "belt");
    add(Ink::gate, 0.25, "224462 244664", {"w", "⇓", cyan}, "belt");
    add(Ink::gate, 0.25, "624466 422446", {"{", "⇐", cyan}, "belt");
    add(Ink::gate, 0.25, "264466 244264", {"m", "⇑", cyan}, "belt");
    add(Ink::ice, 0.2, "1432 2662 5674", {"-", "", cyan}, "ice");
    add(Ink::energy, 0.2, energy_icon, {"r", "", green}, "refills energy");
    add(Ink::drain, 0.16, "16233643566376", {";", "", yellow}, "drains energy");
    add(Ink::bush, 0.28, "2615142332526374756626", {"\"", "♣", green}, "bush, never seen");
    add(Ink::ice, 0.3, "1171771711 4147 1474", {"|", "▒", cyan}, "window, hides nothing");
    return all;
  }();
  return marks;
}

int ground_mark_of(const report::Surface& surface) {
  const auto& [drain, refill, slide, is_window, is_bush] = surface.effects;
  if (slide != Slide::none) {
    return first_slide_mark + static_cast<int>(slide) - 1;
  }
  const std::array others{refill > 0, drain > 0, is_bush, is_window};
  if (const auto first = std::ranges::find(others, true) - others.begin(); first < std::ssize(others)) {
    return first_slide_mark + static_cast<int>(Slide::ahead) + static_cast<int>(first);
  }
  return surface.is_one_way() ? 1 + surface.arrows() : surface.cost == Cost{} ? absent : 0;
}

}  // namespace sidestep::render
