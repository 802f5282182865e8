//! The forms in which people hold AMD's command streams: raw words, rings, and the text of the kernel and of tools.

mod contents;
mod framers;
mod held_packet;
mod incident;
mod opened;
mod packets;
mod readings;
mod resync;
mod ring;
mod ring_name;
mod section;
mod text;

pub use contents::{Contents, FileForm, Flaw, NamedPacket};
pub use framers::Framers;
pub use held_packet::{HeldPacket, PatchedPacket};
pub use incident::{FaultSource, Hub, Incident, PageFault, Process, Timeout};
pub use opened::Opened;
pub(super) use opened::{is_ring_name, may_be_ring};
pub use packets::PacketCursor;
pub(super) use readings::RegisterDecoder;
pub use readings::{HardwareQueue, RegisterBlock, RegisterReading};
pub use ring_name::Language;
pub(super) use ring_name::queue_of_ring;
pub use section::{GpuLocation, HeldSection, Pointers, Skipped};
pub(super) use text::is_listing;
