# Four robots cross a warehouse while a forklift makes its round and one aisle is closed for restocking.
# `solve` plans each robot as if it were alone; `fleet` keeps them out of one another's way.
sidestep: 1
map: |
  ###############################
  #A.p.......................q.a#
  #....######.######.######.....#
  #B...........................b#
  #....######.######.######.....#
  #C............................#
  #....######.######.######.....#
  #..s.......................r.d#
  ###############################
places:
  north aisle: {rect: [12, 3, 6, 1]}
frame: {origin: [0, 0, 0], cell_size: 0.8, tick_seconds: 0.5}
agents:
  - {name: amber, start: A, goal: b, at_goal: stay}
  - {name: blue, start: b, goal: C, at_goal: stay}
  - {name: coral, start: C, goal: a, at_goal: stay}
  - {name: denim, start: d, goal: B, at_goal: stay}
hazards:
  - {type: mover, name: forklift, route: [p, q, r, s], ending: loop, speed: 1/2, phase: 8, radius: 1}
  - {type: timed, name: restocking, cells: north aisle, during: [[0, 40]]}
