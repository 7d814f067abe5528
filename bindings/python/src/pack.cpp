#include "pack.hpp"

#include <bit>
#include <concepts>

#include "core/model/grid_bits.hpp"
#include "io/schema/keywords.hpp"

namespace sidestep::python {
namespace {

template <typename T, typename... Any>
concept OneOf = (std::same_as<std::remove_const_t<T>, Any> || ...);

// Rows are packed by position. One that gains a member fails to compile here.
template <OneOf<Cell, Size, Interval, Step> T>
auto columns_of(T& row) {
  auto& [a, b] = row;
  return std::tie(a, b);
}

template <OneOf<PathPoint, Event, Pixels, TickMap> T>
auto columns_of(T& row) {
  auto& [a, b, c] = row;
  return std::tie(a, b, c);
}

template <OneOf<Wait> T>
auto columns_of(T& row) {
  auto& [a, b, c, d] = row;
  return std::tie(a, b, c, d);
}

template <OneOf<Frame> T>
auto columns_of(T& row) {
  auto& [a, b, c, d, e] = row;
  return std::tie(a, b, c, d, e);
}

template <typename T>
concept Row = requires(T& row) { columns_of(row); };

template <typename T>
concept HasKeys = formats::Record<T> || std::same_as<T, Scenario>;

template <HasKeys T, typename Visit>
void for_each_key(Visit visit) {
  const auto visit_all = [&](auto... key) { (visit(key), ...); };
  if constexpr (formats::Record<T>) {
    std::apply(visit_all, formats::keys<T>);
  } else {
    std::apply(visit_all, scenario_keys);
  }
}

/// A whole number takes seven bits a byte, with its sign in the lowest bit. Runs of rectangles and of ticks are
/// differences, which are mostly small.
class Packer {
 public:
  std::string bytes;

  template <std::integral T>
  void put(T number) {
    const auto wide = static_cast<std::int64_t>(number);
    auto bits = static_cast<std::uint64_t>(wide) << 1U ^ static_cast<std::uint64_t>(wide >> 63);
    for (; bits >= 0x80; bits >>= 7U) {
      bytes.push_back(static_cast<char>(bits | 0x80U));
    }
    bytes.push_back(static_cast<char>(bits));
  }

  void put(double number) { put(std::bit_cast<std::int64_t>(number)); }
  void put(Speed speed) { put_all(speed.steps(), speed.ticks()); }
  void put(Cost cost) { put_all(cost.numerator(), cost.denominator()); }

  void put(std::string_view text) {
    put(text.size());
    bytes += text;
  }

  template <typename T>
    requires std::is_enum_v<T>
  void put(T value) {
    put(formats::keyword_of(value));
  }

  void put(const Cells& cells) {
    put(cells.rects().size());
    Rect last;
    for (const Rect rect : cells.rects()) {
      put_all(std::int64_t{rect.x} - last.x, std::int64_t{rect.y} - last.y, rect.width, rect.height);
      last = rect;
    }
  }

  void put(const std::vector<Tick>& ticks) {
    put(ticks.size());
    std::uint64_t last = 0;
    for (const std::uint64_t tick : ticks) {
      put(tick - std::exchange(last, tick));
    }
  }

  void put(const Grid& grid) {
    put_all(grid.width(), grid.height());
    for (int y = 0; y < grid.height(); ++y) {
      bytes.append(reinterpret_cast<const char*>(GridBits::walls_of_row(grid, y).data()), (grid.width() + 7) / 8);
    }
  }

  void put(const Hazard& hazard) {
    std::visit([&](const auto& kind) { this->put_all(formats::hazard_types.at(hazard.index()), kind); }, hazard);
  }

  template <typename T>
  void put(const std::optional<T>& value) {
    value ? put_all(true, *value) : put(false);
  }

  template <typename T>
  void put(const std::vector<T>& items) {
    put(items.size());
    for (const T& item : items) {
      put(item);
    }
  }

  template <typename T>
  void put(const std::map<std::string, T>& items) {
    put(items.size());
    for (const auto& [name, item] : items) {
      put_all(name, item);
    }
  }

  template <Row T>
  void put(const T& row) {
    std::apply([&](const auto&... column) { this->put_all(column...); }, columns_of(row));
  }

  template <HasKeys T>
  void put(const T& record) {
    static const T usual{};
    for_each_key<T>([&](auto key) {
      const auto& value = key.get(record);
      if constexpr (std::equality_comparable<decltype(value)>) {
        if (value == key.get(usual)) {
          return;
        }
      }
      this->put_all(std::string_view{key.name}, value);
    });
    put(std::string_view{});
  }

 private:
  template <typename... Values>
  void put_all(const Values&... values) {
    (put(values), ...);
  }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  T next() {
    T value{};
    take(value);
    return value;
  }

  void finish() const { require(rest_.empty()); }

 private:
  static void require(bool holds) {
    if (!holds) [[unlikely]] {
      throw InputError("the pickle is damaged");
    }
  }

  [[noreturn]] static void refuse_word(std::string_view word) {
    throw InputError("the pickle has " + formats::in_quotes(word) + ", so it needs a later release of Sidestep");
  }

  std::int64_t number() {
    std::uint64_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(!rest_.empty() && shift < 64);
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      bits |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) {
        return static_cast<std::int64_t>(bits >> 1U ^ (0 - (bits & 1U)));
      }
    }
  }

