---
sidestep: 1
map:
  - #12#  # the top
  - "a..b"
places: {? p : &c [1, 0], q: [p, *c]}
agents:
- &a {name: !!str 7, start: 1, via: [1, 2]}
- <<: *a
  name: robot #2
