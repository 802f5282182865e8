//! binrw is spared checking kinds and splitting places, as pdl is.

use std::io::Cursor;

use binrw::{BinRead, BinWrite, binrw};

macro_rules! counted {
    ($($name:ident: $count:ty, $element:ty;)*) => {$(
        #[binrw]
        struct $name {
            #[bw(calc = items.len() as $count)]
            length: $count,
            #[br(count = length)]
            items: Vec<$element>,
        }
    )*};
}

counted! {
    Name: u16, u8;
    Pairs: u32, (u32, u32);
    Intervals16: u16, (u16, u16, u8, u8, u32);
    Intervals32: u16, (u32, u32, u8, u8, u32);
    Variables: u32, (Name, Intervals16);
    Subroutines: u16, (Name, u32, u32, Intervals16);
    Registers: u16, (u16, u16, u8, u32);
    SavePoints: u16, (u32, Registers);
}

#[binrw]
struct Slot {
    present: u8,
    #[br(if(present != 0))]
    intervals: Option<Intervals32>,
}

#[binrw]
#[brw(little)]
pub struct Object(Name, u32, Pairs, Pairs, Variables, Subroutines, u16, Slot, Slot, Slot, SavePoints, SavePoints);

#[inline(never)]
pub fn decode(bytes: &[u8]) -> Option<Vec<Object>> {
    let (mut cursor, mut objects) = (Cursor::new(bytes), Vec::new());
    while cursor.position() < bytes.len() as u64 {
        objects.push(Object::read(&mut cursor).ok()?);
    }
    Some(objects)
}

#[inline(never)]
pub fn encode(objects: &[Object], out: &mut Vec<u8>) {
    let mut cursor = Cursor::new(out);
    objects.iter().for_each(|object| object.write(&mut cursor).expect("a vector takes any bytes"));
}
