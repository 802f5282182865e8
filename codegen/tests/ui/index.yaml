stream:
  first: Header
  record: Entry
  index:
    offset: signed
    size: size
    offsets: { data: data_offset, counted: counted_offset }
    kind: missing
records:
  Header:
    fields: { signed: { word: 0, type: i32 }, size: { word: 1 } }
  Entry:
    fields: { data_offset: { word: 0 }, data_size: { word: 1 }, counted_offset: { word: 2 } }
    sequence:
      data:     { type: bytes, length: data_size }
      counted:  { type: bytes, length: u8 }
      unplaced: { type: u32 }
