//! A scratch folder to run the program in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub(crate) struct Sandbox(tempfile::TempDir);

pub(crate) struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a folder, hidden ones too, sorted.
    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// The program, for a test that connects its streams itself.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut program = Command::new(env!("CARGO_BIN_EXE_mapwright"));
        program.args(arguments).current_dir(self.0.path());
        program
    }

    /// Runs the program, which must succeed.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &[&str]) -> Output {
        self.fail(0, arguments)
    }

    /// Runs the program, which must exit with `status`.
    #[track_caller]
    pub(crate) fn fail(&self, status: i32, arguments: &[&str]) -> Output {
        let done = self.command(arguments).output().unwrap();
        let stderr = String::from_utf8_lossy(&done.stderr).into_owned();
        assert_eq!(done.status.code(), Some(status), "{arguments:?}: {stderr}");
        Output { stdout: String::from_utf8_lossy(&done.stdout).into_owned(), stderr }
    }
}
