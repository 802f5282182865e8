//! The spec language as written. Every scalar stays text here, so that the checks can place and
//! gather all errors, and so that YAML retypes nothing.

mod containers;
pub(crate) mod keywords;
mod load;
mod nesting;
mod register_arrays;
#[cfg(feature = "tools")]
pub(crate) mod schema;
mod section;
mod text;
mod yaml;

pub(crate) use containers::{Many, Named, Tree};
use section::section;
pub(crate) use text::Text;
pub(crate) use yaml::load;

/// A spec file with the name of its format.
pub(crate) struct File {
    pub(crate) format: Text,
    pub(crate) spec: FileSpec,
}

/// The generations that a definition is for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span<'a> {
    pub(crate) since: Option<Text>,
    pub(crate) until: Option<Text>,
    pub(crate) gens: Option<&'a [Text]>,
}

section! {
    /// A spec file.
    FileSpec {
        /// The format that the file belongs to. Default: the name of its folder.
        format: Option<Text>,
        /// What the format is.
        doc: Option<Text>,
        /// The format's generations, oldest first.
        generations: Option<Vec<Text>>,
        /// The engines that packets can be limited to.
        engines: Option<Vec<Text>>,
        /// Other names that people use for each generation.
        generation_aliases: Named<Vec<Text>>,
        /// Other names that people use for each engine.
        engine_aliases: Named<Vec<Text>>,
        /// The byte address from which each engine's own registers count.
        engine_bases: Named<Many<ValueSpec>>,
        /// How the format's files are known.
        file: Option<FileKindSpec>,
        /// How records follow each other in a file.
        stream: Option<StreamSpec>,
        /// The byte order of this file's fields: little or big.
        endian: Option<Text> = keywords::ENDIAN,
        /// If false, this file's records get descriptors but no Rust types.
        typed: Option<Text> = keywords::FLAG,
        /// If true, `spec import` wrote the file, and at run time its entries give way to corrections.
        imported: Option<Text> = keywords::FLAG,
        /// Names for values.
        enums: Named<Named<Many<ValueSpec>>>,
        /// Sets of fields to use in several places.
        groups: Named<Fields>,
        /// Records that are not packets.
        records: Named<RecordSpec>,
        /// The kinds of packet header.
        headers: Named<HeaderSpec>,
        /// Records that start with a header.
        packets: Named<RecordSpec>,
        /// Named addresses.
        registers: Named<Many<RegisterSpec>>,
    }
}

section! {
    /// How a format's files are known.
    FileKindSpec {
        /// Their extensions, without the dot.
        extensions: Vec<Text>,
        /// Bytes that they have at a fixed place, or a list of alternatives.
        magic: Option<Many<MagicSpec>>,
    }
}

section! {
    /// Bytes that mark a file.
    MagicSpec {
        /// Where they start. Default: 0.
        byte: Option<Text>,
        /// The bytes in hex.
        bytes: Option<Text>,
        /// The bytes as text.
        text: Option<Text>,
    }
}

section! {
    /// How records follow each other in a file.
    StreamSpec {
        /// The header of packets that name none.
        header: Option<Text>,
        /// Instead of headers: the one record that repeats.
        record: Option<Text>,
        /// The record that opens the file.
        first: Option<Text>,
        /// The field of `first` that counts the records after it.
        count: Option<Text>,
        /// How content with no layout is shown: bytes or words.
        body: Option<Text> = keywords::BODY,
        /// What becomes of a packet that no layout fits: damage or keep.
        misfits: Option<Text> = keywords::MISFITS,
        /// The name in dumps of a packet that no entry matches.
        unknown: Option<Text>,
        /// Set if the fixed parts of the records stand in a table, and their members elsewhere in the file.
        index: Option<IndexSpec>,
    }
}

