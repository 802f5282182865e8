records:
  Point:
    fields: { x: { word: 0 } }
  Shown:
    sequence:
      data:  { type: bytes, length: 4, show: hex }
      point: { type: Point, show: nothing }
