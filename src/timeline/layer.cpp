#include "timeline/layer.hpp"

#include "timeline/bisect.hpp"

namespace sidestep {
namespace {

constexpr std::size_t marks_per_page = 256;
constexpr Mark mark_before_all = Mark::at(-MarkCursor::sentinel);
constexpr Mark mark_after_all = Mark::at(MarkCursor::sentinel);
constexpr std::array<Mark, 2> no_marks{mark_before_all, mark_after_all};

constexpr auto earlier_mark = [](const Mark& a, const Mark& b) { return a.tick < b.tick; };

/// A page of `count` > 0 marks, which `fill` writes.
template <class Fill>
Layer::Page make_page(std::size_t count, Fill fill) {
  auto storage = std::make_shared_for_overwrite<Mark[]>(count + 2);
  Mark* marks = storage.get() + 1;
  marks[-1] = mark_before_all;
  marks[count] = mark_after_all;
  fill(marks);
  return {marks[0].tick, marks[count - 1].tick, count, std::move(storage)};
}

Layer::Page with_frames_if_dense(Layer::Page page) {
  constexpr std::size_t least_marks_per_frame = sizeof(MarkFrame) / (Layer::bytes_per_mark - sizeof(Mark));
  if (const auto ticks = static_cast<std::size_t>(page.last - page.first) + 1;
      ticks <= page.count / least_marks_per_frame) {
    auto frames = std::make_shared<MarkFrame[]>(ticks);
    for (const Mark& mark : page.marks()) {
      MarkFrame& frame = frames[mark.tick - page.first];
      frame.deadly |= spot_tiles[mark.deadly];
      frame.cut[mark.cut_direction % 4] |= spot_tiles[mark.cut_direction < 4 ? mark.cut_to : no_spot];
    }
    page.frames = std::move(frames);
  }
  return page;
}

void append_pages(std::span<const Mark> marks, std::vector<Layer::Page>& pages) {
  while (!marks.empty()) {
    std::size_t count = marks.size() <= marks_per_page ? marks.size() : std::min(marks.size() / 2, marks_per_page);
    while (count < marks.size() && marks[count].tick == marks[count - 1].tick) {
      ++count;
    }
    pages.push_back(with_frames_if_dense(make_page(count, [&](Mark* out) { std::copy_n(marks.begin(), count, out); })));
    marks = marks.subspan(count);
  }
}

/// Copies the stretches between the added marks whole, since those are usually few.
void merge_marks(std::span<const Mark> old, std::span<const Mark> added, Mark* out) {
  auto rest = old.begin();
  for (const Mark& mark : added) {
    const auto later = std::find_if(rest, old.end(), [&](const Mark& other) { return other.tick > mark.tick; });
    out = std::copy(rest, later, out);
    *out++ = mark;
    rest = later;
  }
  std::copy(rest, old.end(), out);
}

}  // namespace

MarkCursor MarkCursor::silent(Window during) { return {.next = &no_marks[1], .during = during}; }

/// Replaces each page that `marks` fall in by the pages that `edit(its marks, those that fall in it, out)` appends.
template <class Edit>
void Layer::edit_pages(std::span<const Mark> marks, Edit edit) {
  std::vector<Page> edited;
  edited.reserve(pages_.size() + 1);
  for (std::size_t i = 0; i < pages_.size(); ++i) {
    const Tick end = i + 1 < pages_.size() ? pages_[i + 1].first : forever;
    const auto count =
        std::partition_point(marks.begin(), marks.end(), [end](const Mark& mark) { return mark.tick < end; }) -
        marks.begin();
    if (count == 0) {
      edited.push_back(std::move(pages_[i]));
    } else {
      edit(pages_[i].marks(), marks.first(count), edited);
    }
    marks = marks.subspan(count);
  }
  append_pages(marks, edited);
  pages_ = std::move(edited);
}

void Layer::add(std::span<const Mark> marks) {
  edit_pages(marks, [](std::span<const Mark> old, std::span<const Mark> added, std::vector<Page>& out) {
    Page merged = make_page(old.size() + added.size(), [&](Mark* into) { merge_marks(old, added, into); });
    if (merged.count <= marks_per_page) {
      out.push_back(with_frames_if_dense(std::move(merged)));
    } else {
      append_pages(merged.marks(), out);
    }
  });
}

void Layer::remove(std::span<const Mark> marks) {
  edit_pages(marks, [](std::span<const Mark> old, std::span<const Mark> removed, std::vector<Page>& out) {
    std::vector<Mark> kept(old.begin(), old.end());
    for (const Mark& mark : removed) {
      kept.erase(std::find(std::lower_bound(kept.begin(), kept.end(), mark, earlier_mark), kept.end(), mark));
    }
    append_pages(kept, out);
  });
}

void Layer::add(std::span<const Span> added) {
  std::vector<Span> all(spans().begin(), spans().end());
  all.insert(all.end(), added.begin(), added.end());
  track_ = std::make_shared<const Track>(std::move(all));
}

void Layer::remove(std::span<const Span> removed) {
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

Span Layer::spans_at(Tick tick) const {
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

MarkCursor Layer::cursor_at(Tick tick) const {
  if (pages_.empty()) {
    return MarkCursor::silent(Window::always());
  }
  if (tick < clock_.since) {
    return MarkCursor::silent({long_ago, clock_.since});
  }
  const Tick base = clock_.base_at(tick);
  const Tick local = tick - base;
  const Page* later = bisect(pages().subspan(1), [local](const Page& page) { return page.first <= local; });
  const Page* page = later - 1;
  const Window covered{page == &pages_.front() ? long_ago : page->first,
                       page == &pages_.back() ? forever : later->first};
  const Mark* next = bisect(page->marks(), [local](const Mark& mark) { return mark.tick <= local; });
  const Window framed = page->frames ? Window{base + page->first, base + page->last + 1} : Window{};
  return {next, base, clock_.absolute(covered, base), page->frames.get(), framed};
}

}  // namespace sidestep
