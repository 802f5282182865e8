generations: [a, b]
records:
  Old: { until: a, fields: { x: { word: 0 } } }
  Marked: { fields: { x: { word: 0, const: 1 } } }
registers:
  FIRST: 0x100
  SECOND: 0x100
  NOWHERE: { doc: Has no address. }
  BOTH: { address: 4, type: Old, fields: {} }
  MISSPELT: { address: 8, type: Odl }
  OUTLIVES: { address: 12, type: Old }
  CONSTANT: { address: 16, type: Marked }
