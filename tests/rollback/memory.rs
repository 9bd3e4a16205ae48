//! A match that never ends holds no more memory than a short one: counted at the allocator, on the test's own thread.

use std::time::Duration;

use samestep::Tick;
use samestep::rollback::{Options, Smoother};

use crate::brawl::{level, pad, timeline_on};

#[test]
fn memory_is_flat_over_200_000_frames() {
    const LATENCY: u64 = 3;
    let (mut timeline, mut smoother) = (timeline_on(level(2, 0), Options::new(2)), Smoother::new());
    let (mut held, mut deliveries) = (0, 0);
    let samples = [(); 100].map(|()| {
        let used = allocation_counter::measure(|| {
            for _ in 0..2000 {
                let (tick, late) = (timeline.tick(), Tick(timeline.tick().0.saturating_sub(LATENCY)));
                timeline.confirm_input(0, tick, pad(0, tick)).unwrap();
                timeline.confirm_input(1, late, pad(1, late)).unwrap();
                deliveries += timeline.advance().unwrap().len();
                smoother.update(&timeline, 0.5, Duration::from_millis(16));
            }
        });
        held += used.bytes_current;
        held
    });
    assert_eq!(timeline.tick(), Tick(200_000));
    assert!(timeline.stats().rollbacks > 10_000 && deliveries > 50_000);

    // Pools and queues find their sizes in the first tenth. A leak of one byte a frame would add 100,000 to a half.
    let [second_half, first_half] = [&samples[55..], &samples[10..55]].map(|half| half.iter().sum::<i64>() / 45);
    println!("{first_half} bytes, then {second_half}; {:?}", [0, 9, 49, 99].map(|index| samples[index]));
    assert!(second_half - first_half < 16_000, "{samples:?}");
}
