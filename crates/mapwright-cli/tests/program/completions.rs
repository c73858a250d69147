//! `mapwright completions`.

use crate::sandbox::Sandbox;

#[test]
fn each_shell_gets_a_script_that_knows_the_innermost_options() {
    let sandbox = Sandbox::new();
    for (shell, registration) in [
        ("bash", "complete -F _mapwright"),
        ("elvish", "edit:completion:arg-completer[mapwright]"),
        ("fish", "complete -c mapwright"),
        ("powershell", "Register-ArgumentCompleter"),
        ("zsh", "#compdef mapwright"),
    ] {
        let script = sandbox.run(&["completions", shell]).stdout;
        for wanted in [registration, "spare-rings", "far-cave-crystals", "limit"] {
            assert!(script.contains(wanted), "{shell} lacks {wanted}");
        }
    }
    assert!(sandbox.fail(2, &["completions", "csh"]).stderr.contains("bash"));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_options_and_their_values() {
    // What bash does on Tab, with the words of the line as arguments.
    const PRESS_TAB: &str = r#"
        source ./script
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _mapwright "$1" "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[@]}""#;

    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.run(&["completions", "bash"]).stdout);
    for (line, offered) in [
        ("mapwright au", "automap"),
        ("mapwright automap ex", "explain expand"),
        ("mapwright automap apply town.tmx --reb", "--rebuild"),
        ("mapwright automap apply --dialect t", "tiled tilezed"),
        ("mapwright tmx convert --encoding z", "zlib zstd"),
        ("mapwright cavern generate --biome i", "ice"),
    ] {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", PRESS_TAB, "bash"]).args(line.split(' ')).current_dir(sandbox.path("."));
        assert_eq!(str::from_utf8(&bash.output().unwrap().stdout).unwrap().trim(), offered);
    }
}
