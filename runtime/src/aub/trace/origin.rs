//! Who wrote a trace, and for which GPU.

use crate::aub::{CaptureTool, Device, HeaderView, VersionExtView};
use crate::intel::Gen;
use crate::intel::devices::{self, generation_of_pci_id};
use crate::{BStr, BString};

/// What stands before the PCI id in the first record's text.
pub(super) const PCI_ID_TAG: &str = "PCI-ID=";

/// What a trace's first record says about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TraceOrigin {
    /// The library that wrote the trace.
    pub producer: Producer,
    /// The name of the traced program, or the tag of the driver.
    pub application: BString,
    /// The GPU's PCI id.
    pub pci_id: Option<u16>,
    /// The simulator's number for the GPU.
    pub device: Option<Device>,
    /// The name of a GPU that has no such number.
    pub product: BString,
}

/// A library that writes traces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Producer {
    /// Mesa's `intel_dump_gpu`.
    Mesa,
    /// The writer built into Intel's OpenCL runtime.
    Neo,
    /// Intel's aubstream library.
    Aubstream,
    /// Any other.
    #[default]
    Unknown,
}

impl TraceOrigin {
    pub(super) fn of_version(version: VersionExtView<'_>) -> Self {
        let (pci_id, application) = split_pci_id(version.command_line());
        let producer = match version.capture_tool() {
            CaptureTool::AUB_STREAM => Producer::Aubstream,
            CaptureTool::GEN_KMD_CAPTURE if application == "NEO" => Producer::Neo,
            CaptureTool::AUBLOAD if pci_id.is_some() => Producer::Mesa,
            _ => Producer::Unknown,
        };
        let product = version.product().unwrap_or_default().into();
        let device = Some(version.device()).filter(|device| device.0 != 0);
        Self { producer, application: application.into(), pci_id, device, product }
    }

    pub(super) fn of_header(header: HeaderView<'_>) -> Self {
        let (pci_id, rest) = split_pci_id(header.comment());
        let producer = if pci_id.is_some() && rest.is_empty() { Producer::Mesa } else { Producer::Unknown };
        Self { producer, application: header.application().into(), pci_id, ..Self::default() }
    }

    /// The generation of the GPU's commands, if it is one that has a table. The PCI id counts first.
    pub fn generation(&self) -> Option<Gen> {
        let by_name = || devices::Device::named(str::from_utf8(&self.product).ok()?)?.family.generation();
        self.pci_id.and_then(generation_of_pci_id).or_else(|| generation_of_device(self.device?)).or_else(by_name)
    }

    /// Whether a wide PPGTT has five levels where its writes do not say. Only Intel's writers use the fifth.
    pub(super) fn prefers_five_levels(&self) -> bool {
        let xe2_or_later = matches!(self.device, Some(Device::BMG | Device::LNL | Device::PTL));
        self.pci_id.is_none() && (xe2_or_later || !self.product.is_empty())
    }

    /// The GPU, as the trace names it.
    pub fn gpu(&self) -> String {
        match (self.pci_id, self.device) {
            (Some(id), _) => format!("PCI id {id:#06x}"),
            (None, Some(device)) => format!("{device:?}"),
            (None, None) if self.product.is_empty() => "not named".into(),
            (None, None) => self.product.to_string(),
        }
    }
}

fn split_pci_id(text: &BStr) -> (Option<u16>, &BStr) {
    let tagged = || {
        let mut parts = text.strip_prefix(PCI_ID_TAG.as_bytes())?.splitn(2, |&byte| byte == b' ');
        let digits = str::from_utf8(parts.next()?).ok()?.strip_prefix("0x")?;
        Some((Some(u16::from_str_radix(digits, 16).ok()?), BStr::new(parts.next().unwrap_or_default())))
    };
    tagged().unwrap_or((None, text))
}

fn generation_of_device(device: Device) -> Option<Gen> {
    Some(match device {
        Device::IVB | Device::BYT => Gen::Gen7,
        Device::HSW => Gen::Gen75,
        Device::BDW | Device::CHV => Gen::Gen8,
        Device::SKL | Device::BXT | Device::KBL | Device::GLK | Device::CFL => Gen::Gen9,
        Device::ICL | Device::LKF | Device::EHL => Gen::Gen11,
        Device::TGL | Device::DG1 | Device::ADL_P | Device::ADL_S => Gen::Gen12,
        Device::XEHP_SDV | Device::DG2 | Device::PVC | Device::MTL => Gen::Gen125,
        Device::BMG | Device::LNL => Gen::Gen20,
        Device::PTL => Gen::Gen30,
        _ => return None,
    })
}

impl Producer {
    /// The name that its makers use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mesa => "Mesa",
            Self::Neo => "NEO",
            Self::Aubstream => "aubstream",
            Self::Unknown => "unknown",
        }
    }
}
