#include "fleet/traffic.hpp"

#include "core/questions/solve.hpp"
#include "fleet/holds.hpp"

namespace sidestep {
namespace {

/// On a larger map the robots are too thin on the ground for a frame in every tile to pay.
constexpr std::size_t most_tiles_in_table = 64;
constexpr std::size_t most_frames_in_table = std::size_t{1} << 17U;
/// A stay that would take more cell events becomes a span, which is dearer to add to a crowded tile.
constexpr Tick most_events_for_a_stay = 32;

bool suits_table(const Ground& ground, std::span<const Robot> robots) {
  return ground.layout().real_tiles() <= most_tiles_in_table && ground.links().empty() &&
         std::ranges::all_of(robots, [](const Robot& robot) {
           // The searches of states, which a resumed robot may need, cannot read it.
           return robot.agent.moves == 4 && robot.agent.state == AgentState{} &&
                  Dangers::View::of(robot.agent) == Dangers::View{};
         });
}

/// Turns a plan into events, for those who keep a margin and a clearance from it.
class PlanCompiler {
 public:
  PlanCompiler(const Ground& ground, Widening kept, EventBatch& events)
      : ground_(&ground), kept_(kept), events_(&events) {}

  void compile(const Robot& robot, const RobotPlan& plan) {
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
      const auto [cell, tick] = plan.steps[i];
      const Cell from = plan.steps[i - (i > 0 ? 1 : 0)].cell;
      Window during = Margin{kept_.margin, kept_.margin}.widened(robot.stay_after(plan, i));
      during.first = std::max<Tick>(during.first, 0);
      // Where it can, one event is both the cell's first and the swap.
      const bool joint = kept_.clearance < 1 && during.first == tick && during.end - tick <= most_events_for_a_stay;
      emit_entry(ground_->layout(), ground_->rules().swaps, {.during = {}, .cell = cell, .from = from}, tick,
                 joint ? Layout::spot_of(cell) : no_spot,
                 [this](TileIndex tile, const CellEvent& event) { events_->add(tile, {}, event); });
      add_stay(cell, {during.first + (joint ? 1 : 0), during.end});
      forbid_link_back(from, cell, tick);
    }
  }

 private:
  void add_stay(Cell cell, Window during) {
    const int reach = static_cast<int>(kept_.clearance);
    const Rect square{cell.x - reach, cell.y - reach, 2 * reach + 1, 2 * reach + 1};
    if (during.first == during.end) {
      return;
    }
    ground_->layout().for_each_tile(square, [&](TileIndex tile, Cell origin) {
      const Tile cells = reach == 0 ? spot_tiles[Layout::spot_of(cell)]
                                    : ground_->disc(cell, kept_.clearance, origin) & ground_->floor()[tile];
      if (during.end - during.first <= most_events_for_a_stay / std::max(cells.count(), 1)) {
        for (Tick tick = during.first; tick < during.end; ++tick) {
          cells.for_each([&](Spot spot) { events_->add(tile, {}, CellEvent::at(tick, spot)); });
        }
      } else if (cells.any()) {
        events_->add(tile, {}, Span{during, cells});
      }
    });
  }

  void forbid_link_back(Cell from, Cell to, Tick tick) {
    for (const LinkStep& link : ground_->links_into(ground_->layout().tile_of(from), Layout::spot_of(from))) {
      if (link.from == to && ground_->rules().swaps == Swaps::deadly) {
        events_->add(link.to_tile, {}, CellEvent::cutting(link, tick));
      }
    }
  }

  const Ground* ground_;
  Widening kept_;
  EventBatch* events_;
};

}  // namespace

Traffic::Traffic(std::span<const Robot> robots, std::span<const Driver> drivers)
    : robots_(robots), ground_(&drivers[0].roadmap().ground()), timetable_(drivers) {}

