//! Lets equal bodies share one definition, so that a crowd of crates keeps one in the cache and not thousands.
//!
//! Definitions never change, and equal digests mean equal bits, so what is shared and what is not changes no result.

use std::sync::{Arc, Weak};

use crate::body::Definition;

/// Recent definitions, by a byte of their colliders' digest. It keeps none of them alive.
pub(super) struct Catalogue(Box<[Weak<Definition>; 256]>);

impl Default for Catalogue {
    fn default() -> Self {
        Self(Box::new([const { Weak::new() }; 256]))
    }
}

impl Catalogue {
    /// An equal definition that is already in use; or this one, with the colliders of another if only those are equal.
    pub fn share(&mut self, mut definition: Definition) -> Arc<Definition> {
        let digests = definition.parts.digests();
        let entry = &mut self.0[usize::from(digests[0].as_bytes()[0])];
        match entry.upgrade() {
            Some(known) if known.digest == definition.digest => return known,
            Some(known)
                if known.parts.digests() == digests && known.parts.next_index == definition.parts.next_index =>
            {
                definition.parts = known.parts.clone();
            }
            _ => {}
        }
        let definition = Arc::new(definition);
        *entry = Arc::downgrade(&definition);
        definition
    }
}
