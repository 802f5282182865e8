//! Records, fields and members, which hold each other. Their methods are in the files of their names.

use super::{
    Bits, Checksum, Choice, Engines, Enum, Gens, LengthRule, MentionRule, Shape, Shapes, Sum, Test, WriteRule,
};

/// A fixed part followed by a sequence. Each generation and variant that differs is a [`Shape`].
#[derive(Clone, Copy)]
pub struct Record {
    /// The index in [`Format::records`](super::Format::records).
    pub id: u32,
    /// The name in the spec, which is unique in a built-in format.
    pub name: &'static str,
    /// The name in dumps.
    pub label: &'static str,
    /// What the record is for.
    pub doc: &'static str,
    /// The generations that have it.
    pub gens: Gens,
    /// The engines that have it.
    pub engines: Engines,
    /// How the layout is known.
    pub evidence: Option<Evidence>,
    /// Whether the spec gives a layout, and not just a name.
    pub has_layout: bool,
    /// The rules for its length, by generation. With none, it ends where its layout does.
    pub lengths: &'static [LengthRule],
    /// The fixed part.
    pub fields: &'static [Field],
    /// The sequence.
    pub members: &'static [Member],
    /// The shapes, those with the fewest fields first, which is how encoding tries them.
    pub shapes: &'static [Shape],
    /// How decoding picks a shape: the first choice that holds.
    pub choices: &'static [Choice],
    /// Whether values can decide the choice, so that encoding has to check its result.
    pub has_variants: bool,
    /// Whether it or a record within it has a field that can be invalid.
    pub has_checks: bool,
    /// The tests of headers that would claim some of this packet's encodings.
    pub rivals: &'static [&'static [Test]],
    /// Whether dumps show content with no layout as words, rather than bytes.
    pub words: bool,
    /// Names that say what the record does, such as `draw`.
    pub tags: &'static [&'static str],
    /// The register writes that it makes, in order.
    pub writes: &'static [WriteRule],
    /// Its fields that name a register.
    pub mentions: &'static [MentionRule],
}

/// How a layout is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// A capture confirms it.
    Capture,
    /// It comes from a vendor's or driver's source.
    Source,
    /// Only a table lists it.
    Table,
    /// Only the size is known.
    Size,
}

/// One placement of a field. A field that moves between generations or variants has several, which
/// share a name and stand together in [`Record::fields`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// The name in the spec.
    pub name: &'static str,
    /// What the field means.
    pub doc: &'static str,
    /// Where the field, or the lowest part of a split one, lies.
    pub bits: Bits,
    /// The other parts of a split field, low first.
    pub high: &'static [Bits],
    /// How to read the bits.
    pub kind: Kind,
    /// The value is the bits shifted left by this much.
    pub shift: u8,
    /// What the bits hold of the value, before `shift`.
    pub stored: Stored,
    /// The inclusive ranges that the bits should be in. With none, all are valid.
    pub valid: &'static [(u64, u64)],
    /// Whether the spec calls it an address.
    pub is_address: bool,
    /// Whether dumps show the value in hex.
    pub hex: bool,
    /// Whether the labels of an enum are masks, which dumps join as `A|B`.
    pub flags: bool,
    /// The length of an array.
    pub count: Option<u32>,
    /// Where the value comes from in encoding.
    pub role: Role,
    /// The bits that encoding writes when it is given no value.
    pub preset: u64,
    /// The shapes that have this placement.
    pub shapes: Shapes,
    /// Whether another field shares some of the bits.
    pub overlaps: bool,
    /// Whether the field comes from a packet's header.
    pub in_header: bool,
    /// Set for a value that counts up and wraps.
    pub counter: Option<Counter>,
}

/// How to read a field's bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// An unsigned integer.
    Unsigned,
    /// A two's complement integer.
    Signed,
    /// A flag.
    Bool,
    /// An IEEE float of 16, 32 or 64 bits.
    Float,
    /// A fixed-point number.
    Fixed {
        /// Whether it is in two's complement.
        signed: bool,
        /// The bits after the point.
        fraction: u8,
    },
    /// An integer whose values have names.
    Enum(&'static Enum),
    /// Plain bytes.
    Bytes,
    /// Text up to the first NUL.
    Text,
    /// A record that any bytes of its size satisfy.
    Record(&'static Record),
}

/// What the bits of an unsigned field hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    /// The value.
    Plain,
    /// One less than the value.
    MinusOne,
    /// The power of two that the value is.
    Log2,
}

/// Where a field's value comes from in encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The caller gives it.
    Plain,
    /// It is always [`Field::preset`].
    Constant,
    /// It follows from the record's length.
    RecordLength,
    /// It follows from the length of a sequence member.
    MemberLength,
    /// It counts the records after this one in the file.
    Tally,
    /// It says where an [`Index`](super::Index) or its data lies in the file, or how large that index is.
    Placement,
    /// It is worked out unless the caller gives it.
    Computed(&'static Computed),
}

/// A sum over what encoding knows of a record, or a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computed {
    /// The constant term.
    pub constant: i64,
    /// The factor of the record's size.
    pub size: u32,
    /// The factor of the record's offset in the file.
    pub offset: u32,
    /// A sequence member's name, and the factor of its length.
    pub member: Option<(&'static str, u32)>,
    /// Set instead of all the terms.
    pub checksum: Option<Checksum>,
}

/// A counter's place among a record's counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    /// The bank's name.
    pub bank: &'static str,
    /// The index in the bank of this field, or of its first element.
    pub first: u32,
}

/// One definition of a sequence member. As with fields, several may share a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// The name in the spec.
    pub name: &'static str,
    /// What the member means.
    pub doc: &'static str,
    /// What it holds.
    pub item: Item,
    /// How many items it holds.
    pub length: Length,
    /// The size of every item, where they all have one size.
    pub stride: Option<u32>,
    /// Padding follows, up to a multiple of this from the record's start.
    pub align: u32,
    /// Set for a list with room for more elements than it uses.
    pub capacity: Option<Capacity>,
    /// The shapes that have this definition.
    pub shapes: Shapes,
}

/// What a sequence member holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// Plain bytes.
    Bytes,
    /// Text that fills its length.
    Text,
    /// Text up to the first NUL. The rest of its length is padding.
    NulText,
    /// Numbers, each read as this field at byte 0.
    Number(&'static Field),
    /// One number in LEB128, whose value is that of this 64-bit field.
    Leb128(&'static Field),
    /// Records.
    Record(&'static Record),
}

/// How many items a member holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// One, which is not a list.
    Single,
    /// A count stands just before the items.
    Prefix(Bits),
    /// It follows from the fixed part, or is constant.
    Sum(Sum),
    /// A count in LEB128 stands just before the items.
    Leb128,
    /// These bytes stand where the next item would.
    Sentinel(&'static [u8]),
    /// The bytes up to this offset in the record, at which the next member starts.
    UpTo(Sum),
    /// As many as the record has room for.
    Rest,
}

/// Room for the fixed parts of a list's elements. Their sequences follow the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// How many elements there is room for.
    pub count: u32,
    /// The size of an element's fixed part.
    pub size: u32,
}
