# yaml-language-server: $schema=../../specs/schema.json
doc: The pushbuffers of NVIDIA GPUs from Fermi on, with a few methods of the 3D class.
stream: { header: Method, body: words }

headers:
  Method:
    doc: Opens a call of some methods, which are the registers of the object that a subchannel is bound to.
    key: operation
    length: 4 * (count + 1)
    fields:
      method:     { bits: 11:0, shift: 2, show: hex, doc: The first method's byte address. }
      subchannel: { bits: 15:13 }
      count:      { bits: 28:16 }
      operation:  { bits: 31:29 }

  Zero:
    length: 4
    fields:
      word: { const: 0 }

# Each subchannel has addresses of its own here. Drivers bind the 3D class to subchannel 0.
packets:
  NOP: { header: Zero, words: 1 }

  INCREMENTING:
    doc: Each value goes to the next method.
    opcode: 1
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x10000 * subchannel + method, values: values }
    examples:
      - { words: [0x200203fd, 0x03620000, 0x02a30000], values: { method: 0xff4, subchannel: 0 } }

  NON_INCREMENTING:
    doc: Every value goes to one method.
    opcode: 3
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x10000 * subchannel + method, values: values, step: 0 }
    examples:
      - { words: [0x600220b0, 1, 2], values: { method: 0x2c0, subchannel: 1 } }

  IMMEDIATE:
    doc: The header holds the value, in place of the count.
    opcode: 4
    length: 4
    fields:
      value: { word: 0, bits: 28:16, show: hex }
    writes: { to: 0x10000 * subchannel + method, value: value }
    examples:
      - { words: [0x800101d5], values: { method: 0x754, value: 1 } }

  INCREMENT_ONCE:
    doc: The first value goes to the method, and all others to the next.
    opcode: 5
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x10000 * subchannel + method, values: values, steps: 1 }
    examples:
      - { words: [0xa00308e3, 0x1a0, 0x3f000000, 0x3f000000], values: { method: 0x238c } }

  END_SEGMENT: { opcode: 7, length: 4 }

enums:
  ColorFormat: { A8R8G8B8: 0xcf }
  Clear: { Z: 0x1, STENCIL: 0x2, R: 0x4, G: 0x8, B: 0x10, A: 0x20 }

registers:
  SET_HYBRID_ANTI_ALIAS_CONTROL: { address: 0x754, fields: { passes: { bits: 3:0 }, per_pass: { bits: 4 } } }
  SET_COLOR_TARGET#_A:               { address: 0x800, count: 8, stride: 0x40 }
  SET_COLOR_TARGET#_B:               { address: 0x804, count: 8, stride: 0x40 }
  SET_COLOR_TARGET#_WIDTH:           { address: 0x808, count: 8, stride: 0x40 }
  SET_COLOR_TARGET#_HEIGHT:          { address: 0x80c, count: 8, stride: 0x40 }
  SET_COLOR_TARGET#_FORMAT:          { address: 0x810, count: 8, stride: 0x40, fields: { format: { bits: 7:0, type: ColorFormat } } }
  SET_COLOR_TARGET#_MEMORY:          { address: 0x814, count: 8, stride: 0x40 }
  SET_COLOR_TARGET#_THIRD_DIMENSION: { address: 0x818, count: 8, stride: 0x40 }
  SET_COLOR_TARGET#_ARRAY_PITCH:     { address: 0x81c, count: 8, stride: 0x40 }
  SET_COLOR_TARGET#_LAYER:           { address: 0x820, count: 8, stride: 0x40 }
  SET_COLOR_CLEAR_VALUE#: { address: 0xd80, count: 4, fields: { value: { type: f32 } } }
  SET_SURFACE_CLIP_HORIZONTAL: { address: 0xff4, fields: { x: { bits: 15:0 }, width: { bits: 31:16 } } }
  SET_SURFACE_CLIP_VERTICAL:   { address: 0xff8, fields: { y: { bits: 15:0 }, height: { bits: 31:16 } } }
  SET_ANTI_ALIAS: 0x15d0
  CLEAR_SURFACE:
    address: 0x19d0
    fields:
      planes:      { bits: 5:0, type: Clear, show: flags }
      target:      { bits: 9:6 }
      array_index: { bits: 25:10 }
  LOAD_CONSTANT_BUFFER_OFFSET: 0x238c
  LOAD_CONSTANT_BUFFER#: { address: 0x2390, count: 16 }
