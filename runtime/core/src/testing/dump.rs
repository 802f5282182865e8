//! A sample's values as lines that can be compared: in bit order, and each with its whole path.

use std::string::{String, ToString};
use std::vec::Vec;

use crate::dump::TextWriter;
use crate::{Field, Key, Nest, Record, Role, Shapes, Value, View, Visitor, describe};

const VALUES_A_ROW: usize = 8;
const BYTES_A_ROW: usize = 32;
/// Of a longer list, more would only repeat the names that the elements have in their own snapshot.
const MOST_RECORDS: usize = 2;

/// One line of a dump.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct DumpLine {
    /// Such as `pairs[1].offset`.
    pub(super) path: String,
    /// The last part of the path, indented by its depth.
    pub(super) key: String,
    /// Empty where the lines below have the content.
    pub(super) value: String,
}

pub(super) fn lines(view: View<'_>) -> Vec<DumpLine> {
    let mut tree = Tree { open: vec![Branch { key: String::new(), nest: Nest::Map, children: Vec::new() }] };
    view.at(0).walk(&mut tree);
    let mut children = tree.open.swap_remove(0).children;
    sort(&mut children, view.record(), view.shape().into_iter().collect());
    let mut lines = Vec::new();
    children.iter().for_each(|child| child.flatten("", 0, &mut lines));
    lines
}

enum Twig {
    Leaf { key: String, value: String },
    Branch(Branch),
}

struct Branch {
    key: String,
    nest: Nest,
    children: Vec<Twig>,
}

struct Tree {
    open: Vec<Branch>,
}

impl Tree {
    fn push(&mut self, twig: Twig) {
        self.open.last_mut().expect("the root stays open").children.push(twig);
    }
}

impl Visitor for Tree {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        match value {
            Value::Bytes(bytes) if bytes.len() > BYTES_A_ROW => {
                self.begin(key, Nest::List);
                for (row, at) in bytes.chunks(BYTES_A_ROW).zip((0..).step_by(BYTES_A_ROW)) {
                    self.value(Key::Index(at), Value::Bytes(row));
                }
                self.end();
            }
            _ => self.push(Twig::Leaf { key: key.to_string(), value: TextWriter::to_string(|text| text.bare(value)) }),
        }
    }

    /// As in the command line's dumps, a header's flags show only when they are set.
    fn field(&mut self, field: &Field, value: Value<'_>) {
        if !(field.in_header && value == Value::Bool(false)) {
            self.value(Key::Name(field.name), value);
        }
    }

    fn derived(&mut self, field: &Field, value: Value<'_>) {
        if field.role != Role::RecordLength {
            self.field(field, value);
        }
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        self.open.push(Branch { key: key.to_string(), nest, children: Vec::new() });
    }

    fn end(&mut self) {
        let mut branch = self.open.pop().expect("each end has its begin");
        match (branch.nest, branch.children.first()) {
            (Nest::Record(record), _) => sort(&mut branch.children, record, Shapes::ALL),
            (Nest::List, Some(Twig::Branch(_))) if branch.children.len() > MOST_RECORDS => {
                let more = branch.children.split_off(MOST_RECORDS).len();
                branch.children.push(Twig::Leaf { key: "[...]".into(), value: format!("{more} more") });
            }
            _ => {}
        }
        self.push(Twig::Branch(branch));
    }
}

/// Puts the fields in bit order, and leaves the rest after them as it is.
fn sort(children: &mut [Twig], record: &Record, shapes: Shapes) {
    children.sort_by_cached_key(|child| {
        let own = record.fields.iter().filter(|field| field.name == child.key() && field.shapes.meets(shapes));
        own.map(describe::bit_order).min().unwrap_or(u32::MAX)
    });
}

impl Twig {
    fn key(&self) -> &str {
        match self {
            Self::Leaf { key, .. } | Self::Branch(Branch { key, .. }) => key,
        }
    }

    /// The content on one line.
    fn inline(&self) -> String {
        match self {
            Self::Leaf { value, .. } => value.clone(),
            Self::Branch(branch) => format!("{{{}}}", pairs(&branch.children)),
        }
    }

    fn flatten(&self, parent: &str, depth: usize, lines: &mut Vec<DumpLine>) {
        let key = self.key();
        let dot = if parent.is_empty() || key.starts_with('[') { "" } else { "." };
        let path = format!("{parent}{dot}{key}");
        let line = |value| DumpLine { path: path.clone(), key: format!("{}{key}", "  ".repeat(depth)), value };
        let Self::Branch(Branch { nest, children, .. }) = self else { return lines.push(line(self.inline())) };
        match nest {
            _ if children.is_empty() => lines.push(line("none".into())),
            Nest::Record(record) if record.is_flat() => lines.push(line(pairs(children))),
            Nest::Values => {
                for (row, at) in children.chunks(VALUES_A_ROW).zip((0..).step_by(VALUES_A_ROW)) {
                    let first = line(row.iter().map(Self::inline).collect::<Vec<_>>().join(" "));
                    let later = || DumpLine { path: format!("{path}[{at}]"), key: String::new(), ..first.clone() };
                    lines.push(if at == 0 { first.clone() } else { later() });
                }
            }
            _ => {
                lines.push(line(String::new()));
                children.iter().for_each(|child| child.flatten(&path, depth + 1, lines));
            }
        }
    }
}

fn pairs(children: &[Twig]) -> String {
    children.iter().map(|child| format!("{}={}", child.key(), child.inline())).collect::<Vec<_>>().join(" ")
}
