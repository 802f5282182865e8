# yaml-language-server: $schema=../schema.json
records:
  CallFrame:
    doc: What a debugger needs to unwind an object.
    evidence: capture
    sequence:
      frame_size:           { type: u16, doc: In bytes. }
      frame_pointer:        { type: Slot, doc: BE_FP. }
      caller_frame_pointer: { type: Slot }
      return_address:       { type: Slot }
      ce_offset:            { type: u16, since: r3, doc: "Where the channel-enable register is saved, from BE_FP. 0xffff if it is not." }
      ce_gen_offset:        { type: u16, since: r3, doc: The code offset from which it is saved. }
      callee_saves:         { list: SavePoint, length: u16, doc: Registers that hold the caller's values. }
      caller_saves:
        - { list: SavePoint, length: u16, until: r1, doc: Registers that the object keeps across its own calls. }
        - { list: SavePoint, length: u32, since: r2, doc: Registers that the object keeps across its own calls. }

  Slot:
    doc: Where one part of the frame is, if the object has it.
    evidence: capture
    fields:
      present: { byte: 0, type: u8 }
    variants:
      - when: { present: 0 }
      - when: { present: 1..255 }
        sequence:
          intervals: { list: Interval32, length: u16 }

  SavePoint:
    doc: All that is saved from a code offset until the next point.
    evidence: capture
    sequence:
      gen_offset: { type: u32 }
      registers:  { list: SavedRegister, length: u16 }

  SavedRegister:
    doc: One general register, and where its value has been put.
    evidence: capture
    when: { byte_count: 1..0xffff }
    fields:
      source:      { byte: 0, type: u16, doc: A byte offset into the register file. }
      byte_count:  { byte: 2, type: u16, doc: The size of a register on the platform. }
      in_register: { byte: 4, type: u8 }
    variants:
      - when: { in_register: 0 }
        fields:
          place: { byte: 5, group: MemoryWord }
      - when: { in_register: 1..255 }
        fields:
          place: { byte: 5, group: RegisterWord }
    examples:
      - { gen: r1, bytes: 80 07 20 00 00 e0 ff ff 7f, values: { source: 1920, byte_count: 32, offset: -32, absolute: false } }
      - { gen: r1, bytes: c0 07 20 00 01 0a 00 00 00, values: { source: 1984, register: 10, subregister: 0 } }
