//! The README's example is the crate's first doctest, so it is compiled and run.

#[test]
fn the_readme_shows_the_first_doctest_in_ten_lines() {
    let example = include_str!("../../README.md").lines().skip_while(|line| *line != "```rust").skip(1);
    let example: Vec<&str> = example.take_while(|line| *line != "```").collect();
    let doctest = include_str!("../../src/lib.rs").lines().skip_while(|line| *line != "//! ```").skip(1);
    let doctest = doctest.map(|line| line.trim_start_matches("//!").trim_start());
    assert_eq!(example, doctest.take_while(|line| !line.starts_with('#')).collect::<Vec<_>>());
    assert_eq!(example.len(), 10);
}
