sidestep: 1
map: {file: two_agents.yaml}
agents: [{start: d}]
