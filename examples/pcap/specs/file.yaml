# yaml-language-server: $schema=../../../specs/schema.json
format: pcap
doc: A capture of Ethernet frames, written by a little-endian machine with times in microseconds.
stream: { first: FileHeader, record: Frame }

records:
  FileHeader:
    doc: Opens the file.
    size: 24
    fields:
      magic:         { word: 0, const: 0xa1b2_c3d4 }
      version_major: { byte: 4, type: u16, default: 2 }
      version_minor: { byte: 6, type: u16, default: 4 }
      snap_length:   { word: 4, default: 65535, doc: The most bytes that are kept of a frame. }
      link_type:     { word: 5, const: 1, doc: Ethernet. }

  Frame:
    doc: One frame and the time at which it passed.
    length: 16 + captured_length
    fields:
      seconds:         { word: 0, doc: Since 1970. }
      microseconds:    { word: 1 }
      captured_length: { word: 2 }
      original_length: { word: 3, computed: size - 16 }
    sequence:
      ethernet: { type: Ethernet }