section! {
    /// The table through which a file's records are found.
    IndexSpec {
        /// The field of `first` that gives the table's offset. Default: the table follows that record.
        offset: Option<Text>,
        /// The field of `first` that gives the table's size in bytes, unless the stream has a `count`.
        size: Option<Text>,
        /// For each member of the record, the field that gives its offset in the file.
        offsets: Named<Text>,
        /// The field of the record that says what kind of data it has, by which `stats` counts.
        kind: Option<Text>,
    }
}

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
        evidence: Option<Text> = keywords::EVIDENCE,
        /// If true, the entry corrects a vendor table, and an import does not replace it.
        correction: Option<Text> = keywords::FLAG,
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
    /// Register writes that a record makes.
    WriteSpec, by generation {
        /// The register's byte address, as a sum over fields.
        to: Option<Text>,
        /// The field that holds the value.
        value: Option<Text>,
        /// Instead of `value`: the list of numbers that goes to a run of registers.
        values: Option<Text>,
        /// The bytes from one register of a run to the next. Default: 4.
        step: Option<Text>,
        /// How often the address of a run moves on. Default: for every value.
        steps: Option<Text>,
        /// The list of records in which `to` and `value` are fields.
        each: Option<Text>,
        /// If true, the address counts from the base of the engine that runs the record.
        relative: Option<Text> = keywords::FLAG,
        /// The values that the record's fields must have.
        when: Named<Text>,
    }
}

section! {
    /// The register that a field names.
    MentionSpec, by generation, short for to {
        /// The register's byte address, as a sum over fields. Default: the field's value.
        to: Option<Text>,
        /// If true, the address counts from the base of the engine that runs the record.
        relative: Option<Text> = keywords::FLAG,
        /// The values that the record's fields must have.
        when: Named<Text>,
    }
}

section! {
    /// What a field points to.
    PointerSpec, by generation, short for to {
        /// One of `records`. Default: plain bytes.
        to: Option<Text>,
        /// The base that the field counts from. Default: it is a whole address.
        base: Option<Text>,
        /// How many records: a sum over fields, or unknown. Default: 1.
        count: Option<Text>,
        /// Instead of `count`: how many bytes, as a sum over fields.
        size: Option<Text>,
        /// Names that say what it points to, such as kernel.
        tags: Vec<Text>,
        /// The values that the record's fields must have.
        when: Named<Text>,
    }
}

section! {
    /// The base that a field sets.
    BaseSpec, by generation, short for sets {
        /// The name of the base.
        sets: Option<Text>,
        /// The values that the record's fields must have.
        when: Named<Text>,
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

pub(crate) type Fields = Named<Many<FieldSpec>>;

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
        r#type: Option<Text> = keywords::TYPES,
        /// The size of bytes or a string.
        size: Option<Text>,
        /// The value is the bits shifted left by this much.
        shift: Option<Text>,
        /// What the bits hold of the value: plain, minus_one or log2.
        stored: Option<Text> = keywords::STORED,
        /// The values that it may have, such as 1..64 | 128, or nonzero.
        valid: Option<Text>,
        /// hex, decimal, or flags for an enum whose labels are masks.
        show: Option<Text> = keywords::SHOW,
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
        checksum: Option<Text> = keywords::CHECKSUMS,
        /// What the checksum covers: a field, or bytes such as 0..19 or 12... Default: the whole record.
        of: Option<Text>,
        /// If true, the field is there only when the record is long enough.
        optional: Option<Text> = keywords::FLAG,
        /// If true, the field shares bits with another on purpose.
        overlaps: Option<Text> = keywords::FLAG,
        /// The group whose members stand here.
        group: Option<Text>,
        /// What goes before the names of the group's members.
        prefix: Option<Text>,
        /// The bank of a value that counts up and wraps.
        counter: Option<Text>,
        /// The counter's index in its bank.
        first: Option<Text>,
        /// little or big.
        endian: Option<Text> = keywords::ENDIAN,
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
        r#type: Option<Text> = keywords::PART_TYPES,
        /// The bytes from one element of an array to the next.
        stride: Option<Text>,
    }
}

pub(crate) type Members = Named<Many<MemberSpec>>;

section! {
    /// A member of a sequence.
    MemberSpec, by generation {
        /// A sized number, an enum, address, uleb128, sleb128, bytes, string or a record.
        r#type: Option<Text> = keywords::TYPES,
        /// The type of a list's elements.
        list: Option<Text> = keywords::TYPES,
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
        nul: Option<Text> = keywords::FLAG,
        /// The list has room for this many elements, used or not.
        capacity: Option<Text>,
        /// hex or decimal.
        show: Option<Text> = keywords::SHOW,
        /// little or big.
        endian: Option<Text> = keywords::ENDIAN,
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
        correction: Option<Text> = keywords::FLAG,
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
