#include <tuple>

#include "core/search/layered/layered_wave.hpp"

namespace sidestep {

/// A wave is back when its planes are, and each entry that has gone has a twin that is due one lap later. An entry that
/// has lasted the lap untouched will last the next ones too, until it is due.
class LayeredSnapshot final : public Snapshot {
 public:
  explicit LayeredSnapshot(LayeredWave& wave)
      : wave_(&wave),
        first_debt_(wave.debts_.next_serial()),
        first_stay_(wave.stays_.next_serial()),
        kept_(*wave.meter_),
        memory_(wave.meter_->budget()) {
    for_each_filled_plane([this](const Tile& plane) {
      kept_.keep(plane);
      memory_.make_room(planes_);
      planes_.push_back(&plane);
    });
    entries_ = list_entries(memory_);
    for (const Listed& listed : entries_) {
      const bool later = last_due_ == nullptr || listed.entry->due > last_due_->entry->due;
      last_due_ = !is_endless(*listed.entry) && later ? &listed : last_due_;
    }
  }

  std::optional<Window> is_back() override {
    if (!wave_->mode().waits && last_due_ != nullptr && last_due_->lasts()) {
      return std::nullopt;
    }
    if (!kept_.are_back([this](std::size_t i) -> const Tile& { return *planes_[i]; })) {
      return std::nullopt;
    }
    std::size_t filled = 0;
    for_each_filled_plane([&filled](const Tile&) { ++filled; });
    return filled == planes_.size() ? entries_are_back() : std::nullopt;
  }

  void jump(const Jump& jump) override { wave_->skip(jump, first_debt_, first_stay_); }

 private:
  /// An entry, with its times counted from the tick of the listing.
  struct Listed {
    std::tuple<std::uint32_t, TileIndex, Entry::Kind, Effort, Effort, std::uint32_t, bool, std::array<std::uint64_t, 4>>
        what;
    const Entry* entry;
    std::uint64_t serial;
    Tile cells;

    [[nodiscard]] bool lasts() const { return entry->serial == serial && entry->cells == cells; }
  };

  [[nodiscard]] static bool is_endless(const Entry& entry) {
    return entry.kind == Entry::Kind::pause && entry.due == forever;
  }

  template <class Visitor>
  void for_each_filled_plane(Visitor visit) const {
    for (const Node* node : wave_->nodes_) {
      for (const Tile& plane : std::span{node->planes, node->held.any() ? wave_->state_planes(*node) : 0}) {
        if (plane.any()) {
          visit(plane);
        }
      }
    }
    wave_->meter_->spend(wave_->nodes_.size());
  }

  [[nodiscard]] std::vector<Listed> list_entries(Reservation& memory) const {
    const Effort now = wave_->sign() * wave_->motion().end_of(wave_->tick());
    std::vector<Listed> all;
    for (const Node* node : wave_->nodes_) {
      for (const Entry* entry = node->entries; entry != nullptr; entry = entry->next) {
        const Effort due = entry->due - (entry->counts_ticks() ? wave_->tick() : now);
        const Effort since = entry->kind == Entry::Kind::dwell ? entry->since - now : 0;
        memory.make_room(all);
        all.push_back({{node->layer_id, node->map_tile->tile, entry->kind, due, since, entry->gives, entry->standing,
                        entry->cells.words},
                       entry,
                       entry->serial,
                       entry->cells});
      }
    }
    wave_->meter_->spend(8 * all.size());
    std::ranges::sort(all, {}, &Listed::what);
    return all;
  }

  [[nodiscard]] std::optional<Window> entries_are_back() const {
    Reservation scratch(wave_->meter_->budget());
    std::vector<Listed> fresh = list_entries(scratch);
    const std::size_t lasting = std::erase_if(fresh, [this](const Listed& listed) {
      return listed.serial < (listed.entry->counts_ticks() ? first_stay_ : first_debt_);
    });
    if (lasting + fresh.size() != entries_.size()) {
      return std::nullopt;
    }
    Window undisturbed = Window::always();
    auto twin = fresh.begin();
    for (const Listed& old : entries_) {
      const Entry& now = *old.entry;
      if (!old.lasts()) {
        if (twin == fresh.end() || (twin++)->what != old.what) {
          return std::nullopt;
        }
      } else if (!is_endless(now)) {
        // An agent that may not wait can go round debts for ever, which only a lap longer than they are will show.
        if (!wave_->mode().waits) {
          return std::nullopt;
        }
        const Tick due = wave_->tick_of(now.due, now.counts_ticks());
        undisturbed &= wave_->mode().backward ? Window{due + 1, forever} : Window{long_ago, due};
      }
    }
    return twin == fresh.end() ? std::optional{undisturbed} : std::nullopt;
  }

  LayeredWave* wave_;
  std::uint64_t first_debt_;
  std::uint64_t first_stay_;
  KeptTiles kept_;
  Reservation memory_;
  std::vector<const Tile*> planes_;
  std::vector<Listed> entries_;
  /// The likeliest to last, which is quick to test.
  const Listed* last_due_ = nullptr;
};

std::unique_ptr<Snapshot> LayeredWave::snapshot() { return std::make_unique<LayeredSnapshot>(*this); }

}  // namespace sidestep
