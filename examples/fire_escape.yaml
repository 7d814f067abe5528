# Fire starts in the kitchen (F), and the shutter (D) of the near exit drops at tick 6.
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
  - {type: spread, name: fire, sources: F, speed: 1/8}
  - {type: timed, name: shutter, cells: D, during: [[6, null]]}
