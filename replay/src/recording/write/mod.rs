//! Making recordings. The scribe turns a frame into a record, and a destination keeps the records.

mod frame;
mod options;
mod recorder;
mod ring;
mod scribe;
mod stream;
mod tape;
mod timeline;
mod writer;

pub use self::frame::Frame;
pub use self::options::Options;
pub use self::recorder::Recorder;
pub use self::ring::Ring;
pub(super) use self::scribe::Record;
pub use self::stream::Stream;
pub use self::timeline::write_desync_report;
pub use self::writer::Writer;

/// Where a [`Recorder`] puts the confirmed ticks: in a [`Stream`] or a [`Ring`].
pub trait Destination: sealed::Keep + Send + 'static {}

impl<D: sealed::Keep + Send + 'static> Destination for D {}

mod sealed {
    use samestep::{Snapshot, Tick};

    use super::Record;
    use crate::recording::Error;

    pub trait Keep {
        fn keep(&mut self, record: Record) -> Result<(), Error>;

        /// Forgets this tick and all after it, if it can.
        fn forget_from(&mut self, _: Tick) -> bool {
            false
        }

        /// No more is to come. `last` is the state of the last record.
        fn close(&mut self, _last: &Snapshot) -> Result<(), Error> {
            Ok(())
        }
    }
}
