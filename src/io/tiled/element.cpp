#include "io/tiled/element.hpp"

namespace sidestep::foreign {

TileSink::TileSink(Rect declared, Visit visit, Place place, Loader& loader)
    : rect_(declared),
      declared_(static_cast<std::size_t>(declared.width) * declared.height),
      visit_(std::move(visit)),
      place_(place),
      loader_(&loader),
      run_{declared.x, declared.y, 0, 1} {}

void TileSink::add_valid(std::uint32_t tile) {
  if (count_++ == declared_) {
    throw InputError(concat("the layer's data holds more than its ", counted(declared_, "tile")));
  }
  loader_->spend(1);
  const auto pass_on = [&](Cell next) {
    if (run_.width > 0 && (run_tile_ & tile_id_mask) != 0) {
      visit_(run_, run_tile_);
    }
    run_ = {next.x, next.y, 0, 1};
  };
  if (tile != run_tile_) {
    pass_on({run_.x + run_.width, run_.y});
    run_tile_ = tile;
  }
  if (run_.x + ++run_.width == rect_.x + rect_.width) {
    pass_on({rect_.x, run_.y + 1});
  }
}

void TileSink::add(std::int64_t tile) {
  // Some exporters write a flipped tile's id as a signed number.
  if (tile < INT32_MIN || tile > UINT32_MAX) {
    place_.fail(concat("the tile id ", tile, " does not fit in 32 bits"));
  }
  place_.blame("", [&] { add_valid(static_cast<std::uint32_t>(tile)); });
}

void TileSink::add_csv(std::string_view text) {
  for (text = trimmed(text); !text.empty();) {
    const std::string_view item = trimmed(take_until(text, ','));
    const auto tile = to_integer(item);
    if (!tile) {
      place_.fail(concat("expected tile ids between commas, but entry ", count_ + 1, " is ", in_quotes(item)));
    }
    add(*tile);
  }
}

void TileSink::add_base64(std::string_view text, std::string_view compression) {
  loader_->charge(text.size());
  std::uint32_t tile = 0;
  std::size_t bytes = 0;
  place_.blame("", [&] {
    decompress(from_base64(text), compression, [&](std::string_view piece) {
      for (const char byte : piece) {
        tile = tile >> 8U | std::uint32_t{static_cast<std::uint8_t>(byte)} << 24U;
        if (++bytes % 4 == 0) {
          add_valid(tile);
        }
      }
    });
  });
  loader_->refund(text.size());
  if (bytes % 4 != 0) {
    place_.fail("the layer's data ends in the middle of a tile");
  }
}

void TileSink::finish() const {
  if (count_ != declared_) {
    place_.fail(concat("the layer's data holds ", counted(count_, "tile"), ", but its size needs ", declared_));
  }
}

std::optional<double> Element::number(const char* name) const {
  const auto spelling = attribute(name);
  const auto value = spelling ? to_number(trimmed(*spelling)) : std::nullopt;
  if (spelling && !value) {
    place().fail(concat(name, " is ", in_quotes(*spelling), ", but must be a number"));
  }
  return value;
}

std::int64_t Element::integer(const char* name, std::int64_t least, std::int64_t most,
                              std::optional<std::int64_t> fallback) const {
  const auto spelling = attribute(name);
  const auto value = spelling ? to_integer(trimmed(*spelling)) : fallback;
  if (!value || *value < least || *value > most) {
    place().fail(concat(name, " is ", spelling ? in_quotes(*spelling) : "missing", ", but must be a whole number from ",
                        least, " to the limit of ", most));
  }
  return *value;
}

void set_custom_type(Properties& properties, std::string_view name, std::string_view type,
                     std::string_view custom_type) {
  if (!custom_type.empty() && (type == "int" || type == "class")) {
    properties.try_emplace(folded(name), Property{std::string(name), ""}).first->second.custom_type = custom_type;
  }
}

void set_references(Properties& properties, std::string_view name, std::vector<std::string> ids) {
  std::erase_if(ids, [](const std::string& id) { return id.empty() || id == "0"; });
  const std::string text = listed(ids);
  set_property(properties, name, text, std::move(ids));
}

std::string member_name(std::string_view parent, std::string_view member, int depth, Place place, Loader& loader) {
  if (depth > bounds::nesting) {
    place.fail(concat("properties are nested deeper than the limit of ", bounds::nesting));
  }
  if (parent.size() + member.size() > bounds::name_bytes) {
    place.fail(concat("a property's name is longer than the limit of ", bounds::name_bytes, " bytes"));
  }
  loader.spend(20);
  loader.charge(sizeof(Properties::value_type) + 2 * (parent.size() + member.size()));
  return concat(parent, parent.empty() ? "" : ".", member);
}

}  // namespace sidestep::foreign
