sidestep: 1
map: {file: hall.map, scen: hall.scen, agents: 1, paths: plans.txt}
hazards:
- {type: onset, ticks: {file: smoke.csv}}
