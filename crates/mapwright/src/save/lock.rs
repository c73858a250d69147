//! Keeping two processes from replacing files in one folder at the same moment.
//!
//! Without a lock both could find their input unchanged, and the second rename would undo the first.
//! The lock is the system's, so it ends with the process. It is on the folder, because a file's own
//! lock would not pass to the file that replaces it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

/// A save holds the lock only for its renames. Whoever holds it for longer is another kind of
/// program, such as `flock`, which may be waiting for us.
const PATIENCE: Duration = Duration::from_secs(3);

/// Locks `folder` until the file is dropped. Gives `None` where that cannot be done, as on some
/// network drives: the save then relies on checking its inputs just before it renames.
pub(super) fn lock_folder(folder: &Path) -> Option<File> {
    let start = Instant::now();
    loop {
        match try_lock(folder) {
            Err(cause) if cause.kind() == ErrorKind::WouldBlock && start.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(2));
            }
            outcome => return outcome.ok(),
        }
    }
}

#[cfg(not(windows))]
fn try_lock(folder: &Path) -> io::Result<File> {
    let file = File::open(folder)?;
    file.try_lock()?;
    Ok(file)
}

/// Windows cannot lock a folder. It can open a file for one process alone, and delete it on closing.
#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".mapwright-lock")).map_err(|cause| match cause.raw_os_error() {
        // Access is denied while the last holder's file is being deleted.
        Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => cause,
    })
}
