# yaml-language-server: $schema=../schema.json
# Enums that packets of several topics share.
enums:
  CachePolicy:
    LRU:         { value: 0, until: gfx115 }
    STREAM:      { value: 1, until: gfx115 }
    NO_ALLOCATE: { value: 2, since: gfx10, until: gfx115 }
    BYPASS:
      - { value: 2, since: gfx7, until: gfx8 }
      - { value: 3, since: gfx10, until: gfx115 }
    RT:          { value: 0, since: gfx12, doc: Regular temporal. }
    NT:          { value: 1, since: gfx12, doc: Non-temporal. }
    HT:          { value: 2, since: gfx12, doc: High-priority temporal. }
    LU:          { value: 3, since: gfx12, doc: Last use. }
  CpEngine: { ME: 0, PFP: 1, CE: 2 }
  Comparison: { ALWAYS: 0, LESS: 1, LESS_EQUAL: 2, EQUAL: 3, NOT_EQUAL: 4, GREATER_EQUAL: 5, GREATER: 6 }
  AddressSpace: { MEMORY: 0, REGISTER: 1 }
  PollSpace: { REGISTER: 0, MEMORY: 1 }
  Die: { LOCAL_XCD: 0, AID: 1, REMOTE_XCD: 2, REMOTE_MID: 3 }
  IndirectOperation: { DRAW: 0, DRAW_INDEX: 1, DISPATCH: 2, DISPATCH_MESH: 3, DISPATCH_RAYS: 4, DISPATCH_TASKMESH: 5 }
