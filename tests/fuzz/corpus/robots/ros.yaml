image: room.pgm
resolution: 0.05
origin: [-1.0, 2.0, 0]
negate: 0
mode: trinary
occupied_thresh: 0.65
free_thresh: 0.25
