map:
  dimensions: [4, 3]
  obstacles:
  - !!python/tuple [1, 1]
agents:
- {name: a, start: [0, 0], goal: [3, 2]}
