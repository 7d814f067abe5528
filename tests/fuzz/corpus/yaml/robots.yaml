sidestep: 1
map: [S.#, ..G]
frame: {cell_size: 0.5}
robot_radius: {metres: 0.2}
agents:
  - {start: S, goal: G, moves: 8, clearance: {metres: 0.1}}
  - {start: G, radius: 0.3, at_goal: touch, parked: false}
hazards:
  - {type: mover, path: [[0, 1, 0], [1.25, 1, 2.5]], ending: bounce, radius: {cells: 0.5}}
pixels:
  - {per_cell: 2, size: [6, 4], runs: [5, 1, 18]}
