//! How far a file bears a finding out.

/// How far a file bears a finding out. It serialises in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// The file allows it, and allows other answers too.
    Possible,
    /// The evidence points to it, but does not prove it.
    Likely,
    /// The file says so.
    Known,
}
