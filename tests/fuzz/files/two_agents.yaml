sidestep: 1
map: [a..b, .#.., c..d]
frame: {cell_size: 0.1}
agents:
  - {start: a, goal: b}
  - {start: c, goal: d, at_goal: stay}
hazards:
  - {type: mover, route: [[2, 1], [3, 1]], ending: bounce}
  - {type: timed, cells: [0, 1], during: [[2, 3]], every: 5}
  - {type: spread, sources: [1, 1], start: 20, speed: 1/3}
