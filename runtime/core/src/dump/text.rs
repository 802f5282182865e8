//! Writes text for people.

use std::io;
use std::string::String;
use std::vec::Vec;

use bstr::BStr;

use super::looks::{Looks, usual_room};
use super::template::{self, Templates, Writer};
use super::{ConstantText, Output, TextRole};
use crate::{Field, Frame, Key, Nest, Role, Value, View, Visitor};

/// The columns from one level to the next.
pub const INDENT: usize = 4;
const VALUES_A_ROW: usize = 8;
const BYTES_A_ROW: usize = 32;
/// The width of the names in a map, which no descriptor lists.
const MAP_WIDTH: usize = 16;
/// The columns that are reckoned for a value which is no field.
const KEYED_ROOM: usize = 24;
/// Fields on a line go on on the next where they would usually pass this column.
const LAST_COLUMN: usize = 132;

/// Writes what it is shown as aligned, indented lines.
#[derive(Debug)]
pub struct TextWriter<'w> {
    /// Where the text goes.
    pub out: Output<'w>,
    colour: bool,
    level: Level,
    outer: Vec<Level>,
    looks: Looks,
    templates: Templates<Level>,
    hides_zeros: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Level {
    form: Form,
    /// The column at which names start.
    indent: usize,
    /// The room for names or, on one line, between items.
    width: usize,
    /// How many items there are so far. Only rows count past 1.
    items: usize,
    /// On a line, where it would end with values of the usual width.
    column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// A name and a value a line.
    Block,
    /// A block whose first line is still open, so that it can say "none" after this gap.
    List { gap: usize },
    /// Bare values, several a line.
    Rows,
    /// `name=value` on a line, up to this closing character, if any.
    Line(Option<u8>),
}

impl<'w> TextWriter<'w> {
    /// Writes to `sink`, which needs no buffer of its own.
    pub fn new(sink: impl io::Write + 'w, colour: bool) -> Self {
        let level = Level::new(Form::Block, 0, MAP_WIDTH);
        Self {
            out: Output::new(sink),
            colour,
            level,
            outer: Vec::new(),
            looks: Looks::default(),
            templates: Templates::default(),
            hides_zeros: false,
        }
    }

    /// Leaves out the fields that are zero, from now on.
    pub fn hide_zeros(&mut self) {
        self.hides_zeros = true;
    }

    /// What `fill` writes, without colour.
    pub fn to_string(fill: impl FnOnce(&mut TextWriter<'_>)) -> String {
        let mut bytes = Vec::new();
        let mut text = TextWriter::new(&mut bytes, false);
        fill(&mut text);
        text.out.flush().expect("a vector takes any bytes");
        drop(text);
        String::from_utf8(bytes).expect("text is escaped")
    }

    /// Writes a record's heading and fields.
    #[inline]
    pub fn record(&mut self, frame: &Frame<'_>) {
        self.heading(frame);
        self.out.str("\n");
        self.fields(frame, INDENT);
    }

    /// Writes a record's offset, name and size, and leaves the line open.
    #[inline]
    pub fn heading(&mut self, frame: &Frame<'_>) {
        self.styled(TextRole::Aside, |out| out.hex(frame.offset, 8));
        self.out.str("  ");
        self.styled(TextRole::Heading, |out| out.str(frame.view.record().label));
        self.styled(TextRole::Aside, |out| out.decimal_between("  (", frame.view.bytes().len(), " bytes)"));
    }

    /// Writes a record's fields, a line each, from column `indent`.
    #[inline]
    pub fn fields(&mut self, frame: &Frame<'_>, indent: usize) {
        let width = self.looks.of(frame.view.record()).name_width;
        self.block(indent, width, |text| frame.walk(text));
    }

    /// Writes a record's fields as ` name=value`, and leaves the line open.
    #[inline]
    pub fn fields_in_line(&mut self, frame: &Frame<'_>) {
        self.in_line(1, 2 * INDENT, |text| frame.walk(text));
    }

    /// Writes what `fill` shows as `name=value`, each after `gap` spaces, from about `column`. Leaves the line open.
    #[inline]
    pub fn in_line(&mut self, gap: usize, column: usize, fill: impl FnOnce(&mut Self)) {
        let level = Level { items: 1, column, ..Level::new(Form::Line(None), 3 * INDENT + 1, gap) };
        let outer = std::mem::replace(&mut self.level, level);
        fill(self);
        self.level = outer;
    }

    /// Writes what `fill` shows from column `indent`, with `width` columns for names.
    #[inline]
    pub fn block(&mut self, indent: usize, width: usize, fill: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.level, Level::new(Form::Block, indent, width));
        fill(self);
        self.level = outer;
    }

