//! A record's struct, its defaults, and the functions that read its lists.

use gpuspec_core::{Item, Member, Role};

use super::code::{Code, separated};
use super::namespace::{Namespace, Origin};
use super::numbers;
use super::record::{CRecord, CSlot, Holding};
use super::words::count_up;
use crate::rust_type::Element;

/// One member of a struct.
struct Declaration {
    /// The type, with the space or `*` that follows it.
    kind: String,
    name: String,
    bounds: String,
    initial: Vec<String>,
    doc: String,
}

impl Declaration {
    fn new(kind: &str, name: impl Into<String>, initial: &str) -> Self {
        let initial = vec![initial.to_owned()];
        Self { kind: kind.to_owned(), name: name.into(), bounds: String::new(), initial, doc: String::new() }
    }

    /// Makes it an array. C fills in the elements that an initialiser lacks with zeros.
    fn repeat(&mut self, count: u32, is_zero: bool) {
        self.bounds.insert_str(0, &format!("[{count}]"));
        let element = self.initial.join(" ");
        self.initial = separated(&vec![element; if is_zero { 1 } else { count as usize }], ",", "}");
        self.initial[0].insert(0, '{');
    }
}

/// The struct and its `DEFAULTS`.
pub(super) fn define(code: &mut Code, c: &CRecord, names: &mut Namespace) {
    let mut members = Vec::new();
    for slot in &c.slots {
        for member in own_members(c, slot) {
            names.declare(format!("{}.{}", c.name, member.name), Origin::new("field", slot.name).of(c.record.name));
            members.push(member);
        }
    }
    members.extend(extra_members(c));
    if members.is_empty() {
        members.push(Declaration::new("char ", "_empty", "0"));
    }
    code.definition(names.declare(format!("struct {}", c.name), Origin::record(c.record)), |code| {
        for Declaration { kind, name, bounds, doc, .. } in &members {
            code.comment(doc);
            code.line(format_args!("{kind}{name}{bounds};"));
        }
    });
    let mut initial = Vec::new();
    for (index, member) in members.iter().enumerate() {
        initial.extend(separated(&member.initial, "", if index + 1 == members.len() { "}" } else { "," }));
    }
    let defaults = names.declare(c.prefix.constant(c.record) + "_DEFAULTS", Origin::record(c.record));
    code.wrapped(&format!("#define {defaults} {{"), initial, " \\");
}

/// Integers have 64 bits, so that assigning cuts nothing off before packing can refuse it.
fn type_of(c: &CRecord, element: Element) -> String {
    match element {
        Element::Bool => "bool ".to_owned(),
        Element::Unsigned(_) | Element::Enum(_) => "uint64_t ".to_owned(),
        Element::Signed(_) => "int64_t ".to_owned(),
        Element::Float(32) => "float ".to_owned(),
        Element::Float(_) => "double ".to_owned(),
        Element::Bytes => "uint8_t ".to_owned(),
        Element::Text => "char ".to_owned(),
        Element::Record(held) => format!("struct {} ", c.prefix.tag(held)),
    }
}

fn own_members(c: &CRecord, slot: &CSlot) -> Vec<Declaration> {
    let mut main = Declaration::new(&type_of(c, slot.element), &slot.ident, &slot.default);
    main.doc = doc(c, slot);
    let (count, size) = match slot.holding {
        Holding::Value { count, size } => (count, size),
        Holding::Pointer(member) => {
            let is_stored = matches!(member.item, Item::Number(_));
            main.kind = format!("const {}*", if is_stored { "void " } else { &main.kind });
            main.initial = vec!["NULL".to_owned()];
            let mut members = vec![main];
            if matches!(member.item, Item::Record(_)) {
                members.push(Declaration::new("const uint8_t *", slot.companion("bytes"), "NULL"));
            }
            members.push(Declaration::new("size_t ", slot.companion("count"), "0"));
            return members;
        }
    };
    let mut is_zero = ["", "0", "false", "0.0", "0.0f"].contains(&slot.default.as_str());
    match slot.element {
        Element::Bytes | Element::Text => {
            main.initial = vec!["0".to_owned()];
            // Text that fills its field still ends with a NUL.
            main.repeat(size + u32::from(slot.element == Element::Text), true);
        }
        Element::Record(held) => (main.initial, is_zero) = (vec![c.prefix.constant(held) + "_DEFAULTS"], false),
        _ => {}
    }
    if let Some(count) = count {
        main.repeat(count, is_zero);
    }
    vec![main]
}

/// What says which fields are there, and what keeps the bytes that no field describes.
fn extra_members(c: &CRecord) -> Vec<Declaration> {
    let mut members = Vec::new();
    for slot in &c.slots {
        members.extend(slot.is_optional.then(|| Declaration::new("bool ", format!("_has_{}", slot.name), "false")));
        members.extend(slot.is_computed.then(|| Declaration::new("bool ", format!("_keep_{}", slot.name), "false")));
    }
    let span = |name: String| Declaration::new("struct gpuspec_span ", name, "{NULL, 0}");
    members.extend(c.slots.iter().filter(|slot| slot.is_padded).map(|slot| span(format!("_padding_{}", slot.name))));
    if !c.reserved.is_empty() {
        let mut reserved = Declaration::new("uint32_t ", "_reserved", "0");
        reserved.repeat(c.reserved.len() as u32, true);
        members.push(reserved);
    }
    members.extend(c.has_surplus.then(|| span("_surplus".to_owned())));
    members
}

