//! Ctrl-C, and a polite `kill`.
//!
//! Either ends the program on the spot, unless a [`Deferral`] is alive: then there is something to save or
//! tidy first, and whoever holds it asks [`requested`] from time to time. No thread is involved.

use std::process::ExitCode;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The exit code that a deferred signal asks for, or 0.
static REQUEST: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// The last request that was taken up.
static ANSWERED: AtomicUsize = AtomicUsize::new(0);

/// Installs the handlers.
pub(crate) fn listen() -> Result<()> {
    for signal in [SIGINT, SIGTERM] {
        let code = 128 + signal;
        flag::register_conditional_shutdown(signal, code, Arc::clone(&AT_ONCE))?;
        flag::register_usize(signal, Arc::clone(&REQUEST), code as usize)?;
    }
    Ok(())
}

/// Whether a signal is waiting for an answer.
pub(crate) fn requested() -> bool {
    REQUEST.load(SeqCst) != 0
}

/// Takes up the waiting signal, if there is one, so that only another can stop the tidying.
pub(crate) fn check() -> Result<(), Interrupted> {
    match REQUEST.swap(0, SeqCst) {
        0 => Ok(()),
        code => {
            ANSWERED.store(code, SeqCst);
            Err(Interrupted)
        }
    }
}

/// What to exit with after [`Interrupted`].
pub(crate) fn exit_code() -> ExitCode {
    ExitCode::from(ANSWERED.load(SeqCst) as u8)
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

/// The error with which work ends after a signal.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;
