records:
  Product: { length: a * b }
  Misspelt:
    length: 4 * cuont
    fields: { count: { word: 0 } }
  Signed:
    length: n
    fields: { n: { word: 0, type: i32 } }
  Constant:
    length: n
    fields: { n: { word: 0, const: 8 } }
  Zero: { length: 0 }
  TwoUnknowns:
    length: a + b
    fields: { a: { byte: 0 }, b: { byte: 1 } }
  TwoFields:
    fields: { a: { byte: 0 }, b: { byte: 1 } }
    sequence: { data: { type: bytes, length: a + b } }
  Computed:
    fields:
      float: { word: 0, type: f32, computed: size }
      other: { word: 1, computed: weight }
  Placed:
    fields: { next: { word: 0, computed: offset + 4 } }
  Holder:
    sequence: { inner: { type: Placed } }
  Optional:
    fields: { x: { word: 0, optional: true } }
  Beyond:
    length: 100000 * n
    fields: { n: { word: 0 } }
