// The jobs of `dispatch`: that each was known when the result says so, and that its agent served its stops in time.
#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/lists.hpp"
#include "check/trace.hpp"
#include "check/walker.hpp"
#include "sidestep/error.hpp"

namespace sidestep::checking {
namespace {

/// A record, with what its names stand for.
struct Work {
  const JobRecord* record = nullptr;
  const Job* job = nullptr;
  std::size_t claim = 0;
  /// Its job's place in its list: its agent's own, or that of the jobs without an agent.
  std::int64_t place = 0;

  [[nodiscard]] Tick finished() const { return record->finished.value_or(forever); }
};

/// The agent rests on `cell` at the end of each of `ticks`, of which there may be none.
struct Halt {
  Cell cell;
  Interval ticks;
};

class JobsTest {
 public:
  JobsTest(const Context& context, const Result& result)
      : context_(context), scenario_(context.scenario), result_(result), end_(context.claims.front().end) {
    context.memory.add((scenario_.jobs.size() + result.jobs.size()) * 128);
    look_up_records();
  }

  void run() {
    std::ranges::stable_sort(works_, {}, [](const Work& work) { return work.record->released; });
    test_open_jobs();
    std::ranges::stable_sort(works_, {}, [](const Work& work) { return std::pair{work.claim, work.finished()}; });
    for (std::size_t claim = 0; claim < context_.claims.size(); ++claim) {
      const std::span<const Work> own = std::ranges::equal_range(works_, claim, {}, &Work::claim);
      test_own_jobs(own);
      test_serving(claim, own);
    }
    const auto finished = std::ranges::count_if(works_, [](const Work& work) { return work.finished() != forever; });
    if (result_.finished.value_or(finished) != finished) {
      blame(end_, 0,
            "and the others have finished " + counted(finished, "job") + ", but the result claims " +
                std::to_string(*result_.finished));
    }
  }

 private:
  void look_up_records() {
    std::unordered_map<std::string_view, std::size_t> claims;
    for (const Claim& claim : context_.claims) {
      claims.emplace(claim.name, claims.size());
    }
    std::unordered_map<std::string, Work> jobs;
    for (std::size_t i = 0; i < scenario_.jobs.size(); ++i) {
      context_.meter.spend(16);
      const Job& job = scenario_.jobs[i];
      if (!jobs.emplace(name_or(job.name, "job", i), Work{.job = &job, .place = list_sizes_[job.agent]++}).second) {
        throw InputError("two jobs have the name '" + name_or(job.name, "job", i) + "'");
      }
    }
    const auto entry = [](const auto& known, const std::string& name, const char* kind) {
      const auto found = known.find(name);
      if (found == known.end()) {
        throw InputError("the result has " + (kind + (" '" + name)) + "', but the scenario has none of that name");
      }
      return found->second;
    };
    for (const JobRecord& record : result_.jobs) {
      context_.meter.spend(16);
      Work& work = works_.emplace_back(entry(jobs, record.name, "a job"));
      work.record = &record;
      work.claim = entry(claims, record.agent, "a job for an agent");
    }
    for (const std::string& name : result_.stalled) {
      (void)entry(jobs, name, "a stalled job");
    }
  }

  void blame(Tick tick, std::size_t claim, const std::string& deed) const {
    const Claim& blamed = context_.claims[claim];
    tick = std::clamp<Tick>(tick, 0, std::max<Tick>(end_, 0));
    const auto later = std::ranges::upper_bound(blamed.steps, tick, {}, &Step::tick);
    const Cell cell = later == blamed.steps.begin() ? blamed.agent->start : later[-1].cell;
    context_.faults.offer(tick, Rule::goal, {claim, 0}, cell, [&] { return deed; });
  }

  /// `known` is the tick from which the job's list lets it be known, or `forever`.
  void test_release(const Work& work, Tick known) const {
    const JobRecord& record = *work.record;
    known = std::max({known, work.job->release, scenario_.since});
    if (record.released != known) {
      blame(std::min(record.released, known), work.claim,
            "has the job " + record.name + ", which " +
                (known == forever ? "is never known, or not so often" : "is known from tick " + std::to_string(known)) +
                ", but the result claims that it is known from tick " + std::to_string(record.released));
    }
  }

