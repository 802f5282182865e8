records:
  A: { since: gfx9 }
