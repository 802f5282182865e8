//! Packets, shaders and faults in a line each.

use gpuspec::Value;
use gpuspec::dump::TextWriter;
use gpuspec::pm4::ShaderAddress;
use gpuspec::pm4::forms::{FaultSource, Process};
use gpuspec::pm4::hang::{FaultFinding, PacketReport, PagePointer};
use gpuspec::report::Fields;

/// How many fields stand for a packet.
const TELLING_FIELDS: usize = 4;

/// `NAME field=value ...`: what a wait is for, or else the first fields that are numbers other than zero.
pub fn packet(packet: &PacketReport) -> String {
    let summary = match (&packet.waits, packet.trace_point) {
        (Some(condition), _) => condition.clone(),
        (None, Some(id)) => format!("trace_point={id}"),
        (None, None) => {
            let numbers = set_fields(&packet.fields).filter(|(_, value)| !matches!(value, Value::Bool(_)));
            in_line(numbers.take(TELLING_FIELDS))
        }
    };
    let target = match &packet.calls {
        Some(Some(section)) => format!(" -> {section}"),
        Some(None) => " (not in the file)".to_owned(),
        None => String::new(),
    };
    format!("{}{target}", format!("{} {summary}", packet.name).trim_end())
}

pub fn place(packet: &PacketReport) -> String {
    format!("{} + {:#06x}", packet.section, packet.offset)
}

pub fn packet_at_place(report: &PacketReport) -> String {
    format!("{} at {}", packet(report), place(report))
}

/// `start name=value ...`, with the plain fields that are not zero.
pub fn with_set_fields(start: &str, fields: &Fields) -> String {
    format!("{start} {}", in_line(set_fields(fields))).trim_end().to_owned()
}

fn set_fields(fields: &Fields) -> impl Iterator<Item = (&str, Value<'_>)> {
    let values = fields.iter().filter_map(|(name, node)| Some((name, node.value()?)));
    values.filter(|(name, value)| value.number() != Some(0) && !name.starts_with('_'))
}

/// `name=value name=value`.
fn in_line<'a>(fields: impl Iterator<Item = (&'a str, Value<'a>)>) -> String {
    TextWriter::to_string(|text| {
        for (index, (name, value)) in fields.enumerate() {
            write!(text.out, "{}{name}=", if index == 0 { "" } else { " " });
            text.bare(value);
        }
    })
}

pub fn process(Process { name, pid, thread }: &Process) -> String {
    let pid = pid.map(|pid| format!(", pid {pid}"));
    let thread = thread.as_ref().filter(|thread| *thread != name).map(|thread| format!(", thread {thread}"));
    format!("{name}{}{}", pid.unwrap_or_default(), thread.unwrap_or_default())
}

pub fn shaders(shaders: &[ShaderAddress]) -> String {
    let shader = |ShaderAddress { stage, address, is_whole }: &ShaderAddress| {
        format!("{stage} {address}{}", if *is_whole { "" } else { "?" })
    };
    let doubt = if shaders.iter().all(|shader| shader.is_whole) { "" } else { " (? the file does not set bits 47:40)" };
    Vec::from_iter(shaders.iter().map(shader)).join(", ") + doubt
}

/// Such as `gfxhub: read of page 0x1000 in vmid 3 by TCP (a shader's vector or texture access)`.
pub fn fault(fault: &FaultFinding) -> String {
    let access = fault.is_write.map_or("access", |is_write| if is_write { "write" } else { "read" });
    let role = fault.client_role.map(|role| format!("({})", role.trim_end_matches('.').to_lowercase()));
    let parts = [
        fault.hub.map(|hub| format!("{}:", hub.name())),
        Some(access.to_owned()),
        Some(fault.address.map_or("at an unknown address".to_owned(), |address| format!("at page {address}"))),
        fault.vmid.map(|vmid| format!("in vmid {vmid}")),
        fault.process.as_ref().map(|process| format!("of {}", process.name)),
        fault.client.as_ref().map(|client| format!("by {client}")),
        role,
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

/// The status register's fields that are set.
pub fn fault_status(fault: &FaultFinding) -> Option<String> {
    Some(with_set_fields(&format!("status {:#010x}", fault.status?.0), &fault.fields))
}

/// Why the fault may have nothing to do with the hang.
pub fn fault_doubt(fault: &FaultFinding) -> Option<&'static str> {
    match (fault.source, fault.matches_job) {
        (_, Some(false)) => Some("it is not from the address space of the job that timed out"),
        (FaultSource::Log, _) => None,
        (_, Some(true)) => Some("it has the job's vmid, but is the device's last fault, of any age"),
        (_, None) => Some("it is the device's last fault, of any process and any age"),
    }
}

pub fn pointer(pointer: &PagePointer) -> String {
    format!("{} in {} at {} points into the page", pointer.holder, pointer.packet.name, place(&pointer.packet))
}
