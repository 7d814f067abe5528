# A hero (S) finds two small keys (k) and three locked doors. One leads to a cellar (C) with a fountain (p), and two
# (H, V) to the vault (G). Spikes (x) cost a heart each.
sidestep: 1
map: |
  ###################
  #S..k#.....#......#
  #....H..x..V.xx..G#
  #....#..x.k#.xx...#
  ##C################
  #..x.p#############
  ###################
items:
  - {name: small key, cells: k}
terrain:
  - {cells: x, drain: 1}
  - {cells: p, refill: 3}
gates:
  - {name: cellar door, cells: C, spends: small key}
  - {name: hall door, cells: H, spends: small key}
  - {name: vault door, cells: V, spends: small key}
agents:
  - {name: hero, start: S, goal: G, energy: 3}
