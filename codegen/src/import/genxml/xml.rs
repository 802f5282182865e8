//! The elements of one genxml file.

use gpuspec_core::text;
use roxmltree::{Document, Node};

use crate::import::Error;
use crate::import::notes::Notes;
use crate::source::shown;
use crate::{Source, limits};

/// The most bits that a position, size or count can be.
pub(super) const MOST_BITS: u32 = 8 * limits::FIXED_SIZE;
/// Groups within groups, structs within structs, and imports within imports go no deeper.
pub(super) const DEPTH: usize = 32;

pub(super) struct File {
    pub(super) name: String,
    pub(super) path: String,
    /// Such as `gen125`.
    pub(super) generation: String,
    /// Each file to take items from, with the names to leave out.
    pub(super) imports: Vec<(String, Vec<String>)>,
    pub(super) items: Vec<Item>,
}

pub(super) struct Item {
    pub(super) name: String,
    pub(super) class: Class,
    /// In words.
    pub(super) length: Option<u32>,
    pub(super) parts: Vec<Part>,
}

pub(super) enum Class {
    Enum(Vec<Value>),
    Struct,
    Register { address: u32 },
    Instruction { bias: u32, engines: Option<String> },
}

pub(super) type Value = (String, i128);

pub(super) enum Part {
    Field(Field),
    Group(Group),
}

pub(super) struct Field {
    pub(super) name: Option<String>,
    pub(super) start: u32,
    pub(super) width: u32,
    pub(super) type_name: String,
    pub(super) default: Option<u64>,
    pub(super) nonzero: bool,
    pub(super) values: Vec<Value>,
}

/// `count` elements of `size` bits. A count of 0 runs to the end.
pub(super) struct Group {
    pub(super) start: u32,
    pub(super) count: u32,
    pub(super) size: u32,
    pub(super) parts: Vec<Part>,
}

struct Parser<'a> {
    name: &'a str,
    path: &'a str,
    notes: &'a mut Notes,
}

impl File {
    /// Gives `None` for XML of another kind.
    pub(super) fn read(source: &Source, notes: &mut Notes) -> Result<Option<Self>, Error> {
        let path = shown(&source.path);
        let name = source.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let document = Document::parse(source.text).map_err(|error| Error::invalid(&path, error))?;
        let root = document.root_element();
        if !root.has_tag_name("genxml") {
            notes.add(format!("skipped {name}: it is not genxml"));
            return Ok(None);
        }
        let mut parser = Parser { name: &name, path: &path, notes };
        let generation = format!("gen{}", parser.text(root, "gen")?.replace(|c: char| !c.is_ascii_alphanumeric(), ""));
        let (mut imports, mut items) = (Vec::new(), Vec::new());
        for node in root.children().filter(Node::is_element) {
            if node.has_tag_name("import") {
                imports.push(parser.import(node)?);
            } else {
                items.extend(parser.item(node)?);
            }
        }
        Ok(Some(Self { name, path, generation, imports, items }))
    }
}

