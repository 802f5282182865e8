//! binrw has no bit fields, so it is spared splitting the words.

use std::io::Cursor;

use binrw::{BinRead, BinWrite, binrw};

#[binrw]
#[brw(little)]
pub struct Value {
    header: u32,
    #[br(args((header >> 8) as u8, header >> 16 & 0x3fff))]
    body: Body,
}

#[binrw]
#[br(import(opcode: u8, count: u32), return_unexpected_error)]
enum Body {
    #[br(pre_assert(matches!(opcode, 0x69 | 0x76 | 0x79)))]
    SetReg(u32, #[br(count = count)] Vec<u32>),
    #[br(pre_assert(opcode == 0x46))]
    Event(u32, #[br(if(count == 2))] Option<u64>),
    #[br(pre_assert(opcode == 0x50))]
    Dma(u32, u64, u64, u32),
    #[br(pre_assert(count == 0x3fff))]
    Nop,
    #[br(pre_assert(opcode == 0x2d))]
    Draw(u32, u32),
    #[br(pre_assert(opcode == 0x49))]
    Release(u32, u32, u64, u64, u32),
}

#[inline(never)]
pub fn decode(bytes: &[u8], take: &mut dyn FnMut(Value)) -> Option<()> {
    let mut cursor = Cursor::new(bytes);
    while cursor.position() < bytes.len() as u64 {
        take(Value::read(&mut cursor).ok()?);
    }
    Some(())
}

#[inline(never)]
pub fn encode(values: &[Value], out: &mut Vec<u8>) {
    let mut cursor = Cursor::new(out);
    for value in values {
        value.write(&mut cursor).expect("a vector takes any bytes");
    }
}
