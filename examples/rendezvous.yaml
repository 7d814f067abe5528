# Three friends of different speeds must find one another in the old town before the flood (W) parts them.
sidestep: 1
map: |
  ###########################
  #A....#.........#........B#
  #.###.#.###.###.#.###.###.#
  #.#.....#.....#.....#...#.#
  #.#.###.#.###.#.###.###.#.#
  #.....#a.........b#.......#
  ###.#.###.#.#.###.#.#####.#
  #...#.....#.#...#...#.....#
  #.#######.#.###.#####.###.#
  #W........#..C............#
  ###########################
agents:
  - {name: walker, start: A}
  - {name: cyclist, start: B, speed: 2}
  - {name: grandfather, start: C, speed: 1/2}
hazards:
  - {type: spread, name: flood, sources: W, speed: 2/3}
  - {type: mover, name: tram, route: [a, b], ending: bounce}
