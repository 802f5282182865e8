//! The C names of a spec's names, and their collisions.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use gpuspec_core::text::printable;
use gpuspec_core::{Format, Generation, Record};
use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::emit::record_names::RecordNames;
use crate::names::file_stem;
use crate::syntax::Text;
use crate::{Diagnostics, Source};

/// The keywords of C and C++, and what compilers and standard headers define as macros or as types that we use.
const TAKEN: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum errno explicit export extern false float for \
    friend goto i386 if imaginary inline int int64_t linux long mutable namespace new noexcept noreturn not not_eq \
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short signed \
    size_t sizeof static static_assert static_cast stderr stdin stdout struct switch template this thread_local throw \
    true try typedef typeid typename typeof typeof_unqual uint8_t uint64_t union unix unsigned using virtual void \
    volatile wchar_t while xor xor_eq EOF NULL";

/// What the limits in `stdint.h` start with.
const LIMITS: &[&str] = &["INT", "UINT", "SIZE", "PTRDIFF", "WCHAR", "WINT", "SIG_ATOMIC"];

/// What the names of one header start with, such as `pm4_gfx11`.
#[derive(Clone)]
pub(super) struct Prefix {
    stem: String,
    records: Rc<RecordNames>,
}

impl Prefix {
    pub(super) fn new(format: &Format, generation: Generation) -> Self {
        Self { stem: file_stem(format, generation), records: Rc::new(RecordNames::new(format, generation)) }
    }

    /// A record's struct, with which the names of its functions start.
    pub(super) fn tag(&self, record: &Record) -> String {
        self.lower(self.records.of(record))
    }

    /// What a record's constants start with.
    pub(super) fn constant(&self, record: &Record) -> String {
        self.upper(self.records.of(record))
    }

    /// For a type or a function.
    pub(super) fn lower(&self, name: &str) -> String {
        format!("{}_{}", self.stem.to_lowercase(), name.to_snake_case())
    }

    /// For a constant.
    pub(super) fn upper(&self, name: &str) -> String {
        format!("{}_{}", self.stem.to_uppercase(), name.to_shouty_snake_case())
    }

    /// For a member of a struct.
    pub(super) fn member(&self, name: &str) -> String {
        let is_limit = LIMITS.iter().any(|start| name.starts_with(start))
            && ["_MAX", "_MIN", "_WIDTH"].iter().any(|end| name.ends_with(end));
        let is_ours = name.starts_with("GPUSPEC_") || name.starts_with(&format!("{}_", self.stem.to_uppercase()));
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            format!("_{name}")
        } else if is_limit || is_ours || TAKEN.split(' ').any(|taken| taken == name) {
            format!("{name}_")
        } else {
            name.to_owned()
        }
    }
}

/// What in a spec a C name stands for.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// Such as "label".
    pub(super) kind: &'static str,
    pub(super) name: &'static str,
    /// The enum, record or register that has it.
    pub(super) owner: Option<&'static str>,
}

impl Origin {
    pub(super) fn new(kind: &'static str, name: &'static str) -> Self {
        Self { kind, name, owner: None }
    }

    pub(super) fn record(record: &Record) -> Self {
        Self::new("record", record.name)
    }

    pub(super) fn of(self, owner: &'static str) -> Self {
        Self { owner: Some(owner), ..self }
    }

    fn described(self) -> String {
        let owner = self.owner.map(|owner| format!(" of `{}`", printable(owner))).unwrap_or_default();
        format!("the {} `{}`{owner}", self.kind, printable(self.name))
    }

    /// A name is a slice of its source, unless the generator put it together. Its owner then shows the place.
    fn place(self, sources: &[Source]) -> Text {
        let is_written =
            |name: &&str| sources.iter().any(|source| source.text.as_bytes().as_ptr_range().contains(&name.as_ptr()));
        Text::at([self.name].into_iter().chain(self.owner).find(is_written).unwrap_or(self.name))
    }
}

/// The names that a header declares.
pub(super) struct Namespace {
    pub(super) prefix: Prefix,
    declared: HashMap<String, Origin>,
    collisions: Vec<(String, Origin, Origin)>,
}

impl Namespace {
    pub(super) fn new(prefix: Prefix) -> Self {
        Self { prefix, declared: HashMap::new(), collisions: Vec::new() }
    }

    /// Notes a name, and gives it back. A tag comes as `struct NAME`, and a member as `STRUCT.NAME`.
    pub(super) fn declare(&mut self, name: String, origin: Origin) -> String {
        match self.declared.entry(name.clone()) {
            Entry::Occupied(first) => self.collisions.push((name.clone(), origin, *first.get())),
            Entry::Vacant(free) => _ = free.insert(origin),
        }
        name
    }

    /// An error for each name that was declared twice.
    pub(super) fn check(&self, sources: &[Source]) -> Result<(), Diagnostics> {
        let mut errors = Diagnostics::new(sources);
        // Two records collide in each of their functions and constants too.
        let mut reported = HashSet::new();
        let is_new =
            |(_, second, first): &&(_, Origin, Origin)| reported.insert((second.described(), first.described()));
        for (name, second, first) in self.collisions.iter().filter(is_new) {
            let message = format!("{} and {} both give `{name}` in C", second.described(), first.described());
            errors.clash(second.place(sources), message, first.place(sources), "the other is here");
        }
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}
