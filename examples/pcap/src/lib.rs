//! Packet captures that hold Ethernet, IPv4 and UDP, generated from `specs/`.

/// The file, and the protocols in it.
pub mod pcap {
    gpuspec_core::include_format!("pcap");
}

#[cfg(test)]
mod tests {
    include!(concat!(env!("OUT_DIR"), "/tests.rs"));

    fn snapshot(name: &str, text: &str) {
        insta::assert_snapshot!(name, text);
    }
}
