# yaml-language-server: $schema=../schema.json
doc: >-
  OA reports in typed records: what i915's perf stream yields when read, and the files of
  i915-perf-recorder and xe-perf-recorder, which add records that describe the device.

# The two drivers' recorders write the same records under different numbers.
generations: [i915, xe]

stream: { header: Header }

headers:
  Header:
    key: type
    length: record_size
    fields:
      type:        { byte: 0, type: u32 }
      record_size: { byte: 6, type: u16 }

packets:
  SAMPLE:
    doc: One OA report, in the layout that the stream was opened with.
    opcode: 1
    evidence: source
    sequence:
      report: { type: bytes }

  OA_REPORT_LOST:
    doc: The unit skipped one or more reports. Its counters ran on.
    opcode: 2
    size: 8
    evidence: source

  OA_BUFFER_LOST:
    doc: The buffer overflowed and the unit was restarted, so the reports in it are gone.
    opcode: 3
    size: 8
    evidence: source
