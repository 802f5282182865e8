endian: bigg
typed: no
records:
  A:
    evidence: hearsay
    fields:
      a: { word: one }
      b: { word: 99999 }
      c: { word: 2, show: octal }
      d: { word: 3, bits: 1:0, default: 4 }
      e: { byte: 16, type: bytes, size: 2, default: 1 }
