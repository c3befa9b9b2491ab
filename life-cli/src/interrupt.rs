//! Ctrl-C, a polite `kill`, and a terminal that hangs up.
//!
//! Each ends the program on the spot, unless a [`Deferral`] is alive: then there is something to save or
//! tidy first, and whoever holds it asks [`requested`] from time to time. No thread is involved.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::errors::Interrupted;

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The deferred signal that is waiting for an answer, or 0.
static WAITING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// The first signal that was answered, or 0.
static ANSWERED: AtomicUsize = AtomicUsize::new(0);

/// Installs the handlers. A signal that is ignored, as under `nohup`, stays so.
pub(crate) fn listen() -> Result<()> {
    for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
        flag::register_conditional_default(signal, Arc::clone(&AT_ONCE))?;
        flag::register_usize(signal, Arc::clone(&WAITING), signal as usize)?;
    }
    // With any handler, passing `ulimit -f` is a failed write, after which a run can still be saved.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// Whether a signal is waiting for an answer.
///
/// Once one has been answered, only Ctrl-C stops the saving that follows. A hang-up often comes twice, from the
/// terminal and from the shell, and so does `timeout`'s signal.
pub(crate) fn requested() -> bool {
    let signal = WAITING.load(SeqCst);
    signal == SIGINT as usize || signal != 0 && ANSWERED.load(SeqCst) == 0
}

/// Takes up the waiting signal, if there is one.
pub(crate) fn check() -> Result<(), Interrupted> {
    if !requested() {
        return Ok(());
    }
    _ = ANSWERED.compare_exchange(0, WAITING.swap(0, SeqCst), SeqCst, SeqCst);
    Err(Interrupted)
}

/// If a signal has come, ends the program as it would have. A shell stops its loop only for a command that dies so.
pub(crate) fn die_if_signalled() {
    _ = check();
    if let signal @ 1.. = ANSWERED.load(SeqCst) as c_int {
        _ = low_level::emulate_default_handler(signal);
    }
}

/// While this lives, a signal only sets [`requested`].
pub(crate) struct Deferral {
    was_at_once: bool,
}

impl Deferral {
    pub(crate) fn new() -> Self {
        Self { was_at_once: AT_ONCE.swap(false, SeqCst) }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        AT_ONCE.store(self.was_at_once, SeqCst);
    }
}
