stream: { first: Head, count: total, record: Itme }
records:
  Head: { fields: { total: { word: 0, type: f32 } } }
  Item: { size: 4 }
