doc: größe
records:
  A: { doc: [31mred }
