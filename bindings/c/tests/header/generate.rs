//! Makes the header with cbindgen. That would give each use of a pointer wrapper a type of its own, so the wrappers are
//! first spelled out as the pointers that they are.

use std::path::Path;

use crate::{package, sources};

/// Each wrapper, and what stands before its argument in C's view.
const WRAPPERS: &[(&str, &str)] =
    &[("In", "*const "), ("Ref", "*const "), ("Out", "*mut "), ("Mut", "*mut "), ("New", "*mut *mut "), ("Tag", "")];
const ALIASES: &[(&str, &str)] = &[("Text", "*const c_char"), ("View", "*const SstView"), ("User", "*mut c_void")];

/// A line that declares something, in plain pointers.
fn spelled_out(line: &str) -> String {
    let mut line = line.replace("<'_>", "").replace("<'a>", "");
    for (wrapper, pointer) in WRAPPERS {
        while let Some((before, rest)) = line.split_once(&format!(" {wrapper}<")) {
            let (argument, after) = rest.split_once('>').expect("a wrapper's argument is on its line");
            line = format!("{before} {pointer}{argument}{after}");
        }
    }
    for (alias, pointer) in ALIASES {
        for end in [",", ")"] {
            line = line.replace(&format!(": {alias}{end}"), &format!(": {pointer}{end}"));
        }
    }
    line
}

/// The items of a file that C sees: each `Sst` type, `SST_` constant and exported function, without its body.
fn declarations(source: &str) -> String {
    let is_exported = |line: &str| {
        let starts = ["pub struct Sst", "pub enum Sst", "pub type Sst", "pub const SST_", "pub extern \"C\" fn"];
        starts.iter().any(|start| line.starts_with(start))
    };
    let (mut lines, mut kept, mut preamble) = (source.lines(), String::new(), String::new());
    while let Some(mut line) = lines.next() {
        if line.starts_with("///") || line.starts_with("#[") {
            preamble += &format!("{line}\n");
            continue;
        }
        if is_exported(line) {
            kept += &preamble;
            let is_function = line.starts_with("pub extern");
            let endings: &[char] = if is_function { &['{'] } else { &['}', ';'] };
            while !line.ends_with(endings) {
                kept += &(spelled_out(line) + "\n");
                line = lines.next().expect("an item ends");
            }
            kept += &(spelled_out(line) + if is_function { "}\n" } else { "\n" });
        }
        preamble.clear();
    }
    kept
}

pub fn header() -> String {
    let source = String::from_iter(sources(&package().join("src")).iter().map(|(_, text)| declarations(text)));
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("declarations.rs");
    std::fs::write(&file, &source).unwrap();

    let mut config = cbindgen::Config::from_file(package().join("cbindgen.toml")).unwrap();
    // Some types are reached only through a `void *`.
    let names = source.lines().filter_map(|line| line.strip_prefix("pub struct ")?.split([' ', '(']).next());
    config.export.include = names.map(str::to_owned).collect();
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(file).generate().unwrap().write(&mut header);
    let header = String::from_utf8(header).unwrap().replace("SST_STATUS_", "SST_");
    // Each struct has a tag, so that it can be declared ahead, but only its definition needs to say so.
    let is_definition = |line: &str| line.starts_with("typedef struct") && !line.contains('(');
    let tidy = |line: &str| if is_definition(line) { line.to_owned() } else { line.replace("struct Sst", "Sst") };
    header.split_inclusive('\n').map(tidy).collect()
}
