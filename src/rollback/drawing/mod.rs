//! From ticks to displayed frames. All of it depends on real time, and so none of it can change a timeline: it is only
//! ever lent one to read.

mod clock;
mod smoother;

pub use clock::Clock;
pub use smoother::Smoother;
