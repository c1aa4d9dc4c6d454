//! Objects that may no longer be used, though their storage is still there: after a call of their destructor, and
//! iterators that `erase` has made invalid. Any write to them, by any code, starts something new.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use core::sync::atomic::{AtomicBool, Ordering};

use super::accesses::Access;
use super::wording::{a, doer, with_origin};
use crate::fault::{Fault, Topic};
use crate::lock::Lock;
use crate::record::{self, frames, marks};
use crate::site::Site;
use crate::system;
use crate::types::{Kind, Type};

const MOST_REMEMBERED: usize = 1024;

#[derive(Clone, Copy)]
pub struct Ended {
    pub ty: &'static Type,
    site: Option<&'static Site>,
}

/// With the bytes that each had then.
static ENDED: Lock<BTreeMap<usize, (Ended, Box<[u8]>)>> = Lock::new(BTreeMap::new());
static IS_ANY: AtomicBool = AtomicBool::new(false);

#[unsafe(no_mangle)]
pub extern "C" fn __glassc_destroyed(address: usize, size: usize, ty: &'static Type) {
    forget(address, size);
    // SAFETY: the object has just been used.
    let bytes = unsafe { system::bytes(address, size) }.into();
    ENDED.with(|ended| {
        if ended.len() == MOST_REMEMBERED {
            ended.pop_first();
        }
        ended.insert(address, (Ended { ty, site: frames::here() }, bytes));
    });
    IS_ANY.store(true, Ordering::Relaxed);
    marks::suspect(address, size);
}

#[inline]
pub fn forget(address: usize, size: usize) {
    if IS_ANY.load(Ordering::Relaxed) {
        ENDED.with(|ended| {
            while let Some((&start, (_, bytes))) = ended.range(..address + size).next_back()
                && start + bytes.len() > address
            {
                ended.remove(&start);
            }
            IS_ANY.store(!ended.is_empty(), Ordering::Relaxed);
        });
    }
}

/// # Safety
/// The address is readable.
pub unsafe fn at(address: usize) -> Option<Ended> {
    IS_ANY.load(Ordering::Relaxed).then(|| {
        ENDED.with(|ended| {
            let (&start, (entry, bytes)) = ended.range(..=address).next_back()?;
            let is_intact = || {
                marks::all_have(start, bytes.len(), marks::SUSPECT)
                    && **bytes == *unsafe { system::bytes(start, bytes.len()) }
            };
            (address < start + bytes.len() && is_intact()).then_some(*entry)
        })
    })?
}

impl Ended {
    pub fn fault(self, access: Access) -> Fault {
        let who = doer(access.site);
        if self.ty.kind == Kind::Iterator {
            return Fault::new(access.site, format!("{who} uses an iterator that erase has made invalid"))
                .note(self.site, "erase moved the elements here")
                .help("go on with the iterator that erase returns: 'it = v.erase(it)'")
                .at(access.address);
        }
        let fault = Fault::new(access.site, format!("{who} uses {} that has already been destroyed", a(self.ty)))
            .note(self.site, "its destructor was called here")
            .help("a destructor is called for you, when the scope ends or by 'delete'")
            .at(access.address);
        Fault { topic: Topic::UseAfterDestructor, ..with_origin(fault, record::object_at(access.address).as_ref()) }
    }
}
