//! The simulated capture. The expected values are those that `tcpdump -nvv` prints for it.

use std::fs::File;
use std::process::Command;

use gpuspec_core::Error;
use pcap_example::pcap::{self, EtherType, Ethernet, Frame, Ipv4, Packet, Protocol, Udp};

const CAPTURE: &[u8] = include_bytes!("../simulated.pcap");

#[test]
fn views_find_the_datagrams() -> Result<(), Error> {
    let mut datagrams = Vec::new();
    for packet in pcap::packets(CAPTURE) {
        if let (_offset, Packet::Frame(frame)) = packet?
            && let Some(ipv4) = frame.ethernet().ipv4()
            && let Some(udp) = ipv4.udp()
        {
            datagrams.push((ipv4.destination(), udp.destination_port(), udp.data().len()));
        }
    }
    let (client, server) = ([192, 0, 2, 10], [198, 51, 100, 53]);
    assert_eq!(datagrams, [(server, 53, 29), (client, 49152, 45), (server, 123, 48), (server, 7, 2)]);
    Ok(())
}

#[test]
fn the_capture_encodes_back() -> Result<(), Error> {
    let mut bytes = Vec::new();
    for packet in pcap::packets(CAPTURE) {
        packet?.1.to_value().encode(&mut bytes)?;
    }
    assert_eq!(bytes, CAPTURE);
    Ok(())
}

#[test]
fn encoding_works_out_the_lengths() -> Result<(), Error> {
    let udp = Udp { destination_port: 7, data: b"hi".to_vec(), ..Default::default() };
    let ipv4 = Ipv4 { protocol: Protocol::UDP, udp: Some(udp), ..Default::default() };
    let ethernet = Ethernet { ether_type: EtherType::IPV4, ipv4: Some(ipv4), ..Default::default() };
    let mut bytes = Vec::new();
    Frame { ethernet, ..Default::default() }.encode(&mut bytes)?;
    assert_eq!(bytes[8..16], [44, 0, 0, 0, 44, 0, 0, 0]);
    assert_eq!(bytes[30..34], [0x45, 0, 0, 30]);
    assert_eq!(bytes[50..], [0, 0, 0, 7, 0, 10, 0, 0, b'h', b'i']);
    Ok(())
}

#[test]
fn the_dump_shows_every_field() -> std::io::Result<()> {
    let output = Command::new(env!("CARGO_BIN_EXE_dump")).stdin(File::open("simulated.pcap")?).output()?;
    assert!(output.status.success());
    insta::assert_snapshot!(String::from_utf8_lossy(&output.stdout));
    Ok(())
}