fn doc(c: &CRecord, slot: &CSlot) -> String {
    let mut sentences = vec![slot.doc.to_owned()];
    if let Element::Enum(labels) = slot.element {
        sentences.push(format!("See {}_*.", c.prefix.upper(labels.name)));
    }
    if let Holding::Pointer(&Member { item: Item::Number(field), .. }) = slot.holding {
        let order = if field.bits.big_endian { "big" } else { "little" };
        sentences.push(format!("Items of {} bits, {order}-endian.", 8 * field.bits.size));
    }
    let is_of_file = |role| match role {
        Role::Computed(computed) => computed.offset > 0,
        _ => matches!(role, Role::Tally | Role::Placement),
    };
    if slot.is_computed {
        sentences.push(format!("Packing works it out, unless _keep_{} is set.", slot.name));
    } else if c.record.fields.iter().any(|field| field.name == slot.name && is_of_file(field.role)) {
        sentences.push("It depends on the rest of the file, so the caller works it out.".to_owned());
    }
    sentences.join(" ")
}

/// For each list, a function that gives one of its items.
pub(super) fn item_readers(code: &mut Code, c: &CRecord, names: &mut Namespace) {
    for slot in &c.slots {
        let Holding::Pointer(member @ &Member { stride: Some(stride), .. }) = slot.holding else { continue };
        if !member.is_list() {
            continue;
        }
        let name = names.declare(item_reader(c, slot), Origin::new("field", slot.name).of(c.record.name));
        let (kind, items, count) = (type_of(c, slot.element), slot.value(), slot.count());
        let parameters = format!("const struct {} *v, size_t index", c.name);
        match member.item {
            Item::Number(field) => code.function(format_args!("GPUSPEC_INLINE {kind}{name}({parameters})"), |code| {
                let big_endian = field.bits.big_endian;
                code.line(format_args!("if (index >= {count}) return 0;"));
                code.line(format_args!("const uint8_t *item = (const uint8_t *){items} + {stride} * index;"));
                let raw = |_| format!("gpuspec_load(item, {stride}, {big_endian})");
                code.line(format_args!("return {};", numbers::value(field, slot.is_flag(), raw)));
            }),
            Item::Record(held) => {
                code.function(format_args!("GPUSPEC_INLINE bool {name}({parameters}, {kind}*item)"), |code| {
                    let (held, bytes) = (c.prefix.tag(held), slot.companion("bytes"));
                    code.line(format_args!("if (index >= {count}) return false;"));
                    code.block(format_args!("if ({items} != NULL)"), |code| {
                        code.line(format_args!("*item = {items}[index];"));
                        code.line("return true;");
                    });
                    code.line(format_args!("if (v->{bytes} == NULL) return false;"));
                    code.line(format_args!(
                        "return {held}_unpack(v->{bytes} + {stride} * index, {stride}, item) == {stride};"
                    ));
                });
            }
            _ => {}
        }
    }
}

/// The name of the function that gives an item of a list.
pub(super) fn item_reader(c: &CRecord, slot: &CSlot) -> String {
    format!("{}_{}_at", c.name, slot.name)
}

/// Returns 0 if the caller has given the slot.
pub(super) fn refuse_if_given(code: &mut Code, c: &CRecord, slot: &CSlot) {
    let flag = if slot.is_optional { format!("v->_has_{} || ", slot.name) } else { String::new() };
    let differs = |value: String| match slot.element {
        Element::Bytes | Element::Text => format!("{flag}!gpuspec_is_zero({value}, sizeof {value})"),
        Element::Record(held) => format!("{flag}!{}_is_default(&{value})", c.prefix.tag(held)),
        _ => format!("{flag}{value} != {}", slot.default),
    };
    match slot.holding {
        Holding::Pointer(_) => code.refuse(format_args!("{flag}{} != 0", slot.count())),
        Holding::Value { count: None, .. } => code.refuse(differs(slot.value())),
        Holding::Value { count: Some(count), .. } => {
            code.line("GPUSPEC_UNROLL");
            code.block(count_up(count), |code| code.refuse(differs(slot.value() + "[i]")));
        }
    }
}

/// The function by which a record that holds this one tells whether it was given.
pub(super) fn is_default(code: &mut Code, c: &CRecord, names: &mut Namespace) {
    let name = names.declare(format!("{}_is_default", c.name), Origin::record(c.record));
    code.function(format_args!("GPUSPEC_INLINE bool {name}(const struct {} *v)", c.name), |code| {
        for slot in &c.slots {
            refuse_if_given(code, c, slot);
        }
        if !c.reserved.is_empty() {
            code.refuse("!gpuspec_is_zero(v->_reserved, sizeof v->_reserved)");
        }
        code.line("return true;");
    });
}
