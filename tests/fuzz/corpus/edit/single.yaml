add: {type: onset, clears: {file: smoke.csv}}
remove: hazard2
walls: edge