Traffic::Traffic(Roadmap& roadmap, std::span<const Robot> robots, const Search& search)
    : robots_(robots), ground_(&roadmap.ground()) {
  for (const Robot& robot : robots) {
    const auto view = std::ranges::find(views_, Dangers::View::of(robot.agent), &Dangers::view);
    view_of_.push_back(static_cast<std::uint32_t>(view - views_.begin()));
    if (view == views_.end()) {
      views_.push_back(roadmap.dangers_for(robot.agent));
    }
  }
  if (const Ground& ground = views_[0].ground(); search.is_on(Shortcut::frame_table) && suits_table(ground, robots)) {
    search.count(Shortcut::frame_table);
    table_.emplace(ground.layout());
    // When forced, plans are kept in both ways.
    table_ticks_ =
        search.forced()
            ? 8
            : static_cast<Tick>(std::min<std::size_t>(most_frames_in_table / ground.layout().real_tiles(), 2'048));
  }
}

std::size_t Traffic::bytes() const {
  return static_cast<std::size_t>(table_ticks_) * ground_->layout().real_tiles() * sizeof(EventFrame) +
         (timetable_ ? timetable_->bytes() : 0) + robots_.size() * sizeof(std::uint32_t);
}

void Traffic::toggle_in_table(const Robot& robot, const RobotPlan& plan) {
  const bool cuts = views_[0].ground().rules().swaps == Swaps::deadly;
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    table_->toggle_stay(plan.steps[i].cell, robot.stay_after(plan, i));
    if (cuts && i > 0) {
      table_->toggle_step(plan.steps[i - 1].cell, plan.steps[i].cell, plan.steps[i].tick);
    }
  }
}

void Traffic::change_in_place(const Entry& entry) {
  if (!timetable_) {
    toggle_in_table(robots_[entry.robot], *entry.plan);
  } else if (entry.change == Timeline::Change::add) {
    timetable_->add(entry.robot, *entry.plan);
  } else {
    timetable_->remove(entry.robot, *entry.plan);
  }
}

void Traffic::change(std::size_t robot, const RobotPlan& plan, Timeline::Change change, Meter& meter) {
  if (const Tick last_tick = std::max(plan.arrival, plan.steps.back().tick); timetable_ || last_tick < table_ticks_) {
    if (table_ && last_tick >= table_->end()) {
      table_->set_end(last_tick + 1);
    }
    change_in_place({robot, &plan, change});
    if (in_trial_) {
      changed_in_place_.push_back({robot, &plan, change});
    }
    meter.spend(timetable_ ? 4 * plan.steps.size() : plan.steps.size() / 2);
    return;
  }
  if (in_trial_ && views_before_.empty()) {
    views_before_ = views_;
  }
  const Agent& agent = robots_[robot].agent;
  for (Dangers& view : views_) {
    EventBatch events(meter.budget());
    const Widening kept{std::max(view.view().margin, agent.margin), std::max(view.view().clearance, agent.clearance)};
    PlanCompiler(view.ground(), kept, events).compile(robots_[robot], plan);
    if (agent.radius || view.view().body) {
      view.expect_bodies();
      const auto holds = holds_of(robots_[robot], plan, view.ground());
      for (auto& [direction, cuts] : compile_holds(holds, agent, view, events, meter)) {
        view.edit_cuts(direction).change_robot(cuts, change, meter);
      }
    }
    view.edit_base().change_robot(events, change, meter);
  }
}

std::optional<RobotPlan> Traffic::plan(std::size_t robot, const Search& within, Tick last_tick, int haste) {
  last_tick = std::min(last_tick, within.last_tick);
  if (timetable_) {
    if (!scratch_.search) {
      scratch_.search = std::make_unique<IntervalSearch>(timetable_->driver(robot).roadmap(), within.meter);
    }
    return scratch_.search->plan(*timetable_, robot, {last_tick, haste});
  }
  Dangers& dangers = views_[view_of_[robot]];
  dangers.edit_base().set_frame_table(table_ && table_->end() > 0 ? &*table_ : nullptr);
  Search search(within.workspace, within.meter);
  search.plans = true;
  search.last_tick = last_tick;
  search.is_deadline = true;
  Answer answer = solve(search, dangers, robots_[robot].agent);
  return answer.tick ? std::optional{RobotPlan{std::move(answer.steps), *answer.tick}} : std::nullopt;
}

void Traffic::begin_trial() {
  in_trial_ = true;
  table_end_before_ = table_ ? table_->end() : 0;
}

void Traffic::undo() {
  for (; !changed_in_place_.empty(); changed_in_place_.pop_back()) {
    const auto [robot, plan, change] = changed_in_place_.back();
    change_in_place({robot, plan, change == Timeline::Change::add ? Timeline::Change::remove : Timeline::Change::add});
  }
  if (table_ && table_->end() != table_end_before_) {
    table_->set_end(table_end_before_);
  }
  if (!views_before_.empty()) {
    views_ = std::exchange(views_before_, {});
  }
  in_trial_ = false;
}

}  // namespace sidestep
