//! The keys that limit a definition to some generations.

use super::text::Text;

/// The generations that a definition is for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span<'a> {
    pub(crate) since: Option<Text>,
    pub(crate) until: Option<Text>,
    pub(crate) gens: Option<&'a [Text]>,
}
