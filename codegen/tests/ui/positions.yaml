records:
  A:
    fields:
      both: { word: 0, byte: 0 }
      backwards: { word: 4-3 }
      low_first: { word: 1, bits: 0:5 }
      outside: { word: 2, bits: 32:0 }
      outside_byte: { byte: 12, bits: 8 }
      too_wide: { word: 5-7 }
      wider_than_type: { word: 8, bits: 15:0, type: u8 }
      no_parts: { parts: [] }
      placed_parts: { word: 9, parts: [{ word: 9 }] }
      no_count: { word: 10, stride: 8 }
  TooSmall:
    size: 4
    fields: { x: { word: 1 } }
  TwoSizes: { size: 4, words: 1 }
  Far:
    fields: { x: { word: 0, count: 20000 } }
  Many:
    fields: { x: { byte: 0, count: 4000000000 } }
  OtherRanges:
    fields:
      dash: { word: 0, bits: 0-5 }
      dots: { word: 1, bits: 5..0 }
      colon: { word: 2:3 }
