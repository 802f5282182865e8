//! Small simulated dumps of a Tiger Lake GPU.

pub const RING: u64 = 0x1_0000;
pub const BATCH: u64 = 0x7000_0020_0000;

pub const END: [u32; 1] = [0x0500_0000];
pub const FLUSH: [u32; 6] = [0x7a00_0004, 1 << 12, 0, 0, 0, 0];
/// A PIPE_CONTROL that stalls the command streamer.
pub const STALL: [u32; 6] = [0x7a00_0004, 1 << 20, 0, 0, 0, 0];

pub fn draw(vertices: u32) -> [u32; 7] {
    [0x7b00_0005, 0, vertices, 0, 1, 0, 0]
}

/// An MI_BATCH_BUFFER_START with more `flags` in its header.
pub fn jump(target: u64, flags: u32) -> [u32; 3] {
    [0x1880_0101 | flags, target as u32, (target >> 32) as u32]
}

pub fn ascii85(words: &[u32]) -> String {
    let digits = |word: u32| (0..5).rev().map(move |place| char::from(b'!' + (word / 85_u32.pow(place) % 85) as u8));
    words.iter().map(|&word| if word == 0 { "z".into() } else { String::from_iter(digits(word)) }).collect()
}

/// A page that starts with `words`.
pub fn buffer(name: &str, address: u64, words: &[u32]) -> String {
    let (high, low, padding) = (address >> 32, address as u32, "z".repeat(1024 - words.len()));
    format!("rcs0 --- {name} = 0x{high:08x} {low:08x}\n~{}{padding}\n", ascii85(words))
}

/// The lines of an engine that has hung at `active_head`, and then `more`.
pub fn stopped(active_head: u64, header: u32, more: &str) -> String {
    let (high, low) = (active_head >> 32, active_head as u32);
    format!(
        "PCI ID: 0x9a49\nrcs0 command stream:\n  ACTHD: 0x{high:08x} {low:08x}\n  IPEHR: {header:#010x}\n  hung: 1\n{more}"
    )
}

/// The registers of a ring of one page.
pub fn ring(head: u32, tail: u32) -> String {
    format!("  START: {RING:#010x}\n  HEAD: {head:#010x}\n  TAIL: {tail:#010x}\n  CTL: 0x00000001\n")
}
