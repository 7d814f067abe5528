sidestep: 1
map: |
  ##########
  #S.k.a..G#
  #..#w.iiv#
  #g.o.b.pc#
  ##########
terrain:
  - {cells: i, slide: ahead}
  - {cells: b, slide: left, drain: 2}
  - {cells: p, refill: 9, sight: cover}
  - {cells: [3, 2], sight: clear}
items:
  - {name: key, cells: k}
  - {name: gem, cells: [g, o]}
levers:
  - {name: winch, cells: w}
  - {name: button, cells: o, once: true}
gates:
  - {name: cellar, cells: c, spends: key}
  - {name: vault, cells: v, needs: {gem: 2, key: 1}, while: button, unless: winch}
agents:
  - {name: hero, start: S, goal: G, energy: 12, max_energy: 20, drain: 1}
  - {name: ogre, start: S, goal: a, size: [2, 2]}
hazards:
  - {type: mover, name: log, route: [a, b], ending: wrap, size: [1, 2], while: winch}
  - type: mover
    name: camera
    route: [[9, 3]]
    sight: {range: 2, angle: 30, sweep: {from: 135, to: 225.5, ticks: 6, pause: 2}}
    unless: button
  - {type: spread, name: gas, sources: c, start: 30, while: button}
  - {type: timed, name: darts, cells: a, during: [[0, 1]], every: 4, unless: winch}
