//! What has happened on the heap since the picture last looked. Nothing is kept unless a picture is being made.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering};

use super::heap::Block;
use crate::lock::Lock;

/// Of more blocks than twice this, only the first and the last are of use.
const KEPT_AT_EACH_END: usize = 1000;

#[derive(Default)]
pub struct News {
    /// In order. Some may have been freed again.
    pub allocated: Vec<usize>,
    pub has_freed: bool,
    /// Of the blocks that were allocated since the journal was opened.
    pub live_count: usize,
}

static IS_OPEN: AtomicBool = AtomicBool::new(false);
static NEWS: Lock<News> = Lock::new(News { allocated: Vec::new(), has_freed: false, live_count: 0 });

pub fn open() {
    IS_OPEN.store(true, Ordering::Relaxed);
}

pub fn close() {
    IS_OPEN.store(false, Ordering::Relaxed);
}

pub fn take() -> News {
    NEWS.with(|news| core::mem::replace(news, News { live_count: news.live_count, ..News::default() }))
}

#[inline]
pub(super) fn allocated(address: usize) {
    if IS_OPEN.load(Ordering::Relaxed) {
        NEWS.with(|news| news.add(address));
    }
}

#[inline]
pub(super) fn freed() {
    if IS_OPEN.load(Ordering::Relaxed) {
        NEWS.with(|news| (news.has_freed, news.live_count) = (true, news.live_count.saturating_sub(1)));
    }
}

impl News {
    #[cold]
    fn add(&mut self, address: usize) {
        if self.allocated.len() == 4 * KEPT_AT_EACH_END {
            self.allocated.retain(|&address| Block::near(address).is_some_and(|block| !block.is_freed()));
            if self.allocated.len() > 2 * KEPT_AT_EACH_END {
                self.allocated.drain(KEPT_AT_EACH_END..self.allocated.len() - KEPT_AT_EACH_END);
            }
        }
        self.allocated.push(address);
        self.live_count += 1;
    }
}
