//! Sharing work between cores.

use std::num::NonZeroUsize;

/// How many threads a job may use; `None` is one for each core.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Threads(pub(crate) Option<NonZeroUsize>);

impl Threads {
    pub(crate) const ONE: Self = Self(Some(NonZeroUsize::MIN));

    /// Into how many parts to cut a job that is worth at most `parts`. A small job never starts the pool.
    pub(crate) fn share(self, parts: usize) -> usize {
        #[cfg(feature = "threads")]
        if parts > 1 {
            return parts.min(self.0.map_or_else(rayon::current_num_threads, NonZeroUsize::get));
        }
        let _ = (self.0, parts);
        1
    }
}

/// Does `work` on each part, side by side if there are several.
pub(crate) fn for_each<T: Send>(parts: Vec<T>, work: impl Fn(T) + Sync) {
    #[cfg(feature = "threads")]
    if parts.len() > 1 {
        let work = &work;
        return rayon::in_place_scope(|scope| {
            let mut parts = parts.into_iter();
            let ours = parts.next();
            parts.for_each(|part| scope.spawn(move |_| work(part)));
            ours.into_iter().for_each(work);
        });
    }
    parts.into_iter().for_each(work);
}
