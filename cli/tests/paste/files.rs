//! Packing, limits, and what the program says of a paste.

use std::io::{self, Read};

use gpuspec::input::{Input, WordForm};

use crate::bytes;
use crate::common::gpuspec;

const DUMP: [&str; 6] = ["dump", "-", "--format", "pm4", "--gen", "gfx9"];

#[test]
fn packing_that_is_not_read_is_named() {
    let tar = [&b"ib.pm4"[..], &[0; 251], b"ustar  \0", &[0; 247]].concat();
    for (head, name) in [
        (&b"\xfd7zXZ\0\0\x04"[..], "xz"),
        (b"BZh91AY&SY", "bzip2"),
        (b"\x04\x22\x4d\x18\x64\x40\xa7", "lz4"),
        (b"PK\x03\x04\x0a\0\0\0", "zip"),
        (b"7z\xbc\xaf\x27\x1c\0\x04", "7z"),
        (&tar, "tar"),
        (&zstd::encode_all(&tar[..], 1).unwrap(), "tar"),
    ] {
        let run = gpuspec(&DUMP, head).exits(2);
        assert!(run.stderr.contains(name), "{}", run.stderr);
    }
}

#[test]
fn words_that_only_start_like_packing_are_read() {
    for first in [0x184d_2204, 0x0403_4b50, 0x3968_5a42, 0x587a_37fd] {
        let file = bytes(&[first, 0x1234_5678, 0]);
        assert_eq!(Input::new("-", io::Cursor::new(file.clone())).unwrap().read_whole().unwrap().bytes, file);
    }
}

#[test]
fn a_file_or_a_line_past_its_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 30).unwrap();
    let error = Input::open(file.path()).unwrap().read_whole().unwrap_err();
    assert!(error.to_string().contains("at most 2 GiB"), "{error}");

    let endless = Input::new("-", b"c0002f00 ".chain(io::repeat(b'0'))).unwrap();
    let error = endless.read_paste(WordForm::LE32).unwrap_err();
    assert!(error.to_string().contains("a line can have at most 64 MiB"), "{error}");
}
