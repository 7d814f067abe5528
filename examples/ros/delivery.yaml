sidestep: 1
map: {file: office.yaml, robot_radius: 0.25, cell_size: 0.5}
frame: {tick_seconds: 0.5}
agents:
  - {name: courier, start: {metres: [-0.75, 0.25]}, goal: {metres: [8.25, 3.75]}}
hazards:
  - {type: mover, name: cleaner, route: [{metres: [3.25, 0.25]}, {metres: [7.75, 0.25]}], ending: bounce, radius: {metres: 0.4}}
