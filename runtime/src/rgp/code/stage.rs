//! The stages of a pipeline, as the hardware and the API name them.

use std::fmt;

/// The stage that the hardware runs a shader as. An NGG vertex shader, for one, runs as `Gs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HardwareStage {
    /// A vertex shader that feeds tessellation.
    Ls,
    /// A hull shader.
    Hs,
    /// A shader that feeds a geometry shader.
    Es,
    /// A geometry or NGG shader.
    Gs,
    /// The last shader before the rasteriser, without NGG.
    Vs,
    /// A pixel shader.
    Ps,
    /// A compute shader.
    Cs,
}

impl HardwareStage {
    const ALL: [Self; 7] = [Self::Ls, Self::Hs, Self::Es, Self::Gs, Self::Vs, Self::Ps, Self::Cs];

    pub(super) fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| stage.key() == key)
    }

    /// Its key in a code object's metadata.
    pub(super) fn key(self) -> &'static str {
        self.names().0
    }

    /// The usual symbol of its entry point.
    pub(super) fn symbol(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Ls => (".ls", "_amdgpu_ls_main"),
            Self::Hs => (".hs", "_amdgpu_hs_main"),
            Self::Es => (".es", "_amdgpu_es_main"),
            Self::Gs => (".gs", "_amdgpu_gs_main"),
            Self::Vs => (".vs", "_amdgpu_vs_main"),
            Self::Ps => (".ps", "_amdgpu_ps_main"),
            Self::Cs => (".cs", "_amdgpu_cs_main"),
        }
    }
}

impl fmt::Display for HardwareStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key().trim_start_matches('.'))
    }
}

/// The stage that the application wrote a shader for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ApiStage {
    /// A task, or amplification, shader.
    Task,
    /// A mesh shader.
    Mesh,
    /// A vertex shader.
    Vertex,
    /// A hull, or tessellation control, shader.
    Hull,
    /// A domain, or tessellation evaluation, shader.
    Domain,
    /// A geometry shader.
    Geometry,
    /// A pixel, or fragment, shader.
    Pixel,
    /// A compute shader or kernel.
    Compute,
}

impl ApiStage {
    pub(super) const ALL: [Self; 8] =
        [Self::Task, Self::Mesh, Self::Vertex, Self::Hull, Self::Domain, Self::Geometry, Self::Pixel, Self::Compute];

    /// Its key in a code object's metadata.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Task => ".task",
            Self::Mesh => ".mesh",
            Self::Vertex => ".vertex",
            Self::Hull => ".hull",
            Self::Domain => ".domain",
            Self::Geometry => ".geometry",
            Self::Pixel => ".pixel",
            Self::Compute => ".compute",
        }
    }
}

impl fmt::Display for ApiStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key().trim_start_matches('.'))
    }
}
