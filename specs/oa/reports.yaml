# yaml-language-server: $schema=../schema.json
# The layouts that IGT's and Mesa's accumulators read.

records:
  A45_B8_C8:
    doc: Haswell's full report. It has no context and no clock, though a metric set may route the clock to a counter.
    gens: [any, gen75]
    size: 256
    evidence: source
    fields:
      header: { group: HaswellHeader }
      a:      { byte: 12, type: u32, count: 45, counter: A }
      b:      { byte: 192, type: u32, count: 8, counter: B }
      c:      { byte: 224, type: u32, count: 8, counter: C }

  A32u40_A4u32_B8_C8:
    doc: The full report from Broadwell to Alder Lake. A0 to A31 keep their top bytes apart from their low words.
    gens: [any, gen8, gen9, gen10, gen11, gen12]
    size: 256
    evidence: source
    fields:
      status: { group: Gen8Status }
      header: { group: Header32 }
      a0_31:  { parts: [{ byte: 16, type: u32 }, { byte: 160, type: u8 }], count: 32, counter: A }
      a32_35: { byte: 144, type: u32, count: 4, counter: A }
      b:      { byte: 192, type: u32, count: 8, counter: B }
      c:      { byte: 224, type: u32, count: 8, counter: C }

  OAR_A32u40_A4u32_B8_C8:
    doc: The render engine's own report on DG2 and Meteor Lake, with the counters of A32u40_A4u32_B8_C8.
    gens: [any, gen125, gen127]
    size: 256
    evidence: source
    fields:
      status: { group: Gen125Status }
      header: { group: Header32 }
      a0_31:  { parts: [{ byte: 16, type: u32 }, { byte: 160, type: u8 }], count: 32, counter: A }
      a32_35: { byte: 144, type: u32, count: 4, counter: A }
      b:      { byte: 192, type: u32, count: 8, counter: B }
      c:      { byte: 224, type: u32, count: 8, counter: C }

  A24u40_A14u32_B8_C8:
    doc: The full report of DG2 and Meteor Lake. A36 and A37 lie where the narrowed counters had their top bytes.
    gens: [any, gen125, gen127]
    size: 256
    evidence: source
    fields:
      status: { group: Gen125Status }
      header: { group: Header32 }
      a0_3:   { byte: 16, type: u32, count: 4, counter: A }
      a4_23:  { parts: [{ byte: 32, type: u32 }, { byte: 164, type: u8 }], count: 20, counter: A }
      a24_27: { byte: 112, type: u32, count: 4, counter: A }
      a28_31: { parts: [{ byte: 128, type: u32 }, { byte: 188, type: u8 }], count: 4, counter: A }
      a32_35: { byte: 144, type: u32, count: 4, counter: A }
      a36:    { byte: 160, type: u32, counter: A }
      a37:    { byte: 184, type: u32, counter: A }
      b:      { byte: 192, type: u32, count: 8, counter: B }
      c:      { byte: 224, type: u32, count: 8, counter: C }

  MPEC8u32_B8_C8:
    doc: The media unit's report.
    gens: [any, gen127, gen20]
    size: 128
    evidence: source
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      mpec:   { byte: 32, type: u32, count: 8, counter: MPEC }
      b:      { byte: 64, type: u32, count: 8, counter: B }
      c:      { byte: 96, type: u32, count: 8, counter: C }

  PEC64u64:
    doc: The full report from Xe2 on.
    gens: [any, gen20]
    size: 576
    evidence: source
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      pec:    { byte: 32, type: u64, count: 64, counter: PEC }
