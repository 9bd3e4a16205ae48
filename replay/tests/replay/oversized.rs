//! A file past a limit is refused before memory is taken for what it holds.

use samestep_replay::Scene;

use crate::{assert_mentions, assert_refused};

#[track_caller]
fn assert_refused_in(megabytes: u64, path: &str, text: &str, mesh: &str, words: &[&str]) {
    let memory = allocation_counter::measure(|| {
        assert_mentions(Scene::parse(path, text, |_| Ok(mesh.into())).unwrap_err(), words);
    });
    assert!(memory.bytes_max < megabytes << 20, "{memory:?}");
}

#[test]
fn values_are_counted_before_they_are_kept() {
    assert_refused_in(1, "a.toml", &format!("a = {}", "[".repeat(9_000_000)), "", &["8000000 tokens"]);
    assert_refused_in(1, "a.json", &format!("[{}0]", "0,".repeat(16_000_000)), "", &["16000000 values"]);
    assert_refused_in(1, "a.toml", &"#".repeat((64 << 20) + 1), "", &["67108864 bytes"]);
}

#[test]
fn the_triangles_and_words_of_a_mesh_are_counted_before_they_are_kept() {
    let scene = "body = [{ kind = 'static', shape.mesh = 'a.obj' }]";
    let fans = format!("f {}\n", "1 ".repeat(1002)).repeat(16_001);
    assert_refused_in(33, "a.toml", scene, &fans, &["line 16001", "16000000 triangles"]);
    assert_refused_in(33, "a.toml", scene, &"v\n".repeat(16_000_001), &["line 16000001", "16000000 vertices"]);
    assert_refused_in(70, "a.toml", scene, &"1 \\\n".repeat(4_000_000), &["line 1:", "words"]);
}

#[test]
fn a_name_may_be_as_long_as_a_label() {
    let scene = |length: usize| format!("[[body]]\nshape.sphere = 1\nname = '{}'", "x".repeat(length));
    assert_eq!(Scene::parse("a.toml", scene(1024), |_| unreachable!()).unwrap().names()[0].len(), 1024);
    assert_refused(&scene(1025), &["name", "at most 1024 bytes"]);
}

#[test]
fn a_small_file_cannot_ask_for_millions_of_particles() {
    let pins = "{ particles = { last = 16383 } },".repeat(64);
    let text = format!("[[soft_body]]\ncloth = {{ size = [9, 9], particles = [128, 128] }}\npins = [{pins}]");
    assert_refused(&text, &["pins[63]", "1048576 particles"]);
}