  /// A repeated list is an endless one. Its job number k comes into view once all but `open` of the first k are done.
  void test_open_jobs() {
    std::vector<Tick> finishes;
    for (const Work& work : works_) {
      if (work.job->agent.empty() && work.finished() != forever) {
        finishes.push_back(work.finished());
      }
    }
    std::ranges::sort(finishes);
    const std::int64_t size = list_sizes_[{}];
    const std::int64_t open = scenario_.open_jobs.value_or(size);
    const auto known_from = [&](std::int64_t lap, std::int64_t place) {
      const std::int64_t needed = lap * size + place + 1 - open;
      if (needed > std::ssize(finishes) || (lap > 0 && !scenario_.repeat_jobs)) {
        return forever;
      }
      return needed <= 0 ? 0 : finishes[static_cast<std::size_t>(needed - 1)];
    };
    std::vector<std::int64_t> next_laps(static_cast<std::size_t>(size));
    for (const Work& work : works_) {
      if (work.job->agent.empty()) {
        // It may have been passed over in some laps.
        std::int64_t& lap = next_laps[static_cast<std::size_t>(work.place)];
        while (std::max({known_from(lap, work.place), work.job->release, scenario_.since}) < work.record->released &&
               known_from(lap + 1, work.place) <= std::min(work.record->released, end_)) {
          context_.meter.spend(1);
          ++lap;
        }
        test_release(work, known_from(lap++, work.place));
      }
    }
  }

  /// `works` are one agent's, in the order in which it did them.
  void test_own_jobs(std::span<const Work> works) {
    std::int64_t count = 0;
    Tick known = 0;
    for (const Work& work : works) {
      const std::string& owner = work.job->agent;
      if (owner.empty()) {
        continue;
      }
      const std::int64_t due = scenario_.repeat_jobs ? count % list_sizes_[owner] : count;
      if (owner != context_.claims[work.claim].name || work.place != due) {
        const std::string flaw =
            owner == work.record->agent ? " out of its turn" : ", which is for " + owner + " alone";
        blame(work.record->released, work.claim, "has the job " + work.record->name + flaw);
        return;
      }
      test_release(work, std::exchange(known, work.finished()));
      ++count;
    }
  }

  [[nodiscard]] std::vector<Halt> halts_of(const Claim& claim) const {
    std::vector<Halt> halts;
    Walker walker(scenario_.grid, context_.ground, *claim.agent);
    for (std::size_t i = 1; i <= claim.steps.size(); ++i) {
      context_.meter.spend(8);
      const bool last = i == claim.steps.size();
      halts.push_back({walker.here().cell, {walker.rests_from(), last ? end_ : claim.steps[i].tick - 1}});
      if (!last) {
        (void)walker.take(claim.steps[i]);
      }
    }
    return halts;
  }

  /// The first of `ticks` at which the agent can have served the stop, with a dwell that begins no sooner than `from`.
  [[nodiscard]] Tick first_serving(std::span<const Halt> halts, const Job& job, std::size_t stop, Tick from,
                                   Interval ticks) const {
    const Tick dwell = stop < job.dwell.size() ? job.dwell[stop] : 0;
    auto halt = std::ranges::partition_point(halts, [&](const Halt& h) { return h.ticks.last < ticks.first; });
    for (; halt != halts.end() && halt->ticks.first <= ticks.last; ++halt) {
      const Tick tick = std::max(saturated_sum(std::max(halt->ticks.first, from), dwell), ticks.first);
      if (meets({halt->cell.x, halt->cell.y}, job.via[stop], context_.meter) &&
          tick <= std::min(halt->ticks.last, ticks.last)) {
        return tick;
      }
    }
    return forever;
  }

  /// An agent has one job at a time, and serves a stop a tick at most. Each stop but a job's last is taken to be served
  /// as early as it can be, which leaves the most room for the rest.
  void test_serving(std::size_t claim, std::span<const Work> works) const {
    const std::vector<Halt> halts = works.empty() ? std::vector<Halt>{} : halts_of(context_.claims[claim]);
    Tick served = 0;
    for (const Work& work : works) {
      const JobRecord& record = *work.record;
      const Tick by = std::min(work.finished(), end_);
      const std::size_t stops = record.finished ? work.job->via.size() : 1;
      for (std::size_t stop = 0; stop < stops; ++stop) {
        const Tick earliest = record.finished && stop + 1 == stops ? *record.finished : 0;
        served = first_serving(halts, *work.job, stop, std::max(served, record.released),
                               {std::max(saturated_sum(served, 1), earliest), by});
        if (served == forever) {
          blame(by, claim,
                "does not serve stop " + std::to_string(stop + 1) + " of " + std::to_string(work.job->via.size()) +
                    " of the job " + record.name + " in time, but the result claims that " +
                    (record.finished ? "it finishes at tick " + std::to_string(*record.finished) : "it has begun"));
          return;
        }
      }
      served = record.finished ? served : forever;
    }
  }

  const Context& context_;
  const Scenario& scenario_;
  const Result& result_;
  Tick end_;
  std::vector<Work> works_;
  /// By the name of their agent, how many jobs the lists have.
  std::unordered_map<std::string_view, std::int64_t> list_sizes_;
};

}  // namespace

void test_jobs(const Context& context, const Result& result) { JobsTest(context, result).run(); }

}  // namespace sidestep::checking
