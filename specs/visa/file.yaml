# yaml-language-server: $schema=../schema.json
doc: >-
  vISA debug info, as the back end of Intel's graphics compiler (IGC) writes it for one binary:
  the virtual instruction behind each run of machine code, and where variables and frames live.

# The file does not state its revision. r1: IGC 1.0.5884 on. r2: 1.0.17791 on. r3: 2.2.1 on.
generations: [r1, r2, r3]

file: { extensions: [dbg] }
stream: { first: HEADER, count: object_count, record: OBJECT }

records:
  HEADER:
    doc: Opens the file.
    evidence: capture
    fields:
      magic:        { byte: 0, type: u32, const: 0xdeadd010 }
      object_count: { byte: 4, type: u16 }
    examples:
      - { gen: r1, bytes: 10 d0 ad de 03 00, values: { object_count: 3 } }

  OBJECT:
    doc: The kernel, or one function that it reaches by a stack call.
    evidence: capture
    sequence:
      name:         { type: string, length: u16 }
      relocation:   { type: u32, doc: Where its code starts in the binary. Its other code offsets count from here. }
      byte_offsets: { list: ByteOffsetPair, length: u32, doc: IGC leaves this list empty. }
      indices:      { list: IndexPair, length: u32, doc: "By rising offset. The last is a sentinel: the highest index plus 1, and the code size." }
      variables:    { list: Variable, length: u32 }
      subroutines:  { list: Subroutine, length: u16 }
      frame:        { type: CallFrame }

  ByteOffsetPair:
    doc: Ties a place in the vISA bytecode to machine code.
    evidence: source
    fields:
      visa_offset: { word: 0 }
      gen_offset:  { word: 1 }

  IndexPair:
    doc: Opens a run of machine code that comes from one vISA instruction, and lasts until the next pair.
    evidence: capture
    fields:
      index:      { word: 0, doc: The `$N` of IGC's listings. }
      gen_offset: { word: 1 }
    examples:
      - { gen: r1, bytes: 1b 00 00 00 40 00 00 00, values: { index: 27, gen_offset: 64 } }

  Variable:
    doc: A virtual register. With no intervals, it has no location.
    evidence: capture
    sequence:
      name:      { type: string, length: u16 }
      intervals: { list: Interval16, length: u16 }

  Subroutine:
    doc: Code that shares its object's frame and vISA indices.
    evidence: capture
    sequence:
      name:           { type: string, length: u16 }
      first_index:    { type: u32 }
      last_index:     { type: u32, doc: Inclusive. }
      return_address: { list: Interval16, length: u16, doc: IGC's text calls this `Retval`. }
