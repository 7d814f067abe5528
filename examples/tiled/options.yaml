# What every level of this project needs: sidestep solve vault.tmx --options options.yaml
role:
  - Enemy=guard
  - Torch=ignore