impl Parser<'_> {
    fn import(&self, node: Node) -> Result<(String, Vec<String>), Error> {
        let excluded =
            node.children().filter(|child| child.has_tag_name("exclude")).map(|child| self.text(child, "name"));
        Ok((self.text(node, "name")?, excluded.collect::<Result<_, _>>()?))
    }

    fn item(&mut self, node: Node) -> Result<Option<Item>, Error> {
        let class = match node.tag_name().name() {
            "enum" => Class::Enum(self.values(node)?),
            "struct" => Class::Struct,
            "register" => Class::Register { address: self.required(node, "num", u32::MAX)? },
            "instruction" => Class::Instruction {
                bias: self.required(node, "bias", MOST_BITS / 32)?,
                engines: node.attribute("engine").map(String::from),
            },
            _ => return Ok(self.unknown(node)),
        };
        let parts = if matches!(class, Class::Enum(_)) { Vec::new() } else { self.parts(node, 0)? };
        Ok(Some(Item {
            name: self.text(node, "name")?,
            class,
            length: self.number(node, "length", MOST_BITS / 32)?,
            parts,
        }))
    }

    fn parts(&mut self, parent: Node, depth: usize) -> Result<Vec<Part>, Error> {
        if depth > DEPTH {
            return Err(self.invalid(parent, format!("groups nest over {DEPTH} deep")));
        }
        let mut parts = Vec::new();
        for node in parent.children().filter(Node::is_element) {
            parts.extend(match node.tag_name().name() {
                "field" => Some(Part::Field(self.field(node)?)),
                "group" => Some(Part::Group(self.group(node, depth)?)),
                _ => self.unknown(node),
            });
        }
        Ok(parts)
    }

    /// Newer files give a `dword` and a range of `bits` in place of `start` and `end`.
    fn field(&self, node: Node) -> Result<Field, Error> {
        let (start, end) = match node.attribute("bits") {
            Some(bits) => {
                let first = 32 * self.required(node, "dword", MOST_BITS / 32)?;
                let (high, low) = bits.split_once(':').unwrap_or((bits, bits));
                (
                    first + self.within(node, "bits", low, MOST_BITS)?,
                    first + self.within(node, "bits", high, MOST_BITS)?,
                )
            }
            None => (self.required(node, "start", MOST_BITS)?, self.required(node, "end", MOST_BITS)?),
        };
        let width = (end + 1).checked_sub(start).filter(|&width| width > 0);
        Ok(Field {
            name: node.attribute("name").map(String::from),
            start,
            width: width.ok_or_else(|| self.invalid(node, "the field ends before it starts".into()))?,
            type_name: self.text(node, "type")?,
            default: match node.attribute("default") {
                Some("true") => Some(1),
                Some("false") => Some(0),
                _ => self.number(node, "default", u64::MAX)?,
            },
            nonzero: node.attribute("nonzero") == Some("true"),
            values: self.values(node)?,
        })
    }

    fn group(&mut self, node: Node, depth: usize) -> Result<Group, Error> {
        let start = match self.number(node, "dword", MOST_BITS / 32)? {
            Some(word) => 32 * word + self.number(node, "offset_bits", MOST_BITS)?.unwrap_or(0),
            None => self.required(node, "start", MOST_BITS)?,
        };
        let (count, size) = (self.required(node, "count", MOST_BITS)?, self.required(node, "size", MOST_BITS)?);
        if size == 0 || u64::from(count) * u64::from(size) > MOST_BITS.into() {
            return Err(self.invalid(node, format!("a group must have 1 to {MOST_BITS} bits")));
        }
        Ok(Group { start, count, size, parts: self.parts(node, depth + 1)? })
    }

    fn values(&self, parent: Node) -> Result<Vec<Value>, Error> {
        let value = |node| Ok((self.text(node, "name")?, self.integer(node, "value", &self.text(node, "value")?)?));
        parent.children().filter(|child| child.has_tag_name("value")).map(value).collect()
    }

    fn text(&self, node: Node, key: &str) -> Result<String, Error> {
        node.attribute(key)
            .map(|text| text.trim().into())
            .ok_or_else(|| self.invalid(node, format!("`{key}` is missing")))
    }

    fn required(&self, node: Node, key: &str, most: u32) -> Result<u32, Error> {
        self.within(node, key, &self.text(node, key)?, most)
    }

    fn number<T: TryFrom<i128> + Into<i128>>(&self, node: Node, key: &str, most: T) -> Result<Option<T>, Error> {
        node.attribute(key).map(|text| self.within(node, key, text, most)).transpose()
    }

    fn within<T: TryFrom<i128> + Into<i128>>(&self, node: Node, key: &str, text: &str, most: T) -> Result<T, Error> {
        let (number, most) = (self.integer(node, key, text)?, most.into());
        let fitting = T::try_from(number).ok().filter(|_| number <= most);
        fitting.ok_or_else(|| self.invalid(node, format!("`{key}` is {number}, which is not between 0 and {most}")))
    }

    fn integer(&self, node: Node, key: &str, text: &str) -> Result<i128, Error> {
        text::integer(text.trim())
            .ok_or_else(|| self.invalid(node, format!("`{key}` is `{text}`, which is not a number")))
    }

    fn unknown<T>(&mut self, node: Node) -> Option<T> {
        self.notes.add(format!("skipped the unknown element <{}> in {}", node.tag_name().name(), self.name));
        None
    }

    fn invalid(&self, node: Node, problem: String) -> Error {
        let place = node.document().text_pos_at(node.range().start);
        Error::invalid(format_args!("{}:{place}", self.path), problem)
    }
}

/// By name. Items of different classes can share one.
pub(super) type Items<'a> = std::collections::BTreeMap<&'a str, Vec<&'a Item>>;
