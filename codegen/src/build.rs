//! The generator as a build script calls it.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io, panic, process, thread};

use gpuspec_core::text::did_you_mean;
use gpuspec_core::{Format, Gens};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::quote;

use crate::emit::{self, Options, Ownership, Part};
use crate::model::Spec;
use crate::{Source, compile};

/// Generates code into `OUT_DIR` from the specs in some folders.
///
/// ```no_run
/// gpuspec_codegen::Build::new(["specs"]).codecs().tests("crate").run();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is generated until `run`"]
pub struct Build {
    dirs: Vec<PathBuf>,
    codecs: Option<Ownership>,
    generations: Vec<String>,
    serde: bool,
    tests: Option<String>,
    hand_written: Option<PathBuf>,
    /// The formats that get only some types, and the names of those.
    sparing: HashMap<String, HashSet<String>>,
}

impl Build {
    /// Takes the specs in and below `dirs`.
    pub fn new(dirs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { dirs: dirs.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Writes each format's descriptors, views and owned values to `FORMAT.rs`, for `gpuspec_core::include_format!`.
    pub fn codecs(self) -> Self {
        Self { codecs: Some(Ownership::ViewsAndValues), ..self }
    }

    /// As [`Self::codecs`], but with only the values that need no heap, for builds without `alloc`.
    pub fn without_alloc(self) -> Self {
        Self { codecs: Some(Ownership::WithoutAlloc), ..self }
    }

    /// As [`Self::codecs`], but with no values.
    pub fn views_only(self) -> Self {
        Self { codecs: Some(Ownership::Views), ..self }
    }

    /// Generates types for these generations only. A field that they all have is then no `Option`, and a field,
    /// record, label or register that none has is absent. A format that has none of the names keeps all of its own.
    pub fn generations(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { generations: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Gives `format` types only for the records, enums and registers with these names in `UpperCamelCase`, and for
    /// what they hold. That shortens the build. All else keeps its descriptor, and its packets come as `Packet::Other`.
    pub fn types_only_for(mut self, format: &str, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.sparing.entry(format.into()).or_default().extend(names.into_iter().map(Into::into));
        self
    }

    /// Has owned values derive `Serialize` and `Deserialize`. They need the `serde` feature of `gpuspec-core`.
    pub fn serde(self, serde: bool) -> Self {
        Self { serde, ..self }
    }

    /// Writes the tests of all formats to `tests.rs`. The formats are modules of `parent`, such as
    /// `crate`. Include the file beside a `fn snapshot(name: &str, text: &str)`.
    pub fn tests(self, parent: &str) -> Self {
        Self { tests: Some(parent.into()), ..self }
    }

    /// Writes `all-formats.rs`, to include in the module whose files are in the folder `hand_written`. It has a
    /// module for each format that has none there, and `BUILT_IN`, a list of every format.
    pub fn modules(self, hand_written: impl Into<PathBuf>) -> Self {
        Self { hand_written: Some(hand_written.into()), ..self }
    }

    /// Generates the code. If a spec has errors, prints them all and ends the build.
    pub fn run(self) {
        if let Err(error) = self.try_run() {
            eprintln!("{error}");
            process::exit(1);
        }
    }

    fn try_run(&self) -> Result<(), Box<dyn Error>> {
        let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set: call this from a build script")?);
        let specs = self.specs()?;
        self.check_generations(&specs)?;
        if let Some(ownership) = self.codecs {
            let codecs = |spec: &Spec| {
                let options = Options { ownership, generations: self.gens_of(spec.format), serde: self.serde };
                write_parts(&out_dir, spec.format.name, emit::parts(spec, options))
            };
            thread::scope(|scope| {
                let jobs: Vec<_> = specs.iter().map(|spec| scope.spawn(move || codecs(spec))).collect();
                jobs.into_iter().try_for_each(|job| job.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            })?;
        }
        if let Some(dir) = &self.hand_written {
            let has_module = |name: &str| dir.join(name).is_dir() || dir.join(name).with_extension("rs").is_file();
            write(&out_dir.join("all-formats.rs"), emit::modules(&specs, has_module))?;
        }
        if let Some(parent) = &self.tests {
            let parent = syn::parse_str(parent)?;
            write(&out_dir.join("tests.rs"), specs.iter().map(|spec| emit::tests(spec, &parent)).collect())?;
        }
        Ok(())
    }

    fn check_generations(&self, specs: &[Spec]) -> Result<(), String> {
        if !self.generations.is_empty() && self.tests.is_some() {
            return Err("tests cover every generation: generate them in a `Build` with no `generations`".into());
        }
        let is_known = |name: &&String| specs.iter().any(|spec| spec.format.generation(name).is_some());
        let Some(name) = self.generations.iter().find(|name| !is_known(name)) else { return Ok(()) };
        let hint = did_you_mean(name, specs.iter().flat_map(|spec| spec.format.generations.iter().copied()));
        Err(format!("no format has the generation `{name}`{hint}"))
    }

    fn gens_of(&self, format: &Format) -> Gens {
        match self.generations.iter().filter_map(|name| format.generation(name)).collect() {
            Gens::NONE => Gens::ALL,
            chosen => chosen,
        }
    }

    fn specs(&self) -> Result<Vec<Spec>, Box<dyn Error>> {
        let mut sources = Vec::new();
        for dir in &self.dirs {
            println!("cargo::rerun-if-changed={}", dir.display());
            sources.extend(Source::read_dir(dir)?);
        }
        let spared = |spec: Spec| match self.sparing.get(spec.format.name) {
            Some(names) => spec.with_types_for(|name| names.contains(name)),
            None => spec,
        };
        Ok(compile(&sources)?.into_iter().map(spared).collect())
    }
}

/// Writes `FORMAT.rs`, which includes a file for each part. An edit to a spec then leaves most files as they were, and
/// both the formatter and the compiler can keep their work on those.
fn write_parts(out_dir: &Path, format: &str, parts: Vec<Part>) -> io::Result<()> {
    fs::create_dir_all(out_dir.join(format))?;
    let mut includes = TokenStream::new();
    for Part { name, items } in parts {
        let path = format!("{format}/{name}.rs");
        write(&out_dir.join(&path), items)?;
        includes.extend(quote!(include!(#path);));
    }
    write(&out_dir.join(format!("{format}.rs")), includes)
}

/// Formatting takes longer than all the rest. So it is done only for debug builds, in which people
/// step through the code, and only if the tokens have changed.
fn write(path: &Path, tokens: TokenStream) -> io::Result<()> {
    let (mut plain, mut hasher) = (String::new(), DefaultHasher::new());
    let is_release = env::var_os("PROFILE").is_some_and(|profile| profile == "release");
    let to_format = (!is_release).then(|| tokens.clone());
    in_lines(tokens, &mut plain).map_err(io::Error::other)?;
    plain.hash(&mut hasher);
    let stamp = format!("// Generated by gpuspec-codegen; edit the spec instead. ({:016x})\n", hasher.finish());
    if fs::read_to_string(path).is_ok_and(|old| old.ends_with(&stamp)) {
        return Ok(());
    }
    fs::write(path, to_format.map_or(plain + "\n", emit::formatted) + &stamp)
}

/// Breaks lines at braces, as the compiler is slow to find columns in a line of megabytes.
fn in_lines(tokens: TokenStream, out: &mut String) -> fmt::Result {
    tokens.into_iter().try_for_each(|token| match token {
        TokenTree::Group(group) => {
            let (open, close) = match group.delimiter() {
                Delimiter::Brace => ("{", "}\n"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::None => ("", ""),
            };
            // Once the group is gone, its tokens can be taken without a copy.
            let inner = group.stream();
            drop(group);
            out.push_str(open);
            in_lines(inner, out).map(|()| out.push_str(close))
        }
        TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint => out.write_char(punct.as_char()),
        token => write!(out, "{token} "),
    })
}
