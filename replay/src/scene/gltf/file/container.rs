//! The chunks of a GLB file. A file is known by its contents, whichever of the two extensions it has.

use std::path::Path;

use crate::scene::gltf::Problem;

const CUT_SHORT: Problem = Problem::Container("it is cut short");

pub(super) struct Chunks<'a> {
    pub json: &'a [u8],
    pub binary: Option<&'a [u8]>,
    pub is_binary: bool,
}

pub(super) fn split<'a>(path: &Path, contents: &'a [u8]) -> Result<Chunks<'a>, Problem> {
    let Some(mut rest) = contents.strip_prefix(b"glTF") else {
        let claims_binary = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glb"));
        if claims_binary && !contents.trim_ascii_start().starts_with(b"{") {
            return Err(Problem::Container("it does not start with \"glTF\""));
        }
        return Ok(Chunks { json: contents, binary: None, is_binary: false });
    };
    if u32::from_le_bytes(word(&mut rest)?) != 2 {
        return Err(Problem::Container("its version is not 2"));
    }
    let length = u32::from_le_bytes(word(&mut rest)?) as usize;
    rest = contents.get(contents.len() - rest.len()..length).ok_or(CUT_SHORT)?;
    let (kind, mut json) = chunk(&mut rest)?;
    if kind != *b"JSON" {
        return Err(Problem::Container("its first chunk is not JSON"));
    }
    // The padding should be spaces, but some writers use zeros.
    while let [text @ .., 0] = json {
        json = text;
    }
    let second = (!rest.is_empty()).then(|| chunk(&mut rest)).transpose()?;
    Ok(Chunks { json, binary: second.filter(|(kind, _)| kind == b"BIN\0").map(|(_, bytes)| bytes), is_binary: true })
}

fn chunk<'a>(rest: &mut &'a [u8]) -> Result<([u8; 4], &'a [u8]), Problem> {
    let (length, kind) = (u32::from_le_bytes(word(rest)?), word(rest)?);
    Ok((kind, rest.split_off(..length as usize).ok_or(CUT_SHORT)?))
}

fn word(rest: &mut &[u8]) -> Result<[u8; 4], Problem> {
    rest.split_off(..4).and_then(|bytes| bytes.try_into().ok()).ok_or(CUT_SHORT)
}
