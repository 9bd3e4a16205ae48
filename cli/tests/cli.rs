//! The program as a user meets it: its output, its exit status, and what it does to files.

mod help;
mod manual;
mod recordings;
mod schema;

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const SCENE: &str = "steps = 25
body = [
    { name = 'ground', kind = 'static', shape.mesh = 'ground.obj' },
    { name = 'ball', position = [0, 1, 0], shape.sphere = 0.5 },
]";

/// A folder that holds `drop.toml` and its mesh, and in which the program runs.
struct Folder(TempDir);

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("drop.toml", SCENE);
        folder.write("ground.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n");
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_samestep"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn expect(&self, arguments: &str, status: i32, words: &[&str]) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let outcome = Outcome { status: output.status.code(), stdout, stderr };
        assert_eq!(outcome.status, Some(status), "{arguments}: {outcome:?}");
        let said = if status == 2 { outcome.stderr.clone() } else { format!("{}{}", outcome.stdout, outcome.stderr) };
        for word in words {
            assert!(said.contains(word), "{arguments}: {word:?} is not in {outcome:?}");
        }
        outcome
    }
}

#[test]
fn run_prints_its_hash_and_says_what_ran() {
    let outcome = Folder::new().expect("run drop.toml --steps 7 --threads 3 --simd scalar --rollback 2", 0, &[]);
    assert_eq!(outcome.stdout.strip_prefix("tick 7 hash ").unwrap().trim_end().len(), 64);
    assert_eq!(outcome.stderr, "scalar, 3 threads, 7 restores, 7 wrong predictions\n");
}

#[test]
fn the_manuals_gltf_file_runs_records_and_verifies_and_warnings_name_their_nodes() {
    let manual = include_str!("../../docs/gltf.md");
    let (folder, text) = (Folder::new(), manual.split("```").find_map(|block| block.strip_prefix("json")).unwrap());
    folder.write("level.gltf", text);
    let last_line = folder.expect("run level.gltf --states s.csv --record a.replay --trace level.trace", 0, &[]).stdout;
    let height: f32 =
        folder.text("s.csv").split("\n600,Crate,").nth(1).unwrap().split(',').nth(1).unwrap().parse().unwrap();
    assert!((height - 0.5).abs() < 0.002, "{height}");
    assert_eq!(folder.expect("seek a.replay --tick 600", 0, &[]).stdout.lines().last(), last_line.lines().last());
    folder.expect("verify level.gltf a.replay", 0, &[]);
    folder.write("drop.gltf", text);
    folder.write("prop.gltf", text);
    let blessed = folder.expect("verify . --bless", 0, &["2 of 2", "drop.trace", "level.trace"]).stdout;
    assert!(!blessed.contains("prop"), "{blessed}");

    folder.write("flat.gltf", text.replace("\"translation\"", "\"scale\": [1, 0, 1], \"translation\""));
    let said = folder.expect("run flat.gltf --steps 1", 0, &[]).stderr;
    assert!(said.starts_with("warning: flat.gltf:") && said.contains("node \"Crate\""), "{said}");
    folder.write("lost.gltf", text.replace("\"nodes\"", "\"buffers\": [{ \"uri\": \"lost.bin\" }], \"nodes\""));
    folder.expect("run lost.gltf", 2, &["lost.gltf", "lost.bin"]);
}

#[test]
fn rolling_back_changes_no_output() {
    let folder = Folder::new();
    let outputs = |options: &str| {
        let outcome = folder.expect(&format!("run drop.toml --states s --events e --trace t {options}"), 0, &[]);
        (outcome.stdout, folder.text("s"), folder.text("e"), folder.bytes("t"))
    };
    let plain = outputs("--threads 1");
    assert!(plain.2.contains("begin,ground,ball"));
    assert_eq!(outputs("--rollback 8"), plain);
}

#[test]
fn every_keeps_the_ticks_it_divides_and_the_last() {
    let stdout = Folder::new().expect("run drop.toml --states - --every 10", 0, &[]).stdout;
    let ticks: Vec<_> = stdout.lines().filter_map(|row| Some(row.split_once(',')?.0)).collect();
    assert_eq!(ticks, ["tick", "0", "10", "20", "25"]);
}

#[test]
fn bad_usage_and_bad_input_exit_with_2() {
    let folder = Folder::new();
    let absent = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    folder.expect(&format!("run drop.toml --simd {absent}"), 2, &["lacks", absent, "scalar"]);
    folder.expect("run drop.toml --simd fast", 2, &["fast", "scalar"]);
    folder.expect("run drop.toml --threads 0", 2, &["--threads"]);
    folder.expect("run drop.toml --every 0", 2, &["--every"]);
    folder.expect("run lost.toml", 2, &["lost.toml"]);
    folder.expect("run drop.toml --states lost/s.csv", 2, &["cannot write lost/s.csv"]);
}

