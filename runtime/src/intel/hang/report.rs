//! The findings on one engine.

use super::busy::BusyUnits;
use super::faults::EngineFault;
use super::header::LastHeader;
use super::stop::Whereabouts;
use super::trail::{ListedCommand, Work};
use crate::Certainty;
use crate::intel::hang_dump::{Driver, Gpu};
use crate::report::Hex;

/// What a dump shows of one engine.
#[derive(Clone, Debug, serde::Serialize)]
pub struct EngineHang {
    /// The engine as the file spells it.
    pub engine: Option<String>,
    /// The kind of engine, such as `render`.
    pub class: Option<&'static str>,
    /// How sure it is that this engine hung, or `None` if nothing says that it did.
    pub hung: Option<Certainty>,
    /// The GPU.
    pub gpu: Gpu,
    /// The driver that wrote the dump.
    pub driver: Option<Driver>,
    /// The kernel's version.
    pub kernel: Option<String>,
    /// The process, with its id.
    pub process: Option<String>,
    /// Why the kernel wrote the dump.
    pub reason: Option<String>,
    /// The numbers of the `ecode` line.
    pub ecode: Option<String>,
    /// Whether the engine is in its ring or in a batch.
    pub place: Option<Whereabouts>,
    /// The address that the engine has read up to, if the file shows it.
    pub read_to: Option<Hex>,
    /// The buffer that holds the stop.
    pub buffer: Option<HeldBuffer>,
    /// The stopped command as far as the registers tell.
    pub header: Option<LastHeader>,
    /// The stopped command, if the file holds it.
    pub command: Option<ListedCommand>,
    /// How sure it is that the engine stopped at `command`.
    pub certainty: Option<Certainty>,
    /// The draw or dispatch that has not finished.
    pub work: Option<Work>,
    /// The units that are not done.
    pub busy: Vec<BusyUnits>,
    /// The faults and errors that registers show.
    pub faults: Vec<EngineFault>,
    /// What the findings rest on, in words.
    pub evidence: Vec<String>,
    /// The commands that ran last, up to and including the stopped one.
    pub before: Vec<ListedCommand>,
    /// The first commands that have not started.
    pub after: Vec<ListedCommand>,
}

/// A buffer of the dump.
#[derive(Clone, Debug, serde::Serialize)]
pub struct HeldBuffer {
    /// Its name in the file.
    pub name: String,
    /// Its address.
    pub address: Option<Hex>,
}
