#include "core/world/tile_events.hpp"

#include <cassert>

#include "core/model/bisect.hpp"

namespace sidestep {
namespace {

constexpr std::size_t events_per_page = 256;
constexpr CellEvent before_all = CellEvent::at(-EventCursor::sentinel);
constexpr CellEvent after_all = CellEvent::at(EventCursor::sentinel);
constexpr std::array<CellEvent, 2> no_events{before_all, after_all};

constexpr auto earlier_event = [](const CellEvent& a, const CellEvent& b) { return a.tick < b.tick; };

/// A page of `count` > 0 cell events, which `fill` writes.
template <class Fill>
TileEvents::Page make_page(std::size_t count, Fill fill) {
  auto storage = std::make_shared_for_overwrite<CellEvent[]>(count + 2);
  CellEvent* cell_events = storage.get() + 1;
  cell_events[-1] = before_all;
  cell_events[count] = after_all;
  fill(cell_events);
  return {cell_events[0].tick, cell_events[count - 1].tick, count, std::move(storage)};
}

TileEvents::Page with_frames_if_dense(TileEvents::Page page) {
  constexpr std::size_t least_events_per_frame = sizeof(EventFrame) / (TileEvents::bytes_per_event - sizeof(CellEvent));
  if (const auto ticks = static_cast<std::uint64_t>(page.last - page.first) + 1;
      ticks <= page.count / least_events_per_frame) {
    auto frames = std::make_shared<EventFrame[]>(static_cast<std::size_t>(ticks));
    for (const CellEvent& event : page.cell_events()) {
      EventFrame& frame = frames[static_cast<std::ptrdiff_t>(event.tick - page.first)];
      frame.deadly |= spot_tiles[event.deadly];
      frame.cut[event.cut_direction % 4] |= spot_tiles[event.cut_direction < 4 ? event.cut_to : no_spot];
    }
    page.frames = std::move(frames);
  }
  return page;
}

void append_pages(std::span<const CellEvent> cell_events, std::vector<TileEvents::Page>& pages) {
  while (!cell_events.empty()) {
    std::size_t count =
        cell_events.size() <= events_per_page ? cell_events.size() : std::min(cell_events.size() / 2, events_per_page);
    while (count < cell_events.size() && cell_events[count].tick == cell_events[count - 1].tick) {
      ++count;
    }
    pages.push_back(
        with_frames_if_dense(make_page(count, [&](CellEvent* out) { std::copy_n(cell_events.begin(), count, out); })));
    cell_events = cell_events.subspan(count);
  }
}

/// Copies the stretches between the added cell events whole, since those are usually few.
void merge_events(std::span<const CellEvent> old, std::span<const CellEvent> added, CellEvent* out) {
  auto rest = old.begin();
  for (const CellEvent& event : added) {
    const auto later = std::find_if(rest, old.end(), [&](const CellEvent& other) { return other.tick > event.tick; });
    out = std::copy(rest, later, out);
    *out++ = event;
    rest = later;
  }
  std::copy(rest, old.end(), out);
}

}  // namespace

EventCursor EventCursor::silent(Window during) { return {.next = &no_events[1], .during = during}; }

/// Replaces each page that `cell events` fall in by the pages that `edit(its cell events, those that fall in it, out)`
/// appends.
template <class Edit>
void TileEvents::edit_pages(std::span<const CellEvent> cell_events, Edit edit) {
  std::vector<Page> edited;
  edited.reserve(pages_.size() + 1);
  for (std::size_t i = 0; i < pages_.size(); ++i) {
    const Tick end = i + 1 < pages_.size() ? pages_[i + 1].first : forever;
    const auto count = std::partition_point(cell_events.begin(), cell_events.end(),
                                            [end](const CellEvent& event) { return event.tick < end; }) -
                       cell_events.begin();
    if (count == 0) {
      edited.push_back(std::move(pages_[i]));
    } else {
      edit(pages_[i].cell_events(), cell_events.first(count), edited);
    }
    cell_events = cell_events.subspan(count);
  }
  append_pages(cell_events, edited);
  pages_ = std::move(edited);
}

void TileEvents::add(std::span<const CellEvent> cell_events) {
  edit_pages(cell_events, [](std::span<const CellEvent> old, std::span<const CellEvent> added, std::vector<Page>& out) {
    Page merged = make_page(old.size() + added.size(), [&](CellEvent* into) { merge_events(old, added, into); });
    if (merged.count <= events_per_page) {
      out.push_back(with_frames_if_dense(std::move(merged)));
    } else {
      append_pages(merged.cell_events(), out);
    }
  });
}

void TileEvents::remove(std::span<const CellEvent> cell_events) {
  edit_pages(
      cell_events, [](std::span<const CellEvent> old, std::span<const CellEvent> removed, std::vector<Page>& out) {
        std::vector<CellEvent> kept(old.begin(), old.end());
        for (const CellEvent& event : removed) {
          kept.erase(std::find(std::lower_bound(kept.begin(), kept.end(), event, earlier_event), kept.end(), event));
        }
        append_pages(kept, out);
      });
}

void TileEvents::add(std::span<const Span> added) {
  std::vector<Span> all(spans().begin(), spans().end());
  all.insert(all.end(), added.begin(), added.end());
  track_ = std::make_shared<const Track>(std::move(all));
}

void TileEvents::remove(std::span<const Span> removed) {
  constexpr auto before = [](const Span& a, const Span& b) {
    return std::tie(a.during.first, a.during.end, a.cells.words) <
           std::tie(b.during.first, b.during.end, b.cells.words);
  };
  std::vector<Span> all(spans().begin(), spans().end());
  std::vector<Span> unwanted(removed.begin(), removed.end());
  std::sort(all.begin(), all.end(), before);
  std::sort(unwanted.begin(), unwanted.end(), before);
  std::vector<Span> kept;
  std::set_difference(all.begin(), all.end(), unwanted.begin(), unwanted.end(), std::back_inserter(kept), before);
  track_ = kept.empty() ? nullptr : std::make_shared<const Track>(std::move(kept));
}

Span TileEvents::spans_at(Tick tick) const {
  if (track_ == nullptr) {
    return {Window::always()};
  }
  if (tick < clock_.since) {
    return {{long_ago, clock_.since}};
  }
  const Tick base = clock_.base_at(tick);
  Span span = track_->at(tick - base);
  span.during = clock_.absolute(span.during, base);
  return span;
}

Tile TileEvents::footprint(Meter& meter) const {
  Tile cells{};
  for (const Page& page : pages_) {
    for (const CellEvent& event : page.cell_events()) {
      cells |= spot_tiles[event.deadly] | spot_tiles[event.cut_from];
    }
    meter.spend(page.count / 4);
  }
  for (const Span& span : spans()) {
    cells |= span.cells;
  }
  meter.spend(spans().size() / 4);
  return cells;
}

Tile TileEvents::always_deadly(Meter& meter) const {
  assert(clock_.repeats());
  Tile cells = track_ ? Tile::full() : Tile{};
  for (Tick tick = 0; tick < clock_.period && cells.any(); meter.spend(1)) {
    const Span span = track_->at(tick);
    cells &= span.cells;
    tick = span.during.end;
  }
  return cells;
}

EventCursor TileEvents::cursor_at(Tick tick) const {
  if (pages_.empty()) {
    return EventCursor::silent(Window::always());
  }
  if (tick < clock_.since) {
    return EventCursor::silent({long_ago, clock_.since});
  }
  const Tick base = clock_.base_at(tick);
  const Tick local = tick - base;
  const Page* later = bisect(pages().subspan(1), [local](const Page& page) { return page.first <= local; });
  const Page* page = later - 1;
  const Window covered{page == &pages_.front() ? long_ago : page->first,
                       page == &pages_.back() ? forever : later->first};
  // A page is seldom in the processor's cache, so a guess and a short walk beat a bisection.
  const double share = static_cast<double>(std::clamp(local, page->first, page->last) - page->first) /
                       static_cast<double>(page->last - page->first + 1);
  const CellEvent* next =
      page->cell_events().data() + static_cast<std::size_t>(share * static_cast<double>(page->count));
  while (next[-1].tick > local) {
    --next;
  }
  while (next->tick <= local) {
    ++next;
  }
  const Window framed = page->frames ? Window{base + page->first, base + page->last + 1} : Window{};
  return {next, base, clock_.absolute(covered, base), page->frames.get(), framed};
}

}  // namespace sidestep
