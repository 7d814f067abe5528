#include "render/film_json.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <array>

#include "render/markup.hpp"
#include "render/pack.hpp"
#include "render/palette.hpp"

namespace sidestep::render {
namespace {

/// The changes in which samples flip: every sample's first, then the second of those that have two, and so on.
/// Neighbours flip at about the same time, so this order packs far smaller than the log's own.
std::vector<int> flips_in_rounds(const WaveLog& wave, std::vector<int>& counts) {
  std::vector<std::vector<std::pair<int, int>>> rounds;
  for (std::size_t change = 0; change < wave.changes(); ++change) {
    for (const int sample : wave.flips(change)) {
      const std::size_t round = counts[sample]++;
      rounds.resize(std::max(rounds.size(), round + 1));
      rounds[round].emplace_back(sample, change);
    }
  }
  std::vector<int> changes;
  for (auto& round : rounds) {
    std::sort(round.begin(), round.end());
    for (const auto& flip : round) {
      changes.push_back(flip.second);
    }
  }
  return changes;
}

class FilmWriter {
 public:
  FilmWriter(const Film& film, std::size_t max_bytes) : film_(film), notes_(film.notes), max_bytes_(max_bytes) {}

  std::vector<std::string> write() && {
    json_.StartObject();
    text("verdict", film_.verdict);
    number("width", film_.width);
    number("height", film_.height);
    number("block", film_.raster.block);
    number("opening", film_.opening_frame);
    number("featuredWaves", static_cast<Tick>(featured_waves(film_).size()));
    text("featuredMap", asked_map(film_) == nullptr ? "" : map_name(film_.question));
    number("wallPercent", static_cast<Tick>(100 * wall_opacity(film_)));
    flag("crowdOfAgents", crowded(film_, Kind::agent));
    flag("crowdOfMovers", crowded(film_, Kind::mover));
    part("walls", pack_indices(film_.walls));
    part("onsetTicks", pack_ticks(film_.onsets.values));
    part("onsetRanks", pack_indices(film_.onsets.ranks));
    part("onsetOwners", pack_indices(film_.onset_owners));
    write_reel();
    write_tracks();
    array("figures", film_.figures, [&](const Figure& figure) { write_figure(figure); });
    array("shapes", film_.shapes, [&](const Shape& shape) { write_shape(shape); });
    array("marks", film_.marks, [&](const Mark& mark) { write_mark(mark); });
    array("studies", film_.studies, [&](const Study& study) { write_study(study); });
    array("notes", notes_, [&](const std::string& note) { string(note); });
    json_.EndObject();
    parts_.push_back(pack_text({buffer_.GetString(), buffer_.GetSize()}));
    return std::move(parts_);
  }

 private:
  void string(std::string_view value) { json_.String(value.data(), static_cast<rapidjson::SizeType>(value.size())); }

  void text(const char* key, std::string_view value) {
    json_.Key(key);
    string(value);
  }

  void number(const char* key, Tick value) {
    json_.Key(key);
    json_.Int64(value);
  }

  void flag(const char* key, bool value) {
    json_.Key(key);
    json_.Bool(value);
  }

  void part(const char* key, std::string packed) {
    number(key, static_cast<Tick>(parts_.size()));
    bytes_ += packed.size();
    parts_.push_back(std::move(packed));
  }

  template <typename Items, typename Write>
  void array(const char* key, const Items& items, const Write& write_item) {
    json_.Key(key);
    json_.StartArray();
    std::for_each(items.begin(), items.end(), write_item);
    json_.EndArray();
  }

  bool has_room(std::size_t bytes, const std::string& what, const Study& study) {
    if (bytes_ + bytes > max_bytes_) {
      notes_.push_back("The " + what + " of " + film_.figures[study.agent].name + " is left out for size.");
    }
    return bytes_ + bytes <= max_bytes_;
  }

  void write_reel() {
    std::vector<Tick> ticks;
    std::vector<int> frames;
    for (const Reel::Span& span : film_.reel.spans()) {
      ticks.push_back(span.first);
      frames.push_back(span.frame);
    }
    number("frames", film_.reel.frames());
    part("spanTicks", pack_ticks(ticks));
    part("spanFrames", pack_indices(frames));
  }

