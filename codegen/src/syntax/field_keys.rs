//! The keys of fields and sequence members.

use super::containers::{Many, Named};
use super::section::section;
use super::text::Text;

pub(crate) type Fields = Named<Many<FieldSpec>>;
pub(crate) type Members = Named<Many<MemberSpec>>;

section! {
    /// A value at a fixed position.
    FieldSpec, by generation {
        /// The 32-bit word that holds the field, or a range such as 3-4.
        word: Option<Text>,
        /// The byte that holds the field, or a range such as 6-7.
        byte: Option<Text>,
        /// high:low, or one bit.
        bits: Option<Text>,
        /// A built-in type, an enum or a record.
        r#type: Option<Text> = TYPES,
        /// The size of bytes or a string.
        size: Option<Text>,
        /// The value is the bits shifted left by this much.
        shift: Option<Text>,
        /// What the bits hold of the value: plain, minus_one or log2.
        stored: Option<Text> = STORED,
        /// The values that it may have, such as 1..64 | 128, or nonzero.
        valid: Option<Text>,
        /// hex, decimal, or flags for an enum whose labels are masks.
        show: Option<Text> = SHOW,
        /// The length of an array.
        count: Option<Text>,
        /// The bytes from one element of an array to the next.
        stride: Option<Text>,
        /// The pieces of a split field, low first.
        parts: Option<Vec<PartSpec>>,
        /// The value that the field always has.
        r#const: Option<Text>,
        /// The value that encoding uses when none is given.
        default: Option<Text>,
        /// The value that encoding works out: a sum over size, offset and a list's length.
        computed: Option<Text>,
        /// How encoding works the field out from other bits, such as odd_parity or crc32.
        checksum: Option<Text> = CHECKSUMS,
        /// What the checksum covers: a field, or bytes such as 0..19 or 12... Default: the whole record.
        of: Option<Text>,
        /// If true, the field is there only when the record is long enough.
        optional: Option<Text> = FLAG,
        /// If true, the field shares bits with another on purpose.
        overlaps: Option<Text> = FLAG,
        /// The group whose members stand here.
        group: Option<Text>,
        /// What goes before the names of the group's members.
        prefix: Option<Text>,
        /// The bank of a value that counts up and wraps.
        counter: Option<Text>,
        /// The counter's index in its bank.
        first: Option<Text>,
        /// little or big.
        endian: Option<Text> = ENDIAN,
    }
}

section! {
    /// One piece of a split field.
    PartSpec {
        /// The 32-bit word that holds the piece, or a range.
        word: Option<Text>,
        /// The byte that holds the piece, or a range.
        byte: Option<Text>,
        /// high:low, or one bit.
        bits: Option<Text>,
        /// u8, u16 or u32.
        r#type: Option<Text> = PART_TYPES,
        /// The bytes from one element of an array to the next.
        stride: Option<Text>,
    }
}

section! {
    /// A member of a sequence.
    MemberSpec, by generation {
        /// A sized number, an enum, address, uleb128, sleb128, bytes, string or a record.
        r#type: Option<Text> = TYPES,
        /// The type of a list's elements.
        list: Option<Text> = TYPES,
        /// The bytes of an enum's value or an address, or of the `sentinel` of records that vary in size.
        size: Option<Text>,
        /// u8 to u64 or uleb128 for a count before the items, a number, a sum over one field, or rest.
        length: Option<Text>,
        /// Instead of `length`: the value that stands after the last item.
        sentinel: Option<Text>,
        /// Where it starts in the record, as a sum over one field.
        offset: Option<Text>,
        /// Pad to a multiple of this many bytes from the record's start.
        align: Option<Text>,
        /// If true, a counted string ends at its first NUL.
        nul: Option<Text> = FLAG,
        /// The list has room for this many elements, used or not.
        capacity: Option<Text>,
        /// hex or decimal.
        show: Option<Text> = SHOW,
        /// little or big.
        endian: Option<Text> = ENDIAN,
    }
}
