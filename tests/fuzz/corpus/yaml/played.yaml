sidestep: 1
map: |
  S.k.
  .#Dw
  F..G
frame: {tick_seconds: 0.5}
since: 4
items: [{name: key, cells: k}]
levers: [{name: winch, cells: w}]
gates: [{name: door, cells: D, spends: key}]
agents:
  - name: hero
    start: w
    start_tick: 4
    goal: G
    state: {rested_on: k, unlocked: door, on: [winch], items: {key: 2}, debt: 3/2, sliding: down, armed: [winch], unhurt: true}
  - {name: cart, start: S, start_tick: 5, via: [{at: S, dwell: 3}], turn_cost: 2, heading: up, state: {turn_debt: 1, dwelt: 2}}
hazards:
  - {type: spread, name: blast, sources: F, start: 9, range: 2, lasts: 3}
  - {type: spread, name: fire, sources: [1, 2], start: 3, since: 4, reached: [{tick: 3, cells: F}, {tick: 4, cells: [1, 2]}]}
  - {type: onset, name: tide, ticks: {file: smoke.csv}, clears: [[7, 7, null, null], [0, 0, 0, 0], [20, 20, 20, 20]]}
  - {type: onset, name: ice, clears_seconds: [[null, 1.2, 0, null], [null, null, null, null], [null, null, null, 3]]}
