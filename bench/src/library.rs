//! Views, owned values and encoding, for every record of any format.

use std::hint::black_box;

use gpuspec::{aub, oa, perf, pm4, rgp, visa};

use crate::inputs::{Format, Input};
use crate::timing::{best, contender, encoder};

/// Times three jobs, given the records with their offsets, how to copy one, and how to encode the copy.
macro_rules! jobs {
    ($bytes:ident, $records:expr, |$view:ident, $offset:pat_param| $copy:expr, |$value:ident, $out:ident| $encode:expr) => {{
        // Out of line, so that the dispatch is compiled once for the three jobs.
        let each = |take: &mut dyn FnMut(usize, &_)| {
            $records.for_each(|record| record.map(|(offset, view)| take(offset, &view)).expect("the file is whole"));
        };
        let copy = |$offset, $view: &_| $copy;
        let mut values = Vec::new();
        each(&mut |offset, view| values.push(copy(offset, view)));
        best(&mut [
            contender("views", || each(&mut |_, view| _ = black_box(view))),
            contender("values", || each(&mut |offset, view| _ = black_box(&copy(offset, view)))),
            encoder("encode", $bytes, |$out| values.iter().for_each(|$value| $encode.expect("the values fit"))),
        ])
    }};
}

/// The seconds that views, values and encoding take.
pub fn times(input: &Input) -> Vec<f64> {
    let bytes = &input.bytes[..];
    match input.format {
        Format::Pm4 => {
            let generation = black_box(pm4::Gen::Gfx103);
            jobs!(bytes, pm4::packets(bytes, generation), |view, _| pm4::Packet::to_value(view), |value, out| value
                .encode(generation, out))
        }
        Format::Aub => {
            jobs!(bytes, aub::packets(bytes), |view, _| aub::Packet::to_value(view), |value, out| value.encode(out))
        }
        Format::Oa => {
            let report = |report| oa::A32u40A4u32B8C8View::parse(report, oa::Gen::Any).map(|view| (0, view));
            jobs!(
                bytes,
                bytes.chunks(256).map(report),
                |view, _| oa::A32u40A4u32B8C8View::to_value(view),
                |value, out| value.encode(oa::Gen::Any, out)
            )
        }
        Format::Perf => {
            jobs!(bytes, perf::packets(bytes, perf::Gen::I915), |view, _| perf::Packet::to_value(view), |value, out| {
                value.encode(perf::Gen::I915, out)
            })
        }
        Format::Visa => {
            jobs!(bytes, visa::packets(bytes, visa::Gen::R1), |view, _| visa::Packet::to_value(view), |value, out| {
                value.encode(visa::Gen::R1, out)
            })
        }
        Format::Rgp => {
            jobs!(
                bytes,
                rgp::packets(bytes),
                |view, offset| rgp::Packet::to_value(view, offset as u64),
                |value, out| value.encode(out)
            )
        }
    }
}
