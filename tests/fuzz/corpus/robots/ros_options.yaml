sidestep: 1
map: {file: room.yaml, unknown: floor, robot_radius: 0.04, cell_size: 0.1}
