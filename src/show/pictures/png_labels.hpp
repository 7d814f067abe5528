// Names on the PNG, each beside its own figure and off the others.
#pragma once

#include <string>
#include <vector>

#include "show/pictures/bitmap.hpp"

namespace sidestep::render {

/// Centred, with an edge that keeps it legible on any ground.
void write_haloed(Bitmap& bitmap, Pixel centre, std::string_view text);

class Labels {
 public:
  /// A figure that labels keep off, and its own label unless `text` is empty. Urgent labels choose their places first.
  void add(Pixel centre, double radius, std::string text, bool urgent) {
    entries_.push_back({centre, radius, std::move(text), urgent});
  }

  /// No label goes past `right`.
  void write(Bitmap& bitmap, double right);

 private:
  struct Entry {
    Pixel centre;
    double radius;
    std::string text;
    bool urgent;
  };

  std::vector<Entry> entries_;
};

}  // namespace sidestep::render
