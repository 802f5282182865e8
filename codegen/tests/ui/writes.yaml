generations: [old, new]
records:
  Pair:
    fields:
      offset: { word: 0 }
      value:  { word: 1 }
  Writer:
    fields:
      first: { word: 0, until: old }
      wide:  { word: 1-2 }
      ratio: { word: 3, type: f32 }
      later: { word: 4, since: new }
    sequence:
      pairs:  { list: Pair, length: u8 }
      values: { list: u32 }
    writes:
      - { values: values }
      - { to: 4 * frist, values: values }
      - { to: 4 * first, values: pairs }
      - { to: 4 * first, values: value }
      - { to: 4 * ratio, values: values }
      - { to: 4 * first, value: wide }
      - { to: 4 * first, value: later }
      - { to: 4 * first, value: first, step: 0 }
      - { to: offset, value: data, each: pairs }
      - { to: offset, value: value, each: values }
      - { to: first, values: values, when: { mode: 1 } }
      - { to: first, values: values, value: first }
