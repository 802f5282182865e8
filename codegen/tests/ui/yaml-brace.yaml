records:
  A:
    fields:
      x: { word: 1
      y: { word: 2 }