  /// Of things that each take a byte or more.
  std::size_t count() {
    const auto size = static_cast<std::size_t>(number());
    require(size <= rest_.size());
    return size;
  }

  std::string_view run_of(std::size_t size) {
    require(size <= rest_.size());
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  std::size_t position_in(formats::Words words) {
    const std::string_view word = run_of(count());
    const auto position = formats::find_word(word, words);
    if (!position) {
      refuse_word(word);
    }
    return *position;
  }

  template <std::integral T>
  void take(T& value) {
    value = static_cast<T>(number());
  }

  void take(double& value) { value = std::bit_cast<double>(number()); }
  void take(std::string& text) { text = run_of(count()); }

  template <OneOf<Speed, Cost> T>
  void take(T& fraction) {
    fraction = T{number(), number()};
  }

  template <typename T>
    requires std::is_enum_v<T>
  void take(T& value) {
    value = static_cast<T>(position_in(formats::keywords<T>));
  }

  void take(Cells& cells) {
    static const Cells none;
    gathered_ = none;
    Rect rect;
    const auto moved = [&](int from) { return static_cast<int>(next<unsigned>() + from); };
    for (std::size_t left = count(); left > 0; --left) {
      rect = {moved(rect.x), moved(rect.y), moved(0), moved(0)};
      gathered_.add(rect);
    }
    cells = gathered_;
  }

  void take(std::vector<Tick>& ticks) {
    ticks.resize(count());
    std::uint64_t last = 0;
    for (Tick& tick : ticks) {
      tick = static_cast<Tick>(last += next<std::uint64_t>());
    }
  }

  void take(Grid& grid) {
    grid = Grid{next<int>(), next<int>()};
    for (int y = 0; y < grid.height(); ++y) {
      int x = 0;
      for (const char byte : run_of((grid.width() + 7) / 8)) {
        for (unsigned walls = static_cast<std::uint8_t>(byte); walls != 0; walls &= walls - 1) {
          grid.set_wall({x + std::countr_zero(walls), y});
        }
        x += 8;
      }
    }
  }

  void take(Hazard& hazard) {
    hazard = formats::blank_hazards().at(position_in(formats::hazard_types));
    std::visit([&](auto& kind) { this->take(kind); }, hazard);
  }

  template <typename T>
  void take(std::optional<T>& value) {
    value = next<bool>() ? std::optional{next<T>()} : std::nullopt;
  }

  template <typename T>
  void take(std::vector<T>& items) {
    items.assign(count(), T{});
    for (T& item : items) {
      take(item);
    }
  }

  template <typename T>
  void take(std::map<std::string, T>& items) {
    for (std::size_t left = count(); left > 0; --left) {
      take(items[next<std::string>()]);
    }
  }

  template <Row T>
  void take(T& row) {
    std::apply([&](auto&... column) { (this->take(column), ...); }, columns_of(row));
    if constexpr (std::same_as<T, TickMap>) {
      require(row.width >= 0 && row.height >= 0 && std::ssize(row.ticks) == std::int64_t{row.width} * row.height);
    }
  }

  template <HasKeys T>
  void take(T& record) {
    for (std::string_view name = run_of(count()); !name.empty(); name = run_of(count())) {
      bool is_known = false;
      for_each_key<T>([&](auto key) {
        if (!is_known && name == key.name) {
          is_known = true;
          key.edit(record, [&](auto& value) { this->take(value); });
        }
      });
      if (!is_known) {
        refuse_word(name);
      }
    }
  }

  std::string_view rest_;
  /// Keeps its room from one set of cells to the next, so that each of those is allocated once, at its true size.
  Cells gathered_;
};

/// What a value holds beyond its own `sizeof`.
template <typename T>
std::size_t heap_of(const T& value) {
  std::size_t bytes = 0;
  const auto add = [&](const auto&... part) { ((bytes += heap_of(part)), ...); };
  if constexpr (std::same_as<T, Cells>) {
    bytes = value.rects().size_bytes();
  } else if constexpr (std::same_as<T, Grid>) {
    bytes = value.height() > 0 ? GridBits::walls_of_row(value, 0).size() * value.height() : 0;
  } else if constexpr (std::same_as<T, Hazard>) {
    std::visit(add, value);
  } else if constexpr (Row<T>) {
    std::apply(add, columns_of(value));
  } else if constexpr (HasKeys<T>) {
    for_each_key<T>([&](auto key) { add(key.get(value)); });
  } else if constexpr (std::ranges::range<T>) {
    bytes = value.size() * sizeof(typename T::value_type);
    std::ranges::for_each(value, add);
  } else if constexpr (requires { value.second; }) {
    add(value.first, value.second);
  } else if constexpr (requires { value.has_value(); }) {
    bytes = value ? heap_of(*value) : 0;
  }
  return bytes;
}

}  // namespace

template <typename T>
std::string pack(const T& value) {
  Packer packer;
  packer.put(value);
  return std::move(packer.bytes);
}

template <typename T>
T unpack(std::string_view bytes) {
  Unpacker unpacker(bytes);
  T value = unpacker.next<T>();
  unpacker.finish();
  return value;
}

template <typename T>
std::size_t bytes_held_by(const T& value) {
  return sizeof value + heap_of(value);
}

template std::string pack(const Scenario&);
template std::string pack(const Result&);
template Scenario unpack(std::string_view);
template Result unpack(std::string_view);
template std::size_t bytes_held_by(const Scenario&);
template std::size_t bytes_held_by(const Result&);

}  // namespace sidestep::python
