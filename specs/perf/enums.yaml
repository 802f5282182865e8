# yaml-language-server: $schema=../schema.json
enums:
  # Each label is the name of a record in specs/oa. The xe numbers are the recorder's, not the kernel's.
  OaFormat:
    A13:                    { value: 1, gens: [i915] }
    A29:                    { value: 2, gens: [i915] }
    A13_B8_C8:              { value: 3, gens: [i915] }
    B4_C8:                  { value: 4, gens: [i915] }
    A45_B8_C8:              { value: 5, gens: [i915] }
    B4_C8_A16:              { value: 6, gens: [i915] }
    C4_B8:                  [{ value: 7, gens: [i915] }, { value: 1, gens: [xe] }]
    A12:                    [{ value: 8, gens: [i915] }, { value: 2, gens: [xe] }]
    A12_B8_C8:              [{ value: 9, gens: [i915] }, { value: 3, gens: [xe] }]
    A32u40_A4u32_B8_C8:     [{ value: 10, gens: [i915] }, { value: 4, gens: [xe] }]
    OAR_A32u40_A4u32_B8_C8: [{ value: 11, gens: [i915] }, { value: 5, gens: [xe] }]
    A24u40_A14u32_B8_C8:    [{ value: 12, gens: [i915] }, { value: 6, gens: [xe] }]
    OAC_A24u64_B8_C8:       { value: 7, gens: [xe] }
    OAC_A22u32_R2u32_B8_C8: { value: 8, gens: [xe] }
    MPEC8u64_B8_C8:         [{ value: 13, gens: [i915] }, { value: 9, gens: [xe] }]
    MPEC8u32_B8_C8:         [{ value: 14, gens: [i915] }, { value: 10, gens: [xe] }]
    PEC64u64:               { value: 11, gens: [xe] }
    PEC64u64_B8_C8:         { value: 12, gens: [xe] }
    PEC64u32:               { value: 13, gens: [xe] }
    PEC32u64_G1:            { value: 14, gens: [xe] }
    PEC32u32_G1:            { value: 15, gens: [xe] }
    PEC32u64_G2:            { value: 16, gens: [xe] }
    PEC32u32_G2:            { value: 17, gens: [xe] }
    PEC36u64_G1_32_G2_4:    { value: 18, gens: [xe] }
    PEC36u64_G1_4_G2_32:    { value: 19, gens: [xe] }

  EngineClass:
    RENDER: 0
    COPY: 1
    VIDEO: 2
    VIDEO_ENHANCE: 3
    COMPUTE: 4
