//! Turns structs and groups into records, arrays and lists.

use std::collections::HashMap;

use super::xml::{self, Class, DEPTH, Group, Item, Items, MOST_BITS, Part};
use crate::import::notes::Notes;
use crate::import::table::{Array, Field, Kind, Layout, Table};
use crate::import::{Error, spelling};
use crate::limits;

/// Builds the table of one generation.
pub(super) struct Builder<'a> {
    pub(super) table: Table,
    pub(super) notes: &'a mut Notes,
    items: &'a Items<'a>,
    /// The fewest bits that any field gives each type.
    narrowest: HashMap<&'a str, u32>,
    depth: usize,
}

/// The parts of an item, as the language has them.
pub(super) struct Body {
    pub(super) fields: Vec<Field>,
    pub(super) tail: Option<(String, Kind)>,
    /// The byte at which the tail starts.
    pub(super) tail_start: Option<u32>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(items: &'a Items<'a>, notes: &'a mut Notes) -> Self {
        let mut narrowest = HashMap::new();
        let mut parts: Vec<&Part> = items.values().flatten().flat_map(|item| &item.parts).collect();
        while let Some(part) = parts.pop() {
            match part {
                Part::Group(group) => parts.extend(&group.parts),
                Part::Field(field) => {
                    let least = narrowest.entry(&*field.type_name).or_insert(field.width);
                    *least = field.width.min(*least);
                }
            }
        }
        Self { table: Table::default(), notes, items, narrowest, depth: 0 }
    }

