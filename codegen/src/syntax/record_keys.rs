//! The keys of records, headers and registers.

use super::containers::{Many, Named, Tree};
use super::field_keys::{Fields, Members};
use super::rule_keys::{BaseSpec, MentionSpec, PointerSpec, WriteSpec};
use super::section::section;
use super::text::Text;

section! {
    /// A kind of packet header.
    HeaderSpec {
        /// What the header is for.
        doc: Option<Text>,
        /// Its size in bytes.
        size: Option<Text>,
        /// The field that tells its packets apart, or several, as in op/sub_op.
        key: Option<Text>,
        /// A packet's size in bytes, as a sum over fields.
        length: Option<Text>,
        /// Its fields. Those with `const` recognise it.
        fields: Fields,
    }
}

section! {
    /// The value of an enum's label or of an opcode.
    ValueSpec, by generation, short for value {
        /// The number.
        value: Option<Text>,
    }
}

section! {
    /// A record or a packet.
    RecordSpec, by generation {
        /// The name in dumps, where it is not the record's own.
        name: Option<Text>,
        /// A packet's header.
        header: Option<Text>,
        /// The value of the header's key, or of its first keys, as in 1/5.
        opcode: Option<Many<ValueSpec>>,
        /// The engines that have the packet.
        engines: Option<Vec<Text>>,
        /// How the layout is known: capture, source, table or size.
        evidence: Option<Text> = EVIDENCE,
        /// If true, the entry corrects a vendor table, and an import does not replace it.
        correction: Option<Text> = FLAG,
        /// The record's size in bytes, as a sum over its fields.
        length: Option<Text>,
        /// The size of the fixed part in bytes.
        size: Option<Text>,
        /// The size of the fixed part in 32-bit words.
        words: Option<Text>,
        /// The values that fields must have.
        when: Named<Text>,
        /// The fixed part.
        fields: Option<Fields>,
        /// The variable part.
        sequence: Option<Members>,
        /// Alternative layouts. Decoding takes the first that fits.
        variants: Option<Vec<VariantSpec>>,
        /// Names that say what the record does, such as draw or wait.
        tags: Vec<Text>,
        /// The registers that the record writes.
        writes: Option<Many<WriteSpec>>,
        /// The fields that name a register, whose value the record does not hold.
        register_fields: Named<Many<MentionSpec>>,
        /// The fields that point to other data.
        pointers: Named<Many<PointerSpec>>,
        /// The fields that set the bases from which pointers count.
        bases: Named<Many<BaseSpec>>,
        /// Bytes from a capture or a vendor's header, with their values.
        examples: Vec<ExampleSpec>,
    }
}

section! {
    /// One of a record's alternative layouts.
    VariantSpec, by generation {
        /// The size of the fixed part in bytes.
        size: Option<Text>,
        /// The size of the fixed part in 32-bit words.
        words: Option<Text>,
        /// The values that select this variant.
        when: Named<Text>,
        /// Fields besides the record's own.
        fields: Fields,
        /// Members after the record's own.
        sequence: Members,
    }
}

section! {
    /// A named address.
    RegisterSpec, by generation, short for address {
        /// The byte address.
        address: Option<Text>,
        /// Instead of `address`: the bytes from the base of each engine.
        offset: Option<Text>,
        /// The engines that have it.
        engines: Option<Vec<Text>>,
        /// Its size in 32-bit words: 1 or 2.
        words: Option<Text>,
        /// The length of an array, whose name has a # where the index goes.
        count: Option<Text>,
        /// The bytes from one register of an array to the next.
        stride: Option<Text>,
        /// The index that a packet which writes it must carry.
        write_index: Option<Text>,
        /// The record that gives its fields.
        r#type: Option<Text>,
        /// Its fields.
        fields: Option<Fields>,
        /// If true, the entry corrects a vendor table, and an import does not replace it.
        correction: Option<Text> = FLAG,
    }
}

section! {
    /// One whole record, and values that it holds.
    ExampleSpec {
        /// Where the bytes are from.
        doc: Option<Text>,
        /// The generation to read it as. Default: the record's oldest.
        r#gen: Option<Text>,
        /// The record as little-endian 32-bit words.
        words: Option<Vec<Text>>,
        /// The record as hex bytes.
        bytes: Option<Text>,
        /// Any of the fields, as a JSON dump gives them.
        values: Named<Tree>,
    }
}
