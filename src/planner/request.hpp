// One call of Planner::ask: checks the agents, runs the question's searches, and assembles the result.
#pragma once

#include "core/model/validate.hpp"
#include "core/questions/search.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// Throws InputError for a negative limit.
void require_valid(const Options& options);

/// The result, and each answer in it.
void mark_undecided(Result& result, Limit limit, Tick searched_through);

/// What agents are checked against. It views a world or a scenario whose gates are named, which must outlive it.
struct WorldFacts {
  explicit WorldFacts(const World& world);
  explicit WorldFacts(const Scenario& scenario);

  MapView map;
  std::optional<double> robot_radius;
  Rules rules;
  DungeonKeys keys;
  WorldParts parts;
};

/// Throws InputError unless the agent, which is from `with_body`, can be asked this question in this world.
void require_fit(const Agent& agent, const WorldFacts& world, Question question, MayBeWall walls = {});

/// `solve`, `latest`, `survive` or `margin` for one agent that is fit for it. A limit makes the answer undecided, and
/// so, but with no `limit`, does spending `work`. `crowd` is as in Search.
[[nodiscard]] Answer answer_for(const World& world, const Agent& agent, Question question, Workspace& workspace,
                                Budget& budget, std::uint64_t work = Meter::unlimited, std::size_t crowd = 1);

/// Adds to an answer of `solve` what the options ask for besides.
void add_extras(const World& world, const Agent& agent, Workspace& workspace, Budget& budget, Answer& answer);

class Request {
 public:
  /// Throws InputError unless the agents and rules suit the question. A batch may be empty, and where each agent is
  /// answered by itself, one of a batch may be on a wall.
  Request(std::vector<Agent> agents, const WorldFacts& world, Question question, const Options& options,
          bool is_batch = false);

  /// Requires a world from `WorldAccess::opened`.
  [[nodiscard]] Result answer(const World& world, Workspaces& workspaces, Budget& budget) const;

  /// The result if `limit` is reached before any search.
  [[nodiscard]] Result unanswered(Limit limit, const Options& options) const;

 private:
  [[nodiscard]] Result blank() const;
  [[nodiscard]] Result search_for_answer(const World& world, Workspaces& workspaces, Meter& meter) const;
  void answer_each(const World& world, Workspaces& workspaces, Budget& budget, Result& result) const;
  void answer_meet(const World& world, Search& search, Result& result) const;
  void answer_map(const World& world, Search& search, Result& result) const;
  void explain(const World& world, const Search& search, Result& result) const;

  /// Named, and from `with_body`; for a map or `why`, only the one asked about.
  std::vector<Agent> agents_;
  Question question_;
  int width_;
  int height_;
};

}  // namespace sidestep
