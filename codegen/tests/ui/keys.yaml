genrations: [a, b]
records:
  Misspelt:
    feilds:
      x: { wrod: 1 }
  Unlike: { colour: red }
  NoSpace: { size:4 }
  Comma: { doc: Reads, then writes. }
  Shared: &shared { size: 4 }
  Merged: { <<: *shared }
  Twice: { size: 4, size: 8 }
  Twice: {}
