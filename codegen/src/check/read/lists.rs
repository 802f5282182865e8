//! The lists of generations and engines, and names from them.

use std::collections::HashMap;

use gpuspec_core::text::did_you_mean;

use super::names;
use crate::check::parts::collect::leak;
use crate::names::camel;
use crate::syntax::Text;
use crate::{Diagnostics, limits};

/// The format's list of generations or engines.
pub fn list(given: &[Text], what: &str, errors: &mut Diagnostics) -> &'static [&'static str] {
    if let Some(&extra) = given.get(limits::LINEUP) {
        errors.report(extra, format_args!("a format can have at most {} {what}", limits::LINEUP));
    }
    let valid: Vec<_> =
        given.iter().take(limits::LINEUP).copied().filter(|&name| names::is_name(name, errors)).collect();
    names::unique(valid.iter().map(|&name| (name, camel(&name))), errors);
    leak(valid.iter().map(|name| name.as_str()))
}

/// The other names of the generations or engines `known`. Each stands for one of them.
pub fn aliases<T>(
    given: &[&(Text, Vec<Text>)],
    known: &[&str],
    what: &str,
    typed: fn(u8) -> T,
    errors: &mut Diagnostics,
) -> &'static [(&'static str, T)] {
    let (mut aliases, mut seen) = (Vec::new(), HashMap::new());
    for (name, others) in given {
        let Some(meant) = index(*name, known, what, errors) else { continue };
        for &alias in others {
            if !names::is_loose_name(alias, errors) {
                continue;
            }
            if known.iter().any(|known| known.eq_ignore_ascii_case(&alias)) {
                errors.report(alias, format_args!("`{alias}` is the own name of one of the `{what}s`"));
                continue;
            }
            match seen.insert(alias.to_ascii_lowercase(), (alias, meant)) {
                None => aliases.push((alias.as_str(), typed(meant))),
                Some((_, earlier)) if earlier == meant => {}
                Some((first, _)) => {
                    errors.clash(alias, format_args!("`{alias}` stands for two {what}s"), first, "the other is here");
                }
            }
        }
    }
    aliases.leak()
}

/// The place of `name` among the generations or engines `known`.
pub fn index(name: Text, known: &[&str], what: &str, errors: &mut Diagnostics) -> Option<u8> {
    known.iter().position(|known| known.eq_ignore_ascii_case(&name)).map(|index| index as u8).or_else(|| {
        let hint = match did_you_mean(&name, known.iter().copied()) {
            _ if known.is_empty() => format!("; the format lists no `{what}s`"),
            hint if hint.is_empty() => format!("; the format has {}", known.join(", ")),
            hint => hint,
        };
        errors.error(name, format_args!("unknown {what} `{name}`{hint}"))
    })
}
