//! Random records and packets.

use crate::fields::Room;
use crate::format::Maker;

impl Maker {
    /// One that others can hold among their fields.
    pub fn plain_record(&mut self) -> String {
        format!("{{ {}fields: {} }}", self.dice.doc(), self.fields(&mut Room::default(), 3))
    }

    pub fn record(&mut self, is_packet: bool) -> String {
        let mut room = Room { end: if is_packet { 4 } else { 0 }, plain: Vec::new() };
        let mut keys = self.dice.doc() + &self.span() + &self.dice.maybe(8, |dice| format!("name: {}, ", dice.name()));
        if is_packet {
            keys += &self.dispatch();
        }
        if self.dice.one_in(12) {
            return format!("{{ {keys}{} }}", self.dice.pick(&["", "size: 4", "fields: {}"]));
        }
        keys += &format!("fields: {}, ", self.fields(&mut room, 6));
        if self.dice.one_in(3) && room.plain.len() > 1 {
            keys += &format!("length: {}, ", self.sum(&room));
        }
        if self.dice.one_in(2) {
            keys += &format!("sequence: {}, ", self.members(&room, 3));
        }
        if self.dice.one_in(3) {
            let variants = Vec::from_iter((0..self.dice.0.u32(1..4)).map(|index| self.variant(index, room.clone())));
            keys += &format!("variants: [{}{}], ", variants.join(", "), self.dice.pick(&["", ", {}"]));
        }
        format!("{{ {keys}}}")
    }

    fn dispatch(&mut self) -> String {
        if self.dice.one_in(10) {
            return self.dice.pick(&["header: Short, ", ""]).into();
        }
        let opcode = self.by_generation(|maker| format!("value: {}", maker.dice.0.u8(..12)));
        let engines =
            self.engines.first().filter(|_| self.dice.one_in(4)).map(|engine| format!("engines: [{engine}], "));
        let when = self.dice.maybe(5, |_| "when: { flag: true }, ".into());
        format!("opcode: {opcode}, {}{when}", engines.unwrap_or_default())
    }

    fn variant(&mut self, index: u32, mut room: Room) -> String {
        let fields = self.fields(&mut room, 3);
        let when = room.plain.first().filter(|_| !self.dice.one_in(5)).map(|name| {
            let values =
                self.dice.pick(&[format!("{index}"), format!("{index} | {}..{}", 9 + 4 * index, 11 + 4 * index)]);
            format!("when: {{ {name}: {values} }}, ")
        });
        let sequence =
            if self.dice.one_in(3) { format!(", sequence: {}", self.members(&room, 2)) } else { String::new() };
        format!("{{ {}{}fields: {fields}{sequence} }}", self.span(), when.unwrap_or_default())
    }
}
