//! Names are identifiers, and stay distinct in Rust.

use std::collections::{HashMap, HashSet};

use super::{Checker, limits};
use crate::syntax::{Text, keywords};
use crate::{Diagnostics, names};

/// Whether `name` can name anything. Dumps rely on such names needing no escapes.
pub(super) fn is_name(name: Text, errors: &mut Diagnostics) -> bool {
    let valid = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name.len() <= limits::TEXT;
    if !valid {
        let most = limits::TEXT;
        errors.report(
            name,
            format_args!("`{name}` is not a name: use up to {most} letters, digits and `_`, with no `_` first"),
        );
    }
    valid
}

/// Whether `name` can be an alias or an extension, which never reach generated names.
pub(super) fn is_loose_name(name: Text, errors: &mut Diagnostics) -> bool {
    let valid = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-+".contains(&byte))
        && name.len() <= limits::TEXT;
    if !valid {
        let rule = "a letter or digit, then letters, digits, `_`, `.`, `-` and `+`";
        errors.report(name, format_args!("`{name}` is not a name: use {rule}, up to {} in all", limits::TEXT));
    }
    valid
}

/// A built-in type would hide an enum or record of its name.
fn is_not_built_in(name: Text, errors: &mut Diagnostics) {
    if keywords::TYPES.contains(&name.as_str()) {
        errors.report(name, format_args!("`{name}` is a built-in type; choose another name"));
    }
}

/// A format names a module and a file.
pub(super) fn format_name(name: Text, errors: &mut Diagnostics) {
    let is_module = !name.is_empty() && names::snake(&name) == *name && name.is_ascii() && names::ident(&name) == *name;
    // The tests of all formats are written to `tests.rs`.
    if !is_module || &*name == "tests" || name.len() > limits::TEXT {
        errors.report(
            name,
            format_args!("`{name}` cannot name a format; give one in lower case, as in `format: my_format`"),
        );
    }
}

/// Reports the spec names whose Rust names are the same.
pub(super) fn unique(names: impl IntoIterator<Item = (Text, String)>, errors: &mut Diagnostics) {
    let mut seen: HashMap<String, Text> = HashMap::new();
    // Two records clash in their views too.
    let mut reported = HashSet::new();
    for (name, rust) in names {
        match seen.get(&rust) {
            Some(&first) if !reported.insert((name.as_str(), first.as_str())) => {}
            Some(&first) if first == name => {
                errors.clash(name, format_args!("`{name}` is defined twice"), first, "first defined here")
            }
            Some(&first) => errors.clash(
                name,
                format_args!("`{name}` and `{first}` are both `{rust}` in Rust"),
                first,
                "the other is here",
            ),
            None => _ = seen.insert(rust, name),
        }
    }
}

impl Checker<'_> {
    /// Enums, records and their views share a module, and so do the descriptors of each kind.
    pub(super) fn rust_names_are_unique(&mut self) {
        let types = self.definitions.enums.iter().map(|labels| labels.name);
        let types = types.chain(self.definitions.records.iter().map(|record| record.name));
        types.for_each(|name| is_not_built_in(name, self.errors));
        let errors_before = self.errors.count();
        let (enums, records) =
            (self.definitions.enums.iter().map(|labels| labels.name), self.records.iter().map(|built| built.name));
        let types = enums.clone().chain(records.clone()).map(|name| (name, names::camel(&name)));
        unique(types.chain(records.clone().map(|name| (name, names::view(&name)))), self.errors);
        if self.errors.count() == errors_before {
            unique(enums.chain(records).map(|name| (name, names::shouty(&name))), self.errors);
        }
    }
}
