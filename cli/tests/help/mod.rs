//! What the program says about itself is true.

use crate::Folder;

/// In an order in which each finds the files of those before it. `view` needs a window.
const COMMANDS: [&str; 10] =
    ["run", "diff", "verify", "seek", "cut", "info", "bench", "selftest", "schema", "completions"];

#[test]
fn every_example_in_the_help_runs() {
    let folder = Folder::new();
    for command in COMMANDS.map(|command| format!("{command} --help")).iter().map(String::as_str).chain(["--help"]) {
        let help = folder.expect(command, 0, &["Examples:"]).stdout;
        let examples = Vec::from_iter(help.lines().filter_map(|line| line.strip_prefix("  samestep ")));
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            folder.expect(example.split(" > ").next().unwrap(), 0, &[]);
        }
    }
}

#[test]
fn every_shell_is_told_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::new().expect(&format!("completions {shell}"), 0, &["verify", "rollback"]);
    }
    Folder::new().expect("completions sh", 2, &["bash"]);
}

#[test]
fn a_file_comes_before_a_built_in_scene_and_a_wrong_name_lists_them() {
    let folder = Folder::new();
    let golden = concat!(env!("CARGO_MANIFEST_DIR"), "/../golden/mesh.toml");
    let from_file = folder.command("run --steps 20").arg(golden).output().unwrap().stdout;
    assert_eq!(folder.expect("run --steps 20 mesh", 0, &[]).stdout.as_bytes(), from_file);
    folder.expect("run stak", 2, &["stak", "built-in", "stack"]);
    folder.write("stack", "");
    folder.expect("run stack", 2, &[".toml"]);
}
