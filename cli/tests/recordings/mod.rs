//! `run --record`, `seek`, `cut`, `diff`, `info`, and `verify` on recordings.

#[path = "../../../replay/tests/replay/recordings/forge.rs"]
mod forge;

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, SCENE};

/// The folder has `a.replay`, and `b.replay` in which the ball is nudged by 0.1 mm/s at tick 9.
fn recorded(options: &str) -> Folder {
    let folder = Folder::new();
    folder.write("nudge.toml", format!("{SCENE}\naction = [{{ tick = 9, body = 'ball', impulse = [0.05, 0, 0] }}]"));
    folder.expect(&format!("run drop.toml --record a.replay {options}"), 0, &[]);
    folder.expect(&format!("run nudge.toml --record b.replay {options}"), 0, &[]);
    folder
}

fn json(folder: &Folder, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&folder.expect(arguments, status, &[]).stdout).unwrap()
}

fn files(folder: &Folder) -> Vec<String> {
    fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_recording_stands_alone_and_gives_what_a_run_gives() {
    for detail in ["hashes", "bodies", "states"] {
        let folder = recorded(&format!("--detail {detail}"));
        folder.expect(&format!("run drop.toml --record c.replay --detail {detail} --rollback 8"), 0, &[]);
        assert!(folder.bytes("c.replay") == folder.bytes("a.replay"));
        let run = folder.expect("run drop.toml --steps 17 --every 5 --states run.csv --snapshot run.bin", 0, &[]);
        ["drop.toml", "ground.obj"].iter().for_each(|name| fs::remove_file(folder.0.path().join(name)).unwrap());

        let seek =
            folder.expect("seek a.replay --tick 17 --from 0 --every 5 --states seek.csv --snapshot seek.bin", 0, &[]);
        assert_eq!((seek.stdout, folder.text("seek.csv")), (run.stdout, folder.text("run.csv")));
        assert!(folder.bytes("seek.bin") == folder.bytes("run.bin"));
        let rows = folder.expect("seek a.replay --states -", 0, &["\n25,ball,", "tick 25 hash"]).stdout;
        assert_eq!(rows.lines().count(), 3);
        folder.expect("verify a.replay --rollback 2", 0, &["1 of 1 match"]);
    }
}

#[test]
fn bad_usage_names_its_cause_and_replaces_nothing() {
    let folder = recorded("--detail bodies");
    let before = folder.bytes("a.replay");
    folder.expect("seek a.replay --tick 26", 2, &["a.replay", "no tick 26", "from 0 to 25"]);
    folder.expect("seek a.replay --tick goal", 2, &["\"goal\"", "marker"]);
    folder.expect("seek a.replay --tick 3 --from 4 --states s", 2, &["--from"]);
    folder.expect("seek a.replay --states a.replay", 2, &["would overwrite"]);
    folder.expect("seek drop.toml", 2, &["drop.toml", "not a samestep recording"]);
    folder.expect("cut a.replay -o ./a.replay", 2, &["would overwrite"]);
    folder.expect("cut b.replay --from 9 --to 8 -o a.replay", 2, &["--from"]);
    folder.expect("run drop.toml --record drop.toml", 2, &["would overwrite"]);
    folder.expect("run drop.toml --detail states", 2, &["--record"]);
    folder.expect("diff a.replay lost", 2, &["lost", "cannot read"]);
    folder.expect("diff a.replay drop.toml", 2, &["drop.toml", "not a samestep recording, trace or snapshot"]);
    folder.expect("diff a.replay b.replay --tolerance -1", 2, &["0 or more"]);
    folder.expect("verify . --junit a.replay", 2, &["would overwrite"]);
    folder.expect("verify a.replay --bless", 2, &["scene"]);
    ["0/2", "3/2", "1", "a/b"]
        .iter()
        .for_each(|shard| _ = folder.expect(&format!("verify . --shard {shard}"), 2, &["I/N"]));
    assert!(folder.bytes("a.replay") == before);
}

/// The shell's limit on the size of a file stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_file_and_a_part_that_plays() {
    let folder = recorded("--detail bodies");
    let (before, want) = (folder.bytes("a.replay"), folder.expect("run drop.toml --steps 3000", 0, &[]).stdout);
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"trap "" XFSZ; ulimit -f 8; exec "$0" run drop.toml --steps 3000 --record a.replay"#]);
    let output = command.arg(env!("CARGO_BIN_EXE_samestep")).current_dir(&folder.0).output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(2), want.into_bytes()));
    assert!(folder.bytes("a.replay") == before);

    let part =
        files(&folder).into_iter().find(|name| name.starts_with("a.replay.") && name.ends_with(".part")).unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains(&part));
    let want = folder.expect("run drop.toml --steps 40", 0, &[]).stdout;
    folder.expect(&format!("seek {part} --tick 40"), 0, &[&want, "cut short", "sound up to tick"]);
    folder.expect(&format!("info {part}"), 0, &["cut short"]);
    folder.expect(&format!("verify {part}"), 2, &["cut short", "matches up to tick"]);
    folder.expect(&format!("diff {part} a.replay"), 2, &["cut short"]);
}

