generations: [gfx8, gfx9, gfx10]
enums:
  Kind:
    A: [{ value: 1, until: gfx9 }, { value: 2, since: gfx9 }]
    B: { since: gfx9 }
records:
  Misspelt: { since: gxf9 }
  Unlike: { since: navi }
  Empty: { since: gfx10, until: gfx8 }
  Old:
    until: gfx8
    fields: { x: { word: 0 } }
  Outer:
    until: gfx9
    fields: { x: { word: 0, since: gfx10 } }
  Holder:
    fields: { old: { word: 0, type: Old } }
  Gap:
    variants: [{ until: gfx8 }]
  Retyped:
    fields:
      x: [{ word: 0, type: f32, until: gfx8 }, { word: 0, since: gfx9 }]
