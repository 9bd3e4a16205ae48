//! The definitions of characters that have lately changed size, since most go back and forth between two.
//!
//! Equal digests mean equal bits, so what is remembered and what is not changes no result.

use std::sync::Arc;

use crate::Digest;
use crate::body::{Definition, Part, Size};

const HANGERS: usize = 64;

/// A definition's digest, a size, and the definition at that size.
type Hanger = Option<(Digest, Size, Arc<Definition>)>;

/// By a byte of that digest.
pub(crate) struct Wardrobe(Box<[Hanger]>);

impl Default for Wardrobe {
    fn default() -> Self {
        Self(vec![None; HANGERS].into())
    }
}

impl Wardrobe {
    pub fn resized(&mut self, definition: &Definition, size: Size) -> Arc<Definition> {
        let hanger = &mut self.0[usize::from(definition.digest.as_bytes()[0]) % HANGERS];
        hanger.take_if(|(digest, known, _)| (*digest, *known) != (definition.digest, size));
        let make = || {
            let capsule = Part::new(0, size.fit(definition.parts.get(0)?.to_def())).ok()?;
            Definition::new(definition.nature.clone(), definition.parts.with(0, Some(capsule)).ok()?).ok()
        };
        let entry =
            || (definition.digest, size, Arc::new(make().expect("a character's capsule takes any checked size")));
        Arc::clone(&hanger.get_or_insert_with(entry).2)
    }
}