#[test]
fn a_cut_holds_its_range() {
    let folder = recorded("--detail bodies");
    folder.expect("run nudge.toml --record b.replay --keyframes 10", 0, &[]);
    assert_eq!(json(&folder, "info b.replay --json", 0)["recording"]["keyframes"], 4);
    folder.expect("cut b.replay --from 7 --to 19 --output b.replay.cut", 0, &["ticks 7 to 19"]);
    folder.expect("verify b.replay.cut", 0, &[]);
    let want = folder.expect("run nudge.toml --steps 12", 0, &[]).stdout;
    folder.expect("seek b.replay.cut --tick 12", 0, &[&want]);
    folder.expect("diff b.replay b.replay.cut", 1, &["no difference from tick 7 to 19"]);
}

#[test]
fn diff_names_the_tick_the_body_and_the_field() {
    let folder = recorded("--detail bodies");
    folder.expect("diff a.replay a.replay", 0, &["no difference from tick 0 to 25"]);
    folder.expect(
        "diff a.replay b.replay",
        1,
        &["tick 10", "commands", "ApplyImpulse for \"ball\": only in B", "velocity.x", "ulps", "spread"],
    );
    folder.expect("diff a.replay b.replay --tolerance 0.001", 0, &["within the tolerance", "µm apart"]);
    folder.expect("diff a.replay b.replay --tolerance 0.000001", 1, &["beyond the tolerance", "from tick 10"]);

    let report = json(&folder, "diff a.replay b.replay --json", 1);
    let first = &report["first"];
    assert_eq!(
        [&report["agrees"], &first["tick"], &first["cause"], &first["bodies"]],
        [&json!(false), &json!(10), &json!("commands"), &json!(["ball"])]
    );
    let fields = first["fields"][0]["objects"][0]["fields"].as_array().unwrap();
    let velocity = fields.iter().find(|field| field["path"] == "velocity.x").unwrap();
    let speed = velocity["values"][1].as_f64().unwrap();
    // The ball weighs 524 kg.
    assert!(velocity["values"][0] == 0.0 && (speed - 0.05 / 523.6).abs() < 1e-8);
    assert_eq!(velocity["ulps"], (speed as f32).to_bits());

    for scene in ["drop", "nudge"] {
        folder.expect(&format!("run {scene}.toml --trace {scene}.trace --snapshot {scene}.bin"), 0, &[]);
    }
    folder.expect("diff drop.trace nudge.trace", 1, &["tick 10", "\"ball\""]);
    folder.expect("diff drop.bin nudge.bin", 1, &["tick 25", "position.x"]);
    folder.expect("diff drop.bin a.replay", 0, &[]);
    folder.expect("info drop.trace", 0, &["trace of ticks 0 to 25"]);
    folder.expect("info drop.bin", 0, &["snapshot of tick 25", "60 ticks a second"]);
}

#[test]
fn info_lists_markers_and_they_serve_as_ticks() {
    let folder = Folder::new();
    folder.write("match", include_bytes!("../../../golden/saved/recording.v1"));
    folder.expect("info match", 0, &["ticks 0 to 50", "detail states", "at tick 10: \"goal\"", "0.83 s"]);
    let info = json(&folder, "info match --json", 0);
    assert_eq!([&info["ticks"], &info["recording"]["markers"]], [&json!([0, 50]), &json!([[10, "goal"]])]);
    folder.expect("seek match --tick goal --states -", 0, &["\n10,ball,"]);
}

