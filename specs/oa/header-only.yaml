# yaml-language-server: $schema=../schema.json
# Layouts whose counters cannot be placed: the published offsets overlap, or there are none.


records:
  B4_C8_A16:
    doc: B0 to B3, C, and A29 to A44 on Haswell. IGT's table starts A inside C.
    gens: [any, gen75]
    size: 128
    evidence: size
    fields:
      header: { group: HaswellHeader }
      body:   { byte: 12, type: bytes, size: 116 }

  HSW_C4_B8:
    doc: C0 to C3 and B on Haswell. IGT's table starts B inside C.
    gens: [any, gen75]
    size: 64
    evidence: size
    fields:
      header: { group: HaswellHeader }
      body:   { byte: 12, type: bytes, size: 52 }

  A12:
    doc: A7 to A18. IGT's table starts them inside the header.
    gens: [any, gen8, gen9, gen10, gen11, gen12]
    size: 64
    evidence: size
    fields:
      status: { group: Gen8Status }
      header: { group: Header32 }
      body:   { byte: 16, type: bytes, size: 48 }

  A12_B8_C8:
    doc: A7 to A18, B and C. IGT's table starts A inside the header.
    gens: [any, gen8, gen9, gen10, gen11, gen12]
    size: 128
    evidence: size
    fields:
      status: { group: Gen8Status }
      header: { group: Header32 }
      body:   { byte: 16, type: bytes, size: 112 }

  OAC_A22u32_R2u32_B8_C8:
    doc: The compute engine's own report with narrow counters.
    gens: [any, gen125, gen127]
    size: 192
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 160 }

  PEC64u64_B8_C8:
    doc: All 64 counters at 64 bits, with B and C.
    gens: [any, gen20]
    size: 640
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 608 }

  PEC64u32:
    doc: All 64 counters at 32 bits.
    gens: [any, gen20]
    size: 320
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 288 }

  PEC32u64_G1:
    doc: The first group of 32 counters at 64 bits.
    gens: [any, gen20]
    size: 320
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 288 }

  PEC32u32_G1:
    doc: The first group of 32 counters at 32 bits.
    gens: [any, gen20]
    size: 192
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 160 }

  PEC32u64_G2:
    doc: The second group of 32 counters at 64 bits.
    gens: [any, gen20]
    size: 320
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 288 }

  PEC32u32_G2:
    doc: The second group of 32 counters at 32 bits.
    gens: [any, gen20]
    size: 192
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 160 }

  PEC36u64_G1_32_G2_4:
    doc: The first group, and four counters of the second.
    gens: [any, gen20]
    size: 320
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 288 }

  PEC36u64_G1_4_G2_32:
    doc: Four counters of the first group, and the second group.
    gens: [any, gen20]
    size: 320
    evidence: size
    fields:
      status: { group: Gen125Status }
      header: { group: Header64 }
      body:   { byte: 32, type: bytes, size: 288 }
