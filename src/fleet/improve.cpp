#include "fleet/improve.hpp"

#include <condition_variable>
#include <mutex>
#include <numeric>

#include "core/questions/parallel.hpp"
#include "fleet/conflict.hpp"
#include "fleet/neighbourhoods.hpp"

namespace sidestep {
namespace {

constexpr std::uint64_t work_of_replanning = 50'000'000;

/// The later a robot is, the more a search for the earliest way costs, and the less it adds to a good one.
int haste_for(const Robot& robot, const RobotPlan& plan) {
  const WideTick delay = plan.arrival - robot.alone.arrival;
  const Tick sixteenths = narrowed(quotient(12 * delay, robot.alone.arrival - robot.agent.start_tick + 1));
  return static_cast<int>(std::clamp<Tick>(sixteenths, 1, 16));
}

/// Learns which kind and size of neighbourhood gains most for its searches.
class Tactics {
 public:
  static constexpr std::array<std::size_t, 5> sizes{1, 2, 4, 8, 16};

  [[nodiscard]] std::size_t choose(Chance& chance) const {
    std::size_t rest =
        chance.below(static_cast<std::size_t>(std::accumulate(weights_.begin(), weights_.end(), std::int64_t{0})));
    std::size_t tactic = 0;
    for (; rest >= static_cast<std::size_t>(weights_.at(tactic)); ++tactic) {
      rest -= static_cast<std::size_t>(weights_.at(tactic));
    }
    return tactic;
  }

  /// In whole numbers, so that every machine learns the same.
  void learn(std::size_t tactic, Tick gain, std::int64_t searches) {
    gains_.at(tactic) += std::min<Tick>(gain, 1'000) * scale;
    searches_.at(tactic) += searches * scale;
    if (++rounds_ % rounds_between_updates != 0) {
      return;
    }
    std::array<std::int64_t, count> rates{};
    for (std::size_t i = 0; i < count; ++i) {
      rates.at(i) = 1 + (gains_.at(i) + scale / 4) * 65'536 / (searches_.at(i) + 16 * scale);
      gains_.at(i) -= gains_.at(i) / memory;
      searches_.at(i) -= searches_.at(i) / memory;
    }
    const std::int64_t best = std::ranges::max(rates);
    std::ranges::transform(rates, weights_.begin(), [best](std::int64_t rate) {
      const std::int64_t share = 64 * rate / best;
      return 64 + share * share;
    });
  }

 private:
  static constexpr std::size_t count = Neighbourhoods::kind_count * sizes.size();
  static constexpr std::int64_t scale = 64;
  static constexpr std::int64_t rounds_between_updates = 64;
  /// In updates.
  static constexpr std::int64_t memory = 64;

  std::array<std::int64_t, count> gains_{};
  std::array<std::int64_t, count> searches_{};
  std::vector<std::int64_t> weights_ = std::vector<std::int64_t>(count, 1);
  std::int64_t rounds_ = 0;
};

struct Round {
  std::size_t tactic = 0;
  std::int64_t searches = 0;
  Tick gain = 0;
  /// The plans that differ from the old. None if it failed.
  std::vector<std::pair<std::uint32_t, RobotPlan>> changes;
};

/// Rounds run in batches, each on the plans as the batch began. Those that succeed are then applied in order, unless
/// one that went before has got in their way. So threads can share a batch, each with a Traffic of its own.
class Improver {
 public:
  Improver(const Traffic& empty, std::span<const Robot> robots, std::size_t threads, Budget& budget,
           std::vector<RobotPlan>& plans)
      : robots_(robots),
        ground_(&empty.ground()),
        has_bodies_(any_has_body(robots)),
        budget_(&budget),
        meter_(budget),
        memory_(budget),
        plans_(&plans),
        neighbourhoods_(robots, plans),
        cost_(sum_of_costs(robots, plans)) {
    Traffic traffic = empty;
    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
      memory_.add(plans[robot].steps.size() * (2 * sizeof(Window) + threads * TileEvents::bytes_per_event));
      traffic.add(robot, plans[robot], meter_);
      bound_ = saturated_sum(bound_, robots[robot].alone.arrival - robots[robot].agent.start_tick);
    }
    memory_.add(threads * empty.bytes());
    traffics_.assign(threads, traffic);
    begin_batch();
  }

  /// The more robots, the less often two rounds get in each other's way.
  [[nodiscard]] static std::size_t batch_size(std::size_t robots) {
    return std::clamp<std::size_t>(robots / 64, 4, 32);
  }

