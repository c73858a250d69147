//! Clearing up when the user stops the program.

use std::sync::{Arc, Mutex, Once, PoisonError, Weak};

use mapwright::save::Disk;

static SAVING: Mutex<Vec<Weak<Disk>>> = Mutex::new(Vec::new());

/// From now on, Ctrl-C removes the temporary files of `disk` before it ends the program.
pub(super) fn clear_up_after(disk: &Arc<Disk>) {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(listen);
    let mut saving = SAVING.lock().unwrap_or_else(PoisonError::into_inner);
    saving.retain(|known| known.strong_count() > 0 && known.as_ptr() != Arc::as_ptr(disk));
    saving.push(Arc::downgrade(disk));
}

/// Abandons all saving, and then has `stop` end the process.
fn abandon_and(stop: impl FnOnce()) {
    let saving = SAVING.lock().unwrap_or_else(PoisonError::into_inner);
    for disk in saving.iter().filter_map(Weak::upgrade) {
        disk.abandon();
    }
    stop();
}

/// If the system refuses, a signal still ends the program, and may leave a hidden file.
#[cfg(unix)]
fn listen() {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut kinds = vec![SIGINT, SIGTERM];
    // `nohup` takes the terminal away, and then a hang-up has to stay ignored.
    if std::io::stderr().is_terminal() {
        kinds.push(SIGHUP);
    }
    // The thread comes first: without it, nothing would answer the signals that are taken over.
    let (send, receive) = std::sync::mpsc::channel::<signal_hook::iterator::Signals>();
    let answer = move || {
        if let Some(kind) = receive.recv().ok().and_then(|mut signals| signals.forever().next()) {
            // Ending by the signal, and not with a status, also stops a shell's loop.
            abandon_and(|| drop(signal_hook::low_level::emulate_default_handler(kind)));
        }
    };
    if std::thread::Builder::new().spawn(answer).is_ok()
        && let Ok(signals) = signal_hook::iterator::Signals::new(kinds)
    {
        let _ = send.send(signals);
    }
}

#[cfg(windows)]
fn listen() {
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
    let _ = ctrlc::set_handler(|| abandon_and(|| std::process::exit(STATUS_CONTROL_C_EXIT)));
}
