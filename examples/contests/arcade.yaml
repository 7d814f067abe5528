# The contest problem arcade: a player (L) who can never stand still must get past pacing zombies to the goal (A).
# Each zombie paces along six cells. Swapping places with one is allowed.
sidestep: 1
map: |
  ########################
  #L.#.........#.........#
  #..#.###.###.#.###.#.###
  #.a....b.#.#.#.#...#.###
  ###.####.#.#.#.#.#.#g..#
  #....#c....d.#...#.#.#.#
  #.####.#####.##.##.#.#.#
  #......#...#e....f.#...#
  ###.######.#######.#.#A#
  #..................#h###
  ########################
agents:
  - {name: player, start: L, goal: A, wait: false}
hazards:
  - {type: mover, name: zombie 1, route: [b, a], ending: bounce, start: 1, phase: 1}
  - {type: mover, name: zombie 2, route: [c, d], ending: bounce, start: 1, phase: 1}
  - {type: mover, name: zombie 3, route: [f, e], ending: bounce, start: 1, phase: 1}
  - {type: mover, name: zombie 4, route: [h, g], ending: bounce, start: 1, phase: 1}
rules: {order: together, swaps: allowed}
