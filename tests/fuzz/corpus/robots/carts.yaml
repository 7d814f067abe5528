map: {dimensions: [3, 2], obstacles: [!!python/tuple [0, 1]]}
agents: [{start: [0, 0], potentialGoals: [[2, 1]]}]
dynamic_obstacles: {cart: [{x: 1, y: 1, t: 2}, {x: 2, y: 0, t: 5}], lost: []}
