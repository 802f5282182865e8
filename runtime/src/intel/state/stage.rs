//! The stages that run kernels.

/// A stage that runs a kernel. Specs, text and JSON have its short name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Stage {
    Vertex,
    Hull,
    Domain,
    Geometry,
    Task,
    Mesh,
    Pixel,
    Compute,
}

impl Stage {
    pub(super) const ALL: [Self; 8] =
        [Self::Vertex, Self::Hull, Self::Domain, Self::Geometry, Self::Task, Self::Mesh, Self::Pixel, Self::Compute];

    /// Its short name, such as `vs`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vs",
            Self::Hull => "hs",
            Self::Domain => "ds",
            Self::Geometry => "gs",
            Self::Task => "task",
            Self::Mesh => "mesh",
            Self::Pixel => "ps",
            Self::Compute => "cs",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| stage.name() == name)
    }
}

impl serde::Serialize for Stage {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
