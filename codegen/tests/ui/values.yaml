records:
  Stored:
    fields:
      signed: { word: 0, type: int, stored: minus_one }
      full:   { word: 1-2, stored: minus_one }
      power:  { word: 3, bits: 6:0, stored: log2 }
      other:  { word: 4, stored: minus_1 }
      zero:   { word: 5, stored: minus_one, default: 0 }
  Length:
    fields:
      count: { word: 0, bits: 3:0, stored: log2 }
    sequence:
      data: { type: bytes, length: count }
  Valid:
    fields:
      wide:    { byte: 0, valid: 1..256 }
      empty:   { byte: 1, type: i8, valid: 5..-3 }
      default: { byte: 2, valid: nonzero, default: 0 }
      fixed:   { byte: 3, valid: 1, const: 1 }
      real:    { word: 1, type: f32, valid: nonzero }
  Shown:
    fields:
      flags: { word: 0, show: flags }
      magic: { word: 1, type: string, size: 2, const: LONG }
