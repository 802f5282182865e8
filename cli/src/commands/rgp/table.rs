//! The list of shaders, for people.

use std::fmt::Display;
use std::path::Path;

use gpuspec::report::Hex;
use gpuspec::rgp::{ShaderInfo, ShaderRow};
use gpuspec::text::printable;

use crate::input::name_of;

pub(super) fn heading() -> String {
    columns(["object", "address", "size", "stage", "source", "sgprs", "vgprs", "hash", "symbol"])
}

pub(super) fn line(row: &ShaderRow, file: Option<&Path>) -> String {
    let ShaderInfo { stage, sources, subtype, resources } = row.info;
    let sources = sources.iter().map(|source| source.stage.to_string());
    let roles = sources.chain(subtype.as_deref().map(|subtype| printable(subtype).to_string()));
    let cells = columns([
        row.code_object.to_string(),
        cell(row.address.map(|Hex(address)| format!("{address:#014x}"))),
        row.size.to_string(),
        cell(*stage),
        cell(roles.reduce(|all, role| format!("{all}+{role}"))),
        cell(resources.sgprs),
        cell(resources.vgprs),
        cell(row.hash),
        row.symbol.to_string(),
    ]);
    let offset = row.offset.map(|offset| format!(" + {offset:#x}"));
    let unload = row.unloaded_at.map(|Hex(time)| format!("  (unloaded at {time})"));
    let file = file.map(|file| format!("  -> {}", name_of(file)));
    [Some(cells), offset, unload, file].into_iter().flatten().collect()
}

fn columns([object, address, size, stage, source, sgprs, vgprs, hash, symbol]: [impl Display; 9]) -> String {
    format!("{object:>6}  {address:14}  {size:>7}  {stage:5}  {source:15}  {sgprs:>5}  {vgprs:>5}  {hash:34}  {symbol}")
}

fn cell(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}
