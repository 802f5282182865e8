//! pdl cannot express the biased count, so the hand-written framing serves it.

use pdl_runtime::Packet;

#[pdl_derive::pdl("src/pm4/pm4.pdl")]
#[allow(warnings)]
mod packets {}

pub enum Value {
    Bare(packets::Header),
    SetReg(packets::SetReg),
    Event(packets::Event),
    EventTo(packets::EventTo),
    Draw(packets::Draw),
    Dma(packets::Dma),
    Release(packets::Release),
}

#[inline(never)]
pub fn decode(mut bytes: &[u8], take: &mut dyn FnMut(Value)) -> Option<()> {
    while !bytes.is_empty() {
        let (opcode, packet) = super::by_hand::next(&mut bytes)?;
        match opcode {
            Some(0x69 | 0x76 | 0x79) => take(Value::SetReg(Packet::decode_full(packet).ok()?)),
            Some(0x46) if packet.len() == 16 => take(Value::EventTo(Packet::decode_full(packet).ok()?)),
            Some(0x46) => take(Value::Event(Packet::decode_full(packet).ok()?)),
            Some(0x2d) => take(Value::Draw(Packet::decode_full(packet).ok()?)),
            Some(0x50) => take(Value::Dma(Packet::decode_full(packet).ok()?)),
            Some(0x49) => take(Value::Release(Packet::decode_full(packet).ok()?)),
            _ => take(Value::Bare(Packet::decode_full(packet).ok()?)),
        }
    }
    Some(())
}

#[inline(never)]
pub fn encode(values: &[Value], out: &mut Vec<u8>) {
    for value in values {
        let written = match value {
            Value::Bare(packet) => packet.encode(out),
            Value::SetReg(packet) => packet.encode(out),
            Value::Event(packet) => packet.encode(out),
            Value::EventTo(packet) => packet.encode(out),
            Value::Draw(packet) => packet.encode(out),
            Value::Dma(packet) => packet.encode(out),
            Value::Release(packet) => packet.encode(out),
        };
        written.expect("the values fit");
    }
}
