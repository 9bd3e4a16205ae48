//! `pack MODULE FOLDER` runs wasm-bindgen, at the version that the lock file gives its library. It leaves `engine.js`,
//! its types and `engine.lzma` in the folder.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))[..] else {
        return Err("give a module and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    let wasm = fs::read(folder.join("engine_bg.wasm"))?;
    // Instructions are not aligned, so a byte's place says nothing of it.
    let options = LzmaOptions { lc: 6, pb: 0, nice_len: 128, ..LzmaOptions::with_preset(6) };
    let file = BufWriter::new(File::create(folder.join("engine.lzma"))?);
    let mut writer = LzmaWriter::new_use_header(file, &options, Some(wasm.len() as u64))?;
    writer.write_all(&wasm)?;
    writer.finish()?.flush()?;
    Ok(["engine_bg.wasm", "engine_bg.wasm.d.ts"].iter().try_for_each(|name| fs::remove_file(folder.join(name)))?)
}
