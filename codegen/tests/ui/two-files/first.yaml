format: demo
generations: [a, b]
records:
  Point: {}
