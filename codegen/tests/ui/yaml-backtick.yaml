records:
  A:
    doc: `x` is set.