#[test]
fn outputs_replace_no_input_and_not_each_other() {
    let folder = Folder::new();
    folder.expect("run drop.toml --states ./drop.toml", 2, &["--states", "input"]);
    folder.expect("run drop.toml --trace ground.obj", 2, &["--trace", "input"]);
    folder.expect("run drop.toml --states out --events ./out", 2, &["--events", "--states"]);
    assert_eq!(folder.text("drop.toml"), SCENE);
}

#[test]
fn a_failed_run_leaves_an_earlier_output_and_no_litter() {
    let folder = Folder::new();
    folder.write("s.csv", "earlier");
    folder.write("bad.toml", SCENE.replace("0.5", "-0.5"));
    folder.expect("run bad.toml --states s.csv", 2, &["bad.toml:4:", "ball"]);
    folder.expect("run drop.toml --states s.csv --events .", 2, &["cannot write"]);
    #[cfg(target_os = "linux")]
    folder.expect("run drop.toml --states s.csv --trace /dev/full", 2, &["cannot write /dev/full"]);
    assert_eq!(folder.text("s.csv"), "earlier");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command("run drop.toml --states -");
    assert!(command.stdout(writer.try_clone().unwrap()).stderr(Stdio::from(writer)).status().unwrap().success());
}

#[test]
fn names_cannot_steer_the_terminal() {
    let folder = Folder::new();
    folder.write("bad.toml", "[[body]]\nname = \"a\\u001b[2J\\nb\"");
    folder.expect("run bad.toml", 2, &["a\\u{1b}[2J\\nb"]);
    folder.expect("info a b\u{202e}c", 2, &["b\\u{202e}c"]);
}

#[test]
fn verify_blesses_matches_and_names_the_difference() {
    let folder = Folder::new();
    folder.expect("verify .", 2, &["drop.toml has no trace", "--bless"]);
    folder.expect("verify . --bless", 0, &["drop.trace"]);
    folder.expect("verify drop.toml --threads 2 --simd scalar --rollback 3", 0, &["1 of 1 match"]);
    folder.expect("run drop.toml --trace run.out", 0, &[]);
    assert_eq!(folder.bytes("run.out"), folder.bytes("drop.trace"));

    folder.write("drop.toml", format!("{SCENE}\naction = [{{ tick = 4, body = 'ball', impulse = [1, 0, 0] }}]"));
    folder.expect("verify .", 1, &["tick 5", "\"ball\"", "0 of 1 match"]);
    folder.write("drop.trace", &folder.bytes("run.out")[..60]);
    folder.expect("verify .", 2, &["drop.trace", "cut short"]);
}

#[test]
fn the_selftest_passes_and_says_what_ran() {
    Folder::new().expect("selftest", 0, &["ok", "scenes", samestep::SimdLevel::widest().name()]);
}

#[test]
fn blessing_rewrites_the_hashes_of_the_selftest_only_where_they_are_kept() {
    let folder = Folder::new();
    folder.expect("verify . --bless", 0, &[]);
    assert!(!folder.0.path().join("selftest.hashes").exists());
    folder.write("selftest.hashes", "stale");
    folder.expect("verify . --bless", 0, &["selftest.hashes"]);
    assert_eq!(folder.text("selftest.hashes"), samestep::selftest_hashes().unwrap());
}

#[test]
fn verify_passes_over_the_schema_and_refuses_two_scenes_with_one_trace() {
    let folder = Folder::new();
    folder.write("scene.schema.json", r#"{ "$schema": "" }"#);
    folder.expect("verify . --bless", 0, &["1 of 1 blessed"]);
    folder.write("drop.json", "{}");
    folder.expect("verify . --bless", 2, &["drop.json and", "drop.toml", "the same trace"]);
}

#[test]
fn verify_needs_something_to_verify() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("empty")).unwrap();
    folder.expect("verify empty", 2, &["empty", "no .toml or .json"]);
    folder.expect("verify lost", 2, &["lost"]);
}

#[test]
fn bench_reports_every_figure_and_the_hash_of_run() {
    let folder = Folder::new();
    let report = folder.expect("bench drop.toml --json --threads 1", 0, &[]).stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    for figure in "step_us save_us restore_us hash_us snapshot_bytes rollback_frame_us rollback_frame_p99_us".split(' ')
    {
        assert!(report[figure].as_f64().is_some_and(|value| value > 0.0), "{figure} in {report}");
    }
    let hash = report["final_hash"].as_str().unwrap();
    folder.expect("run drop.toml", 0, &[hash]);
    folder.expect("bench drop.toml", 0, &["rollback frame", hash]);
}

#[test]
fn the_version_includes_the_simulation_version() {
    Folder::new().expect("--version", 0, &[&format!("simulation version {}", samestep::SIMULATION_VERSION)]);
}
