generations: [old, new]
engines: [render]
generation_aliases:
  old: [v1.0, New, "two words"]
  new: [V1.0]
  newer: [v3]
engine_aliases:
  rendre: [rcs]
file:
  extensions: [.bin]
  magic:
    - { bytes: 4x }
    - { text: AB, bytes: "41" }
    - { byte: 4095, text: AB }
records:
  Tagged: { tags: [draw, two words] }
