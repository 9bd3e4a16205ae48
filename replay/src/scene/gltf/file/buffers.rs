//! The bytes of buffers: in the file itself, or in others that it names by relative paths and in no other way.
//!
//! All are loaded, needed or not, so that a file which has lost one is found out. Images are never opened.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::List;
use crate::scene::document::Node;
use crate::scene::error::{Cause, Fault};
use crate::scene::files::{self, Loader, MAX_FILE_BYTES};
use crate::scene::gltf::Problem;
use crate::text::excerpt;

/// In all of a file's buffers. One file can be named by many paths.
const MAX_LOADED_BYTES: u64 = 1 << 30;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Buffers<'a> {
    pub list: List<'a>,
    /// For each buffer, its place in `stores` and its length.
    spans: Vec<(usize, usize)>,
    stores: Vec<Cow<'a, [u8]>>,
    files: BTreeMap<PathBuf, usize>,
    loaded_bytes: u64,
}

impl<'a> Buffers<'a> {
    pub fn read(top: &'a Node<'a>, mut chunk: Option<&'a [u8]>, path: &Path, load: Loader<'_>) -> Result<Self, Fault> {
        let list = List::new(top, &["buffers"])?;
        let mut buffers = Self { list, spans: Vec::new(), stores: Vec::new(), files: BTreeMap::new(), loaded_bytes: 0 };
        for field in list.fields() {
            let buffer = field.object()?;
            let (store, holder) = if let Some(bytes) = chunk.take_if(|_| buffer.get("uri").is_none()) {
                (buffers.keep(bytes.into()), "the binary chunk".to_owned())
            } else {
                let uri = buffer.need("uri")?;
                let text = uri.text()?;
                (buffers.fetch(text, path, load).map_err(|cause| uri.fault(cause))?, format!("\"{}\"", excerpt(text)))
            };
            let (needed, found) = (buffer.need("byteLength")?.count()?.into(), buffers.stores[store].len() as u64);
            if needed > found {
                return Err(buffer.fault(Problem::TooShort { holder, needed, found }.into()));
            }
            buffers.spans.push((store, needed as usize));
        }
        Ok(buffers)
    }

    pub fn bytes(&self, buffer: usize) -> &[u8] {
        let (store, length) = self.spans[buffer];
        &self.stores[store][..length]
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.files.keys().cloned().collect()
    }

    pub fn loaded_bytes(&self) -> u64 {
        self.loaded_bytes
    }

    fn keep(&mut self, bytes: Cow<'a, [u8]>) -> usize {
        self.stores.push(bytes);
        self.stores.len() - 1
    }

    fn fetch(&mut self, uri: &str, model: &Path, load: Loader<'_>) -> Result<usize, Cause> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return Ok(self.keep(data(uri).ok_or(Problem::DataUri)?.into()));
        }
        let path = files::resolve(model, &relative_path(uri).ok_or_else(|| Problem::ForeignUri(excerpt(uri)))?);
        if let Some(&store) = self.files.get(&path) {
            return Ok(store);
        }
        let bytes = load(&path).map_err(|error| Problem::BufferUnreadable(path.clone(), error))?;
        self.loaded_bytes += bytes.len() as u64;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Cause::TooLarge);
        }
        if self.loaded_bytes > MAX_LOADED_BYTES {
            return Err(Problem::TooMany("bytes in all buffers", MAX_LOADED_BYTES).into());
        }
        let store = self.keep(bytes.into());
        self.files.insert(path, store);
        Ok(store)
    }
}

fn data(uri: &str) -> Option<Vec<u8>> {
    let (header, payload) = uri.split_once(',')?;
    let payload = Cow::from(percent_decode_str(payload));
    if header.to_ascii_lowercase().ends_with(";base64") { BASE64.decode(payload).ok() } else { Some(payload.into()) }
}

/// The path, unless on some system it could start from a root, a drive or a host, or names a scheme.
fn relative_path(uri: &str) -> Option<String> {
    let path = percent_decode_str(uri).decode_utf8().ok()?;
    // A browser drops tabs, and spaces at the start, from a URL.
    if path.is_empty() || path.starts_with(['/', '\\']) || path.contains(|it: char| it == ':' || it.is_control()) {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(part.trim_matches(' '), "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    Some(parts.join("/"))
}
