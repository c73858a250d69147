//! Saving whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Barrier;

use mapwright::save::{Disk, Replace, is_stream};
use mapwright::source::Files;

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Everything in it, hidden files too, as `name=content`.
    fn contents(&self) -> Vec<String> {
        let describe = |path: &PathBuf| {
            let name = path.file_name().unwrap().display();
            format!("{name}={}", fs::read_to_string(path).unwrap_or_default())
        };
        Disk::new().list(self.0.path()).unwrap().iter().map(describe).collect()
    }
}

fn edit(disk: &Disk, path: &Path) -> Vec<u8> {
    disk.allow_replacing(path);
    disk.read(path, 1000).unwrap()
}

#[test]
fn an_input_saved_by_someone_else_stops_the_save() {
    let folder = Folder::with(&[("rules", "old")]);
    let disk = Disk::new();
    disk.read(&folder.path("rules"), 100).unwrap();
    fs::write(folder.path("rules"), "theirs").unwrap();
    let error = disk.save(folder.path("map"), b"ours", Replace::Yes).unwrap_err();
    assert_eq!(error.code(), "input-changed");
    assert_eq!(folder.contents(), ["rules=theirs"]);
}

#[test]
fn an_edited_file_can_be_saved_again_and_again() {
    let folder = Folder::with(&[("map", "1")]);
    let disk = Disk::new();
    edit(&disk, &folder.path("map"));
    assert!(disk.save(folder.path("map"), b"22", Replace::Yes).unwrap());
    assert!(disk.save(folder.path("map"), b"333", Replace::Yes).unwrap());
    assert!(!disk.save(folder.path("map"), b"333", Replace::No).unwrap());
    assert_eq!(folder.contents(), ["map=333"]);
}

#[test]
fn a_file_that_was_read_or_measured_is_not_replaced_under_any_spelling() {
    let folder = Folder::with(&[("image", "art"), ("rules", "old")]);
    fs::create_dir(folder.path("sub")).unwrap();
    let disk = Disk::new();
    disk.read(&folder.path("rules"), 100).unwrap();
    disk.image_size(&folder.path("image"));
    for name in ["rules", "image", "sub/../rules"] {
        let error = disk.save(folder.path(name), b"new", Replace::Yes).unwrap_err();
        assert_eq!(error.code(), "output-is-input");
    }
    assert_eq!(folder.contents(), ["image=art", "rules=old", "sub="]);
}

#[test]
fn a_file_that_is_read_after_it_was_added_is_not_replaced() {
    let folder = Folder::with(&[("image", "art")]);
    let disk = Disk::new();
    let batch = disk.batch();
    batch.add(folder.path("image"), b"new", Replace::Yes).unwrap();
    disk.read(&folder.path("image"), 100).unwrap();
    assert_eq!(batch.commit().unwrap_err().code(), "output-is-input");
    assert_eq!(folder.contents(), ["image=art"]);
}

#[test]
fn a_batch_goes_on_without_a_file_that_is_refused() {
    let folder = Folder::with(&[("taken", "old")]);
    let disk = Disk::new();
    let batch = disk.batch();
    assert!(batch.add(folder.path("new"), b"a", Replace::No).unwrap());
    let code = |name| batch.add(folder.path(name), b"b", Replace::No).unwrap_err().code();
    assert_eq!(code("taken"), "cannot-write");
    assert_eq!(code("missing/file"), "cannot-write");
    assert_eq!(code("folder/"), "cannot-write");
    assert_eq!(code("./new"), "colliding-outputs");
    assert_eq!(batch.commit().unwrap(), 1);
    assert_eq!(folder.contents(), ["new=a", "taken=old"]);
}

#[test]
fn a_failure_among_the_renames_puts_the_earlier_files_back() {
    let folder = Folder::with(&[("a", "old")]);
    let disk = Disk::new();
    let batch = disk.batch();
    batch.add(folder.path("a"), b"new", Replace::Yes).unwrap();
    batch.add(folder.path("b"), b"new", Replace::Yes).unwrap();
    batch.add(folder.path("c"), b"new", Replace::No).unwrap();
    fs::write(folder.path("c"), "theirs").unwrap();
    assert_eq!(batch.commit().unwrap_err().code(), "cannot-write");
    assert_eq!(folder.contents(), ["a=old", "c=theirs"]);
}

#[test]
fn a_batch_that_is_dropped_or_abandoned_leaves_nothing() {
    let folder = Folder::with(&[]);
    let disk = Disk::new();
    disk.batch().add(folder.path("dropped"), b"new", Replace::Yes).unwrap();
    assert_eq!(folder.contents(), [""; 0]);

    disk.create_folder(folder.path("out/deep")).unwrap();
    let batch = disk.batch();
    batch.add(folder.path("out/deep/map"), b"new", Replace::Yes).unwrap();
    disk.abandon();
    assert_eq!(folder.contents(), [""; 0]);
    assert!(batch.add(folder.path("late"), b"new", Replace::Yes).is_err());
    assert!(batch.commit().is_err());
}

#[test]
fn of_jobs_that_edit_one_file_at_once_exactly_one_saves() {
    const JOBS: usize = 4;
    for _ in 0..25 {
        let folder = Folder::with(&[("map", "-")]);
        let barrier = Barrier::new(JOBS);
        let job = |number: usize| {
            let disk = Disk::new();
            edit(&disk, &folder.path("map"));
            let batch = disk.batch();
            batch.add(folder.path("map"), number.to_string().as_bytes(), Replace::Yes).unwrap();
            barrier.wait();
            batch.commit().is_ok().then(|| format!("map={number}"))
        };
        let saved: Vec<String> = std::thread::scope(|scope| {
            let jobs: Vec<_> = (0..JOBS).map(|number| scope.spawn(move || job(number))).collect();
            jobs.into_iter().filter_map(|job| job.join().unwrap()).collect()
        });
        assert_eq!(folder.contents(), saved);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real", "old")]);
    fs::set_permissions(folder.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", folder.path("link")).unwrap();
    symlink("later", folder.path("dangling")).unwrap();
    for name in ["link", "dangling"] {
        assert!(Disk::new().save(folder.path(name), b"new", Replace::Yes).unwrap());
        assert!(folder.path(name).is_symlink());
    }
    assert_eq!(folder.contents(), ["dangling=new", "later=new", "link=new", "real=new"]);
    assert_eq!(fs::metadata(folder.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    let folder = Folder::with(&[("log", "before ")]);
    let mut log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    Disk::new().save(format!("/dev/fd/{}", log.as_raw_fd()), b"map", Replace::No).unwrap();
    log.write_all(b" after").unwrap();
    assert_eq!(folder.contents(), ["log=before map after"]);
}

#[test]
fn only_pipes_and_devices_are_streams() {
    assert!(is_stream(if cfg!(windows) { "NUL" } else { "/dev/null" }));
    assert!(!is_stream("/dev/shm/town.tmx") && !is_stream("Cargo.toml") && !is_stream("src"));
}

#[test]
fn a_disk_that_ignores_case_finds_a_reference_as_windows_would() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("Art")).unwrap();
    fs::write(folder.path("Art/Tiles.png"), "art").unwrap();
    let disk = Disk::new().ignore_case(true);
    let resolve = |reference| disk.resolve(&folder.path("town.tmx"), reference);
    assert_eq!(disk.read(&resolve("ART\\tiles.PNG"), 100).unwrap(), b"art");
    assert_eq!(resolve("Art/none.png"), folder.path("Art/none.png"));
}
