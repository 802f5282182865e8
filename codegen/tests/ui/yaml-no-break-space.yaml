records:
  A:
    size: 4
