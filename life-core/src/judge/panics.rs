//! Catching a step function's panics quietly, with their locations.
//!
//! Only the panic hook learns a location or can keep a panic quiet, and the whole process has one hook. Swapping it
//! for each call would race with other tests, so it is wrapped and left so. The wrapper keeps to itself the panics
//! of a thread that is inside [`catch`], and passes every other to the hook that was there before.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;

use super::Outcome;

thread_local! {
    /// Whether this thread is inside [`catch`].
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    /// Where this thread last panicked while it was.
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// Points to a token that the wrapper owns, and so dangles once `set_hook` has dropped the wrapper.
static WRAPPER: Mutex<Weak<()>> = Mutex::new(Weak::new());

/// Wraps the hook, unless an earlier wrapper still exists.
pub(super) fn wrap_hook_if_needed() {
    wrap_hook_if(|wrapper| wrapper.strong_count() == 0);
}

/// Wraps the hook, whatever it is.
pub(super) fn wrap_hook() {
    wrap_hook_if(|_| true);
}

fn wrap_hook_if(needed: fn(&Weak<()>) -> bool) {
    let mut wrapper = WRAPPER.lock().unwrap_or_else(PoisonError::into_inner);
    // Where panics abort, the hook's words are all that anyone sees. A panicking thread may not change the hook.
    if cfg!(panic = "abort") || thread::panicking() || !needed(&wrapper) {
        return;
    }
    let (token, previous) = (Arc::new(()), panic::take_hook());
    *wrapper = Arc::downgrade(&token);
    panic::set_hook(Box::new(move |panic| {
        let _owned = &token;
        if CATCHING.get() && !will_abort(panic) {
            LOCATION.set(panic.location().map(ToString::to_string));
        } else {
            previous(panic);
        }
    }));
}

/// A debug build aborts on a bad `get_unchecked`, and stable Rust tells that from other panics only by its words.
fn will_abort(panic: &PanicHookInfo) -> bool {
    panic.payload_as_str().is_some_and(|message| message.starts_with("unsafe precondition"))
}

/// What `call` returns, or else its panic.
pub(super) fn catch(call: &mut dyn FnMut() -> Outcome) -> Outcome {
    let was_catching = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    CATCHING.set(was_catching);
    let location = LOCATION.take();
    result.unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Outcome::Panic { message: text.unwrap_or("(the panic has no message)").into(), location }
    })
}
