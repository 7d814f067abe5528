# Three robots fetch and deliver in a mapped office, and a fourth stands idle in a doorway.
sidestep: 1
map: {file: office.yaml, robot_radius: 0.25, cell_size: 0.5}
frame: {tick_seconds: 0.5}
places:
  shelf: {metres: [8.25, 4.25]}
  printer: {metres: [8.75, 0.25]}
agents:
  - {name: ada, start: {metres: [-1.25, -0.25]}, via: [{at: shelf, dwell: 8}], goal: {metres: [-1.25, 4.25]},
     turn_cost: 1}
  - {name: bo, start: {metres: [7.25, 3.25]}, via: [{at: printer, dwell: 4}], goal: {metres: [-0.25, 0.25]},
     speed: 2/3}
  - {name: cy, start: {metres: [3.25, 3.25]}, via: [{at: shelf, dwell: 8}], goal: {metres: [5.25, -0.25]},
     start_tick: 20}
  - {name: spare, start: {metres: [0.75, 1.75]}}
