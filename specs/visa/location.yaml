# yaml-language-server: $schema=../schema.json
enums:
  VirtualKind:
    ADDRESS: 0
    FLAG: 1
    GENERAL: 2

  PhysicalKind:
    ADDRESS: { value: 0, doc: An address register. The subregister is an element number. }
    FLAG:    { value: 1, doc: A flag register. The subregister is a 16-bit half. }
    GENERAL: { value: 2, doc: A general register (GRF). The subregister is a byte offset. }
    MEMORY:  { value: 3, doc: Scratch memory. }

groups:
  RegisterWord:
    register:    { bits: 15:0 }
    subregister: { bits: 31:16 }

  MemoryWord:
    offset:   { bits: 30:0, type: int, doc: In bytes. }
    absolute: { bits: 31, doc: "Counts from the start of scratch space, not from the frame pointer BE_FP." }

records:
  Location:
    doc: What kind of value this is, and the register or memory that holds it.
    evidence: capture
    when: { virtual_kind: ADDRESS | FLAG | GENERAL }
    fields:
      virtual_kind:  { byte: 0, type: VirtualKind }
      physical_kind: { byte: 1, type: PhysicalKind }
    variants:
      - when: { physical_kind: ADDRESS | FLAG | GENERAL }
        fields:
          place: { byte: 2, group: RegisterWord }
      - when: { physical_kind: MEMORY }
        fields:
          place: { byte: 2, group: MemoryWord }
    examples:
      - { gen: r1, bytes: 02 02 7d 00 0c 00, values: { physical_kind: GENERAL, register: 125, subregister: 12 } }
      - { gen: r1, bytes: 02 03 00 f0 ff 7f, values: { physical_kind: MEMORY, offset: -4096, absolute: false } }
      - { gen: r1, bytes: 02 03 00 00 00 c0, values: { offset: -1073741824, absolute: true } }

  Interval16:
    doc: Where a value is between two vISA indices, both included. IGC lets the bounds wrap at 65,536.
    evidence: capture
    fields:
      start: { byte: 0, type: u16 }
      end:   { byte: 2, type: u16 }
    sequence:
      location: { type: Location }

  Interval32:
    doc: Where a value is between two code offsets, both included.
    evidence: capture
    fields:
      start: { word: 0 }
      end:   { word: 1 }
    sequence:
      location: { type: Location }
