records:
  Nothing: {}
  Open:
    sequence: { data: { type: bytes } }
  Sized:
    length: n
    fields: { n: { byte: 0 } }
  Members:
    sequence:
      neither: { length: 2 }
      unsized: { type: uint }
      strings: { list: string, length: 2 }
      counted_number: { type: u8, length: 2 }
      nul_bytes: { type: bytes, length: 2, nul: true }
      roomy: { type: u8, capacity: 2 }
      padded_rest: { type: bytes, align: 4 }
      overfull: { list: u8, length: 3, capacity: 2 }
  PaddedText:
    sequence: { text: { type: string, align: 4 } }
  Endless:
    sequence:
      empties: { list: Nothing, length: u32 }
      opens: { list: Open, length: u32 }
      slots: { list: Sized, length: u8, capacity: 4 }
  RestFirst:
    sequence:
      data: { type: bytes }
      end: { type: u8 }
  Large:
    sequence: { items: { list: u64, length: 65536 } }
  TooLarge:
    sequence: { items: { list: Large, length: 3 } }