#[test]
fn another_simulation_version_is_shown_as_far_as_it_is_stored() {
    let folder = recorded("--detail states");
    folder.write("old", forge::of_another_version(&folder.bytes("a.replay")));
    let want = folder.expect("run drop.toml --steps 17 --states run.csv", 0, &[]).stdout;
    assert_eq!(folder.expect("seek old --tick 17 --from 0 --states old.csv", 0, &["no hash to print"]).stdout, "");
    assert_eq!(folder.text("old.csv"), folder.text("run.csv"));
    folder.expect("seek a.replay --tick 17", 0, &[&want]);
    folder.expect("seek old --tick 17", 2, &["version 127", "previous keyframe is at tick 0"]);
    folder.expect("seek old --tick 25", 0, &["tick 25 hash", "can neither verify"]);
    folder.expect("info old", 0, &["simulation version 127", "can neither verify"]);
    folder.expect("verify old", 2, &["version 127", "a build of that version"]);
    folder.expect("diff old b.replay", 1, &["tick 10", "velocity.x", "versions differ"]);
    folder.expect("cut old --from 9 -o older", 0, &["starts at the keyframe before", "ticks 0 to 25"]);

    folder.expect("run drop.toml --record a.replay", 0, &[]);
    folder.write("old", forge::of_another_version(&folder.bytes("a.replay")));
    folder.expect("seek old --from 0 --states -", 0, &["24 ticks are left out", "\n0,ball,", "\n25,ball,"]);
}

#[test]
fn shards_share_out_every_file_once_and_in_order() {
    let folder = recorded("--detail bodies");
    let names = ["m/0.replay", "m/1.replay", "m/2.REPLAY", "m/day/3.replay", "m/day/4.replay"];
    fs::create_dir_all(folder.0.path().join("m/day")).unwrap();
    names
        .iter()
        .chain(&["m/.hidden.replay", "m/notes.txt"])
        .for_each(|name| folder.write(name, folder.bytes("a.replay")));
    let checked = |options: &str| -> Vec<_> {
        let lines = folder.expect(&format!("verify m {options}"), 0, &[]).stdout.replace('\\', "/");
        lines.lines().filter_map(|line| Some(line.strip_prefix("ok")?.trim().to_owned())).collect()
    };
    folder.expect("verify m --jobs 3", 0, &["1 threads, 3 files at a time", "5 of 5 match"]);
    assert_eq!(checked("--jobs 4"), names);
    assert_eq!([checked("--shard 1/2"), checked("--shard 2/2")].concat(), [0, 2, 4, 1, 3].map(|index| names[index]));
    assert!(checked("--shard 9/9").is_empty());
}

