# yaml-language-server: $schema=../schema.json
# Page-table entries. They lie in the memory that a trace writes, not in the file itself.

records:
  LegacyGttEntry:
    doc: Maps one 4 KiB page before gen8. A reader has no need of it.
    evidence: capture
    size: 4
    fields:
      present: { word: 0, bits: 0 }
      caching: { word: 0, bits: 2:1, default: 1 }
      address: { word: 0, bits: 31:12, type: address }

  GgttEntry:
    doc: Maps one 4 KiB page of the global address space from gen8 on.
    evidence: capture
    size: 8
    fields:
      present: { word: 0, bits: 0 }
      local:   { word: 0, bits: 1, doc: The page is in the device's own memory. }
      address: { word: 0-1, bits: 45:12, type: address }

  TableEntry:
    doc: An entry of a PPGTT's third, fourth or fifth level, which points to the next table.
    evidence: capture
    size: 8
    fields:
      common: { group: PpgttEntry }

  DirectoryEntry:
    doc: An entry of a PPGTT's second level, which points to a page table or is a 2 MiB page.
    evidence: capture
    size: 8
    fields:
      common:          { group: PpgttEntry }
      compact_64k:     { word: 0, bits: 6, doc: The table has 32 entries of 64 KiB each. }
      page_2m:         { word: 0, bits: 7 }
      local_or_sparse: { word: 0, bits: 11, doc: "A 2 MiB page is in local memory; a table uses every 16th entry, for 64 KiB." }

  PageEntry:
    doc: An entry of a PPGTT's first level, which maps a page of 4 or 64 KiB.
    evidence: capture
    size: 8
    fields:
      common:     { group: PpgttEntry }
      contiguous: { word: 0, bits: 8, doc: One of 16 adjacent pages. The walk is the same. }
      atomics:    { word: 0, bits: 10 }
      local:      { word: 0, bits: 11, doc: The page is in the device's own memory. }

groups:
  PpgttEntry:
    present:  { word: 0, bits: 0 }
    writable: { word: 0, bits: 1 }
    address:  { word: 0-1, bits: 45:12, type: address }
