//! Follows each page as a reader would, in a scratch copy of the repository's samples.
//!
//! - An `sh` block that calls `mapwright` is run, unless it needs Cargo or is marked `sh no_run`. Each
//!   command must succeed, but for one whose line ends in `# exits with 1`.
//! - A `text` block directly after it is what it prints. A last line `…` stands for the rest.
//! - A block after "Save this as `NAME`" or "Add this to `NAME`" is added to that file.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::pages::{Block, Page, pages};
use crate::workspace::{entries, root};

#[test]
fn each_command_runs_and_prints_what_the_page_shows() {
    let pages = pages();
    let faults: Vec<String> = pages.iter().filter_map(|page| follow(page).err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_failing_command_and_a_stale_output_are_found() {
    let passes = |command: &str, shown: &str| {
        let text = format!("```sh\nmapwright ran eval {command}\n```\n\n```text\n{shown}\n```\n");
        follow(&Page { path: "sample.md".into(), text }).is_ok()
    };
    assert!(passes("'{3,1}'", "{1,3}"));
    assert!(!passes("'{3,1}'", "{3,1}"));
    assert!(!passes("'{3,1}' # exits with 1", "{1,3}"));
    assert!(!passes("'{2,1'", "…"));
    assert!(passes("'{2,1' # exits with 1", "…"));
}

fn follow(page: &Page) -> Result<(), String> {
    let mut reader = Reader::new();
    let mut printed: Option<String> = None;
    for block in page.blocks() {
        let before = printed.take();
        if let Some(name) = file_name(&block) {
            reader.append(name, block.text);
        } else if is_runnable(&block) {
            let output = reader.run(block.text);
            printed = Some(output.map_err(|why| format!("{}:\n{}{why}", page.path, block.text))?);
        } else if let Some(output) = before
            && block.language == "text"
            && block.introduction.trim().is_empty()
            && !shows(block.text, &output)
        {
            return Err(format!("{} shows\n{}in place of\n{output}", page.path, block.text));
        }
    }
    Ok(())
}

fn is_runnable(block: &Block) -> bool {
    let calls = |program| block.text.lines().any(|line| line.starts_with(program));
    block.language == "sh" && calls("mapwright ") && !calls("cargo ")
}

fn file_name<'a>(block: &Block<'a>) -> Option<&'a str> {
    let paragraph = block.introduction.trim_end().rsplit("\n\n").next()?;
    let phrases = ["Save this as `", "Add this to `"];
    let (_, rest) = phrases.iter().find_map(|phrase| paragraph.split_once(phrase))?;
    rest.split('`').next()
}

fn shows(shown: &str, output: &str) -> bool {
    match shown.strip_suffix("…\n") {
        Some(start) => output.starts_with(start),
        None => shown.trim_end() == output.trim_end(),
    }
}

/// Someone at a shell, whose working folder lasts from one block to the next.
struct Reader {
    scratch: tempfile::TempDir,
    folder: PathBuf,
}

impl Reader {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("repository");
        for member in entries(&root().join("crates")) {
            if member.join("samples").exists() {
                let copy = folder.join("crates").join(member.file_name().unwrap());
                fs::create_dir_all(&copy).unwrap();
                let done =
                    Command::new("cp").arg("-R").arg(member.join("samples")).arg(copy).status();
                assert!(done.unwrap().success());
            }
        }
        Self { scratch, folder }
    }

    fn append(&self, name: &str, text: &str) {
        let file = File::options().create(true).append(true).open(self.folder.join(name));
        file.unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// What the commands print on both streams, which is the error if one of them fails.
    fn run(&mut self, commands: &str) -> Result<String, String> {
        let mut script = String::from("set -e\nexec 2>&1\nPATH=$PROGRAM_FOLDER:$PATH\n");
        for line in commands.lines() {
            script += &match line.strip_suffix("# exits with 1") {
                Some(command) => format!("status=0; {command} || status=$?; test $status = 1\n"),
                None => format!("{line}\n"),
            };
        }
        script += "printf %s \"$PWD\" > \"$LAST_FOLDER\"";

        let last_folder = self.scratch.path().join("last-folder");
        let done = Command::new("sh")
            .args(["-c", &script])
            .current_dir(&self.folder)
            .env("PROGRAM_FOLDER", Path::new(env!("CARGO_BIN_EXE_mapwright")).parent().unwrap())
            .env("LAST_FOLDER", &last_folder)
            .env("NO_COLOR", "1")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&done.stdout).into_owned();
        if !done.status.success() {
            return Err(printed);
        }
        self.folder = fs::read_to_string(last_folder).unwrap().into();
        Ok(printed)
    }
}
