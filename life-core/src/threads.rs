//! Sharing work between cores.
//!
//! The threads are our own, so that a caller's use of Rayon and ours never size or stall each other. None starts
//! before a job needs it, and if the system refuses to start them, the calling thread does all the work.

use std::num::NonZeroUsize;
use std::ops::Range;

/// How many threads a job may use; `None` is one for each core.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Threads(pub(crate) Option<NonZeroUsize>);

impl Threads {
    pub(crate) const ONE: Self = Self(Some(NonZeroUsize::MIN));

    /// Into how many parts to cut a job that is worth at most `parts`.
    pub(crate) fn share(self, parts: usize) -> usize {
        if cfg!(feature = "threads") && parts > 1 { parts.min(self.0.unwrap_or_else(cores).get()) } else { 1 }
    }

    /// [`Threads::share`] for a job in which a thread that has lost its core makes work for the others. Tests still get
    /// all that they ask for.
    pub(crate) fn share_cores(self, parts: usize) -> usize {
        let parts = self.share(parts);
        if parts == 1 || cfg!(test) { parts } else { parts.min(cores().get()) }
    }
}

fn cores() -> NonZeroUsize {
    static CORES: std::sync::LazyLock<NonZeroUsize> =
        std::sync::LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    *CORES
}

/// Cuts a range into at most that many parts of about one length.
pub(crate) fn ranges(whole: Range<usize>, parts: usize) -> Vec<Range<usize>> {
    let each = whole.len().div_ceil(parts).max(1);
    whole.clone().step_by(each).map(|start| start..whole.end.min(start + each)).collect()
}

/// Does `work` on each part, side by side if there are several.
pub(crate) fn for_each<T: Send>(mut parts: Vec<T>, work: impl Fn(T) + Sync) {
    if !parts.is_empty() {
        let first = parts.remove(0);
        beside(parts, &work, || work(first));
    }
}

/// Does `ours` on the calling thread, while other threads do `work` on `parts`. Without threads, the parts come last.
pub(crate) fn beside<T: Send, R>(parts: Vec<T>, work: impl Fn(T) + Sync, ours: impl FnOnce() -> R) -> R {
    #[cfg(feature = "threads")]
    if !parts.is_empty()
        && let Some(pool) = pool::of_at_least(parts.len())
    {
        let work = &work;
        return pool.in_place_scope(|scope| {
            parts.into_iter().for_each(|part| scope.spawn(move |_| work(part)));
            ours()
        });
    }
    let result = ours();
    parts.into_iter().for_each(work);
    result
}

#[cfg(feature = "threads")]
mod pool {
    use std::sync::{Arc, Mutex, PoisonError};

    use rayon_core::{ThreadPool, ThreadPoolBuilder};

    /// The most threads that any job has asked for, and the largest pool that could be started.
    static POOL: Mutex<(usize, Option<Arc<ThreadPool>>)> = Mutex::new((0, None));

    /// A pool of that many threads or, if the system refuses them, a smaller one or none.
    pub(super) fn of_at_least(threads: usize) -> Option<Arc<ThreadPool>> {
        let (asked, pool) = &mut *POOL.lock().unwrap_or_else(PoisonError::into_inner);
        if threads > *asked {
            *asked = threads;
            let builder =
                ThreadPoolBuilder::new().num_threads(threads).thread_name(|at| format!("life-{at}"));
            *pool = builder.build().ok().map(Arc::new).or(pool.take());
        }
        pool.clone()
    }
}
