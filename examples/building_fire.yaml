# One floor of an office, with stairs (E) at both ends. The table gives the tick from which smoke fills each cell, as a
# fire simulation would; these figures are made up. A cell is a metre wide and a tick lasts a second.
sidestep: 1
map: |
  ##########################
  #.....#.....#......#.....#
  #.....#..S..#............#
  #.....#.....#......#.....#
  ###.####.#######.#####.###
  E........................E
  #........................#
  ##.######.#####.######.###
  #....#......#.....#......#
  #...........#.....#......#
  #....#......#.....#......#
  ##########################
agents:
  - {name: clerk, start: S, goal: E}
hazards:
  - {type: onset, name: smoke, ticks: {file: building_fire.csv}}
