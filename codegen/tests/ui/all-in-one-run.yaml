generations: [gfx9, gfx10]
stream: { header: Main }
headers:
  Main: { key: opcode, length: 4 * (count + 1), fields: { opcode: { bits: 7:0 }, count: { bits: 15:8 } } }
packets:
  DRAW: { opcode: 1 }
  RELEASE:
    opcode: 1
    fields:
      event: { word: 1, bist: 5:0 }
      index: { word: 1, bits: 8:4 }
      address: { word: 2, type: adress }
      context: { word: 3, since: gxf10, bits: 40 }
      dataSel: { word: 4 }
      data_sel: { word: 5 }
