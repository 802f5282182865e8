records:
  A:
    fields:
      low: { word: 0, bits: 7:0 }
      high: { word: 0, bits: 15:7 }
      whole: { word: 1 }
      declared: { word: 1, bits: 0, overlaps: true }
      magic: { word: 2, const: 7 }
      over_magic: { word: 2, bits: 0, overlaps: true }
  B:
    fields:
      crowded: { word: 0, count: 2, stride: 2 }
