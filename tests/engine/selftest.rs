//! The self-test passes, and covers every hash that is kept for it.

#[test]
fn this_build_gives_the_known_bits() {
    let known = include_str!("../../golden/selftest.hashes");
    let report = samestep::selftest().unwrap();
    assert_eq!(report.scenes + report.operations, known.lines().count());
    assert!(samestep::selftest_hashes().unwrap().lines().eq(known.lines()));
}
