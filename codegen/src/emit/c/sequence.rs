//! Measures, writes and reads the members of a record's sequence.

use gpuspec_core::{Item, Length, Member, Record, Sum};

use super::code::{Code, grouped, number};
use super::numbers::{self, Checks, Staged};
use super::record::{CRecord, CSlot, Holding};
use super::structs::item_reader;
use super::words::{Spread, Words, count_up, resting};

/// One member in one shape.
pub(super) struct CMember<'a> {
    c: &'a CRecord,
    member: &'static Member,
    slot: &'a CSlot,
    stride: u32,
}

impl<'a> CMember<'a> {
    pub(super) fn new(c: &'a CRecord, member: &'static Member) -> Self {
        Self { c, member, slot: c.slot(member.name), stride: member.stride.unwrap_or(1) }
    }

    /// Checks the items, adds their bytes to `size`, and stores their length in `w`.
    pub(super) fn measure(&self, code: &mut Code) {
        let Self { member, slot, stride, .. } = *self;
        let (items, count, name) = (slot.value(), slot.count(), member.name);
        match (slot.holding, member.item) {
            (Holding::Value { .. }, Item::Number(field)) => {
                Checks::write_one(code, &Staged::new(field, &items, slot.is_flag()));
            }
            (Holding::Value { .. }, _) => {}
            (Holding::Pointer(_), Item::Record(_)) => code.refuse(format_args!(
                "!gpuspec_is_list({items}, {count}) && !gpuspec_is_list(v->{}, {count})",
                slot.companion("bytes")
            )),
            (Holding::Pointer(_), _) => code.refuse(format_args!("!gpuspec_is_list({items}, {count})")),
        }
        if let Length::Prefix(bits) = member.length {
            code.line(format_args!("size += {};", bits.size));
        }
        code.line(format_args!("size += {};", self.bytes_of(&format!("(uint64_t){count}"))));
        if member.is_padded() {
            code.line(format_args!("const size_t usual_{name} = {};", self.usual_padding(&count, "size")));
            let arguments = [format!("v->_padding_{name},"), self.padding_fits() + ",", format!("usual_{name});")];
            code.wrapped(&format!("const struct gpuspec_span padding_{name} = gpuspec_padding("), arguments, "");
            code.line(format_args!("size += padding_{name}.count;"));
        }
        match member.length {
            Length::Prefix(bits) => {
                code.refuse(format_args!("!gpuspec_within({}, 0, {})", self.length(), number(bits.max())));
            }
            Length::Sum(sum) => store_length(code, &sum, &self.length()),
            _ => {}
        }
        match member.item {
            Item::NulText => code.refuse(format_args!("gpuspec_text_size({items}, {count}) != {count}")),
            Item::Record(held) => self.each_record(code, held, |code, pack, item| {
                code.line(format_args!("uint8_t part[{stride}];"));
                code.refuse(format_args!("{pack}(part, {stride}, {item}) != {stride}"));
            }),
            _ => {}
        }
    }

    /// Writes what was measured at `at`, and moves that on.
    pub(super) fn write(&self, code: &mut Code) {
        let Self { member, slot, stride, .. } = *self;
        let store = |code: &mut Code, size: u32, big_endian: bool, bits: &str| {
            code.line(format_args!("at = gpuspec_store(at, {size}, {big_endian}, {bits});"));
        };
        if let Length::Prefix(bits) = member.length {
            store(code, bits.size, bits.big_endian, &self.length());
        }
        match (slot.holding, member.item) {
            (_, Item::Record(held)) => self.each_record(code, held, |code, pack, item| {
                code.line(format_args!("at += {pack}(at, {stride}, {item});"));
            }),
            (Holding::Value { .. }, Item::Number(field)) => {
                store(code, stride, field.bits.big_endian, &Staged::new(field, &slot.value(), slot.is_flag()).bits);
            }
            _ => code.line(format_args!("at = gpuspec_copy(at, {}, {});", slot.value(), self.bytes_of(&slot.count()))),
        }
        if member.is_padded() {
            code.line(format_args!("at = gpuspec_copy(at, padding_{0}.bytes, padding_{0}.count);", member.name));
        }
    }

    /// Reads the member from `bytes` at the offset `at`, and moves that on.
    pub(super) fn read(&self, code: &mut Code) {
        let Self { member, slot, stride, .. } = *self;
        let (items, name) = (slot.value(), member.name);
        let count = self.read_count(code);
        match (slot.holding, member.item) {
            (Holding::Value { .. }, Item::Number(field)) => {
                let raw = |_| format!("gpuspec_load(bytes + at, {stride}, {})", field.bits.big_endian);
                code.line(format_args!("{items} = {};", numbers::value(field, slot.is_flag(), raw)));
            }
            (Holding::Value { .. }, Item::Record(held)) => {
                let held = self.c.prefix.tag(held);
                code.refuse(format_args!("{held}_unpack(bytes + at, {stride}, &{items}) != {stride}"));
            }
            (_, Item::Record(held)) => {
                code.line(format_args!("{items} = NULL;"));
                code.line(format_args!("v->{} = bytes + at;", slot.companion("bytes")));
                if !held.accepts_anything() {
                    self.each_record(code, held, |_, _, _| {});
                }
            }
            (_, Item::Text | Item::NulText) => code.line(format_args!("{items} = (const char *)bytes + at;")),
            _ => code.line(format_args!("{items} = bytes + at;")),
        }
        if member.item == Item::NulText {
            code.line(format_args!("const size_t end_{name} = at + {count};"));
            code.line(format_args!("{count} = gpuspec_text_size({items}, {count});"));
        }
        code.line(format_args!("at += {};", self.bytes_of(&count)));
        if member.is_padded() {
            let usual = format!("usual_{name}");
            code.line(format_args!("const size_t {usual} = {};", self.usual_padding(&count, "at")));
            let padding = if member.item == Item::NulText { format!("end_{name} - at") } else { usual.clone() };
            code.refuse(format_args!("{padding} > size - at"));
            code.line(format_args!("v->_padding_{name} = gpuspec_odd(bytes + at, {padding}, {usual});"));
            code.line(format_args!("at += {padding};"));
        }
    }

