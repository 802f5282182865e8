groups:
  Loop: { again: { group: Loop } }
  Flags: { flag: { bits: 0 } }
records:
  Tree:
    sequence: { children: { list: Tree, length: u8 } }
  Ping:
    fields: { pong: { word: 0, type: Pong } }
  Pong:
    fields: { ping: { word: 0, type: Ping } }
  Groups:
    fields:
      misspelt: { word: 0, group: Falgs }
      with_bits: { word: 1, group: Flags, bits: 3 }
      no_group: { word: 2, prefix: a_ }
