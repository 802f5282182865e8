//! Intel's GPUs by PCI id. The ids are those of Linux's `pciids.h` and of Intel's compute runtime.

use super::Gen;

/// GPUs that are one design. A refresh counts as what it refreshes: Comet Lake as Coffee Lake, Jasper Lake as
/// Elkhart Lake, Raptor Lake as Alder Lake, Arrow Lake as Meteor Lake, and Wildcat Lake as Panther Lake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "these are Intel's names")]
pub enum Family {
    I965,
    G45,
    Ironlake,
    SandyBridge,
    IvyBridge,
    BayTrail,
    Haswell,
    Broadwell,
    Cherryview,
    Skylake,
    Broxton,
    GeminiLake,
    KabyLake,
    CoffeeLake,
    CannonLake,
    IceLake,
    ElkhartLake,
    TigerLake,
    RocketLake,
    Dg1,
    AlderLake,
    Dg2,
    PonteVecchio,
    MeteorLake,
    LunarLake,
    Battlemage,
    PantherLake,
    NovaLakeS,
    NovaLakeP,
    CrescentIsland,
}

/// The GPUs of one family and size.
#[derive(Debug, PartialEq, Eq)]
pub struct Device {
    /// Intel's short name, which metric XML gives as `chipset`.
    pub name: &'static str,
    /// Its family.
    pub family: Family,
    pci_ids: &'static [u16],
}

impl Family {
    /// The generation of its commands, if there are specs for that.
    pub const fn generation(self) -> Option<Gen> {
        Some(match self {
            Self::I965 | Self::G45 | Self::Ironlake | Self::SandyBridge | Self::CannonLake => return None,
            Self::IvyBridge | Self::BayTrail => Gen::Gen7,
            Self::Haswell => Gen::Gen75,
            Self::Broadwell | Self::Cherryview => Gen::Gen8,
            Self::Skylake | Self::Broxton | Self::GeminiLake | Self::KabyLake | Self::CoffeeLake => Gen::Gen9,
            Self::IceLake | Self::ElkhartLake => Gen::Gen11,
            Self::TigerLake | Self::RocketLake | Self::Dg1 | Self::AlderLake => Gen::Gen12,
            Self::Dg2 | Self::PonteVecchio | Self::MeteorLake => Gen::Gen125,
            Self::LunarLake | Self::Battlemage => Gen::Gen20,
            Self::PantherLake | Self::NovaLakeS => Gen::Gen30,
            Self::NovaLakeP | Self::CrescentIsland => Gen::Gen35,
        })
    }

    /// The name of that generation or, if it is not built in, the one that an import gives it.
    pub fn generation_name(self) -> &'static str {
        match self {
            Self::I965 => "gen4",
            Self::G45 => "gen45",
            Self::Ironlake => "gen5",
            Self::SandyBridge => "gen6",
            Self::CannonLake => "gen10",
            _ => self.generation().map_or("", Gen::name),
        }
    }
}

impl Device {
    const fn new(name: &'static str, family: Family, pci_ids: &'static [u16]) -> Self {
        Self { name, family, pci_ids }
    }

    /// The device with a PCI id.
    pub fn of_pci_id(id: u16) -> Option<&'static Self> {
        DEVICES.iter().find(|device| device.pci_ids.contains(&id))
    }

    /// The device with a short name, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        DEVICES.iter().find(|device| device.name.eq_ignore_ascii_case(name))
    }
}

/// The generation of the commands of the GPU with a PCI id, if there are specs for it.
///
/// Intel adds ids to a family within its block of 256. So an id that is not listed has the generation of those
/// in its block, if they agree.
pub fn generation_of_pci_id(id: u16) -> Option<Gen> {
    if let Some(device) = Device::of_pci_id(id) {
        return device.family.generation();
    }
    let neighbours = DEVICES.iter().filter(|device| device.pci_ids.iter().any(|known| known >> 8 == id >> 8));
    let mut generations = neighbours.map(|device| device.family.generation());
    let first = generations.next()?;
    first.filter(|_| generations.all(|other| other == first))
}

