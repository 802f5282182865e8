//! The keys of the rules that say what a record writes and points to.

use super::containers::Named;
use super::section::section;
use super::text::Text;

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
        relative: Option<Text> = FLAG,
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
        relative: Option<Text> = FLAG,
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