    /// Makes sure that the input holds the items, and gives the expression for their number.
    fn read_count(&self, code: &mut Code) -> String {
        let (count, stride) = (self.slot.count(), self.stride);
        let most = if stride == 1 { "size - at".to_owned() } else { format!("(size - at) / {stride}") };
        let stated = format!("stated_{}", self.member.name);
        match self.member.length {
            Length::Rest => {
                code.line(format_args!("{count} = {most};"));
                return count;
            }
            Length::Prefix(bits) => {
                let (size, big_endian) = (bits.size, bits.big_endian);
                code.refuse(format_args!("size - at < {size}"));
                code.line(format_args!("const uint64_t {stated} = gpuspec_load(bytes + at, {size}, {big_endian});"));
                code.line(format_args!("at += {size};"));
            }
            Length::Sum(sum) => code.line(format_args!("const uint64_t {stated} = {};", Words::Loaded.sum(&sum))),
            _ => {
                code.refuse(format_args!("size - at < {stride}"));
                return count;
            }
        }
        code.refuse(format_args!("!gpuspec_within({stated}, 0, {most})"));
        code.line(format_args!("{count} = (size_t){stated};"));
        count
    }

    /// Has `body` write what is done with each record, given its `pack` and its address.
    fn each_record(&self, code: &mut Code, held: &Record, body: impl FnOnce(&mut Code, &str, &str)) {
        let held = self.c.prefix.tag(held);
        let pack = format!("{held}_pack");
        match self.slot.holding {
            Holding::Value { .. } => code.scope(|code| body(code, &pack, &format!("&{}", self.slot.value()))),
            Holding::Pointer(_) => code.block(count_up(self.slot.count()), |code| {
                code.line(format_args!("struct {held} item;"));
                code.refuse(format_args!("!{}(v, i, &item)", item_reader(self.c, self.slot)));
                body(code, &pack, "&item");
            }),
        }
    }

    fn bytes_of(&self, count: &str) -> String {
        match self.slot.holding {
            Holding::Value { .. } => self.stride.to_string(),
            Holding::Pointer(_) if self.stride == 1 => count.to_owned(),
            Holding::Pointer(_) => format!("{} * {count}", self.stride),
        }
    }

    /// The length that is stored. Text that ends at a NUL counts its padding.
    fn length(&self) -> String {
        let count = format!("(uint64_t){}", self.slot.count());
        if self.member.item == Item::NulText { format!("{count} + padding_{}.count", self.member.name) } else { count }
    }

    /// As `Member::usual_padding`.
    fn usual_padding(&self, count: &str, end: &str) -> String {
        let align = self.member.align;
        match (self.member.item, self.member.length) {
            (Item::NulText, Length::Sum(Sum { constant, terms: [] })) => {
                format!("gpuspec_within({count}, 0, {constant}) ? {constant} - {count} : 0")
            }
            (Item::NulText, Length::Rest) => format!("1 + gpuspec_gap({end} + 1, {align})"),
            _ => format!("gpuspec_gap({end}, {align})"),
        }
    }

    /// Whether the padding that unpacking kept still suits the items.
    fn padding_fits(&self) -> String {
        let Member { name, item, length, align, .. } = *self.member;
        let kept = format!("v->_padding_{name}");
        let (is_usual, ends_text) = (format!("{kept}.count == usual_{name}"), format!("gpuspec_ends_text({kept})"));
        match (item, length) {
            (Item::NulText, Length::Sum(Sum { terms: [], .. })) => format!("{ends_text} && {is_usual}"),
            (Item::NulText, Length::Rest) => format!("{ends_text} && gpuspec_gap(size + {kept}.count, {align}) == 0"),
            (Item::NulText, _) => ends_text,
            _ => is_usual,
        }
    }
}

/// Sets the first field of a sum in `w` so that the sum is `length`, or refuses that length.
pub(super) fn store_length(code: &mut Code, sum: &Sum, length: &str) {
    let Some((unknown, terms)) = sum.terms.split_first() else {
        return code.refuse(format_args!("{length} != {}", sum.constant));
    };
    let known = Words::Loaded.sum(&Sum { constant: sum.constant.max(0), terms });
    let length =
        if sum.constant < 0 { format!("{length} + {}", sum.constant.unsigned_abs()) } else { length.to_owned() };
    let (factor, most) = (unknown.factor, unknown.bits.max());
    code.refuse(format_args!("!gpuspec_reaches({length}, {known}, {factor}, {})", number(most)));
    let rest = if known == "0" { length } else { format!("{length} - {}", grouped(&known)) };
    let value = grouped(&if factor == 1 { rest } else { format!("{} / {factor}", grouped(&rest)) });
    for moving in resting([unknown.bits]) {
        let (word, kept) = (moving.piece.word, number(!moving.piece.mask()));
        let bits = moving.placed(&value, Spread { shift: 0, possible: most });
        code.line(format_args!("w[{word}] = (w[{word}] & {kept}) | {};", grouped(&bits)));
    }
}
