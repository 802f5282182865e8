enums:
  Kind: { SMALL: 1, LARGE: 300 }
records:
  Item:
    fields: { key: { byte: 0 } }
    sequence: { value: { type: bytes, length: u8 } }
  Fixed:
    fields: { number: { byte: 0, type: uleb128 } }
  Declared:
    fields: { a: { byte: 0 }, b: { byte: 1 } }
    sequence:
      unsized:  { type: Kind }
      narrow:   { type: Kind, size: 1 }
      odd:      { type: address, size: 3 }
      sized:    { type: u32, size: 4 }
      numbers:  { list: sleb128, length: u8 }
      both:     { type: string, length: u8, sentinel: 0 }
      single:   { type: u8, sentinel: 0 }
      wide:     { list: u8, sentinel: 256 }
      varying:  { list: Item, sentinel: 0 }
      constant: { type: u8, offset: 16 }
      two:      { type: u8, offset: a + b }
  Confusable:
    sequence:
      items: { list: Item, sentinel: 0, size: 4 }