    /// The struct or enum that a field can name.
    pub(super) fn named(&self, name: &str) -> Option<&'a Item> {
        self.items.get(name)?.iter().copied().find(|item| matches!(item.class, Class::Struct | Class::Enum(_)))
    }

    /// The layout of a struct or register, which is added to the table when it is first needed.
    pub(super) fn record(&mut self, item: &Item) -> Result<Layout, Error> {
        let name = spelling::plain(&item.name);
        if let Some(layout) = self.table.records.get(&name) {
            return Ok(layout.clone());
        }
        if self.depth > DEPTH {
            return Err(Error::invalid(&item.name, format!("it holds itself, or structs nest over {DEPTH} deep")));
        }
        self.depth += 1;
        let Body { fields, tail, tail_start } = self.body(&name, item.parts.iter())?;
        self.depth -= 1;
        let reach = reach(&fields);
        let words = item.length.unwrap_or(0).max(reach.div_ceil(32)).max(1);
        // The length is in words, even of a struct that is only ever half of one.
        let used =
            self.narrowest.get(&*item.name).filter(|&&bits| bits.is_multiple_of(8) && (reach..32).contains(&bits));
        let size = tail_start.or(used.map(|bits| bits / 8)).unwrap_or(4 * words);
        let layout = Layout::new(size, fields, tail, &[]);
        self.table.records.insert(name, layout.clone());
        Ok(layout)
    }

    pub(super) fn body<'p>(
        &mut self,
        owner: &str,
        parts: impl Iterator<Item = &'p Part> + Clone,
    ) -> Result<Body, Error> {
        let open = parts.clone().find_map(|part| match part {
            Part::Group(group)
                if group.count == 0 && group.start.is_multiple_of(32) && group.size.is_multiple_of(32) =>
            {
                Some(group)
            }
            _ => None,
        });
        let is_open =
            |part: &Part| matches!((part, open), (Part::Group(group), Some(open)) if std::ptr::eq(group, open));
        let mut fields = self.fields(owner, parts.filter(|part| !is_open(part)))?;
        let Some(open) = open else { return Ok(Body { fields, tail: None, tail_start: None }) };
        let element = self.fields(owner, open.parts.iter())?;
        let start = take_first_element(&mut fields, &element).unwrap_or(open.start);
        self.keep_within(owner, &mut fields, start, "it lies in an open-ended group");
        Ok(Body { fields, tail: Some(self.element(owner, open, element)), tail_start: Some(start / 8) })
    }

    fn fields<'p>(&mut self, owner: &str, parts: impl Iterator<Item = &'p Part>) -> Result<Vec<Field>, Error> {
        let mut fields = Vec::new();
        for part in parts {
            fields.extend(match part {
                Part::Field(field) => self.field(owner, field)?,
                Part::Group(group) => self.group(owner, group)?,
            });
            if fields.len() > limits::FIELDS {
                return Err(too_many_fields(owner));
            }
        }
        if reach(&fields) > MOST_BITS {
            return Err(Error::invalid(owner, format!("it has over {MOST_BITS} bits")));
        }
        Ok(fields)
    }

    /// A struct that does not start on a byte is no record, so its fields stand in its place.
    pub(super) fn nested(
        &mut self,
        owner: &str,
        name: &str,
        given: &xml::Field,
        held: &Item,
    ) -> Result<Vec<Field>, Error> {
        let layout = self.record(held)?;
        if layout.tail.is_some() {
            self.notes.add(format!("{owner}: skipped the open-ended group in `{name}`"));
        } else if given.start.is_multiple_of(8) && given.width >= 8 * layout.size.min(4) {
            let kind = Kind::Record(spelling::plain(&held.name));
            return Ok(vec![Field {
                name: name.into(),
                start: given.start,
                width: 8 * layout.size,
                kind,
                ..Field::default()
            }]);
        }
        let inner =
            |field: Field| Field { name: spelling::plain(&format!("{name}_{}", field.name)), overlaps: false, ..field };
        Ok(self.moved(owner, layout.fields.into_iter().map(inner).collect(), given.start))
    }

    /// Each field of a group is an array, as in Mesa's packers. Elements of less than a byte are numbered fields.
    fn group(&mut self, owner: &str, group: &Group) -> Result<Vec<Field>, Error> {
        let mut element = self.fields(owner, group.parts.iter())?;
        let array = Some(Array { count: group.count, stride: group.size / 8 });
        let is_nested = group.parts.iter().any(|part| matches!(part, Part::Group(_)));
        if group.count == 0 {
            self.notes
                .add(format!("{owner}: skipped an open-ended group that is nested, second or not of whole words"));
            return Ok(Vec::new());
        } else if !group.size.is_multiple_of(8) || !group.start.is_multiple_of(8) {
            return self.unrolled(owner, group, &element);
        } else if is_nested || element.iter().any(|field| field.array.is_some()) {
            let (name, kind) = self.element(owner, group, element);
            return Ok(vec![Field { name, start: group.start, width: group.size, kind, array, ..Field::default() }]);
        }
        for field in element.extract_if(.., |field| field.width > group.size && group.count > 1) {
            self.notes.add(format!("{owner}: skipped `{}`: it is wider than an element of its group", field.name));
        }
        Ok(element.into_iter().map(|field| Field { start: group.start + field.start, array, ..field }).collect())
    }

    fn unrolled(&mut self, owner: &str, group: &Group, element: &[Field]) -> Result<Vec<Field>, Error> {
        if element.len() * group.count as usize > limits::FIELDS {
            return Err(too_many_fields(owner));
        }
        let nth = |index| {
            let numbered = |field: &Field| Field { name: format!("{}_{index}", field.name), ..field.clone() };
            self.moved(owner, element.iter().map(numbered).collect(), group.start + index * group.size)
        };
        Ok((0..group.count).flat_map(nth).collect())
    }

    fn moved(&mut self, owner: &str, mut fields: Vec<Field>, bits: u32) -> Vec<Field> {
        for field in fields
            .extract_if(.., |field| !bits.is_multiple_of(8) && matches!(field.kind, Kind::Record(_) | Kind::Bytes))
        {
            self.notes.add(format!("{owner}: skipped `{}`: it does not start on a byte", field.name));
        }
        fields.into_iter().map(|field| Field { start: bits + field.start, ..field }).collect()
    }

    /// A name for a group's elements, and their type, which is made up if they have several fields.
    fn element(&mut self, owner: &str, group: &Group, mut fields: Vec<Field>) -> (String, Kind) {
        match &fields[..] {
            [only @ Field { start: 0, array: None, kind, .. }]
                if only.width == group.size
                    && (matches!(kind, Kind::Record(_))
                        || (*kind == Kind::Unsigned && group.size == 32 && group.count == 0)) =>
            {
                (only.name.clone(), kind.clone())
            }
            _ => {
                let name = only_name(group).map_or("entries".into(), spelling::snake);
                let wanted = format!("{owner}_{}", name.to_uppercase());
                let is_free = !self.table.records.contains_key(&wanted) && self.named(&wanted).is_none();
                let record = if is_free { wanted } else { format!("{wanted}_{}", group.start) };
                self.keep_within(owner, &mut fields, group.size, "it ends after its element of a group");
                self.table.records.insert(record.clone(), Layout::new(group.size / 8, fields, None, &[]));
                (name, Kind::Record(record))
            }
        }
    }

    fn keep_within(&mut self, owner: &str, fields: &mut Vec<Field>, bits: u32, why: &str) {
        for field in fields.extract_if(.., |field| field.end() > bits) {
            self.notes.add(format!("{owner}: skipped `{}`: {why}", field.name));
        }
    }
}

/// Some commands spell out a list's first element before it, and then the list itself can be misplaced.
/// Removes that element, and gives its start.
fn take_first_element(fields: &mut Vec<Field>, element: &[Field]) -> Option<u32> {
    let start_by = |own: &Field| fields.iter().find(|field| field.name == own.name)?.start.checked_sub(own.start);
    let start = start_by(element.first()?).filter(|start| start.is_multiple_of(32))?;
    if element.iter().any(|own| start_by(own) != Some(start)) {
        return None;
    }
    fields.retain(|field| element.iter().all(|own| own.name != field.name));
    Some(start)
}

/// The name of the one field that a group holds, however deep.
fn only_name(group: &Group) -> Option<&str> {
    match &group.parts[..] {
        [Part::Field(field)] => field.name.as_deref(),
        [Part::Group(inner)] => only_name(inner),
        _ => None,
    }
}

/// The bit after the last that any field has.
pub(super) fn reach(fields: &[Field]) -> u32 {
    fields.iter().map(Field::end).max().unwrap_or(0)
}

fn too_many_fields(owner: &str) -> Error {
    Error::invalid(owner, format!("it has over {} fields", limits::FIELDS))
}
