//! Mesa's listing as people quote it: the names of packets, without the column of words.

use super::scan::starts;
use crate::input::Line;
use crate::pm4::forms::contents::NamedPacket;

pub(super) const LAST_REACHED: &str = "This is the last trace point";

/// Keeps the packets from the last trace point that was reached to the next.
#[derive(Default)]
pub(super) struct NameReader {
    packets: Vec<NamedPacket>,
    is_pending: bool,
}

impl NameReader {
    /// Gives whether the line is a packet's name, or is about a pending packet or a trace point.
    pub fn takes(&mut self, line: Line<'_>) -> bool {
        if starts(line.text, LAST_REACHED) {
            (self.packets, self.is_pending) = (Vec::new(), true);
        } else if starts(line.text, "Trace point ID") {
            // The NOP above it is the trace point itself.
            if std::mem::take(&mut self.is_pending) {
                self.packets.pop();
            }
        } else if let Some(name) = packet_name(line.text) {
            let packet = || NamedPacket { line: line.number, name: name.to_owned(), details: Vec::new() };
            self.packets.extend(self.is_pending.then(packet));
        } else if let Some(packet) = self.packets.last_mut().filter(|_| self.is_pending) {
            packet.details.extend((!line.text.is_empty()).then(|| line.text.to_owned()));
        } else {
            return line.text.contains("<-") || line.text.contains("trace point");
        }
        true
    }

    pub fn finish(self) -> Vec<NamedPacket> {
        self.packets
    }
}

/// `NAME:`, with any flags in brackets before the colon.
fn packet_name(line: &str) -> Option<&str> {
    let name = line.strip_suffix(':')?.split(['(', ' ']).next()?;
    let is_name = name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_');
    (is_name && name.starts_with(char::is_uppercase)).then_some(name)
}
