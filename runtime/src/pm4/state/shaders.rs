//! The addresses of the shaders that a draw or a dispatch runs.

use serde::Serialize;

use super::registers::Registers;
use crate::View;
use crate::pm4::action::Activity;
use crate::pm4::names::{field, register};
use crate::pm4::{FORMAT, Gen, layout};
use crate::report::Hex;

/// Where one stage's code starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShaderAddress {
    /// The hardware stage, such as `PS`. From gfx9, `GS` and `HS` include the stage before them.
    pub stage: &'static str,
    /// The virtual address.
    pub address: Hex,
    /// False if the file does not set bits 47:40 of the address.
    pub is_whole: bool,
}

/// The two registers that hold a shader's address.
#[derive(Clone, Copy)]
struct AddressRegisters {
    low: &'static str,
    high: &'static str,
}

const fn pair(low: &'static str, high: &'static str) -> AddressRegisters {
    AddressRegisters { low: register(low), high: register(high) }
}

const CS: AddressRegisters = pair("COMPUTE_PGM_LO", "COMPUTE_PGM_HI");
const LS: AddressRegisters = pair("SPI_SHADER_PGM_LO_LS", "SPI_SHADER_PGM_HI_LS");
const HS: AddressRegisters = pair("SPI_SHADER_PGM_LO_HS", "SPI_SHADER_PGM_HI_HS");
const ES: AddressRegisters = pair("SPI_SHADER_PGM_LO_ES", "SPI_SHADER_PGM_HI_ES");
const GS: AddressRegisters = pair("SPI_SHADER_PGM_LO_GS", "SPI_SHADER_PGM_HI_GS");
const VS: AddressRegisters = pair("SPI_SHADER_PGM_LO_VS", "SPI_SHADER_PGM_HI_VS");
const PS: AddressRegisters = pair("SPI_SHADER_PGM_LO_PS", "SPI_SHADER_PGM_HI_PS");

const STAGES: &str = register("VGT_SHADER_STAGES_EN");
const TESSELLATION: &str = field(&layout::SHADER_STAGES, "hs_en");
const GEOMETRY: &str = field(&layout::SHADER_STAGES, "gs_en");
const PRIMITIVE_SHADER: &str = field(&layout::SHADER_STAGES, "primgen_en");

impl Registers {
    /// The shaders whose addresses are set, less those of stages that are known to be off.
    pub fn shaders(&self, activity: Activity, generation: Gen) -> Vec<ShaderAddress> {
        let value = |name| self.get(FORMAT.register_named(name, generation.into())?.address)?.value;
        let shader = |(stage, registers): (_, AddressRegisters)| {
            let (low, high) = (u64::from(value(registers.low)?), value(registers.high));
            let address = u64::from(high.unwrap_or(0) as u8) << 40 | low << 8;
            (address != 0).then_some(ShaderAddress { stage, address: Hex(address), is_whole: high.is_some() })
        };
        let stages = match activity {
            Activity::Dispatch => vec![("CS", CS)],
            _ => graphics_stages(value(STAGES), generation),
        };
        stages.into_iter().filter_map(shader).collect()
    }
}

fn graphics_stages(enabled: Option<u32>, generation: Gen) -> Vec<(&'static str, AddressRegisters)> {
    let is_on = |name| {
        let bytes = enabled?.to_le_bytes();
        let stages = View::parse(&layout::SHADER_STAGES, &bytes, generation.into()).ok()?;
        Some(stages.value(name).and_then(|value| value.number()) == Some(1))
    };
    let (tessellates, has_geometry) = (is_on(TESSELLATION) != Some(false), is_on(GEOMETRY) != Some(false));
    // From gfx11 every draw runs a primitive shader, in the geometry stage.
    let has_primitive_shader = generation >= Gen::Gfx11 || is_on(PRIMITIVE_SHADER) == Some(true);
    let is_merged = generation >= Gen::Gfx9;
    let stages = [
        (tessellates && !is_merged, "LS", LS),
        (tessellates, "HS", if is_merged { LS } else { HS }),
        (has_geometry && !is_merged, "ES", ES),
        (has_geometry || has_primitive_shader, "GS", if is_merged { ES } else { GS }),
        (!has_primitive_shader, "VS", VS),
        (true, "PS", PS),
    ];
    stages.into_iter().filter_map(|(is_on, stage, registers)| is_on.then_some((stage, registers))).collect()
}
