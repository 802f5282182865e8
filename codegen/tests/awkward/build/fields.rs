//! Random fields and sequence members.

use crate::format::Maker;

/// What a record has so far.
#[derive(Clone, Default)]
pub struct Room {
    /// The first byte that no field has.
    pub end: u32,
    /// The fields that could give a length or select a variant.
    pub plain: Vec<&'static str>,
}

const SIZED: &str = "u8 u16 u32 u64 i8 i16 i32 i64 f32 f64";

impl Maker {
    pub fn fields(&mut self, room: &mut Room, most: usize) -> String {
        self.named(most, |maker, name| {
            if maker.dice.one_in(3) {
                room.plain.push(name);
                return format!("{{ {} }}", take(room, maker.dice.pick(&[1, 2, 4])));
            }
            let kind = maker.dice.0.u8(..16);
            maker.by_generation(|maker| maker.field(kind, room))
        })
    }

    fn field(&mut self, kind: u8, room: &mut Room) -> String {
        let dice = &mut self.dice;
        match kind {
            0 => format!("{}, type: {}", take(room, 8), dice.word(SIZED)),
            1 => format!("{}, type: {}", take(room, dice.0.u32(1..12)), dice.word("bytes string")),
            2 => format!("{}, type: {}", take(room, dice.pick(&[1, 4])), self.known("enums")),
            3 => format!("{}, type: {}{}", reserve(room, 48), self.known("records"), self.array(2)),
            4 => {
                let prefix = dice.maybe(2, |dice| format!(", prefix: {}_", dice.name()));
                format!("{}, group: {}{prefix}", reserve(room, 32), self.known("groups"))
            }
            5 => format!("parts: [{{ {} }}, {{ {}, bits: 5:1 }}]{}", take(room, 4), take(room, 1), self.extras()),
            6 => format!("{}, const: {}", take(room, 2), dice.word("0 1 0xffff")),
            7 => format!("{}, computed: {}", take(room, 4), dice.word("size offset+24 2*size-1 7")),
            8 => format!("{}, type: {}{}", reserve(room, 80), dice.word("u8 i8 u16"), self.array(40)),
            9 => format!("{}, type: u16, count: 3, stride: 4, counter: {}, first: 2", reserve(room, 12), dice.name()),
            10 => format!("byte: {}, overlaps: true", dice.0.u32(..=room.end)),
            11 => format!("{}, type: bytes, size: 3{}", reserve(room, 120), self.array(40)),
            _ => self.bit_field(room),
        }
    }

    fn bit_field(&mut self, room: &mut Room) -> String {
        let size = self.dice.pick(&[1, 2, 3, 4, 4, 8, 12]);
        let low = self.dice.0.u32(..8 * size);
        let high = if self.dice.one_in(4) { low } else { self.dice.0.u32(low..(8 * size).min(low + 64)) };
        let kind = self.dice.maybe(2, |dice| format!(", type: {}", dice.word("uint int address u4.8 s3.7 u0.63")));
        format!("{}, bits: {high}:{low}{kind}{}", take(room, size), self.extras())
    }

    fn array(&mut self, most: u32) -> String {
        self.dice.maybe(2, |dice| format!(", count: {}", dice.pick(&[1, 2, most])))
    }

    fn extras(&mut self) -> String {
        let keys =
            ["shift: 3", "default: 1", "show: hex", "endian: big", "endian: little", "optional: true", "counter: a"];
        keys.iter().map(|key| self.dice.maybe(10, |_| format!(", {key}"))).collect()
    }

    pub fn members(&mut self, room: &Room, most: usize) -> String {
        self.named(most, |maker, _| {
            let item = match maker.dice.0.u8(..7) {
                0 => format!("type: {}", maker.dice.word(SIZED)),
                1 => format!("type: {}", maker.known("records")),
                kind => return maker.counted(kind, room),
            };
            maker.by_generation(|maker| item.clone() + &maker.dice.maybe(6, |_| ", align: 4".into()))
        })
    }

    fn counted(&mut self, kind: u8, room: &Room) -> String {
        let (item, extra) = match kind {
            2 => ("type: bytes".into(), ", align: 4"),
            3 => ("type: string".into(), self.dice.pick(&[", nul: true", ", nul: true, align: 4", ", align: 8"])),
            4 => (format!("list: {}", self.dice.word(SIZED)), self.dice.pick(&[", capacity: 3", ", endian: big"])),
            _ => (format!("list: {}", self.known("records")), self.dice.pick(&[", capacity: 2", ", align: 2"])),
        };
        self.by_generation(|maker| {
            let length = match maker.dice.one_in(3) {
                true => maker.sum(room),
                false => maker.dice.word("u8 u16 u32 u64 0 3 rest").into(),
            };
            format!("{item}, length: {length}{}", maker.dice.maybe(2, |_| extra.into()))
        })
    }

    pub fn sum(&mut self, room: &Room) -> String {
        // The first selects variants. The sampler cannot aim at a range of lengths.
        let name = if room.plain.len() < 2 { "2" } else { self.dice.pick(&room.plain[1..]) };
        self.dice.word("x x 4*(x+1) 2*x-2 x+3").replace('x', name)
    }
}

/// The position of the next `size` bytes, as one integer.
fn take(room: &mut Room, size: u32) -> String {
    format!("{}-{}", reserve(room, size), room.end - 1)
}

fn reserve(room: &mut Room, size: u32) -> String {
    room.end += size;
    format!("byte: {}", room.end - size)
}
