//! One line for each shader, as a table or as JSON.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use gpuspec::Value;
use gpuspec::dump::{JsonWriter, TextRole, TextWriter};
use gpuspec::rgp::{Loaded, PsoCorrelationRecordView, Resources, ShaderInfo};
use gpuspec::text::printable;

use crate::input::name_of;
use crate::output;

const HEADING: [&str; 9] = ["object", "address", "size", "stage", "source", "sgprs", "vgprs", "hash", "symbol"];

pub(super) struct Row<'i, 'a> {
    pub loaded: Loaded<'i, 'a>,
    pub pipelines: &'i [PsoCorrelationRecordView<'a>],
    /// Where the address that was asked for lies in the shader.
    pub offset: Option<u64>,
    pub file: Option<PathBuf>,
}

pub(super) enum Rows {
    Table { text: TextWriter<'static>, started: bool },
    Json(JsonWriter<'static>),
}

impl Rows {
    pub(super) fn new(json: bool) -> Self {
        if json { Self::Json(output::json()) } else { Self::Table { text: output::text(), started: false } }
    }

    pub(super) fn write(&mut self, row: &Row) -> io::Result<()> {
        match self {
            Self::Json(json) => json.line(|json| row.write_json(json)),
            Self::Table { text, started } => {
                if !std::mem::replace(started, true) {
                    text.note(TextRole::Heading, &columns(HEADING));
                }
                writeln!(text.out, "{}{}", columns(row.cells()), row.remarks());
                text.out.check()
            }
        }
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Json(json) => json.out.flush(),
            Self::Table { text, .. } => text.out.flush(),
        }
    }
}

fn columns([object, address, size, stage, source, sgprs, vgprs, hash, symbol]: [impl Display; 9]) -> String {
    format!("{object:>6}  {address:14}  {size:>7}  {stage:5}  {source:15}  {sgprs:>5}  {vgprs:>5}  {hash:34}  {symbol}")
}

fn cell(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn unsigned(value: Option<impl Into<u64>>) -> Value<'static> {
    value.map_or(Value::Unknown, |value| Value::Unsigned(value.into()))
}

fn text(value: Option<&String>) -> Value<'_> {
    value.map_or(Value::Unknown, |value| Value::Text(value.as_bytes()))
}

impl Row<'_, '_> {
    fn cells(&self) -> [String; 9] {
        let Loaded { code_object, hash, shader, .. } = self.loaded;
        let ShaderInfo { stage, sources, subtype, resources } = &shader.info;
        let sources = sources.iter().map(|source| source.stage.to_string());
        let roles = sources.chain(subtype.as_deref().map(|subtype| printable(subtype).to_string()));
        [
            code_object.to_string(),
            cell(self.loaded.address().map(|address| format!("{address:#014x}"))),
            shader.code.len().to_string(),
            cell(*stage),
            cell(roles.reduce(|all, role| format!("{all}+{role}"))),
            cell(resources.sgprs),
            cell(resources.vgprs),
            cell(hash),
            printable(&String::from_utf8_lossy(shader.symbol)).to_string(),
        ]
    }

    fn remarks(&self) -> String {
        let offset = self.offset.map(|offset| format!(" + {offset:#x}"));
        let unload = self.loaded.load.and_then(|load| load.unloaded_at).map(|time| format!("  (unloaded at {time})"));
        let file = self.file.as_deref().map(|file| format!("  -> {}", name_of(file)));
        [offset, unload, file].into_iter().flatten().collect()
    }

    fn write_json(&self, json: &mut JsonWriter) {
        let Loaded { code_object, hash, shader, load, .. } = self.loaded;
        json.plain("code_object", Value::Unsigned(code_object as u64));
        json.plain("symbol", Value::Text(shader.symbol));
        json.plain("size", Value::Unsigned(shader.code.len() as u64));
        json.plain("address", self.loaded.address().map_or(Value::Unknown, Value::Wide));
        self.offset.into_iter().for_each(|offset| json.plain("offset", Value::Unsigned(offset)));
        json.plain("hash", text(hash.map(|hash| hash.to_string()).as_ref()));
        write_info(json, &shader.info);
        json.plain("loaded_at", load.map_or(Value::Unknown, |load| Value::Wide(load.loaded_at)));
        json.plain("unloaded_at", load.and_then(|load| load.unloaded_at).map_or(Value::Unknown, Value::Wide));
        output::json_list(json, "pipelines", self.pipelines, |json, pipeline| {
            json.plain("api_pso_hash", Value::Wide(pipeline.api_pso_hash()));
            json.plain("name", Value::Text(pipeline.api_object_name()));
        });
        self.file.iter().for_each(|file| json.plain("file", Value::Text(file.as_os_str().as_encoded_bytes())));
    }
}

fn write_info(json: &mut JsonWriter, info: &ShaderInfo) {
    let Resources { sgprs, vgprs, scratch_size, lds_size, wave_size } = info.resources;
    json.plain("stage", text(info.stage.map(|stage| stage.to_string()).as_ref()));
    json.plain("subtype", text(info.subtype.as_ref()));
    output::json_list(json, "sources", &info.sources, |json, source| {
        json.plain("stage", Value::Text(source.stage.to_string().as_bytes()));
        json.plain("hash", Value::Wide(source.hash));
    });
    json.plain("sgprs", unsigned(sgprs));
    json.plain("vgprs", unsigned(vgprs));
    json.plain("scratch_size", unsigned(scratch_size));
    json.plain("lds_size", unsigned(lds_size));
    json.plain("wave_size", unsigned(wave_size));
}
