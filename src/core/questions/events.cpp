// What a plan does besides moving, found by playing it back.
#include "core/model/validate.hpp"
#include "core/questions/questions.hpp"
#include "core/questions/resume.hpp"
#include "core/search/states/playback.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// False for most plans, which then need not be played.
bool may_have_events(const World& world, const Agent& agent, std::span<const Step> steps) {
  if (!agent.via.empty() || !agent.collect.empty() || !world.items().empty() || !world.levers().empty() ||
      (agent.energy && WorldAccess::dangers(world).ground().effects().has_refills())) {
    return true;
  }
  return std::ranges::any_of(WorldAccess::dangers(world).keys(), [&](const Cells& key) {
    return agent.size != Size{} || std::ranges::any_of(steps, [&](Step step) { return key.contains(step.cell); });
  });
}

class EventLog {
 public:
  EventLog(const World& world, Transitions& transitions, std::span<const Step> steps)
      : world_(&world),
        transitions_(&transitions),
        motion_(&transitions.motion()),
        steps_(steps.subspan(1)),
        held_(transitions.id_of(motion_->given_inventory())),
        energy_(motion_->agent().energy.value_or(0)) {}

  void note(const State& state, std::vector<Event>& events) {
    const auto add = [&](Event::What what, std::string name) { events.push_back({state.tick, what, std::move(name)}); };
    if (state.held != held_) {
      note_changes((*transitions_)[std::exchange(held_, state.held)], add);
    }
    for (; !steps_.empty() && steps_[0].tick <= state.tick; steps_ = steps_.subspan(1)) {
      energy_ -= motion_->drain(motion_->layout().place_of(steps_[0].cell));
    }
    if (std::exchange(energy_, state.energy) < state.energy) {
      add(Event::What::refill, "energy");
    }
  }

 private:
  /// The motion leaves out the stops that the agent has made before.
  [[nodiscard]] std::size_t place_in_collect(std::uint32_t stop) const {
    const Agent& agent = motion_->agent();
    const auto found = std::ranges::find_if(
        agent.collect, [&](const Cells& cells) { return !has_rested_on(agent.state, cells) && stop-- == 0; });
    return static_cast<std::size_t>(found - agent.collect.begin());
  }

  template <class Add>
  void note_changes(const Inventory& before, Add add) {
    const Inventory& now = (*transitions_)[held_];
    const auto for_each_new = [](const IndexSet& set, const IndexSet& old, auto visit) {
      set.for_each([&](std::uint32_t index) { old.has(index) ? void() : visit(index); });
    };
    for_each_new(now.unlocked, before.unlocked,
                 [&](Key key) { add(Event::What::unlock, motion_->dangers().conditions().at(key).lock); });
    for (std::uint32_t stop = before.stage; stop < now.stage; ++stop) {
      add(Event::What::stop, "via" + std::to_string(stop));
    }
    for_each_new(now.collected, before.collected, [&](std::uint32_t stop) {
      add(Event::What::stop, "collect" + std::to_string(place_in_collect(stop)));
    });
    for_each_new(now.keys, before.keys, [&](Key key) {
      const Cells& cells = motion_->dangers().keys()[key];
      for (const HazardOrGate danger :
           cells.empty() ? std::vector<HazardOrGate>{} : WorldAccess::all_dangers(*world_)) {
        if (until_of(*danger.hazard) == cells) {
          add(Event::What::key, name_of(*danger.hazard));
        }
      }
    });
    for_each_new(now.taken, before.taken, [&](std::uint32_t item) {
      add(Event::What::take, world_->items()[motion_->fixtures()->items()[item].kind].name);
    });
    const auto add_throw = [&](std::uint32_t lever) { add(Event::What::throw_, world_->levers()[lever].name); };
    for_each_new(now.on, before.on, add_throw);
    for_each_new(before.on, now.on, add_throw);
  }

  const World* world_;
  Transitions* transitions_;
  const Motion* motion_;
  /// Those that are still to come.
  std::span<const Step> steps_;
  InventoryId held_;
  std::int64_t energy_;
};

void describe_stuck(const Motion& motion, Answer& answer, Meter& meter) {
  const Agent then = resumed(motion, answer.steps, answer.tick.value_or(0), meter).value_or(motion.agent());
  const std::vector<std::int64_t> counts = Fixtures(motion.dangers(), then.state, true, meter).counts({});
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts[kind] > 0) {
      answer.holds[motion.ground().items()[kind].name] = counts[kind];
    }
  }
  answer.state = then.state;
  answer.energy = then.energy;
}

}  // namespace

void add_events(const World& world, const Agent& agent, Question question, Answer& answer) {
  if (answer.steps.empty() || !answer.tick ||
      (question != Question::stuck && !may_have_events(world, agent, answer.steps))) {
    return;
  }
  // The work is in proportion to the plan, which is worth little without it, so no limit stops it.
  Budget budget(no_limits());
  Meter meter(budget);
  const auto dangers = WorldAccess::dangers_for(world, agent, budget);
  const Aim aim = question == Question::meet || question == Question::survive ? Aim::roam : Aim::stops;
  const auto stood = question == Question::latest ? std::optional{Standing{agent.start_tick}} : std::nullopt;
  const Motion motion = Motion(*dangers, agent, aim, meter, stood).with_all_fixtures();
  Transitions transitions(motion, meter);
  const Relaxation true_world;
  StateSpace space(transitions, true_world, {.heeds_dangers = false}, meter);
  EventLog log(world, transitions, answer.steps);
  play(space, answer.steps, answer.through.value_or(answer.arrival.value_or(*answer.tick)),
       [&](const State& state) { log.note(state, answer.events); });
  if (question == Question::stuck) {
    describe_stuck(motion, answer, meter);
  }
}

}  // namespace sidestep
