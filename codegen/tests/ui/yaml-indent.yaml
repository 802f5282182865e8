records:
  A:
    size: 4
   doc: x
