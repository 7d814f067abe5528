# Fire starts in the kitchen (F), and the shutter (D) before the near exit drops at tick 12.
# The exits are the floor cells on the map's edge.
sidestep: 1
map: |
  ##############################
  #......#.......#......#......#
  #..S...#.......#..F...#......#
  #..............#......#......#
  #......#.......#......###.####
  ###.#######.######.####......#
  D......................#......
  ###.#######.#######.#..#.....#
  #......#.......#....#........#
  #......#............#..#.....#
  #......#.......#....#..#.....#
  ##############################
agents:
  - {name: resident, start: S, goal: edge}
hazards:
  - {type: spread, name: fire, sources: F, speed: 1/4}
  - {type: timed, name: shutter, cells: D, during: [[12, null]]}
