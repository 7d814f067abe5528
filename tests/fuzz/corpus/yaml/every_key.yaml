sidestep: 1
map: |
  ########
  #S.a..G#
  #.#..#.#
  #F...b.#
  ########
frame: {origin: [-1, 2, 0], cell_size: 0.5, tick_seconds: 0.25}
places:
  dock: [6, 3]
  bay: {rect: [3, 2, 2, 2]}
agents:
  - {name: thief, start: S, goal: G}
  - name: porter
    start: {metres: [2.25, 2.75]}
    start_tick: 2
    goal: [G, dock]
    via: [bay, [[1, 1], [2, 1]]]
    at_goal: stay
    speed: 3/2
    wait: false
    moves: 8
    corners: one
hazards:
  - {type: spread, name: fire, sources: F, start: 40, speed: 0.5, moves: 8, through_walls: true, blocked_by: edge}
  - type: mover
    name: guard
    route: [a, {at: b, pause: 2}]
    ending: bounce
    speed: 2
    start: 30
    phase: 1
    jumps: true
    moves: 4
    radius: 1.5
    sight: {range: 3, angle: 90, facing: [0, 22.5]}
  - {type: timed, cells: [4, 1], during: [[0, 4], [100, null]], every: 50}
  - type: onset
    name: smoke
    ticks:
      - [null, null, null, null, null, null, null, null]
      - [null, 60, 61, null, null, null, null, null]
      - [null, null, null, null, null, null, null, null]
      - [null, null, null, null, null, null, null, null]
      - [null, null, null, null, null, null, null, null]
rules: {order: hazards_first, swaps: allowed}
