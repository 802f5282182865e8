# yaml-language-server: $schema=../schema.json
# The commands with which every video batch starts. Others are framed by the rule in unknown.yaml.


packets:
  MFX_WAIT:
    doc: Stalls until the codec pipeline is idle.
    tags: [flush]
    opcode: 0x0800
    engines: [video]
    length: 4 * (dword_length + 1)
    fields:
      dword_length: { word: 0, bits: 5:0 }
    sequence:
      words: { list: u32, show: hex }

  MFX_PIPE_MODE_SELECT:
    doc: Chooses the codec and its direction.
    opcode: 0x1000
    engines: [video]
    fields:
      dword_length: { word: 0, bits: 11:0 }
    sequence:
      words: { list: u32, show: hex }

  MFX_SURFACE_STATE:
    doc: Describes a picture in memory.
    opcode: 0x1001
    engines: [video]
    fields:
      dword_length: { word: 0, bits: 11:0 }
    sequence:
      words: { list: u32, show: hex }

  MFX_PIPE_BUF_ADDR_STATE:
    doc: Points to the pictures and row stores.
    opcode: 0x1002
    engines: [video]
    fields:
      dword_length: { word: 0, bits: 11:0 }
    sequence:
      words: { list: u32, show: hex }

  MFX_IND_OBJ_BASE_ADDR_STATE:
    doc: Points to the bitstream.
    opcode: 0x1003
    engines: [video]
    fields:
      dword_length: { word: 0, bits: 11:0 }
    sequence:
      words: { list: u32, show: hex }