  void work(std::size_t thread, Workspace& workspace) {
    std::unique_lock lock(mutex_);
    const struct Stop {
      Improver* improver;
      std::unique_lock<std::mutex>* lock;
      ~Stop() {
        if (!lock->owns_lock()) {
          lock->lock();
        }
        improver->stopped_ = true;
        improver->batch_begun_.notify_all();
      }
    } stop{this, &lock};
    Meter meter(*budget_);
    const Search search(workspace, meter);
    while (batch_begun_.wait(lock, [this] { return stopped_ || started_ < batch_.size(); }), !stopped_) {
      const std::size_t index = started_++;
      lock.unlock();
      run(Chance(static_cast<std::uint64_t>(rounds_done_) + index), traffics_[thread], search, batch_[index]);
      lock.lock();
      if (++finished_ == batch_.size()) {
        end_batch();
        begin_batch();
        batch_begun_.notify_all();
      }
    }
  }

 private:
  void begin_batch() {
    const Options& options = budget_->options();
    const auto size = static_cast<std::int64_t>(batch_size(robots_.size()));
    batch_.assign(static_cast<std::size_t>(options.improve > 0 ? std::min(size, options.improve - rounds_done_) : size),
                  {});
    started_ = finished_ = 0;
    budget_->set_costs(cost_, bound_);
    stopped_ = stopped_ || batch_.empty() || cost_ == bound_ ||
               (options.improve_seconds > 0 && budget_->elapsed_seconds() >= options.improve_seconds);
  }

  /// A search tests a late start only against the cells that others are on, and a body takes up more than that.
  /// It does not test that of a robot which is `unhurt`.
  [[nodiscard]] bool holds_its_start(const Agent& agent) const {
    return agent.parked || agent.state.unhurt || (has_bodies_ && agent.start_tick > 0);
  }

  void run(Chance chance, Traffic& traffic, const Search& search, Round& round) const {
    round.tactic = tactics_.choose(chance);
    std::vector<std::uint32_t> chosen =
        neighbourhoods_.choose(static_cast<Neighbourhoods::Kind>(round.tactic / Tactics::sizes.size()),
                               Tactics::sizes.at(round.tactic % Tactics::sizes.size()), chance);
    chance.shuffle(std::span{chosen}.subspan(chance.below(2)));
    traffic.begin_trial();
    // What the robots that are still to be planned may lose, against their plans alone.
    Tick spare = 0;
    for (const std::uint32_t robot : chosen) {
      traffic.remove(robot, (*plans_)[robot], search.meter);
      if (holds_its_start(robots_[robot].agent)) {
        traffic.add(robot, robots_[robot].appearance, search.meter);
      }
      spare = saturated_sum(spare, (*plans_)[robot].arrival - robots_[robot].alone.arrival);
    }
    round.changes.reserve(chosen.size());
    for (const std::uint32_t robot : chosen) {
      ++round.searches;
      if (holds_its_start(robots_[robot].agent)) {
        traffic.remove(robot, robots_[robot].appearance, search.meter);
      }
      std::optional<RobotPlan> plan = traffic.plan(robot, search, saturated_sum(robots_[robot].alone.arrival, spare),
                                                   haste_for(robots_[robot], (*plans_)[robot]));
      if (!plan) {
        break;
      }
      spare -= plan->arrival - robots_[robot].alone.arrival;
      round.changes.emplace_back(robot, std::move(*plan));
      if (round.changes.size() < chosen.size()) {
        traffic.add(robot, round.changes.back().second, search.meter);
      }
    }
    traffic.undo();
    const bool failed = round.changes.size() < chosen.size();
    round.gain = failed ? 0 : spare;
    std::erase_if(round.changes,
                  [&](const auto& change) { return failed || change.second == (*plans_)[change.first]; });
    search.meter.spend(256);
  }

  void end_batch() {
    rounds_done_ += std::ssize(batch_);
    std::ranges::stable_sort(batch_, std::greater{}, &Round::gain);
    changed_.clear();
    for (Round& round : batch_) {
      tactics_.learn(round.tactic, round.gain, round.searches);
      if (!round.changes.empty() && still_fits(round)) {
        apply(round);
      }
    }
  }

