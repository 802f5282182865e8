//! One difference between two versions of a spec.

use std::fmt;

/// Whom a change can break, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Impact {
    /// Some bytes decode to other values, or some values encode to other bytes.
    Wire,
    /// The bytes are as before, but code that names what changed has to change too.
    Api,
    /// Nobody.
    Compatible,
}

/// One difference.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// Whom it can break.
    pub impact: Impact,
    /// The format that it is in.
    pub format: &'static str,
    /// What changed, such as `RELEASE_MEM.address`. Empty for the format itself.
    pub subject: String,
    /// How it changed.
    pub what: String,
    /// The generations that it is limited to, such as "gfx9 to gfx11". Empty if it is not.
    pub generations: String,
    /// For a change to a header or a group, the records or fields in which it shows.
    pub affects: Vec<&'static str>,
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wire => "wire",
            Self::Api => "api",
            Self::Compatible => "compatible",
        })
    }
}

/// All but the impact.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED: usize = 3;
        let Self { format, subject, what, generations, affects, .. } = self;
        write!(f, "{format}{}{subject}: {what}", if subject.is_empty() { "" } else { " " })?;
        if !generations.is_empty() {
            write!(f, " ({generations})")?;
        }
        match affects.len() {
            0 => Ok(()),
            1..=MOST_NAMED => write!(f, "; affects {}", affects.join(", ")),
            all => write!(f, "; affects {} and {} more", affects[..MOST_NAMED].join(", "), all - MOST_NAMED),
        }
    }
}
