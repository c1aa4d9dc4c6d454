//! A mutex for statics.

use core::cell::UnsafeCell;
use core::ffi::c_int;
use core::sync::atomic::{AtomicBool, Ordering};

type Mutex = [usize; 5];

unsafe extern "C" {
    fn pthread_mutex_lock(mutex: *mut Mutex) -> c_int;
    fn pthread_mutex_unlock(mutex: *mut Mutex) -> c_int;
}

/// A thread that has crashed may hold any lock, and must still tell of the crash.
static ARE_BROKEN: AtomicBool = AtomicBool::new(false);

pub fn break_all() {
    ARE_BROKEN.store(true, Ordering::Relaxed);
}

pub struct Lock<T> {
    mutex: UnsafeCell<Mutex>,
    value: UnsafeCell<T>,
}

// SAFETY: the mutex lets one thread at a time reach the value.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self { mutex: UnsafeCell::new([0; 5]), value: UnsafeCell::new(value) }
    }

    /// `work` must not take the same lock.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        self.acquire();
        // SAFETY: the lock is held.
        unsafe {
            let result = work(&mut *self.value.get());
            self.release();
            result
        }
    }

    pub fn acquire(&self) {
        if !ARE_BROKEN.load(Ordering::Relaxed) {
            // SAFETY: zeroes are an unlocked mutex.
            unsafe { pthread_mutex_lock(self.mutex.get()) };
        }
    }

    /// # Safety
    /// This thread has acquired the lock.
    pub unsafe fn release(&self) {
        unsafe { pthread_mutex_unlock(self.mutex.get()) };
    }
}
