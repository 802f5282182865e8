//! Fields as a record declares them, with groups expanded.

use gpuspec_core::text::did_you_mean;
use gpuspec_core::{Bits, Counter, Field, Gens, Kind, Role};

use super::groups::Expansion;
use super::positions::{Origin, Position};
use super::scalars::{self, refuse};
use super::{Checker, all, leak, limits, naming};
use crate::syntax::{FieldSpec, Fields, Text, keywords};

/// One definition of a field, before it is known which shapes have it.
#[derive(Clone)]
pub(super) struct DeclaredField {
    pub(super) name: Text,
    pub(super) gens: Gens,
    /// A nested record's size, a counter's index and the roles that lengths give are still to come.
    pub(super) field: Field,
    pub(super) optional: bool,
    pub(super) first: Option<u32>,
    pub(super) computed: Option<Text>,
}

/// What a type's name stands for.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) kind: Kind,
    /// The width of a sized number.
    pub(super) width: Option<u32>,
    is_address: bool,
}

impl Checker<'_> {
    /// The fields that exist within the generations `outer`.
    pub(super) fn fields(&mut self, specs: &Fields, origin: Origin, outer: Gens) -> Option<Vec<DeclaredField>> {
        let (declared, valid) = self.sound_fields(specs, origin, outer, &mut Expansion::default());
        valid.then_some(declared)
    }

    /// The fields that have no error, and whether that is all of them.
    pub(super) fn sound_fields(
        &mut self,
        specs: &Fields,
        origin: Origin,
        outer: Gens,
        expansion: &mut Expansion,
    ) -> (Vec<DeclaredField>, bool) {
        let (mut declared, mut valid) = (Vec::with_capacity(specs.len()), true);
        for (name, definitions) in specs.iter() {
            if !expansion.admits(*name, self.errors) {
                return (Vec::new(), false);
            }
            let is_name = naming::is_name(*name, self.errors);
            let gens = all(definitions.iter().map(|spec| self.gens(spec.span(), outer, spec.at)));
            let places = definitions.iter().map(|spec| spec.at);
            let gens = gens.filter(|gens| self.exclusive(*name, places.zip(gens.iter().copied())).is_some());
            let is_placed = is_name && gens.is_some();
            // A field whose generations are wrong may have more wrong with it.
            for (index, spec) in definitions.iter().enumerate() {
                let gens = gens.as_ref().map_or(Gens::NONE, |gens| gens[index]);
                let fields = match spec.group {
                    Some(group) => self.group(group, spec, origin, gens, expansion),
                    None => self.field(*name, spec, origin, gens).map(|field| vec![field]),
                };
                valid &= fields.filter(|_| is_placed).map(|fields| declared.extend(fields)).is_some();
            }
        }
        (declared, valid)
    }

    fn field(&mut self, name: Text, spec: &FieldSpec, origin: Origin, gens: Gens) -> Option<DeclaredField> {
        refuse(&[("prefix", spec.prefix)], "a field that is not a `group`", self.errors)?;
        let origin = Origin { big_endian: scalars::big_endian(spec.endian, origin.big_endian, self.errors), ..origin };
        let given = spec.r#type.map_or(Some(None), |name| self.named_type(name).map(Some))?;
        let mut field = match given {
            Some(Type { kind: kind @ (Kind::Bytes | Kind::Text | Kind::Record(_)), .. }) => {
                self.blob(kind, spec, origin)?
            }
            _ => self.number(given, spec, origin, gens)?,
        };
        (field.name, field.doc) = (name.as_str(), scalars::doc(spec.doc));
        field.count = scalars::optional_number(spec.count, 1..=limits::FIXED_SIZE, self.errors)?;
        field.overlaps = scalars::flag(spec.overlaps, self.errors);
        if field.count.is_none() {
            refuse(&[("stride", spec.stride)], "a field that has no `count`", self.errors)?;
        }
        self.preset(&mut field, spec, gens)?;
        let first = self.counter(&mut field, spec)?;
        Some(DeclaredField {
            name,
            gens,
            field,
            optional: scalars::flag(spec.optional, self.errors),
            first,
            computed: spec.computed,
        })
    }

    pub(super) fn named_type(&mut self, name: Text) -> Option<Type> {
        let plain = |kind| Some(Type { kind, width: None, is_address: false });
        let sized = |kind| Some(Type { kind, width: name[1..].parse().ok(), is_address: false });
        match name.as_str() {
            "uint" => plain(Kind::Unsigned),
            "int" => plain(Kind::Signed),
            "bool" => plain(Kind::Bool),
            "bytes" => plain(Kind::Bytes),
            "string" => plain(Kind::Text),
            "address" => Some(Type { kind: Kind::Unsigned, width: None, is_address: true }),
            "u8" | "u16" | "u32" | "u64" => sized(Kind::Unsigned),
            "i8" | "i16" | "i32" | "i64" => sized(Kind::Signed),
            "f32" | "f64" => sized(Kind::Float),
            _ if let Some(kind) = fixed_point(&name) => plain(kind),
            _ if let Some(&labels) = self.enums.get(name.as_str()) => plain(Kind::Enum(labels)),
            _ if self.definitions.records.get(&name).is_some() => plain(Kind::Record(self.named_record(name)?)),
            _ if self.definitions.packets.get(&name).is_some() => {
                self.errors.error(name, format_args!("`{name}` is a packet; only one of `records` can be a type"))
            }
            _ => {
                let known = keywords::TYPES
                    .iter()
                    .copied()
                    .chain(self.definitions.enums.names())
                    .chain(self.definitions.records.names());
                self.errors.error(name, format_args!("unknown type `{name}`{}", did_you_mean(&name, known)))
            }
        }
    }

    /// Bytes, text or a nested record.
    fn blob(&mut self, kind: Kind, spec: &FieldSpec, origin: Origin) -> Option<Field> {
        let parts = spec.parts.as_ref().map(|_| spec.at);
        let keys = [
            ("bits", spec.bits),
            ("shift", spec.shift),
            ("show", spec.show),
            ("parts", parts),
            ("computed", spec.computed),
        ];
        refuse(&keys, "bytes, a string or a record", self.errors)?;
        let position = Position::of_field(spec);
        let holder = position.holder(origin, self.errors)?;
        let size = match (kind, scalars::optional_number(spec.size, 1..=limits::FIXED_SIZE, self.errors)?) {
            (Kind::Record(_), _) => {
                refuse(&[("size", spec.size)], "a record, which has its own", self.errors).map(|()| 0)?
            }
            (Kind::Text, _) if spec.count.is_some() => {
                return self.errors.error(spec.at, "strings cannot form an array; put one in a record");
            }
            (_, Some(size)) => size,
            (_, None) if holder.ranged => holder.size,
            (_, None) => return self.errors.error(spec.at, "`size` is missing"),
        };
        Some(Field { kind, bits: position.strided(Bits::new(holder.byte, size, 0, 0), self.errors)?, ..Field::PLAIN })
    }

    fn number(&mut self, given: Option<Type>, spec: &FieldSpec, origin: Origin, gens: Gens) -> Option<Field> {
        refuse(&[("size", spec.size)], "a number; give `bits` or a sized type", self.errors)?;
        let parts = self.parts(given.and_then(|given| given.width), spec, origin)?;
        let width: u32 = parts.iter().map(|part| u32::from(part.width)).sum();
        let is_address = given.is_some_and(|given| given.is_address);
        let shift = scalars::optional_number(spec.shift, 0..=63, self.errors)?.unwrap_or(if is_address {
            parts[0].low.into()
        } else {
            0
        });
        let kind = given.map_or(if width == 1 && shift == 0 { Kind::Bool } else { Kind::Unsigned }, |given| given.kind);
        let problem = match kind {
            _ if width + shift > 64 => "a value can have at most 64 bits".into(),
            Kind::Unsigned | Kind::Signed => String::new(),
            _ if shift > 0 => "only an integer can have a `shift`".into(),
            Kind::Bool if width != 1 => format!("a bool has one bit, not {width}"),
            Kind::Float if Some(width) != given.and_then(|given| given.width) => {
                format!("this float cannot have {width} bits")
            }
            Kind::Fixed { .. } if width > f64::MANTISSA_DIGITS => {
                "a fixed-point number can have at most 53 bits".into()
            }
            Kind::Enum(_) if width > 32 => "an enum can have at most 32 bits".into(),
            Kind::Enum(labels) => {
                let too_wide =
                    labels.labels.iter().find(|label| label.gens.meets(gens) && u64::from(label.value) >> width != 0);
                too_wide.map_or(String::new(), |label| {
                    format!("{}::{} is {}, which does not fit in {width} bits", labels.name, label.name, label.value)
                })
            }
            _ => String::new(),
        };
        if !problem.is_empty() {
            return self.errors.error(spec.r#type.unwrap_or(spec.at), problem);
        }
        let hex = scalars::hex(spec.show, is_address, self.errors);
        Some(Field {
            bits: parts[0],
            high: leak(parts[1..].iter().copied()),
            kind,
            shift: shift as u8,
            hex,
            ..Field::PLAIN
        })
    }

    fn parts(&mut self, type_width: Option<u32>, spec: &FieldSpec, origin: Origin) -> Option<Vec<Bits>> {
        let Some(parts) = &spec.parts else {
            return Some(vec![Position::of_field(spec).number(type_width, origin, self.errors)?]);
        };
        let keys = [("word", spec.word), ("byte", spec.byte), ("bits", spec.bits), ("stride", spec.stride)];
        refuse(&keys, "`parts`; give it in each part", self.errors)?;
        if parts.is_empty() {
            return self.errors.error(spec.at, "`parts` is empty");
        }
        all(parts.iter().map(|part| {
            let width = part
                .r#type
                .map_or(Some(None), |name| scalars::keyword(Some(name), keywords::PART_TYPES, self.errors).map(Some))?;
            Position::of_part(part).number(width, origin, self.errors)
        }))
    }

    fn preset(&mut self, field: &mut Field, spec: &FieldSpec, gens: Gens) -> Option<()> {
        if spec.r#const.is_some() || spec.computed.is_some() {
            let parts = spec.parts.as_ref().map(|_| spec.at);
            let keys =
                [("default", spec.default), ("count", spec.count), ("optional", spec.optional), ("parts", parts)];
            refuse(&keys, "`const` or `computed`", self.errors)?;
        }
        if spec.r#const.is_some() {
            refuse(&[("computed", spec.computed)], "`const`", self.errors)?;
            field.role = Role::Constant;
        }
        if let Some(value) = spec.r#const.or(spec.default) {
            field.preset = scalars::bits_for(field, value, gens.lowest()?, self.errors)?;
        }
        Some(())
    }

    /// Gives the counter's `first`.
    fn counter(&mut self, field: &mut Field, spec: &FieldSpec) -> Option<Option<u32>> {
        let Some(bank) = spec.counter else {
            return refuse(&[("first", spec.first)], "a field that is not a `counter`", self.errors).map(|()| None);
        };
        if field.kind != Kind::Unsigned || field.shift > 0 || field.role != Role::Plain {
            return self.errors.error(bank, "a counter is an unsigned integer with no `shift` or `const`");
        }
        field.counter = naming::is_name(bank, self.errors).then_some(Counter { bank: bank.as_str(), first: 0 });
        scalars::optional_number(spec.first, 0..=limits::FIXED_SIZE, self.errors)
    }
}

fn fixed_point(name: &str) -> Option<Kind> {
    let (whole, fraction) = name.strip_prefix(['u', 's'])?.split_once('.')?;
    whole.parse::<u8>().ok()?;
    Some(Kind::Fixed { signed: name.starts_with('s'), fraction: fraction.parse().ok().filter(|&bits| bits < 64)? })
}
