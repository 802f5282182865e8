//! Which GPU a dump is of, and so which generation its commands are read as.

use super::contents::HangDump;
use super::register::HangRegister;
use crate::input::tokens::hex;
use crate::intel::devices::{Device, generation_of_pci_id};
use crate::intel::{Engine, Gen};
use crate::report::Hex;
use crate::{Certainty, Format, Generation};

/// The GPU of a dump.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Gpu {
    /// Its family or platform.
    pub name: Option<String>,
    /// Its PCI id.
    pub pci_id: Option<Hex>,
    /// The name of its generation, even if there are no specs for that.
    #[serde(rename = "gen")]
    pub generation_name: Option<String>,
    /// How sure the generation is. It is only `Possible` if the text says nothing of the GPU.
    pub certainty: Certainty,
    /// The generation, if there are specs for it.
    #[serde(skip)]
    pub generation: Option<Generation>,
}

impl HangDump {
    /// Its GPU. A generation of `spec` that is `given` wins over the file's.
    pub fn gpu(&self, spec: &Format, given: Option<Generation>) -> Gpu {
        let pci_id = self.line("PCI ID").and_then(hex::<u16>);
        let family = pci_id.and_then(Device::of_pci_id).map(|device| device.family);
        let platform = self.line("Platform");
        let name_of = |generation| spec.generation_name(generation).map(String::from);
        let by_platform = || name_of(spec.generation(platform?.split('_').next()?)?);
        let by_neighbours = || Some(generation_of_pci_id(pci_id?)?.name().into());
        let stated = given.and_then(name_of).or_else(|| Some(family?.generation_name().into()));
        let stated = stated.or_else(by_platform).or_else(|| self.generation_by_version());

        let is_compute = self.engines().any(|engine| engine.class() == Some(Engine::Compute));
        let (generation_name, certainty) = match (stated, self.ecode.as_ref().and_then(|ecode| ecode.version)) {
            (Some(name), _) => (Some(name), Certainty::Known),
            (None, Some(7)) => (Some(self.best_fit(spec, &[Gen::Gen7, Gen::Gen75])), Certainty::Likely),
            (None, Some(12)) if is_compute => (Some(Gen::Gen125.name().into()), Certainty::Likely),
            (None, Some(12)) => {
                (by_neighbours().or_else(|| Some(self.best_fit(spec, &[Gen::Gen12, Gen::Gen125]))), Certainty::Likely)
            }
            (None, Some(version)) => (Some(format!("gen{version}")), Certainty::Known),
            (None, None) if pci_id.is_some() => (by_neighbours(), Certainty::Likely),
            (None, None) => {
                let choices = Vec::from_iter([Gen::Gen12].into_iter().chain(Gen::ALL));
                (Some(self.best_fit(spec, &choices)), Certainty::Possible)
            }
        };
        Gpu {
            name: family.map(|family| format!("{family:?}")).or(platform.map(String::from)),
            pci_id: pci_id.map(|id| Hex(id.into())),
            generation: generation_name.as_deref().and_then(|name| spec.generation(name)),
            generation_name,
            certainty,
        }
    }

    /// Goes by a version such as `12.55`. xe gives `0.0.0` before Meteor Lake.
    fn generation_by_version(&self) -> Option<String> {
        let version = self.line("graphics version").or(self.line("IP ver"))?;
        let mut numbers = version.split('.').map(|number| number.parse::<u8>().ok());
        match (numbers.next()??, numbers.next().flatten().unwrap_or(0)) {
            (0, _) => None,
            (7, 50..) => Some(Gen::Gen75.name().into()),
            (12, 50..) => Some(Gen::Gen125.name().into()),
            (major, _) => Some(format!("gen{major}")),
        }
    }

    /// The first of `choices` in which IPEHR starts a known command of its length, or else the first of all.
    fn best_fit(&self, spec: &Format, choices: &[Gen]) -> String {
        let header = self.engines().find_map(|engine| engine.register(HangRegister::LastHeader));
        let bytes = super::start::padded(header.unwrap_or(0) as u32);
        let fits = |&&generation: &&Gen| {
            let Some(stream) = spec.stream else { return false };
            stream.frame(&bytes, generation.into(), None).is_ok_and(|view| {
                view.shape().is_some() && view.surplus().is_empty() && Some(view.record().label) != stream.unknown()
            })
        };
        choices.iter().find(fits).unwrap_or(&choices[0]).name().into()
    }
}

impl Gpu {
    /// What to do about a GPU that there are no specs for.
    pub fn advice(&self) -> Option<String> {
        if self.generation.is_some() {
            return None;
        }
        let import = |name| format!("`gpuspec spec import genxml MESA --gen {name} -o DIR`");
        Some(match &self.generation_name {
            Some(name) => format!("{name} is not built in; run {}, and give --specs DIR", import(name.as_str())),
            None => format!(
                "its GPU is of no known generation; give --gen, with --specs from {} if that is before gen7",
                import("GEN")
            ),
        })
    }
}