  /// Every figure's keys and covers, end to end. Coordinates are raised by 1, which makes `nowhere` `absent`.
  void write_tracks() {
    static constexpr std::array names{"keyFrames", "keyXs", "keyYs", "coverFrames", "coverShapes"};
    std::array<std::vector<int>, names.size()> columns;
    for (const Figure& figure : film_.figures) {
      for (const Key& key : figure.keys) {
        columns[0].push_back(key.frame);
        columns[1].push_back(key.cell.x + 1);
        columns[2].push_back(key.cell.y + 1);
      }
      for (const Cover& cover : figure.covers) {
        columns[3].push_back(cover.frame);
        columns[4].push_back(cover.shape);
      }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      part(names.at(i), pack_indices(columns.at(i)));
    }
  }

  void write_shape(const Shape& shape) {
    json_.StartArray();
    for (const Rect& rect : shape) {
      for (const int value : {rect.x, rect.y, rect.width, rect.height}) {
        json_.Int(value);
      }
    }
    json_.EndArray();
  }

  void write_figure(const Figure& figure) {
    static constexpr std::array kinds{"agent", "mover", "timed", "spread"};
    json_.StartObject();
    text("kind", kinds.at(static_cast<std::size_t>(figure.kind)));
    text("name", figure.name);
    text("ink", ink_name(ink_of(figure, &figure - film_.figures.data())));
    text("status", figure.status);
    flag("marked", figure.marked);
    number("keys", static_cast<Tick>(figure.keys.size()));
    number("covers", static_cast<Tick>(figure.covers.size()));
    number("done", figure.done);
    array("route", figure.route, [&](Cell cell) {
      json_.Int(cell.x);
      json_.Int(cell.y);
    });
    array("stops", figure.stops, [&](const Shape& stop) { write_shape(stop); });
    json_.Key("home");
    write_shape(figure.home);
    json_.EndObject();
  }

  void write_mark(const Mark& mark) {
    json_.StartObject();
    text("label", mark.label);
    number("x", mark.cell.x);
    number("y", mark.cell.y);
    number("frame", mark.frame);
    flag("fault", mark.fault);
    json_.EndObject();
  }

  void write_wave(const Study& study) {
    std::vector<int> counts(film_.raster.size());
    std::vector<int> positions(film_.reel.frames());
    for (int frame = 0; frame < film_.reel.frames(); ++frame) {
      positions[frame] = study.wave->changes_by(film_.reel.tick_of(frame));
    }
    std::string changes = pack_indices(flips_in_rounds(*study.wave, counts));
    if (has_room(changes.size(), "wave", study)) {
      json_.Key("wave");
      json_.StartObject();
      part("changes", std::move(changes));
      part("counts", pack_indices(counts));
      part("positions", pack_indices(positions));
      json_.EndObject();
    }
  }

  void write_map(const HeatMap& map, const Study& study) {
    std::string ranks = pack_indices(map.table.ranks);
    if (&map != asked_map(film_) && !has_room(ranks.size(), std::string{map_name(map.kind)} + " map", study)) {
      return;
    }
    const std::vector<Colour> colours = heat_colours(map);
    const Legend legend = legend_of(map);
    json_.StartObject();
    text("kind", map_name(map.kind));
    part("ranks", std::move(ranks));
    part("ticks", pack_ticks(map.table.values));
    part("colours", pack_indices(std::vector<int>(colours.begin(), colours.end())));
    text("foreverColour", legend.forever_colour ? css_colour(*legend.forever_colour) : "");
    array("bar", legend.bar, [&](Colour colour) { string(css_colour(colour)); });
    array("labels", legend.labels, [&](const Legend::Label& label) {
      json_.StartObject();
      number("percent", static_cast<Tick>(100 * label.at));
      text("text", label.text);
      json_.EndObject();
    });
    json_.EndObject();
  }

  void write_study(const Study& study) {
    json_.StartObject();
    number("agent", static_cast<Tick>(study.agent));
    if (study.wave) {
      write_wave(study);
    }
    array("maps", study.maps, [&](const HeatMap& map) { write_map(map, study); });
    json_.EndObject();
  }

  const Film& film_;
  std::vector<std::string> notes_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::vector<std::string> parts_;
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> json_{buffer_};
};

}  // namespace

std::vector<std::string> pack_film(const Film& film, std::size_t max_bytes) {
  return FilmWriter{film, max_bytes}.write();
}

}  // namespace sidestep::render
