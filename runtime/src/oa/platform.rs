//! What a recording does not say about its GPU. The figures are those of Intel's Metrics Discovery.

use super::Gen;
use crate::intel::devices::{Device, Family};

/// Mesa has metric sets for Arrow Lake under names of its own, where IGT takes Meteor Lake's.
const SECOND_NAMES: [(&str, &str); 2] = [("ARLGT1", "MTLGT2"), ("ARLGT2", "MTLGT3")];

/// GPUs that share their metric sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    /// The name in metric XML.
    pub chipset: &'static str,
    /// The generation of its reports.
    pub generation: Gen,
    family: Family,
}

/// The fixed-function pipes of one slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pipes {
    /// Those for geometry.
    pub geometry: u64,
    /// Those for depth, and as many again for colour.
    pub pixel: u64,
}

impl Platform {
    /// The platform of a PCI device id.
    pub fn of_device(id: u32) -> Option<Self> {
        Self::of(Device::of_pci_id(id.try_into().ok()?)?)
    }

    /// The platform that metric XML calls `chipset`, in any case.
    pub fn of_chipset(chipset: &str) -> Option<Self> {
        let renamed = SECOND_NAMES.iter().find(|(second, _)| second.eq_ignore_ascii_case(chipset));
        Self::of(Device::named(renamed.map_or(chipset, |(_, first)| first))?)
    }

    fn of(device: &'static Device) -> Option<Self> {
        use Family::*;
        let generation = match device.family {
            I965 | G45 | Ironlake | SandyBridge | IvyBridge | BayTrail => return None,
            Haswell => Gen::Gen75,
            Broadwell | Cherryview => Gen::Gen8,
            Skylake | Broxton | GeminiLake | KabyLake | CoffeeLake => Gen::Gen9,
            CannonLake => Gen::Gen10,
            IceLake | ElkhartLake => Gen::Gen11,
            TigerLake | RocketLake | Dg1 | AlderLake => Gen::Gen12,
            Dg2 | PonteVecchio => Gen::Gen125,
            MeteorLake => Gen::Gen127,
            LunarLake | Battlemage | PantherLake | NovaLakeS | NovaLakeP | CrescentIsland => Gen::Gen20,
        };
        Some(Self { chipset: device.name, generation, family: device.family })
    }

    /// The threads of an execution unit.
    pub fn eu_threads(self) -> u64 {
        match self.family {
            Family::Broxton | Family::GeminiLake => 6,
            Family::PantherLake | Family::NovaLakeS | Family::NovaLakeP => 10,
            _ if self.generation >= Gen::Gen125 => 8,
            _ => 7,
        }
    }

    /// How many cores a slice has room for, where the drivers list all cores as one slice.
    pub fn cores_a_slice(self) -> Option<u32> {
        match self.family {
            Family::Dg2 | Family::MeteorLake | Family::LunarLake | Family::Battlemage | Family::NovaLakeS => Some(4),
            Family::PantherLake | Family::NovaLakeP => Some(6),
            Family::PonteVecchio | Family::CrescentIsland => Some(8),
            _ => None,
        }
    }

    /// The pipes of a slice, where metrics need them and all of the platform's GPUs agree.
    pub fn pipes_a_slice(self) -> Option<Pipes> {
        match self.family {
            Family::LunarLake | Family::Battlemage | Family::PantherLake => Some(Pipes { geometry: 1, pixel: 2 }),
            Family::NovaLakeP => Some(Pipes { geometry: 2, pixel: 2 }),
            _ => None,
        }
    }

    /// How far left the command streamer's ticks are usually shifted to give a report's.
    pub fn usual_timestamp_shift(self) -> u8 {
        matches!(self.generation, Gen::Gen125 | Gen::Gen127).into()
    }
}
