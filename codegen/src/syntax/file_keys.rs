//! The keys of a file, and of what it says of its format as a whole.

use super::containers::{Many, Named};
use super::field_keys::Fields;
use super::record_keys::{HeaderSpec, RecordSpec, RegisterSpec, ValueSpec};
use super::section::section;
use super::text::Text;

/// A spec file with the name of its format.
pub(crate) struct File {
    pub(crate) format: Text,
    pub(crate) spec: FileSpec,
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
        endian: Option<Text> = ENDIAN,
        /// If false, this file's records get descriptors but no Rust types.
        typed: Option<Text> = FLAG,
        /// If true, `spec import` wrote the file, and at run time its entries give way to corrections.
        imported: Option<Text> = FLAG,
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
        body: Option<Text> = BODY,
        /// What becomes of a packet that no layout fits: damage or keep.
        misfits: Option<Text> = MISFITS,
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
