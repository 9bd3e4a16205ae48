//! Prints a crate's public items, one to a line, from rustdoc's JSON. `.ci/api` compares them with the kept listings.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args_os().nth(1).ok_or("give the path of a crate's rustdoc JSON")?;
    print!("{}", public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?);
    Ok(())
}
