# yaml-language-server: $schema=../schema.json
# Layouts whose offsets come from the tables in IGT's tests. No upstream accumulator reads them.


records:
  A13:
    doc: Haswell's first 13 A counters.
    gens: [any, gen75]
    size: 64
    evidence: table
    fields:
      header: { group: HaswellHeader }
      a:      { byte: 12, type: u32, count: 13, counter: A }

  A29:
    doc: Haswell's first 29 A counters.
    gens: [any, gen75]
    size: 128
    evidence: table
    fields:
      header: { group: HaswellHeader }
      a:      { byte: 12, type: u32, count: 29, counter: A }

  A13_B8_C8:
    doc: Haswell's first 13 A counters, with B and C.
    gens: [any, gen75]
    size: 128
    evidence: table
    fields:
      header: { group: HaswellHeader }
      a:      { byte: 12, type: u32, count: 13, counter: A }
      b:      { byte: 64, type: u32, count: 8, counter: B }
      c:      { byte: 96, type: u32, count: 8, counter: C }

  B4_C8:
    doc: Half of Haswell's B counters, with C.
    gens: [any, gen75]
    size: 64
    evidence: table
    fields:
      header: { group: HaswellHeader }
      b:      { byte: 16, type: u32, count: 4, counter: B }
      c:      { byte: 32, type: u32, count: 8, counter: C }

  C4_B8:
    doc: Half of the C counters, then B. Haswell's report of this name is HSW_C4_B8.
    gens: [any, gen8, gen9, gen10, gen11, gen12]
    size: 64
    evidence: table
    fields:
      status: { group: Gen8Status }
      header: { group: Header32 }
      c:      { byte: 16, type: u32, count: 4, counter: C }
      b:      { byte: 32, type: u32, count: 8, counter: B }

  OAC_A24u64_B8_C8:
    doc: The compute engine's own report. Of its 24 A counters, only the last eight have known numbers.
    gens: [any, gen125, gen127]
    size: 320
    evidence: table
    fields:
      status:     { group: Gen125Status }
      header:     { group: Header64 }
      unnumbered: { byte: 32, type: bytes, size: 128 }
      a28_35:     { byte: 160, type: u64, count: 8, counter: A, first: 28 }
      b:          { byte: 224, type: u32, count: 8, counter: B }
      c:          { byte: 256, type: u32, count: 8, counter: C }

  MPEC8u64_B8_C8:
    doc: The media unit's report with wide counters.
    gens: [any, gen127, gen20]
    size: 192
    evidence: table
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      mpec:   { byte: 32, type: u64, count: 8, counter: MPEC }
      b:      { byte: 96, type: u32, count: 8, counter: B }
      c:      { byte: 128, type: u32, count: 8, counter: C }
