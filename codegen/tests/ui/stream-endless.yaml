stream: { first: Nothing, record: Open }
records:
  Nothing: {}
  Open:
    sequence: { data: { type: bytes } }
