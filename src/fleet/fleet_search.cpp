#include "fleet/fleet_search.hpp"

#include <numeric>

#include "core/questions/questions.hpp"
#include "fleet/bays.hpp"
#include "fleet/conflict.hpp"
#include "fleet/improve.hpp"
#include "fleet/joint_search.hpp"
#include "fleet/lanes.hpp"

namespace sidestep {
namespace {

/// For fewer robots, a timetable's distances take longer to measure than it saves.
constexpr std::size_t fewest_robots_in_timetable = 16;
/// Enough to settle most groups of a few robots.
constexpr std::uint64_t work_for_a_group = 2'000'000;
constexpr std::size_t most_suspects = 4;

Group all_of_fleet(std::size_t count) {
  Group all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace

FleetSearch::FleetSearch(std::span<Robot> robots, Roadmap& roadmap, const Search& search)
    : robots_(robots),
      roadmap_(&roadmap),
      search_(&search),
      options_(&search.meter.budget().options()),
      memory_(search.meter.budget()) {}

std::optional<std::vector<RobotPlan>> FleetSearch::plan(double seconds) {
  std::optional<Plans> plans;
  const std::optional<Limit> limit = limit_reached_by([&] {
    if (passes_quick_proofs()) {
      plans = find_first_plans(seconds);
    }
  });
  failure_.limit = failure_.cause == FleetFailure::Cause::unknown ? limit : std::nullopt;
  return plans;
}

bool FleetSearch::passes_quick_proofs() {
  using enum FleetFailure::Cause;
  if (const auto collision = certain_collision(robots_, roadmap_->ground().floors(), search_->meter)) {
    failure_ = {.cause = collision->at_goals ? goals : starts, .culprits = {collision->first, collision->second}};
    if (!collision->at_goals || !options_->partial) {
      return false;
    }
  }
  if (wants_timetable()) {
    memory_.add(empty_.emplace(robots_, drivers()).bytes());
  }
  plan_each_alone();
  if (!failure_.hopeless.empty()) {
    return false;
  }
  BayShortage shortage = assign_bays(robots_, *roadmap_, *search_);
  failure_.hopeless = std::move(shortage.left_over);
  if (failure_.cause == unknown && !shortage.robots.empty()) {
    failure_.cause = shortage.are_too_near ? crowded_bays : bays;
    failure_.culprits = std::move(shortage.robots);
  }
  return failure_.cause == unknown;
}

bool FleetSearch::wants_timetable() {
  if (!Timetable::suits(robots_) || search_->forced()) {
    return Timetable::suits(robots_);
  }
  // Plain robots have the waves, which are quicker.
  const auto is_plain = [](const Driver& driver) {
    return driver.steps_every_tick() && driver.agent().margin == 0 && !driver.agent().radius;
  };
  return options_->order == FleetOrder::chosen && robots_.size() >= fewest_robots_in_timetable &&
         bytes_of_distances() <= room_for_distances() && !std::ranges::all_of(drivers(), is_plain);
}

std::uint64_t FleetSearch::room_for_distances() const {
  return std::min<std::uint64_t>(options_->max_memory, Options{}.max_memory) / 4 * 3;
}

std::uint64_t FleetSearch::bytes_of_distances() const {
  std::uint64_t tables = 0;
  for (const Robot& robot : robots_) {
    tables += 1 + robot.agent.via.size() + robot.agent.collect.size();
  }
  return tables * roadmap_->floor_count() * sizeof(std::uint16_t);
}

/// A robot that is pushed off its goal loses all the time since it arrived, and going round it takes two steps.
void FleetSearch::set_tolls() {
  std::vector<CellId> goals;
  for (const Robot& robot : robots_) {
    if (robot.agent.at_goal == AtGoal::stay) {
      goals.push_back(roadmap_->id_of(robot.bay.value_or(robot.alone.steps.back().cell)));
    }
  }
  roadmap_->set_tolls(std::move(goals));
}

/// A large fleet has no room for both kinds.
void FleetSearch::forget_if_large(Measure measure) {
  if (is_large()) {
    roadmap_->forget(measure);
    std::ranges::for_each(drivers_, &Driver::forget_legs);
  }
}

void FleetSearch::plan_each_alone() {
  bool is_out_of_ticks = false;
  for (std::size_t robot = 0; robot < robots_.size(); ++robot) {
    if (!robots_[robot].alone.steps.empty()) {
      continue;
    }
    // Once one has failed, the others only add to the culprits.
    const bool is_decided = failure_.cause == FleetFailure::Cause::alone && !options_->partial;
    const std::uint64_t spent = search_->meter.spent();
    const std::optional<Limit> limit = limit_reached_by([&] {
      search_->meter.within(is_decided ? work_for_a_group : Meter::unlimited, [&] { plan_or_blame(robot); });
    });
    const bool is_to_blame = limit == Limit::ticks || (limit && search_->meter.spent() > 2 * spent);
    if (is_to_blame && failure_.cause == FleetFailure::Cause::unknown) {
      failure_.culprits = {robot};
    }
    // After the limit on ticks, another robot may yet prove it impossible.
    if (limit) {
      is_out_of_ticks = limit == Limit::ticks ? true : throw LimitReached(*limit);
      failure_.hopeless.push_back(robot);
    }
  }
  if (is_out_of_ticks) {
    throw LimitReached(Limit::ticks);
  }
}

void FleetSearch::plan_or_blame(std::size_t robot) {
  using enum FleetFailure::Cause;
  if (std::optional<RobotPlan> plan = plan_alone(robot)) {
    memory_.add(sizeof(Robot) + plan->steps.size() * sizeof(Step));
    robots_[robot].alone = std::move(*plan);
    return;
  }
  failure_.hopeless.push_back(robot);
  if (failure_.cause == unknown) {
    failure_.cause = alone;
    failure_.culprits.clear();
  }
  if (failure_.cause == alone && failure_.culprits.size() < 2 * most_suspects) {
    failure_.culprits.push_back(robot);
  }
}

std::optional<RobotPlan> FleetSearch::plan_alone(std::size_t robot) {
  const Agent& agent = robots_[robot].agent;
  const Dangers& dangers = roadmap_->dangers_for(agent);
  if (empty_ && !has_any_danger(dangers) && !drivers_[robot].motion().has_layers()) {
    if (std::optional<RobotPlan> plan = empty_->plan(robot, *search_, forever)) {
      return plan;
    }
  }
  Search search(search_->workspace, search_->meter);
  search.plans = true;
  Answer answer = solve(search, dangers, agent);
  return answer.tick ? std::optional{RobotPlan{std::move(answer.steps), *answer.tick}} : std::nullopt;
}

std::span<const Driver> FleetSearch::drivers() {
  if (drivers_.empty()) {
    memory_.add(robots_.size() * 2 * sizeof(Driver));
    drivers_ = drivers_of(robots_, *roadmap_, search_->meter);
  }
  return drivers_;
}

const Traffic& FleetSearch::traffic_for(std::span<const RobotPlan> plans) {
  const auto is_too_late = [](const RobotPlan& plan) { return plan.arrival >= Timetable::horizon; };
  if (!empty_ || (empty_->has_timetable() && std::ranges::any_of(plans, is_too_late))) {
    empty_.emplace(*roadmap_, robots_, *search_);
  }
  return *empty_;
}

/// Priorities give the cheaper plans, so the joint search is for when they fail.
std::optional<FleetSearch::Plans> FleetSearch::find_first_plans(double seconds) {
  const bool can_join = options_->order == FleetOrder::chosen && search_->is_on(Shortcut::joint_search);
  const RobotPlan& last =
      std::ranges::max_element(robots_, {}, [](const Robot& robot) { return robot.alone.arrival; })->alone;
  std::optional<Plans> plans;
  {
    Priorities priorities(traffic_for({&last, 1}), robots_, options_->order, *search_);
    if (!(can_join && (search_->forced() || is_crowded())) &&
        run(priorities, can_join ? retries_before_joining() : options_->retries, !can_join)) {
      return std::move(priorities.plans());
    }
    plans = search_->is_on(Shortcut::joint_search) ? search_jointly(priorities, can_join, seconds)
                                                   : throw LimitReached(Limit::retries);
  }
  forget_if_large(Measure::guide);
  if (plans) {
    limit_reached_by([&] { replan_each(traffic_for(*plans), robots_, *search_, *plans); });
  }
  return plans;
}

bool FleetSearch::run(Priorities& priorities, int most_retries, bool may_restart) {
  const bool planned = priorities.plan(most_retries, may_restart);
  retries_ = priorities.retries();
  return planned;
}

/// Priorities would take long to fail.
bool FleetSearch::is_crowded() const { return is_large() && robots_.size() > roadmap_->floor_count() / 6; }

/// On a map of middling size retries are dear and the joint search is not, so a few are enough.
int FleetSearch::retries_before_joining() const {
  const std::size_t tiles = roadmap_->ground().layout().real_tiles();
  const bool middling = tiles > 16 && tiles * robots_.size() <= 65'536;
  if (empty_->has_timetable()) {
    return std::min(options_->retries, 4 + static_cast<int>(robots_.size() / 64));
  }
  return middling ? std::min(options_->retries, 4) : options_->retries;
}

/// A large fleet takes far longer to search than the few that it may fail for.
bool FleetSearch::has_obvious_culprits(const Priorities& priorities) {
  if (Group group = out_of_order_in_a_lane(drivers(), search_->meter); !group.empty()) {
    failure_ = {.cause = FleetFailure::Cause::no_way_past, .culprits = std::move(group)};
    return true;
  }
  failure_.suspects = {priorities.stuck_robot()};
  return robots_.size() > 4 * most_suspects && has_impossible_group(priorities, 3, work_for_a_group / 4);
}

/// Enough for a joint search that seldom has to go back.
std::uint64_t FleetSearch::work_of_first_round() const {
  std::uint64_t longest = 0;
  for (const Robot& robot : robots_) {
    longest = std::max<std::uint64_t>(longest, robot.alone.steps.size());
  }
  return 100'000 + robots_.size() * (256 * (longest + 32) + roadmap_->floor_count());
}

/// In rounds of growing work. Unless it `may_plan`, it only looks for a proof, and briefly.
std::optional<FleetSearch::Plans> FleetSearch::search_jointly(Priorities& priorities, bool may_plan, double seconds) {
  set_tolls();
  forget_if_large(Measure::effort);
  if (has_obvious_culprits(priorities)) {
    return std::nullopt;
  }
  JointSearch joint(drivers(), *search_);
  // On a large map the joint search is dear, and new orders may do.
  const bool may_reorder = may_plan && !(is_large() && empty_->has_timetable());
  work_ = may_plan ? work_of_first_round() : work_for_a_group;
  for (std::size_t round = 0;; ++round, work_ = std::min(4 * work_, Meter::unlimited / 1'024)) {
    Verdict verdict = Verdict::undecided;
    const std::optional<Limit> limit = limit_reached_by([&] { verdict = joint.run(work_); });
    if (verdict == Verdict::found) {
      return may_plan ? std::move(joint.plans()) : throw LimitReached(Limit::retries);
    }
    if (verdict == Verdict::impossible) {
      failure_ = {.cause = FleetFailure::Cause::no_way_past, .culprits = all_of_fleet(robots_.size())};
      return std::nullopt;
    }
    failure_.suspects.assign(joint.laggards().begin(), joint.laggards().end());
    failure_.suspects.push_back(priorities.stuck_robot());
    if (!ends_the_call(limit) && has_impossible_group(priorities, 6 + 2 * round, work_ / 2)) {
      return std::nullopt;
    }
    if (may_reorder && (round == 1 || limit == Limit::memory) && run(priorities, options_->retries, true)) {
      return std::move(priorities.plans());
    }
    if (limit || !may_plan || search_->meter.budget().elapsed_seconds() > seconds) {
      throw LimitReached(may_plan || ends_the_call(limit) ? limit.value_or(Limit::seconds) : Limit::retries);
    }
  }
}

bool FleetSearch::has_impossible_group(const Priorities& priorities, std::size_t size, std::uint64_t work) {
  Group suspects = failure_.suspects;
  suspects.erase(suspects.begin() + std::min<std::ptrdiff_t>(most_suspects, std::ssize(suspects)) - 1,
                 suspects.end() - 1);
  Groups groups(robots_, *roadmap_, *search_);
  Group group = groups.find_impossible(priorities.rivals(), suspects, size, work);
  if (group.empty()) {
    failure_.culprits = groups.hardest();
    return false;
  }
  failure_ = {.cause = FleetFailure::Cause::no_way_past, .culprits = std::move(group)};
  return true;
}

/// Whether the group, as a fleet of its own, runs into a limit too.
bool FleetSearch::fails_again(const Group& group) const {
  std::vector<Robot> robots = members_of(group, robots_);
  if (failure_.limit != Limit::retries) {
    return Groups::settle(std::move(robots), *roadmap_, *search_, work_) != Verdict::found;
  }
  const Traffic empty(*roadmap_, robots, *search_);
  return !Priorities(empty, robots, options_->order, *search_).plan(options_->retries, true);
}

void FleetSearch::narrow_down() {
  using enum FleetFailure::Cause;
  Group& culprits = failure_.culprits;
  if (failure_.cause == crowded_bays || failure_.cause == no_way_past) {
    Groups(robots_, *roadmap_, *search_).shrink(culprits, std::max(work_, work_for_a_group));
  }
  if (failure_.cause != unknown || culprits.size() == 1) {
    return;
  }
  const bool has_searched = !failure_.suspects.empty() || failure_.limit == Limit::retries;
  if (has_searched && (failure_.limit == Limit::retries || failure_.limit == Limit::ticks)) {
    culprits = all_of_fleet(robots_.size());
    const auto shrink = [&] { shrink_while(culprits, [this](const Group& rest) { return fails_again(rest); }); };
    limit_reached_by([&] { search_->meter.within(search_->meter.spent() + 16 * work_for_a_group, shrink); });
  } else if (has_searched && culprits.empty() && robots_.size() <= 2 * most_suspects) {
    culprits = all_of_fleet(robots_.size());
  }
  std::ranges::sort(culprits);
}

/// What blocks any of the culprits. Only a single one has a `cut_off`, since that does not say whose it is.
Explanation FleetSearch::explain_each() const {
  Explanation all;
  for (const std::size_t robot : failure_.culprits) {
    Explanation why;
    find_blockers(*search_, roadmap_->world(), robots_[robot].agent, why);
    std::erase_if(why.blocking, [&](const std::string& name) { return std::ranges::count(all.blocking, name) > 0; });
    all.blocking.insert(all.blocking.end(), why.blocking.begin(), why.blocking.end());
    all.minimal = all.minimal && why.minimal;
    all.cut_off = failure_.culprits.size() == 1 ? why.cut_off : std::nullopt;
  }
  return all;
}

std::optional<Explanation> FleetSearch::explain() {
  using enum FleetFailure::Cause;
  if (failure_.cause == alone) {
    return explain_each();
  }
  if (failure_.cause == bays || failure_.cause == crowded_bays || failure_.cause == no_way_past) {
    return Groups(robots_, *roadmap_, *search_).blame_hazards(failure_.culprits, std::max(work_, work_for_a_group));
  }
  return std::nullopt;
}

void FleetSearch::improve(Workspaces& workspaces, Plans& plans) {
  if (options_->improve == 0 && options_->improve_seconds == 0) {
    return;
  }
  limit_reached_by([&] {
    const Traffic& empty = traffic_for(plans);
    // Threads share the legs.
    for (std::size_t robot = 0; empty.has_timetable() && robot < robots_.size(); ++robot) {
      (void)drivers_[robot].leg({});
    }
    sidestep::improve(empty, robots_, workspaces, search_->meter.budget(), plans);
  });
}

}  // namespace sidestep
