generations: [old, new]
records:
  State: { words: 1, since: new }
  Holder:
    fields:
      address: { word: 0, type: address }
      ratio:   { word: 1, type: f32 }
      many:    { word: 2, count: 2 }
    bases:
      address: dynamic
      many: surface
    register_fields:
      adress: {}
      address: { relative: true }
    pointers:
      ratio: {}
      missing: {}
      address:
        - { to: Stat }
        - { to: State }
        - { base: dynamik }
        - { count: 2 }
        - { to: Holder, count: 2, size: 8 }
        - { to: Holder, count: many }
        - { size: length }
