# A thief (S) must take the jewel (J) from the vault and reach the van (G), past three guards and two lasers.
sidestep: 1
map: |
  #################################
  #S....#a.........b#.......#.....#
  #.....#.####.####.#.##.##.L..J..#
  #.###.#.#.......#...#...#.#.....#
  #.#...#.#.##.##.#.#.#.#.#.###K###
  #.#.###.#.......#.#e.....f#.....#
  #.......####.####.#########.###.#
  #####.#d.........c#.......#.#...#
  #.....######.######.#####.#.#.###
  #.###.......g...........h.....#G#
  #...#.#####.#######.#####.###...#
  #################################
agents:
  - {name: thief, start: S, via: [J], goal: G}
hazards:
  - {type: mover, name: gallery guard, route: [a, b, c, d], ending: loop, phase: 12, radius: 1}
  - {type: mover, name: vault guard, route: [e, f], ending: bounce, speed: 1/2}
  - {type: mover, name: hall guard, route: [g, h], ending: bounce}
  - {type: timed, name: west laser, cells: L, during: [[0, 7]], every: 10}
  - {type: timed, name: south laser, cells: K, during: [[0, 9]], every: 12}
