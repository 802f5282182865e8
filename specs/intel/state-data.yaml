# yaml-language-server: $schema=../schema.json
# What commands point to that only a kernel gives a meaning, and the kernels themselves.

records:
  PUSH_CONSTANTS:
    doc: The values that each thread of a stage finds in its registers.
    sequence:
      words: { list: u32, show: hex }

  KERNEL_ARGUMENTS:
    doc: The values that a dispatch passes to all its threads, then those for each thread.
    sequence:
      words: { list: u32, show: hex }

  VERTEX_DATA:
    doc: A vertex buffer.
    sequence:
      bytes: { type: bytes }

  INDEX_DATA:
    doc: An index buffer.
    sequence:
      bytes: { type: bytes }

  KERNEL:
    doc: The instructions of a shader or compute kernel.
    sequence:
      bytes: { type: bytes }

  EuInstruction:
    doc: As much of an instruction as shows where a kernel ends.
    tags: [compiled]
    fields:
      opcode:    { word: 0, bits: 6:0, type: EuOpcode }
      compacted: { word: 0, bits: 29, doc: It has two words and not four. }
    variants:
      - { when: { compacted: true }, words: 2 }
      - when: { compacted: false }
        words: 4
        fields:
          end_of_thread:
            - { word: 3, bits: 31, until: gen11, doc: Only a send has this flag. }
            - { word: 1, bits: 2, since: gen12, doc: Only a send has this flag. }

enums:
  EuOpcode: { ILLEGAL: 0, SEND: 0x31, SENDC: 0x32, SENDS: 0x33, SENDSC: 0x34 }