#[rustfmt::skip]
static DEVICES: &[Device] = &[
    Device::new("I965", Family::I965, &[0x2972, 0x2982, 0x2992, 0x29a2, 0x2a02, 0x2a12]),
    Device::new("G45", Family::G45, &[0x2a42, 0x2e02, 0x2e12, 0x2e22, 0x2e32, 0x2e42, 0x2e92]),
    Device::new("ILK", Family::Ironlake, &[0x0042, 0x0046]),
    Device::new("SNB", Family::SandyBridge, &[0x0102, 0x0106, 0x010a, 0x0112, 0x0116, 0x0122, 0x0126]),
    Device::new("IVB", Family::IvyBridge, &[0x0152, 0x0156, 0x015a, 0x0162, 0x0166, 0x016a]),
    Device::new("BYT", Family::BayTrail, &[0x0155, 0x0157, 0x0f30, 0x0f31, 0x0f32, 0x0f33]),
    Device::new("HSW", Family::Haswell, &[
        0x0402, 0x0406, 0x040a, 0x040b, 0x040e, 0x0412, 0x0416, 0x041a, 0x041b, 0x041e, 0x0422, 0x0426, 0x042a,
        0x042b, 0x042e, 0x0a02, 0x0a06, 0x0a0a, 0x0a0b, 0x0a0e, 0x0a12, 0x0a16, 0x0a1a, 0x0a1b, 0x0a1e, 0x0a22,
        0x0a26, 0x0a2a, 0x0a2b, 0x0a2e, 0x0c02, 0x0c06, 0x0c0a, 0x0c0b, 0x0c0e, 0x0c12, 0x0c16, 0x0c1a, 0x0c1b,
        0x0c1e, 0x0c22, 0x0c26, 0x0c2a, 0x0c2b, 0x0c2e, 0x0d02, 0x0d06, 0x0d0a, 0x0d0b, 0x0d0e, 0x0d12, 0x0d16,
        0x0d1a, 0x0d1b, 0x0d1e, 0x0d22, 0x0d26, 0x0d2a, 0x0d2b, 0x0d2e,
    ]),
    Device::new("BDW", Family::Broadwell, &[
        0x1602, 0x1606, 0x160a, 0x160b, 0x160d, 0x160e, 0x1612, 0x1616, 0x161a, 0x161b, 0x161d, 0x161e, 0x1622,
        0x1626, 0x162a, 0x162b, 0x162d, 0x162e, 0x1632, 0x1636, 0x163a, 0x163b, 0x163d, 0x163e,
    ]),
    Device::new("CHV", Family::Cherryview, &[0x22b0, 0x22b1, 0x22b2, 0x22b3]),
    Device::new("SKLGT1", Family::Skylake, &[0x1902, 0x1906, 0x190a, 0x190b, 0x190e, 0x1913, 0x1915, 0x1917]),
    Device::new("SKLGT2", Family::Skylake, &[0x1912, 0x1916, 0x191a, 0x191b, 0x191d, 0x191e, 0x1921]),
    Device::new("SKLGT3", Family::Skylake, &[0x1923, 0x1926, 0x1927, 0x192a, 0x192b, 0x192d]),
    Device::new("SKLGT4", Family::Skylake, &[0x1932, 0x193a, 0x193b, 0x193d]),
    Device::new("BXT", Family::Broxton, &[0x0a84, 0x1a84, 0x1a85, 0x5a84, 0x5a85]),
    Device::new("GLK", Family::GeminiLake, &[0x3184, 0x3185]),
    Device::new("KBLGT1", Family::KabyLake, &[0x5902, 0x5906, 0x5908, 0x590a, 0x590b, 0x590e, 0x5913, 0x5915]),
    Device::new("KBLGT2", Family::KabyLake, &[
        0x5912, 0x5916, 0x5917, 0x591a, 0x591b, 0x591c, 0x591d, 0x591e, 0x5921, 0x87c0,
    ]),
    Device::new("KBLGT3", Family::KabyLake, &[0x5923, 0x5926, 0x5927]),
    Device::new("KBLGT4", Family::KabyLake, &[0x593b]),
    Device::new("CFLGT1", Family::CoffeeLake, &[
        0x3e90, 0x3e93, 0x3e99, 0x3e9c, 0x3ea1, 0x3ea4, 0x9b21, 0x9ba2, 0x9ba4, 0x9ba5, 0x9ba8, 0x9baa, 0x9bac,
    ]),
    Device::new("CFLGT2", Family::CoffeeLake, &[
        0x3e91, 0x3e92, 0x3e94, 0x3e96, 0x3e98, 0x3e9a, 0x3e9b, 0x3ea0, 0x3ea3, 0x3ea9, 0x87ca, 0x9b41, 0x9bc2,
        0x9bc4, 0x9bc5, 0x9bc6, 0x9bc8, 0x9bca, 0x9bcc, 0x9be6, 0x9bf6,
    ]),
    Device::new("CFLGT3", Family::CoffeeLake, &[0x3ea2, 0x3ea5, 0x3ea6, 0x3ea7, 0x3ea8]),
    Device::new("CNL", Family::CannonLake, &[
        0x5a40, 0x5a41, 0x5a42, 0x5a44, 0x5a49, 0x5a4a, 0x5a4c, 0x5a50, 0x5a51, 0x5a52, 0x5a54, 0x5a59, 0x5a5a,
        0x5a5c,
    ]),
    Device::new("ICL", Family::IceLake, &[
        0x8a50, 0x8a51, 0x8a52, 0x8a53, 0x8a54, 0x8a56, 0x8a57, 0x8a58, 0x8a59, 0x8a5a, 0x8a5b, 0x8a5c, 0x8a5d,
        0x8a70, 0x8a71,
    ]),
    Device::new("EHL", Family::ElkhartLake, &[
        0x4541, 0x4551, 0x4555, 0x4557, 0x4570, 0x4571, 0x4e51, 0x4e55, 0x4e57, 0x4e61, 0x4e71,
    ]),
    Device::new("TGLGT1", Family::TigerLake, &[0x9a60, 0x9a68, 0x9a70]),
    Device::new("TGLGT2", Family::TigerLake, &[0x9a40, 0x9a49, 0x9a59, 0x9a78, 0x9ac0, 0x9ac9, 0x9ad9, 0x9af8]),
    Device::new("RKL", Family::RocketLake, &[0x4c80, 0x4c8a, 0x4c8b, 0x4c8c, 0x4c90, 0x4c9a]),
    Device::new("DG1", Family::Dg1, &[0x4905, 0x4906, 0x4907, 0x4908, 0x4909]),
    Device::new("ADL", Family::AlderLake, &[
        0x4626, 0x4628, 0x462a, 0x4680, 0x4682, 0x4688, 0x468a, 0x468b, 0x4690, 0x4692, 0x4693, 0x46a0, 0x46a1,
        0x46a2, 0x46a3, 0x46a6, 0x46a8, 0x46aa, 0x46b0, 0x46b1, 0x46b2, 0x46b3, 0x46c0, 0x46c1, 0x46c2, 0x46c3,
        0x46d0, 0x46d1, 0x46d2, 0x46d3, 0x46d4, 0xa720, 0xa721, 0xa780, 0xa781, 0xa782, 0xa783, 0xa788, 0xa789,
        0xa78a, 0xa78b, 0xa7a0, 0xa7a1, 0xa7a8, 0xa7a9, 0xa7aa, 0xa7ab, 0xa7ac, 0xa7ad,
    ]),
    Device::new("ACMGT1", Family::Dg2, &[
        0x4f87, 0x4f88, 0x5693, 0x5694, 0x5695, 0x56a5, 0x56a6, 0x56b0, 0x56b1, 0x56ba, 0x56bb, 0x56bc, 0x56bd,
        0x56c1,
    ]),
    Device::new("ACMGT2", Family::Dg2, &[0x4f85, 0x4f86, 0x5696, 0x5697, 0x56a3, 0x56a4, 0x56b2, 0x56b3]),
    Device::new("ACMGT3", Family::Dg2, &[
        0x4f80, 0x4f81, 0x4f82, 0x4f83, 0x4f84, 0x5690, 0x5691, 0x5692, 0x56a0, 0x56a1, 0x56a2, 0x56be, 0x56bf,
        0x56c0, 0x56c2,
    ]),
    Device::new("PVC", Family::PonteVecchio, &[
        0x0b69, 0x0b6e, 0x0bd0, 0x0bd1, 0x0bd2, 0x0bd4, 0x0bd5, 0x0bd6, 0x0bd7, 0x0bd8, 0x0bd9, 0x0bda, 0x0bdb,
        0x0be0, 0x0be1, 0x0be5,
    ]),
    Device::new("MTLGT2", Family::MeteorLake, &[0x7d40, 0x7d41, 0x7d45, 0x7d60, 0x7d67, 0xb640]),
    Device::new("MTLGT3", Family::MeteorLake, &[0x7d51, 0x7d55, 0x7dd1, 0x7dd5]),
    Device::new("LNL", Family::LunarLake, &[0x6420, 0x64a0, 0x64b0]),
    Device::new("BMG", Family::Battlemage, &[
        0xe202, 0xe209, 0xe20b, 0xe20c, 0xe20d, 0xe210, 0xe211, 0xe212, 0xe215, 0xe216, 0xe220, 0xe221, 0xe222,
        0xe223,
    ]),
    Device::new("PTL", Family::PantherLake, &[
        0xb080, 0xb081, 0xb082, 0xb083, 0xb084, 0xb085, 0xb086, 0xb087, 0xb08f, 0xb090, 0xb0a0, 0xb0b0, 0xfd80,
        0xfd81,
    ]),
    Device::new("NVLS", Family::NovaLakeS, &[0xd740, 0xd741, 0xd742, 0xd743, 0xd744, 0xd745]),
    Device::new("NVLP", Family::NovaLakeP, &[
        0xd74a, 0xd74b, 0xd750, 0xd751, 0xd752, 0xd753, 0xd754, 0xd755, 0xd756, 0xd757, 0xd75f,
    ]),
    Device::new("CRI", Family::CrescentIsland, &[0x674c, 0x674d, 0x674e, 0x674f, 0x6750]),
];