    /// Writes a remark on a line of its own, with control characters escaped.
    pub fn note(&mut self, role: TextRole, note: &str) {
        self.styled(role, |out| out.escaped(note));
        self.out.str("\n");
    }

    /// Colours what `write` appends.
    #[inline(always)]
    pub fn styled(&mut self, role: TextRole, write: impl FnOnce(&mut Output<'w>)) {
        if self.colour {
            write!(self.out, "{}", role.style());
        }
        write(&mut self.out);
        if self.colour {
            write!(self.out, "{:#}", role.style());
        }
    }

    /// Writes what `fill` appends, which must be the same whenever `text` is given.
    #[inline(always)]
    pub fn constant(&mut self, text: &ConstantText, fill: impl FnOnce(&mut Self)) {
        if self.colour { fill(self) } else { text.write(self, fill) }
    }

    /// Writes a value with no name.
    #[inline(always)]
    pub fn bare(&mut self, value: Value<'_>) {
        match value {
            Value::Unsigned(number) => self.out.decimal(number),
            Value::Hex(number, digits) => self.out.hex(number, digits),
            other => self.any_bare(other),
        }
    }

    fn any_bare(&mut self, value: Value<'_>) {
        match value {
            Value::Unsigned(number) | Value::Wide(number) => self.out.decimal(number),
            Value::Signed(number) | Value::WideSigned(number) => self.out.decimal(number),
            Value::Hex(number, digits) => self.out.hex(number, digits),
            Value::Bool(flag) => self.out.bytes(&[b'0' + u8::from(flag)]),
            Value::Single(number) => write!(self.out, "{number:?}"),
            Value::Double(number) => write!(self.out, "{number:?}"),
            Value::Label(_, label) | Value::Name(label) => self.styled(TextRole::Label, |out| out.str(label)),
            Value::Bytes([]) => self.out.str("none"),
            Value::Bytes(bytes) => self.out.hex_bytes(bytes),
            Value::Text(text) => write!(self.out, "{:?}", BStr::new(text)),
            Value::Unknown => self.styled(TextRole::Alert, |out| out.str("unknown")),
        }
    }

    /// Starts an item. In a block, gives the spaces that would lead to the column of values.
    #[inline(always)]
    fn item(&mut self, write_key: impl FnOnce(&mut Output<'w>), room: impl FnOnce() -> usize) -> usize {
        let Level { form, indent, width, items, column } = self.level;
        self.level.items = if form == Form::Rows { items + 1 } else { 1 };
        if matches!(form, Form::List { .. }) && items == 0 {
            self.out.str("\n");
        }
        match form {
            Form::Block | Form::List { .. } => {
                self.out.pass_on();
                self.out.spaces(indent);
                let start = self.out.buffer().len();
                write_key(&mut self.out);
                return width.saturating_sub(self.out.buffer().len() - start) + 2;
            }
            Form::Rows if items > 0 && items % VALUES_A_ROW == 0 => self.next_row(indent),
            Form::Rows | Form::Line(Some(b']')) => self.out.spaces(items.min(1)),
            Form::Line(closing) => {
                let (gap, room) = (items * width.max(1), room());
                if room == 0 {
                    self.out.spaces(gap);
                } else if items > 0 && column + gap + room > LAST_COLUMN && closing != Some(b'}') {
                    self.next_row(indent);
                    self.level.column = indent + room;
                } else {
                    self.out.spaces(gap);
                    self.level.column += gap + room;
                }
                write_key(&mut self.out);
                self.out.str("=");
            }
        }
        0
    }

    #[inline(always)]
    fn named(&mut self, write_key: impl FnOnce(&mut Output<'w>), room: impl FnOnce() -> usize, value: Value<'_>) {
        let gap = self.item(write_key, room);
        if gap == 0 {
            return self.bare(value);
        }
        self.out.spaces(gap);
        match value {
            Value::Bytes(bytes) if bytes.len() > BYTES_A_ROW => self.byte_rows(bytes),
            value => self.bare(value),
        }
        self.out.str("\n");
    }

    fn byte_rows(&mut self, bytes: &[u8]) {
        write!(self.out, "{} bytes", bytes.len());
        for (row, at) in bytes.chunks(BYTES_A_ROW).zip((0..).step_by(BYTES_A_ROW)) {
            self.next_row(self.level.indent + INDENT);
            self.styled(TextRole::Aside, |out| out.hex(at, 5));
            self.out.str("  ");
            self.out.hex_bytes(row);
        }
    }

    fn next_row(&mut self, indent: usize) {
        self.out.str("\n");
        self.out.pass_on();
        self.out.spaces(indent);
    }
}

impl<'w> Writer<'w> for TextWriter<'w> {
    type State = Level;

    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    fn state(&mut self) -> &mut Level {
        &mut self.level
    }

    fn templates(&mut self) -> &mut Templates<Level> {
        &mut self.templates
    }

    #[inline(always)]
    fn bare_value(&mut self, value: Value<'_>) {
        self.bare(value);
    }
}

impl Visitor for TextWriter<'_> {
    #[inline]
    fn fixed_part(&mut self, view: &View<'_>) -> bool {
        // Where a field may be left out, the place of those after it on a line depends on its value.
        let may_shift = || self.level.items == 0 && view.record().fields.first().is_some_and(|field| field.in_header);
        let is_steady = !self.hides_zeros && (self.level.form == Form::Block || !may_shift());
        is_steady && template::write(self, view)
    }

    #[inline]
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        self.named(|out| out.key(key), || KEYED_ROOM, value);
    }

