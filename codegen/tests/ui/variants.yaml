records:
  Shadowed:
    fields: { kind: { byte: 0 } }
    variants:
      - when: { kind: 0..9 }
      - when: { kind: 3 }
  Short:
    variants:
      - { when: { late: 1 }, fields: { late: { word: 2 } } }
      - { fields: { early: { word: 0 } } }
  SameFields:
    length: n
    fields: { n: { word: 0 } }
    variants:
      - size: 12
      - size: 8
  MovingLength:
    length: n
    variants:
      - fields: { n: { word: 1 } }
      - fields: { n: { word: 0 } }
  Order:
    fields: { kind: { byte: 0 } }
    variants:
      - { when: { kind: 0 }, sequence: { a: { type: u8 }, b: { type: u8 } } }
      - { when: { kind: 1 }, sequence: { b: { type: u8 }, a: { type: u8 } } }
  ByConstant:
    variants:
      - fields: { tag: { byte: 0, const: 1 } }
      - fields: { tag: { byte: 0, const: 2 } }
  TooLong:
    length: n
    fields: { n: { byte: 0 }, far: { byte: 300 } }
  Misspelt:
    fields: { kind: { byte: 0 } }
    when: { knid: 1 }
  Array:
    fields: { kinds: { byte: 0, count: 2 } }
    when: { kinds: 1 }
  Backwards:
    fields: { kind: { byte: 0 } }
    when: { kind: 9..1 }
