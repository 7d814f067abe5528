sidestep: 1
map: [
  ###,  # top
  S.G
]
agents: [{name: "守卫\e", start: S, goal: edge}]
