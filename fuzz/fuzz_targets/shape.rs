//! A saved shape that decodes is safe to use.

#![no_main]

use libfuzzer_sys::fuzz_target;
use samestep::Shape;
use samestep_fuzz::proving_ground::assert_shape_usable;
use samestep_fuzz::seeds;

fuzz_target!(init: seeds::plant("shape", seeds::shapes().iter().map(Shape::to_bytes)), |bytes: &[u8]| {
    if let Ok(shape) = Shape::from_bytes(bytes) {
        assert_shape_usable(&shape);
    }
});
