//! Compression and archives, by their first bytes.

/// How much of a file shows its packing.
pub(super) const HEAD: usize = TAR_MAGIC_AT + 8;
const TAR_MAGIC_AT: usize = 257;

pub(super) enum Packing {
    Zstd,
    Gzip,
    /// One that is only named.
    Unread(&'static str),
}

impl Packing {
    /// Raw captures can start with any bits, so a short magic counts only with the fields that follow it.
    pub(super) fn of(head: &[u8]) -> Option<Self> {
        let name = match head {
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => return Some(Self::Zstd),
            [0x1f, 0x8b, 0x08, 0..0x20, ..] => return Some(Self::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => "compressed with xz",
            [0x5d, 0, 0, _, _, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, ..] => "compressed with lzma",
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', b'&', b'S', b'Y', ..] => "compressed with bzip2",
            [0x04, 0x22, 0x4d, 0x18, 0x40..0x80, 0x40 | 0x50 | 0x60 | 0x70, ..] => "compressed with lz4",
            [0x02, 0x21, 0x4c, 0x18, _, _, 0..=0x80, 0, ..] => "compressed with lz4",
            [b'L', b'Z', b'I', b'P', 1, ..] => "compressed with lzip",
            [0x89, b'L', b'Z', b'O', 0, b'\r', b'\n', ..] => "compressed with lzop",
            [b'P', b'K', 3, 4, 10..=63, 0, ..] => "a zip archive",
            [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => "a 7z archive",
            [b'R', b'a', b'r', b'!', 0x1a, 7, ..] => "a rar archive",
            _ if matches!(head.get(TAR_MAGIC_AT..HEAD), Some(b"ustar\x0000" | b"ustar  \0")) => "a tar archive",
            _ => return None,
        };
        Some(Self::Unread(name))
    }
}
