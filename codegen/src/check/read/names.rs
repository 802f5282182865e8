//! What can be a name.

use std::collections::{HashMap, HashSet};

use crate::check::parts::collect::leak;
use crate::names::{ident, snake};
use crate::syntax::Text;
use crate::{Diagnostics, limits};

/// Whether `name` can name anything. Dumps rely on such names needing no escapes.
pub fn is_name(name: Text, errors: &mut Diagnostics) -> bool {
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
pub fn is_loose_name(name: Text, errors: &mut Diagnostics) -> bool {
    let valid = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-+".contains(&byte))
        && name.len() <= limits::TEXT;
    if !valid {
        let rule = "a letter or digit, then letters, digits, `_`, `.`, `-` and `+`";
        errors.report(name, format_args!("`{name}` is not a name: use {rule}, up to {} in all", limits::TEXT));
    }
    valid
}

/// Those of some tags that are names.
pub fn tags(given: &[Text], errors: &mut Diagnostics) -> &'static [&'static str] {
    leak(given.iter().filter(|&&tag| is_name(tag, errors)).map(|tag| tag.as_str()))
}

/// A format names a module and a file.
pub fn format_name(name: Text, errors: &mut Diagnostics) {
    let is_module = !name.is_empty() && snake(&name) == *name && name.is_ascii() && ident(&name) == *name;
    // The tests of all formats are written to `tests.rs`.
    if !is_module || &*name == "tests" || name.len() > limits::TEXT {
        errors.report(
            name,
            format_args!("`{name}` cannot name a format; give one in lower case, as in `format: my_format`"),
        );
    }
}

/// Reports the spec names whose Rust names are the same.
pub fn unique(names: impl IntoIterator<Item = (Text, String)>, errors: &mut Diagnostics) {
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
