#include "fleet/dispatch/guide.hpp"

#include "core/questions/parallel.hpp"

namespace sidestep::dispatch {
namespace {

/// No move counts as more steps than this, so that distances fit their type.
constexpr Parts dearest = 4'096;
/// For each robot that is expected to come against a step, to cross its end and to be there at all, the step costs so
/// many eighths more.
constexpr std::uint64_t against_eighths = 200;
constexpr std::uint64_t across_eighths = 32;
constexpr std::uint64_t crowd_eighths = 8;
/// So many eighths of the time that robots have lately lost on a node are added too.
constexpr std::uint64_t delay_eighths = 4;
constexpr std::size_t most_regions = 400;

Price price_of_effort(Parts effort) {
  return static_cast<Price>(std::clamp<Parts>(std::min(effort, dearest * whole) * plain_price / whole, 1, no_price));
}

}  // namespace

void Flows::resize(std::size_t nodes, Reservation& memory) {
  memory.add((nodes - sums_.size()) * sizeof sums_[0]);
  sums_.resize(nodes);
}

std::size_t Flows::add_route(const Roads& roads, const Distances& distances, Pose from, std::uint64_t choice) {
  route_.clear();
  distances.follow(roads, from, choice, [&](Arc arc, Node /*from*/, Node to) {
    route_.emplace_back(to, roads.way_of(arc));
    return true;
  });
  // A very short route is over too soon to count in full.
  const auto share = static_cast<std::uint32_t>(16 * robot / (route_.size() + 8) + 1);
  for (const auto& [node, way] : route_) {
    sums_[node][way] += share;
    sums_[node][total] += share;
  }
  ++routes_;
  return route_.size();
}

void Flows::settle(std::size_t robots, std::size_t routes) {
  if (routes_ > routes) {
    const std::uint64_t kept = (std::uint64_t{routes} << 16U) / routes_;
    for (auto& sums : sums_) {
      for (std::uint32_t& sum : sums) {
        sum = static_cast<std::uint32_t>(sum * kept >> 16U);
      }
    }
    routes_ = routes;
  }
  scale_ = (std::uint64_t{robots} << 20U) / std::max<std::size_t>(routes_, 1);
}

Guide::Guide(const Roads& roads, std::size_t bytes, Budget& budget) : roads_(&roads), budget_(&budget) {
  const std::size_t regions = std::clamp<std::size_t>(bytes / (roads.poses() * sizeof(Price) + 1), 1, most_regions);
  cut_into_regions(roads.nodes() / regions + 1);
}

void Guide::cut_into_regions(std::size_t size) {
  region_of_.assign(roads_->nodes(), none);
  std::vector<Node> neighbours;
  for (Node seed = 0; seed < region_of_.size(); ++seed) {
    if (region_of_[seed] != none || !roads_->fits(seed)) {
      continue;
    }
    const auto fresh = static_cast<std::uint32_t>(regions_.size());
    std::uint32_t beside = fresh;
    std::vector<Node> nodes{seed};
    region_of_[seed] = fresh;
    for (std::size_t i = 0; i < nodes.size() && nodes.size() < size; ++i) {
      roads_->neighbours_of(nodes[i], neighbours);
      for (const Node other : neighbours) {
        if (region_of_[other] == none) {
          region_of_[other] = fresh;
          nodes.push_back(other);
        }
        beside = std::min(beside, region_of_[other]);
      }
    }
    // What is left over between other regions joins one of them.
    const std::uint32_t region = 2 * nodes.size() < size ? beside : fresh;
    std::vector<Node>& members = (region == fresh ? regions_.emplace_back() : regions_[region]).nodes;
    for (const Node node : nodes) {
      region_of_[node] = region;
      members.push_back(node);
    }
  }
}

void Guide::set_prices(const Flows& flows, std::span<const Price> tolls) {
  const auto prices = std::make_shared<Prices>();
  prices->charge.cover(roads_->arcs() * sizeof(Price), *budget_);
  prices->by_arc.assign(roads_->arcs(), no_price);
  prices->turn = price_of_effort(roads_->effort(turning));
  for (Node from = 0; from < roads_->nodes(); ++from) {
    roads_->for_each_arc(from, [&](Arc arc, Node to) {
      const Direction way = roads_->way_of(arc);
      const std::uint64_t against = way == no_direction ? 0 : flows.into(from, opposite(way));
      const std::uint64_t all = flows.into(to);
      const std::uint64_t across = all - std::min(flows.into(to, way), all);
      const std::uint64_t crowd = against_eighths * against + across_eighths * across + crowd_eighths * all;
      const std::uint64_t plain = price_of_effort(roads_->effort(arc));
      const std::uint64_t price = plain + plain * std::min(crowd, 256 * Flows::robot) / (8 * Flows::robot) +
                                  std::min<std::uint64_t>(flows.delay(to), 256) * delay_eighths / 8;
      prices->by_arc[arc] =
          static_cast<Price>(std::min<std::uint64_t>(price + (tolls.empty() ? 0 : tolls[to]), no_price));
    });
  }
  prices_ = prices;
}

const Distances& Guide::towards(Node node) {
  Region& region = regions_[region_of_[node]];
  if (!region.is_queued) {
    region.distances.measure(*roads_, prices_, region.nodes, *budget_);
    region.is_queued = true;
    queue_.push_back(&region);
  }
  region.was_used = true;
  return region.distances;
}

std::size_t Guide::renew(std::size_t most) {
  std::vector<Region*> due;
  for (std::size_t left = queue_.size();
       left > 0 && due.size() < most && &queue_.front()->distances.prices() != prices_.get(); --left) {
    Region* region = queue_.front();
    queue_.pop_front();
    region->is_queued = std::exchange(region->was_used, false);
    if (region->is_queued) {
      due.push_back(region);
      queue_.push_back(region);
    }
  }
  const auto threads = std::min(static_cast<std::size_t>(budget_->options().threads), due.size());
  for_each_job(due.size(), threads, *budget_, [&](std::size_t /*thread*/, std::size_t index) {
    due[index]->distances.measure(*roads_, prices_, due[index]->nodes, *budget_);
  });
  return due.size();
}

}  // namespace sidestep::dispatch
