//! Where and how blocks were made. Many share one origin, so a block holds only its number.

use core::cell::UnsafeCell;
use core::ptr;
use core::sync::atomic::{AtomicU8, Ordering};

use crate::site::Site;
use crate::types::Type;

/// A larger program's further blocks have no known origin.
const CAPACITY: usize = 1 << 16;
const LONGEST_SEARCH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Form {
    /// By a container's allocator, or by unchecked code.
    Library,
    /// The same, and objects of one type have been built in it.
    Elements,
    Malloc,
    New,
    NewArray,
    /// A variable-length array, or what `alloca` gave.
    Stack,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub site: Option<&'static Site>,
    pub ty: Option<&'static Type>,
    pub offset: u32,
    pub form: Form,
}

const FREE: u8 = 0;
const BEING_WRITTEN: u8 = 1;
const WRITTEN: u8 = 2;

struct Entry {
    state: AtomicU8,
    origin: UnsafeCell<Origin>,
}

// SAFETY: the thread that claims an entry writes it once, before any other has its number.
unsafe impl Sync for Entry {}

static TABLE: [Entry; CAPACITY] =
    [const { Entry { state: AtomicU8::new(FREE), origin: UnsafeCell::new(Origin::at(None)) } }; CAPACITY];

pub fn table() -> core::ops::Range<usize> {
    TABLE.as_ptr_range().start as usize..TABLE.as_ptr_range().end as usize
}

impl Origin {
    pub const fn at(site: Option<&'static Site>) -> Self {
        Self { site, ty: None, offset: 0, form: Form::Library }
    }

    pub fn numbered(number: u16) -> Self {
        // SAFETY: see `Entry`.
        unsafe { *TABLE[usize::from(number)].origin.get() }
    }

    pub fn number(self) -> u16 {
        let key = self.key();
        // Sites that are near each other share a page of the table.
        let start = key.0 / size_of::<Site>() * 2 + key.1 / size_of::<Type>() % 64 + key.3 as usize;
        for number in (start..start + LONGEST_SEARCH).map(|index| (index % CAPACITY) as u16).filter(|&it| it != 0) {
            let Entry { state, origin } = &TABLE[usize::from(number)];
            match state.load(Ordering::Acquire) {
                WRITTEN if Self::numbered(number).key() == key => return number,
                FREE if state.compare_exchange(FREE, BEING_WRITTEN, Ordering::Acquire, Ordering::Relaxed).is_ok() => {
                    // SAFETY: this thread has claimed the entry.
                    unsafe { *origin.get() = self };
                    state.store(WRITTEN, Ordering::Release);
                    return number;
                }
                _ => {}
            }
        }
        0
    }

    fn key(&self) -> (usize, usize, u32, Form) {
        let (site, ty) = (self.site.map_or(ptr::null(), ptr::from_ref), self.ty.map_or(ptr::null(), ptr::from_ref));
        (site as usize, ty as usize, self.offset, self.form)
    }
}
