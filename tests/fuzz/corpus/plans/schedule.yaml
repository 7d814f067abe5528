statistics: {cost: 4}
schedule:
  agent0:
    - {x: 0, y: 0, t: 0}
    - {x: 1, y: 0, t: 5}
  agent1: []