#[test]
fn junit_tells_a_difference_from_an_error_and_names_stay_text() {
    let folder = recorded("--detail bodies");
    folder.write("b.replay", &folder.bytes("b.replay")[..30]);
    fs::remove_file(folder.0.path().join("nudge.toml")).unwrap();
    let scene = SCENE.replace("'ball'", r#""=<&\"\u001b\u202e\uffff>""#);
    folder.write("drop.toml", &scene);
    folder.expect("run drop.toml --trace drop.trace --record c", 0, &[]);
    folder.write("drop.toml", scene.replace("0.5", "0.6"));
    folder.expect("verify . --junit out.xml --shard 1/1", 2, &["b.replay", "cut short"]);

    let xml = folder.text("out.xml");
    for part in [
        r#"verify 1/1" tests="3" failures="1" errors="1""#,
        r"=&lt;&amp;\&quot;\u{1b}\u{202e}\u{ffff}&gt;",
        "<error message=",
    ] {
        assert!(xml.contains(part) && xml.is_ascii(), "{part} is not in {xml}");
    }
    folder.expect("run drop.toml --record d", 0, &[]);
    assert_eq!(json(&folder, "diff c d --json", 1)["first"]["bodies"], json!(["=<&\"\u{1b}\u{202e}\u{ffff}>"]));
    for arguments in ["diff c d", "diff c d --json"] {
        assert!(!folder.expect(arguments, 1, &[]).stdout.contains(['\u{1b}', '\u{202e}']));
    }
    folder.expect("seek c --states -", 0, &["25,\"'=<&"]);
}

#[test]
fn diff_does_not_pass_what_it_could_not_compare() {
    let folder = recorded("--detail bodies");
    folder.write("old", forge::of_another_version(&folder.bytes("a.replay")));
    folder.expect("run drop.toml --trace drop.trace", 0, &[]);
    assert!(folder.expect("diff old drop.trace", 2, &["inconclusive"]).stdout.contains("24 ticks were skipped"));
    assert!(folder.expect("diff old b.replay --tolerance 1", 2, &["inconclusive"]).stdout.contains("--detail states"));
    folder.expect("diff old b.replay --tolerance 0.000001", 1, &["beyond the tolerance"]);
}

#[test]
fn a_damaged_first_keyframe_leaves_the_rest_usable() {
    let folder = recorded("--keyframes 5");
    let mut bytes = folder.bytes("a.replay");
    // The header, the entry of tick 0 and the ground's mesh come first.
    let keyframe = forge::blocks(&bytes).remove(3);
    bytes[keyframe.end - 1] ^= 1;
    folder.write("bad", bytes);
    folder.expect("seek bad --tick 4", 2, &["damaged"]);
    folder.expect("seek bad --tick 7", 0, &["tick 7 hash"]);
    folder.expect("cut bad --from 5 -o rest", 0, &["ticks 5 to 25"]);
    folder.expect("info bad", 0, &["ticks 0 to 25", "damaged", "2 at tick 5", "after tick 0"]);
    folder.expect("diff a.replay bad", 2, &["bad", "damaged"]);
    folder.expect("diff b.replay bad", 1, &["damaged", "first difference at tick 10"]);
}

#[test]
fn a_marker_is_found_whatever_is_damaged_after_it() {
    let (folder, mut bytes) = (Folder::new(), include_bytes!("../../../golden/saved/recording.v1").to_vec());
    let late = forge::blocks(&bytes).into_iter().nth_back(2).unwrap();
    bytes[late.start + 5] ^= 1;
    folder.write("match", bytes);
    folder.expect("seek match --tick goal --states -", 0, &["\n10,ball,"]);
    folder.expect("seek match --tick foul", 2, &["damaged"]);
}

#[test]
fn a_file_on_standard_output_is_all_that_goes_there() {
    let folder = recorded("--detail bodies");
    for command in
        ["run drop.toml --record", "run drop.toml --trace", "run drop.toml --snapshot", "seek a.replay --snapshot"]
    {
        let line = folder.expect(&format!("{command} file"), 0, &[]).stdout;
        let output = folder.command(&format!("{command} -")).output().unwrap();
        assert!(output.stdout == folder.bytes("file") && output.stderr.ends_with(line.as_bytes()), "{command}");
    }
    let xml = folder.expect("verify a.replay --junit -", 0, &["ok  ", "1 of 1 match"]).stdout;
    assert!(xml.starts_with("<?xml") && xml.ends_with("</testsuites>\n"), "{xml}");
}

#[test]
fn a_path_with_nothing_to_verify_is_an_error_on_every_shard_and_stops_no_other() {
    let folder = recorded("--detail bodies");
    fs::create_dir(folder.0.path().join("empty")).unwrap();
    for (shard, name) in [("1/2", "a.replay"), ("2/2", "b.replay")] {
        let arguments = format!("verify lost a.replay empty b.replay --junit out.xml --shard {shard}");
        assert_eq!(folder.expect(&arguments, 2, &["lost", "empty"]).stdout, format!("ok       {name}\n1 of 3 match\n"));
        assert!(folder.text("out.xml").contains(r#"tests="3" failures="0" errors="2""#));
    }
    folder.write("drop.trace", "kept");
    folder.expect("verify drop.trace --junit drop.trace", 2, &["would overwrite"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_fails_replaces_no_file_and_says_where_its_recording_is() {
    let folder = recorded("--detail bodies");
    let before = folder.bytes("a.replay");
    folder.write("states", "earlier");
    let said = folder.expect("run nudge.toml --record a.replay --states states --snapshot /dev/full", 2, &[]).stderr;
    let part = files(&folder).into_iter().find(|name| name.ends_with(".part")).unwrap();
    assert!(said.contains(&part) && said.contains("/dev/full"), "{said}");
    assert!(folder.bytes("a.replay") == before && folder.text("states") == "earlier");
    folder.expect(&format!("diff {part} b.replay"), 0, &[]);
}
