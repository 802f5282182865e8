//! A record on its way to becoming a descriptor.

use gpuspec_core::{Algorithm, Field, Gens, Length, Member, Record, Role, ShapeId, Shapes, Sum, Test};

use super::linear::Linear;
use crate::model::GroupField;
use crate::syntax::{ExampleSpec, RecordSpec, Text};

/// One definition of a field, before it is known which shapes have it.
#[derive(Clone)]
pub struct DeclaredField {
    pub name: Text,
    pub gens: Gens,
    /// A nested record's size, a counter's index and the roles that lengths give are still to come.
    pub field: Field,
    pub optional: bool,
    pub first: Option<u32>,
    pub computed: Option<Text>,
    pub checksum: Option<DeclaredChecksum>,
    pub from_group: Option<FromGroup>,
}

/// A checksum, before it is known where the field that it may name lies.
#[derive(Clone, Copy)]
pub struct DeclaredChecksum {
    pub algorithm: Algorithm,
    pub of: Option<Text>,
}

/// The innermost group that holds a field, the field's name there, and where the group is placed.
#[derive(Clone, Copy)]
pub struct FromGroup {
    pub group: &'static str,
    pub member: &'static str,
    pub byte: u32,
}

/// One definition of a member, before it is known which shapes have it.
#[derive(Clone)]
pub struct DeclaredMember {
    pub name: Text,
    pub gens: Gens,
    /// The sizes of nested records are still to come, and so is a length that `sum` gives.
    pub member: Member,
    pub sum: Option<Linear>,
}

/// The part that all variants share, or what one adds.
#[derive(Default)]
pub struct Declarations<'a> {
    pub at: Text,
    pub gens: Gens,
    pub size: Option<(Text, u32)>,
    pub when: &'a [(Text, Text)],
    pub fields: Vec<DeclaredField>,
    pub members: Vec<DeclaredMember>,
}

/// A record with its parts declared.
pub struct Draft<'a> {
    pub name: Text,
    /// All but the layout.
    pub record: Record,
    pub common: Declarations<'a>,
    pub variants: Vec<Declarations<'a>>,
    pub length: Option<Linear>,
    /// The size that it has even with no fields: its header's, or a register's.
    pub least: u32,
    /// Its definition, for the keys that are read once it is laid out.
    pub spec: Option<&'a RecordSpec>,
}

/// A header with its fields declared.
pub struct HeaderDraft {
    pub name: Text,
    pub doc: &'static str,
    pub size: u32,
    pub fields: Vec<DeclaredField>,
    pub length: Option<Linear>,
    /// The fields that tell its packets apart. Packets are sorted by the first, and tested for the others.
    pub keys: Vec<Field>,
    pub tests: Vec<Test>,
}

/// What becomes a shape.
#[derive(Clone, PartialEq)]
pub struct ShapeDraft {
    /// The index of its variant, and where that is written.
    pub variant: (usize, Text),
    pub gens: Gens,
    pub size: u32,
    pub fields: Vec<(Text, Field)>,
    pub members: Vec<(Text, Member)>,
    /// Any one set of tests selects the layout.
    pub tests: Vec<Vec<Test>>,
    /// The same for what all variants share.
    pub common_tests: Vec<Vec<Test>>,
    /// The length, and the bytes that hold its fields.
    pub rule: Option<(Sum, u32)>,
}

/// A packet that is laid out, but not yet among the format's records.
pub struct PacketDraft<'a> {
    pub draft: Draft<'a>,
    pub layouts: Vec<ShapeDraft>,
    pub typed: bool,
    pub examples: &'a [ExampleSpec],
}

/// The fields and members of all a record's layouts, by name.
pub struct Joined {
    /// The shape that each layout becomes.
    pub ids: Vec<ShapeId>,
    pub fields: Vec<Namesakes<Field>>,
    pub members: Vec<Namesakes<Member>>,
}

/// The definitions that share a name, each with the shapes that have it.
pub struct Namesakes<T> {
    pub name: Text,
    pub definitions: Vec<(T, Shapes)>,
}

impl DeclaredField {
    /// What a `const` asks of the field.
    pub fn constant_test(&self) -> Option<Test> {
        let Field { name, bits, role, preset, .. } = self.field;
        (role == Role::Constant).then_some(Test { name, bits, low: preset, high: preset })
    }
}

impl<'a> Draft<'a> {
    /// A record with no variants and no keys but its fields.
    pub fn plain(name: Text, record: Record, common: Declarations<'a>) -> Self {
        Self { name, record, common, variants: Vec::new(), length: None, least: 0, spec: None }
    }

    /// The fields that it has from groups, once it is the record with this id.
    pub fn group_fields(&self, record: u32) -> impl Iterator<Item = GroupField> {
        let fields = [&self.common].into_iter().chain(&self.variants).flat_map(|own| &own.fields);
        fields.filter_map(move |declared| {
            let FromGroup { group, member, byte } = declared.from_group?;
            Some(GroupField { record, field: declared.field.name, gens: declared.gens, group, member, byte })
        })
    }
}

impl ShapeDraft {
    /// The names that a dump always gives for this layout, sorted.
    pub fn given_names(&self) -> Vec<&'static str> {
        let fields = self.fields.iter().filter(|(_, field)| field.role == Role::Plain).map(|(_, field)| field.name);
        let members = self.members.iter().filter(|(_, member)| !matches!(member.length, Length::UpTo(_)));
        let mut names: Vec<_> = fields.chain(members.map(|(_, member)| member.name)).collect();
        names.sort_unstable();
        names
    }
}

impl Joined {
    pub fn names(&self) -> impl Iterator<Item = Text> {
        self.fields.iter().map(|field| field.name).chain(self.members.iter().map(|member| member.name))
    }
}
