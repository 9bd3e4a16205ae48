//! Which files to verify.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, bail, ensure};
use samestep_replay::Scene;

use crate::terminal::note;

/// The file at `path`; or the scenes directly in that folder and, if they are wanted, the recordings at any depth.
pub fn at(path: &Path, with_recordings: bool) -> Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        ensure!(!has_extension(path, "trace"), "this is a trace; name its scene file, or the folder that holds both");
        ensure!(
            with_recordings || Scene::has_extension(path),
            "only a .toml or .json scene or a glTF file can be blessed"
        );
        return Ok(vec![path.to_owned()]);
    }
    let files = entries(path)?.into_iter().filter(|file| !file.is_dir());
    let (mut found, others): (Vec<_>, Vec<_>) = files.partition(|file| Scene::has_extension(file) && !is_schema(file));
    drop_meshes(&mut found);
    let mut used = BTreeMap::new();
    for scene in &found {
        if let Some(other) = used.insert(trace_of(scene), scene.clone()) {
            bail!("{} and {} would have the same trace; rename one", other.display(), scene.display());
        }
    }
    if with_recordings {
        add_recordings(path, &mut found)?;
    }
    ensure!(
        !found.is_empty(),
        "this folder holds no .toml or .json scene, no glTF file{}",
        if with_recordings { " and no .replay file" } else { "" }
    );
    for orphan in others.iter().filter(|file| has_extension(file, "trace") && !used.contains_key(*file)) {
        note(format_args!("warning: {} has no scene beside it, and is not checked", orphan.display()));
    }
    Ok(found)
}

/// Such as the one that `samestep schema` gives an editor.
fn is_schema(file: &Path) -> bool {
    has_extension(&file.with_extension(""), "schema")
}

/// Beside scene files, a glTF file is taken for one of their meshes unless it has a trace to itself.
fn drop_meshes(scenes: &mut Vec<PathBuf>) {
    let is_gltf = |file: &Path| has_extension(file, "gltf") || has_extension(file, "glb");
    let taken: BTreeSet<_> = scenes.iter().filter(|file| !is_gltf(file)).map(|file| trace_of(file)).collect();
    let stands_alone = |trace: PathBuf| taken.is_empty() || (trace.exists() && !taken.contains(&trace));
    scenes.retain(|file| !is_gltf(file) || stands_alone(trace_of(file)));
}

pub fn trace_of(scene: &Path) -> PathBuf {
    scene.with_extension("trace")
}

fn add_recordings(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for path in entries(folder)? {
        match (path.is_dir(), path.is_symlink()) {
            (true, false) => add_recordings(&path, found)?,
            // It could lead round in a circle.
            (true, true) => {
                note(format_args!("warning: {} is a link to a folder, and is not followed", path.display()))
            }
            (false, _) => found.extend(has_extension(&path, "replay").then_some(path)),
        }
    }
    Ok(())
}

/// By name. Editors and archivers leave hidden files with the extension of the real one, so those are left out.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    Ok(paths)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
