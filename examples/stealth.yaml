# Cross the hall under a sweeping camera (C), take the plans (P) from the study, and slip past the sentry to the
# gate (G) before it is locked. The spy can; the porter (T), at a third of the pace, cannot.
sidestep: 1
map: |
  ##############################
  #S...#......C......#.......P.#
  #....#.............#.........#
  #.##.#..##.....##..#..##.##..#
  #.##....##.....##.....##.##..#
  #.##.#.............#a.......b#
  #T...#....#...#....#.........#
  ##########################.###
  #G.........#.....#...........#
  #......c...................d.#
  #..........#.....#...........#
  ##############################
agents:
  - {name: spy, start: S, via: [P], goal: G}
  - {name: porter, start: T, via: [P], goal: G, speed: 1/3}
hazards:
  - type: mover
    name: camera
    route: [C]
    sight: {range: 8, angle: 50, facing: [30, 45, 60, 75, 90, 105, 120, 135, 150, 135, 120, 105, 90, 75, 60, 45]}
  - type: mover
    name: butler
    route: [{at: a, pause: 3}, {at: b, pause: 3}]
    ending: bounce
    sight: {range: 3, angle: 90}
  - type: mover
    name: sentry
    route: [c, d]
    ending: bounce
    sight: {range: 4, angle: 60}
  - {type: timed, name: lock, cells: G, during: [[235, null]]}
