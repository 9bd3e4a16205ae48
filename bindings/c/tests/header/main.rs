//! The committed header is the one that the sources make, and it keeps up with the engine.
//!
//! `SAMESTEP_BLESS=1 cargo test -p samestep-c` writes it again.

mod generate;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static HEADER: LazyLock<String> = LazyLock::new(generate::header);

fn package() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(package().join(path)).unwrap().replace("\r\n", "\n")
}

/// Each file under a folder, in the order of their paths.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let within = |path: PathBuf| if path.is_dir() { sources(&path) } else { vec![(path.clone(), read(path))] };
    paths.into_iter().flat_map(within).collect()
}

fn snake_case(name: &str) -> String {
    let spaced = name.chars().flat_map(|it| it.is_uppercase().then_some('_').into_iter().chain(it.to_lowercase()));
    spaced.skip(1).collect()
}

/// Fails with the names that the header lacks.
fn assert_declared(names: impl IntoIterator<Item = String>) {
    let names = Vec::from_iter(names);
    assert!(!names.is_empty());
    let missing = Vec::from_iter(names.iter().filter(|name| !HEADER.contains(*name)));
    assert!(missing.is_empty(), "the header lacks {missing:?}");
}

/// The lines of one of the engine's files, from an opening line to the brace that closes it.
fn block(file: &str, opening: &str) -> Vec<String> {
    let text = read(Path::new("../..").join(file));
    let lines = text.lines().skip_while(|line| *line != opening).skip(1).take_while(|line| *line != "}");
    lines.map(str::to_owned).collect()
}

#[test]
fn the_header_is_what_the_sources_make() {
    if std::env::var_os("SAMESTEP_BLESS").is_some() {
        fs::write(package().join("include/samestep.h"), &*HEADER).unwrap();
    }
    assert!(*HEADER == read("include/samestep.h"), "run `SAMESTEP_BLESS=1 cargo test -p samestep-c`");
    assert!(HEADER.is_ascii(), "some compilers warn of other characters");
}

#[test]
fn every_command_has_a_function() {
    macro_rules! variants {
        ($($(#[$doc:meta])* $variant:ident $(=> $method:ident)? { $($fields:tt)* })*) => {
            ["Spawn", $(stringify!($variant)),*]
        };
    }
    let commands = samestep::__with_commands!(variants);
    assert_declared(commands.map(|name| format!(" sst_{}(SstWorld *world", snake_case(name))));
}

#[test]
fn every_kind_of_joint_has_a_function() {
    let kinds = block("src/joint/kinds/mod.rs", "kinds! {");
    assert_declared(kinds.iter().map(|line| format!(" sst_{}_joint_init(", line.split_whitespace().next().unwrap())));
}

#[test]
fn every_variant_that_the_engine_can_report_has_a_constant() {
    let enums = [
        ("src/vocabulary.rs", "BodyKind", "BODY_KIND"),
        ("src/body/material.rs", "Combine", "COMBINE"),
        ("src/character/surface.rs", "Footing", "FOOTING"),
        ("src/dynamics/event.rs", "Event", "EVENT_KIND"),
        ("src/geometry/view.rs", "ShapeView", "SHAPE_KIND"),
        ("src/joint/spring.rs", "Spring", "SPRING_KIND"),
        ("src/soft/record.rs", "Pin", "PIN_KIND"),
        ("src/vocabulary.rs", "Subject", "SUBJECT"),
        ("src/state/debug_lines.rs", "DebugLayer", "DEBUG_LAYER"),
        ("src/vehicle/wheel.rs", "Cast", "WHEEL_CAST"),
        ("replay/src/recording/mod.rs", "Detail", "DETAIL"),
    ];
    for (file, name, prefix) in enums {
        let lines = block(file, &format!("pub enum {name} {{"));
        let variants = lines.iter().filter_map(|line| line.strip_prefix("    ")?.split(['(', ' ', ',']).next());
        let variants = variants.filter(|word| word.starts_with(char::is_uppercase));
        let constant = |variant: &str| snake_case(&variant.replace("Cuboid", "Box")).to_uppercase();
        assert_declared(variants.map(|variant| format!(" SST_{prefix}_{} = ", constant(variant))));
    }
}

#[test]
fn every_function_is_called_by_a_test_in_c() {
    let tests = String::from_iter(sources(&package().join("tests/c")).into_iter().map(|(_, text)| text));
    let sources = String::from_iter(sources(&package().join("src")).into_iter().map(|(_, text)| text));
    let functions = sources.lines().filter_map(|line| line.strip_prefix("pub extern \"C\" fn ")?.split('(').next());
    let uncalled = Vec::from_iter(functions.filter(|name| !tests.contains(&format!("{name}("))));
    assert!(uncalled.is_empty(), "no test calls {uncalled:?}");
}

#[test]
fn only_the_boundary_is_unsafe() {
    for (path, text) in sources(&package().join("src")) {
        let is_unsafe = ["unsafe {", "unsafe fn", "unsafe impl", "unsafe extern"].iter().any(|it| text.contains(it));
        assert!(!is_unsafe || path.parent().unwrap().ends_with("boundary"), "{}", path.display());
    }
}
