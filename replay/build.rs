//! Lists the golden scenes and their meshes, which `BuiltIn` carries inside a program that uses it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `built-in` is a link, which `cargo package` replaces with the files. A checkout on Windows may not have links.
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let folder = Some(root.join("built-in")).filter(|link| link.is_dir()).unwrap_or_else(|| root.join("../golden"));
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|extension| ["toml", "gltf", "obj"].map(OsStr::new).contains(&extension))
    });
    paths.sort();
    let item = |path: &PathBuf| format!("({:?}, include_str!({path:?})),", path.file_name().unwrap_or_default());
    let list = format!("&[{}]", String::from_iter(paths.iter().map(item)));
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("built_in.rs"), list)
}
