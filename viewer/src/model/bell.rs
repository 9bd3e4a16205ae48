//! Lets other threads wake the window, which may not exist yet when they start.

use std::sync::{Arc, OnceLock};

#[derive(Clone, Default)]
pub struct Bell(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Bell {
    /// Only the first call counts.
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub fn ring(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }
}
