records:
  A:
    doc: Note: this.
