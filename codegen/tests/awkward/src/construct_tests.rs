//! The typed code of `specs/constructs.yaml`. The expected bytes are worked out by hand.

use gpuspec_core::{Cause, Error};

use crate::constructs::{Blob, Copy, CopyView, CopyViewMut, Data, Firmware, Listing, ListingView, Setting, Unit};

fn bytes(encode: impl FnOnce(&mut [u8]) -> Result<usize, Error>) -> Result<Vec<u8>, Cause> {
    let mut out = [0; 64];
    encode(&mut out).map(|size| out[..size].into()).map_err(|error| error.cause)
}

#[test]
fn values_are_converted_checked_and_given_their_parity() {
    let copy = Copy { size: 256, tile: 4096, threads: 4, scale: -2.0, ..Default::default() };
    let encoded = bytes(|out| copy.encode_into(out)).unwrap();
    assert_eq!(encoded, [0x01, 1, 2, 0, 0xff, 0x4c, 0, 0xc0]);
    assert_eq!(CopyView::parse(&encoded).unwrap().to_value(), copy);
    assert_eq!(bytes(|out| Copy::default().encode_into(out)).unwrap(), [0x01, 1, 2, 0, 0, 0x10, 0, 0]);
    assert_eq!(bytes(|out| Copy { threads: 5, ..copy.clone() }.encode_into(out)), Err(Cause::Invalid));
    let data = Data { tag: 9, values: vec![1, 2, 3].into(), ..Default::default() };
    assert_eq!(bytes(|out| data.encode_into(out)).unwrap()[..4], [0x83, 2, 9, 0]);
}

#[test]
fn a_setter_keeps_the_parity_right() {
    let mut encoded = [0x01u8, 1, 2, 0, 0, 0x10, 0, 0];
    CopyViewMut::parse(&mut encoded).unwrap().set_size(2).unwrap();
    assert_eq!(encoded[4..6], [0x01, 0x90]);
}

#[test]
fn a_checksum_covers_the_sequence() {
    let blob = Blob { text: "123456789".into(), ..Default::default() };
    assert_eq!(bytes(|out| blob.encode_into(out)).unwrap(), b"GPU\x11\x26\x39\xf4\xcb123456789");
}

#[test]
fn members_end_at_their_sentinels() {
    let listing = Listing {
        name: "a".into(),
        unit: Unit::COPY,
        units: vec![Unit::RENDER].into(),
        numbers: vec![7].into(),
        settings: vec![Setting { key: 3, value: -129 }],
        note: vec![0xee],
        address: 0x1000,
    };
    let encoded = bytes(|out| listing.encode_into(out)).unwrap();
    assert_eq!(encoded, b"a\0\x02\0\x01\xff\x07\0\0\0\x03\xff\x7e\xff\x01\xee\0\x10\0\0");
    assert_eq!(ListingView::parse(&encoded).unwrap().to_value(), listing);
    for ended_early in [
        Listing { name: "a\0b".into(), ..listing.clone() },
        Listing { units: vec![Unit::END].into(), ..listing.clone() },
        Listing { numbers: vec![0].into(), ..listing.clone() },
        Listing { settings: vec![Setting { key: 0xff, value: 0 }], ..listing.clone() },
    ] {
        assert_eq!(bytes(|out| ended_early.encode_into(out)), Err(Cause::Sentinel));
    }
}

#[test]
fn offsets_are_worked_out() {
    let firmware = Firmware { code: vec![0xc0, 0xc1], before_data: vec![0xbb], data: 7, ..Default::default() };
    assert_eq!(bytes(|out| firmware.encode_into(out)).unwrap(), [3, 2, 6, 0xc0, 0xc1, 0xbb, 7, 0]);
}
