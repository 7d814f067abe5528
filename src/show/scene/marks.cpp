#include "show/scene/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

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

/// 1 to 9, then a to z, then none.
char suffix_for(std::size_t index) {
  constexpr std::string_view signs = "123456789abcdefghijklmnopqrstuvwxyz ";
  return signs[std::min(index, signs.size() - 1)];
}

Shape whole_shape(const Cells& cells) { return {cells.rects().begin(), cells.rects().end()}; }

struct MarkMaker {
  const Scenario& scenario;
  std::span<const report::Key> keys;
  MarkLimits limits;

  /// Gives a key and its gates one colour and one number, which pictures show only if colours run short.
  [[nodiscard]] Mark paired(Mark mark, int key) const {
    if (key != absent) {
      mark.figure.key = key;
      mark.figure.ink = ink_in_turn(Ink::key0, key);
      mark.figure.tag = keys.size() > inks_in_turn ? std::to_string(key + 1) : "";
      mark.glyph.colour = bold_yellow;
      mark.glyph.suffix = suffix_for(key);
    }
    return mark;
  }

  Mark operator()(const Mover& /*mover*/) const {
    return {{.kind = Kind::mover, .ink = Ink::mover, .legend = "mover"}, {"@", "", bold_red, "mover's start"}};
  }

  Mark operator()(const Timed& timed) const {
    return {{.kind = Kind::timed, .ink = Ink::timed, .cells = whole_shape(timed.cells), .legend = "trap"},
            {"=", "", yellow, "timed hazard"}};
  }

  Mark operator()(const Spread& spread) const {
    return {{.kind = Kind::spread, .ink = Ink::spread, .cells = whole_shape(spread.sources), .legend = "fire or flood"},
            {"*", "", bold_red, "spreads from here"}};
  }

  /// Its sources are the first cells of floor that it takes.
  Mark operator()(const Onset& onset) const {
    const Grid& grid = scenario.grid;
    Mark mark = (*this)(Spread{});
    Shape& sources = mark.figure.cells;
    Tick first = forever - 1;
    for (int i = 0; i < std::ssize(onset.ticks); ++i) {
      if (const Cell cell{i % grid.width(), i / grid.width()}; onset.ticks[i] <= first && grid.is_floor(cell)) {
        sources.resize(onset.ticks[i] < first ? 0 : std::min(sources.size(), limits.sources - 1));
        sources.push_back({cell.x, cell.y});
        first = onset.ticks[i];
      }
    }
    return mark;
  }

  [[nodiscard]] Mark hazard_mark(const Hazard& hazard) const {
    Mark mark = std::visit(*this, hazard);
    mark.figure.name = name_of(hazard);
    mark.figure.key = report::find_key(keys, until_of(hazard));
    mark.glyph_with_key = {"x", "", dim, "hazard, switched off"};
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
    const char* const when_shut = gate.shut == Gate{}.shut ? "gate, shut" : "gate, shut at times";
    Mark mark = paired({{.kind = Kind::gate,
                         .name = gate.name,
                         .ink = Ink::gate,
                         .cells = floor_shape(gate.cells, scenario.grid),
                         .icon = gate.key.empty() ? "2127 4147 6167" : "2464672724 3432415254",
                         .legend = "gate",
                         .topic = "Gate"},
                        gate.shut.empty() ? Glyph{"_", "", yellow, "gate, open"} : Glyph{"+", "", yellow, when_shut}},
                       report::find_key(keys, gate.key));
    mark.glyph_with_key = {"_", "", mark.glyph.colour, "gate, opened", mark.glyph.suffix};
    return mark;
  }

  [[nodiscard]] Mark key_mark(int index) const {
    const report::Key& key = keys[index];
    const bool is_switch = key.gates.empty();
    return paired({{.kind = Kind::badge,
                    .name = key.name(),
                    .cells = floor_shape(key.cells, scenario.grid),
                    .icon = is_switch ? "22142647667462 4144" : "031222333526160503 348486 6466",
                    .legend = is_switch ? "switch" : "key",
                    .topic = "Item"},
                   {.ascii = is_switch ? "!" : "k", .meaning = key.name()}},
                  index);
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
    return all;
  }();
  return marks;
}

int ground_mark_of(const report::Surface& surface) {
  return surface.is_one_way() ? 1 + surface.arrows() : surface.cost == Cost{} ? absent : 0;
}

}  // namespace sidestep::render
