//! Each format at three sizes, from files in the repository.

use std::path::Path;

use gpuspec::{aub, rgp, visa};

pub struct Input {
    pub format: Format,
    pub size: &'static str,
    pub bytes: Vec<u8>,
    /// What the file does not say itself.
    pub options: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    Pm4,
    Aub,
    Oa,
    Perf,
    Visa,
    Rgp,
}

/// A file's bytes, unpacked if need be. The path is from this crate.
pub fn read(path: &str) -> Vec<u8> {
    let bytes =
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).expect("the input is in the repository");
    if path.ends_with(".zst") { zstd::decode_all(&bytes[..]).expect("the input unpacks") } else { bytes }
}

impl Format {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// A small file, a large one, and one ten times that size.
    pub fn inputs(self) -> impl Iterator<Item = Input> {
        let options: &[&str] = match self {
            Self::Pm4 => &["--gen", "gfx103"],
            Self::Oa => &["--layout", "A32u40_A4u32_B8_C8"],
            _ => &[],
        };
        [("small", 0), ("large", 1), ("10x", 10)].into_iter().map(move |(size, scale)| Input {
            format: self,
            size,
            options,
            bytes: if scale == 0 { self.small() } else { self.large(scale) },
        })
    }

    fn small(self) -> Vec<u8> {
        read(match self {
            Self::Pm4 => "../samples/pm4/gfx103-radv-mesh.pm4",
            Self::Aub => "../samples/aub/aubstream-tgl-tiny.aub.zst",
            Self::Oa => "../samples/oa/sim-a32u40-noise.oa",
            Self::Perf => "../samples/oa/sim-tgl-tiny.perf",
            Self::Visa => "../samples/visa/recursion-dg2.dbg",
            Self::Rgp => "../samples/rgp/radv-navi10.rgp",
        })
    }

    fn large(self, scale: usize) -> Vec<u8> {
        match self {
            Self::Pm4 => read("inputs/gfx103-large.pm4.zst").repeat(scale),
            Self::Aub => {
                let mut trace = read("inputs/large.aub.zst");
                let starts = aub::packets(&trace).map(|packet| packet.expect("the trace is whole").0);
                let end = starts.into_iter().find(|&start| start >= trace.len() / 10 * scale);
                trace.truncate(end.unwrap_or(trace.len()));
                trace
            }
            Self::Oa | Self::Perf => self.small().repeat(1500 * scale),
            Self::Visa => {
                let file = read("inputs/large.dbg.zst");
                let (header, mut bytes) =
                    (visa::HeaderView::parse(&file, visa::Gen::R1).expect("the file is whole"), Vec::new());
                let more = visa::Header { object_count: header.object_count() * scale as u16 };
                more.encode(visa::Gen::R1, &mut bytes).expect("the count fits");
                [bytes, file[header.as_bytes().len()..].repeat(scale)].concat()
            }
            Self::Rgp => {
                let file = self.small();
                let header = rgp::FileHeaderView::parse(&file).expect("the file is whole").as_bytes();
                [header, &file[header.len()..].repeat(1000 * scale)].concat()
            }
        }
    }
}
