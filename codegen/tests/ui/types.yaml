enums:
  EventType: { SMALL: 1, LARGE: 64 }
  Huge: { TOO_MUCH: 0x1_0000_0000 }
records:
  A:
    fields:
      misspelt: { word: 0, type: EvenType }
      narrow: { word: 1, bits: 5:0, type: EventType }
      wide_enum: { word: 2-3, type: EventType }
      wide_bool: { word: 4, bits: 1:0, type: bool }
      short_float: { word: 5, bits: 15:0, type: f32 }
      long_fixed: { word: 6-7, type: u32.32 }
      shifted_out: { word: 8, type: u64, shift: 1 }
      shifted_float: { word: 10, type: f32, shift: 1 }
      no_size: { word: 11, type: string }
      strings: { word: 12, type: string, size: 2, count: 2 }
      sized_number: { word: 13, size: 4 }
      blob_bits: { word: 14, type: bytes, size: 4, bits: 3:0 }
      signed_counter: { word: 15, type: i32, counter: a }
      no_counter: { word: 16, first: 1 }
      two_values: { word: 17, const: 1, default: 1 }
  Counted:
    sequence: { name: { type: string, length: u8 } }
  Holder:
    fields: { inner: { word: 0, type: Counted } }
