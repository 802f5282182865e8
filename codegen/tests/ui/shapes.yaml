generations: [a, b]
enums:
  Empty: { NOTHING: }
records:
  One: { gens: a }
  Two:
    fields:
      listed: { word: 0, bits: [5, 0] }
      bare: 3
      none: []
      mapped: { word: { first: 1 } }
      unknown: { word: 2, type: Missing }
  Three: 4
