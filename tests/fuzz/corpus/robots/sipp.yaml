start: [0, 0]
goal: [3, 0]
environment:
  size: [4, 2]
  obstacles: [[1, 1]]
  collisionIntervals:
  - location: [2, 0]
    intervals: [[0, 8], [20, 2147483647]]
