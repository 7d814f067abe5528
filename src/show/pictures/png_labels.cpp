#include "show/pictures/png_labels.hpp"

#include <algorithm>
#include <cmath>

#include "show/pictures/lettering.hpp"

namespace sidestep::render {
namespace {

constexpr double label_height = 11;

struct Box {
  Pixel centre;
  double half_width;
  double half_height;

  [[nodiscard]] bool overlaps(const Box& other) const {
    return std::abs(centre.x - other.centre.x) < half_width + other.half_width &&
           std::abs(centre.y - other.centre.y) < half_height + other.half_height;
  }
};

}  // namespace

void write_haloed(Bitmap& bitmap, Pixel centre, std::string_view text) {
  const Lettering letters{label_height, light_colour(Ink::text)};
  const Pixel corner{centre.x - letters.width_of(text) / 2, centre.y - label_height / 2};
  Lettering{label_height, light_colour(Ink::floor), 2}.write(bitmap, corner, text);
  letters.write(bitmap, corner, text);
}

void Labels::write(Bitmap& bitmap, double right) {
  std::vector<Box> taken;
  taken.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    taken.push_back({entry.centre, 0.8 * entry.radius, 0.8 * entry.radius});
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.text.empty(); });
  std::stable_partition(entries_.begin(), entries_.end(), [](const Entry& entry) { return entry.urgent; });
  for (const Entry& entry : entries_) {
    const double half = Lettering{label_height}.width_of(entry.text) / 2 + 2;
    const double rise = entry.radius + label_height;
    const double shift = entry.radius + half + 4;
    std::vector<Box> choices;
    for (const Pixel way : {Pixel{0, -rise}, Pixel{0, rise}, Pixel{shift, 0}, Pixel{-shift, 0}}) {
      const double x = std::max(std::min(entry.centre.x + way.x, right - half), half + 2);
      choices.push_back({{x, entry.centre.y + way.y}, half, label_height / 2 + 2});
    }
    const auto clashes = [&](const Box& box) {
      return std::count_if(taken.begin(), taken.end(), [&](const Box& other) { return box.overlaps(other); });
    };
    taken.push_back(*std::min_element(choices.begin(), choices.end(),
                                      [&](const Box& a, const Box& b) { return clashes(a) < clashes(b); }));
    write_haloed(bitmap, taken.back().centre, entry.text);
  }
}

}  // namespace sidestep::render
