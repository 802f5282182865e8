//! Writes the C that prints a struct's values, by the names that the manual gives its members.

use gpuspec_core::{Field, Generation, Item, Kind, Member, Record, Role, Shapes};
use heck::ToSnakeCase;

/// Whether a struct has a member for the field.
pub fn is_shown(field: &Field) -> bool {
    !matches!(field.role, Role::Constant | Role::RecordLength | Role::MemberLength)
}

pub struct Shower<'a> {
    pub header: &'a str,
    pub prefix: String,
    pub generation: Generation,
}

impl Shower<'_> {
    pub fn name(&self, record: &Record) -> String {
        format!("{}_{}", self.prefix, record.name.to_snake_case())
    }

    /// The function `NAME_show`.
    pub fn function(&self, record: &Record) -> String {
        let (name, every) = (self.name(record), record.shapes_in(self.generation));
        let (_, rest) = self.header.split_once(&format!("\nstruct {name} {{\n")).expect("the struct is there");
        let (definition, _) = rest.split_once("\n};").unwrap();
        let member = |name: &str| {
            let is_escaped = [";", "["].iter().any(|end| definition.contains(&format!("{name}_{end}")));
            match name.starts_with(|first: char| first.is_ascii_digit()) {
                true => format!("_{name}"),
                false if is_escaped => format!("{name}_"),
                false => name.to_owned(),
            }
        };
        let if_there = |name: &str, shapes: Shapes, statement: String| match shapes & every == every {
            true => format!("    {statement}\n"),
            false => format!("    if (v->_has_{name}) {{ {statement} }}\n"),
        };
        let mut body = String::new();
        for namesakes in record.fields.chunk_by(|a, b| a.name == b.name) {
            for field in namesakes.iter().filter(|field| is_shown(field) && field.shapes.meets(every)).take(1) {
                let shown = namesakes.iter().filter(|field| is_shown(field));
                let shapes = shown.fold(Shapes::NONE, |all, field| all | field.shapes);
                body += &if_there(field.name, shapes, self.field(field, &format!("v->{}", member(field.name))));
            }
        }
        for namesakes in record.members.chunk_by(|a, b| a.name == b.name) {
            for first in namesakes.iter().filter(|member| member.shapes.meets(every)).take(1) {
                let shapes = namesakes.iter().fold(Shapes::NONE, |all, member| all | member.shapes);
                body += &if_there(first.name, shapes, self.member(&name, first, &member(first.name)));
            }
        }
        format!("void {name}_show(void *value) {{\n    struct {name} *v = value;\n    (void)v;\n{body}}}\n")
    }

    fn field(&self, field: &Field, member: &str) -> String {
        match field.count {
            Some(count) => {
                format!("for (size_t i = 0; i < {count}; i++) {}", self.value(field, &format!("{member}[i]")))
            }
            None => self.value(field, member),
        }
    }

    fn value(&self, field: &Field, value: &str) -> String {
        match field.kind {
            Kind::Signed => format!("show_signed({value});"),
            Kind::Float if field.width() < 64 => format!("show_float({value});"),
            Kind::Float | Kind::Fixed { .. } => format!("show_double({value});"),
            Kind::Bytes => format!("show_bytes({value}, gpuspec_text_size({value}, sizeof {value}));"),
            Kind::Text => format!("show_bytes({value}, strlen({value}));"),
            Kind::Record(held) => format!("{}_show(&{value});", self.name(held)),
            _ => format!("show_integer({value});"),
        }
    }

    fn member(&self, record: &str, member: &Member, ident: &str) -> String {
        let stem = if ident.starts_with('_') { ident } else { member.name };
        let (count, at) = (format!("v->{stem}_count"), format!("{record}_{}_at", member.name));
        let each = format!("for (size_t i = 0; i < {count}; i++)");
        match member.item {
            Item::Number(field) if member.is_list() => format!("{each} {}", self.value(field, &format!("{at}(v, i)"))),
            Item::Number(field) => self.value(field, &format!("v->{ident}")),
            Item::Record(held) if member.is_list() => {
                let held = self.name(held);
                format!(
                    "{{ struct {held} *items = calloc({count} + 1, sizeof *items); \
                     {each} {{ assert({at}(v, i, &items[i])); {held}_show(&items[i]); }} \
                     v->{ident} = items; v->{stem}_bytes = NULL; }}"
                )
            }
            Item::Record(held) => format!("{}_show(&v->{ident});", self.name(held)),
            _ => format!("show_bytes(v->{ident}, {count});"),
        }
    }
}
