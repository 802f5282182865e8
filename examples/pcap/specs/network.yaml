# yaml-language-server: $schema=../../../specs/schema.json
format: pcap
endian: big

enums:
  EtherType: { IPV4: 0x0800, ARP: 0x0806, IPV6: 0x86dd }
  Protocol:  { ICMP: 1, TCP: 6, UDP: 17 }

records:
  Ethernet:
    fields:
      destination: { byte: 0-5, type: bytes }
      source:      { byte: 6-11, type: bytes }
      ether_type:  { byte: 12-13, type: EtherType }
    variants:
      - when: { ether_type: IPV4 }
        sequence:
          ipv4:    { type: Ipv4 }
          trailer: { type: bytes, doc: Pads a short frame. }
      - sequence:
          payload: { type: bytes }

  Ipv4:
    length: total_length
    fields:
      version:         { byte: 0, bits: 7:4, const: 4 }
      header_words:    { byte: 0, bits: 3:0 }
      dscp:            { byte: 1, bits: 7:2 }
      ecn:             { byte: 1, bits: 1:0 }
      total_length:    { byte: 2-3 }
      identification:  { byte: 4-5, show: hex }
      dont_fragment:   { byte: 6-7, bits: 14 }
      more_fragments:  { byte: 6-7, bits: 13 }
      fragment_offset: { byte: 6-7, bits: 12:0, shift: 3, doc: In bytes. }
      time_to_live:    { byte: 8, default: 64 }
      protocol:        { byte: 9, type: Protocol }
      checksum:        { byte: 10-11, show: hex }
      source:          { byte: 12, type: u8, count: 4 }
      destination:     { byte: 16, type: u8, count: 4 }
    sequence:
      options: { type: bytes, length: 4 * (header_words - 5) }
    variants:
      - when: { protocol: UDP, more_fragments: false, fragment_offset: 0 }
        sequence:
          udp: { type: Udp }
      - sequence:
          payload: { type: bytes }

  Udp:
    length: length
    fields:
      source_port:      { byte: 0-1 }
      destination_port: { byte: 2-3 }
      length:           { byte: 4-5 }
      checksum:         { byte: 6-7, show: hex }
    sequence:
      data: { type: bytes }
    examples:
      - { bytes: c0 00 00 35 00 0a 00 00 68 69, values: { source_port: 49152, destination_port: 53, data: "6869" } }
