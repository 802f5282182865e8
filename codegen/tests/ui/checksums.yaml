records:
  Declared:
    fields:
      unknown: { word: 0, checksum: md5 }
      narrow:  { word: 1, bits: 15:0, checksum: crc32 }
      fixed:   { word: 2, checksum: sum, default: 1 }
      stray:   { word: 3, of: fixed }
  Covering:
    fields:
      missing:  { byte: 0, bits: 0, checksum: odd_parity, of: cuont }
      count:    { byte: 1 }
      of_field: { byte: 2, checksum: sum, of: count }
      backward: { byte: 3, checksum: sum, of: 8..4 }
  Circular:
    fields:
      first:  { byte: 0, checksum: sum }
      second: { byte: 1, checksum: xor }
  Twice:
    fields:
      first:  { byte: 0, checksum: sum, of: 2.. }
      second: { byte: 1, checksum: xor, of: 2.. }
    sequence:
      data: { type: bytes }
