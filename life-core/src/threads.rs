//! Sharing work between cores.
//!
//! The threads are our own, so that a caller's use of Rayon and ours never size or stall each other. None starts
//! before a job needs it, and if the system refuses to start them, the calling thread does all the work.

use std::num::NonZeroUsize;

/// How many threads a job may use; `None` is one for each core.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Threads(pub(crate) Option<NonZeroUsize>);

impl Threads {
    pub(crate) const ONE: Self = Self(Some(NonZeroUsize::MIN));

    /// Into how many parts to cut a job that is worth at most `parts`.
    pub(crate) fn share(self, parts: usize) -> usize {
        static CORES: std::sync::LazyLock<NonZeroUsize> =
            std::sync::LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        if cfg!(feature = "threads") && parts > 1 {
            parts.min(self.0.unwrap_or_else(|| *CORES).get())
        } else {
            1
        }
    }
}

/// Does `work` on each part, side by side if there are several.
pub(crate) fn for_each<T: Send>(parts: Vec<T>, work: impl Fn(T) + Sync) {
    #[cfg(feature = "threads")]
    if parts.len() > 1
        && let Some(pool) = pool::of_at_least(parts.len() - 1)
    {
        let work = &work;
        return pool.in_place_scope(|scope| {
            let mut parts = parts.into_iter();
            let ours = parts.next();
            parts.for_each(|part| scope.spawn(move |_| work(part)));
            ours.into_iter().for_each(work);
        });
    }
    parts.into_iter().for_each(work);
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