    #[inline]
    fn field(&mut self, field: &Field, value: Value<'_>) {
        // Every packet has its header's flags, and they are nearly always clear.
        let is_clear_flag = field.in_header && matches!(value, Value::Bool(false));
        if !(is_clear_flag || (self.hides_zeros && value.is_zero())) {
            self.named(|out| out.str(field.name), || usual_room(field), value);
        }
    }

    fn derived(&mut self, field: &Field, value: Value<'_>) {
        // The heading gives the record's length.
        if field.role != Role::RecordLength {
            self.field(field, value);
        }
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        let (gap, outer) = (self.item(|out| out.key(key), || KEYED_ROOM), self.level);
        let inner = outer.indent + INDENT;
        let (opening, level) = match nest {
            Nest::Values | Nest::List if gap == 0 => ("[", Level::new(Form::Line(Some(b']')), 0, 0)),
            _ if gap == 0 => ("{", Level::new(Form::Line(Some(b'}')), 0, 0)),
            Nest::Values => ("", Level::new(Form::Rows, outer.indent + outer.width + 2, 0)),
            Nest::List => ("", Level::new(Form::List { gap }, inner, 0)),
            Nest::Record(record)
                if let look = self.looks.of(record)
                    && !look.is_flat =>
            {
                ("\n", Level::new(Form::Block, inner, look.name_width))
            }
            Nest::Map if outer.form == Form::Block => ("\n", Level::new(Form::Block, inner, MAP_WIDTH)),
            Nest::Record(_) | Nest::Map => ("", Level::new(Form::Line(Some(b'\n')), outer.indent + outer.width + 2, 0)),
        };
        if matches!(level.form, Form::Rows | Form::Line(_)) {
            self.out.spaces(gap);
        }
        self.outer.push(outer);
        self.out.str(opening);
        self.level = level;
    }

    fn end(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        match std::mem::replace(&mut self.level, outer) {
            Level { form: Form::List { gap }, items: 0, .. } => {
                self.out.spaces(gap);
                self.out.str("none\n");
            }
            Level { form: Form::Rows, items: 0, .. } => self.out.str("none\n"),
            Level { form: Form::Rows, .. } => self.out.str("\n"),
            Level { form: Form::Line(closing), .. } => self.out.bytes(closing.as_slice()),
            Level { form: Form::Block | Form::List { .. }, .. } => {}
        }
    }
}

impl Level {
    const fn new(form: Form, indent: usize, width: usize) -> Self {
        Self { form, indent, width, items: 0, column: indent }
    }
}

impl Output<'_> {
    /// Appends text from a file or a user, with control characters escaped.
    pub fn escaped(&mut self, text: &str) {
        write!(self, "{}", crate::text::printable(text));
    }

    #[inline]
    fn key(&mut self, key: Key<'_>) {
        match key {
            Key::Name(name) if name.bytes().all(|byte| byte.is_ascii_graphic()) => self.str(name),
            Key::Name(name) => self.escaped(name),
            Key::Index(index) => self.decimal_between("[", index, "]"),
            Key::Reserved(byte) => {
                self.str(Key::RESERVED);
                self.decimal(byte);
            }
            Key::Padding(_) => write!(self, "{key}"),
        }
    }
}
