records:
  A: *nowhere
