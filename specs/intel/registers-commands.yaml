# yaml-language-server: $schema=../schema.json
# Registers that commands compute with, take their arguments from, or count in.

registers:
  CS_GPR#: { offset: 0x600, count: 16, words: 2, since: gen75, doc: A general register of MI_MATH. }
  MI_PREDICATE_SRC0:     { offset: 0x400, words: 2, doc: The first operand of MI_PREDICATE. }
  MI_PREDICATE_SRC1:     { offset: 0x408, words: 2, doc: The second operand of MI_PREDICATE. }
  MI_PREDICATE_DATA:     { offset: 0x410, words: 2, doc: The difference that MI_PREDICATE may compare with. }
  MI_PREDICATE_RESULT:   { offset: 0x418, doc: Bit 0 decides whether predicated draws and dispatches run. }
  MI_PREDICATE_RESULT_1: { offset: 0x41c, since: gen75 }
  MI_PREDICATE_RESULT_2: { offset: 0x3bc, since: gen8, doc: A second predicate that MI_SET_PREDICATE can test. }
  TIMESTAMP:             { offset: 0x358, words: 2, doc: The engine's clock. }
  CTX_TIMESTAMP:         { offset: 0x3a8, since: gen8, doc: The ticks for which the context has run. }
  PDP#:                  { offset: 0x270, count: 4, words: 2, since: gen8, doc: A root of the context's page tables. }

  GPGPU_DISPATCHDIMX: { offset: 0x500, engines: [render, compute], doc: An indirect dispatch's thread groups in x. }
  GPGPU_DISPATCHDIMY: { offset: 0x504, engines: [render, compute], doc: An indirect dispatch's thread groups in y. }
  GPGPU_DISPATCHDIMZ: { offset: 0x508, engines: [render, compute], doc: An indirect dispatch's thread groups in z. }

  3DPRIM_END_OFFSET:     { address: 0x2420, doc: Where the vertices of a draw from stream output end. }
  3DPRIM_START_VERTEX:   { address: 0x2430, doc: An indirect draw's first vertex or index. }
  3DPRIM_VERTEX_COUNT:   { address: 0x2434, doc: An indirect draw's vertices in each instance. }
  3DPRIM_INSTANCE_COUNT: { address: 0x2438, doc: An indirect draw's instances. }
  3DPRIM_START_INSTANCE: { address: 0x243c, doc: An indirect draw's first instance. }
  3DPRIM_BASE_VERTEX:    { address: 0x2440, doc: What an indirect draw adds to each index. }

  CS_INVOCATION_COUNT: { address: 0x2290, words: 2, doc: Counts compute shader invocations. }
  HS_INVOCATION_COUNT: { address: 0x2300, words: 2, doc: Counts hull shader invocations. }
  DS_INVOCATION_COUNT: { address: 0x2308, words: 2, doc: Counts domain shader invocations. }
  IA_VERTICES_COUNT:   { address: 0x2310, words: 2, doc: Counts the vertices that are fetched. }
  IA_PRIMITIVES_COUNT: { address: 0x2318, words: 2, doc: Counts the primitives that are assembled. }
  VS_INVOCATION_COUNT: { address: 0x2320, words: 2, doc: Counts vertex shader invocations. }
  GS_INVOCATION_COUNT: { address: 0x2328, words: 2, doc: Counts geometry shader invocations. }
  GS_PRIMITIVES_COUNT: { address: 0x2330, words: 2, doc: Counts the primitives that geometry shaders emit. }
  CL_INVOCATION_COUNT: { address: 0x2338, words: 2, doc: Counts the primitives that enter the clipper. }
  CL_PRIMITIVES_COUNT: { address: 0x2340, words: 2, doc: Counts the primitives that leave the clipper. }
  PS_INVOCATION_COUNT: { address: 0x2348, words: 2, doc: Counts pixel shader invocations. }
  PS_DEPTH_COUNT:      { address: 0x2350, words: 2, doc: Counts the samples that pass the depth test. }

  SO_NUM_PRIMS_WRITTEN#:   { address: 0x5200, count: 4, words: 2, doc: Counts the primitives that a stream writes. }
  SO_PRIM_STORAGE_NEEDED#: { address: 0x5240, count: 4, words: 2, doc: "Counts a stream's primitives, written or not." }
  SO_WRITE_OFFSET#:        { address: 0x5280, count: 4, doc: Where a stream output buffer is written next. }
