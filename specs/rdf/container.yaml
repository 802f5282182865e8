# yaml-language-server: $schema=../schema.json
# The layout is that of docs/specification.md in AMD's GPUOpen-Drivers/libamdrdf.
doc: AMD's Radeon Data File, the container of chunks in which its drivers write traces.
file:
  extensions: [rdf]
  magic: [{ text: "AMD_RDF " }, { text: RTA_DATA }]

stream:
  first: Header
  record: Chunk
  index:
    offset: index_offset
    size: index_size
    offsets: { header: header_offset, data: data_offset }
    kind: identifier

enums:
  Compression: { NONE: 0, ZSTD: 1 }

records:
  Header:
    doc: Opens the file, and says where its index of chunks is.
    evidence: source
    fields:
      identifier:   { byte: 0, type: string, size: 8, doc: "`AMD_RDF `, or `RTA_DATA` in early files." }
      version:      { byte: 8, type: u32, const: 3 }
      index_offset: { byte: 16, type: u64 }
      index_size:   { byte: 24, type: u64 }

  Chunk:
    doc: An entry of the index, with the header and the data that it points to.
    evidence: source
    fields:
      identifier:        { byte: 0, type: string, size: 16, doc: What the chunk holds. Several chunks may share it. }
      compression:       { byte: 16, type: Compression, doc: How the data is stored. The header is never compressed. }
      version:           { byte: 20, type: u32, default: 1, doc: The version of the layout of the header and the data. }
      header_offset:     { byte: 24, type: u64 }
      header_size:       { byte: 32, type: u64 }
      data_offset:       { byte: 40, type: u64 }
      data_size:         { byte: 48, type: u64 }
      uncompressed_size: { byte: 56, type: u64, doc: "The size of the data once decompressed, or 0 if it is not compressed." }
    sequence:
      header: { type: bytes, length: header_size }
      data:   { type: bytes, length: data_size, doc: As it is stored. }
