# A small warehouse with one robot. Orders never run out: each is fetched from an aisle, and left at a packing station.
# examples/fleet_size.py finds out how many robots it should have.
sidestep: 1
map: |
  ........................
  ..#######..#######..##..
  ....a.b......c.d......P.
  ..#######..#######..##..
  ....e.f......g.h........
  ..#######..#######..##..
  ....i.j......k.l......Q.
  ..#######..#######..##..
  S.......................
frame: {cell_size: 1, tick_seconds: 1}
agents:
  - {name: robot, start: S, turn_cost: 1}
repeat_jobs: true
open_jobs: 48
jobs:
  - {via: [{at: a, dwell: 4}, {at: P, dwell: 2}]}
  - {via: [{at: h, dwell: 4}, {at: Q, dwell: 2}]}
  - {via: [{at: j, dwell: 4}, {at: P, dwell: 2}]}
  - {via: [{at: c, dwell: 4}, {at: Q, dwell: 2}]}
  - {via: [{at: e, dwell: 4}, {at: P, dwell: 2}]}
  - {via: [{at: l, dwell: 4}, {at: Q, dwell: 2}]}
  - {via: [{at: g, dwell: 4}, {at: P, dwell: 2}]}
  - {via: [{at: b, dwell: 4}, {at: Q, dwell: 2}]}
  - {via: [{at: k, dwell: 4}, {at: P, dwell: 2}]}
  - {via: [{at: f, dwell: 4}, {at: Q, dwell: 2}]}
  - {via: [{at: d, dwell: 4}, {at: P, dwell: 2}]}
  - {via: [{at: i, dwell: 4}, {at: Q, dwell: 2}]}