  [[nodiscard]] bool still_fits(const Round& round) const {
    return std::ranges::none_of(round.changes, [this](const auto& change) {
      return std::ranges::any_of(changed_, [&](std::uint32_t other) {
        return other == change.first ||
               plans_conflict(robots_[change.first], change.second, robots_[other], (*plans_)[other], *ground_);
      });
    });
  }

  /// The plans change only once nothing is left that can throw.
  void apply(Round& round) {
    for (Traffic& traffic : traffics_) {
      for (const auto& [robot, plan] : round.changes) {
        traffic.remove(robot, (*plans_)[robot], meter_);
      }
      for (const auto& [robot, plan] : round.changes) {
        traffic.add(robot, plan, meter_);
      }
    }
    for (const auto& [robot, plan] : round.changes) {
      neighbourhoods_.forget(robot);
      changed_.push_back(robot);
    }
    for (auto& [robot, plan] : round.changes) {
      (*plans_)[robot] = std::move(plan);
    }
    cost_ -= cost_ == forever ? 0 : round.gain;
    for (const auto& [robot, plan] : round.changes) {
      neighbourhoods_.note(robot);
    }
  }

  std::span<const Robot> robots_;
  const Ground* ground_;
  bool has_bodies_;
  Budget* budget_;
  Meter meter_;
  Reservation memory_;
  std::vector<RobotPlan>* plans_;
  std::vector<Traffic> traffics_;
  Neighbourhoods neighbourhoods_;
  Tactics tactics_;
  Tick cost_;
  Tick bound_ = 0;
  std::int64_t rounds_done_ = 0;
  std::vector<Round> batch_;
  /// The robots whose plans have changed since the batch began.
  std::vector<std::uint32_t> changed_;

  std::mutex mutex_;
  std::condition_variable batch_begun_;
  std::size_t started_ = 0;
  std::size_t finished_ = 0;
  bool stopped_ = false;
};

}  // namespace

Tick sum_of_costs(std::span<const Robot> robots, std::span<const RobotPlan> plans) {
  Tick sum = 0;
  for (std::size_t robot = 0; robot < robots.size(); ++robot) {
    sum = saturated_sum(sum, plans[robot].arrival - robots[robot].agent.start_tick);
  }
  return sum;
}

void replan_each(const Traffic& empty, std::span<const Robot> robots, const Search& search,
                 std::vector<RobotPlan>& plans) {
  Meter& meter = search.meter;
  const Options& options = meter.budget().options();
  const std::uint64_t last_work = meter.spent() + work_of_replanning;
  const auto goes_on = [&] {
    return meter.spent() < last_work &&
           (options.improve_seconds == 0 || meter.budget().elapsed_seconds() < options.improve_seconds);
  };
  Reservation memory(meter.budget());
  memory.add(empty.bytes());
  Traffic traffic = empty;
  for (std::size_t robot = 0; robot < robots.size(); ++robot) {
    memory.add(plans[robot].steps.size() * (sizeof(Step) + TileEvents::bytes_per_event));
    traffic.add(robot, plans[robot], meter);
  }
  // A pass that gains little may still clear the way for the next, which a small fleet can afford.
  const int most_idle_passes = robots.size() <= 64 ? 2 : 1;
  for (int idle_passes = 0; idle_passes < most_idle_passes;) {
    const Tick before = sum_of_costs(robots, plans);
    for (std::size_t robot = 0; robot < robots.size() && goes_on(); ++robot) {
      if (plans[robot].arrival == robots[robot].alone.arrival) {
        continue;
      }
      traffic.remove(robot, plans[robot], meter);
      if (std::optional<RobotPlan> plan =
              traffic.plan(robot, search, plans[robot].arrival, haste_for(robots[robot], plans[robot]))) {
        plans[robot] = std::move(*plan);
      }
      traffic.add(robot, plans[robot], meter);
    }
    idle_passes = sum_of_costs(robots, plans) < before - before / 64 ? 0 : idle_passes + 1;
  }
}

void improve(const Traffic& empty, std::span<const Robot> robots, Workspaces& workspaces, Budget& budget,
             std::vector<RobotPlan>& plans) {
  const std::size_t threads =
      std::min(static_cast<std::size_t>(budget.options().threads), Improver::batch_size(robots.size()));
  workspaces.reserve(threads);
  Improver improver(empty, robots, threads, budget, plans);
  for_each_job(threads, threads, budget,
               [&](std::size_t thread, std::size_t) { improver.work(thread, workspaces[thread]); });
}

}  // namespace sidestep
